/* A SQLite store as a file, apart from its rows. */
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* Sets the error to the connection's, and returns false. */
bool sqlite_file_fail(sqlite3 *handle, GError **error);

/* Refuses a store that is newer than the program, and leaves it and its log as they are. */
sqlite3 *sqlite_file_open(const char *path, int flags, GError **error);

/* To read what is left of a damaged one. */
sqlite3 *sqlite_file_open_wreck(const char *path, GError **error);

/* How many migrations it has had. Fails for more than the program knows. */
bool sqlite_file_version(sqlite3 *handle, int64_t *had, GError **error);

bool sqlite_file_execute(sqlite3 *handle, const char *sql, GError **error);
sqlite3_stmt *sqlite_file_prepare(sqlite3 *handle, const char *sql, GError **error);

/* The first column of the first row. */
bool sqlite_file_number(sqlite3 *handle, const char *sql, int64_t *number, GError **error);

/* Reports each fault in the file's pages and indexes. Fails soon after `stop`, if given, is set. */
bool sqlite_file_check(const char *path, const atomic_bool *stop,
                       void (*report)(const char *fault, void *context), void *context,
                       GError **error);

/* Fails only for a store that is newer than the program: a missing or damaged one passes. */
bool sqlite_file_is_not_newer(const char *path, GError **error);
