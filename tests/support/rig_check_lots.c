#include "tests/support/rig_check_lots.h"

#include "auction/numbers.h"

static const char *check_history(const Lot *lot, List bids)
{
    const Bid *top = NULL;
    int64_t live = 0;
    for (size_t i = 0; i < bids.count; i++) {
        const Bid *bid = bids.items[i];
        if (bid->number != (int64_t)i + 1 || bid->state == BID_PENDING)
            return "a history has a gap or a guess";
        if (bid->state == BID_VOID)
            continue;
        if (bid->at >= lot->ends_at || id_equal(bid->bidder, lot->seller))
            return "a bid is late or the seller's";
        live++;
        top = top && top->amount >= bid->amount ? top : bid;
    }
    if (live != lot->bid_count || (int64_t)bids.count != lot->last_bid)
        return "a lot's counts differ from its history";
    if (!id_equal(lot->leader, top ? top->bidder : ID_NONE))
        return "the top bid does not lead";
    Money most = top ? top->amount : lot->starting_price;
    return lot->price < lot->starting_price || lot->price > most ? "a price is out of bounds"
                                                                 : NULL;
}

static const char *check_open(Txn *txn, const Lot *lot)
{
    const Bidder *leader = txn_get(txn, &bidder_table, lot->leader);
    if (leader && (leader->retired || leader->paddle != lot->leader_paddle))
        return "a lot's leader does not have its paddle";
    return numbers_find_lot(txn, lot->number) == lot ? NULL : "two open lots have one number";
}

static const char *check_lot(Txn *txn, const Lot *lot)
{
    bool is_open = lot->state == LOT_OPEN;
    bool sells = lot->bid_count && lot->price >= lot->reserve;
    if (is_open != (lot->outcome == LOT_UNDECIDED) || is_open != !lot->closed_at)
        return "a lot's state differs from its outcome";
    if (!id_equal(lot->winner, lot->outcome == LOT_SOLD ? lot->leader : ID_NONE))
        return "a winner is not the leader of a lot that sold";
    if (!is_open && lot->outcome != LOT_WITHDRAWN &&
        (lot->closed_at < lot->ends_at || sells != (lot->outcome == LOT_SOLD)))
        return "a lot closed early or with the wrong outcome";
    if (lot->ends_at > lot->latest_end)
        return "an end is past its cap";
    const char *wrong = is_open ? check_open(txn, lot) : NULL;
    return wrong ? wrong
                 : check_history(lot,
                                 txn_list(txn, (Scan){.index = &bids_by_lot, .key = lot->row.id}));
}

const char *rig_check_lots(Txn *txn)
{
    List lots = txn_list(txn, (Scan){.index = &lot_table.changes});
    const char *wrong = NULL;
    for (size_t i = 0; i < lots.count && !wrong; i++)
        wrong = check_lot(txn, lots.items[i]);
    return wrong;
}
