#include "tickets/till.h"

#include "site/pause.h"
#include "tickets/allotment.h"
#include "tickets/supply.h"

#include <inttypes.h>

static bool lacks_open_seats(Txn *txn, House house, const Wish *wish)
{
    return supply_ordinary(txn, house).available < wish->quantity ||
           supply_standing(txn, house).available < wish->standing;
}

static bool has_stock_for(Txn *txn, House house, const Wish *wish)
{
    return supply_ordinary(txn, house).own >= wish->quantity &&
           supply_standing(txn, house).own >= wish->standing;
}

bool till_serves(Txn *txn, House house, const Wish *wish, bool online)
{
    if (!online)
        return true;
    if (wish->seats.count)
        return !wish_seats_outside(txn, house, wish, 1U << SEAT_OURS).count &&
               has_stock_for(txn, house, wish);
    return lacks_open_seats(txn, house, wish) && has_stock_for(txn, house, wish);
}

static const char *why_alone(Txn *txn)
{
    return pause_is_on(txn) ? "site is paused after a restore" : "server cannot be reached";
}

static bool grant_seats(Txn *txn, House house, const Wish *wish)
{
    Seats sold = wish_seats_outside(txn, house, wish, ~(1U << SEAT_SOLD));
    Seats others = wish_seats_outside(txn, house, wish, 1U << SEAT_OURS);
    if (sold.count)
        wish_refuse_seats(txn, house, &reason_seats_gone, sold, "already sold");
    else if (others.count)
        wish_refuse_seats(
            txn, house, &reason_offline, others,
            pool_printf(txn_pool(txn), "not this till's, and the %s", why_alone(txn)));
    return !others.count;
}

bool till_grant(Txn *txn, House house, const Wish *wish, Seats *seats)
{
    *seats = wish->seats;
    if (!grant_seats(txn, house, wish))
        return false;
    if ((int64_t)wish->seats.count == wish_count(wish))
        return true;
    Id till = txn_actor(txn)->id;
    Supply ordinary = supply_ordinary(txn, house), standing = supply_standing(txn, house);
    bool lacks_seats = ordinary.own < wish->quantity;
    if (lacks_seats || standing.own < wish->standing)
        return txn_refuse(txn, &reason_offline,
                          "The %s, and this till has %" PRId64 "%s of its own left for the show.",
                          why_alone(txn), lacks_seats ? ordinary.own : standing.own,
                          lacks_seats ? "" : " standing");
    if (!house.map->seat_count)
        return true;

    g_autofree Time *free_at = g_new(Time, house.map->seat_count);
    for (size_t i = 0; i < house.map->seat_count; i++)
        free_at[i] = seatmap_state(house.map, (int32_t)i, 0, till) == SEAT_OURS ? 0 : TIME_MAX;
    return wish_pick(txn, house, wish, free_at, 0, seats) ||
           txn_refuse(txn, &reason_offline,
                      "The %s, and this till's own places are not of that kind.", why_alone(txn));
}

static void make_way(Txn *txn, House house, const Wish *wish)
{
    Seats ours = wish_seats_outside(txn, house, wish, ~(1U << SEAT_OURS));
    Supply ordinary = supply_ordinary(txn, house), standing = supply_standing(txn, house);
    bool needs_all = lacks_open_seats(txn, house, wish) &&
                     ordinary.available + ordinary.allotted >= wish->quantity &&
                     standing.available + standing.allotted >= wish->standing;
    for (GList *at = house.map->allotments.head; at; at = at->next) {
        const Claim *claim = at->data;
        bool needed = needs_all && id_equal(claim->terminal, txn_actor(txn)->id);
        for (size_t i = 0; i < ours.count; i++)
            needed |= house.map->layers[ours.at[i]].allotment == claim;
        if (needed)
            txn_then(txn, &allotment_return,
                     &(ReturnArgs){claim->id, needs_all ? (Seats){0} : ours});
    }
}

void till_make_way(Txn *txn, const Wish *wish)
{
    House house;
    if (seatmap_open(txn, wish->show, &house) && wish_check(txn, house, wish))
        make_way(txn, house, wish);
}

bool till_draw_up(Txn *txn, const Show *show, const SellArgs *args, Order order, RecordArgs *fact)
{
    List shares;
    order.sold_at = txn_made_at(txn);
    if (!price_order(txn, show, args->terms, &order) ||
        !payment_shares(txn, args->paying, order.total, &shares) ||
        !payment_check(txn, shares, order.total))
        return false;
    *fact = (RecordArgs){.id = order.row.id,
                         .show = order.show,
                         .hall = show->hall,
                         .payments = shares,
                         .buyer = args->buyer,
                         .sold_at = order.sold_at,
                         .tickets = ticket_make_all(txn, &order)};
    return true;
}

bool till_prepare_sale(Txn *txn, const void *given, bool online)
{
    const SellArgs *args = given;
    const Wish *wish = &args->wish;
    House house;
    if (!seatmap_open(txn, wish->show, &house) || !wish_check(txn, house, wish))
        return false;
    if (!till_serves(txn, house, wish, online)) {
        make_way(txn, house, wish);
        return false;
    }
    Order order = {.show = wish->show, .quantity = wish_count(wish)};
    RecordArgs fact;
    if (!txn_claim_id(txn, &order_table, wish->id, &order.row.id) ||
        !till_grant(txn, house, wish, &order.seats) ||
        !till_draw_up(txn, house.show, args, order, &fact))
        return false;
    txn_then(txn, &order_record, &fact);
    return true;
}
