#include "print/printout.h"

#include "auction/statement.h"
#include "base/text.h"
#include "site/site.h"
#include "site/staff.h"
#include "site/terminal.h"
#include "tickets/hall.h"
#include "tickets/payment.h"
#include "tickets/production.h"
#include "tickets/qr.h"
#include "tickets/show.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

static void free_slip(void *slip)
{
    g_string_free(((Printout *)slip)->lines, TRUE);
    g_free(slip);
}

/* The one way for text to reach a slip, so none of it can steer the printer. */
static void add_pair(Printout *slip, PrintoutLine kind, const char *left, const char *right)
{
    g_autofree char *first = text_printable(left), *second = right ? text_printable(right) : NULL;
    g_string_append_printf(slip->lines, "%c%s%s%s\n", kind, first, right ? "\t" : "",
                           right ? second : "");
}

static void add(Printout *slip, PrintoutLine kind, const char *text)
{
    if (text)
        add_pair(slip, kind, text, NULL);
}

static void add_money(Txn *txn, Printout *slip, const char *what, Money amount)
{
    add_pair(slip, PRINTOUT_PAIR, what, site_money(txn, amount));
}

static const char *when(Txn *txn, Time time)
{
    return pool_adopt(txn_pool(txn), clock_local(time, site_zone(txn), "%a %-d %b %Y %H:%M"));
}

static Printout *begin(Txn *txn, GPtrArray *slips, Id id, const char *name)
{
    Printout *slip = g_new(Printout, 1);
    *slip = (Printout){.id = id, .lines = g_string_new(NULL)};
    g_ptr_array_add(slips, slip);
    add(slip, PRINTOUT_NAME, name);
    add(slip, PRINTOUT_CENTRE, site_get(txn) ? site_get(txn)->name : NULL);
    add(slip, PRINTOUT_RULE, "");
    return slip;
}

static void add_ticket(Txn *txn, GPtrArray *slips, const Show *show, const LabelledTicket *labelled)
{
    const Ticket *ticket = &labelled->ticket;
    const Hall *hall = txn_get(txn, &hall_table, show->hall);
    Printout *slip =
        begin(txn, slips, id_derive(ticket->show, ticket->row.id, (uint32_t)ticket->issue),
              pool_printf(txn_pool(txn), "the ticket %s (%s)", ticket->code, labelled->label));
    add(slip, PRINTOUT_HEADING, show->title);
    const Production *production = txn_get(txn, &production_table, show->production);
    if (production && text_or_null(production->rating))
        add(slip, PRINTOUT_CENTRE, pool_printf(txn_pool(txn), "Rated %s", production->rating));
    add(slip, PRINTOUT_CENTRE, when(txn, show->starts_at));
    add(slip, PRINTOUT_CENTRE, hall ? hall->name : NULL);
    add(slip, PRINTOUT_HEADING, labelled->label);
    add_money(txn, slip, ticket->charge.type, ticket->charge.price);
    add(slip, PRINTOUT_QR, labelled->qr);

    g_autoptr(GString) code = g_string_new(ticket->code);
    for (gssize at = 4; at < (gssize)code->len; at += 5)
        g_string_insert_c(code, at, '-');
    add(slip, PRINTOUT_CENTRE, code->str);
    add(slip, PRINTOUT_CENTRE, ticket->issue > 1 ? "Reprint: earlier copies are void" : NULL);
}

/* A line for each type and price. */
static void add_charges(Txn *txn, Printout *slip, List tickets)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(OrderLine));
    Charge sum = {0};
    for (size_t i = 0; i < tickets.count; i++) {
        const Ticket *ticket = tickets.items[i];
        if (ticket->state == TICKET_REFUNDED)
            continue;
        Charge charge = ticket->charge;
        guint at = 0;
        while (at < lines->len &&
               (g_array_index(lines, OrderLine, at).charge.price != charge.price ||
                !g_str_equal(g_array_index(lines, OrderLine, at).charge.type, charge.type)))
            at++;
        if (at == lines->len)
            g_array_append_vals(lines, &(OrderLine){charge, 0}, 1);
        g_array_index(lines, OrderLine, at).count++;
        sum.price = money_add(sum.price, charge.price);
        sum.tax = money_add(sum.tax, charge.tax);
        sum.fee = money_add(sum.fee, charge.fee);
    }
    for (guint i = 0; i < lines->len; i++) {
        OrderLine line = g_array_index(lines, OrderLine, i);
        add_money(txn, slip,
                  pool_printf(txn_pool(txn), "%d x %s", (int)line.count, line.charge.type),
                  money_times(line.charge.price, line.count));
    }
    add(slip, PRINTOUT_RULE, "");
    add_money(txn, slip, "Total", sum.price);
    if (sum.fee)
        add_money(txn, slip, "Fees included", sum.fee);
    if (sum.tax)
        add_money(txn, slip, "Tax included", sum.tax);
}

static Money cash_in(const Sale *sale)
{
    Money cash = 0;
    for (size_t i = 0; i < sale->payments.count; i++) {
        const Share *share = &((const Payment *)sale->payments.items[i])->share;
        cash = money_add(cash, share->tender == TENDER_CASH ? share->amount : 0);
    }
    return cash;
}

static void add_share(Txn *txn, Printout *slip, const char *deed, const Share *share)
{
    Tender tender = share->tender == TENDER_STRIPE ? TENDER_CARD : share->tender;
    add_money(txn, slip, pool_printf(txn_pool(txn), "%s by %s", deed, tender_names[tender]),
              ABS(share->amount));
}

static void add_receipt(Txn *txn, GPtrArray *slips, const Show *show, const Sale *sale)
{
    const Order *order = &sale->order;
    Printout *slip = begin(
        txn, slips, id_derive(ID_NONE, order->row.id, (uint32_t)sale->payments.count), "a receipt");
    slip->is_receipt = true;
    add(slip, PRINTOUT_HEADING, "Receipt");
    add(slip, PRINTOUT_CENTRE, show->title);
    add(slip, PRINTOUT_CENTRE, when(txn, show->starts_at));
    add(slip, PRINTOUT_CENTRE, order->name);
    add(slip, PRINTOUT_RULE, "");
    add_charges(txn, slip, sale->tickets);
    for (size_t i = 0; i < sale->payments.count; i++) {
        const Share *share = &((const Payment *)sale->payments.items[i])->share;
        add_share(txn, slip, share->amount < 0 ? "Returned" : "Paid", share);
    }
    add(slip, PRINTOUT_RULE, "");
    add_pair(slip, PRINTOUT_PAIR, "Sold", when(txn, order->sold_at));
    add(slip, PRINTOUT_CENTRE, id_text(order->row.id).text);
}

GPtrArray *printout_sale(Txn *txn, const Sale *sale, bool took_cash)
{
    GPtrArray *slips = g_ptr_array_new_with_free_func(free_slip);
    const Show *show = txn_get(txn, &show_table, sale->order.show);
    for (size_t i = 0; show && i < sale->tickets.count; i++)
        if (((const Ticket *)sale->tickets.items[i])->state == TICKET_VALID)
            add_ticket(txn, slips, show, sale->tickets.items[i]);
    if (!show || !slips->len)
        return slips;
    if (took_cash && cash_in(sale) > 0)
        add(slips->pdata[0], PRINTOUT_DRAWER, "");
    /* Part of an order, as in a reprint, would not add up to its payments. */
    if ((int64_t)sale->tickets.count == sale->order.quantity)
        add_receipt(txn, slips, show, sale);
    return slips;
}

/* A few groups to a line, so that none is broken on narrow paper. */
static void add_groups(Printout *slip, const char *text)
{
    enum { LINE_LENGTH = 25 };
    for (size_t at = 0, length = text ? strlen(text) : 0; at < length; at += LINE_LENGTH) {
        g_autofree char *line = g_strndup(text + at, LINE_LENGTH - 1);
        add(slip, PRINTOUT_CENTRE, line);
    }
}

GPtrArray *printout_slip(Txn *txn, const KioskSlip *reserved)
{
    GPtrArray *slips = g_ptr_array_new_with_free_func(free_slip);
    const Show *show = txn_get(txn, &show_table, reserved->show);
    if (!show)
        return slips;
    Pool *pool = txn_pool(txn);
    g_autofree char *by = clock_local(reserved->pay_by, site_zone(txn), "by %H:%M");
    Printout *slip = begin(txn, slips, reserved->id, "a kiosk's slip");
    add(slip, PRINTOUT_HEADING, pool_printf(pool, "Pay at %s", terminal_name(txn, reserved->till)));
    add(slip, PRINTOUT_HEADING, by);
    add(slip, PRINTOUT_CENTRE, "This is not a ticket");
    add(slip, PRINTOUT_RULE, "");
    add(slip, PRINTOUT_CENTRE, show->title);
    add(slip, PRINTOUT_CENTRE, when(txn, show->starts_at));
    for (size_t i = 0; i < reserved->types.count; i++)
        add_pair(slip, PRINTOUT_PAIR, slip_label(txn, reserved, i), reserved->types.items[i]);
    add_money(txn, slip, "To pay", reserved->total);
    add(slip, PRINTOUT_QR, slip_qr(txn, reserved));
    add_groups(slip, slip_letters(txn, reserved));
    return slips;
}

/* For a slip that prints each time that it is asked for. */
static Id fresh_id(Txn *txn)
{
    return id_new(randombytes_buf, txn_now(txn));
}

/* One for cash prints even without receipts, since it accounts for what left the drawer. */
GPtrArray *printout_returned(Txn *txn, const Order *order, List shares)
{
    GPtrArray *slips = g_ptr_array_new_with_free_func(free_slip);
    Printout *slip = begin(txn, slips, fresh_id(txn), "a refund's receipt");
    slip->is_receipt = true;
    add(slip, PRINTOUT_HEADING, "Refund");
    add(slip, PRINTOUT_CENTRE, show_name(txn, order->show));
    add(slip, PRINTOUT_CENTRE, order->name);
    add(slip, PRINTOUT_RULE, "");
    for (size_t i = 0; i < shares.count; i++) {
        const Share *share = shares.items[i];
        add_share(txn, slip, "Returned", share);
        slip->is_receipt &= share->tender != TENDER_CASH;
    }
    add(slip, PRINTOUT_RULE, "");
    add_pair(slip, PRINTOUT_PAIR, "Refunded", when(txn, txn_now(txn)));
    add(slip, PRINTOUT_CENTRE, id_text(order->row.id).text);
    add(slip, PRINTOUT_DRAWER, slip->is_receipt ? NULL : "");
    return slips;
}

GPtrArray *printout_cash_up(Txn *txn, const CashUp *up)
{
    GPtrArray *slips = g_ptr_array_new_with_free_func(free_slip);
    Printout *slip = begin(txn, slips, fresh_id(txn), "a cash-up");
    add(slip, PRINTOUT_HEADING, "Cash-up");
    add(slip, PRINTOUT_CENTRE, up->till);
    add(slip, PRINTOUT_CENTRE, g_strcmp0(up->clerk, up->till) ? up->clerk : NULL);
    add_pair(slip, PRINTOUT_PAIR, "Opened", when(txn, up->shift.opened_at));
    add_pair(slip, PRINTOUT_PAIR, "Closed", when(txn, up->shift.closed_at));
    add(slip, PRINTOUT_RULE, "");
    List figures = cashup_figures(txn, up);
    for (size_t i = 0; i < figures.count; i++) {
        const CashFigure *figure = figures.items[i];
        add_pair(slip, PRINTOUT_PAIR, figure->label, figure->text);
    }
    add(slip, PRINTOUT_RULE, "");
    for (size_t i = 0; i < up->shift.moves.count; i++) {
        const CashMove *move = up->shift.moves.items[i];
        add_money(txn, slip, move->reason, move->amount);
    }
    return slips;
}

GPtrArray *printout_link(Txn *txn, const LinkCard *card)
{
    GPtrArray *slips = g_ptr_array_new_with_free_func(free_slip);
    Printout *slip = begin(txn, slips, fresh_id(txn), "a guest's link");
    add(slip, PRINTOUT_HEADING, card->title);
    add(slip, PRINTOUT_QR, card->link);
    add(slip, PRINTOUT_CENTRE, card->words);
    return slips;
}

static void add_lots(Txn *txn, Printout *slip, const char *heading, List lots)
{
    add(slip, PRINTOUT_CENTRE, lots.count ? heading : NULL);
    for (size_t i = 0; i < lots.count; i++) {
        const Lot *lot = lots.items[i];
        add_pair(slip, PRINTOUT_PAIR,
                 pool_printf(txn_pool(txn), "%" PRId64 " %s", lot->number, lot->title),
                 lot->outcome == LOT_SOLD ? site_money(txn, lot->price)
                 : lot->outcome           ? lot_outcome_names[lot->outcome]
                                          : "open");
    }
}

static void add_statement(Txn *txn, GPtrArray *slips, const Statement *made)
{
    const char *paddle = pool_printf(txn_pool(txn), "Paddle %" PRId64, made->bidder.paddle);
    Printout *slip =
        begin(txn, slips, fresh_id(txn), pool_printf(txn_pool(txn), "a statement (%s)", paddle));
    add(slip, PRINTOUT_HEADING, paddle);
    add(slip, PRINTOUT_CENTRE, made->bidder.name);
    add(slip, PRINTOUT_CENTRE, when(txn, txn_now(txn)));
    add(slip, PRINTOUT_RULE, "");
    add_lots(txn, slip, "Won", made->won);
    add_money(txn, slip, "To pay", made->total);
    add(slip, PRINTOUT_RULE, "");
    add_lots(txn, slip, "Leading, and not in the sum", made->leading);
    add_lots(txn, slip, "Selling", made->selling);
    if (made->selling.count)
        add_money(txn, slip, "Proceeds", made->proceeds);
}

GPtrArray *printout_statements(Txn *txn, List bidders, Time since)
{
    GPtrArray *slips = g_ptr_array_new_with_free_func(free_slip);
    for (size_t i = 0; i < bidders.count; i++) {
        const Statement *made =
            statement_query.run(txn, &(StatementArgs){((const Row *)bidders.items[i])->id, since});
        if (made)
            add_statement(txn, slips, made);
    }
    return slips;
}

GPtrArray *printout_test(Txn *txn, Id id)
{
    GPtrArray *slips = g_ptr_array_new_with_free_func(free_slip);
    Printout *slip = begin(txn, slips, id, "a test print");
    add(slip, PRINTOUT_HEADING, "Test print");
    add(slip, PRINTOUT_CENTRE, staff_name(txn, txn_actor(txn)->id));
    add(slip, PRINTOUT_CENTRE, when(txn, txn_now(txn)));
    add_pair(slip, PRINTOUT_PAIR, "Left edge", "Right edge");
    add(slip, PRINTOUT_CENTRE, "äöüßéèñç £€ łřő Жя");
    add(slip, PRINTOUT_QR, qr_sign(txn, &(Ticket){0}));
    add(slip, PRINTOUT_CENTRE, "Scan this at the door to test a scanner. It admits nobody.");
    add(slip, PRINTOUT_DRAWER, "");
    return slips;
}
