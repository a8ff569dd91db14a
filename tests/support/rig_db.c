#include "tests/support/rig_db.h"

#include "base/error.h"
#include "tests/support/database.h"
#include "tests/support/venue.h"

#include <sqlite3.h>

typedef struct {
    Db db;
    DbDriver driver;
    Db *real;
    RigFaults *faults;
    int64_t take; /* whose transaction is open, or 0 */
} Wrapper;

static Db *real(Db *db)
{
    return ((Wrapper *)db)->real;
}

static bool lives(Db *db, GError **error)
{
    RigFaults *faults = ((Wrapper *)db)->faults;
    if (faults->fatal_step == 1)
        return error_set(error, ERROR_STORE, "the store is gone");
    faults->fatal_step -= faults->fatal_step > 0;
    return true;
}

/* As after a lost connection, the store then drops its views. */
static bool begin_take(Wrapper *wrapper, GError **error)
{
    if (wrapper->take == wrapper->faults->take)
        return true;
    if (wrapper->take)
        wrapper->real->driver->rollback(wrapper->real);
    wrapper->take = wrapper->faults->take;
    wrapper->db.connections++;
    return wrapper->real->driver->begin(wrapper->real, DB_WRITE, error);
}

static bool begin(Db *db, DbAccess access, GError **error)
{
    if (((Wrapper *)db)->faults->take)
        return begin_take((Wrapper *)db, error);
    bool began = real(db)->driver->begin(real(db), access, error);
    db->connections = real(db)->connections;
    return began;
}

static void rollback(Db *db)
{
    if (!((Wrapper *)db)->take)
        real(db)->driver->rollback(real(db));
}

static bool commit(Db *db, GError **error)
{
    RigFaults *faults = ((Wrapper *)db)->faults;
    if (!lives(db, error)) {
        rollback(db);
        return false;
    }
    if (faults->failing_commits) {
        faults->failing_commits--;
        rollback(db);
        return error_set(error, ERROR_STORE, "the disk is full");
    }
    bool done = faults->take || real(db)->driver->commit(real(db), error);
    faults->commits += done;
    if (!done || !faults->denied_commits)
        return done;
    faults->denied_commits--;
    return error_set(error, ERROR_STORE, "the commit got no answer");
}

static bool get(Db *db, const char *site, const Table *table, Id id, RowVisitor *visit,
                void *context, GError **error)
{
    return lives(db, error) &&
           real(db)->driver->get(real(db), site, table, id, visit, context, error);
}

static bool scan(Db *db, const char *site, const Scan *range, RowVisitor *visit, void *context,
                 GError **error)
{
    return lives(db, error) && real(db)->driver->scan(real(db), site, range, visit, context, error);
}

static bool change(Db *db, DbChange kind, const Table *table, const Row *row, GError **error)
{
    if (!id_is_none(row->id) && id_equal(row->id, ((Wrapper *)db)->faults->unwritable))
        return error_set(error, ERROR_STORE, "the row cannot be written");
    return lives(db, error) && real(db)->driver->change(real(db), kind, table, row, error);
}

static bool clear(Db *db, const char *site, const Table *table, GError **error)
{
    return real(db)->driver->clear(real(db), site, table, error);
}

static bool lock(Db *db, const char *const *sites, size_t count, bool *locked, GError **error)
{
    return real(db)->driver->lock(real(db), sites, count, locked, error);
}

static bool get_many(Db *db, const Table *table, const Row *keys, size_t count, RowVisitor *visit,
                     void *context, GError **error)
{
    return lives(db, error) &&
           real(db)->driver->get_many(real(db), table, keys, count, visit, context, error);
}

static bool scan_sites(Db *db, const Index *index, const char *const *sites, size_t count,
                       RowVisitor *visit, void *context, GError **error)
{
    return lives(db, error) &&
           real(db)->driver->scan_sites(real(db), index, sites, count, visit, context, error);
}

static void close_both(Db *db)
{
    real(db)->driver->close(real(db));
    g_free(db);
}

static const DbDriver driver = {
    .begin = begin,
    .commit = commit,
    .rollback = rollback,
    .get = get,
    .scan = scan,
    .change = change,
    .clear = clear,
    .close = close_both,
};

Db *rig_db_open(const char *path, GError **error)
{
    return database_is_uri(path) ? db_open_postgres(path, DB_OPEN_WRITER, error)
                                 : db_open_sqlite(path, DB_OPEN_CREATE, error);
}

Db *rig_db_wrap(Db *db, RigFaults *faults)
{
    Wrapper *wrapper = g_new(Wrapper, 1);
    *wrapper = (Wrapper){{.driver = &wrapper->driver}, driver, db, faults, 0};
    wrapper->driver.lock = db->driver->lock ? lock : NULL;
    wrapper->driver.get_many = db->driver->get_many ? get_many : NULL;
    wrapper->driver.scan_sites = db->driver->scan_sites ? scan_sites : NULL;
    return &wrapper->db;
}

void rig_db_execute(const char *path, const char *sql)
{
    if (database_is_uri(path)) {
        database_execute(path, sql);
        return;
    }
    sqlite3 *handle;
    if (sqlite3_open(path, &handle) != SQLITE_OK ||
        sqlite3_busy_timeout(handle, VENUE_PATIENCE_SECONDS * 1000) != SQLITE_OK ||
        sqlite3_exec(handle, sql, NULL, NULL, NULL) != SQLITE_OK)
        g_error("%s: %s", sql, sqlite3_errmsg(handle));
    sqlite3_close(handle);
}
