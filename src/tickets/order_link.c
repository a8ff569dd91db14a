#include "tickets/order_link.h"

#include "site/pause.h"
#include "tickets/buyer.h"
#include "tickets/handover.h"

static const Reason link_replaced = {401, "link_replaced", "The link has been replaced"};

typedef struct {
    Row row;
    Id order_id, replaced_by;
} OrderLink;

static const Field link_fields[] = {ROW_ID, FIELD(OrderLink, order_id, ID),
                                    FIELD(OrderLink, replaced_by, ID)};
static const Shape link_shape = SHAPE(OrderLink, link_fields);
const Table order_link_table = {.name = "order_links", .noun = "link", .shape = &link_shape};

const Order *order_link_follow(Txn *txn, Id link)
{
    const Order *order = txn_get(txn, &order_table, link);
    /* Only a sale's link is ever replaced, so a rush of holds reads nothing more. */
    if (order && !order->sold_at)
        return order;
    const OrderLink *stored = txn_get(txn, &order_link_table, link);
    if (stored && !id_is_none(stored->replaced_by))
        return txn_refuse(txn, &link_replaced,
                          "The box office has replaced this link. Use the newest that you got.");
    return txn_need(txn, &order_table, stored ? stored->order_id : link);
}

static Id latest_link(Txn *txn, Id order)
{
    Id id = order;
    for (const OrderLink *link;
         (link = txn_get(txn, &order_link_table, id)) && !id_is_none(link->replaced_by);)
        id = link->replaced_by;
    return id;
}

static void put_link(Txn *txn, OrderLink link)
{
    txn_put(txn, &order_link_table, txn_edit(txn, &order_link_table, &link));
}

/* When it runs again after a restore, the new codes may have come back with the tickets. */
static bool has_new_codes(Txn *txn, const Order *order)
{
    List tickets = txn_is_echo(txn) ? refund_standing(txn, order) : (List){0};
    for (size_t i = 0; i < tickets.count; i++)
        if (((const Ticket *)tickets.items[i])->issue == 1)
            return false;
    return tickets.count;
}

static const void *relink(Txn *txn, const void *args)
{
    Id id = ((const ById *)args)->id, fresh = txn_new_id(txn);
    const Order *old = txn_need(txn, &order_table, id);
    if (!old || (!has_new_codes(txn, old) &&
                 !order_reprint.action.run(txn, &(ReprintArgs){.picked.order = id})))
        return NULL;
    txn_mark_sensitive(txn);
    put_link(txn,
             (OrderLink){.row.id = latest_link(txn, id), .order_id = id, .replaced_by = fresh});
    put_link(txn, (OrderLink){.row.id = fresh, .order_id = id});
    Order *order = txn_edit(txn, &order_table, old);
    order->collected_at = order->collected_at ? order->collected_at : txn_now(txn);
    buyer_send_link(txn, order, fresh);
    return ticket_stored_sale(txn, txn_put(txn, &order_table, order));
}

static const char *describe(Txn *txn, const void *args)
{
    return refund_describe(txn, "new link to", ((const ById *)args)->id);
}

const MutationType order_relink = {
    .action = {.name = "order.relink",
               .method = "POST",
               .route = "/orders/{order}/relink",
               .roles = ROLES_SELLERS,
               .args = &order_id_shape,
               .result = &sale_shape,
               .run = relink},
    .describe = describe,
};
