#include "tickets/stock.h"

#include "site/site.h"
#include "site/terminal.h"
#include "tickets/allotment.h"
#include "tickets/best.h"
#include "tickets/hall.h"
#include "tickets/payment.h"
#include "tickets/show.h"
#include "tickets/supply.h"
#include "tickets/wish.h"

enum {
    BLOCK_SEATS = 6,
    STOCK_SHARE = 4, /* all tills together keep at most a quarter of what is unsold */
    LEAST_PART = 4,  /* of that, for one till: fewer would not serve a family */
};

static const Reason nothing_to_allot = {409, "nothing_to_allot", "The till needs no more stock"};

/* With this many open seats or fewer, a show is low. */
static int64_t low_mark(int64_t capacity)
{
    return CLAMP(capacity / 10, 4, 50);
}

static void recall(Txn *txn, const Claim *claim)
{
    if (claim->automatic && !claim->recalled)
        txn_then(txn, &allotment_recall, &(ById){claim->id});
}

bool stock_recall_seats(Txn *txn, House house, Seats seats)
{
    for (size_t i = 0; i < seats.count; i++)
        if (!house.map->layers[seats.at[i]].allotment->automatic)
            return false;
    for (size_t i = 0; i < seats.count; i++)
        recall(txn, house.map->layers[seats.at[i]].allotment);
    return true;
}

void stock_recall_all(Txn *txn, House house)
{
    for (GList *at = house.map->allotments.head; at; at = at->next)
        recall(txn, at->data);
}

void stock_recall_if_low(Txn *txn, House house)
{
    if (house.map->allotted &&
        seatmap_counts(house, txn_now(txn)).available <= low_mark(house.show->capacity))
        stock_recall_all(txn, house);
}

/* How many more the actor should get. It waits until half is gone, so that blocks stay whole. In a
 * small hall it leaves the other tills their part. */
static int64_t shortfall(const Site *site, Supply supply, int64_t tills)
{
    int64_t share = (supply.available + supply.allotted) / STOCK_SHARE;
    int64_t spare = MIN(share - supply.allotted, supply.available - 2 * low_mark(supply.capacity));
    int64_t part = tills > 1 ? MAX(share / tills, LEAST_PART) : INT64_MAX;
    int64_t full = MIN(site->allotment_seats, part), more = MIN(full - supply.own, spare);
    return supply.own * 2 > full || more < MIN(2, full) ? 0 : more;
}

static void rule_out_recalled(const Table *table G_GNUC_UNUSED, const void *row, void *free_at)
{
    const Allotment *allotment = row;
    for (size_t i = 0; allotment->recalled && i < allotment->seats.count; i++)
        ((Time *)free_at)[allotment->seats.at[i]] = TIME_MAX;
}

/* Standing places are all alike, so one that was asked back may be given out again. */
static void choose_standing(Txn *txn, House house, int64_t wanted, GPtrArray *blocks)
{
    Wish wish = {.quantity = INT_NONE, .standing = wanted};
    Allotment block = {.show = house.show->row.id,
                       .terminal = txn_actor(txn)->id,
                       .quantity = wanted,
                       .automatic = true};
    if (wanted && wish_pick(txn, house, &wish, house.map->free_at, txn_now(txn), &block.seats))
        g_ptr_array_add(blocks, txn_edit(txn, &allotment_table, &block));
}

/* New allotments for the actor, not yet stored. Seats that someone has asked for are left out. */
static void choose_blocks(Txn *txn, House house, int64_t wanted, GPtrArray *blocks)
{
    Allotment model = {.show = house.show->row.id,
                       .terminal = txn_actor(txn)->id,
                       .quantity = wanted,
                       .automatic = true};
    const Plan *plan = house.map->seat_count ? hall_plan(txn, house.show->hall) : NULL;
    if (!house.map->seat_count)
        g_ptr_array_add(blocks, txn_edit(txn, &allotment_table, &model));
    if (!plan)
        return;
    g_autofree Time *free_at = g_memdup2(supply_without_special(txn, house, house.map->free_at),
                                         house.map->seat_count * sizeof(Time));
    txn_scan(txn, (Scan){.index = &allotments_of_show, .key = model.show}, rule_out_recalled,
             free_at);
    for (; wanted > 0; wanted -= model.quantity) {
        int32_t *seats = POOL_NEW(txn_pool(txn), int32_t, BLOCK_SEATS);
        model.seats = (Seats){seats, best_spare(plan, free_at, txn_now(txn),
                                                (size_t)MIN(wanted, BLOCK_SEATS), seats)};
        model.quantity = (int64_t)model.seats.count;
        if (!model.quantity)
            return;
        for (size_t i = 0; i < model.seats.count; i++)
            free_at[seats[i]] = TIME_MAX;
        g_ptr_array_add(blocks, txn_edit(txn, &allotment_table, &model));
    }
}

/* A kiosk's stock is for its slips. */
static bool keeps_stock(Txn *txn)
{
    const Actor *actor = txn_actor(txn);
    return actor->role == ROLE_KIOSK ? terminal_till(txn, actor->id) != NULL
                                     : actor->role == ROLE_BOX_OFFICE;
}

static int64_t count_tills(Txn *txn)
{
    List terminals = terminal_list(txn);
    int64_t tills = 0;
    for (size_t i = 0; i < terminals.count; i++) {
        const Terminal *terminal = terminals.items[i];
        tills += terminal->role == ROLE_BOX_OFFICE && terminal->state == TERMINAL_ENROLLED;
    }
    return tills;
}

static List due_blocks(Txn *txn)
{
    GPtrArray *blocks = g_ptr_array_new();
    const Site *site = site_get(txn);
    const Drawer *drawer = txn_get(txn, &drawer_table, txn_actor(txn)->id);
    bool stocked = site && site->allotment_seats && site->allotment_shows && keeps_stock(txn) &&
                   !(drawer && drawer->closed_at);
    List shows = stocked ? show_list(txn, txn_now(txn) - STOCK_SOLD_AFTER_START,
                                     (size_t)site->allotment_shows)
                         : (List){0};
    int64_t tills = shows.count ? count_tills(txn) : 0;
    for (size_t i = 0; i < shows.count; i++) {
        House house;
        if (!seatmap_open(txn, ((const Row *)shows.items[i])->id, &house) ||
            house.show->cancelled_at || house.show->unstocked_until > txn_now(txn))
            continue;
        /* Any more would be asked back by the next hold. */
        if (seatmap_counts(house, txn_now(txn)).available <= 2 * low_mark(house.show->capacity))
            continue;
        int64_t wanted = shortfall(site, supply_ordinary(txn, house), tills);
        if (wanted)
            choose_blocks(txn, house, wanted, blocks);
        choose_standing(txn, house, shortfall(site, supply_standing(txn, house), tills), blocks);
    }
    return shape_list(blocks, txn_pool(txn));
}

typedef struct {
    List items;
} Refill;

static const Field refill_fields[] = {FIELD(Refill, items, LIST, .shape = &allotment_shape)};
static const Shape refill_shape = SHAPE(Refill, refill_fields);

static const void *refill(Txn *txn, const void *args G_GNUC_UNUSED)
{
    Refill *result = TXN_NEW(txn, Refill);
    result->items = due_blocks(txn);
    if (!result->items.count)
        return txn_refuse(txn, &nothing_to_allot, "No show has seats to spare for this till.");
    for (size_t i = 0; i < result->items.count; i++) {
        Allotment *block = (Allotment *)result->items.items[i];
        block->row.id = txn_new_id(txn);
        txn_put(txn, &allotment_table, block);
    }
    return result;
}

const MutationType stock_refill = {
    .action = {.name = "allotment.refill",
               .roles = ROLE_SET(ROLE_BOX_OFFICE) | ROLE_SET(ROLE_KIOSK),
               .args = &shape_empty,
               .result = &refill_shape,
               .run = refill},
    .unreported = true,
};

/* A block stays open until its till closes it, so that a sale which the till voids while offline
 * goes back to seats that nobody else can have sold. */
static bool is_spent(Txn *txn, const Allotment *allotment)
{
    House house;
    return seatmap_open(txn, allotment->show, &house) && !allotment_left(house.map, allotment);
}

static bool is_needed(Txn *txn, const Site *site, const Allotment *allotment)
{
    const Show *show = txn_get(txn, &show_table, allotment->show);
    const Hall *hall =
        show && allotment->seats.count ? txn_get(txn, &hall_table, show->hall) : NULL;
    bool on_sale = show && !show->cancelled_at &&
                   show->starts_at > txn_now(txn) - STOCK_SOLD_AFTER_START &&
                   !(hall && supply_has_special(hall, allotment->seats));
    return !allotment->recalled && (txn_actor(txn)->role != ROLE_KIOSK || keeps_stock(txn)) &&
           (!allotment->automatic || (on_sale && site->allotment_seats && site->allotment_shows)) &&
           !is_spent(txn, allotment);
}

void stock_chores(Txn *txn)
{
    const Site *site = site_get(txn);
    List stock = site ? allotment_list_stock(txn, txn_actor(txn)->id) : (List){0};
    bool gives_way = false;
    for (size_t i = 0; i < stock.count; i++) {
        const Allotment *allotment = stock.items[i];
        if (is_needed(txn, site, allotment))
            continue;
        txn_then(txn, &allotment_return, &(ReturnArgs){.id = allotment->row.id});
        gives_way |= allotment->recalled;
    }
    if (!gives_way && due_blocks(txn).count)
        txn_then(txn, &stock_refill, "");
}
