#include "kiosk/pickup.h"

#include "kiosk/code.h"
#include "kiosk/envelope.h"
#include "kiosk/sight.h"
#include "model/json.h"
#include "site/inbox.h"
#include "site/site.h"
#include "site/terminal.h"
#include "tickets/handover.h"
#include "tickets/order.h"

#include <stdlib.h>

static const char *const reasons[] = {
    [PICKUP_UNKNOWN] = "No order has this code. Check it, or ask at the box office.",
    [PICKUP_UNPAID] = "This order has not been paid for. Please ask at the box office.",
    [PICKUP_COLLECTED] = "These tickets have been collected. Please ask at the box office.",
    [PICKUP_REFUNDED] = "This order has been refunded or exchanged.",
    [PICKUP_CANCELLED] = "The show has been cancelled. Please ask at the box office.",
    [PICKUP_ASK] = "These tickets cannot be printed here. Please ask at the box office.",
};

/* The same for the same valid tickets in any order. A reprint changes it. */
static Id digest_of(List tickets)
{
    Id digest = ID_NONE;
    for (size_t i = 0; i < tickets.count; i++) {
        const Ticket *ticket = tickets.items[i];
        Id own = ticket->state == TICKET_VALID ? id_of_text(ID_NONE, ticket->code) : ID_NONE;
        for (size_t at = 0; at < sizeof own.bytes; at++)
            digest.bytes[at] ^= own.bytes[at];
    }
    return digest;
}

static Parcel *unpack(Txn *txn, const Show *show, const Ticket *seen, const Key *key)
{
    const char *text = envelope_unlock(seen->code, key, txn_pool(txn));
    Parcel *parcel =
        text ? json_read_text(&parcel_shape, text, JSON_LENIENT, txn_pool(txn), NULL) : NULL;
    if (!parcel)
        return NULL;
    Ticket *ticket = &parcel->labelled.ticket;
    ticket->row = seen->row;
    ticket->show = seen->show;
    ticket->seat = seen->seat;
    ticket->sold_at = seen->sold_at;
    parcel->labelled.label = ticket_label(txn, show, ticket);
    return parcel;
}

/* False when a ticket that stands cannot be handed over. */
static bool unpack_all(Txn *txn, const Show *show, const Key *key, Pickup *pickup)
{
    List seen = txn_list(txn, (Scan){.index = &tickets_of_order, .key = pickup->args.alias});
    List tickets = {POOL_NEW(txn_pool(txn), const void *, seen.count), 0};
    Order *order = &pickup->sale.order;
    for (size_t i = 0; i < seen.count; i++) {
        if (((const Ticket *)seen.items[i])->state == TICKET_REFUNDED)
            continue;
        const Parcel *parcel = unpack(txn, show, seen.items[i], key);
        if (!parcel)
            return false;
        const Ticket *ticket = &parcel->labelled.ticket;
        tickets.items[tickets.count++] = parcel;
        pickup->args.veiled = parcel->veiled;
        order->row.id = ticket->order_id;
        order->sold_at = ticket->sold_at;
        order->total = money_add(order->total, ticket->charge.price);
    }
    if (!tickets.count)
        return false;
    qsort(tickets.items, tickets.count, sizeof *tickets.items, ticket_by_seat);
    order->quantity = (int64_t)tickets.count;
    pickup->sale.tickets = tickets;
    pickup->args.digest = digest_of(tickets);
    return true;
}

static PickupState look(Txn *txn, const char *code, Pickup *pickup)
{
    pickup->args.alias = code_alias(code);
    const Order *order = txn_get(txn, &order_table, pickup->args.alias);
    const Show *show = order ? txn_get(txn, &show_table, order->show) : NULL;
    if (!show)
        return PICKUP_UNKNOWN;
    if (show->cancelled_at)
        return PICKUP_CANCELLED;
    if (order->state != ORDER_SOLD)
        return order->state == ORDER_REFUNDED ? PICKUP_REFUNDED : PICKUP_UNPAID;
    pickup->sale.order = *order;
    Key key = code_key(code);
    bool is_whole = unpack_all(txn, show, &key, pickup);
    return order->collected_at ? PICKUP_COLLECTED : is_whole ? PICKUP_READY : PICKUP_ASK;
}

const Pickup *pickup_open(Txn *txn, const char *typed_code)
{
    Pickup *pickup = TXN_NEW(txn, Pickup);
    pickup->state = look(txn, typed_code, pickup);
    pickup->why = reasons[pickup->state];
    return pickup;
}

static const void *mark(Txn *txn, const Order *old)
{
    Order *order = txn_edit(txn, &order_table, old);
    order->collected_at = txn_made_at(txn);
    return txn_put(txn, &order_table, order);
}

static const void *predict(Txn *txn, const void *args)
{
    const Order *order = txn_need(txn, &order_table, ((const PickupArgs *)args)->alias);
    if (order && order->collected_at)
        return txn_refuse(txn, &reason_already_collected, "%s", reasons[PICKUP_COLLECTED]);
    return order ? mark(txn, order) : NULL;
}

static const char *objection(Txn *txn, const Order *order, Id digest)
{
    const Show *show = txn_get(txn, &show_table, order->show);
    List tickets = txn_list(txn, (Scan){.index = &tickets_of_order, .key = order->row.id});
    if (show && show->cancelled_at)
        return "the show had been cancelled";
    if (!id_equal(digest, digest_of(tickets)))
        return "some had been refunded, exchanged or reprinted. The door refuses those";
    if (!order->collected_at)
        return NULL;
    g_autofree char *when = clock_local(order->collected_at, site_zone(txn), "%a %-d %b at %H:%M");
    return pool_printf(txn_pool(txn), "they were also collected on %s. Each admits only once",
                       when);
}

static const void *collect(Txn *txn, const void *given)
{
    const PickupArgs *args = given;
    const Order *order = txn_get(txn, &order_table, code_veil(txn, args->alias, args->veiled));
    if (!order || !id_equal(code_alias_of(txn, order->row.id), args->alias))
        return txn_refuse(txn, &reason_not_found, "No order has that code.");
    const char *why = objection(txn, order, args->digest);
    if (why)
        inbox_add(txn, INBOX_CLASH, "%s handed over the tickets of %s, but %s.",
                  terminal_name(txn, txn_actor(txn)->id), order_name_with_show(txn, order->row.id),
                  why);
    return order->collected_at || order->state != ORDER_SOLD ? order : mark(txn, order);
}

static const char *describe(Txn *txn, const void *args G_GNUC_UNUSED)
{
    return pool_printf(txn_pool(txn), "A collection of tickets at %s",
                       terminal_name(txn, txn_actor(txn)->id));
}

static const Field collect_fields[] = {FIELD(PickupArgs, alias, ID, .required = true),
                                       FIELD(PickupArgs, veiled, ID, .required = true),
                                       FIELD(PickupArgs, digest, ID, .required = true)};
static const Shape collect_shape = SHAPE(PickupArgs, collect_fields);

const MutationType pickup_collect = {
    .action = {.name = "kiosk.collect",
               .roles = ROLE_SET(ROLE_KIOSK),
               .args = &collect_shape,
               .result = &shape_empty,
               .run = collect},
    .offline = CLASS_FACT,
    .predict = predict,
    .describe = describe,
};

typedef struct {
    const char *code;
} Told;

static const void *tell(Txn *txn, const void *args)
{
    Id order = ((const ById *)args)->id;
    Told *told = TXN_NEW(txn, Told);
    told->code = code_of_order(txn, order);
    return txn_need(txn, &order_table, order) ? told : NULL;
}

static const Field told_fields[] = {FIELD(Told, code, TEXT)};
static const Shape told_shape = SHAPE(Told, told_fields);

const Action pickup_code_query = {.name = "order.code",
                                  .method = "GET",
                                  .route = "/orders/{order}/code",
                                  .roles = ROLES_SELLERS,
                                  .args = &order_id_shape,
                                  .result = &told_shape,
                                  .run = tell};
