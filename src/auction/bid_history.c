/* A lot's history: reading it, and voiding a bid in it. */
#include "auction/bid.h"
#include "auction/bidder.h"
#include "auction/lot.h"
#include "auction/notices.h"
#include "auction/price.h"
#include "model/page.h"
#include "site/site.h"

static const Field void_fields[] = {
    FIELD(VoidArgs, bid, ID, .required = true, .names_row_of = &bid_table),
    FIELD(VoidArgs, reason, TEXT, .required = true, .min = 1, .max = 300),
};
static const Shape void_shape = SHAPE(VoidArgs, void_fields);

static void count_again(const Table *table G_GNUC_UNUSED, const void *bid, void *lot)
{
    if (((const Bid *)bid)->state == BID_PLACED)
        price_add(lot, bid);
}

/* Someone who did not lead may since have been retired, or have changed paddles. */
static bool check_leader(Txn *txn, Lot *lot)
{
    const Bidder *leader = lot->bid_count ? txn_get(txn, &bidder_table, lot->leader) : NULL;
    if (leader && leader->retired)
        return txn_refuse(txn, &reason_retired,
                          "%s would lead, but has been retired. Void their bids first.",
                          leader->name);
    lot->leader_paddle = leader ? leader->paddle : INT_NONE;
    return true;
}

static const void *void_bid(Txn *txn, const void *given)
{
    const VoidArgs *args = given;
    const Bid *mistake = txn_need(txn, &bid_table, args->bid);
    if (!mistake || mistake->state == BID_VOID)
        return mistake ? txn_need(txn, &lot_table, mistake->lot) : NULL;
    const Lot *old = lot_need_running(txn, mistake->lot);
    if (!old)
        return NULL;
    Bid *bid = txn_edit(txn, &bid_table, mistake);
    bid->state = BID_VOID;
    bid->void_reason = args->reason;
    bid->voided_by = txn_actor(txn)->id;
    txn_put(txn, &bid_table, bid);

    Lot *lot = txn_edit(txn, &lot_table, old);
    price_reset(lot);
    txn_scan(txn, (Scan){.index = &bids_by_lot, .key = lot->row.id}, count_again, lot);
    if (!check_leader(txn, lot))
        return NULL;
    notices_lead_changed(txn, old, lot);
    return txn_put(txn, &lot_table, lot);
}

static const char *describe_void(Txn *txn, const void *args)
{
    const Bid *bid = txn_get(txn, &bid_table, ((const VoidArgs *)args)->bid);
    return bid ? pool_printf(txn_pool(txn), "Voiding a bid of %s", site_money(txn, bid->amount))
               : "Voiding a bid";
}

const MutationType bid_void = {
    .action = {.name = "bid.void",
               .method = "POST",
               .route = "/bids/{bid}/void",
               .roles = ROLES_DESK,
               .args = &void_shape,
               .result = &lot_shape,
               .run = void_bid},
    .describe = describe_void,
};

typedef struct {
    PageArgs page;
    Id lot;
} HistoryArgs;

static const Field history_fields[] = {FIELD(HistoryArgs, lot, ID, .required = true)};
static const Shape history_shape = SHAPE(HistoryArgs, history_fields, .base = &page_args_shape);

/* A void bid may be from when the lot took maximums, whatever its terms are now. */
static bool may_see_amount(const Actor *actor, const Lot *lot, const Bid *bid)
{
    return !role_in(actor->role, ROLES_PUBLIC) || id_equal(bid->bidder, actor->id) ||
           (lot->bidding == BIDDING_STRAIGHT && bid->state != BID_VOID);
}

static const void *history(Txn *txn, const void *given)
{
    const HistoryArgs *args = given;
    const Lot *lot = txn_need(txn, &lot_table, args->lot);
    Page *page =
        lot ? page_scan(txn, (Scan){.index = &bids_by_lot, .key = args->lot}, &args->page) : NULL;
    for (size_t i = 0; page && i < page->items.count; i++) {
        if (may_see_amount(txn_actor(txn), lot, page->items.items[i]))
            continue;
        Bid *bid = txn_edit(txn, &bid_table, page->items.items[i]);
        bid->amount = INT_NONE;
        page->items.items[i] = bid;
    }
    return page;
}

PAGE_SHAPE(page_shape, bid_shape);

const Action bids_query = {.name = "bids",
                           .method = "GET",
                           .route = "/auctions/{lot}/bids",
                           .roles = ROLES_DESK | ROLES_BIDDING,
                           .args = &history_shape,
                           .result = &page_shape,
                           .run = history};
