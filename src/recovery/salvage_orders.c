/* Tickets and payments are only ever added, a ticket is taken back once, and its issue rises. */
#include "cards/stray.h"
#include "recovery/salvage.h"
#include "site/inbox.h"
#include "tickets/admission.h"
#include "tickets/allotment.h"
#include "tickets/cancel.h"
#include "tickets/old_code.h"
#include "tickets/record.h"
#include "tickets/refund.h"

enum { MAX_ORDERS = 1000 };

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
        old_code_keep(txn, old);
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
        if (!id_equal((old ? old : lost)->order_id, order->row.id))
            return salvage_refuse(txn, "A ticket is not the order's.");
        if (!record_is_priced(lost))
            return salvage_refuse(txn, "A ticket has no price.");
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

static void take_payments(Txn *txn, List payments)
{
    for (size_t i = 0; i < payments.count; i++) {
        Payment *payment = (Payment *)payments.items[i];
        if (txn_get(txn, &payment_table, payment->row.id))
            continue;
        bool is_stripes = payment->share.tender == TENDER_STRIPE;
        /* A refund is sought at Stripe by this id before it is asked for. */
        payment->due_at = is_stripes && payment->share.amount < 0 ? txn_now(txn) : 0;
        txn_put(txn, &payment_table, payment);
        if (is_stripes && payment->share.amount > 0)
            card_adopt(txn, payment);
    }
}

static bool balances(Txn *txn, const Order *order, List standing)
{
    Money balance = 0, by_tender[TENDER_OWED + 1] = {0};
    List payments = payment_list(txn, order->row.id);
    for (size_t i = 0; i < payments.count; i++) {
        Share share = ((const Payment *)payments.items[i])->share;
        balance += share.amount;
        by_tender[share.tender] += share.amount;
    }
    bool is_overdrawn = by_tender[TENDER_OWED] > 0;
    for (Tender tender = TENDER_CASH; tender <= TENDER_OWED; tender++)
        is_overdrawn |= payment_is_money(tender) && by_tender[tender] < 0;
    for (size_t i = 0; i < standing.count; i++)
        balance -= ((const Ticket *)standing.items[i])->charge.price;
    List tickets = txn_list(txn, (Scan){.index = &tickets_of_order, .key = order->row.id});
    return (!balance && !is_overdrawn && (int64_t)tickets.count <= order->quantity) ||
           salvage_refuse(txn, "It has been paid or refunded again since. See whether "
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

/* The store had forgotten that the pass was used. A sale that was paid for stands all the same. */
static void report_pass(Txn *txn, const Order *sold)
{
    if (id_is_none(sold->pass) || !id_is_none(sold->exchanged_from))
        return;
    List orders = txn_list(txn, (Scan){.index = &orders_of_pass, .key = sold->pass});
    for (size_t i = 0; i < orders.count; i++) {
        const Order *other = orders.items[i];
        if (!id_equal(other->row.id, sold->row.id) && id_is_none(other->exchanged_from) &&
            (other->sold_at || other->state == ORDER_HELD))
            inbox_add(txn, INBOX_CLASH,
                      "A guest whose order %s was lost in the restore has since made order %s. "
                      "See whether they want both.",
                      id_text(sold->row.id).text, id_text(other->row.id).text);
    }
}

/* The bundle's rows that have this id at this offset. */
static List rows_with(Txn *txn, const Bundle *bundle, const Table *table, size_t offset, Id id)
{
    List all = bundle_rows(bundle, table);
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < all.count; i++)
        if (id_equal(*(const Id *)((const char *)all.items[i] + offset), id))
            g_ptr_array_add(found, (void *)all.items[i]);
    return shape_list(found, txn_pool(txn));
}

static bool take_order(Txn *txn, const Bundle *bundle, Order *lost)
{
    List shows = rows_with(txn, bundle, &show_table, offsetof(Row, id), lost->show);
    List tickets = rows_with(txn, bundle, &ticket_table, offsetof(Ticket, order_id), lost->row.id);
    List payments =
        rows_with(txn, bundle, &payment_table, offsetof(Payment, order_id), lost->row.id);
    const Order *old = txn_get(txn, &order_table, lost->row.id);
    if (!shows.count || !lost->sold_at || (old && !id_equal(old->show, lost->show)) ||
        id_equal(lost->exchanged_from, lost->row.id))
        return salvage_refuse(txn, "It is not a whole sale.");
    Order *order = old && old->sold_at ? txn_edit(txn, &order_table, old) : lost;
    if (old)
        order_end_hold(txn, old, ORDER_RELEASED);
    if (order == lost) {
        order_set_buyer(txn, order, (Buyer){lost->name, lost->contact});
        report_pass(txn, order);
    }
    if (!take_tickets(txn, order, tickets, shows.items[0]))
        return false;
    take_payments(txn, payments);
    List standing = refund_standing(txn, order);
    order->state = standing.count ? ORDER_SOLD : ORDER_REFUNDED;
    order->collected_at = order->collected_at ? order->collected_at : lost->collected_at;
    txn_put(txn, &order_table, order);
    return balances(txn, order, standing);
}

static bool has_whole_exchanges(Txn *txn, List payments)
{
    Money moved = 0;
    for (size_t i = 0; i < payments.count; i++) {
        const Payment *payment = payments.items[i];
        if (payment->share.tender == TENDER_EXCHANGE &&
            !txn_get(txn, &payment_table, payment->row.id))
            moved += payment->share.amount;
    }
    return !moved;
}

bool salvage_orders(Txn *txn, const Bundle *bundle)
{
    List orders = bundle_rows(bundle, &order_table), payments = bundle_rows(bundle, &payment_table);
    if (orders.count > MAX_ORDERS)
        return salvage_refuse(txn, "Exchanges tie it to over %d orders.", MAX_ORDERS);
    if (!are_sound(payments) || !has_whole_exchanges(txn, payments))
        return salvage_refuse(txn, "It is not a whole sale or exchange.");
    for (size_t i = 0; i < orders.count; i++)
        if (!take_order(txn, bundle, (Order *)orders.items[i]))
            return false;
    return true;
}
