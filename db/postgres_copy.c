/* A SQLite store into PostgreSQL. It goes by the tables and columns that the store itself lists,
 * and not by descriptors, so that none can be missed. */
#include "base/error.h"
#include "db/postgres_setup.h"
#include "db/sqlite_file.h"

#include <string.h>

enum { BYTES_AT_ONCE = 64 << 10 };

/* In the text format of COPY. A uuid may be given as 32 hex digits. */
static void append_value(GString *out, sqlite3_stmt *rows, int column)
{
    int type = sqlite3_column_type(rows, column);
    const uint8_t *bytes = sqlite3_column_blob(rows, column);
    int size = sqlite3_column_bytes(rows, column);
    if (type == SQLITE_NULL)
        g_string_append(out, "\\N");
    if (type == SQLITE_BLOB && g_str_equal(sqlite3_column_decltype(rows, column), "bytea"))
        g_string_append(out, "\\\\x");
    for (int i = 0; i < size; i++) {
        if (type == SQLITE_BLOB) {
            g_string_append_c(out, "0123456789abcdef"[bytes[i] >> 4]);
            g_string_append_c(out, "0123456789abcdef"[bytes[i] & 15]);
        } else if (bytes[i] < ' ' || bytes[i] == '\\') {
            g_string_append_printf(out, "\\%03o", bytes[i]);
        } else {
            g_string_append_c(out, (char)bytes[i]);
        }
    }
}

static bool start_copy(PgLink *link, const char *table, sqlite3_stmt *rows, GError **error)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "COPY %s (", table);
    for (int column = 0; column < sqlite3_column_count(rows); column++)
        g_string_append_printf(sql, "%s%s", column ? ", " : "", sqlite3_column_name(rows, column));
    PQexitPipelineMode(link->connection);
    g_autoptr(PGresult) result =
        PQexec(link->connection, g_string_append(sql, ") FROM STDIN")->str);
    return PQresultStatus(result) == PGRES_COPY_IN || pg_link_fail(link, result, error);
}

static bool send_text(PgLink *link, GString *text, GError **error)
{
    bool sent = PQputCopyData(link->connection, text->str, (int)text->len) == 1;
    g_string_truncate(text, 0);
    return sent || pg_link_fail(link, NULL, error);
}

static bool end_copy(PgLink *link, GError **error)
{
    g_autoptr(PGresult) result =
        PQputCopyEnd(link->connection, NULL) == 1 ? PQgetResult(link->connection) : NULL;
    return PQresultStatus(result) == PGRES_COMMAND_OK || pg_link_fail(link, result, error);
}

static bool copy_rows(sqlite3 *from, PgLink *link, const char *table, GError **error)
{
    g_autofree char *sql = g_strconcat("SELECT * FROM ", table, NULL);
    g_autoptr(sqlite3_stmt) rows = sqlite_file_prepare(from, sql, error);
    if (!rows || !start_copy(link, table, rows, error))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    int result, columns = sqlite3_column_count(rows);
    while ((result = sqlite3_step(rows)) == SQLITE_ROW) {
        for (int column = 0; column < columns; column++) {
            append_value(text, rows, column);
            g_string_append_c(text, column + 1 < columns ? '\t' : '\n');
        }
        if (text->len >= BYTES_AT_ONCE && !send_text(link, text, error))
            return false;
    }
    return (result == SQLITE_DONE || sqlite_file_fail(from, error)) &&
           send_text(link, text, error) && end_copy(link, error);
}

static bool compare_counts(sqlite3 *from, PgLink *link, const char *table, GError **error)
{
    g_autofree char *sql = g_strconcat("SELECT count(*) FROM ", table, NULL);
    g_autoptr(PGresult) theirs = pg_link_script(link, sql, error);
    int64_t ours = 0;
    return theirs && sqlite_file_number(from, sql, &ours, error) &&
           (pg_text_number(theirs, 0, 0) == ours ||
            error_set(error, ERROR_STORE, "PostgreSQL has another number of rows"));
}

static bool copy_tables(sqlite3 *from, PgLink *link, GError **error)
{
    g_autoptr(sqlite3_stmt) tables = sqlite_file_prepare(
        from, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
        error);
    if (!tables)
        return false;
    int result;
    while ((result = sqlite3_step(tables)) == SQLITE_ROW) {
        const char *table = (const char *)sqlite3_column_text(tables, 0);
        if (!copy_rows(from, link, table, error) || !compare_counts(from, link, table, error)) {
            g_prefix_error(error, "while copying %s: ", table);
            return false;
        }
    }
    return result == SQLITE_DONE || sqlite_file_fail(from, error);
}

static bool expect_empty(PgLink *link, GError **error)
{
    g_autoptr(PGresult) found = pg_link_script(
        link, "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()", error);
    return found && (!pg_text_number(found, 0, 0) ||
                     error_set(error, ERROR_INPUT, "the database is not empty"));
}

static bool run(PgLink *link, const char *sql, GError **error)
{
    g_autoptr(PGresult) result = pg_link_script(link, sql, error);
    return result;
}

bool db_copy_to_postgres(const char *path, const char *uri, GError **error)
{
    g_autoptr(sqlite3) from = sqlite_file_open(path, SQLITE_OPEN_READONLY, error);
    if (!from || !sqlite_file_execute(from, "BEGIN", error))
        return false;
    PgLink link;
    bool done = pg_link_init(&link, uri, "usherd-move", error) && pg_link_connect(&link, error) &&
                expect_empty(&link, error) &&
                run(&link, "SET idle_in_transaction_session_timeout = 0", error) &&
                pg_setup_begin(&link, DB_OPEN_CREATE, error) && copy_tables(from, &link, error) &&
                run(&link, "COMMIT", error);
    pg_link_clear(&link);
    return done;
}
