/* Reading an order, and naming it for a person. */
#include "base/text.h"
#include "tickets/order.h"
#include "tickets/payback.h"
#include "tickets/show.h"

Order order_as_now(const Txn *txn, const Order *stored)
{
    Order order = *stored;
    if (order.state == ORDER_HELD && order.expires_at <= txn_now(txn))
        order.state = ORDER_EXPIRED;
    return order;
}

static const char *places_of(Txn *txn, const Order *order)
{
    const Show *show = order->seats.count ? txn_get(txn, &show_table, order->show) : NULL;
    return show ? hall_seat_names(txn, show->hall, order->seats)
                : pool_printf(txn_pool(txn), "%d place%s", (int)order->quantity,
                              text_plural(order->quantity));
}

const char *order_name(Txn *txn, const Order *order)
{
    Pool *pool = txn_pool(txn);
    List tickets =
        txn_list(txn, (Scan){.index = &tickets_of_order, .key = order->row.id, .limit = 1});
    const char *whose = order->name ? pool_printf(pool, "%s's", order->name) : "the";
    const char *handle = "";
    if (tickets.count)
        handle = pool_printf(pool, ", ticket %s", ((const Ticket *)tickets.items[0])->code);
    else if (!order->name)
        handle = pool_printf(pool, ", id %s", id_text(order->row.id).text);
    return pool_printf(pool, "%s order (%s%s)", whose, places_of(txn, order), handle);
}

const char *order_name_with_show(Txn *txn, Id id)
{
    const Order *order = txn_get(txn, &order_table, id);
    return order ? pool_printf(txn_pool(txn), "%s for %s", order_name(txn, order),
                               show_name(txn, order->show))
                 : pool_printf(txn_pool(txn), "the unknown order %s", id_text(id).text);
}

static const Field detail_fields[] = {
    {.name = "contact", .kind = FIELD_TEXT, .offset = offsetof(Order, contact)},
    FIELD(OrderDetail, owed, INT),
};
static const Shape detail_shape = SHAPE(OrderDetail, detail_fields, .base = &sale_shape);

const OrderDetail *order_detail(Txn *txn, const Order *stored)
{
    Order order = order_as_now(txn, stored);
    OrderDetail *detail = TXN_NEW(txn, OrderDetail);
    detail->sale = *ticket_stored_sale(txn, &order);
    detail->owed = payback_owed(txn, &order);
    return detail;
}

static const void *get(Txn *txn, const void *args)
{
    const Order *stored = txn_need(txn, &order_table, ((const ById *)args)->id);
    return stored ? order_detail(txn, stored) : NULL;
}

const Action order_query = {.name = "order",
                            .method = "GET",
                            .route = "/orders/{order}",
                            .roles = ROLES_SELLERS,
                            .args = &order_id_shape,
                            .result = &detail_shape,
                            .run = get};
