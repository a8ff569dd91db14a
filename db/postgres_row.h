/* Rows in PostgreSQL's binary formats. */
#pragma once

#include "db/postgres_link.h"
#include "model/table.h"

/* From pg_type, where they never change. */
enum { PG_BYTEA = 17, PG_INT8 = 20, PG_INT2 = 21, PG_TEXT = 25, PG_UUID = 2950 };

/* An array parameter that is being filled. */
typedef struct {
    Oid element;
    uint32_t count;
    GString *bytes;
} PgArray;

PgArray pg_array_new(Oid element);
void pg_array_clear(PgArray *array);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PgArray, pg_array_clear)

void pg_array_add(PgArray *array, const void *value, size_t size);

/* The array must stay as it is until the statement is queued. */
void pg_array_parameter(PgArray *array, PgParameters *parameters);

/* Rows of one table as an array for each column, so that one statement writes them all. */
typedef struct {
    const Table *table;
    size_t count;
    PgArray columns[];
} PgRows;

PgRows *pg_rows_new(const Table *table);
void pg_rows_free(PgRows *rows);
void pg_rows_add(PgRows *rows, const Row *row, Pool *pool);
void pg_rows_parameters(PgRows *rows, PgParameters *parameters);

/* Fills a zeroed row, which then points into the result and the pool. */
bool pg_row_read(const PGresult *result, int number, const Table *table, Row *row, Pool *pool,
                 GError **error);

int64_t pg_read_int(const PGresult *result, int row, int column);
