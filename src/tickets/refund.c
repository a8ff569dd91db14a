#include "tickets/refund.h"

#include "base/text.h"
#include "site/staff.h"
#include "tickets/allotment.h"

static const Reason already_refunded = {409, "already_refunded", "The ticket no longer stands"};
static const Reason already_admitted = {409, "already_admitted", "The ticket has been used"};
static const Reason nothing_owed = {409, "nothing_owed", "Nothing is owed on the order"};

static const Field returned_fields[] = {FIELD(Share, tender, ENUM, .names = tender_names),
                                        FIELD(Share, amount, INT)};
static const Shape returned_shape = SHAPE(Share, returned_fields);
static const Field settlement_fields[] = {
    FIELD(Settlement, returned, LIST, .shape = &returned_shape)};
const Shape settlement_shape = SHAPE(Settlement, settlement_fields, .base = &sale_shape);

List refund_standing(Txn *txn, const Order *order)
{
    List tickets = txn_list(txn, (Scan){.index = &tickets_of_order, .key = order->row.id});
    size_t kept = 0;
    for (size_t i = 0; i < tickets.count; i++)
        if (((const Ticket *)tickets.items[i])->state != TICKET_REFUNDED)
            tickets.items[kept++] = tickets.items[i];
    return (List){tickets.items, kept};
}

static const Ticket *pick_one(Txn *txn, const Order *order, const char *text, size_t number)
{
    Id id;
    const Ticket *ticket =
        id_parse(text, &id) ? txn_get(txn, &ticket_table, id) : ticket_find(txn, text);
    if (!ticket || !id_equal(ticket->order_id, order->row.id))
        return txn_refuse(txn, &reason_invalid,
                          "Item %zu of \"tickets\" is not the id or code of a ticket in the order.",
                          number);
    if (ticket->state == TICKET_REFUNDED)
        return txn_refuse(txn, &already_refunded, "Ticket %s has already been taken back.",
                          ticket->code);
    return ticket;
}

const Order *refund_pick(Txn *txn, Picked picked, List *tickets)
{
    *tickets = (List){0};
    const Order *order = txn_need(txn, &order_table, picked.order);
    if (!order || order->state != ORDER_SOLD)
        return order ? order_refuse_state(txn, order) : NULL;
    size_t count = picked.tickets.count;
    *tickets = count ? (List){POOL_NEW(txn_pool(txn), const void *, count), count}
                     : refund_standing(txn, order);
    g_autoptr(GHashTable) seen = g_hash_table_new(id_hash, id_equal_at);
    for (size_t i = 0; i < count; i++) {
        const Ticket *ticket = pick_one(txn, order, picked.tickets.items[i], i + 1);
        if (!ticket)
            return NULL;
        if (!g_hash_table_add(seen, (void *)&ticket->row.id))
            return txn_refuse(txn, &reason_invalid, "Ticket %s is listed twice.", ticket->code);
        tickets->items[i] = ticket;
    }
    return order;
}

bool refund_check_unused(Txn *txn, List tickets, const char *advice)
{
    for (size_t i = 0; i < tickets.count; i++) {
        const Ticket *ticket = tickets.items[i];
        if (ticket->admitted_at)
            return txn_refuse(txn, &already_admitted, "Ticket %s has been used at the door. %s",
                              ticket->code, advice);
    }
    return true;
}

Money refund_end_tickets(Txn *txn, const Order *order, List tickets, Ending ending, Id by)
{
    if (!tickets.count)
        return 0;
    Money price = 0;
    int64_t freed = 0;
    for (size_t i = 0; i < tickets.count; i++) {
        Ticket *ticket = txn_edit(txn, &ticket_table, tickets.items[i]);
        freed += ticket->state == TICKET_VALID;
        price = money_add(price, ticket->charge.price);
        ticket->state = TICKET_REFUNDED;
        ticket->ending = ending;
        ticket->refunded_at = ending == ENDING_VOID ? txn_made_at(txn) : txn_now(txn);
        ticket->refunded_by = by;
        txn_put(txn, &ticket_table, ticket);
    }
    ticket_count_sold(txn, order->show, -freed);

    /* As seats do by themselves. The till may have voided the sale and sold the places again. */
    if (order->from_stock && !order->seats.count && freed)
        allotment_restore(txn, order->show, order->seller, freed);

    if ((int64_t)tickets.count == order->quantity || !refund_standing(txn, order).count) {
        Order *emptied = txn_edit(txn, &order_table, order);
        emptied->state = ORDER_REFUNDED;
        txn_put(txn, &order_table, emptied);
    }
    return price;
}

const Settlement *refund_settlement(Txn *txn, Id order, const Payback *payback)
{
    const Order *stored = txn_need(txn, &order_table, order);
    if (!stored)
        return NULL;
    Settlement *settlement = TXN_NEW(txn, Settlement);
    *settlement = (Settlement){*ticket_stored_sale(txn, stored), payback_shares(txn, payback)};
    return settlement;
}

const char *refund_describe(Txn *txn, const char *what, Id order)
{
    return pool_printf(txn_pool(txn), "The %s %s", what, order_name_for_audit(txn, order));
}

const char *refund_describe_picked(Txn *txn, const char *what, Picked picked)
{
    size_t count = picked.tickets.count;
    return refund_describe(txn,
                           count ? pool_printf(txn_pool(txn), "%s of %zu ticket%s in", what, count,
                                               text_plural((gint64)count))
                                 : pool_printf(txn_pool(txn), "%s of all tickets in", what),
                           picked.order);
}

static const void *refund(Txn *txn, const void *given)
{
    const RefundArgs *args = given;
    List tickets;
    const Order *order = refund_pick(txn, args->picked, &tickets);
    if (!order ||
        !(args->even_admitted ||
          refund_check_unused(txn, tickets, "To refund it anyway, give \"even_admitted\".")) ||
        !staff_need_supervisor(txn, "A refund"))
        return NULL;
    Payback payback = {{0}};
    Money price = refund_end_tickets(txn, order, tickets, ENDING_REFUND, ticket_clerk(txn));
    payback_now(txn, order, price, &payback);
    return refund_settlement(txn, order->row.id, &payback);
}

static const char *describe_refund(Txn *txn, const void *args)
{
    return refund_describe_picked(txn, "refund", *(const Picked *)args);
}

static const Field refund_fields[] = {PICKED_FIELDS(RefundArgs),
                                      FIELD(RefundArgs, even_admitted, BOOL)};
static const Shape refund_shape = SHAPE(RefundArgs, refund_fields);

const MutationType order_refund = {
    .action = {.name = "order.refund",
               .method = "POST",
               .route = "/orders/{order}/refund",
               .roles = ROLES_SELLERS,
               .args = &refund_shape,
               .result = &settlement_shape,
               .run = refund},
    .describe = describe_refund,
};

static const void *pay_out(Txn *txn, const void *args)
{
    const Order *order = txn_need(txn, &order_table, ((const ById *)args)->id);
    Payback payback = {{0}};
    if (order && !payback_settle(txn, order, &payback))
        return txn_refuse(txn, &nothing_owed, "Nothing is owed on this order.");
    return order ? refund_settlement(txn, order->row.id, &payback) : NULL;
}

static const char *describe_pay_out(Txn *txn, const void *args)
{
    return refund_describe(txn, "pay-out on", ((const ById *)args)->id);
}

const MutationType order_pay_out = {
    .action = {.name = "order.pay-out",
               .method = "POST",
               .route = "/orders/{order}/pay-out",
               .roles = ROLES_SELLERS,
               .args = &order_id_shape,
               .result = &settlement_shape,
               .run = pay_out},
    .describe = describe_pay_out,
};
