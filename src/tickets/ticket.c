#include "tickets/ticket.h"

#include "base/text.h"
#include "tickets/hall.h"
#include "tickets/show.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CODE_LENGTH = 16 };

static const Field labelled_fields[] = {FIELD(LabelledTicket, label, TEXT)};
static const Shape labelled_shape = SHAPE(LabelledTicket, labelled_fields, .base = &ticket_shape);

static const Field sale_fields[] = {FIELD(Sale, tickets, LIST, .shape = &labelled_shape)};
const Shape sale_shape = SHAPE(Sale, sale_fields, .base = &order_shape);

/* 80 bits, in letters that are not mistaken for one another when read aloud or typed. */
static const char *make_code(Txn *txn, Id ticket)
{
    static const char letters[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    Key secret = secret_derive(txn_key(txn), "ticket", ticket);
    char *code = POOL_NEW(txn_pool(txn), char, CODE_LENGTH + 1);
    for (size_t i = 0; i < CODE_LENGTH; i++)
        code[i] = letters[secret.bytes[i] % 32];
    return code;
}

List ticket_make_all(Txn *txn, const Order *order, Money price)
{
    List tickets = {POOL_NEW(txn_pool(txn), const void *, (size_t)order->quantity),
                    (size_t)order->quantity};
    for (size_t i = 0; i < tickets.count; i++) {
        Ticket *ticket = TXN_NEW(txn, Ticket);
        *ticket = (Ticket){.row.id = txn_new_id(txn),
                           .order_id = order->row.id,
                           .show = order->show,
                           .seat = order->seats.count ? order->seats.at[i] : INT_NONE,
                           .price = price};
        ticket->code = make_code(txn, ticket->row.id);
        tickets.items[i] = ticket;
    }
    return tickets;
}

const char *ticket_signed_text(const Ticket *ticket, Pool *pool)
{
    return pool_printf(pool, "usher-ticket %s %s %" PRId64, ticket->code,
                       id_text(ticket->show).text, MAX(ticket->seat, -1));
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

static int by_seat(const void *a, const void *b)
{
    const Ticket *first = *(const Ticket *const *)a, *second = *(const Ticket *const *)b;
    return first->seat == second->seat  ? g_strcmp0(first->code, second->code)
           : first->seat < second->seat ? -1
                                        : 1;
}

const Sale *ticket_sale(Txn *txn, const Order *order, List tickets)
{
    Sale *sale = TXN_NEW(txn, Sale);
    sale->order = *order;
    const Show *show = tickets.count ? txn_get(txn, &show_table, order->show) : NULL;
    if (!show)
        return sale;
    sale->tickets = (List){POOL_NEW(txn_pool(txn), const void *, tickets.count), tickets.count};
    for (size_t i = 0; i < tickets.count; i++) {
        LabelledTicket *labelled = TXN_NEW(txn, LabelledTicket);
        labelled->ticket = *(const Ticket *)tickets.items[i];
        int32_t seat = (int32_t)labelled->ticket.seat;
        labelled->label = labelled->ticket.seat == INT_NONE
                              ? "General admission"
                              : hall_seat_names(txn, show->hall, (Seats){&seat, 1});
        sale->tickets.items[i] = labelled;
    }
    qsort(sale->tickets.items, tickets.count, sizeof *tickets.items, by_seat);
    return sale;
}

const char *ticket_describe_sale(Txn *txn, Id show, int64_t count)
{
    return pool_printf(txn_pool(txn), "The sale of %" PRId64 " ticket%s for %s", count,
                       text_plural(count), show_name(txn, show));
}
