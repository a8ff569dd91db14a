/* The floor plan: adding, changing, removing and listing tables. */
#include "model/page.h"
#include "waitlist/dining.h"
#include "waitlist/paging.h"
#include "waitlist/step.h"

#include <inttypes.h>

enum { AUTOMATIC_COLUMNS = 4 };

static const Field create_fields[] = {ROW_ID, DINING_DETAILS(true)};
static const Shape create_shape = SHAPE(DiningTable, create_fields);

static const Field change_fields[] = {
    {.name = "id", .kind = FIELD_ID, .offset = offsetof(Row, id), .required = true},
    DINING_DETAILS(false)};
static const Shape change_shape = SHAPE(DiningTable, change_fields);

static const DiningTable *other_at(const Floor *floor, const DiningTable *table)
{
    for (guint i = 0; i < floor->tables->len; i++) {
        const DiningTable *other = FLOOR_TABLE(floor, i);
        if (other->x == table->x && other->y == table->y && !id_equal(other->row.id, table->row.id))
            return other;
    }
    return NULL;
}

/* The first gap from the top row of its section, or else a new row. */
static void find_place(const Floor *floor, DiningTable *table)
{
    int64_t top = INT64_MAX, below = 0;
    for (guint i = 0; i < floor->tables->len; i++) {
        const DiningTable *other = FLOOR_TABLE(floor, i);
        below = MAX(below, other->y + 1);
        if (g_strcmp0(other->section, table->section) == 0)
            top = MIN(top, other->y);
    }
    int64_t place = MIN(top, below) * AUTOMATIC_COLUMNS;
    do {
        table->x = place % AUTOMATIC_COLUMNS;
        table->y = place++ / AUTOMATIC_COLUMNS;
    } while (other_at(floor, table));
}

/* Its party follows a new name, and one that was paged may no longer fit. */
static void update_party(Txn *txn, const DiningTable *table, bool has_shrunk)
{
    const Party *old = txn_get(txn, &party_table, table->party);
    if (!old)
        return;
    List tables = floor_tables_of(txn, old->row.id);
    Party *party = txn_edit(txn, &party_table, old);
    party->table_names = floor_names(txn, tables);
    txn_put(txn, &party_table, party);
    if (has_shrunk && floor_capacity(tables) < party->size)
        paging_displace(txn, party->row.id);
}

static const void *check_and_put(Txn *txn, DiningTable *table)
{
    const Floor *floor = floor_get(txn);
    const DiningTable *in_the_way = other_at(floor, table);
    if (in_the_way)
        return txn_refuse(txn, &reason_exists, "Table %s stands at x %" PRId64 ", y %" PRId64 ".",
                          in_the_way->name, table->x, table->y);
    if (table->min_size > table->capacity)
        return txn_refuse(txn, &reason_invalid, "\"min_size\" must not be above \"capacity\".");
    return txn_put(txn, &dining_table, table);
}

static const void *create(Txn *txn, const void *given)
{
    const DiningTable *args = given;
    const Floor *floor = floor_get(txn);
    if (floor->tables->len >= FLOOR_MAX_TABLES)
        return txn_refuse(txn, &reason_too_large, "A site may have up to %d tables.",
                          FLOOR_MAX_TABLES);
    if ((args->x == INT_NONE) != (args->y == INT_NONE))
        return txn_refuse(txn, &reason_invalid, "\"x\" and \"y\" go together.");
    DiningTable *table = TXN_NEW(txn, DiningTable);
    *table = (DiningTable){
        .state = DINING_FREE, .since = txn_now(txn), .changed_by = txn_actor(txn)->id};
    shape_patch(&create_shape, table, args);
    if (!txn_claim_id(txn, &dining_table, args->row.id, &table->row.id))
        return NULL;
    if (args->x == INT_NONE)
        find_place(floor, table);
    if (!check_and_put(txn, table))
        return NULL;
    paging_offer_later(txn);
    return txn_get(txn, &dining_table, table->row.id);
}

const MutationType dining_create = {
    .action = {.name = "table.create",
               .method = "POST",
               .route = "/tables",
               .roles = ROLES_HOSTS,
               .args = &create_shape,
               .result = &dining_shape,
               .run = create},
    .creates = true,
};

static const void *change(Txn *txn, const void *args)
{
    const DiningTable *old = step_need_table(txn, ((const Row *)args)->id);
    if (!old)
        return NULL;
    DiningTable *table = txn_edit(txn, &dining_table, old);
    shape_patch(&change_shape, table, args);
    if (!check_and_put(txn, table))
        return NULL;
    update_party(txn, table, table->capacity < old->capacity);
    paging_offer_later(txn);
    return txn_get(txn, &dining_table, table->row.id);
}

const MutationType dining_change = {
    .action = {.name = "table.change",
               .method = "PATCH",
               .route = "/tables/{id}",
               .roles = ROLES_HOSTS,
               .args = &change_shape,
               .result = &dining_shape,
               .run = change},
};

static const void *take_away(Txn *txn, const void *args)
{
    const DiningTable *old = step_need_table(txn, ((const ById *)args)->id);
    if (!old || !id_is_none(old->party))
        return old ? step_refuse_table(txn, old) : NULL;
    DiningTable *table = txn_edit(txn, &dining_table, old);
    table->removed = true;
    return txn_put(txn, &dining_table, table);
}

const MutationType dining_remove = {
    .action = {.name = "table.remove",
               .method = "DELETE",
               .route = "/tables/{id}",
               .roles = ROLES_HOSTS,
               .args = &shape_by_id,
               .result = &dining_shape,
               .run = take_away},
};

static Place by_id(const void *table)
{
    return table_place(&all_dining_tables, table);
}

static const void *list(Txn *txn, const void *args)
{
    const GPtrArray *tables = floor_get(txn)->tables;
    return page_list(txn, (List){(const void **)tables->pdata, tables->len}, by_id, args);
}

PAGE_SHAPE(page_shape, dining_shape);

const Action dining_query = {.name = "tables",
                             .method = "GET",
                             .route = "/tables",
                             .roles = ROLES_HOSTS,
                             .args = &page_args_shape,
                             .result = &page_shape,
                             .run = list};
