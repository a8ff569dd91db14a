#include "db/sqlite_row.h"

#include "base/error.h"
#include "db/column.h"
#include "db/sql.h"

static void bind_column(sqlite3_stmt *statement, int at, ColumnType type, Column column)
{
    if (column.is_null)
        sqlite3_bind_null(statement, at);
    else if (type == COLUMN_NUMBER || type == COLUMN_TRUTH)
        sqlite3_bind_int64(statement, at, column.number);
    else if (type == COLUMN_TEXT)
        sqlite3_bind_text(statement, at, (const char *)column.bytes.at, (int)column.bytes.size,
                          SQLITE_STATIC);
    else
        sqlite3_bind_blob64(statement, at, column.bytes.at, column.bytes.size, SQLITE_STATIC);
}

void sqlite_row_bind(sqlite3_stmt *statement, size_t number, const Table *table, const Row *row,
                     Pool *pool)
{
    int width = SQL_LEADING_COLUMNS + (int)table->shape->count, before = (int)number * width;
    int last = MIN(before + width, sqlite3_bind_parameter_count(statement));
    sqlite3_bind_text(statement, before + 1, row->site, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, before + 2, row->version);
    const Field *field = table->shape->fields;
    for (int at = before + SQL_LEADING_COLUMNS + 1; at <= last; at++, field++)
        bind_column(statement, at, column_type(field), column_of(field, row, pool));
}

static Column column_at(sqlite3_value *value, ColumnType type)
{
    if (sqlite3_value_type(value) == SQLITE_NULL)
        return (Column){.is_null = true};
    if (type == COLUMN_NUMBER || type == COLUMN_TRUTH)
        return (Column){.number = sqlite3_value_int64(value)};
    const uint8_t *bytes =
        type == COLUMN_TEXT ? sqlite3_value_text(value) : sqlite3_value_blob(value);
    return (Column){.bytes = {bytes, (size_t)sqlite3_value_bytes(value)}};
}

bool sqlite_row_read(sqlite3_stmt *statement, const Table *table, Row *row, Pool *pool,
                     GError **error)
{
    row->site = (const char *)sqlite3_column_text(statement, 0);
    if (!row->site)
        return error_set(error, ERROR_DAMAGED, "a stored row has no site");
    row->version = sqlite3_column_int64(statement, 1);
    for (size_t i = 0; i < table->shape->count; i++) {
        const Field *field = &table->shape->fields[i];
        sqlite3_value *value = sqlite3_column_value(statement, SQL_LEADING_COLUMNS + (int)i);
        if (!column_read(column_at(value, column_type(field)), field, row, pool, error))
            return false;
    }
    return true;
}
