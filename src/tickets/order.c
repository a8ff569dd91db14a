#include "tickets/order.h"

#include "tickets/stock.h"
#include "tickets/till.h"

static const Reason hold_expired = {409, "hold_expired", "The hold has run out"};
static const Reason wrong_state = {409, "wrong_state", "The order is not in a state for this"};

const char *const tender_names[] = {"cash", NULL};

static const void *refuse_state(Txn *txn, const Order *order)
{
    const Field *state = shape_field(&order_shape, "state");
    return txn_refuse(txn, &wrong_state, "The order is %s.", state->names[order->state]);
}

const Order *order_end_hold(Txn *txn, const Order *old, OrderState state)
{
    if (old->state != ORDER_HELD)
        return old;
    Order *order = txn_edit(txn, &order_table, old);
    order->state = state;
    return txn_put(txn, &order_table, order);
}

static const Order *take(Txn *txn, const Wish *wish)
{
    House house;
    Order *order = TXN_NEW(txn, Order);
    if (!seatmap_need(txn, wish->show, &house) ||
        !txn_claim_id(txn, &order_table, wish->id, &order->row.id) ||
        !wish_grant(txn, house, wish, &order->seats))
        return NULL;
    order->show = wish->show;
    order->quantity = wish_count(wish);
    order->total = money_times(house.show->price, order->quantity);
    order->seller = txn_actor(txn)->id;
    order->expires_at = txn_now(txn) + SECONDS(house.show->hold_seconds);
    txn_put(txn, &order_table, order);
    stock_recall_if_low(txn, house);
    return order;
}

static const void *hold(Txn *txn, const void *given)
{
    const HoldArgs *args = given;
    if (!id_is_none(args->replaces)) {
        const Order *old = txn_need(txn, &order_table, args->replaces);
        if (!old)
            return NULL;
        order_end_hold(txn, old, ORDER_RELEASED);
    }
    const Order *order = take(txn, &args->wish);
    return order ? ticket_sale(txn, order, (List){0}) : NULL;
}

static bool prepare_hold(Txn *txn, const void *args, bool online)
{
    if (online)
        till_make_way(txn, args);
    return false;
}

static const Field hold_fields[] = {FIELD(HoldArgs, replaces, ID)};
static const Shape hold_shape = SHAPE(HoldArgs, hold_fields, .base = &wish_shape);

const MutationType order_hold = {
    .action = {.name = "order.hold",
               .method = "POST",
               .route = "/shows/{show}/holds",
               .roles = ROLES_SELLERS,
               .args = &hold_shape,
               .result = &sale_shape,
               .run = hold},
    .creates = true,
    .unreported = true,
    .prepare = prepare_hold,
};

/* Holds that expire later were granted in the knowledge of this one, or of its having lapsed. */
static bool has_room(House house, const Order *order)
{
    int64_t excess =
        house.show->sold + house.map->allotted + house.map->held - house.show->capacity;
    for (GList *at = house.map->holds.head; at && excess > 0; at = at->next) {
        const Claim *earlier = at->data;
        if (id_equal(earlier->id, order->row.id))
            break;
        excess -= earlier->count;
    }
    return excess <= 0;
}

/* The time alone is not enough: after the clock is set back, a lapsed hold looks live again. */
static bool is_live(Txn *txn, House house, const Order *order)
{
    for (size_t i = 0; i < order->seats.count; i++) {
        const SeatClaims *seat = &house.map->seats[order->seats.at[i]];
        if (seat->allotment || !id_is_none(seat->ticket) || !seat->hold ||
            !id_equal(seat->hold->id, order->row.id))
            return false;
    }
    return txn_now(txn) < order->expires_at && (order->seats.count || has_room(house, order));
}

static const void *issue(Txn *txn, const Order *held, Tender tender)
{
    House house;
    if (!seatmap_need(txn, held->show, &house))
        return NULL;
    if (held->state != ORDER_HELD && held->state != ORDER_EXPIRED)
        return refuse_state(txn, held);
    if (held->state == ORDER_EXPIRED || !is_live(txn, house, held)) {
        txn_then(txn, &order_expire, &(ById){held->row.id});
        return txn_refuse(txn, &hold_expired,
                          "The hold ran out before payment; choose the seats again.");
    }

    Order *order = txn_edit(txn, &order_table, held);
    order->state = ORDER_SOLD;
    order->tender = tender_names[tender];
    order->seller = txn_actor(txn)->id;
    order->sold_at = txn_now(txn);
    order->expires_at = 0;
    txn_put(txn, &order_table, order);
    List tickets = ticket_make_all(txn, order, order->total / order->quantity);
    for (size_t i = 0; i < tickets.count; i++)
        txn_put(txn, &ticket_table, (void *)tickets.items[i]);
    ticket_count_sold(txn, order->show, order->quantity);
    return ticket_sale(txn, order, tickets);
}

static const void *pay(Txn *txn, const void *given)
{
    const PayArgs *args = given;
    const Order *order = txn_need(txn, &order_table, args->order);
    return order ? issue(txn, order, args->tender) : NULL;
}

static const char *describe_pay(Txn *txn, const void *args)
{
    const Order *order = txn_get(txn, &order_table, ((const PayArgs *)args)->order);
    return order ? ticket_describe_sale(txn, order->show, order->quantity) : "A payment";
}

static const Field pay_fields[] = {
    FIELD(PayArgs, order, ID, .required = true, .names_row_of = &order_table),
    FIELD(PayArgs, tender, ENUM, .names = tender_names, .required = true),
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
    const Order *order = take(txn, &args->wish);
    return order ? issue(txn, order, args->tender) : NULL;
}

static const char *describe_sell(Txn *txn, const void *args)
{
    const Wish *wish = args;
    return ticket_describe_sale(txn, wish->show, MAX(wish_count(wish), 0));
}

static const Field sell_fields[] = {
    FIELD(SellArgs, tender, ENUM, .names = tender_names, .required = true)};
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

static const Field by_order_fields[] = {{.name = "order",
                                         .kind = FIELD_ID,
                                         .offset = offsetof(ById, id),
                                         .required = true,
                                         .names_row_of = &order_table}};
static const Shape by_order_shape = SHAPE(ById, by_order_fields);

static const Order *named_order(Txn *txn, const void *args)
{
    return txn_need(txn, &order_table, ((const ById *)args)->id);
}

static List tickets_of(Txn *txn, const Order *order)
{
    return txn_list(txn, (Scan){.index = &tickets_of_order, .key = order->row.id});
}

static const void *release(Txn *txn, const void *args)
{
    const Order *order = named_order(txn, args);
    if (order && order->sold_at)
        return refuse_state(txn, order);
    return order ? ticket_sale(txn, order_end_hold(txn, order, ORDER_RELEASED), (List){0}) : NULL;
}

const MutationType order_release = {
    .action = {.name = "order.release",
               .method = "POST",
               .route = "/orders/{order}/release",
               .roles = ROLES_SELLERS,
               .args = &by_order_shape,
               .result = &sale_shape,
               .run = release},
    .offline = CLASS_QUEUED,
    .unreported = true,
};

static const void *refund(Txn *txn, const void *args)
{
    const Order *sold = named_order(txn, args);
    if (!sold || sold->state != ORDER_SOLD)
        return sold ? refuse_state(txn, sold) : NULL;
    List tickets = tickets_of(txn, sold);
    int64_t freed = 0;
    for (size_t i = 0; i < tickets.count; i++) {
        Ticket *ticket = txn_edit(txn, &ticket_table, tickets.items[i]);
        freed += ticket->state == TICKET_VALID;
        ticket->state = TICKET_REFUNDED;
        tickets.items[i] = txn_put(txn, &ticket_table, ticket);
    }
    ticket_count_sold(txn, sold->show, -freed);
    Order *order = txn_edit(txn, &order_table, sold);
    order->state = ORDER_REFUNDED;
    return ticket_sale(txn, txn_put(txn, &order_table, order), tickets);
}

static const char *describe_refund(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "The refund of order %s",
                       id_text(((const ById *)args)->id).text);
}

const MutationType order_refund = {
    .action = {.name = "order.refund",
               .method = "POST",
               .route = "/orders/{order}/refund",
               .roles = ROLES_SELLERS,
               .args = &by_order_shape,
               .result = &sale_shape,
               .run = refund},
    .describe = describe_refund,
};

static const void *expire(Txn *txn, const void *args)
{
    const Order *order = named_order(txn, args);
    return order && order->expires_at <= txn_now(txn) ? order_end_hold(txn, order, ORDER_EXPIRED)
                                                      : order;
}

const MutationType order_expire = {
    .action = {
        .name = "order.expire", .args = &by_order_shape, .result = &order_shape, .run = expire}};

static const void *get(Txn *txn, const void *args)
{
    const Order *stored = named_order(txn, args);
    if (!stored)
        return NULL;
    Order order = *stored;
    if (order.state == ORDER_HELD && order.expires_at <= txn_now(txn))
        order.state = ORDER_EXPIRED;
    return ticket_sale(txn, &order, tickets_of(txn, &order));
}

const Action order_query = {.name = "order",
                            .method = "GET",
                            .route = "/orders/{order}",
                            .roles = ROLES_SELLERS,
                            .args = &by_order_shape,
                            .result = &sale_shape,
                            .run = get};
