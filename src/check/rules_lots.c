#include "auction/numbers.h"
#include "auction/price.h"
#include "check/rules.h"

#include <inttypes.h>

typedef struct {
    const Subject *subject;
    Lot lot; /* as its bids so far would leave it */
    int64_t bids;
} Replay;

static void replay_bid(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    Replay *replay = context;
    const Bid *bid = row;
    if (bid->number != ++replay->bids || bid->state == BID_PENDING)
        rules_expect(replay->subject, false, "its history has a gap or a guess at bid %s",
                     id_text(bid->row.id).text);
    replay->bids = bid->number;
    if (bid->state == BID_VOID)
        return;
    if (bid->at >= replay->lot.ends_at || id_equal(bid->bidder, replay->lot.seller))
        rules_expect(replay->subject, false, "bid %s is late or the seller's",
                     id_text(bid->row.id).text);
    price_add(&replay->lot, bid);
}

static void judge_history(const Subject *subject, const Lot *lot)
{
    Replay replay = {.subject = subject, .lot = *lot};
    price_reset(&replay.lot);
    rules_scan(subject, (Scan){.index = &bids_by_lot, .key = lot->row.id}, replay_bid, &replay);
    rules_expect(subject, replay.lot.bid_count == lot->bid_count && replay.bids == lot->last_bid,
                 "its counts differ from its history of %" PRId64 " bids", replay.bids);
    rules_expect(subject,
                 id_equal(lot->leader, replay.lot.leader) &&
                     lot->leader_maximum == replay.lot.leader_maximum,
                 "its top bid does not lead");
    rules_expect(subject, lot->price == replay.lot.price,
                 "its price is %" PRId64 ", but its bids make it %" PRId64, lot->price,
                 replay.lot.price);
    Money most = lot->bid_count ? lot->leader_maximum : lot->starting_price;
    rules_expect(subject, lot->price >= lot->starting_price && lot->price <= most,
                 "its price is below the start or above the top bid");
}

static void judge_open(const Subject *subject, const Lot *lot)
{
    const Bidder *leader = txn_get(subject->txn, &bidder_table, lot->leader);
    rules_expect(subject, !leader || (!leader->retired && leader->paddle == lot->leader_paddle),
                 "its leader does not have the leading paddle");
    rules_expect(subject, numbers_find_lot(subject->txn, lot->number) == lot,
                 "another open lot has its number");
}

static void judge_lot(const Subject *subject, const void *row)
{
    const Lot *lot = row;
    bool is_open = lot->state == LOT_OPEN, sells = lot->bid_count && lot->price >= lot->reserve;
    rules_expect(subject, is_open == (lot->outcome == LOT_UNDECIDED) && is_open == !lot->closed_at,
                 "its state differs from its outcome");
    rules_expect(subject, id_equal(lot->winner, lot->outcome == LOT_SOLD ? lot->leader : ID_NONE),
                 "its winner is not the leader of a lot that sold");
    rules_expect(subject,
                 is_open || lot->outcome == LOT_WITHDRAWN ||
                     (lot->closed_at >= lot->ends_at && sells == (lot->outcome == LOT_SOLD)),
                 "it closed early or with the wrong outcome");
    rules_expect(subject, lot->ends_at <= lot->latest_end, "its end is past its cap");
    if (is_open)
        judge_open(subject, lot);
    judge_history(subject, lot);
}

static const Index all_lots = {.table = &lot_table};

const Rule lot_rules[] = {{&all_lots, judge_lot}, {0}};
