/* Tickets and payments are only ever added, a ticket is taken back once, and its issue rises. */
#include "cards/stray.h"
#include "recovery/salvage.h"
#include "tickets/admission.h"
#include "tickets/allotment.h"
#include "tickets/cancel.h"
#include "tickets/record.h"
#include "tickets/refund.h"

/* Places that were sold cannot also have been a till's, whatever the backup says. */
static void free_places(Txn *txn, House house, const Order *order, int64_t count)
{
    if (order->from_stock) {
        Actor sender = txn_act_as(txn, (Actor){.id = order->seller});
        allotment_draw(txn, house.map, count);
        txn_act_as(txn, sender);
    }
    int64_t lacking = house.show->sold + house.map->allotted + count - house.show->capacity;
    List all = txn_list(txn, (Scan){.index = &allotments_of_show, .key = order->show});
    for (size_t i = 0; i < all.count && lacking > 0; i++) {
        Actor sender = txn_act_as(txn, (Actor){.id = ((const Allotment *)all.items[i])->terminal});
        lacking -= allotment_draw(txn, house.map, lacking);
        txn_act_as(txn, sender);
    }
}

static void advance_ticket(Txn *txn, const Ticket *old, const Ticket *lost)
{
    Ticket *ticket = txn_edit(txn, &ticket_table, old);
    if (lost->issue > old->issue) {
        ticket->issue = lost->issue;
        ticket_set_code(txn, ticket, lost->code);
    }
    if (lost->state == TICKET_REFUNDED && old->state != TICKET_REFUNDED) {
        ticket_count_sold(txn, old->show, -(old->state == TICKET_VALID));
        ticket->state = TICKET_REFUNDED;
        ticket->ending = lost->ending;
        ticket->refunded_at = lost->refunded_at;
        ticket->refunded_by = lost->refunded_by;
    }
    if (ticket->issue != old->issue || ticket->state != old->state)
        txn_put(txn, &ticket_table, ticket);
}

static bool take_tickets(Txn *txn, const Order *order, List tickets, const Show *as_sold)
{
    House house;
    List added = {POOL_NEW(txn_pool(txn), const void *, tickets.count), 0};
    if (!seatmap_need(txn, order->show, &house))
        return false;
    for (size_t i = 0; i < tickets.count; i++) {
        Ticket *lost = (Ticket *)tickets.items[i];
        const Ticket *old = txn_get(txn, &ticket_table, lost->row.id);
        if (!id_equal((old ? old : lost)->order_id, order->row.id) || lost->charge.price < 0)
            return salvage_refuse(txn, "A ticket is not the order's.");
        if (old) {
            advance_ticket(txn, old, lost);
            continue;
        }
        bool is_seated = lost->seat != INT_NONE;
        if (is_seated && ((size_t)lost->seat >= house.map->seat_count ||
                          !id_equal(as_sold->hall, house.show->hall)))
            return salvage_refuse(txn, "It was sold under another seat plan. The guest has paid.");
        lost->show = order->show;
        lost->admitted_at = admission_meet(txn, lost->row.id);
        ticket_set_code(txn, lost, lost->code);
        if (lost->state == TICKET_VALID)
            added.items[added.count++] = lost;
        else
            txn_put(txn, &ticket_table, lost);
    }
    if (!added.count || !seatmap_need(txn, order->show, &house))
        return !added.count;
    if (!house.map->seat_count)
        free_places(txn, house, order, (int64_t)added.count);
    record_place(txn, house, order, added);
    cancel_note_sale(txn, house.show);
    return true;
}

static void take_payments(Txn *txn, const Order *order, List payments)
{
    for (size_t i = 0; i < payments.count; i++) {
        Payment *payment = (Payment *)payments.items[i];
        if (txn_get(txn, &payment_table, payment->row.id))
            continue;
        bool is_stripes = payment->share.tender == TENDER_STRIPE;
        payment->order_id = order->row.id;
        /* A refund is sought at Stripe by this id before it is asked for. */
        payment->due_at = is_stripes && payment->share.amount < 0 ? txn_now(txn) : 0;
        txn_put(txn, &payment_table, payment);
        if (is_stripes && payment->share.amount > 0)
            card_adopt(txn, payment);
    }
}

static bool balances(Txn *txn, const Order *order, List standing)
{
    Money balance = 0;
    List payments = payment_list(txn, order->row.id);
    for (size_t i = 0; i < payments.count; i++)
        balance += ((const Payment *)payments.items[i])->share.amount;
    for (size_t i = 0; i < standing.count; i++)
        balance -= ((const Ticket *)standing.items[i])->charge.price;
    return !balance || salvage_refuse(txn, "It has been paid or refunded again since. See whether "
                                           "money changed hands twice.");
}

static bool are_sound(List payments)
{
    for (size_t i = 0; i < payments.count; i++) {
        Share share = ((const Payment *)payments.items[i])->share;
        if (share.amount == INT_NONE ||
            (share.tender == TENDER_STRIPE &&
             !g_regex_match_simple("^\\w{1,255}\\z", share.reference ? share.reference : "", 0, 0)))
            return false;
    }
    return true;
}

bool salvage_orders(Txn *txn, const Bundle *bundle)
{
    List orders = bundle_rows(bundle, &order_table), shows = bundle_rows(bundle, &show_table);
    if (!orders.count)
        return true;
    Order *lost = (Order *)orders.items[0];
    List payments = bundle_rows(bundle, &payment_table);
    const Order *old = txn_get(txn, &order_table, lost->row.id);
    if (!shows.count || !lost->sold_at || !are_sound(payments) ||
        (old && !id_equal(old->show, lost->show)) || id_equal(lost->exchanged_from, lost->row.id))
        return salvage_refuse(txn, "It is not a whole sale.");
    Order *order = old && old->sold_at ? txn_edit(txn, &order_table, old) : lost;
    if (old)
        order_end_hold(txn, old, ORDER_RELEASED);
    if (order == lost)
        order_set_buyer(txn, order, (Buyer){lost->name, lost->contact});
    if (!take_tickets(txn, order, bundle_rows(bundle, &ticket_table), shows.items[0]))
        return false;
    take_payments(txn, order, payments);
    List standing = refund_standing(txn, order);
    order->state = standing.count ? ORDER_SOLD : ORDER_REFUNDED;
    order->collected_at = order->collected_at ? order->collected_at : lost->collected_at;
    txn_put(txn, &order_table, order);
    return balances(txn, order, standing);
}
