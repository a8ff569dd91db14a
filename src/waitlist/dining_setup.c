/* The floor plan: adding, repeating, changing, removing and listing tables. */
#include "model/page.h"
#include "site/sheet.h"
#include "waitlist/dining.h"
#include "waitlist/paging.h"
#include "waitlist/step.h"

#include <inttypes.h>
#include <string.h>

enum { AUTOMATIC_COLUMNS = 4, MOST_COPIES = 100, MOST_DIGITS = 9 };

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

/* The first gap from the top row of its section that is in no other's row, or else a new row.
 * When the grid has no new row, the first gap in its first column. */
static void find_place(const Floor *floor, DiningTable *table)
{
    enum { FULL = (1 << AUTOMATIC_COLUMNS) - 1 };
    int64_t top = INT64_MAX, below = 0;
    for (guint i = 0; i < floor->tables->len; i++)
        below = MAX(below, FLOOR_TABLE(floor, i)->y + 1);
    g_autofree guint *taken = g_new0(guint, (size_t)below + 1);
    for (guint i = 0; i < floor->tables->len; i++) {
        const DiningTable *other = FLOOR_TABLE(floor, i);
        bool is_kin = g_strcmp0(other->section, table->section) == 0;
        top = is_kin ? MIN(top, other->y) : top;
        if (other->x < AUTOMATIC_COLUMNS)
            taken[other->y] |= is_kin ? 1U << other->x : FULL;
    }
    for (table->y = MIN(top, below); taken[table->y] == FULL;)
        table->y++;
    table->x = g_bit_nth_lsf(~taken[table->y], -1);
    if (table->y > FLOOR_MAX_PLACE)
        for (table->y = 0; other_at(floor, table);)
            table->y++;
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

static const DiningTable *add(Txn *txn, const DiningTable *args)
{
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
    return check_and_put(txn, table);
}

static const void *create(Txn *txn, const void *args)
{
    const DiningTable *table = add(txn, args);
    if (!table)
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

typedef struct {
    Id id;
    int64_t copies;
} RepeatArgs;

static const Field repeat_fields[] = {
    FIELD(RepeatArgs, id, ID, .required = true),
    FIELD(RepeatArgs, copies, INT, .required = true, .min = 1, .max = MOST_COPIES)};
static const Shape repeat_shape = SHAPE(RepeatArgs, repeat_fields);

typedef struct {
    int64_t count;
} Repeated;

static const Field repeated_fields[] = {FIELD(Repeated, count, INT)};
static const Shape repeated_shape = SHAPE(Repeated, repeated_fields);

/* After "P9" comes "P10", after "07" "08", and after "Bar" "Bar 2". */
static const char *name_after(Txn *txn, const char *name)
{
    int length = (int)strlen(name), stem = length;
    while (stem > 0 && length - stem < MOST_DIGITS && g_ascii_isdigit(name[stem - 1]))
        stem--;
    if (stem == length)
        return pool_printf(txn_pool(txn), "%s 2", name);
    return pool_printf(txn_pool(txn), "%.*s%0*" G_GINT64_FORMAT, stem, name, length - stem,
                       g_ascii_strtoll(name + stem, NULL, 10) + 1);
}

static const void *repeat(Txn *txn, const void *given)
{
    const RepeatArgs *args = given;
    const DiningTable *first = step_need_table(txn, args->id);
    if (!first)
        return NULL;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    const Floor *floor = floor_get(txn);
    for (guint i = 0; i < floor->tables->len; i++)
        g_hash_table_add(taken, (void *)FLOOR_TABLE(floor, i)->name);
    DiningTable copy = *first;
    const Id *ids = import_new_ids(txn, (size_t)args->copies);
    copy.x = copy.y = INT_NONE;
    for (int64_t made = 0; made < args->copies; made++) {
        copy.row.id = ids[made];
        while (!g_hash_table_add(taken, (void *)copy.name))
            copy.name = name_after(txn, copy.name);
        if (g_utf8_strlen(copy.name, -1) > shape_field(&create_shape, "name")->max)
            return txn_refuse(txn, &reason_invalid, "The name \"%s\" would be too long.",
                              copy.name);
        if (!add(txn, &copy))
            return NULL;
    }
    paging_offer_later(txn);
    return pool_copy(txn_pool(txn), &(Repeated){args->copies}, sizeof(Repeated));
}

const MutationType dining_repeat = {
    .action = {.name = "table.repeat",
               .method = "POST",
               .route = "/tables/{id}/copies",
               .roles = ROLES_HOSTS,
               .args = &repeat_shape,
               .result = &repeated_shape,
               .run = repeat},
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
