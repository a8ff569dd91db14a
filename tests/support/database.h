/* Databases in a test's cluster, by URI. The caller frees texts. Any failure ends the program. */
#pragma once

#include <glib.h>
#include <libpq-fe.h>
#include <stdbool.h>

#define DATABASE_SHARED_VARIABLE "USHER_TEST_CLUSTER"

/* The cluster that tests/tools/on_postgres started for this run, or NULL for a run on SQLite. */
const char *database_shared_cluster(void);

/* Tells a URI from the path of a SQLite file. */
bool database_is_uri(const char *place);

/* An empty database beside this one, and one restored from its dump. Their role has no privileges.
 */
char *database_create(const char *uri);
char *database_copy(const char *uri);
void database_drop(const char *uri);

/* All that it holds, as SQL. */
char *database_dump(const char *uri);

PGconn *database_connect(const char *uri);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGconn, PQfinish)

/* The number in the first column of the first row, or 0. The last two connect for themselves. */
int64_t database_ask(PGconn *connection, const char *sql);
int64_t database_number(const char *uri, const char *sql);
void database_execute(const char *uri, const char *sql);
