/* Reading an order. */

#include "tickets/order.h"
#include "tickets/payback.h"

Order order_as_now(const Txn *txn, const Order *stored)
{
    Order order = *stored;
    if (order.state == ORDER_HELD && order.expires_at <= txn_now(txn))
        order.state = ORDER_EXPIRED;
    return order;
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
