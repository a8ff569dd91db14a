#include "server/carriers.h"

#include "base/error.h"
#include "providers/webhook.h"
#include "server/settings.h"
#include "site/site.h"

#include <string.h>

enum { DEFAULT_TIMEOUT_SECONDS = 10, MAX_TIMEOUT_SECONDS = 30, MIN_SECRET_LENGTH = 16 };

static bool must(GError **error, const char *what)
{
    return error_set(error, ERROR_INPUT, SETTINGS_FILE ": %s", what);
}

static bool is_url(const char *text)
{
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    return (g_str_has_prefix(text, "https://") || g_str_has_prefix(text, "http://")) && uri &&
           g_uri_get_host(uri)[0];
}

/* One that paths can be added to, and that keeps what it carries from the network's eyes. */
static bool is_base_url(const char *text)
{
    return is_url(text) && !strpbrk(text, "?#@") &&
           g_regex_match_simple("^(https://|http://(localhost|127\\.0\\.0\\.1|\\[::1\\])([:/]|$))",
                                text, 0, 0);
}

static const char *base_url(GKeyFile *file, const char *group, const char *name, Pool *pool)
{
    const char *url = settings_text(file, group, name, pool);
    return url && g_str_has_suffix(url, "/") ? pool_adopt(pool, g_strndup(url, strlen(url) - 1))
                                             : url;
}

static bool read_twilio(GKeyFile *file, Pool *pool, Carriers *carriers, GError **error)
{
    const char *url = base_url(file, "twilio", "url", pool);
    Twilio twilio = {
        .url = url ? url : TWILIO_URL,
        .account_sid = settings_text(file, "twilio", "account_sid", pool),
        .auth_token = settings_text(file, "twilio", "auth_token", pool),
        .from = settings_text(file, "twilio", "from", pool),
        .public_url = carriers->public_url,
    };
    if (!twilio.account_sid && !twilio.auth_token && !twilio.from)
        return true;
    if (!twilio.account_sid || !twilio.auth_token || !twilio.from)
        return must(error, "[twilio] needs \"account_sid\", \"auth_token\" and \"from\"");
    if (!g_regex_match_simple("^AC[0-9a-fA-F]{32}$", twilio.account_sid, 0, 0))
        return must(error, "\"account_sid\" must be AC and 32 hexadecimal digits");
    if (!is_base_url(twilio.url))
        return must(error, "\"url\" under [twilio] must be such as " TWILIO_URL);
    carriers->twilio = twilio_new(twilio, pool);
    carriers->providers[CHANNEL_SMS] = &carriers->twilio->provider;
    return true;
}

/* `named` has the sites of the accounts before it. */
static const char *read_account(GKeyFile *file, const char *group, GHashTable *named, Pool *pool,
                                StripeAccount *account)
{
    const char *url = base_url(file, group, "url", pool);
    const char *sites = settings_text(file, group, "sites", pool);
    *account = (StripeAccount){
        .url = url ? url : STRIPE_URL,
        .secret_key = settings_text(file, group, "secret_key", pool),
        .webhook_secret = settings_text(file, group, "webhook_secret", pool),
    };
    if (!account->secret_key || !sites)
        return "needs \"secret_key\" and \"sites\"";
    if (!g_regex_match_simple("^[sr]k_\\w+$", account->secret_key, 0, 0))
        return "needs a \"secret_key\" that starts with sk_ or rk_";
    if (account->webhook_secret && !g_str_has_prefix(account->webhook_secret, "whsec_"))
        return "needs a \"webhook_secret\" that starts with whsec_";
    if (!is_base_url(account->url))
        return "needs a \"url\" such as " STRIPE_URL;
    char **slugs = pool_adopt(pool, g_strsplit(sites, ",", 0));
    for (char **slug = slugs; *slug; slug++)
        g_strstrip(pool_adopt(pool, *slug));
    account->sites = (const char *const *)slugs;
    for (char **slug = slugs; *slug; slug++) {
        if (!site_is_slug(*slug) && !g_str_equal(*slug, "*"))
            return "needs \"sites\" to be slugs with commas between, or *";
        if (!g_hash_table_add(named, *slug))
            return "names a site that has an account already";
    }
    return NULL;
}

static bool read_stripe(GKeyFile *file, Pool *pool, Carriers *carriers, GError **error)
{
    gsize count;
    g_auto(GStrv) groups = g_key_file_get_groups(file, &count);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    List accounts = {POOL_NEW(pool, const void *, count), 0};
    for (char **group = groups; *group; group++) {
        if (!settings_is_stripe(*group))
            continue;
        StripeAccount *account = POOL_NEW(pool, StripeAccount, 1);
        const char *wrong = read_account(file, *group, named, pool, account);
        if (wrong)
            return must(error, pool_printf(pool, "[%s] %s", *group, wrong));
        accounts.items[accounts.count++] = account;
    }
    if (accounts.count) {
        carriers->stripe = stripe_new(accounts, pool);
        carriers->providers[CHANNEL_CARDS] = &carriers->stripe->provider;
    }
    return true;
}

/* Fills in the URL and the secret from a heading of their own. */
static bool read_webhook(GKeyFile *file, const char *group, Webhook webhook, Pool *pool,
                         const Provider **provider, GError **error)
{
    webhook.url = settings_text(file, group, "url", pool);
    webhook.secret = settings_text(file, group, "secret", pool);
    if (!webhook.url && !webhook.secret)
        return true;
    if (!webhook.url || !is_url(webhook.url) || !webhook.secret ||
        strlen(webhook.secret) < MIN_SECRET_LENGTH)
        return must(error, pool_printf(pool,
                                       "[%s] needs an http or https \"url\", and a \"secret\" of "
                                       "at least %d characters",
                                       group, MIN_SECRET_LENGTH));
    *provider = webhook_new(webhook, pool);
    return true;
}

bool carriers_read(GKeyFile *file, Pool *pool, Carriers *carriers, GError **error)
{
    *carriers = (Carriers){.timeout = SECONDS(DEFAULT_TIMEOUT_SECONDS),
                           .public_url = base_url(file, "messages", "public_url", pool)};
    if (carriers->public_url && !is_base_url(carriers->public_url))
        return must(error, "\"public_url\" must be such as https://usher.example.org");
    if (!settings_seconds(file, "messages", "timeout_seconds", MAX_TIMEOUT_SECONDS,
                          &carriers->timeout, error) ||
        !read_twilio(file, pool, carriers, error) || !read_stripe(file, pool, carriers, error) ||
        !read_webhook(file, "pager", (Webhook){.name = "The pager", .body = webhook_page}, pool,
                      &carriers->providers[CHANNEL_PAGER], error) ||
        !read_webhook(file, "webhook", (Webhook){.name = "The webhook", .body = webhook_event},
                      pool, &carriers->providers[CHANNEL_EVENTS], error))
        return false;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        carriers->channels |= carriers->providers[channel] ? CHANNEL_SET(channel) : 0;
    return true;
}
