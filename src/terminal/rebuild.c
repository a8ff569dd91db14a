#include "terminal/rebuild.h"

#include "base/error.h"
#include "base/folder.h"
#include "sync/rescue.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define DRAFT "replica.draft"
#define READY "replica.ready"

enum { MOST_WRECKS = 20, PAGE_BYTES = 4096 };

static const char *path_of(const Identity *identity, const char *name, Pool *pool)
{
    return pool_printf(pool, "%s/%s", identity->folder, name);
}

FILE *rebuild_lock(const Identity *identity, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(identity->folder, name, NULL);
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    g_autoptr(FILE) lock = fd < 0 ? NULL : fdopen(fd, "r");
    if (!lock || TEMP_FAILURE_RETRY(flock(fd, LOCK_EX)) != 0) {
        error_set_errno(error, "cannot lock %s", path);
        return NULL;
    }
    return g_steal_pointer(&lock);
}

static int64_t witnessed(const Identity *identity, Pool *pool)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(path_of(identity, REBUILD_WITNESS, pool), &text, NULL, NULL)
               ? g_ascii_strtoll(text, NULL, 10)
               : 0;
}

bool rebuild_is_due(const Identity *identity)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GError) error = NULL;
    const char *path = path_of(identity, REBUILD_REPLICA, pool);
    GStatBuf file;
    if (folder_has(identity->folder, READY) ||
        (g_stat(path, &file) == 0 ? !file.st_size : errno == ENOENT))
        return true;
    int64_t least = witnessed(identity, pool);
    g_autoptr(Store) store =
        store_new(db_open_sqlite(path, DB_OPEN_READER, &error), store_real_world(identity->key));
    if (store) {
        store_begin(store, DB_READ);
        int64_t version = replica_version(store_txn(store, identity->site));
        if (store_end(store, &error))
            return version < least;
    }
    return g_error_matches(error, USHER_ERROR, ERROR_DAMAGED);
}

static const char *wreck_name(int number, Pool *pool)
{
    return pool_printf(pool, "damaged-%d", number);
}

/* The highest number in use, or 0. */
static int last_wreck(const Identity *identity, Pool *pool)
{
    int number = MOST_WRECKS;
    while (number && !folder_has(identity->folder, wreck_name(number, pool)))
        number--;
    return number;
}

static void remove_drafts(const Identity *identity, Pool *pool)
{
    static const char *const names[] = {DRAFT, DRAFT "-wal", DRAFT "-shm", DRAFT "-lock",
                                        DRAFT "-checkpoint"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_unlink(path_of(identity, names[i], pool));
}

static bool move(const char *from, const char *to, GError **error)
{
    return g_rename(from, to) == 0 || errno == ENOENT ||
           error_set_errno(error, "cannot move %s", from);
}

static bool write_draft(const Identity *identity, Rescue *rescue, const char *wreck, Pool *pool,
                        GError **error)
{
    Replica draft = {
        store_new(db_open_sqlite(path_of(identity, DRAFT, pool), DB_OPEN_CREATE, error),
                  store_real_world(identity->key)),
        identity->site, identity->actor};
    bool written = draft.store && rescue_write(rescue, &draft, wreck, error);
    g_clear_pointer(&draft.store, store_free);
    /* Closing copies the log into the file and removes it, if there is room. */
    return written && (!folder_has(identity->folder, DRAFT "-wal") ||
                       error_set(error, ERROR_FULL, "%s: the disk is full", identity->folder));
}

static bool make_ready(const Identity *identity, Rescue *rescue, Pool *pool, GError **error)
{
    int number = last_wreck(identity, pool) + 1;
    if (number > MOST_WRECKS)
        return error_set(error, ERROR_STORE,
                         "it has been rebuilt %d times, so its disk may be failing; move the "
                         "folders %s/damaged-* away to go on",
                         MOST_WRECKS, identity->folder);
    const char *name = wreck_name(number, pool), *wreck = path_of(identity, name, pool);
    remove_drafts(identity, pool);
    bool made = write_draft(identity, rescue, name, pool, error) && folder_make(wreck, error) &&
                folder_write(wreck, "queue.jsonl", rescue_lines(rescue), error) &&
                move(path_of(identity, DRAFT, pool), path_of(identity, READY, pool), error) &&
                folder_sync(identity->folder, error);
    remove_drafts(identity, pool);
    if (!made)
        g_rmdir(wreck);
    return made;
}

static bool swap(const Identity *identity, Pool *pool, GError **error)
{
    static const char *const names[] = {REBUILD_REPLICA, REBUILD_REPLICA "-wal",
                                        REBUILD_REPLICA "-shm", REBUILD_WITNESS};
    const char *wreck =
        path_of(identity, wreck_name(MAX(last_wreck(identity, pool), 1), pool), pool);
    bool moved = folder_make(wreck, error);
    for (size_t i = 0; moved && i < G_N_ELEMENTS(names); i++)
        moved = move(path_of(identity, names[i], pool), pool_printf(pool, "%s/%s", wreck, names[i]),
                     error);
    return moved && folder_sync(wreck, error) &&
           folder_write(identity->folder, REBUILD_WITNESS, "1\n", error) &&
           move(path_of(identity, READY, pool), path_of(identity, REBUILD_REPLICA, pool), error) &&
           folder_sync(identity->folder, error);
}

/* SQLite would delete the log of an empty file, although it has the latest pages. */
static Db *open_wreck(const Identity *identity, Pool *pool)
{
    const char *path = path_of(identity, REBUILD_REPLICA, pool);
    GStatBuf file;
    if (g_stat(path, &file) != 0 || (!file.st_size && truncate(path, PAGE_BYTES) != 0))
        return NULL;
    return db_open_sqlite(path, DB_OPEN_WRECK, NULL);
}

bool rebuild_replica(const Identity *identity, Db *open, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(FILE) writers = rebuild_lock(identity, REBUILD_REPLICA "-lock", error);
    if (!writers)
        return false;
    if (folder_has(identity->folder, READY))
        return swap(identity, pool, error);
    g_autoptr(Rescue) rescue = rescue_new(identity->site, witnessed(identity, pool));
    rescue_read(rescue, open);
    Db *wreck = open_wreck(identity, pool);
    rescue_read(rescue, wreck);
    if (wreck)
        wreck->driver->close(wreck);
    return make_ready(identity, rescue, pool, error) && swap(identity, pool, error);
}
