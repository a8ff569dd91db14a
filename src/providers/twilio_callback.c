#include "providers/twilio_callback.h"

#include <string.h>

enum { SHA1_BYTES = 20, MAX_FORM_BYTES = 32 << 10 };

static bool is_signed(const Twilio *twilio, const char *url, const char *target, GHashTable *fields,
                      const char *signature)
{
    g_autoptr(GHmac) hmac =
        g_hmac_new(G_CHECKSUM_SHA1, (const guchar *)twilio->auth_token, strlen(twilio->auth_token));
    g_hmac_update(hmac, (const guchar *)url, -1);
    g_hmac_update(hmac, (const guchar *)target, -1);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(fields), (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next) {
        g_hmac_update(hmac, name->data, -1);
        g_hmac_update(hmac, g_hash_table_lookup(fields, name->data), -1);
    }
    guint8 digest[SHA1_BYTES];
    g_hmac_get_digest(hmac, digest, &(gsize){sizeof digest});
    g_autofree char *wanted = g_base64_encode(digest, sizeof digest);
    return provider_is_same_signature(signature, wanted);
}

/* Twilio does not always sign the port, and its own validators take either. */
static char *without_port(const char *url)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    return g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(uri), NULL, g_uri_get_host(uri), -1,
                      g_uri_get_path(uri), NULL, NULL);
}

GHashTable *twilio_read_callback(const Twilio *twilio, const char *target, const char *signature,
                                 Bytes body)
{
    if (!signature || body.size > MAX_FORM_BYTES)
        return NULL;
    g_autoptr(GHashTable) fields = g_uri_parse_params((const char *)body.at, (gssize)body.size, "&",
                                                      G_URI_PARAMS_WWW_FORM, NULL);
    g_autofree char *portless = without_port(twilio->public_url);
    bool genuine = fields && (is_signed(twilio, twilio->public_url, target, fields, signature) ||
                              is_signed(twilio, portless, target, fields, signature));
    return genuine ? g_steal_pointer(&fields) : NULL;
}

static char *field(GHashTable *fields, const char *name, Pool *pool)
{
    const char *value = g_hash_table_lookup(fields, name);
    return pool_text(pool, value ? value : "");
}

OutcomeArgs twilio_callback_outcome(const Twilio *twilio, GHashTable *fields, Pool *pool)
{
    return twilio_status(twilio, field(fields, "MessageSid", pool),
                         field(fields, "MessageStatus", pool),
                         g_ascii_strtoll(field(fields, "ErrorCode", pool), NULL, 10), pool);
}

static Consent consent_in(char *text)
{
    static const char *const stops[] = {"STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END",
                                        "QUIT", "REVOKE",  "OPTOUT",      NULL};
    static const char *const starts[] = {"START", "UNSTOP", "YES", NULL};
    g_autofree char *word = g_ascii_strup(g_strstrip(g_strdelimit(text, ".!", ' ')), -1);
    if (g_strv_contains(stops, word))
        return CONSENT_STOPPED;
    return g_strv_contains(starts, word) ? CONSENT_STARTED : CONSENT_UNSAID;
}

Inbound twilio_callback_inbound(GHashTable *fields, Pool *pool)
{
    /* A messaging service names the meaning of its own keywords, in any language. */
    Consent named = consent_in(field(fields, "OptOutType", pool));
    return (Inbound){
        .sid = field(fields, "MessageSid", pool),
        .from = field(fields, "From", pool),
        .text = field(fields, "Body", pool),
        .consent = named ? named : consent_in(field(fields, "Body", pool)),
    };
}
