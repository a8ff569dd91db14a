#include "tickets/wish.h"

#include "base/text.h"
#include "tickets/best.h"
#include "tickets/hall.h"
#include "tickets/stock.h"
#include "tickets/supply.h"

#include <inttypes.h>

const Reason reason_seats_gone = {409, "seats_gone", "Some of the seats are gone"};
const Reason reason_show_cancelled = {409, "show_cancelled", "The show has been cancelled"};
static const Reason plan_changed = {409, "plan_changed", "The show has another seat plan now"};
static const Reason sold_out = {409, "not_enough_seats", "Not enough seats are left"};

static const Field wish_fields[] = {
    FIELD(Wish, id, ID),
    FIELD(Wish, show, ID, .required = true, .names_row_of = &show_table),
    FIELD(Wish, seats, SEATS, .min = 1, .max = ORDER_MAX_SEATS),
    FIELD(Wish, quantity, INT, .min = 1, .max = ORDER_MAX_SEATS),
    FIELD(Wish, standing, INT, .max = ORDER_MAX_SEATS),
    FIELD(Wish, hall, ID),
};
const Shape wish_shape = SHAPE(Wish, wish_fields);

bool wish_check(Txn *txn, House house, const Wish *wish)
{
    size_t count = wish->seats.count;
    if (house.show->cancelled_at)
        return txn_refuse(txn, &reason_show_cancelled, "The show has been cancelled.");
    if (!id_is_none(wish->hall) && !id_equal(wish->hall, house.show->hall))
        return txn_refuse(txn, &plan_changed, "The show has a new seat plan. Choose again.");
    if ((count && wish->quantity != INT_NONE) || !wish_count(wish))
        return txn_refuse(txn, &reason_invalid, "Give either \"seats\" or \"quantity\".");
    if (wish_count(wish) > ORDER_MAX_SEATS)
        return txn_refuse(txn, &reason_invalid, "An order has up to %d places.", ORDER_MAX_SEATS);
    const Plan *plan =
        wish->standing > 0 && house.map->seat_count ? hall_plan(txn, house.show->hall) : NULL;
    if (wish->standing > 0 && (!plan || plan->seat_count == house.map->seat_count))
        return txn_refuse(txn, &reason_invalid, "This show has no standing room beside its seats.");
    if (count == 0)
        return true;
    if (!house.map->seat_count)
        return txn_refuse(txn, &reason_invalid,
                          "This show has no numbered seats; give \"quantity\".");
    for (size_t i = 0; i < count; i++)
        if ((size_t)wish->seats.at[i] >= house.map->seat_count)
            return txn_refuse(txn, &reason_invalid,
                              "There is no seat %d; this hall has seats 0 to %zu.",
                              wish->seats.at[i], house.map->seat_count - 1);
    return true;
}

int64_t wish_count(const Wish *wish)
{
    return (int64_t)wish->seats.count + MAX(wish->quantity, 0) + MAX(wish->standing, 0);
}

Seats wish_seats_outside(Txn *txn, House house, const Wish *wish, unsigned accepted)
{
    int32_t *found = POOL_NEW(txn_pool(txn), int32_t, wish->seats.count);
    size_t count = 0;
    for (size_t i = 0; i < wish->seats.count; i++)
        if (!(accepted &
              1U << seatmap_state(house.map, wish->seats.at[i], txn_now(txn), txn_actor(txn)->id)))
            found[count++] = wish->seats.at[i];
    return (Seats){found, count};
}

void wish_refuse_seats(Txn *txn, House house, const Reason *reason, Seats seats, const char *why)
{
    txn_refuse(txn, reason, "%s: %s.", hall_seat_names(txn, house.show->hall, seats), why);
    txn_refused_seats(txn, seats);
}

static bool grant_seats(Txn *txn, House house, const Wish *wish)
{
    Seats gone = wish_seats_outside(txn, house, wish, 1U << SEAT_FREE);
    if (!gone.count)
        return true;
    bool taken = wish_seats_outside(txn, house, wish, ~(1U << SEAT_HELD | 1U << SEAT_SOLD)).count;
    const char *why =
        taken ? "no longer free"
        : stock_recall_seats(txn, house, gone)
            ? "kept for a till, which has been asked to give way; try again in a moment"
            : "kept for a till";
    wish_refuse_seats(txn, house, &reason_seats_gone, gone, why);
    return false;
}

bool wish_pick(Txn *txn, House house, const Wish *wish, const Time *free_at, Time now, Seats *seats)
{
    size_t wanted = (size_t)wish_count(wish), count = wish->seats.count;
    *seats = wish->seats;
    if (count == wanted || !house.map->seat_count)
        return true;
    const Plan *plan = hall_plan(txn, house.show->hall);
    int32_t *picked = POOL_NEW(txn_pool(txn), int32_t, wanted);
    for (size_t i = 0; i < count; i++)
        picked[i] = wish->seats.at[i];
    count += (size_t)MAX(wish->quantity, 0);
    if (!plan ||
        (wish->quantity > 0 &&
         !best_pick(plan, supply_without_special(txn, house, free_at), now, count, picked)))
        return false;
    for (size_t seat = plan->seat_count; seat < house.map->seat_count && count < wanted; seat++)
        if (free_at[seat] <= now &&
            !supply_seats_meet(wish->seats, (Seats){&(int32_t){(int32_t)seat}, 1}))
            picked[count++] = (int32_t)seat;
    *seats = (Seats){picked, count};
    return count == wanted;
}

/* `noun` is for one place of the kind. */
static bool refuse_supply(Txn *txn, House house, Supply supply, int64_t wanted, const char *noun)
{
    if (supply.allotted && supply.available + supply.allotted >= wanted) {
        stock_recall_all(txn, house);
        return txn_refuse(txn, &sold_out,
                          "Only %" PRId64 " on open sale; %" PRId64 " more are kept for tills.",
                          supply.available, supply.allotted);
    }
    if (supply.available)
        return txn_refuse(txn, &sold_out, "Only %" PRId64 " %s%s left.", supply.available, noun,
                          text_plural(supply.available));
    SeatCounts counts = seatmap_counts(house, txn_now(txn));
    if (counts.available)
        return txn_refuse(txn, &sold_out, "No %s is left, only places of other kinds.", noun);
    return txn_refuse(txn, &sold_out,
                      counts.held ? "Nothing is left, unless a hold runs out."
                                  : "The show is sold out.");
}

static bool grant_rest(Txn *txn, House house, const Wish *wish, Seats *seats)
{
    Supply ordinary = supply_ordinary(txn, house);
    if (ordinary.available < wish->quantity)
        return refuse_supply(txn, house, ordinary, wish->quantity,
                             supply_is_mixed(house) ? "ordinary seat" : "seat");
    return wish_pick(txn, house, wish, house.map->free_at, txn_now(txn), seats) ||
           refuse_supply(txn, house, supply_standing(txn, house), wish->standing, "standing place");
}

bool wish_grant(Txn *txn, House house, const Wish *wish, Seats *seats)
{
    *seats = wish->seats;
    if (!wish_check(txn, house, wish))
        return false;
    return grant_seats(txn, house, wish) &&
           ((int64_t)wish->seats.count == wish_count(wish) || grant_rest(txn, house, wish, seats));
}
