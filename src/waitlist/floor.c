#include "waitlist/floor.h"

static const Field sketch_fields[] = {
    ROW_ID,
    FIELD(Party, rank, INT),
    FIELD(Party, size, INT),
    FIELD(Party, wish, TEXT),
    FIELD(Party, state, ENUM, .names = party_state_names),
    FIELD(Party, joined_at, TIME),
    FIELD(Party, paged_at, TIME),
    FIELD(Party, coming, BOOL),
    FIELD(Party, seated_at, TIME),
    FIELD(Party, table_names, TEXT),
};
static const Shape sketch_shape = SHAPE(Party, sketch_fields);
static const Table sketch_table = {
    .name = "parties", .shape = &sketch_shape, .sketch_of = &party_table};
static const Index live_sketches = {.table = &sketch_table, PARTIES_LIVE};

static Place place_of(const Table *table, const Row *row)
{
    return (Place){table == &party_table ? ((const Party *)row)->rank : 0, row->id};
}

static guint search(const GPtrArray *rows, const Table *table, const Row *row)
{
    guint low = 0, high = rows->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (table_compare(place_of(table, rows->pdata[middle]), place_of(table, row)) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_on_floor(const Table *table, const void *row)
{
    return table == &dining_table ? !((const DiningTable *)row)->removed
                                  : !((const Party *)row)->ended_at;
}

static GPtrArray *home_of(const Floor *floor, const Table *table, const void *row)
{
    if (table == &dining_table)
        return floor->tables;
    return party_is_queued(row) ? floor->queue : floor->seated;
}

static bool take_out(GPtrArray *rows, Id id)
{
    for (guint i = 0; i < rows->len; i++)
        if (id_equal(((const Row *)rows->pdata[i])->id, id))
            return g_ptr_array_steal_index(rows, i);
    return false;
}

/* Most edits leave a row where it was, which spares a long list the search by id. */
static bool replace(GPtrArray *rows, const Table *table, const Row *row)
{
    guint at = search(rows, table, row);
    if (at == rows->len || !id_equal(((const Row *)rows->pdata[at])->id, row->id))
        return false;
    rows->pdata[at] = (void *)row;
    return true;
}

static void note(void *view, const Table *table, const void *row, bool present)
{
    Floor *floor = view;
    Id id = ((const Row *)row)->id;
    GPtrArray *home = home_of(floor, table, row);
    bool belongs = present && is_on_floor(table, row);
    if (belongs && replace(home, table, row))
        return;
    if (table == &dining_table)
        take_out(floor->tables, id);
    else if (!take_out(floor->seated, id))
        take_out(floor->queue, id);
    if (belongs)
        g_ptr_array_insert(home, (gint)search(home, table, row), (void *)row);
}

static void load(Floor *floor, const Table *table, List rows)
{
    for (size_t i = 0; i < rows.count; i++)
        if (is_on_floor(table, rows.items[i]))
            g_ptr_array_add(home_of(floor, table, rows.items[i]), (void *)rows.items[i]);
}

static void *build(Txn *txn, Id key G_GNUC_UNUSED)
{
    Floor *floor = g_new(Floor, 1);
    *floor = (Floor){g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(), false};
    load(floor, &dining_table, txn_list(txn, (Scan){.index = &all_dining_tables}));
    return floor;
}

static void free_floor(void *view)
{
    Floor *floor = view;
    g_ptr_array_unref(floor->tables);
    g_ptr_array_unref(floor->queue);
    g_ptr_array_unref(floor->seated);
    g_free(floor);
}

static Id key_of(const Table *table G_GNUC_UNUSED, const void *row G_GNUC_UNUSED)
{
    return ID_NONE;
}

static const ViewType floor_view = {
    .build = build,
    .free = free_floor,
    .tables = (const Table *const[]){&dining_table, &party_table, NULL},
    .key_of = key_of,
    .note = note,
    .ends_with_batch = true,
};

void floor_take_parties(Txn *txn, List live)
{
    Floor *floor = (Floor *)txn_view(txn, &floor_view, ID_NONE);
    if (!floor->has_parties)
        load(floor, &party_table, live);
    floor->has_parties = true;
}

const Floor *floor_get(Txn *txn)
{
    const Floor *floor = txn_view(txn, &floor_view, ID_NONE);
    if (!floor->has_parties)
        floor_take_parties(txn, txn_list(txn, (Scan){.index = &live_sketches}));
    return floor;
}

guint floor_place(const Floor *floor, const Party *party)
{
    return search(floor->queue, &party_table, &party->row);
}

List floor_tables_of(Txn *txn, Id party)
{
    const Floor *floor = floor_get(txn);
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < floor->tables->len; i++)
        if (id_equal(FLOOR_TABLE(floor, i)->party, party))
            g_ptr_array_add(found, floor->tables->pdata[i]);
    return shape_list(found, txn_pool(txn));
}

const char *floor_names(Txn *txn, List tables)
{
    if (!tables.count)
        return NULL;
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < tables.count; i++)
        g_string_append_printf(names, "%s%s", i ? "+" : "",
                               ((const DiningTable *)tables.items[i])->name);
    return pool_adopt(txn_pool(txn), g_string_free(names, FALSE));
}

int64_t floor_capacity(List tables)
{
    int64_t capacity = 0;
    for (size_t i = 0; i < tables.count; i++)
        capacity += ((const DiningTable *)tables.items[i])->capacity;
    return capacity;
}

List floor_live_parties(Txn *txn)
{
    return txn_list(txn, (Scan){.index = &parties_live});
}

const Party *floor_whole(Txn *txn, const Party *sketch)
{
    const Party *party = txn_get(txn, &party_table, sketch->row.id);
    if (party)
        return party;
    /* The store has failed, so whatever the rule does next is thrown away. */
    Party *stand_in = txn_edit(txn, &party_table, sketch);
    stand_in->row.version = 0;
    stand_in->name = "";
    return stand_in;
}
