#include "server/settings.h"

#include "base/error.h"
#include "base/folder.h"
#include "server/front/limits.h"

#include <string.h>

static const struct {
    const char *group;
    const char *names[12];
} known[] = {
    {"server",
     {"listen", "host", "certificate", "private_key", "store", "owner_token_hash",
      "metrics_token_hash"}},
    {"guests", {LIMITS_SETTINGS}},
    {"backup", {"every_seconds", "folder", "keep_latest", "keep_days", "spare_megabytes"}},
    {"events", {"heartbeat_seconds"}},
    {"messages",
     {"public_url", "timeout_seconds", "per_hour", "guest_per_hour", "guest_texts_per_hour",
      "guest_countries"}},
    {"smtp", {"url", "from", "username", "password", "ca_file"}},
    {"push", {"contact", "services"}},
    {"twilio", {"account_sid", "auth_token", "from", "url"}},
    {"stripe", {"secret_key", "webhook_secret", "sites", "url"}},
    {"pager", {"url", "secret"}},
    {"webhook", {"url", "secret"}},
};

bool settings_is_stripe(const char *group)
{
    return g_str_equal(group, "stripe") || g_str_has_prefix(group, "stripe ");
}

const char *const *settings_known(size_t place, const char **group)
{
    if (place >= G_N_ELEMENTS(known))
        return NULL;
    *group = known[place].group;
    return known[place].names;
}

static bool check_group(GKeyFile *file, const char *group, GError **error)
{
    const char *kind = settings_is_stripe(group) ? "stripe" : group;
    size_t i = 0;
    while (i < G_N_ELEMENTS(known) && !g_str_equal(known[i].group, kind))
        i++;
    if (i == G_N_ELEMENTS(known))
        return error_set(error, ERROR_INPUT, SETTINGS_FILE ": there is no [%s]; see usherd.conf(5)",
                         group);
    g_auto(GStrv) names = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *value = g_key_file_get_value(file, group, *name, NULL);
        if (!g_strv_contains(known[i].names, *name))
            return error_set(error, ERROR_INPUT,
                             SETTINGS_FILE ": there is no setting \"%s\" under [%s]", *name, group);
        if (!g_utf8_validate(value, -1, NULL))
            return error_set(error, ERROR_INPUT, SETTINGS_FILE ": \"%s\" under [%s] must be UTF-8",
                             *name, group);
    }
    return true;
}

bool settings_check(GKeyFile *file, GError **error)
{
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++)
        if (!check_group(file, *group, error))
            return false;
    return true;
}

const char *settings_text(GKeyFile *file, const char *group, const char *name, Pool *pool)
{
    char *value = pool_adopt(pool, g_key_file_get_value(file, group, name, NULL));
    return value && *g_strstrip(value) ? value : NULL;
}

const char *settings_path(GKeyFile *file, const char *group, const char *name, const char *folder,
                          Pool *pool)
{
    const char *path = settings_text(file, group, name, pool);
    return !path || g_path_is_absolute(path)
               ? path
               : pool_adopt(pool, g_build_filename(folder, path, NULL));
}

const char *const *settings_list(GKeyFile *file, const char *group, const char *name, Pool *pool)
{
    const char *text = settings_text(file, group, name, pool);
    char **values = text ? pool_adopt(pool, g_strsplit(text, ",", 0)) : NULL;
    for (char **value = values; value && *value; value++)
        g_strstrip(pool_adopt(pool, *value));
    return (const char *const *)values;
}

bool settings_number(GKeyFile *file, const char *group, const char *name, int least, int most,
                     int64_t *number, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    const char *text = settings_text(file, group, name, pool);
    return !text || g_ascii_string_to_signed(text, 10, least, most, number, NULL) ||
           error_set(error, ERROR_INPUT, SETTINGS_FILE ": \"%s\" must be from %d to %d", name,
                     least, most);
}

bool settings_seconds(GKeyFile *file, const char *group, const char *name, int most, Time *time,
                      GError **error)
{
    int64_t seconds = *time / SECONDS(1);
    if (!settings_number(file, group, name, 1, most, &seconds, error))
        return false;
    *time = SECONDS(seconds);
    return true;
}

bool settings_can_hold(const char *value)
{
    return g_utf8_validate(value, -1, NULL) && !strpbrk(value, "\r\n");
}

bool settings_replace(const char *folder, const char *group, const char *name, const char *value,
                      GError **error)
{
    g_autofree char *path = g_build_filename(folder, SETTINGS_FILE, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_KEEP_COMMENTS, error))
        return false;
    g_key_file_set_value(file, group, name, value);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    return folder_write(folder, SETTINGS_FILE, text, error);
}
