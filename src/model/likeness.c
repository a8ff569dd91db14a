#include "model/likeness.h"

#include <string.h>

static bool same_bytes(Bytes a, Bytes b)
{
    return a.size == b.size && (!a.size || memcmp(a.at, b.at, a.size) == 0);
}

static Bytes bytes_of(const Seats *seats)
{
    return (Bytes){(const uint8_t *)seats->at, seats->count * sizeof *seats->at};
}

static bool same_items(const Shape *shape, List a, List b, Role role)
{
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (!(shape ? likeness_of_all(shape, a.items[i], b.items[i], role)
                    : g_str_equal(a.items[i], b.items[i])))
            return false;
    return a.count == b.count;
}

bool likeness_of_field(const Field *field, const void *a, const void *b, Role role)
{
    a = &FIELD_AT(const char, a, field);
    b = &FIELD_AT(const char, b, field);
    switch (field->kind) {
    case FIELD_TEXT:
    case FIELD_JSON:
        return g_strcmp0(*(const char *const *)a, *(const char *const *)b) == 0;
    case FIELD_SEATS:
        return same_bytes(bytes_of(a), bytes_of(b));
    case FIELD_BYTES:
        return same_bytes(*(const Bytes *)a, *(const Bytes *)b);
    case FIELD_LIST:
        return same_items(field->shape, *(const List *)a, *(const List *)b, role);
    default:
        return memcmp(a, b, shape_field_size(field)) == 0;
    }
}

bool likeness_of_all(const Shape *shape, const void *a, const void *b, Role role)
{
    for (; shape; shape = shape->base)
        for (size_t i = 0; i < shape->count; i++)
            if (!role_in(role, shape->fields[i].hidden_from) &&
                !likeness_of_field(&shape->fields[i], a, b, role))
                return false;
    return true;
}
