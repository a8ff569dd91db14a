#include "db/postgres_row.h"

#include "db/column.h"
#include "db/sql.h"

#include <string.h>

enum { ARRAY_HEAD_WORDS = 5 };

PgArray pg_array_new(Oid element)
{
    return (PgArray){
        element, 0,
        g_string_set_size(g_string_sized_new(1000), ARRAY_HEAD_WORDS * sizeof(uint32_t))};
}

void pg_array_clear(PgArray *array)
{
    g_string_free(array->bytes, TRUE);
}

void pg_array_add(PgArray *array, const void *value, size_t size)
{
    uint32_t length = GUINT32_TO_BE(value ? (uint32_t)size : UINT32_MAX);
    g_string_append_len(array->bytes, (const char *)&length, sizeof length);
    if (value)
        g_string_append_len(array->bytes, value, (gssize)size);
    array->count++;
}

static Oid array_type(Oid element)
{
    static const Oid pairs[][2] = {
        {PG_BYTEA, 1001}, {PG_INT8, 1016}, {PG_INT2, 1005}, {PG_TEXT, 1009}, {PG_UUID, 2951}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (pairs[i][0] == element)
            return pairs[i][1];
    g_assert_not_reached();
}

void pg_array_parameter(PgArray *array, PgParameters *parameters)
{
    /* One dimension, which may have nulls; the elements' type; their number; the first index. */
    uint32_t head[ARRAY_HEAD_WORDS] = {1, 1, array->element, array->count, 1};
    for (size_t i = 0; i < ARRAY_HEAD_WORDS; i++)
        head[i] = GUINT32_TO_BE(head[i]);
    memcpy(array->bytes->str, head, sizeof head);
    pg_parameter(parameters, array_type(array->element), array->bytes->str, array->bytes->len);
}

static const Oid column_types[] = {[COLUMN_NUMBER] = PG_INT8,
                                   [COLUMN_TRUTH] = PG_INT2,
                                   [COLUMN_ID] = PG_UUID,
                                   [COLUMN_BYTES] = PG_BYTEA,
                                   [COLUMN_TEXT] = PG_TEXT};

PgRows *pg_rows_new(const Table *table)
{
    size_t count = SQL_LEADING_COLUMNS + table->shape->count;
    PgRows *rows = g_malloc(sizeof *rows + count * sizeof(PgArray));
    *rows = (PgRows){table, count};
    rows->columns[0] = pg_array_new(PG_TEXT);
    rows->columns[1] = pg_array_new(PG_INT8);
    for (size_t i = SQL_LEADING_COLUMNS; i < count; i++)
        rows->columns[i] =
            pg_array_new(column_types[column_type(&table->shape->fields[i - SQL_LEADING_COLUMNS])]);
    return rows;
}

void pg_rows_free(PgRows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        pg_array_clear(&rows->columns[i]);
    g_free(rows);
}

static void add_column(PgArray *array, Column column)
{
    if (column.is_null)
        pg_array_add(array, NULL, 0);
    else if (array->element == PG_INT8)
        pg_array_add(array, &(int64_t){GINT64_TO_BE(column.number)}, sizeof(int64_t));
    else if (array->element == PG_INT2)
        pg_array_add(array, (uint8_t[]){0, (uint8_t)column.number}, 2);
    else
        pg_array_add(array, column.bytes.at, column.bytes.size);
}

void pg_rows_add(PgRows *rows, const Row *row, Pool *pool)
{
    pg_array_add(&rows->columns[0], row->site, strlen(row->site));
    add_column(&rows->columns[1], (Column){.number = row->version});
    const Field *field = rows->table->shape->fields;
    for (size_t i = SQL_LEADING_COLUMNS; i < rows->count; i++, field++)
        add_column(&rows->columns[i], column_of(field, row, pool));
}

void pg_rows_parameters(PgRows *rows, PgParameters *parameters)
{
    for (size_t i = 0; i < rows->count; i++)
        pg_array_parameter(&rows->columns[i], parameters);
}

int64_t pg_read_int(const PGresult *result, int row, int column)
{
    const uint8_t *bytes = (const uint8_t *)PQgetvalue(result, row, column);
    uint64_t number = 0;
    for (int i = 0; i < PQgetlength(result, row, column); i++)
        number = number << 8 | bytes[i];
    return (int64_t)number;
}

bool pg_row_read(const PGresult *result, int number, const Table *table, Row *row, Pool *pool,
                 GError **error)
{
    row->site = PQgetvalue(result, number, 0);
    row->version = pg_read_int(result, number, 1);
    for (size_t i = 0; i < table->shape->count; i++) {
        const Field *field = &table->shape->fields[i];
        int at = SQL_LEADING_COLUMNS + (int)i;
        Column column = {.is_null = PQgetisnull(result, number, at),
                         .bytes = {(const uint8_t *)PQgetvalue(result, number, at),
                                   (size_t)PQgetlength(result, number, at)}};
        if (column_type(field) == COLUMN_NUMBER || column_type(field) == COLUMN_TRUTH)
            column.number = pg_read_int(result, number, at);
        if (!column_read(column, field, row, pool, error))
            return false;
    }
    return true;
}
