#include "terminal/owner.h"

#include "base/error.h"
#include "base/folder.h"

#include <string.h>
#include <unistd.h>

static const char settings_file[] = "usherd.conf";

static const char *listening_address(const char *folder, Pool *pool, GError **error)
{
    if (!folder_has(folder, settings_file)) {
        error_set(error, ERROR_INPUT,
                  "%s has no server; name its folder with --server, or give --address, "
                  "--certificate and --token-file",
                  folder);
        return NULL;
    }
    g_autoptr(GKeyFile) file = folder_read_settings(folder, settings_file, error);
    char *address =
        file ? pool_adopt(pool, g_key_file_get_string(file, "server", "listen", error)) : NULL;
    if (!address)
        return NULL;
    if (g_str_has_prefix(address, "0.0.0.0:") || g_str_has_prefix(address, "[::]:"))
        return pool_printf(pool, "localhost%s", strrchr(address, ':'));
    return g_strstrip(address);
}

static const char *path_of(const char *given, OwnerWay way, const char *name, Pool *pool)
{
    return given ? given : pool_adopt(pool, g_build_filename(way.folder, name, NULL));
}

static const char *read_token(const char *path, Pool *pool, GError **error)
{
    char *token;
    if (!g_file_get_contents(path, &token, NULL, error))
        return NULL;
    g_strstrip(pool_adopt(pool, token));
    if (token[0] && !token[strspn(token, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-_")])
        return token;
    error_set(error, ERROR_INPUT, "%s does not hold a token", path);
    return NULL;
}

Https *owner_connect(OwnerWay way, Link *link, Pool *pool, GError **error)
{
    const char *address = way.address ? way.address : listening_address(way.folder, pool, error);
    const char *certificate = path_of(way.certificate, way, "cert.pem", pool);
    if (!address)
        return NULL;
    if (!link_is_address(address) || !strchr(address, ':')) {
        error_set(error, ERROR_USAGE, "\"%s\" is not HOST:PORT", address);
        return NULL;
    }
    *link =
        (Link){.address = address,
               .token = read_token(path_of(way.token_file, way, "owner.token", pool), pool, error)};
    if (!link->token ||
        (access(certificate, R_OK) != 0 && !error_set_errno(error, "cannot read %s", certificate)))
        return NULL;
    Https *https = https_new(link);
    curl_easy_setopt(https->curl, CURLOPT_PINNEDPUBLICKEY, NULL);
    curl_easy_setopt(https->curl, CURLOPT_CAINFO, certificate);
    curl_easy_setopt(https->curl, CURLOPT_SSL_VERIFYPEER, 1L);
    return https;
}

char *owner_zone(void)
{
    g_autoptr(GTimeZone) here = g_time_zone_new_local();
    g_autoptr(GTimeZone) named = clock_zone(g_time_zone_get_identifier(here));
    return g_strdup(named ? g_time_zone_get_identifier(named) : "UTC");
}
