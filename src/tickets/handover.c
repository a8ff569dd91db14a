#include "tickets/handover.h"

#include "site/site.h"
#include "tickets/old_code.h"

const Reason reason_already_collected = {409, "already_collected", "The order was handed over"};
static const Reason ticket_clashes = {409, "ticket_clashes", "The ticket has no place"};

static const void *reprint(Txn *txn, const void *given)
{
    const ReprintArgs *args = given;
    List tickets;
    const Order *order = refund_pick(txn, args->picked, &tickets);
    for (size_t i = 0; order && i < tickets.count; i++) {
        Ticket *ticket = txn_edit(txn, &ticket_table, tickets.items[i]);
        if (ticket->state == TICKET_CLASH)
            return txn_refuse(txn, &ticket_clashes,
                              "Someone else has the place of ticket %s. Exchange or refund it.",
                              ticket->code);
        old_code_keep(txn, ticket);
        ticket->issue++;
        ticket_set_code(txn, ticket, NULL);
        txn_put(txn, &ticket_table, ticket);
    }
    return order ? ticket_stored_sale(txn, order) : NULL;
}

static const char *describe_reprint(Txn *txn, const void *args)
{
    return refund_describe_picked(txn, "reprint", *(const Picked *)args);
}

static const Field reprint_fields[] = {PICKED_FIELDS(ReprintArgs)};
static const Shape reprint_shape = SHAPE(ReprintArgs, reprint_fields);

const MutationType order_reprint = {
    .action = {.name = "order.reprint",
               .method = "POST",
               .route = "/orders/{order}/reprint",
               .roles = ROLES_SELLERS,
               .args = &reprint_shape,
               .result = &sale_shape,
               .run = reprint},
    .describe = describe_reprint,
};

static const void *collect(Txn *txn, const void *args)
{
    const Order *old = txn_need(txn, &order_table, ((const ById *)args)->id);
    if (!old || old->state != ORDER_SOLD)
        return old ? order_refuse_state(txn, old) : NULL;
    if (old->collected_at) {
        g_autofree char *when =
            clock_local(old->collected_at, site_zone(txn), "%a %-d %b at %H:%M");
        return txn_refuse(txn, &reason_already_collected,
                          "The tickets were collected on %s. A reprint would end those.", when);
    }
    Order *order = txn_edit(txn, &order_table, old);
    order->collected_at = txn_made_at(txn);
    return ticket_stored_sale(txn, txn_put(txn, &order_table, order));
}

static const char *describe_collect(Txn *txn, const void *args)
{
    return refund_describe(txn, "collection of", ((const ById *)args)->id);
}

const MutationType order_collect = {
    .action = {.name = "order.collect",
               .method = "POST",
               .route = "/orders/{order}/collect",
               .roles = ROLES_SELLERS,
               .args = &order_id_shape,
               .result = &sale_shape,
               .run = collect},
    .offline = CLASS_QUEUED,
    .describe = describe_collect,
};
