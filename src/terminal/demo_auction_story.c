#include "auction/bid.h"
#include "auction/numbers.h"
#include "site/inbox.h"
#include "site/site.h"
#include "terminal/demo.h"
#include "terminal/errand.h"

#include <inttypes.h>
#include <stdio.h>

enum { PADDLE = 101, CALM_LOT = 7, CONTESTED_LOT = 8 };

typedef struct {
    const Identity *desk;
    Replica replica;
    Pool *pool;
    GError **error;
} Story;

static bool print_board(Story *story)
{
    Txn *txn = replica_begin(&story->replica, DB_READ);
    for (int number = CALM_LOT; number <= CONTESTED_LOT; number++) {
        const Lot *lot = numbers_find_lot(txn, number);
        if (lot)
            printf("  Lot %d, %s: paddle %" PRId64 " leads at %s after %" PRId64 " bids.\n", number,
                   lot->title, lot->leader_paddle, site_money(txn, lot->price), lot->bid_count);
    }
    List items = inbox_open_items(txn);
    for (size_t i = 0; i < items.count; i++)
        printf("  Inbox: %s\n", ((const InboxItem *)items.items[i])->message);
    printf("  Queued bids: %" PRId64 ".\n", replica_status(txn).queued);
    return store_end(story->replica.store, story->error);
}

static bool bid_the_least(Story *story, int number)
{
    Txn *txn = replica_begin(&story->replica, DB_READ);
    const Lot *lot = numbers_find_lot(txn, number);
    const Bidder *bidder = numbers_find_bidder(txn, PADDLE);
    BidArgs args =
        lot && bidder ? (BidArgs){lot->row.id, bidder->row.id, lot->minimum} : (BidArgs){0};
    const char *amount = pool_text(story->pool, site_money(txn, args.amount));
    if (!store_end(story->replica.store, story->error) ||
        !errand_run(story->desk, &lot_bid, &args, story->pool, story->error))
        return false;
    printf("  Lot %d, paddle %d, %s: not placed yet.\n", number, PADDLE, amount);
    return true;
}

bool demo_tell_auction(Demo *demo, const Identity *desk, GError **error)
{
    Story story = {.desk = desk, .pool = demo->pool, .error = error};
    if (!identity_open_replica(desk, DB_OPEN_READER, &story.replica, error))
        return false;
    g_autoptr(Store) store = story.replica.store;
    puts("A gala's auction is under way. Rivals bid from their own devices.");
    if (!print_board(&story))
        return false;
    cable_set_cut(demo->cable, true);
    puts("The link is cut. The clerk enters two bids from the floor.");
    if (!bid_the_least(&story, CALM_LOT) || !bid_the_least(&story, CONTESTED_LOT))
        return false;
    if (demo_auction_rival(&demo->auction, CONTESTED_LOT))
        printf("Meanwhile a rival bids on lot %d.\n", CONTESTED_LOT);
    cable_set_cut(demo->cable, false);
    puts("The link is back, and the server judges each bid as it arrives.");
    return errand_sync(desk, error) && print_board(&story);
}
