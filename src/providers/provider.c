#include "providers/provider.h"

#include <sodium.h>
#include <string.h>

void form_add(GString *form, const char *name, const char *value)
{
    g_string_append_printf(form, "%s%s=", form->len ? "&" : "", name);
    g_string_append_uri_escaped(form, value, NULL, FALSE);
}

char *provider_sign(const char *secret, const char *stamp, Bytes body)
{
    g_autoptr(GHmac) hmac = g_hmac_new(G_CHECKSUM_SHA256, (const guchar *)secret, strlen(secret));
    g_hmac_update(hmac, (const guchar *)stamp, -1);
    g_hmac_update(hmac, (const guchar *)".", -1);
    g_hmac_update(hmac, body.at, (gssize)body.size);
    return g_strconcat("v1=", g_hmac_get_string(hmac), NULL);
}

bool provider_is_same_signature(const char *given, const char *wanted)
{
    return strlen(given) == strlen(wanted) && sodium_memcmp(given, wanted, strlen(wanted)) == 0;
}

const char *provider_text(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}
