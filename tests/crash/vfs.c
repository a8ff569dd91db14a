#include "tests/crash/vfs.h"

#include "tests/crash/platter.h"

#include <glib/gstdio.h>
#include <sqlite3.h>
#include <string.h>

/* The number of the checkpoint's lock in the log's index, from SQLite's file format. */
enum { CHECKPOINT_LOCK = 1 };

/* Stands after the real VFS's own file, whose methods are replaced by a copy with ours among them.
 */
typedef struct {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *real;
    const char *path;
    bool is_store, syncs_folder, is_checkpointing;
} Tail;

static sqlite3_vfs *real_vfs;

static struct {
    GMutex lock;
    GHashTable *platters; /* by path */
    Cut cut;
    bool is_planned;
    GHashTable *left; /* by the cut, once it has come */

    GCond moved;
    GThread *tester, *held;
    Stop stop, reached;
} disk;

static Tail *tail_of(sqlite3_file *file)
{
    return (Tail *)((char *)file + real_vfs->szOsFile);
}

static GHashTable *new_platters(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)platter_free);
}

static bool is_hit(const char *path)
{
    return !disk.cut.store || g_str_has_prefix(path, disk.cut.store);
}

static void cut_power(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(disk.cut.seed);
    g_autoptr(GList) paths =
        g_list_sort(g_hash_table_get_keys(disk.platters), (GCompareFunc)strcmp);
    disk.left = new_platters();
    for (GList *at = paths; at; at = at->next) {
        const Platter *platter = g_hash_table_lookup(disk.platters, at->data);
        Platter *left = is_hit(at->data) ? platter_after_cut(platter, disk.cut.fate, random) : NULL;
        if (left)
            g_hash_table_insert(disk.left, g_strdup(at->data), left);
    }
}

/* Under the lock, before each change to a file. */
static Platter *touch(const Tail *tail)
{
    if (disk.is_planned && is_hit(tail->path) && (tail->is_store || !disk.cut.in_checkpoint) &&
        disk.cut.countdown-- == 0)
        cut_power();
    return g_hash_table_lookup(disk.platters, tail->path);
}

static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    platter_write(touch(tail_of(file)), bytes, (size_t)size, (size_t)offset);
    return tail_of(file)->real->xWrite(file, bytes, size, offset);
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    platter_truncate(touch(tail_of(file)), (size_t)size);
    return tail_of(file)->real->xTruncate(file, size);
}

static gboolean is_removed(void *path G_GNUC_UNUSED, void *platter, void *context G_GNUC_UNUSED)
{
    return platter_is_removed(platter);
}

static int sync_file(sqlite3_file *file, int flags G_GNUC_UNUSED)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    Tail *tail = tail_of(file);
    platter_sync(touch(tail));
    if (tail->syncs_folder)
        g_hash_table_foreach_remove(disk.platters, is_removed, NULL);
    tail->syncs_folder = false;
    return SQLITE_OK;
}

static void pass(Stop stop)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    if (disk.stop == stop && !disk.held && g_thread_self() != disk.tester)
        disk.held = g_thread_self();
    if (disk.held != g_thread_self())
        return;
    disk.reached = stop;
    g_cond_broadcast(&disk.moved);
    while (disk.stop == stop)
        g_cond_wait(&disk.moved, &disk.lock);
}

static int lock_index(sqlite3_file *file, int first, int count, int flags)
{
    Tail *tail = tail_of(file);
    if (first == CHECKPOINT_LOCK && count == 1) {
        tail->is_checkpointing = flags & SQLITE_SHM_LOCK;
        if (tail->is_checkpointing)
            pass(STOP_BEFORE_CHECKPOINT);
    }
    return tail->real->xShmLock(file, first, count, flags);
}

/* A checkpoint that finds the log's header changed drops its mapping of the store next. */
static int unmap(sqlite3_file *file, sqlite3_int64 offset, void *page)
{
    if (tail_of(file)->is_checkpointing && !page)
        pass(STOP_AFTER_HEADER);
    return tail_of(file)->real->xUnfetch(file, offset, page);
}

static int open_file(sqlite3_vfs *vfs G_GNUC_UNUSED, const char *path, sqlite3_file *file,
                     int flags, int *granted)
{
    int result = real_vfs->xOpen(real_vfs, path, file, flags, granted);
    if (result != SQLITE_OK || !path)
        return result;
    Tail *tail = tail_of(file);
    bool is_store = flags & SQLITE_OPEN_MAIN_DB;
    *tail = (Tail){*file->pMethods, file->pMethods, path, is_store, .syncs_folder = !is_store};
    tail->methods.xWrite = write_file;
    tail->methods.xTruncate = truncate_file;
    tail->methods.xSync = sync_file;
    tail->methods.xShmLock = lock_index;
    tail->methods.xUnfetch = unmap;
    file->pMethods = &tail->methods;

    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    const Platter *platter = g_hash_table_lookup(disk.platters, path);
    if (!platter || platter_is_removed(platter))
        g_hash_table_insert(disk.platters, g_strdup(path), platter_new());
    return SQLITE_OK;
}

static int remove_file(sqlite3_vfs *vfs G_GNUC_UNUSED, const char *path, int syncs_folder)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    Platter *platter = g_hash_table_lookup(disk.platters, path);
    if (platter)
        platter_remove(platter);
    if (syncs_folder)
        g_hash_table_foreach_remove(disk.platters, is_removed, NULL);
    return real_vfs->xDelete(real_vfs, path, 0);
}

void vfs_install(void)
{
    static sqlite3_vfs ours;
    real_vfs = sqlite3_vfs_find(NULL);
    ours = *real_vfs;
    ours.zName = "power";
    ours.szOsFile += (int)sizeof(Tail);
    ours.xOpen = open_file;
    ours.xDelete = remove_file;
    sqlite3_vfs_register(&ours, true);
    disk.platters = new_platters();
}

void vfs_forget(void)
{
    g_hash_table_remove_all(disk.platters);
}

void vfs_plan_cut(Cut cut)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    disk.cut = cut;
    disk.is_planned = true;
}

bool vfs_is_cut(void)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    return disk.left;
}

static gboolean wipe(void *path, void *platter G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    if (is_hit(path))
        g_unlink(path);
    return is_hit(path);
}

static gboolean put_back(void *path, void *platter, void *context G_GNUC_UNUSED)
{
    platter_save(platter, path);
    return g_hash_table_insert(disk.platters, path, platter);
}

void vfs_restore_power(void)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    g_hash_table_foreach_remove(disk.platters, wipe, NULL);
    g_hash_table_foreach_steal(disk.left, put_back, NULL);
    g_clear_pointer(&disk.left, g_hash_table_unref);
    disk.is_planned = false;
}

void vfs_hold_checkpoint(Stop stop)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    disk.tester = g_thread_self();
    disk.stop = stop;
    disk.reached = STOP_NOWHERE;
    if (stop == STOP_NOWHERE)
        disk.held = NULL;
    g_cond_broadcast(&disk.moved);
}

void vfs_await_checkpoint(void)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&disk.lock);
    gint64 until = g_get_monotonic_time() + 30 * G_TIME_SPAN_SECOND;
    while (disk.reached != disk.stop)
        if (!g_cond_wait_until(&disk.moved, &disk.lock, until))
            g_error("no checkpoint came to stop %d", disk.stop);
}
