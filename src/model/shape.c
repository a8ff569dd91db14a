#include "model/shape.h"

#include "base/text.h"

#include <string.h>

static const Field by_id_fields[] = {FIELD(ById, id, ID, .required = true)};
const Shape shape_by_id = SHAPE(ById, by_id_fields);
const Shape shape_empty = {.size = 1};

const Field *shape_field(const Shape *shape, const char *name)
{
    for (; shape; shape = shape->base)
        for (size_t i = 0; i < shape->count; i++)
            if (shape->fields[i].name[0] == name[0] && strcmp(shape->fields[i].name, name) == 0)
                return &shape->fields[i];
    return NULL;
}

size_t shape_field_size(const Field *field)
{
    static const size_t sizes[] = {
        [FIELD_INT] = sizeof(int64_t), [FIELD_BOOL] = sizeof(bool),   [FIELD_TIME] = sizeof(Time),
        [FIELD_ID] = sizeof(Id),       [FIELD_TEXT] = sizeof(char *), [FIELD_ENUM] = sizeof(int),
        [FIELD_SEATS] = sizeof(Seats), [FIELD_BYTES] = sizeof(Bytes), [FIELD_JSON] = sizeof(char *),
        [FIELD_LIST] = sizeof(List),
    };
    return sizes[field->kind];
}

static void deepen(const Field *field, void *value, Pool *pool)
{
    if (field->kind == FIELD_TEXT || field->kind == FIELD_JSON) {
        FIELD_AT(char *, value, field) = pool_text(pool, FIELD_AT(char *, value, field));
    } else if (field->kind == FIELD_SEATS) {
        Seats *seats = &FIELD_AT(Seats, value, field);
        seats->at = pool_copy(pool, seats->at, seats->count * sizeof *seats->at);
    } else if (field->kind == FIELD_BYTES) {
        Bytes *bytes = &FIELD_AT(Bytes, value, field);
        bytes->at = pool_copy(pool, bytes->at, bytes->size);
    } else if (field->kind == FIELD_LIST) {
        List *list = &FIELD_AT(List, value, field);
        list->items = pool_copy(pool, list->items, list->count * sizeof *list->items);
        for (size_t i = 0; i < list->count; i++)
            list->items[i] = field->shape ? shape_copy(field->shape, list->items[i], pool)
                                          : pool_text(pool, list->items[i]);
    }
}

void *shape_copy(const Shape *shape, const void *value, Pool *pool)
{
    void *copy = pool_copy(pool, value, shape->size);
    for (; shape; shape = shape->base)
        for (size_t i = 0; i < shape->count; i++)
            deepen(&shape->fields[i], copy, pool);
    return copy;
}

int shape_enum_value(const Field *field, const char *name)
{
    for (int i = 0; name && field->names[i]; i++)
        if (strcmp(field->names[i], name) == 0)
            return i;
    return -1;
}

List shape_list(GPtrArray *items, Pool *pool)
{
    size_t count = items->len;
    return (List){pool_adopt(pool, g_ptr_array_free(items, FALSE)), count};
}

int shape_compare_seats(const void *a, const void *b)
{
    int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

bool shape_is_null(const Field *field, const void *value)
{
    switch (field->kind) {
    case FIELD_INT:
        return FIELD_AT(int64_t, value, field) == INT_NONE;
    case FIELD_TIME:
        return FIELD_AT(Time, value, field) == 0;
    case FIELD_ID:
        return id_is_none(FIELD_AT(Id, value, field));
    case FIELD_TEXT:
    case FIELD_JSON:
        return !FIELD_AT(char *, value, field);
    case FIELD_ENUM:
        return !field->names[FIELD_AT(int, value, field)][0];
    case FIELD_BYTES:
        return FIELD_AT(Bytes, value, field).size == 0;
    default:
        return false;
    }
}

static bool is_personal(const Field *field, const void *value)
{
    if (role_in(ROLE_ARCHIVE, field->hidden_from))
        return !shape_is_null(field, value);
    if (field->kind != FIELD_LIST || !field->shape)
        return false;
    List list = FIELD_AT(List, value, field);
    for (size_t i = 0; i < list.count; i++)
        if (shape_has_personal(field->shape, list.items[i]))
            return true;
    return false;
}

bool shape_has_personal(const Shape *shape, const void *value)
{
    for (; shape; shape = shape->base)
        for (const Field *field = shape->fields; field && field != shape->fields + shape->count;
             field++)
            if (is_personal(field, value))
                return true;
    return false;
}

static void patch_field(const Field *field, void *value, const void *given)
{
    /* These have no null, so they would always count as given. */
    g_assert(field->kind != FIELD_BOOL && field->kind != FIELD_SEATS && field->kind != FIELD_LIST);
    memcpy(&FIELD_AT(char, value, field), &FIELD_AT(const char, given, field),
           shape_field_size(field));
    if (field->kind == FIELD_TEXT)
        FIELD_AT(const char *, value, field) = text_or_null(FIELD_AT(const char *, given, field));
}

void shape_patch(const Shape *shape, void *value, const void *given)
{
    for (; shape; shape = shape->base)
        for (const Field *field = shape->fields; field && field != shape->fields + shape->count;
             field++)
            if (!shape_is_null(field, given))
                patch_field(field, value, given);
}
