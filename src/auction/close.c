#include "auction/close.h"

#include "auction/lot.h"
#include "auction/notices.h"

#include <inttypes.h>

static const Lot *end(Txn *txn, const Lot *old, LotOutcome outcome)
{
    Lot *lot = txn_edit(txn, &lot_table, old);
    lot->state = LOT_CLOSED;
    lot->outcome = outcome;
    lot->closed_at = txn_now(txn);
    if (outcome == LOT_SOLD) {
        lot->winner = lot->leader;
        lot->winner_paddle = lot->leader_paddle;
    }
    notices_closed(txn, lot);
    return txn_put(txn, &lot_table, lot);
}

static const void *close_if_due(Txn *txn, const void *args)
{
    const Lot *lot = txn_need(txn, &lot_table, ((const ById *)args)->id);
    if (!lot || lot->state == LOT_CLOSED || txn_now(txn) < lot->ends_at)
        return lot;
    return end(txn, lot, lot->bid_count && !lot->below_reserve ? LOT_SOLD : LOT_UNSOLD);
}

const MutationType lot_close = {
    .action = {
        .name = "lot.close", .args = &lot_id_shape, .result = &shape_empty, .run = close_if_due}};

static const void *withdraw(Txn *txn, const void *args)
{
    const Lot *lot = txn_need(txn, &lot_table, ((const ById *)args)->id);
    const Actor *actor = txn_actor(txn);
    if (lot && actor->role == ROLE_BIDDER && (!id_equal(lot->seller, actor->id) || lot->bid_count))
        return txn_refuse(txn, &reason_forbidden,
                          "Only staff can withdraw another's lot, or one that has a bid.");
    if (!lot || lot->outcome == LOT_WITHDRAWN)
        return lot;
    return lot_need_running(txn, lot->row.id) ? end(txn, lot, LOT_WITHDRAWN) : NULL;
}

static const char *describe(Txn *txn, const void *args)
{
    const Lot *lot = txn_get(txn, &lot_table, ((const ById *)args)->id);
    return lot ? pool_printf(txn_pool(txn), "Withdrawing lot %" PRId64, lot->number)
               : "Withdrawing a lot";
}

const MutationType lot_withdraw = {
    .action = {.name = "lot.withdraw",
               .method = "DELETE",
               .route = "/auctions/{id}",
               .roles = ROLES_DESK | ROLE_SET(ROLE_BIDDER),
               .args = &lot_id_shape,
               .result = &lot_shape,
               .run = withdraw},
    .describe = describe,
};
