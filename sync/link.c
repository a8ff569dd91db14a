#include "sync/link.h"

#include "base/error.h"
#include "site/site.h"

#include <string.h>

static const char scheme[] = "usher://";

const char *link_text(const Link *link, Pool *pool)
{
    g_autofree char *key = secret_encode(link->key_hash);
    return pool_printf(pool, "%s%s/%s/%s", scheme, link->address, link->token, key);
}

const char *link_token_site(const char *token, Pool *pool)
{
    const char *dot = strchr(token, '.');
    const char *site = dot ? pool_adopt(pool, g_strndup(token, (size_t)(dot - token))) : "";
    return site_is_slug(site) ? site : NULL;
}

bool link_is_address(const char *text)
{
    size_t length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-_:[]");
    return length > 0 && length < 300 && !text[length];
}

GStrv link_split_addresses(const char *text)
{
    g_auto(GStrv) addresses = g_strsplit(text, ",", -1);
    for (char **address = addresses; *address; address++)
        if (!link_is_address(g_strstrip(*address)))
            return NULL;
    return addresses[0] ? g_steal_pointer(&addresses) : NULL;
}

bool link_parse(const char *text, Pool *pool, Link *link, GError **error)
{
    /* One that was copied from a screen may be broken over lines. */
    g_auto(GStrv) lines = g_regex_split_simple("\\s+", text, G_REGEX_RAW, 0);
    text = pool_adopt(pool, g_strjoinv("", lines));
    g_auto(GStrv) parts =
        g_strsplit(g_str_has_prefix(text, scheme) ? text + strlen(scheme) : "", "/", 4);
    g_auto(GStrv) addresses = g_strv_length(parts) == 3 ? link_split_addresses(parts[0]) : NULL;
    bool whole = addresses && link_token_site(parts[1], pool) &&
                 !parts[1][strspn(parts[1], G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-_")] &&
                 secret_decode(parts[2], pool, &link->key_hash) && link->key_hash.size == 32;
    if (!whole)
        return error_set(error, ERROR_INPUT,
                         "this is not a whole enrolment link; one starts with %s", scheme);
    link->address = pool_adopt(pool, g_strjoinv(",", addresses));
    link->token = pool_text(pool, parts[1]);
    return true;
}

bool link_has_port(const char *address)
{
    const char *colon = strrchr(address, ':');
    return colon && !strchr(colon, ']');
}
