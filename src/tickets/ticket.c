#include "tickets/ticket.h"

#include "base/letters.h"
#include "base/text.h"
#include "tickets/hall.h"
#include "tickets/payment.h"
#include "tickets/price.h"
#include "tickets/qr.h"
#include "tickets/show.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CODE_LENGTH = 16, KEY_LETTERS = 10 };

static const Field labelled_fields[] = {FIELD(LabelledTicket, label, TEXT),
                                        FIELD(LabelledTicket, qr, TEXT)};
static const Shape labelled_shape = SHAPE(LabelledTicket, labelled_fields, .base = &ticket_shape);

static const Field sale_fields[] = {FIELD(Sale, tickets, LIST, .shape = &labelled_shape),
                                    FIELD(Sale, payments, LIST, .shape = &payment_shape)};
const Shape sale_shape = SHAPE(Sale, sale_fields, .base = &order_outline_shape);

/* What a code is indexed by: its first letters as a number. Above 0, and exact as a JSON number. */
static int64_t key_of(const char *code)
{
    int64_t key = 0;
    for (size_t i = 0; i < KEY_LETTERS && code[i]; i++)
        key = key * 32 + (int64_t)strcspn(LETTERS, (char[]){code[i], 0}) % 32;
    return key + 1;
}

/* 80 bits. */
static const char *make_code(Txn *txn, const Ticket *ticket)
{
    Key secret = secret_derive(txn_key(txn), "ticket",
                               id_derive(ID_NONE, ticket->row.id, (uint32_t)ticket->issue));
    return letters_spell(&secret, CODE_LENGTH, txn_pool(txn));
}

void ticket_set_code(Txn *txn, Ticket *ticket, const char *code_or_null)
{
    ticket->code = code_or_null ? code_or_null : make_code(txn, ticket);
    ticket->code_key = key_of(ticket->code);
}

const Ticket *ticket_find(Txn *txn, const char *typed)
{
    g_autofree char *code = letters_read(typed);
    int64_t key = key_of(code);
    List alike = txn_list(
        txn, (Scan){.index = &tickets_by_code, .after = table_place_after(key - 1), .until = key});
    for (size_t i = 0; i < alike.count; i++)
        if (g_str_equal(((const Ticket *)alike.items[i])->code, code))
            return alike.items[i];
    return NULL;
}

Id ticket_clerk(const Txn *txn)
{
    const Actor *actor = txn_actor(txn);
    return id_is_none(actor->staff) ? actor->id : actor->staff;
}

List ticket_make_all(Txn *txn, const Order *order)
{
    List lines = price_lines_of(txn, order);
    List tickets = {POOL_NEW(txn_pool(txn), const void *, (size_t)order->quantity), 0};
    for (size_t i = 0; i < lines.count; i++) {
        const OrderLine *line = lines.items[i];
        for (int64_t made = 0; made < line->count; made++) {
            Ticket *ticket = TXN_NEW(txn, Ticket);
            *ticket =
                (Ticket){.row.id = txn_new_id(txn),
                         .order_id = order->row.id,
                         .show = order->show,
                         .seat = order->seats.count ? order->seats.at[tickets.count] : INT_NONE,
                         .charge = line->charge,
                         .issue = 1,
                         .sold_at = order->sold_at,
                         .sold_by = ticket_clerk(txn)};
            ticket_set_code(txn, ticket, NULL);
            tickets.items[tickets.count++] = ticket;
        }
    }
    return tickets;
}

const char *ticket_label(Txn *txn, const Show *show, const Ticket *ticket)
{
    int32_t seat = (int32_t)ticket->seat;
    return ticket->seat == INT_NONE ? "General admission"
                                    : hall_seat_names(txn, show->hall, (Seats){&seat, 1});
}

void ticket_count_sold(Txn *txn, Id show, int64_t change)
{
    const Show *old = txn_get(txn, &show_table, show);
    if (!old)
        return;
    Show *counted = txn_edit(txn, &show_table, old);
    counted->sold += change;
    txn_put(txn, &show_table, counted);
}

int ticket_by_seat(const void *a, const void *b)
{
    const Ticket *first = *(const Ticket *const *)a, *second = *(const Ticket *const *)b;
    return first->seat == second->seat  ? g_strcmp0(first->code, second->code)
           : first->seat < second->seat ? -1
                                        : 1;
}

const Sale *ticket_sale(Txn *txn, const Order *order, List tickets, List payments)
{
    Sale *sale = TXN_NEW(txn, Sale);
    sale->order = *order;
    sale->payments = payments;
    const Show *show = tickets.count ? txn_get(txn, &show_table, order->show) : NULL;
    if (!show)
        return sale;
    sale->tickets = (List){POOL_NEW(txn_pool(txn), const void *, tickets.count), tickets.count};
    for (size_t i = 0; i < tickets.count; i++) {
        LabelledTicket *labelled = TXN_NEW(txn, LabelledTicket);
        labelled->ticket = *(const Ticket *)tickets.items[i];
        labelled->label = ticket_label(txn, show, &labelled->ticket);
        if (labelled->ticket.state != TICKET_REFUNDED)
            labelled->qr = qr_sign(txn, &labelled->ticket);
        sale->tickets.items[i] = labelled;
    }
    qsort(sale->tickets.items, tickets.count, sizeof *tickets.items, ticket_by_seat);
    return sale;
}

const Sale *ticket_stored_sale(Txn *txn, const Order *order)
{
    if (!order->sold_at)
        return ticket_sale(txn, order, (List){0}, (List){0});
    return ticket_sale(txn, order,
                       txn_list(txn, (Scan){.index = &tickets_of_order, .key = order->row.id}),
                       payment_list(txn, order->row.id));
}

const char *ticket_describe_sale(Txn *txn, Id show, int64_t count)
{
    return pool_printf(txn_pool(txn), "The sale of %" PRId64 " ticket%s for %s", count,
                       text_plural(count), show_name(txn, show));
}
