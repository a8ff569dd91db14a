#include "tickets/refund.h"

#include "site/staff.h"

static const void *refund(Txn *txn, const void *args)
{
    const Order *sold = txn_need(txn, &order_table, ((const ById *)args)->id);
    if (!sold || sold->state != ORDER_SOLD)
        return sold ? order_refuse_state(txn, sold) : NULL;
    if (!staff_need_supervisor(txn, "A refund"))
        return NULL;
    List tickets = txn_list(txn, (Scan){.index = &tickets_of_order, .key = sold->row.id});
    int64_t freed = 0;
    for (size_t i = 0; i < tickets.count; i++) {
        Ticket *ticket = txn_edit(txn, &ticket_table, tickets.items[i]);
        freed += ticket->state == TICKET_VALID;
        ticket->state = TICKET_REFUNDED;
        ticket->ending = ENDING_REFUND;
        ticket->refunded_at = txn_now(txn);
        ticket->refunded_by = ticket_clerk(txn);
        txn_put(txn, &ticket_table, ticket);
    }
    ticket_count_sold(txn, sold->show, -freed);
    payment_return(txn, sold->row.id, sold->total);
    Order *order = txn_edit(txn, &order_table, sold);
    order->state = ORDER_REFUNDED;
    return ticket_stored_sale(txn, txn_put(txn, &order_table, order));
}

static const char *describe(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "The refund of order %s",
                       id_text(((const ById *)args)->id).text);
}

const MutationType order_refund = {
    .action = {.name = "order.refund",
               .method = "POST",
               .route = "/orders/{order}/refund",
               .roles = ROLES_SELLERS,
               .args = &order_id_shape,
               .result = &sale_shape,
               .run = refund},
    .describe = describe,
};
