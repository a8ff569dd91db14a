/* A void gives places back to the till only through an allotment that is still open, and a refund
 * made elsewhere puts them in the same one. So whichever comes first, only this till sells them. */
#include "site/inbox.h"
#include "site/site.h"
#include "site/staff.h"
#include "site/terminal.h"
#include "tickets/refund.h"

static const Time online_window = MINUTES(30), offline_window = DAYS(1);

static const Reason not_voidable = {409, "not_voidable", "The sale cannot be voided"};
static const char not_own[] = "A till can void only what it sold from its own stock.";

static bool is_own(const Txn *txn, const Order *order)
{
    return order->from_stock && id_equal(order->seller, txn_actor(txn)->id);
}

static bool has_admitted(List tickets)
{
    for (size_t i = 0; i < tickets.count; i++)
        if (((const Ticket *)tickets.items[i])->admitted_at)
            return true;
    return false;
}

const char *void_why_not(Txn *txn, const Order *order, bool online)
{
    if (!is_own(txn, order))
        return not_own;
    List tickets = refund_standing(txn, order);
    if ((int64_t)tickets.count < order->quantity)
        return "Tickets of this sale have already been taken back.";
    if (has_admitted(tickets))
        return "A ticket has been used at the door, so it needs a refund instead.";
    return txn_now(txn) - order->sold_at > (online ? online_window : offline_window)
               ? "The sale is too old to void, so it needs a refund instead."
               : NULL;
}

static bool prepare(Txn *txn, const void *args, bool online)
{
    const Order *order = txn_need(txn, &order_table, ((const ById *)args)->id);
    const char *why = order ? void_why_not(txn, order, online) : NULL;
    if (why)
        txn_refuse(txn, &not_voidable, "%s", why);
    else if (order)
        staff_need_supervisor(txn, "A void");
    return false;
}

/* The money left the drawer when the till made the void, and not when the server heard of it. */
static void backdate(Txn *txn, Id order, List earlier)
{
    List payments = payment_list(txn, order);
    for (size_t i = 0; i < payments.count; i++) {
        Payment *payment = txn_edit(txn, &payment_table, payments.items[i]);
        bool is_new = true;
        for (size_t at = 0; at < earlier.count; at++)
            is_new &= !id_equal(((const Row *)earlier.items[at])->id, payment->row.id);
        payment->at = txn_made_at(txn);
        payment->shift = payment_shift(txn, payment->at);
        if (is_new)
            txn_put(txn, &payment_table, payment);
    }
}

static const void *record(Txn *txn, const void *args)
{
    const Order *order = txn_need(txn, &order_table, ((const ById *)args)->id);
    if (!order || !is_own(txn, order))
        return order ? txn_refuse(txn, &not_voidable, not_own) : NULL;
    txn_mark_sensitive(txn);
    List tickets = refund_standing(txn, order), earlier = payment_list(txn, order->row.id);
    Payback payback = {{0}};
    Money owed = payback_settle(txn, order, &payback);
    Money price = refund_end_tickets(txn, order, tickets, ENDING_VOID, ticket_clerk(txn));
    payback_now(txn, order, price, &payback);
    backdate(txn, order->row.id, earlier);

    Money twice = order->total - price - owed;
    const char *trouble = NULL;
    if (twice)
        trouble = pool_printf(txn_pool(txn),
                              "but %s of it had already been refunded or exchanged. If the guest "
                              "got that twice, the till is short by as much",
                              site_money(txn, twice));
    else if (has_admitted(tickets))
        trouble = "which had been used at the door";
    else if (order->collected_at > txn_made_at(txn))
        trouble = "whose tickets were then collected. The door refuses them";
    if (trouble)
        inbox_add(txn, INBOX_CLASH, "%s voided %s, %s.", terminal_name(txn, order->seller),
                  order_name_with_show(txn, order->row.id), trouble);
    return refund_settlement(txn, order->row.id, &payback);
}

static const char *describe(Txn *txn, const void *args)
{
    return refund_describe(txn, "void of", ((const ById *)args)->id);
}

const MutationType order_void = {
    .action = {.name = "order.void",
               .roles = ROLES_SELLERS,
               .args = &order_id_shape,
               .result = &settlement_shape,
               .run = record},
    .offline = CLASS_FACT,
    .prepare = prepare,
    .describe = describe,
};
