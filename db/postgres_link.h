/* One libpq connection in pipeline mode. Statements queue up and travel together when a result is
 * needed. Any failure closes the connection, which rolls back and frees its locks. */
#pragma once

#include "base/clock.h"

#include <libpq-fe.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

enum { PG_MAX_PARAMETERS = 40 };

/* Parameters and results are binary. A NULL value is SQL's. */
typedef struct {
    int count;
    Oid types[PG_MAX_PARAMETERS];
    const char *values[PG_MAX_PARAMETERS];
    int sizes[PG_MAX_PARAMETERS];
} PgParameters;

void pg_parameter(PgParameters *parameters, Oid type, const void *value, size_t size);

typedef struct {
    char *uri;
    const char *name;   /* application_name */
    PGconn *connection; /* NULL while there is none */
    GHashTable *prepared;
    Time failed_at;
    char *failure; /* of the last attempt to connect */
} PgLink;

/* Fails on a URI that libpq cannot read, without repeating it: it may hold a password. */
bool pg_link_init(PgLink *link, const char *uri, const char *name, GError **error);
void pg_link_clear(PgLink *link);

/* Whether it has a connection that the server has not closed. */
bool pg_link_is_up(PgLink *link);

/* Connects to the first host that takes writes. Just after a failure it fails again at once. */
bool pg_link_connect(PgLink *link, GError **error);

/* See db_postgres_is_away(). */
bool pg_link_is_away(PgLink *link);

/* Drops the connection, sets the error from the result or else from that, and returns false. */
bool pg_link_fail(PgLink *link, const PGresult *result, GError **error);

/* Runs several statements and gives the last one's result, as text. Nothing may be queued. */
PGresult *pg_link_script(PgLink *link, const char *sql, GError **error);
int64_t pg_text_number(const PGresult *result, int row, int column);

/* A statement is known by a descriptor and a number, and `write_sql` is asked for its text once. */
typedef struct {
    const void *descriptor;
    int number;
    char *(*write_sql)(const void *descriptor, int number);
} PgStatement;

/* A failure shows at the next pg_link_run(). `parameters` may be NULL. */
void pg_link_queue(PgLink *link, PgStatement statement, const PgParameters *parameters);
void pg_link_queue_text(PgLink *link, const char *constant_sql, const PgParameters *parameters);

/* Sends what is queued, and gives the last statement's result. */
PGresult *pg_link_run(PgLink *link, GError **error);

/* Waits this long at most for the server to send something. False when it did not. */
bool pg_link_wait(PgLink *link, Time patience);
