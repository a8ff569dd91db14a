/* A field as a column's value, the same for every kind of store. */
#pragma once

#include "model/table.h"

typedef struct {
    bool is_null;
    int64_t number;
    Bytes bytes; /* text is followed by a NUL */
} Column;

typedef enum { COLUMN_NUMBER, COLUMN_TRUTH, COLUMN_ID, COLUMN_BYTES, COLUMN_TEXT } ColumnType;

ColumnType column_type(const Field *field);

/* The value points into the row or the pool. */
Column column_of(const Field *field, const Row *row, Pool *pool);

/* Sets a field of a zeroed row, which then points to the column's bytes or into the pool. Fails
 * with ERROR_DAMAGED when the column holds something that the field cannot. */
bool column_read(Column column, const Field *field, Row *row, Pool *pool, GError **error);
