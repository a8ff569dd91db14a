#include "terminal/replica_db.h"

#include "base/error.h"
#include "terminal/rebuild.h"
#include "terminal/scribe.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <inttypes.h>

typedef struct {
    Db db;
    const Identity *identity;
    DbOpening opening;
    char *path;
    Db *file; /* NULL while it cannot be opened */
    Scribe *scribe;
    ino_t inode;
    int witness;
    int64_t queued; /* the version of this batch, if it has changed the queue */
    bool is_damaged;
    bool was_rebuilt; /* when it was last opened */
} ReplicaDb;

/* 0 when there is no such file. One that cannot be looked at is taken to be the same. */
static ino_t present_inode(const ReplicaDb *self)
{
    GStatBuf file;
    return g_stat(self->path, &file) == 0 ? file.st_ino : errno == ENOENT ? 0 : self->inode;
}

static void close_file(ReplicaDb *self)
{
    if (self->file)
        self->file->driver->close(self->file);
    self->file = NULL;
    if (self->witness >= 0)
        close(g_steal_fd(&self->witness));
}

/* The old connection is closed only once its files have moved, since closing may remove the log. */
static bool open_file(ReplicaDb *self, GError **error)
{
    g_autoptr(FILE) lock = rebuild_lock(self->identity, REBUILD_REPLICA "-rebuild", error);
    if (!lock)
        return false;
    ino_t inode = present_inode(self);
    bool is_ours = self->file && (!inode || inode == self->inode);
    self->was_rebuilt = (is_ours && self->is_damaged) || rebuild_is_due(self->identity);
    if (self->was_rebuilt && !rebuild_replica(self->identity, is_ours ? self->file : NULL, error)) {
        g_prefix_error(error, "the replica is damaged and cannot be rebuilt: ");
        return false;
    }
    close_file(self);
    self->is_damaged = false;
    self->db.connections++;
    self->inode = present_inode(self);
    self->file = db_open_sqlite(self->path, self->opening, error);
    g_autofree char *witness = g_build_filename(self->identity->folder, REBUILD_WITNESS, NULL);
    if (self->opening == DB_OPEN_WRITER)
        self->witness = open(witness, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    return self->file;
}

/* Passes on the outcome of a call to the file, takes `failure` over, and remembers damage. */
static bool note(ReplicaDb *self, GError *failure, GError **error)
{
    if (!failure)
        return true;
    if (!g_error_matches(failure, USHER_ERROR, ERROR_DAMAGED)) {
        g_propagate_error(error, failure);
        return false;
    }
    self->is_damaged = true;
    g_error_free(failure);
    return error_set(
        error, ERROR_DAMAGED,
        "The replica was damaged, and is being copied afresh; the inbox will say more.");
}

static void rollback(Db *db)
{
    ReplicaDb *self = (ReplicaDb *)db;
    scribe_finish(self->scribe, NULL);
    if (self->file)
        self->file->driver->rollback(self->file);
    if (self->is_damaged)
        open_file(self, NULL);
}

/* It looks at the file after beginning, since a writer may have waited while it was replaced. */
static bool begin(Db *db, DbAccess access, GError **error)
{
    ReplicaDb *self = (ReplicaDb *)db;
    GError *failure = NULL;
    self->queued = 0;
    if (self->file && !self->is_damaged) {
        self->file->driver->begin(self->file, access, &failure);
        if (present_inode(self) == self->inode)
            return note(self, failure, error);
        g_clear_error(&failure);
        self->file->driver->rollback(self->file);
    }
    if (open_file(self, &failure))
        self->file->driver->begin(self->file, access, &failure);
    return note(self, failure, error);
}

/* A witness that cannot be written only lags. */
static void bear_witness(const ReplicaDb *self)
{
    g_autofree char *text = g_strdup_printf("%20" PRId64 "\n", self->queued);
    if (self->queued && self->witness >= 0 && pwrite(self->witness, text, strlen(text), 0) < 0)
        g_debug("the witness cannot be written");
}

static bool commit(Db *db, GError **error)
{
    ReplicaDb *self = (ReplicaDb *)db;
    GError *failure = NULL;
    if (scribe_finish(self->scribe, &failure) && self->file->driver->commit(self->file, &failure))
        bear_witness(self);
    if (note(self, failure, error))
        return true;
    rollback(db);
    return false;
}

static bool get(Db *db, const char *site, const Table *table, Id id, RowVisitor *visit,
                void *context, GError **error)
{
    ReplicaDb *self = (ReplicaDb *)db;
    GError *failure = NULL;
    if (scribe_finish(self->scribe, &failure))
        self->file->driver->get(self->file, site, table, id, visit, context, &failure);
    return note(self, failure, error);
}

static bool scan(Db *db, const char *site, const Scan *range, RowVisitor *visit, void *context,
                 GError **error)
{
    ReplicaDb *self = (ReplicaDb *)db;
    GError *failure = NULL;
    if (scribe_finish(self->scribe, &failure))
        self->file->driver->scan(self->file, site, range, visit, context, &failure);
    return note(self, failure, error);
}

static bool change(Db *db, DbChange kind, const Table *table, const Row *row, GError **error)
{
    ReplicaDb *self = (ReplicaDb *)db;
    GError *failure = NULL;
    if (table == &queue_table && kind != DB_DELETE)
        self->queued = row->version;
    if (kind == DB_REPLACE)
        scribe_replace(self->scribe, self->file, table, row);
    else if (scribe_finish(self->scribe, &failure))
        self->file->driver->change(self->file, kind, table, row, &failure);
    return note(self, failure, error);
}

static bool clear(Db *db, const char *site, const Table *table, GError **error)
{
    ReplicaDb *self = (ReplicaDb *)db;
    GError *failure = NULL;
    if (scribe_finish(self->scribe, &failure))
        self->file->driver->clear(self->file, site, table, &failure);
    return note(self, failure, error);
}

static void shrink(Db *db)
{
    const ReplicaDb *self = (ReplicaDb *)db;
    if (self->file && scribe_is_idle(self->scribe))
        self->file->driver->shrink(self->file);
}

static void close_db(Db *db)
{
    ReplicaDb *self = (ReplicaDb *)db;
    close_file(self);
    scribe_free(self->scribe);
    g_free(self->path);
    g_free(self);
}

static const DbDriver driver = {
    .begin = begin,
    .commit = commit,
    .rollback = rollback,
    .get = get,
    .scan = scan,
    .change = change,
    .clear = clear,
    .close = close_db,
    .shrink = shrink,
};

Db *replica_db_open(const Identity *identity, DbOpening opening, GError **error)
{
    ReplicaDb *self = g_new(ReplicaDb, 1);
    *self = (ReplicaDb){.db = {&driver},
                        .identity = identity,
                        .opening = opening,
                        .path = g_build_filename(identity->folder, REBUILD_REPLICA, NULL),
                        .scribe = scribe_new(),
                        .witness = -1};
    if (!open_file(self, error)) {
        close_db(&self->db);
        return NULL;
    }
    if (self->was_rebuilt)
        g_printerr("usher: the replica was damaged, and is copied afresh at the next sync. The old "
                   "files, and what could be read of the queue, are in the last of %s/damaged-*\n",
                   identity->folder);
    return &self->db;
}
