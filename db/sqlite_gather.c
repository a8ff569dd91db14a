#include "db/sqlite_gather.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* The largest page, and so the most that SQLite itself asks a file to write. */
enum { GATHERED_BYTES = 64 << 10 };

typedef struct {
    sqlite3_io_methods methods; /* first, so that a file leads here */
    const sqlite3_io_methods *own;
    sqlite3_int64 offset;
    int size;
    char bytes[GATHERED_BYTES];
} Gathering;

static Gathering *gathering_of(sqlite3_file *file)
{
    return (Gathering *)file->pMethods;
}

static int send_on(sqlite3_file *file)
{
    Gathering *self = gathering_of(file);
    int size = self->size;
    self->size = 0;
    return size ? self->own->xWrite(file, self->bytes, size, self->offset) : SQLITE_OK;
}

static int gather(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    Gathering *self = gathering_of(file);
    bool continues = offset == self->offset + self->size && size <= GATHERED_BYTES - self->size;
    int result = continues ? SQLITE_OK : send_on(file);
    if (result != SQLITE_OK)
        return result;
    self->offset = offset - self->size;
    memcpy(self->bytes + self->size, bytes, (size_t)size);
    self->size += size;
    return SQLITE_OK;
}

static int then_sync(sqlite3_file *file, int flags)
{
    int result = send_on(file);
    return result != SQLITE_OK ? result : gathering_of(file)->own->xSync(file, flags);
}

static int then_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    int result = send_on(file);
    return result != SQLITE_OK ? result : gathering_of(file)->own->xRead(file, bytes, size, offset);
}

static int then_truncate(sqlite3_file *file, sqlite3_int64 size)
{
    int result = send_on(file);
    return result != SQLITE_OK ? result : gathering_of(file)->own->xTruncate(file, size);
}

static int then_measure(sqlite3_file *file, sqlite3_int64 *size)
{
    int result = send_on(file);
    return result != SQLITE_OK ? result : gathering_of(file)->own->xFileSize(file, size);
}

int sqlite_gather_commit(sqlite3_stmt *commit)
{
    sqlite3_file *log = NULL;
    sqlite3_file_control(sqlite3_db_handle(commit), "main", SQLITE_FCNTL_JOURNAL_POINTER, &log);
    g_autofree Gathering *self = g_new(Gathering, 1);
    self->own = log->pMethods;
    self->methods = *self->own;
    self->methods.xWrite = gather;
    self->methods.xSync = then_sync;
    self->methods.xRead = then_read;
    self->methods.xTruncate = then_truncate;
    self->methods.xFileSize = then_measure;
    self->offset = self->size = 0;
    log->pMethods = &self->methods;
    int result = sqlite3_step(commit);
    /* The rest of a failed commit is dropped, since the log is no longer this connection's. */
    if (result == SQLITE_DONE && send_on(log) != SQLITE_OK)
        result = SQLITE_IOERR;
    log->pMethods = self->own;
    return result;
}
