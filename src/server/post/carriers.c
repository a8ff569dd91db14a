#include "server/post/carriers.h"

#include "base/error.h"
#include "providers/smtp.h"
#include "providers/web_push.h"
#include "providers/webhook.h"
#include "server/settings.h"
#include "site/mail_address.h"
#include "site/site.h"

#include <string.h>

enum {
    DEFAULT_TIMEOUT_SECONDS = 10,
    MAX_TIMEOUT_SECONDS = 30,
    MIN_SECRET_LENGTH = 16,
    MAX_CAP = 1000000
};

#define LOOPBACK "(localhost|127\\.0\\.0\\.1|\\[::1\\])"
#define PORT "(:[0-9]{1,5})?"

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
           g_regex_match_simple("^(https://|http://" LOOPBACK "([:/]|$))", text, 0, 0);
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
    *account = (StripeAccount){
        .url = url ? url : STRIPE_URL,
        .secret_key = settings_text(file, group, "secret_key", pool),
        .webhook_secret = settings_text(file, group, "webhook_secret", pool),
        .sites = settings_list(file, group, "sites", pool),
    };
    if (!account->secret_key || !account->sites)
        return "needs \"secret_key\" and \"sites\"";
    if (!g_regex_match_simple("^[sr]k_\\w+$", account->secret_key, 0, 0))
        return "needs a \"secret_key\" that starts with sk_ or rk_";
    if (account->webhook_secret && !g_str_has_prefix(account->webhook_secret, "whsec_"))
        return "needs a \"webhook_secret\" that starts with whsec_";
    if (!is_base_url(account->url))
        return "needs a \"url\" such as " STRIPE_URL;
    for (const char *const *slug = account->sites; *slug; slug++) {
        if (!site_is_slug(*slug) && !g_str_equal(*slug, "*"))
            return "needs \"sites\" to be slugs with commas between, or *";
        if (!g_hash_table_add(named, (char *)*slug))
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

static bool all_match(const char *pattern, const char *const *texts)
{
    for (; texts && *texts; texts++)
        if (!g_regex_match_simple(pattern, *texts, 0, 0))
            return false;
    return true;
}

static bool read_smtp(GKeyFile *file, Pool *pool, Carriers *carriers, GError **error)
{
    const char *url = base_url(file, "smtp", "url", pool);
    const char *from = settings_text(file, "smtp", "from", pool);
    Smtp smtp = {.from = mail_address(from, pool),
                 .username = settings_text(file, "smtp", "username", pool),
                 .password = settings_text(file, "smtp", "password", pool),
                 .ca_file = settings_text(file, "smtp", "ca_file", pool)};
    if (!url && !from && !smtp.username && !smtp.password)
        return true;
    if (!url ||
        !g_regex_match_simple("^smtps?://([\\w.-]+|\\[[0-9a-fA-F:]+\\])" PORT "$", url, 0, 0))
        return must(error, "[smtp] needs a \"url\" such as smtp://mail.example.org:587");
    if (!smtp.from)
        return must(error, "[smtp] needs a \"from\" such as tickets@example.org");
    if (!smtp.username != !smtp.password)
        return must(error, "\"username\" and \"password\" under [smtp] go together");
    if (smtp.ca_file &&
        (!g_path_is_absolute(smtp.ca_file) || !g_file_test(smtp.ca_file, G_FILE_TEST_IS_REGULAR)))
        return must(error, "\"ca_file\" under [smtp] must be the whole path of a file");
    /* The path is the name in EHLO. */
    smtp.url = pool_printf(pool, "%s/%s", url, strchr(smtp.from, '@') + 1);
    smtp.needs_tls = smtp.ca_file || !g_regex_match_simple("^smtp://" LOOPBACK PORT "$", url, 0, 0);
    carriers->providers[CHANNEL_MAIL] = smtp_new(smtp, pool);
    return true;
}

static bool read_push(GKeyFile *file, const Key *key, Pool *pool, Carriers *carriers,
                      GError **error)
{
    const char *contact = settings_text(file, "push", "contact", pool);
    const char *const *services = settings_list(file, "push", "services", pool);
    if (!contact && !services)
        return true;
    if (!contact || strlen(contact) > WEB_PUSH_MAX_CONTACT ||
        !g_regex_match_simple("^(mailto:[!-~]+@|https://)[!-~]+$", contact, 0, 0))
        return must(error, "[push] needs a \"contact\" such as mailto:it@example.org");
    if (!all_match("^(https://(\\*\\.)?[a-z0-9.-]+|http://(localhost|127\\.0\\.0\\.1))" PORT "$",
                   services))
        return must(error, "\"services\" under [push] must be such as https://push.example.org "
                           "or https://*.example.org, with commas between");
    const WebPush *push = web_push_new(key, contact, services, pool);
    carriers->push = &push->setup;
    carriers->providers[CHANNEL_PUSH] = &push->provider;
    return true;
}

static bool read_caps(GKeyFile *file, Pool *pool, Caps *caps, GError **error)
{
    *caps = CAPS_DEFAULT;
    caps->guest_countries = settings_list(file, "messages", "guest_countries", pool);
    if (!all_match("^([A-Z]{2}|\\*)$", caps->guest_countries))
        return must(error, "\"guest_countries\" must be such as SE,NO,EE or *");
    return settings_number(file, "messages", "per_hour", 1, MAX_CAP, &caps->per_hour, error) &&
           settings_number(file, "messages", "guest_per_hour", 1, MAX_CAP, &caps->guest_per_hour,
                           error) &&
           settings_number(file, "messages", "guest_texts_per_hour", 1, MAX_CAP,
                           &caps->guest_texts_per_hour, error);
}

bool carriers_read(GKeyFile *file, const Key *key, Pool *pool, Carriers *carriers, GError **error)
{
    *carriers = (Carriers){.timeout = SECONDS(DEFAULT_TIMEOUT_SECONDS),
                           .public_url = base_url(file, "messages", "public_url", pool)};
    if (carriers->public_url && !is_base_url(carriers->public_url))
        return must(error, "\"public_url\" must be such as https://usher.example.org");
    if (!settings_seconds(file, "messages", "timeout_seconds", MAX_TIMEOUT_SECONDS,
                          &carriers->timeout, error) ||
        !read_caps(file, pool, &carriers->caps, error) || !read_smtp(file, pool, carriers, error) ||
        !read_push(file, key, pool, carriers, error) || !read_twilio(file, pool, carriers, error) ||
        !read_stripe(file, pool, carriers, error) ||
        !read_webhook(file, "pager", (Webhook){.name = "The pager", .body = webhook_page}, pool,
                      &carriers->providers[CHANNEL_PAGER], error) ||
        !read_webhook(file, "webhook", (Webhook){.name = "The webhook", .body = webhook_event},
                      pool, &carriers->providers[CHANNEL_EVENTS], error))
        return false;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        carriers->channels |= carriers->providers[channel] ? CHANNEL_SET(channel) : 0;
    return true;
}
