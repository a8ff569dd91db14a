/* The SQLite driver.
 *
 * Writers hold a file lock across a commit, and across close, which may checkpoint. Readers are
 * opened read-only, which never checkpoints. sqlite_checkpoint.h says why. */
#include "base/error.h"
#include "db/db.h"
#include "db/migrations.h"
#include "db/sql.h"
#include "db/sqlite_checkpoint.h"
#include "db/sqlite_file.h"
#include "db/sqlite_gather.h"
#include "db/sqlite_row.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* The statements of a table, after one for each DbChange. An index has only the first. */
enum { SLOT_GET = DB_REPLACE + 1, SLOT_CLEAR, SLOTS };

typedef struct {
    Db db;
    sqlite3 *handle;
    int lock;                   /* a writer's lock file, or -1 */
    Checkpointer *checkpointer; /* a writer's */
    GHashTable *statements;     /* a Table or an Index -> sqlite3_stmt *[SLOTS] */
    sqlite3_stmt *begin[2], *commit, *rollback;
    Pool *scratch;
} Sqlite;

static bool fail(Sqlite *self, GError **error)
{
    return sqlite_file_fail(self->handle, error);
}

/* Takes over the text. SQLite numbers "$2" by where it stands, and "?2" by its number. */
static bool prepare(Sqlite *self, sqlite3_stmt **statement, char *sql, GError **error)
{
    int result = sqlite3_prepare_v3(self->handle, g_strdelimit(sql, "$", '?'), -1,
                                    SQLITE_PREPARE_PERSISTENT, statement, NULL);
    g_free(sql);
    return result == SQLITE_OK || fail(self, error);
}

static sqlite3_stmt **slot(Sqlite *self, const void *descriptor, int number)
{
    sqlite3_stmt **slots = g_hash_table_lookup(self->statements, descriptor);
    if (!slots) {
        slots = g_new0(sqlite3_stmt *, SLOTS);
        g_hash_table_insert(self->statements, (void *)descriptor, slots);
    }
    return &slots[number];
}

static bool step(Sqlite *self, sqlite3_stmt *statement, GError **error)
{
    bool done = sqlite3_step(statement) == SQLITE_DONE || fail(self, error);
    sqlite3_reset(statement);
    return done;
}

static bool visit_rows(Sqlite *self, sqlite3_stmt *statement, const Table *table, RowVisitor *visit,
                       void *context, GError **error)
{
    g_autofree Row *row = g_malloc0(table->shape->size);
    int result;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW &&
           sqlite_row_read(statement, table, row, self->scratch, error)) {
        visit(table, row, context);
        pool_clear(self->scratch);
        memset(row, 0, table->shape->size);
    }
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        fail(self, error);
    sqlite3_reset(statement);
    return result == SQLITE_DONE;
}

static bool take_lock(Sqlite *self, GError **error)
{
    return TEMP_FAILURE_RETRY(flock(self->lock, LOCK_EX)) == 0 ||
           error_set(error, ERROR_STORE, "cannot lock the store: %s", g_strerror(errno));
}

static void rollback(Db *db)
{
    Sqlite *self = (Sqlite *)db;
    if (!sqlite3_get_autocommit(self->handle))
        step(self, self->rollback, NULL);
    if (self->lock >= 0)
        flock(self->lock, LOCK_UN);
}

static bool begin(Db *db, DbAccess access, GError **error)
{
    Sqlite *self = (Sqlite *)db;
    if ((access == DB_READ || take_lock(self, error)) && step(self, self->begin[access], error))
        return true;
    rollback(db);
    return false;
}

static bool commit(Db *db, GError **error)
{
    Sqlite *self = (Sqlite *)db;
    checkpointer_before_commit(self->checkpointer);
    bool done = sqlite_gather_commit(self->commit) == SQLITE_DONE || fail(self, error);
    sqlite3_reset(self->commit);
    checkpointer_after_commit(self->checkpointer);
    rollback(db);
    return done;
}

static bool get(Db *db, const char *site, const Table *table, Id id, RowVisitor *visit,
                void *context, GError **error)
{
    Sqlite *self = (Sqlite *)db;
    sqlite3_stmt **statement = slot(self, table, SLOT_GET);
    if (!*statement && !prepare(self, statement, sql_get(table), error))
        return false;
    sqlite3_bind_text(*statement, 1, site, -1, SQLITE_STATIC);
    sqlite3_bind_blob(*statement, 2, &id, sizeof id, SQLITE_STATIC);
    return visit_rows(self, *statement, table, visit, context, error);
}

/* Naming the index keeps the plan the same whatever the table holds. */
static char *scan_text(const Index *index)
{
    g_autofree char *hint =
        index->name ? g_strconcat(" INDEXED BY ", index->name, NULL) : g_strdup("");
    return sql_scan(index, hint);
}

static bool scan(Db *db, const char *site, const Scan *range, RowVisitor *visit, void *context,
                 GError **error)
{
    Sqlite *self = (Sqlite *)db;
    sqlite3_stmt **statement = slot(self, range->index, 0);
    if (!*statement && !prepare(self, statement, scan_text(range->index), error))
        return false;
    sqlite3_bind_text(*statement, 1, site, -1, SQLITE_STATIC);
    sqlite3_bind_blob(*statement, 2, &range->key, sizeof(Id), SQLITE_STATIC);
    sqlite3_bind_int64(*statement, 3, range->after.order);
    /* An empty blob sorts before even the id that is all zeros. */
    sqlite3_bind_blob(*statement, 4, &range->after.id, id_is_none(range->after.id) ? 0 : sizeof(Id),
                      SQLITE_STATIC);
    sqlite3_bind_int64(*statement, 5, range->until ? range->until : INT64_MAX);
    sqlite3_bind_int64(*statement, 6, range->limit ? (int64_t)range->limit : -1);
    return visit_rows(self, *statement, range->index->table, visit, context, error);
}

static bool change(Db *db, DbChange kind, const Table *table, const Row *row, GError **error)
{
    Sqlite *self = (Sqlite *)db;
    sqlite3_stmt **statement = slot(self, table, (int)kind);
    if (!*statement && !prepare(self, statement, sql_change(table, kind), error))
        return false;
    pool_clear(self->scratch);
    sqlite_row_bind(*statement, table, row, self->scratch);
    return step(self, *statement, error);
}

static bool clear(Db *db, const char *site, const Table *table, GError **error)
{
    Sqlite *self = (Sqlite *)db;
    sqlite3_stmt **statement = slot(self, table, SLOT_CLEAR);
    if (!*statement && !prepare(self, statement, sql_clear(table), error))
        return false;
    sqlite3_bind_text(*statement, 1, site, -1, SQLITE_STATIC);
    return step(self, *statement, error);
}

static bool survey(Db *db, const char *table, GArray *shares, Pool *pool, GError **error)
{
    Sqlite *self = (Sqlite *)db;
    g_autofree char *sql = sql_survey(table);
    g_autoptr(sqlite3_stmt) statement = sqlite_file_prepare(self->handle, sql, error);
    if (!statement)
        return false;
    int result;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
        DbShare share = {pool_text(pool, (const char *)sqlite3_column_text(statement, 0)),
                         sqlite3_column_int64(statement, 1), sqlite3_column_int64(statement, 2)};
        g_array_append_val(shares, share);
    }
    return result == SQLITE_DONE || fail(self, error);
}

static void close_store(Db *db)
{
    Sqlite *self = (Sqlite *)db;
    for (sqlite3_stmt *statement;
         self->handle && (statement = sqlite3_next_stmt(self->handle, NULL));)
        sqlite3_finalize(statement);
    if (self->lock >= 0)
        take_lock(self, NULL);
    g_clear_pointer(&self->checkpointer, checkpointer_free);
    sqlite3_close(self->handle);
    if (self->lock >= 0)
        close(self->lock);
    g_hash_table_unref(self->statements);
    pool_free(self->scratch);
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
    .survey = survey,
    .close = close_store,
};

static bool migrate(Sqlite *self, GError **error)
{
    int64_t had = 0, known = g_strv_length((char **)migrations);
    if (!sqlite_file_version(self->handle, &had, error))
        return false;
    bool done = sqlite_file_execute(self->handle, "PRAGMA journal_mode = WAL", error);
    for (; done && had < known; had++) {
        g_autoptr(GString) sql = g_string_new(NULL);
        g_string_printf(sql, "BEGIN IMMEDIATE; %s; PRAGMA user_version = %d; COMMIT",
                        migrations[had], (int)had + 1);
        g_string_replace(sql, "/* clustered */", "WITHOUT ROWID", 0);
        g_string_replace(sql, "/* covering", "", 0);
        done = sqlite_file_execute(self->handle, sql->str, error);
    }
    return done;
}

/* A larger cache is slower, since a commit that has split a page walks all of it. */
static const char writer_settings[] =
    "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000;"
    "PRAGMA journal_size_limit = 67108864";

static bool open_writer(Sqlite *self, const char *path, GError **error)
{
    g_autofree char *lock_path = g_strconcat(path, "-lock", NULL);
    self->lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (self->lock < 0)
        return error_set(error, ERROR_STORE, "cannot open %s: %s", lock_path, g_strerror(errno));
    self->checkpointer = checkpointer_new(self->handle, error);
    bool done = self->checkpointer && take_lock(self, error) &&
                sqlite_file_execute(self->handle, writer_settings, error) && migrate(self, error);
    rollback(&self->db);
    return done;
}

static bool open_store(Sqlite *self, const char *path, DbOpening opening, GError **error)
{
    static const int modes[] = {
        [DB_OPEN_READER] = SQLITE_OPEN_READONLY,
        [DB_OPEN_WRITER] = SQLITE_OPEN_READWRITE,
        [DB_OPEN_CREATE] = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
    };
    g_assert(opening != DB_OPEN_LISTENER);
    self->handle = opening == DB_OPEN_WRECK ? sqlite_file_open_wreck(path, error)
                                            : sqlite_file_open(path, modes[opening], error);
    return self->handle && prepare(self, &self->begin[DB_READ], g_strdup("BEGIN"), error) &&
           prepare(self, &self->begin[DB_WRITE], g_strdup("BEGIN IMMEDIATE"), error) &&
           prepare(self, &self->commit, g_strdup("COMMIT"), error) &&
           prepare(self, &self->rollback, g_strdup("ROLLBACK"), error) &&
           (opening == DB_OPEN_READER || opening == DB_OPEN_WRECK ||
            open_writer(self, path, error));
}

Db *db_open_sqlite(const char *path, DbOpening opening, GError **error)
{
    Sqlite *self = g_new(Sqlite, 1);
    *self = (Sqlite){.db = {&driver},
                     .lock = -1,
                     .statements = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                     .scratch = pool_new()};
    if (open_store(self, path, opening, error))
        return &self->db;
    close_store(&self->db);
    return NULL;
}
