#include "tickets/order.h"

#include "base/text.h"
#include "tickets/show.h"
#include "tickets/stock.h"
#include "tickets/till.h"

static const Reason wrong_state = {409, "wrong_state", "The order is not in a state for this"};

const void *order_refuse_state(Txn *txn, const Order *order)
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
    order->origin = ID_NONE;
    return txn_put(txn, &order_table, order);
}

/* Not stored yet. */
static Order *draw_up(Txn *txn, const Wish *wish, Terms terms, Buyer buyer, const Order *former)
{
    House house;
    Order *order = TXN_NEW(txn, Order);
    if (!seatmap_need(txn, wish->show, &house) ||
        !txn_claim_id(txn, &order_table, wish->id, &order->row.id) ||
        !wish_grant(txn, house, wish, &order->seats))
        return NULL;
    order->show = wish->show;
    order->quantity = wish_count(wish);
    if (!price_order_after(txn, house.show, terms, order, former))
        return NULL;
    order_set_buyer(txn, order, buyer);
    order->seller = txn_actor(txn)->id;
    order->expires_at = txn_now(txn) + SECONDS(house.show->hold_seconds);
    return order;
}

static const Order *put_hold(Txn *txn, Order *order)
{
    House house;
    if (!order || !seatmap_open(txn, order->show, &house))
        return NULL;
    txn_put(txn, &order_table, order);
    stock_recall_if_low(txn, house);
    return order;
}

const Order *order_take(Txn *txn, const Wish *wish, Terms terms, Buyer buyer)
{
    return put_hold(txn, draw_up(txn, wish, terms, buyer, NULL));
}

static bool reserve(Txn *txn, Order *order, Time until)
{
    if (!order->name)
        return txn_refuse(txn, &reason_invalid, "A reservation needs a \"name\".");
    if (until <= txn_now(txn))
        return txn_refuse(txn, &reason_invalid, "\"until\" must be in the future.");
    order->expires_at = until;
    return true;
}

static const void *hold(Txn *txn, const void *given)
{
    const HoldArgs *args = given;
    const Order *former = NULL;
    if (!id_is_none(args->replaces)) {
        const Order *old = txn_need(txn, &order_table, args->replaces);
        if (!old)
            return NULL;
        former = order_is_live(txn, old) ? old : NULL;
        order_end_hold(txn, old, ORDER_RELEASED);
    }
    Order *order = draw_up(txn, &args->wish, args->terms, args->buyer, former);
    if (!order || (args->until && !reserve(txn, order, args->until)) || !put_hold(txn, order))
        return NULL;
    return ticket_stored_sale(txn, order);
}

static bool prepare_hold(Txn *txn, const void *args, bool online)
{
    if (online)
        till_make_way(txn, args);
    return false;
}

static const char *describe_hold(Txn *txn, const void *given)
{
    const HoldArgs *args = given;
    bool has_comp = false;
    for (size_t i = 0; i < args->terms.types.count; i++)
        has_comp |= price_same_name(args->terms.types.items[i], PRICE_COMP);
    int64_t count = wish_count(&args->wish);
    return pool_printf(txn_pool(txn), "A hold of %d place%s%s%s for %s", (int)count,
                       text_plural(count), has_comp ? " with a comp" : "",
                       args->terms.discount > 0 ? " at a discount" : "",
                       show_name(txn, args->wish.show));
}

static const Field hold_fields[] = {FIELD(HoldArgs, replaces, ID), TERMS_FIELDS(HoldArgs),
                                    BUYER_FIELDS(HoldArgs), FIELD(HoldArgs, until, TIME)};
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
    .describe = describe_hold,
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
bool order_is_live(Txn *txn, const Order *order)
{
    House house;
    if (order->state != ORDER_HELD || !seatmap_open(txn, order->show, &house) ||
        house.show->cancelled_at)
        return false;
    for (size_t i = 0; i < order->seats.count; i++) {
        const SeatLayers *seat = &house.map->layers[order->seats.at[i]];
        if (seat->allotment || !id_is_none(house.map->tickets[order->seats.at[i]]) || !seat->hold ||
            !id_equal(seat->hold->id, order->row.id))
            return false;
    }
    return txn_now(txn) < order->expires_at && (order->seats.count || has_room(house, order));
}

static const Field by_order_fields[] = {{.name = "order",
                                         .kind = FIELD_ID,
                                         .offset = offsetof(ById, id),
                                         .required = true,
                                         .names_row_of = &order_table}};
const Shape order_id_shape = SHAPE(ById, by_order_fields);

static const Order *named_order(Txn *txn, const void *args)
{
    return txn_need(txn, &order_table, ((const ById *)args)->id);
}

static const void *release(Txn *txn, const void *args)
{
    const Order *order = named_order(txn, args);
    if (order && order->sold_at)
        return order_refuse_state(txn, order);
    return order ? ticket_stored_sale(txn, order_end_hold(txn, order, ORDER_RELEASED)) : NULL;
}

const MutationType order_release = {
    .action = {.name = "order.release",
               .method = "POST",
               .route = "/orders/{order}/release",
               .roles = ROLES_SELLERS,
               .args = &order_id_shape,
               .result = &sale_shape,
               .run = release},
    .offline = CLASS_QUEUED,
    .unreported = true,
};

static const void *expire(Txn *txn, const void *args)
{
    const Order *order = named_order(txn, args);
    return order && order->expires_at <= txn_now(txn) ? order_end_hold(txn, order, ORDER_EXPIRED)
                                                      : order;
}

const MutationType order_expire = {
    .action = {
        .name = "order.expire", .args = &order_id_shape, .result = &shape_empty, .run = expire}};
