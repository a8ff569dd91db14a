/* The events that Stripe posts to us: who signed one, and which card it is about. */
#include "model/json.h"
#include "providers/stripe.h"
#include "site/site.h"

enum { SIGNATURE_LIFE_SECONDS = 300 };

/* While a secret is being rolled, the header has a signature by each. */
static bool is_signed(const char *secret, const char *header, Bytes body, Time now)
{
    g_auto(GStrv) parts = g_strsplit(header, ",", 16);
    const char *stamp = "";
    for (char **part = parts; *part; part++)
        stamp = g_str_has_prefix(*part, "t=") ? *part + 2 : stamp;
    gint64 seconds = now / SECONDS(1);
    if (!g_ascii_string_to_signed(stamp, 10, seconds - SIGNATURE_LIFE_SECONDS,
                                  seconds + SIGNATURE_LIFE_SECONDS, NULL, NULL))
        return false;
    g_autofree char *wanted = provider_sign(secret, stamp, body);
    for (char **part = parts; *part; part++)
        if (provider_is_same_signature(*part, wanted))
            return true;
    return false;
}

bool stripe_read_event(const Stripe *stripe, const char *signature, Bytes body, Time now,
                       const char **site, Id *card, Pool *pool)
{
    const StripeAccount *signer = NULL;
    for (size_t i = 0; signature && i < stripe->accounts.count; i++) {
        const StripeAccount *account = stripe->accounts.items[i];
        if (account->webhook_secret && is_signed(account->webhook_secret, signature, body, now))
            signer = account;
    }
    if (!signer)
        return false;
    g_autoptr(json_t) event = json_loadb((const char *)body.at, body.size, 0, NULL);
    const json_t *metadata =
        json_object_get(json_object_get(json_object_get(event, "data"), "object"), "metadata");
    const char *slug = provider_text(metadata, "usher_site");
    if (site_is_slug(slug) && stripe_account(stripe, slug) == signer &&
        id_parse(provider_text(metadata, "usher_card"), card))
        *site = pool_text(pool, slug);
    return true;
}
