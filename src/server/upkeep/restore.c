#include "server/upkeep/restore.h"

#include "base/error.h"
#include "base/folder.h"
#include "db/backup_file.h"
#include "db/sqlite_file.h"
#include "server/settings.h"
#include "sync/sites.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const store_files[] = {CONFIG_STORE, CONFIG_STORE_LOG, CONFIG_STORE "-shm",
                                          CONFIG_STORE "-journal"};

static bool move_file(const char *from, const char *to, const char *name, GError **error)
{
    g_autofree char *old = g_build_filename(from, name, NULL);
    g_autofree char *new = g_build_filename(to, name, NULL);
    return (rename(old, new) == 0 || error_set_errno(error, "cannot move %s to %s", old, to)) &&
           folder_sync(to, error) && folder_sync(from, error);
}

bool restore_displace(const char *folder, const char **displaced, Pool *pool, GError **error)
{
    g_autofree char *now = clock_local(clock_now(), "UTC", "%Y%m%dT%H%M%SZ");
    *displaced = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(store_files); i++) {
        if (!folder_has(folder, store_files[i]))
            continue;
        if (!*displaced)
            *displaced = g_mkdtemp(pool_printf(pool, "%s/displaced-%s-XXXXXX", folder, now));
        if (!*displaced)
            return error_set_errno(error, "cannot make a folder in %s", folder);
        if (!move_file(folder, *displaced, store_files[i], error))
            return false;
    }
    return true;
}

bool restore_pause(const Config *config, Time backup_at, size_t *paused, GError **error)
{
    g_autoptr(Store) store = config_new_store(config, DB_OPEN_WRITER, error);
    return store && sites_pause(store, backup_at, paused, error);
}

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        unlink(path);
    }
    rmdir(folder);
}

static bool check_rows(Restore *restore, const Config *staged, GError **error)
{
    Check *check = restore->check;
    return check_store(check, config_open_store(staged, DB_OPEN_WRITER, error), error) &&
           (!check->findings || restore->despite_findings ||
            error_set(error, ERROR_INPUT,
                      "%s failed its check; take an older backup, or this one with --force",
                      restore->file));
}

static bool stage(const char *staging, Restore *restore, const BackupLabel *label, Pool *pool,
                  GError **error)
{
    const char *store = pool_printf(pool, "%s/" CONFIG_STORE, staging);
    if (!folder_make(staging, error) || !backup_file_unpack(restore->file, store, error))
        return false;
    for (size_t i = 0; i < label->count; i++)
        if (!folder_write(staging, label->items[i].name, (const char *)label->items[i].content.at,
                          error))
            return false;
    Config staged = {.folder = staging};
    return folder_read_key(staging, CONFIG_KEY, &staged.key, error) &&
           check_rows(restore, &staged, error) &&
           restore_pause(&staged, label->taken_at, &restore->paused, error) &&
           (!folder_has(staging, CONFIG_STORE_LOG) ||
            error_set(error, ERROR_STORE, "cannot finish writing %s; is the disk full?", store));
}

static bool has_same_key(const char *folder, const BackupLabel *label, GError **error)
{
    g_autofree char *path = g_build_filename(folder, CONFIG_KEY, NULL);
    g_autofree char *key = NULL;
    if (!folder_has(folder, CONFIG_KEY))
        return true;
    if (!g_file_get_contents(path, &key, NULL, error))
        return false;
    for (size_t i = 0; i < label->count; i++)
        if (g_str_equal(label->items[i].name, CONFIG_KEY) &&
            g_str_has_prefix(key, (const char *)label->items[i].content.at))
            return true;
    return error_set(error, ERROR_INPUT,
                     "the backup is of a server with another key than %s; restore it into an empty "
                     "folder",
                     path);
}

static bool uses_sqlite(const char *folder, Pool *pool, GError **error)
{
    if (!folder_has(folder, SETTINGS_FILE))
        return true;
    g_autoptr(GKeyFile) file = folder_read_settings(folder, SETTINGS_FILE, error);
    return file && (!settings_text(file, "server", "store", pool) ||
                    error_set(error, ERROR_INPUT,
                              "%s uses PostgreSQL: restore that with its own tools, then run "
                              "\"usherd restore\" without a file",
                              folder));
}

static bool check_file(Restore *restore, GError **error)
{
    return check_integrity(restore->check, restore->file, error) &&
           (!restore->check->findings ||
            error_set(error, ERROR_INPUT, "%s is damaged; take an older backup", restore->file));
}

static bool go_live(const char *staging, const char *folder, Restore *restore,
                    const BackupLabel *label, Pool *pool, GError **error)
{
    restore->brought_settings = !folder_has(folder, SETTINGS_FILE);
    for (size_t i = 0; i < label->count; i++)
        if (!folder_has(folder, label->items[i].name) &&
            !move_file(staging, folder, label->items[i].name, error))
            return false;
    return restore_displace(folder, &restore->displaced, pool, error) &&
           move_file(staging, folder, CONFIG_STORE, error);
}

bool restore_run(const char *folder, Restore *restore, Pool *pool, GError **error)
{
    BackupLabel label;
    if (!uses_sqlite(folder, pool, error) ||
        !sqlite_file_is_not_newer(pool_printf(pool, "%s/" CONFIG_STORE, folder), error) ||
        !backup_file_read(restore->file, pool, &label, error) ||
        !has_same_key(folder, &label, error) || !check_file(restore, error))
        return false;
    restore->taken_at = label.taken_at;
    const char *staging = pool_printf(pool, "%s/restore.partial", folder);
    remove_folder(staging);
    bool done = stage(staging, restore, &label, pool, error) &&
                go_live(staging, folder, restore, &label, pool, error);
    remove_folder(staging);
    return done;
}
