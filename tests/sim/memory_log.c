#include "tests/sim/memory_log.h"

#include <fcntl.h>
#include <glib.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    sqlite3_file file;
    GByteArray *bytes;
} Log;

static sqlite3_vfs *real;
static GHashTable *logs; /* of GByteArray, by path */

static GByteArray *bytes_of(sqlite3_file *file)
{
    return ((Log *)file)->bytes;
}

static int close_log(sqlite3_file *file)
{
    g_byte_array_unref(bytes_of(file));
    return SQLITE_OK;
}

static int read_log(sqlite3_file *file, void *into, int size, sqlite3_int64 at)
{
    const GByteArray *bytes = bytes_of(file);
    size_t had = (size_t)CLAMP(bytes->len - at, 0, size);
    if (had)
        memcpy(into, bytes->data + at, had);
    memset((char *)into + had, 0, (size_t)size - had);
    return had == (size_t)size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int write_log(sqlite3_file *file, const void *from, int size, sqlite3_int64 at)
{
    GByteArray *bytes = bytes_of(file);
    if (at + size > bytes->len)
        g_byte_array_set_size(bytes, (guint)(at + size));
    memcpy(bytes->data + at, from, (size_t)size);
    return SQLITE_OK;
}

static int truncate_log(sqlite3_file *file, sqlite3_int64 size)
{
    g_byte_array_set_size(bytes_of(file), (guint)MIN(size, bytes_of(file)->len));
    return SQLITE_OK;
}

static int sync_log(sqlite3_file *file G_GNUC_UNUSED, int flags G_GNUC_UNUSED)
{
    return SQLITE_OK;
}

static int measure_log(sqlite3_file *file, sqlite3_int64 *size)
{
    *size = bytes_of(file)->len;
    return SQLITE_OK;
}

static int control_log(sqlite3_file *file G_GNUC_UNUSED, int what G_GNUC_UNUSED,
                       void *argument G_GNUC_UNUSED)
{
    return SQLITE_NOTFOUND;
}

static int no_traits(sqlite3_file *file G_GNUC_UNUSED)
{
    return 0;
}

static const sqlite3_io_methods methods = {.iVersion = 1,
                                           .xClose = close_log,
                                           .xRead = read_log,
                                           .xWrite = write_log,
                                           .xTruncate = truncate_log,
                                           .xSync = sync_log,
                                           .xFileSize = measure_log,
                                           .xFileControl = control_log,
                                           .xDeviceCharacteristics = no_traits};

static int open_file(sqlite3_vfs *vfs G_GNUC_UNUSED, const char *path, sqlite3_file *file,
                     int flags, int *granted)
{
    if (!(flags & SQLITE_OPEN_WAL))
        return real->xOpen(real, path, file, flags, granted);
    if (!g_hash_table_contains(logs, path))
        g_hash_table_insert(logs, g_strdup(path), g_byte_array_new());
    *(Log *)file = (Log){{&methods}, g_byte_array_ref(g_hash_table_lookup(logs, path))};
    if (granted)
        *granted = flags;
    return SQLITE_OK;
}

static int delete_file(sqlite3_vfs *vfs G_GNUC_UNUSED, const char *path, int syncs)
{
    return g_hash_table_remove(logs, path) ? SQLITE_OK : real->xDelete(real, path, syncs);
}

static int test_file(sqlite3_vfs *vfs G_GNUC_UNUSED, const char *path, int flags, int *result)
{
    *result = g_hash_table_contains(logs, path);
    return *result ? SQLITE_OK : real->xAccess(real, path, flags, result);
}

/* SQLite keeps its own account of the locks that its connections hold against each other. */
static int grant_lock(int descriptor G_GNUC_UNUSED, int command, ...)
{
    g_assert(command == F_GETLK || command == F_SETLK);
    va_list values;
    va_start(values, command);
    if (command == F_GETLK)
        va_arg(values, struct flock *)->l_type = F_UNLCK;
    va_end(values);
    return 0;
}

void memory_log_install(void)
{
    static sqlite3_vfs vfs;
    logs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_byte_array_unref);
    real = sqlite3_vfs_find(NULL);
    real->xSetSystemCall(real, "fcntl", (sqlite3_syscall_ptr)grant_lock);
    vfs = *real;
    vfs.zName = "memory-log";
    vfs.xOpen = open_file;
    vfs.xDelete = delete_file;
    vfs.xAccess = test_file;
    sqlite3_vfs_register(&vfs, true);
}

void memory_log_forget(void)
{
    g_hash_table_remove_all(logs);
}
