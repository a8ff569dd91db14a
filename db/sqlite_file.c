#include "db/sqlite_file.h"

#include "base/error.h"
#include "db/migrations.h"

#include <errno.h>

enum { BUSY_MILLISECONDS = 5000, STEPS_BETWEEN_LOOKS = 10000 };

/* SQLite reports a quota, or no room for the log's index, as a mere I/O error. */
static bool is_full(sqlite3 *handle)
{
    int code = sqlite3_errcode(handle);
    return code == SQLITE_FULL || ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) &&
                                   error_means_full(sqlite3_system_errno(handle)));
}

static bool is_damaged(sqlite3 *handle)
{
    int code = sqlite3_extended_errcode(handle);
    return sqlite3_errcode(handle) == SQLITE_CORRUPT || code == SQLITE_NOTADB ||
           code == SQLITE_IOERR_SHORT_READ || code == SQLITE_IOERR_CORRUPTFS;
}

bool sqlite_file_fail(sqlite3 *handle, GError **error)
{
    if (is_full(handle))
        return error_set(error, ERROR_FULL, "%s: the disk is full",
                         sqlite3_db_filename(handle, "main"));
    return error_set(error, is_damaged(handle) ? ERROR_DAMAGED : ERROR_STORE, "%s: %s",
                     sqlite3_db_filename(handle, "main"), sqlite3_errmsg(handle));
}

bool sqlite_file_execute(sqlite3 *handle, const char *sql, GError **error)
{
    return sqlite3_exec(handle, sql, NULL, NULL, NULL) == SQLITE_OK ||
           sqlite_file_fail(handle, error);
}

sqlite3_stmt *sqlite_file_prepare(sqlite3 *handle, const char *sql, GError **error)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(handle, sql, -1, &statement, NULL) != SQLITE_OK)
        sqlite_file_fail(handle, error);
    return statement;
}

bool sqlite_file_number(sqlite3 *handle, const char *sql, int64_t *number, GError **error)
{
    g_autoptr(sqlite3_stmt) statement = sqlite_file_prepare(handle, sql, error);
    if (!statement)
        return false;
    if (sqlite3_step(statement) != SQLITE_ROW)
        return sqlite_file_fail(handle, error);
    *number = sqlite3_column_int64(statement, 0);
    return true;
}

bool sqlite_file_version(sqlite3 *handle, int64_t *had, GError **error)
{
    return sqlite_file_number(handle, "PRAGMA user_version", had, error) &&
           migrations_know(*had, sqlite3_db_filename(handle, "main"), error);
}

sqlite3 *sqlite_file_open(const char *path, int flags, GError **error)
{
    /* Counting memory takes a lock that all threads share. Only the first call has an effect. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        error_set(error, ERROR_INPUT, "%s is a folder; name a file in it", path);
        return NULL;
    }
    if (!sqlite_file_is_not_newer(path, error))
        return NULL;
    g_autoptr(sqlite3) handle = NULL;
    if (sqlite3_open_v2(path, &handle, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        int cause = sqlite3_system_errno(handle);
        error_set(error, ERROR_STORE, "cannot open %s: %s", path,
                  cause ? g_strerror(cause) : sqlite3_errmsg(handle));
        return NULL;
    }
    sqlite3_busy_timeout(handle, BUSY_MILLISECONDS);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    int64_t had = 0;
    if (!sqlite_file_version(handle, &had, error))
        return NULL;
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return g_steal_pointer(&handle);
}

sqlite3 *sqlite_file_open_wreck(const char *path, GError **error)
{
    g_autoptr(sqlite3) handle = NULL;
    if (sqlite3_open_v2(path, &handle, SQLITE_OPEN_READONLY, NULL) != SQLITE_OK) {
        sqlite_file_fail(handle, error);
        return NULL;
    }
    /* This also lifts the check that the file is as long as its header says. */
    sqlite3_db_config(handle, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    return g_steal_pointer(&handle);
}

static int is_set(void *stop)
{
    return *(const atomic_bool *)stop;
}

bool sqlite_file_check(const char *path, const atomic_bool *stop,
                       void (*report)(const char *fault, void *context), void *context,
                       GError **error)
{
    g_autoptr(sqlite3) handle = sqlite_file_open(path, SQLITE_OPEN_READONLY, error);
    g_autoptr(sqlite3_stmt) faults =
        handle ? sqlite_file_prepare(handle, "PRAGMA integrity_check", error) : NULL;
    if (!faults)
        return false;
    if (stop)
        sqlite3_progress_handler(handle, STEPS_BETWEEN_LOOKS, is_set, (void *)stop);
    int result;
    while ((result = sqlite3_step(faults)) == SQLITE_ROW) {
        g_auto(GStrv) lines = g_strsplit((const char *)sqlite3_column_text(faults, 0), "\n", 0);
        for (char **line = lines; *line; line++) {
            g_autofree char *fault = g_strconcat("the file is damaged: ", *line, NULL);
            if (!g_str_equal(*line, "ok") && !g_str_has_prefix(*line, "***"))
                report(fault, context);
        }
    }
    if (result == SQLITE_CORRUPT)
        report("the file is damaged: a page cannot be read", context);
    return result == SQLITE_DONE || result == SQLITE_CORRUPT || sqlite_file_fail(handle, error);
}

bool sqlite_file_is_not_newer(const char *path, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *log = g_strconcat(whole, "-wal", NULL);
    g_autofree char *file = g_filename_to_uri(whole, NULL, NULL);
    /* Even a reader makes a log where there is none, unless it takes the file to be immutable. */
    g_autofree char *uri =
        g_strconcat(file, g_file_test(log, G_FILE_TEST_EXISTS) ? "" : "?immutable=1", NULL);
    g_autoptr(sqlite3) handle = NULL;
    int64_t had = 0;
    if (uri &&
        sqlite3_open_v2(uri, &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL) == SQLITE_OK)
        sqlite_file_number(handle, "PRAGMA user_version", &had, NULL);
    return migrations_know(had, path, error);
}
