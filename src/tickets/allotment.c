#include "tickets/allotment.h"

#include "model/page.h"
#include "site/horizon.h"
#include "site/terminal.h"
#include "tickets/wish.h"

/* Copies to edit. A list is needed because putting one changes the map's own. */
static List own_allotments(Txn *txn, const SeatMap *map, bool only_spent)
{
    GPtrArray *found = g_ptr_array_new();
    for (GList *at = map->allotments.head; at; at = at->next) {
        const Claim *claim = at->data;
        bool wanted =
            id_equal(claim->terminal, txn_actor(txn)->id) && !(only_spent && claim->count);
        const Allotment *allotment = wanted ? txn_get(txn, &allotment_table, claim->id) : NULL;
        if (allotment)
            g_ptr_array_add(found, txn_edit(txn, &allotment_table, allotment));
    }
    return shape_list(found, txn_pool(txn));
}

int64_t allotment_draw(Txn *txn, const SeatMap *map, int64_t quantity)
{
    List own = own_allotments(txn, map, false);
    int64_t drawn = 0;
    for (size_t i = 0; i < own.count && drawn < quantity; i++) {
        Allotment *allotment = (Allotment *)own.items[i];
        int64_t share = MIN(allotment->quantity, quantity - drawn);
        allotment->quantity -= share;
        drawn += share;
        txn_put(txn, &allotment_table, allotment);
    }
    return drawn;
}

List allotment_list_open(Txn *txn, Id terminal)
{
    List open = txn_list(txn, (Scan){.index = &allotments_open});
    size_t kept = 0;
    for (size_t i = 0; i < open.count; i++)
        if (id_equal(((const Allotment *)open.items[i])->terminal, terminal))
            open.items[kept++] = open.items[i];
    return (List){open.items, kept};
}

static bool is_stock_of(const Allotment *allotment, Id terminal)
{
    return allotment->state == ALLOTMENT_OPEN && !allotment->slip_until &&
           id_equal(allotment->terminal, terminal);
}

List allotment_list_stock(Txn *txn, Id terminal)
{
    List open = allotment_list_open(txn, terminal);
    size_t kept = 0;
    for (size_t i = 0; i < open.count; i++)
        if (is_stock_of(open.items[i], terminal))
            open.items[kept++] = open.items[i];
    return (List){open.items, kept};
}

void allotment_restore(Txn *txn, Id show, Id terminal, int64_t quantity)
{
    List all = txn_list(txn, (Scan){.index = &allotments_of_show, .key = show});
    for (size_t i = 0; i < all.count; i++) {
        Allotment *allotment = txn_edit(txn, &allotment_table, all.items[i]);
        if (is_stock_of(allotment, terminal)) {
            allotment->quantity += quantity;
            txn_put(txn, &allotment_table, allotment);
            return;
        }
    }
}

int64_t allotment_left(const SeatMap *map, const Allotment *allotment)
{
    const Claim *claim = seatmap_claim(map, &allotment_table, allotment->row.id);
    return claim ? claim->count : 0;
}

static void close_spent(Txn *txn, const SeatMap *map)
{
    List spent = own_allotments(txn, map, true);
    for (size_t i = 0; i < spent.count; i++) {
        Allotment *allotment = (Allotment *)spent.items[i];
        allotment->state = ALLOTMENT_SPENT;
        txn_put(txn, &allotment_table, allotment);
    }
}

typedef struct {
    Wish wish;
    Id terminal;
} CreateArgs;

static const Field create_fields[] = {FIELD(CreateArgs, terminal, ID, .required = true)};
static const Shape create_shape = SHAPE(CreateArgs, create_fields, .base = &wish_shape);

static const void *create(Txn *txn, const void *given)
{
    const CreateArgs *args = given;
    const Terminal *terminal = txn_need(txn, &terminal_table, args->terminal);
    if (!terminal)
        return NULL;
    if (terminal->state == TERMINAL_REVOKED ||
        !(role_in(terminal->role, ROLES_SELLERS) || terminal_till(txn, args->terminal)))
        return txn_refuse(txn, &reason_invalid, "%s cannot sell tickets.", terminal->name);
    House house;
    Allotment *allotment = TXN_NEW(txn, Allotment);
    *allotment = (Allotment){
        .show = args->wish.show, .terminal = args->terminal, .quantity = wish_count(&args->wish)};
    if (!seatmap_need(txn, args->wish.show, &house) ||
        !txn_claim_id(txn, &allotment_table, args->wish.id, &allotment->row.id) ||
        !wish_grant(txn, house, &args->wish, &allotment->seats))
        return NULL;
    horizon_bring_back(txn, house.show->starts_at);
    return txn_put(txn, &allotment_table, allotment);
}

const MutationType allotment_create = {
    .action = {.name = "allotment.create",
               .method = "POST",
               .route = "/shows/{show}/allotments",
               .roles = ROLES_MANAGERS,
               .args = &create_shape,
               .result = &allotment_shape,
               .run = create},
    .creates = true,
};

/* A copy to edit, or NULL after refusing. */
static Allotment *named_allotment(Txn *txn, const void *args)
{
    const Allotment *allotment = txn_need(txn, &allotment_table, ((const ById *)args)->id);
    return allotment ? txn_edit(txn, &allotment_table, allotment) : NULL;
}

Seats allotment_seats_without(Txn *txn, Seats all, Seats returned)
{
    g_autoptr(GHashTable) leaving = g_hash_table_new(g_int_hash, g_int_equal);
    for (size_t i = 0; i < returned.count; i++)
        g_hash_table_add(leaving, (void *)&returned.at[i]);
    int32_t *kept = POOL_NEW(txn_pool(txn), int32_t, all.count);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++)
        if (!g_hash_table_contains(leaving, &all.at[i]))
            kept[count++] = all.at[i];
    return (Seats){kept, count};
}

static const void *give_back(Txn *txn, const void *given)
{
    const ReturnArgs *args = given;
    Allotment *allotment = named_allotment(txn, args);
    if (allotment && !id_equal(allotment->terminal, txn_actor(txn)->id))
        return txn_refuse(txn, &reason_forbidden, "The allotment is another terminal's.");
    if (!allotment || allotment->state != ALLOTMENT_OPEN)
        return allotment;
    House house;
    if (!seatmap_need(txn, allotment->show, &house))
        return NULL;
    Seats kept = args->seats.count ? allotment_seats_without(txn, allotment->seats, args->seats)
                                   : (Seats){0};
    if (kept.count) {
        allotment->seats = kept;
        allotment->quantity = (int64_t)kept.count;
    } else {
        allotment->state =
            allotment_left(house.map, allotment) ? ALLOTMENT_RETURNED : ALLOTMENT_SPENT;
    }
    txn_put(txn, &allotment_table, allotment);
    if (kept.count)
        close_spent(txn, house.map);
    return txn_get(txn, &allotment_table, args->id);
}

static const Field return_fields[] = {
    FIELD(ReturnArgs, id, ID, .required = true),
    FIELD(ReturnArgs, seats, SEATS, .max = ORDER_MAX_SEATS),
};
static const Shape return_shape = SHAPE(ReturnArgs, return_fields);

const MutationType allotment_return = {
    .action = {.name = "allotment.return",
               .roles = ROLES_SELLERS | ROLE_SET(ROLE_KIOSK),
               .args = &return_shape,
               .result = &allotment_shape,
               .run = give_back},
    .offline = CLASS_FACT,
    .unreported = true,
};

static const void *recall(Txn *txn, const void *args)
{
    Allotment *allotment = named_allotment(txn, args);
    if (!allotment || allotment->state != ALLOTMENT_OPEN)
        return allotment;
    allotment->recalled = true;
    return txn_put(txn, &allotment_table, allotment);
}

const MutationType allotment_recall = {
    .action = {.name = "allotment.recall",
               .method = "POST",
               .route = "/allotments/{id}/recall",
               .roles = ROLES_MANAGERS,
               .args = &shape_by_id,
               .result = &allotment_shape,
               .run = recall},
};

static const void *withdraw(Txn *txn, const void *args)
{
    Allotment *allotment = named_allotment(txn, args);
    if (!allotment || allotment->state != ALLOTMENT_OPEN)
        return allotment;
    allotment->state = ALLOTMENT_REVOKED;
    return txn_put(txn, &allotment_table, allotment);
}

const MutationType allotment_revoke = {
    .action = {.name = "allotment.revoke",
               .method = "DELETE",
               .route = "/allotments/{id}",
               .roles = ROLES_MANAGERS,
               .args = &shape_by_id,
               .result = &allotment_shape,
               .run = withdraw},
};

int64_t allotment_unsold(Txn *txn, const Allotment *allotment)
{
    House house;
    return seatmap_open(txn, allotment->show, &house) ? allotment_left(house.map, allotment) : 0;
}

typedef struct {
    Allotment allotment;
    const char *terminal_name;
    int64_t left;
} Listed;

static const Field listed_fields[] = {FIELD(Listed, terminal_name, TEXT), FIELD(Listed, left, INT)};
static const Shape listed_shape = SHAPE(Listed, listed_fields, .base = &allotment_shape);

static const void *list(Txn *txn, const void *args)
{
    Page *page = page_scan(txn, (Scan){.index = &allotments_open}, args);
    for (size_t i = 0; page && i < page->items.count; i++) {
        const Allotment *allotment = page->items.items[i];
        Listed *listed = TXN_NEW(txn, Listed);
        *listed = (Listed){*allotment, terminal_name(txn, allotment->terminal),
                           allotment_unsold(txn, allotment)};
        page->items.items[i] = listed;
    }
    return page;
}

PAGE_SHAPE(page_shape, listed_shape);

const Action allotments_query = {.name = "allotments",
                                 .method = "GET",
                                 .route = "/allotments",
                                 .roles = ROLES_SELLERS,
                                 .args = &page_args_shape,
                                 .result = &page_shape,
                                 .run = list};
