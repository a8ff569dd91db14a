#include "server/upkeep/backup_shelf.h"

#include "base/error.h"

#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { KEPT_WHEN_SHORT = 2, MEGABYTE = 1000000 };

static const char *prefix(const Config *config, Pool *pool)
{
    Key tag = secret_derive(&config->key, "backup", ID_NONE);
    return pool_printf(pool, "usherd-%02x%02x%02x-", tag.bytes[0], tag.bytes[1], tag.bytes[2]);
}

const char *shelf_name(const Config *config, Time taken_at, Pool *pool)
{
    g_autofree char *time = clock_local(taken_at, "UTC", "%Y%m%dT%H%M%SZ");
    return pool_printf(pool, "%s%s.db", prefix(config, pool), time);
}

const char *shelf_suspect(const Config *config, Pool *pool)
{
    return pool_printf(pool, "%s/%ssuspect.db", config->backup.folder, prefix(config, pool));
}

typedef struct {
    const char *path;
    Time taken_at, age; /* one from the future, by a clock that was wrong, ages too */
} Shelved;

static int by_age(const void *a, const void *b)
{
    Time first = ((const Shelved *)a)->age, second = ((const Shelved *)b)->age;
    return (first > second) - (first < second);
}

static GArray *list(const Config *config, Time now, Pool *pool)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Shelved));
    g_autoptr(GDir) folder = g_dir_open(config->backup.folder, 0, NULL);
    const char *start = prefix(config, pool);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, start))
            continue;
        const char *rest = name + strlen(start);
        g_autofree char *text = g_strndup(rest, strcspn(rest, "."));
        g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);
        Time taken_at = time ? SECONDS(g_date_time_to_unix(time)) : 0;
        if (taken_at <= 0 || !g_str_equal(name, shelf_name(config, taken_at, pool)))
            continue;
        Shelved one = {pool_printf(pool, "%s/%s", config->backup.folder, name), taken_at,
                       ABS(now - taken_at)};
        g_array_append_val(found, one);
    }
    g_array_sort(found, by_age);
    return found;
}

const char *shelf_newest(const Config *config, Time now, Pool *pool)
{
    g_autoptr(GArray) all = list(config, now, pool);
    return all->len ? g_array_index(all, Shelved, 0).path : NULL;
}

void shelf_thin(const Config *config, Time now, int64_t next_size)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GArray) all = list(config, now, pool);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    const BackupSettings *settings = &config->backup;
    for (guint i = 0; i < all->len; i++) {
        const Shelved *one = &g_array_index(all, Shelved, i);
        bool ends_its_day = i && one->taken_at / DAYS(1) != one[-1].taken_at / DAYS(1);
        if (!i ||
            (one->age < DAYS(settings->keep_days) && (i < settings->keep_latest || ends_its_day)))
            g_ptr_array_add(kept, (void *)one->path);
        else
            unlink(one->path);
    }
    for (guint left = kept->len;
         left > KEPT_WHEN_SHORT && !shelf_has_room(config, settings->folder, next_size, NULL);
         left--)
        unlink(kept->pdata[left - 1]);
}

bool shelf_has_room(const Config *config, const char *folder, int64_t size, GError **error)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0)
        return error_set_errno(error, "cannot write in %s", folder);
    int64_t room = (int64_t)(disk.f_bavail * disk.f_frsize), spare = config->backup.spare_bytes;
    return room >= size + spare ||
           error_set(error, ERROR_FULL,
                     "%s has %" G_GINT64_FORMAT " MB free, and a backup needs %" G_GINT64_FORMAT
                     " MB besides the %" G_GINT64_FORMAT " MB of \"spare_megabytes\"",
                     folder, room / MEGABYTE, (size + MEGABYTE - 1) / MEGABYTE, spare / MEGABYTE);
}

bool shelf_advise(const Config *config, GError **error)
{
    if (!error || !g_error_matches(*error, USHER_ERROR, ERROR_DAMAGED) || !config->backup.folder)
        return false;
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GError) damage = g_steal_pointer(error);
    const char *newest = shelf_newest(config, clock_now(), pool);
    return error_set(error, ERROR_DAMAGED,
                     "%s; put a backup in its place with \"usherd restore FILE\". %s %s",
                     damage->message, newest ? "The newest here is" : "There is none in",
                     newest ? newest : config->backup.folder);
}

/* SQLite would take a file that has lost all its bytes for a new store. */
bool shelf_need_store(const Config *config, GError **error)
{
    if (config_file_size(config, CONFIG_STORE))
        return true;
    g_autofree char *path = g_build_filename(config->folder, CONFIG_STORE, NULL);
    error_set(error, ERROR_DAMAGED, "%s is missing or empty", path);
    return shelf_advise(config, error);
}
