/* A lot's history comes back with its first times and order, which holds only while no new bid can
 * have joined it. Its price and leader come from the copy that has seen the most of that history.
 */
#include "auction/numbers.h"
#include "recovery/salvage.h"
#include "site/inbox.h"

static bool take_bidder(Txn *txn, Bidder *bidder)
{
    if (txn_get(txn, &bidder_table, bidder->row.id))
        return true;
    /* A paddle that was handed on is still its first holder's in the backup. */
    const Bidder *holder = bidder->retired ? NULL : numbers_find_bidder(txn, bidder->paddle);
    int64_t paddle = holder ? INT_NONE : bidder->paddle;
    if (!bidder->retired && !numbers_claim_paddle(txn, &paddle))
        return false;
    if (holder)
        inbox_add(txn, INBOX_CLASH, "%s had paddle %d, which is also %s's, and now has %d.",
                  bidder->name, (int)bidder->paddle, holder->name, (int)paddle);
    bidder->paddle = paddle;
    bidder->token = bidder->notice = ID_NONE;
    return txn_put(txn, &bidder_table, bidder);
}

/* Each bid and each voiding raises it. */
static int64_t progress(const Lot *lot)
{
    return 2 * lot->last_bid - lot->bid_count;
}

static bool take_lot(Txn *txn, Lot *lost, List bids)
{
    if (lost->last_bid < 0 || lost->bid_count < 0 || lost->price < 0)
        return salvage_refuse(txn, "It is not a whole lot.");
    const Lot *old = txn_get(txn, &lot_table, lost->row.id);
    bool is_ahead = !old || progress(lost) > progress(old), lacks_bids = false;
    for (size_t i = 0; i < bids.count; i++)
        lacks_bids |= !txn_get(txn, &bid_table, ((const Row *)bids.items[i])->id);
    const Pause *pause = pause_last(txn);
    if (old && (is_ahead || lacks_bids) &&
        (old->state == LOT_CLOSED || (pause && old->last_bid_at > pause->paused_at)))
        return salvage_refuse(txn, "Lot %d has closed or had new bids, so its lost ones stay out.",
                              (int)old->number);
    if (old && (old->state == LOT_CLOSED || progress(lost) < progress(old) ||
                (!is_ahead && lost->state == LOT_OPEN && lost->ends_at <= old->ends_at)))
        return true;
    if (!old && lost->state == LOT_OPEN && !numbers_claim_lot(txn, &lost->number))
        return false;
    if (old && lost->state == LOT_OPEN) {
        lost->ends_at = MAX(lost->ends_at, old->ends_at);
        lost->latest_end = MAX(lost->latest_end, old->latest_end);
    }
    for (size_t i = 0; i < bids.count; i++) {
        Bid *bid = (Bid *)bids.items[i];
        const Bid *known = txn_get(txn, &bid_table, bid->row.id);
        if (!id_equal((known ? known : bid)->lot, lost->row.id) || bid->state == BID_PENDING)
            return salvage_refuse(txn, "A bid is not the lot's.");
        if (!known || bid->state > known->state)
            txn_put(txn, &bid_table, bid);
    }
    return txn_put(txn, &lot_table, lost);
}

bool salvage_lots(Txn *txn, const Bundle *bundle)
{
    List bidders = bundle_rows(bundle, &bidder_table), lots = bundle_rows(bundle, &lot_table);
    for (size_t i = 0; i < bidders.count; i++)
        if (!take_bidder(txn, (Bidder *)bidders.items[i]))
            return false;
    return !lots.count || take_lot(txn, (Lot *)lots.items[0], bundle_rows(bundle, &bid_table));
}
