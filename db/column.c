#include "db/column.h"

#include "base/error.h"
#include "model/json.h"

#include <string.h>

ColumnType column_type(const Field *field)
{
    static const ColumnType types[] = {
        [FIELD_INT] = COLUMN_NUMBER, [FIELD_TIME] = COLUMN_NUMBER, [FIELD_BOOL] = COLUMN_TRUTH,
        [FIELD_ID] = COLUMN_ID,      [FIELD_BYTES] = COLUMN_BYTES, [FIELD_TEXT] = COLUMN_TEXT,
        [FIELD_ENUM] = COLUMN_TEXT,  [FIELD_SEATS] = COLUMN_TEXT,  [FIELD_JSON] = COLUMN_TEXT,
        [FIELD_LIST] = COLUMN_TEXT,
    };
    return types[field->kind];
}

static const char *text_of(const Field *field, const Row *row, Pool *pool)
{
    if (field->kind == FIELD_ENUM)
        return field->names[FIELD_AT(int, row, field)];
    if (field->kind != FIELD_SEATS && field->kind != FIELD_LIST)
        return FIELD_AT(const char *, row, field);
    GString *text = g_string_new(NULL);
    if (field->kind == FIELD_SEATS)
        json_write_seats(text, FIELD_AT(Seats, row, field));
    else
        json_write_list(text, field->shape, FIELD_AT(List, row, field), ROLE_OWNER);
    return pool_adopt(pool, g_string_free(text, FALSE));
}

Column column_of(const Field *field, const Row *row, Pool *pool)
{
    /* A table with one row for each site gives it the id that is all zeros. */
    if (field->offset != offsetof(Row, id) && shape_is_null(field, row))
        return (Column){.is_null = true};
    switch (column_type(field)) {
    case COLUMN_NUMBER:
        return (Column){.number = FIELD_AT(int64_t, row, field)};
    case COLUMN_TRUTH:
        return (Column){.number = FIELD_AT(bool, row, field)};
    case COLUMN_ID:
        return (Column){.bytes = {FIELD_AT(Id, row, field).bytes, sizeof(Id)}};
    case COLUMN_BYTES:
        return (Column){.bytes = FIELD_AT(Bytes, row, field)};
    case COLUMN_TEXT:
        break;
    }
    const char *text = text_of(field, row, pool);
    return (Column){.bytes = {(const uint8_t *)text, strlen(text)}};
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

static bool read_text(const char *text, const Field *field, Row *row, Pool *pool)
{
    if (field->kind == FIELD_SEATS)
        return read_seats(text, &FIELD_AT(Seats, row, field), pool);
    if (field->kind == FIELD_LIST)
        return json_read_list(field, text, row, pool);
    if (field->kind == FIELD_ENUM)
        return (FIELD_AT(int, row, field) = shape_enum_value(field, text)) >= 0;
    FIELD_AT(const char *, row, field) = text;
    return true;
}

static bool read_value(Column column, const Field *field, Row *row, Pool *pool)
{
    switch (column_type(field)) {
    case COLUMN_NUMBER:
        FIELD_AT(int64_t, row, field) = column.number;
        return true;
    case COLUMN_TRUTH:
        FIELD_AT(bool, row, field) = column.number;
        return true;
    case COLUMN_ID:
        return column.bytes.size == sizeof(Id) &&
               memcpy(&FIELD_AT(Id, row, field), column.bytes.at, sizeof(Id));
    case COLUMN_BYTES:
        FIELD_AT(Bytes, row, field) = column.bytes;
        return true;
    case COLUMN_TEXT:
        break;
    }
    return read_text((const char *)column.bytes.at, field, row, pool);
}

bool column_read(Column column, const Field *field, Row *row, Pool *pool, GError **error)
{
    if (column.is_null && field->kind == FIELD_INT)
        FIELD_AT(int64_t, row, field) = INT_NONE;
    return column.is_null || read_value(column, field, row, pool) ||
           error_set(error, ERROR_DAMAGED, "the stored row %s has a damaged \"%s\"",
                     id_text(row->id).text, field->name);
}
