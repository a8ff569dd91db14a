#include "recovery/policy.h"

#include "auction/bid.h"
#include "tickets/record.h"
#include "tickets/refund.h"
#include "waitlist/party.h"

#include <string.h>

#define SALES                                                                                      \
    " order.pay order.sell order.refund order.exchange order.pay-out order.reprint card.charge"    \
    " card.checkout card.retry lot.bid "

static bool is_among(const MutationType *type, const char *names)
{
    g_autofree char *word = g_strconcat(" ", type->action.name, " ", NULL);
    return strstr(names, word);
}

bool policy_stops(const MutationType *type, const Actor *actor)
{
    return role_in(actor->role, ROLES_GUESTS) ||
           is_among(type, SALES "order.hold kiosk.hold kiosk.pay kiosk.retry slip.reserve"
                                " allotment.create allotment.refill lot.close ");
}

bool policy_is_in_rows(const MutationType *type)
{
    return g_str_has_prefix(type->action.name, "party.") ||
           (g_str_has_prefix(type->action.name, "table.") && type->offline == CLASS_QUEUED) ||
           is_among(type, SALES "order.collect show.create show.repeat schedule.import hall.create"
                                " prices.create production.create table.create lot.create"
                                " lot.import lot.postpone lot.withdraw bid.void bidder.create"
                                " bidder.import recovery.salvage recovery.report-loss"
                                " recovery.reopen ");
}

bool policy_repeats(const MutationType *type)
{
    return is_among(type, " terminal.revoke token.revoke token.create staff.create staff.change"
                          " staff.set-pin staff.retire site.change prices.change production.change"
                          " show.change show.reschedule show.cancel hall.change reader.set"
                          " kiosk.till table.change table.remove waitlist.set bidder.change"
                          " bidder.retire bidder.token room.set room.pause room.resume room.close"
                          " shift.force order.relink ");
}

static bool has(Txn *txn, const Table *table, Id brought)
{
    Id first_made = id_derive(txn_actor(txn)->id, txn_mutation(txn), 0);
    return txn_get(txn, table, id_is_none(brought) ? first_made : brought);
}

bool policy_is_back(Txn *txn, const MutationType *type, const void *args)
{
    if (is_among(type, " order.record slip.record ")) {
        const RecordArgs *sale = args;
        Id ticket = ((const Row *)sale->tickets.items[0])->id;
        return !id_is_none(ticket) && has(txn, &ticket_table, ticket);
    }
    if (type == &party_join)
        return has(txn, &party_table, ((const JoinArgs *)args)->id);
    return (type == &order_void && has(txn, &payment_table, ID_NONE)) ||
           (type == &lot_bid && has(txn, &bid_table, ID_NONE));
}
