#include "db/sqlite_row.h"

#include "model/json.h"

#include <string.h>

enum { LEADING_COLUMNS = 2 };

static void bind_field(sqlite3_stmt *statement, int at, const Field *field, const Row *row)
{
    switch (field->kind) {
    case FIELD_INT:
    case FIELD_TIME:
        sqlite3_bind_int64(statement, at, FIELD_AT(int64_t, row, field));
        break;
    case FIELD_BOOL:
        sqlite3_bind_int(statement, at, FIELD_AT(bool, row, field));
        break;
    case FIELD_ID:
        sqlite3_bind_blob(statement, at, &FIELD_AT(Id, row, field), sizeof(Id), SQLITE_STATIC);
        break;
    case FIELD_TEXT:
    case FIELD_JSON:
        sqlite3_bind_text(statement, at, FIELD_AT(char *, row, field), -1, SQLITE_STATIC);
        break;
    case FIELD_ENUM:
        sqlite3_bind_text(statement, at, field->names[FIELD_AT(int, row, field)], -1,
                          SQLITE_STATIC);
        break;
    case FIELD_SEATS: {
        GString *text = g_string_new(NULL);
        json_write_seats(text, FIELD_AT(Seats, row, field));
        sqlite3_bind_text(statement, at, g_string_free(text, FALSE), -1, g_free);
        break;
    }
    case FIELD_BYTES: {
        Bytes bytes = FIELD_AT(Bytes, row, field);
        sqlite3_bind_blob64(statement, at, bytes.at, bytes.size, SQLITE_STATIC);
        break;
    }
    case FIELD_LIST:
        g_assert_not_reached();
    }
}

void sqlite_row_bind(sqlite3_stmt *statement, const Table *table, const Row *row)
{
    sqlite3_bind_text(statement, 1, row->site, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 2, row->version);
    const Field *field = table->shape->fields;
    for (int at = LEADING_COLUMNS + 1; at <= sqlite3_bind_parameter_count(statement); at++, field++)
        if (shape_is_null(field, row) && field != table->shape->fields)
            sqlite3_bind_null(statement, at);
        else
            bind_field(statement, at, field, row);
}

static bool read_seats(const char *text, Seats *seats, Pool *pool)
{
    if (text[0] != '[')
        return false;
    int32_t *numbers = POOL_NEW(pool, int32_t, strlen(text) / 2);
    *seats = (Seats){.at = numbers};
    for (char *at = (char *)text; *at && g_ascii_isdigit(at[1]);)
        numbers[seats->count++] = (int32_t)g_ascii_strtoll(at + 1, &at, 10);
    return true;
}

static bool read_field(sqlite3_value *column, const Field *field, Row *row, Pool *pool)
{
    switch (field->kind) {
    case FIELD_INT:
    case FIELD_TIME:
        FIELD_AT(int64_t, row, field) = sqlite3_value_int64(column);
        return true;
    case FIELD_BOOL:
        FIELD_AT(bool, row, field) = sqlite3_value_int(column);
        return true;
    case FIELD_ID:
        if (sqlite3_value_bytes(column) != sizeof(Id))
            return false;
        memcpy(&FIELD_AT(Id, row, field), sqlite3_value_blob(column), sizeof(Id));
        return true;
    case FIELD_TEXT:
    case FIELD_JSON:
        FIELD_AT(const char *, row, field) = (const char *)sqlite3_value_text(column);
        return true;
    case FIELD_ENUM:
        FIELD_AT(int, row, field) =
            shape_enum_value(field, (const char *)sqlite3_value_text(column));
        return FIELD_AT(int, row, field) >= 0;
    case FIELD_SEATS:
        return read_seats((const char *)sqlite3_value_text(column), &FIELD_AT(Seats, row, field),
                          pool);
    case FIELD_BYTES:
        FIELD_AT(Bytes, row, field).at = sqlite3_value_blob(column);
        FIELD_AT(Bytes, row, field).size = (size_t)sqlite3_value_bytes(column);
        return true;
    case FIELD_LIST:
        break;
    }
    g_assert_not_reached();
}

bool sqlite_row_read(sqlite3_stmt *statement, const Table *table, Row *row, Pool *pool)
{
    row->site = (const char *)sqlite3_column_text(statement, 0);
    row->version = sqlite3_column_int64(statement, 1);
    for (size_t i = 0; i < table->shape->count; i++) {
        const Field *field = &table->shape->fields[i];
        sqlite3_value *column = sqlite3_column_value(statement, LEADING_COLUMNS + (int)i);
        if (sqlite3_value_type(column) != SQLITE_NULL) {
            if (!read_field(column, field, row, pool))
                return false;
        } else if (field->kind == FIELD_INT) {
            FIELD_AT(int64_t, row, field) = INT_NONE;
        }
    }
    return true;
}
