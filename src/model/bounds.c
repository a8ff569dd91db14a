#include "model/bounds.h"

static int64_t bound_of(const Field *field, int64_t largest)
{
    if (g_str_equal(field->name, "word_key"))
        return INT64_MAX;
    bool is_key = g_str_equal(field->name, "code_key") || g_str_equal(field->name, "rank");
    return is_key ? INT64_MAX / 2 : largest;
}

bool bounds_hold(const Shape *shape, const void *row, int64_t largest)
{
    for (const Field *field = shape->fields; field != shape->fields + shape->count; field++) {
        int64_t number = field->kind == FIELD_INT ? FIELD_AT(int64_t, row, field) : 0;
        if (number != INT_NONE && ABS(number) > largest && ABS(number) > bound_of(field, largest))
            return false;
        for (size_t i = 0; field->shape && i < FIELD_AT(List, row, field).count; i++)
            if (!bounds_hold(field->shape, FIELD_AT(List, row, field).items[i], largest))
                return false;
    }
    return !shape->base || bounds_hold(shape->base, row, largest);
}
