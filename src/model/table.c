#include "model/table.h"

#include <string.h>

Place table_place(const Index *index, const void *row)
{
    const Row *head = row;
    if (!index->order)
        return (Place){.id = head->id};
    const Field *field = shape_field(index->table->shape, index->order);
    return (Place){field ? FIELD_AT(int64_t, row, field) : head->version, head->id};
}

Place table_place_after(int64_t order)
{
    Place place = {.order = order};
    memset(place.id.bytes, 0xff, sizeof place.id.bytes);
    return place;
}

int table_compare(Place a, Place b)
{
    if (a.order != b.order)
        return a.order < b.order ? -1 : 1;
    return memcmp(&a.id, &b.id, sizeof a.id);
}

const Table *table_behind(const Index *index)
{
    return index->table->sketch_of ? index->table->sketch_of : index->table;
}
