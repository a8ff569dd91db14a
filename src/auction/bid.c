#include "auction/bid.h"

#include "auction/bidder.h"
#include "auction/lot.h"
#include "auction/notices.h"
#include "auction/price.h"
#include "site/site.h"

#include <inttypes.h>

static const Reason too_low = {409, "bid_too_low", "The bid is too low"};
const Reason reason_outbid = {409, "outbid", "Another bidder's maximum is as high or higher"};
static const Reason own_lot = {409, "own_lot", "A seller cannot bid on their own lot"};

static const Field bid_args_fields[] = {
    FIELD(BidArgs, lot, ID, .required = true, .names_row_of = &lot_table),
    FIELD(BidArgs, bidder, ID, .names_row_of = &bidder_table),
    FIELD(BidArgs, amount, INT, .required = true, .min = 1, .max = MONEY_MAX_PRICE),
};
static const Shape bid_args_shape = SHAPE(BidArgs, bid_args_fields);

static const Field placed_fields[] = {FIELD(Placed, ends_at, TIME)};
const Shape placed_shape = SHAPE(Placed, placed_fields, .base = &bid_shape);

static bool is_allowed(Txn *txn, const Lot *lot, const Bidder *bidder, Money amount)
{
    Money least = price_least(lot, bidder->row.id);
    /* A kiosk can ask for a receipt again, so it is told no name and no maximum. */
    bool is_kiosk = txn_actor(txn)->role == ROLE_KIOSK;
    if (id_equal(lot->seller, bidder->row.id))
        txn_refuse(txn, &own_lot, "%s is selling lot %" PRId64 ".",
                   is_kiosk ? "This bidder" : bidder->name, lot->number);
    else if (amount >= least)
        return true;
    else if (least != lot->minimum && is_kiosk)
        txn_refuse(txn, &too_low, "You lead already, with a maximum at least as high.");
    else if (least != lot->minimum)
        txn_refuse(txn, &too_low,
                   "Paddle %" PRId64 " leads lot %" PRId64 " already, with a maximum of %s.",
                   bidder->paddle, lot->number, site_money(txn, lot->leader_maximum));
    else
        txn_refuse(txn, &too_low, "Lot %" PRId64 " is at %s, and the least bid is %s.", lot->number,
                   site_money(txn, lot->price), site_money(txn, least));
    return lot_add_price(txn, lot);
}

static Placed *draft(Txn *txn, const BidArgs *args, const Bidder *bidder)
{
    Placed *placed = TXN_NEW(txn, Placed);
    placed->bid = (Bid){.row.id = txn_new_id(txn),
                        .lot = args->lot,
                        .bidder = bidder->row.id,
                        .paddle = bidder->paddle,
                        .amount = args->amount,
                        .at = txn_now(txn),
                        .entered_by = txn_actor(txn)->id};
    return placed;
}

static void extend(Lot *lot, Time now)
{
    Time wanted = MIN(now + SECONDS(lot->soft_close_seconds), lot->latest_end);
    lot->ends_at = MAX(lot->ends_at, wanted);
}

static const void *place(Txn *txn, const void *given)
{
    const BidArgs *args = given;
    const Bidder *bidder = bidder_acting(txn, args->bidder);
    const Lot *old = bidder ? lot_need_running(txn, args->lot) : NULL;
    if (!old || !is_allowed(txn, old, bidder, args->amount))
        return NULL;
    Lot *lot = txn_edit(txn, &lot_table, old);
    Placed *placed = draft(txn, args, bidder);
    Bid *bid = &placed->bid;
    bid->number = ++lot->last_bid;
    bid->took_lead = price_add(lot, bid);
    bid->price = lot->price;
    extend(lot, txn_now(txn));
    placed->ends_at = lot->ends_at;
    txn_put(txn, &bid_table, bid);
    txn_put(txn, &lot_table, lot);
    notices_lead_changed(txn, old, lot);
    if (bid->took_lead)
        return placed;
    txn_keep_edits(txn);
    txn_refuse(txn, &reason_outbid,
               "It is on record, but paddle %" PRId64 " still leads lot %" PRId64 ", now at %s.",
               lot->leader_paddle, lot->number, site_money(txn, lot->price));
    return lot_add_price(txn, lot);
}

/* Only what the replica knows for a fact is held against it: not the clock, nor an end that a late
 * bid may have moved. */
static bool prepare(Txn *txn, const void *given, bool online G_GNUC_UNUSED)
{
    const BidArgs *args = given;
    const Bidder *bidder = bidder_acting(txn, args->bidder);
    const Lot *lot = bidder ? txn_need(txn, &lot_table, args->lot) : NULL;
    if (lot && lot->state == LOT_CLOSED)
        lot_refuse_closed(txn, lot);
    else if (lot)
        is_allowed(txn, lot, bidder, args->amount);
    return false;
}

static const void *predict(Txn *txn, const void *given)
{
    const BidArgs *args = given;
    const Bidder *bidder = bidder_meant(txn, args->bidder);
    if (!bidder)
        return NULL;
    Placed *pending = draft(txn, args, bidder);
    pending->bid.state = BID_PENDING;
    pending->bid.number = txn_now(txn);
    pending->bid.price = INT_NONE;
    txn_put(txn, &bid_table, &pending->bid);
    return pending;
}

static const char *describe(Txn *txn, const void *given)
{
    const BidArgs *args = given;
    const Bidder *bidder = txn_get(txn, &bidder_table, args->bidder);
    const Lot *lot = txn_get(txn, &lot_table, args->lot);
    const char *amount = site_money(txn, args->amount);
    if (!bidder || !lot)
        return pool_printf(txn_pool(txn), "A bid of %s", amount);
    return pool_printf(txn_pool(txn), "The bid of %s by paddle %" PRId64 " (%s) on lot %" PRId64,
                       amount, bidder->paddle, bidder->name, lot->number);
}

const MutationType lot_bid = {
    .action = {.name = "lot.bid",
               .method = "POST",
               .route = "/auctions/{lot}/bids",
               .roles = ROLES_DESK | ROLE_SET(ROLE_BIDDER),
               .args = &bid_args_shape,
               .result = &placed_shape,
               .run = place},
    .offline = CLASS_QUEUED,
    .creates = true,
    .prepare = prepare,
    .predict = predict,
    .describe = describe,
};
