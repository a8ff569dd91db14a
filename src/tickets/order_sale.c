/* Selling: paying for a hold, and holding and paying in one step. */
#include "tickets/buyer.h"
#include "tickets/order.h"
#include "tickets/till.h"

const Reason reason_hold_expired = {409, "hold_expired", "The hold has run out"};

const Sale *order_complete(Txn *txn, const Order *held, List shares)
{
    if (held->state != ORDER_HELD && held->state != ORDER_EXPIRED)
        return order_refuse_state(txn, held);
    if (!order_is_live(txn, held)) {
        txn_then(txn, &order_expire, &(ById){held->row.id});
        return txn_refuse(txn, &reason_hold_expired,
                          "The hold ran out before payment; choose the seats again.");
    }
    if (!payment_check(txn, shares, held->total))
        return NULL;

    Order *order = txn_edit(txn, &order_table, held);
    order->state = ORDER_SOLD;
    order->tender = payment_tender_name(shares);
    order->seller = txn_actor(txn)->id;
    order->sold_at = txn_now(txn);
    order->expires_at = 0;
    order->origin = ID_NONE;
    txn_put(txn, &order_table, order);
    List tickets = ticket_make_all(txn, order);
    for (size_t i = 0; i < tickets.count; i++)
        txn_put(txn, &ticket_table, (void *)tickets.items[i]);
    ticket_count_sold(txn, order->show, order->quantity);
    buyer_send_link(txn, order, order->row.id);
    return ticket_sale(txn, order, tickets, payment_record_all(txn, order, shares));
}

static const void *pay_with(Txn *txn, const Order *order, Paying paying)
{
    List shares;
    return order && payment_shares(txn, paying, order->total, &shares)
               ? order_complete(txn, order, shares)
               : NULL;
}

static const void *pay(Txn *txn, const void *given)
{
    const PayArgs *args = given;
    const Order *held = txn_need(txn, &order_table, args->order);
    Order *order = held ? txn_edit(txn, &order_table, held) : NULL;
    if (order)
        order_set_buyer(txn, order, args->buyer);
    return pay_with(txn, order, args->paying);
}

static const char *describe_pay(Txn *txn, const void *args)
{
    const Order *order = txn_get(txn, &order_table, ((const PayArgs *)args)->order);
    return order ? ticket_describe_sale(txn, order->show, order->quantity) : "A payment";
}

static const Field pay_fields[] = {
    FIELD(PayArgs, order, ID, .required = true, .names_row_of = &order_table),
    PAYING_FIELDS(PayArgs),
    BUYER_FIELDS(PayArgs),
};
static const Shape pay_shape = SHAPE(PayArgs, pay_fields);

const MutationType order_pay = {
    .action = {.name = "order.pay",
               .method = "POST",
               .route = "/orders/{order}/pay",
               .roles = ROLES_SELLERS,
               .args = &pay_shape,
               .result = &sale_shape,
               .run = pay},
    .describe = describe_pay,
};

static const void *sell(Txn *txn, const void *given)
{
    const SellArgs *args = given;
    return pay_with(txn, order_take(txn, &args->wish, args->terms, args->buyer), args->paying);
}

static const char *describe_sell(Txn *txn, const void *args)
{
    const Wish *wish = args;
    return ticket_describe_sale(txn, wish->show, wish_count(wish));
}

static const Field sell_fields[] = {PAYING_FIELDS(SellArgs), TERMS_FIELDS(SellArgs),
                                    BUYER_FIELDS(SellArgs)};
static const Shape sell_shape = SHAPE(SellArgs, sell_fields, .base = &wish_shape);

const MutationType order_sell = {
    .action = {.name = "order.sell",
               .method = "POST",
               .route = "/shows/{show}/sales",
               .roles = ROLES_SELLERS,
               .args = &sell_shape,
               .result = &sale_shape,
               .run = sell},
    .creates = true,
    .prepare = till_prepare_sale,
    .describe = describe_sell,
};
