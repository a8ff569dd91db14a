#include "tickets/wish.h"

#include "base/text.h"
#include "tickets/best.h"
#include "tickets/hall.h"
#include "tickets/stock.h"

#include <inttypes.h>
#include <stdlib.h>

const Reason reason_seats_gone = {409, "seats_gone", "Some of the seats are gone"};
static const Reason sold_out = {409, "not_enough_seats", "Not enough seats are left"};

static const Field wish_fields[] = {
    FIELD(Wish, id, ID),
    FIELD(Wish, show, ID, .required = true, .names_row_of = &show_table),
    FIELD(Wish, seats, SEATS, .min = 1, .max = ORDER_MAX_SEATS),
    FIELD(Wish, quantity, INT, .min = 1, .max = ORDER_MAX_SEATS),
};
const Shape wish_shape = SHAPE(Wish, wish_fields);

static int compare_seats(const void *a, const void *b)
{
    int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

bool wish_check(Txn *txn, House house, const Wish *wish)
{
    size_t count = wish->seats.count;
    if ((count == 0) == (wish->quantity == INT_NONE))
        return txn_refuse(txn, &reason_invalid, "Give either \"seats\" or \"quantity\".");
    if (count == 0)
        return true;
    if (!house.map->seat_count)
        return txn_refuse(txn, &reason_invalid,
                          "This show has no numbered seats; give \"quantity\".");
    int32_t *sorted = pool_copy(txn_pool(txn), wish->seats.at, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_seats);
    if ((size_t)sorted[count - 1] >= house.map->seat_count)
        return txn_refuse(txn, &reason_invalid,
                          "There is no seat %d; this hall has seats 0 to %zu.", sorted[count - 1],
                          house.map->seat_count - 1);
    for (size_t i = 1; i < count; i++)
        if (sorted[i] == sorted[i - 1])
            return txn_refuse(txn, &reason_invalid, "Seat %d is listed twice.", sorted[i]);
    return true;
}

int64_t wish_count(const Wish *wish)
{
    return wish->seats.count ? (int64_t)wish->seats.count : wish->quantity;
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

static bool grant_quantity(Txn *txn, House house, int64_t quantity, Seats *seats)
{
    SeatCounts counts = seatmap_counts(house, txn_now(txn));
    if (counts.available >= quantity && !house.map->seat_count)
        return true;
    if (counts.available >= quantity) {
        const Plan *plan = hall_plan(txn, house.show->hall);
        int32_t *best = POOL_NEW(txn_pool(txn), int32_t, (size_t)quantity);
        *seats = (Seats){best, (size_t)quantity};
        if (plan && best_pick(plan, house.map->free_at, txn_now(txn), seats->count, best))
            return true;
    }
    if (counts.allotted && counts.available + counts.allotted >= quantity) {
        stock_recall_all(txn, house);
        return txn_refuse(txn, &sold_out,
                          "Only %" PRId64 " on open sale; %" PRId64 " more are kept for tills.",
                          counts.available, counts.allotted);
    }
    if (counts.available)
        return txn_refuse(txn, &sold_out, "Only %" PRId64 " seat%s left.", counts.available,
                          text_plural(counts.available));
    return txn_refuse(txn, &sold_out,
                      counts.held ? "Nothing is left, unless a hold runs out."
                                  : "The show is sold out.");
}

bool wish_grant(Txn *txn, House house, const Wish *wish, Seats *seats)
{
    *seats = wish->seats;
    if (!wish_check(txn, house, wish))
        return false;
    return wish->seats.count ? grant_seats(txn, house, wish)
                             : grant_quantity(txn, house, wish->quantity, seats);
}
