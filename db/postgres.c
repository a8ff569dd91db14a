/* The PostgreSQL driver.
 *
 * A round trip costs more than a row, so BEGIN waits for the first read, and writes gather by table
 * until the next read or the commit. A writer reads committed rows: it holds the locks of its
 * sites, so they cannot change under it. */
#include "base/error.h"
#include "db/postgres_row.h"
#include "db/postgres_setup.h"
#include "db/sql.h"

#include <string.h>

enum { STATEMENT_GET = DB_REPLACE + 1, STATEMENT_SCAN, STATEMENT_SCAN_SITES };

static const Time clock_check_interval = SECONDS(10);

typedef struct {
    Db db;
    PgLink link;
    bool listens;
    const char *begin; /* the statement that is still to be sent, or NULL */
    bool began, wrote;
    GPtrArray *locked;   /* the names of the sites */
    GPtrArray *gathered; /* of PgRows, all for `gathered_change` */
    DbChange gathered_change;
    Pool *scratch;
    Time timed_at; /* when the database was last asked the time, by the steady clock */
} Postgres;

/* Rows are found, and updated, in ways that can use no index but the table's key: on a table that
 * is new, and has no statistics, the planner may otherwise choose one that scans the whole site. */
static char *write_get(const Table *table)
{
    g_autofree char *columns = sql_columns(table);
    return g_strdup_printf(
        "SELECT found.* FROM unnest($1, $2) wanted (s, i), LATERAL (SELECT %s FROM %s"
        " WHERE site = s AND id BETWEEN i AND i"
        " ORDER BY id LIMIT 1) found",
        columns, table->name);
}

static char *write_scan_sites(const Index *index)
{
    g_autofree char *columns = sql_columns(index->table);
    return g_strdup_printf("SELECT found.* FROM unnest($1) wanted, LATERAL (SELECT %s FROM %s"
                           " WHERE site = wanted AND %s ORDER BY %s%sid OFFSET 0) found",
                           columns, index->table->name, index->where ? index->where : "true",
                           index->order ? index->order : "", index->order ? ", " : "");
}

static char *write_change(const Table *table, DbChange change)
{
    g_autofree char *columns = sql_columns(table);
    GString *sql = g_string_new(NULL);
    g_string_printf(sql, "INSERT INTO %s (%s) SELECT unnest($1)", table->name, columns);
    for (size_t i = 2; i <= SQL_LEADING_COLUMNS + table->shape->count; i++)
        g_string_append_printf(sql, ", unnest($%zu)", i);
    if (change == DB_UPDATE)
        g_string_append(sql, " ON CONFLICT (site, id) DO UPDATE SET version = excluded.version");
    for (size_t i = 1; change == DB_UPDATE && i < table->shape->count; i++)
        g_string_append_printf(sql, ", %1$s = excluded.%1$s", table->shape->fields[i].name);
    return g_string_free(sql, FALSE);
}

static char *write_sql(const void *descriptor, int number)
{
    if (number == STATEMENT_SCAN)
        return sql_scan(descriptor, "");
    if (number == STATEMENT_SCAN_SITES)
        return write_scan_sites(descriptor);
    if (number == DB_DELETE)
        return g_strdup_printf("DELETE FROM %s WHERE (site, id) IN (SELECT unnest($1), unnest($3))",
                               ((const Table *)descriptor)->name);
    return number == STATEMENT_GET ? write_get(descriptor)
                                   : write_change(descriptor, (DbChange)number);
}

/* Queues all that must come before the next statement. */
static void catch_up(Postgres *self)
{
    if (self->begin)
        pg_link_queue_text(&self->link, g_steal_pointer(&self->begin), NULL);
    self->began = true;
    for (guint i = 0; i < self->gathered->len; i++) {
        PgRows *rows = self->gathered->pdata[i];
        PgParameters parameters = {0};
        pg_rows_parameters(rows, &parameters);
        pg_link_queue(&self->link,
                      (PgStatement){rows->table, (int)self->gathered_change, write_sql},
                      &parameters);
    }
    g_ptr_array_set_size(self->gathered, 0);
}

static void read_clock(Postgres *self, const PGresult *result, int column)
{
    self->db.skew = pg_read_int(result, 0, column) - clock_now();
}

static bool ask_time(Postgres *self, GError **error)
{
    pg_link_queue_text(&self->link, "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint",
                       NULL);
    g_autoptr(PGresult) result = pg_link_run(&self->link, error);
    if (result)
        read_clock(self, result, 0);
    self->timed_at = clock_steady();
    return result;
}

static bool be_connected(Postgres *self, GError **error)
{
    if (pg_link_is_up(&self->link))
        return true;
    if (!pg_link_connect(&self->link, error))
        return false;
    self->db.connections++;
    if (self->listens)
        pg_link_queue_text(&self->link, "LISTEN usher", NULL);
    return ask_time(self, error);
}

static void forget_transaction(Postgres *self)
{
    self->begin = NULL;
    self->began = self->wrote = false;
    g_ptr_array_set_size(self->gathered, 0);
    g_ptr_array_set_size(self->locked, 0);
}

static bool begin(Db *db, DbAccess access, GError **error)
{
    Postgres *self = (Postgres *)db;
    if (!be_connected(self, error) ||
        (clock_steady() - self->timed_at > clock_check_interval && !ask_time(self, error)))
        return false;
    self->begin = access == DB_WRITE ? "BEGIN ISOLATION LEVEL READ COMMITTED"
                                     : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
    return true;
}

static void rollback(Db *db)
{
    Postgres *self = (Postgres *)db;
    if (self->began) {
        pg_link_queue_text(&self->link, "ROLLBACK", NULL);
        PQclear(pg_link_run(&self->link, NULL));
    }
    forget_transaction(self);
}

static PgArray text_array(const char *const *texts, size_t count)
{
    PgArray array = pg_array_new(PG_TEXT);
    for (size_t i = 0; i < count; i++)
        pg_array_add(&array, texts[i], strlen(texts[i]));
    return array;
}

static bool commit(Db *db, GError **error)
{
    Postgres *self = (Postgres *)db;
    catch_up(self);
    if (self->wrote && self->locked->len) {
        g_auto(PgArray) sites =
            text_array((const char *const *)self->locked->pdata, self->locked->len);
        PgParameters parameters = {0};
        pg_array_parameter(&sites, &parameters);
        pg_link_queue_text(&self->link, "SELECT pg_notify('usher', unnest($1))", &parameters);
    }
    pg_link_queue_text(&self->link, "COMMIT", NULL);
    g_autoptr(PGresult) result = pg_link_run(&self->link, error);
    forget_transaction(self);
    return result;
}

static bool lock(Db *db, const char *const *sites, size_t count, bool *locked, GError **error)
{
    Postgres *self = (Postgres *)db;
    g_auto(PgArray) names = text_array(sites, count);
    PgParameters parameters = {0};
    pg_array_parameter(&names, &parameters);
    catch_up(self);
    pg_link_queue_text(&self->link, "SELECT * FROM usher_lock($1)", &parameters);
    g_autoptr(PGresult) result = pg_link_run(&self->link, error);
    if (!result)
        return false;
    read_clock(self, result, 1);
    for (size_t i = 0; i < count; i++) {
        locked[i] = pg_read_int(result, (int)i, 0);
        if (locked[i])
            g_ptr_array_add(self->locked, g_strdup(sites[i]));
    }
    return true;
}

static bool select_rows(Postgres *self, PgStatement statement, const PgParameters *parameters,
                        const Table *table, RowVisitor *visit, void *context, GError **error)
{
    catch_up(self);
    pg_link_queue(&self->link, statement, parameters);
    g_autoptr(PGresult) result = pg_link_run(&self->link, error);
    g_autofree Row *row = g_malloc(table->shape->size);
    for (int number = 0; number < PQntuples(result); number++) {
        memset(row, 0, table->shape->size);
        if (!pg_row_read(result, number, table, row, self->scratch, error))
            return false;
        visit(table, row, context);
        pool_clear(self->scratch);
    }
    return result;
}

static bool get_many(Db *db, const Table *table, const Row *keys, size_t count, RowVisitor *visit,
                     void *context, GError **error)
{
    g_auto(PgArray) sites = pg_array_new(PG_TEXT);
    g_auto(PgArray) ids = pg_array_new(PG_UUID);
    for (size_t i = 0; i < count; i++) {
        pg_array_add(&sites, keys[i].site, strlen(keys[i].site));
        pg_array_add(&ids, &keys[i].id, sizeof(Id));
    }
    PgParameters parameters = {0};
    pg_array_parameter(&sites, &parameters);
    pg_array_parameter(&ids, &parameters);
    return select_rows((Postgres *)db, (PgStatement){table, STATEMENT_GET, write_sql}, &parameters,
                       table, visit, context, error);
}

static bool get(Db *db, const char *site, const Table *table, Id id, RowVisitor *visit,
                void *context, GError **error)
{
    return get_many(db, table, &(Row){.id = id, .site = site}, 1, visit, context, error);
}

static bool scan_sites(Db *db, const Index *index, const char *const *sites, size_t count,
                       RowVisitor *visit, void *context, GError **error)
{
    g_auto(PgArray) names = text_array(sites, count);
    PgParameters parameters = {0};
    pg_array_parameter(&names, &parameters);
    return select_rows((Postgres *)db, (PgStatement){index, STATEMENT_SCAN_SITES, write_sql},
                       &parameters, index->table, visit, context, error);
}

static bool scan(Db *db, const char *site, const Scan *range, RowVisitor *visit, void *context,
                 GError **error)
{
    int64_t numbers[] = {range->after.order, range->until ? range->until : INT64_MAX,
                         (int64_t)range->limit};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = GINT64_TO_BE(numbers[i]);
    PgParameters parameters = {0};
    pg_parameter(&parameters, PG_TEXT, site, strlen(site));
    pg_parameter(&parameters, PG_UUID, &range->key, sizeof(Id));
    pg_parameter(&parameters, PG_INT8, &numbers[0], sizeof *numbers);
    pg_parameter(&parameters, PG_UUID, &range->after.id, sizeof(Id));
    pg_parameter(&parameters, PG_INT8, &numbers[1], sizeof *numbers);
    pg_parameter(&parameters, PG_INT8, range->limit ? &numbers[2] : NULL, sizeof *numbers);
    return select_rows((Postgres *)db, (PgStatement){range->index, STATEMENT_SCAN, write_sql},
                       &parameters, range->index->table, visit, context, error);
}

static bool change(Db *db, DbChange kind, const Table *table, const Row *row,
                   GError **error G_GNUC_UNUSED)
{
    Postgres *self = (Postgres *)db;
    g_assert(kind != DB_REPLACE);
    if (kind != self->gathered_change)
        catch_up(self);
    self->gathered_change = kind;
    self->wrote = true;
    guint place = 0;
    while (place < self->gathered->len && ((PgRows *)self->gathered->pdata[place])->table != table)
        place++;
    if (place == self->gathered->len)
        g_ptr_array_add(self->gathered, pg_rows_new(table));
    pg_rows_add(self->gathered->pdata[place], row, self->scratch);
    pool_clear(self->scratch);
    return true;
}

static bool hear(Db *db, Time wait, GHashTable *sites, GError **error)
{
    Postgres *self = (Postgres *)db;
    PgLink *link = &self->link;
    Time due_in = self->timed_at + wait - clock_steady();
    if (link->connection && due_in > 0)
        pg_link_wait(link, due_in);
    /* The round trip proves that nothing which was sent before it is still on its way. */
    if (!be_connected(self, error) ||
        (clock_steady() >= self->timed_at + wait && !ask_time(self, error)))
        return false;
    for (PGnotify *notice; (notice = PQnotifies(link->connection)); PQfreemem(notice))
        g_hash_table_add(sites, g_strdup(notice->extra));
    return true;
}

static bool survey(Db *db, const char *table, GArray *shares, Pool *pool, GError **error)
{
    Postgres *self = (Postgres *)db;
    g_autofree char *sql = sql_survey(table);
    g_autoptr(PGresult) result =
        be_connected(self, error) ? pg_link_script(&self->link, sql, error) : NULL;
    for (int row = 0; row < PQntuples(result); row++) {
        DbShare share = {pool_text(pool, PQgetvalue(result, row, 0)),
                         pg_text_number(result, row, 1), pg_text_number(result, row, 2)};
        g_array_append_val(shares, share);
    }
    return result;
}

static void close_store(Db *db)
{
    Postgres *self = (Postgres *)db;
    pg_link_clear(&self->link);
    g_ptr_array_unref(self->gathered);
    g_ptr_array_unref(self->locked);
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
    .survey = survey,
    .close = close_store,
    .lock = lock,
    .get_many = get_many,
    .scan_sites = scan_sites,
    .hear = hear,
};

Db *db_open_postgres(const char *uri, DbOpening opening, GError **error)
{
    Postgres *self = g_new(Postgres, 1);
    *self = (Postgres){
        .db = {&driver},
        .listens = opening == DB_OPEN_LISTENER,
        .locked = g_ptr_array_new_with_free_func(g_free),
        .gathered = g_ptr_array_new_with_free_func((GDestroyNotify)pg_rows_free),
        .scratch = pool_new(),
    };
    const char *name = self->listens               ? "usherd-listener"
                       : opening == DB_OPEN_READER ? "usherd-reader"
                                                   : "usherd-writer";
    bool writes = opening == DB_OPEN_WRITER || opening == DB_OPEN_CREATE;
    if (pg_link_init(&self->link, uri, name, error) && be_connected(self, error) &&
        (writes ? pg_setup(&self->link, opening, error) : pg_setup_verify(&self->link, error)))
        return &self->db;
    close_store(&self->db);
    return NULL;
}

bool db_postgres_is_away(const char *uri)
{
    PgLink link;
    bool is_away = pg_link_init(&link, uri, "usherd", NULL) && pg_link_is_away(&link);
    pg_link_clear(&link);
    return is_away;
}
