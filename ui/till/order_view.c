#include "ui/till/order_view.h"

#include "kiosk/code.h"
#include "print/printout.h"
#include "tickets/hall.h"
#include "tickets/show.h"
#include "ui/frame.h"
#include "ui/screens.h"

#include <inttypes.h>

enum { WIDEST = 110, HEAD_LINES = 4, MONEY_LINES = 2 };
enum { CODE_WIDTH = 18, TYPE_WIDTH = 9, PRICE_WIDTH = 11, STATE_WIDTH = 12 };

static const char when[] = "%a %-d %b %H:%M";

const char *order_view_state(const Order *order, Money owed, Style *style)
{
    static const char *const names[] = {[ORDER_HELD] = "held",
                                        [ORDER_SOLD] = "paid",
                                        [ORDER_RELEASED] = "released",
                                        [ORDER_EXPIRED] = "lapsed",
                                        [ORDER_REFUNDED] = "taken back"};
    *style = owed || order->state == ORDER_HELD ? STYLE_WARNING
             : order->state == ORDER_SOLD       ? STYLE_GOOD
                                                : STYLE_DIM;
    if (owed)
        return "refund due";
    if (order->state == ORDER_HELD && order->name)
        return "reserved";
    return order->state == ORDER_SOLD && order->collected_at ? "collected" : names[order->state];
}

static const char *ticket_state(const Ticket *ticket)
{
    static const char *const endings[] = {[ENDING_NONE] = "refunded",
                                          [ENDING_REFUND] = "refunded",
                                          [ENDING_VOID] = "voided",
                                          [ENDING_EXCHANGE] = "exchanged",
                                          [ENDING_CANCELLED] = "cancelled"};
    if (ticket->state == TICKET_REFUNDED)
        return endings[ticket->ending];
    if (ticket->state == TICKET_CLASH)
        return "CLASHES";
    return ticket->admitted_at ? "admitted" : ticket->issue > 1 ? "reprinted" : "valid";
}

static const char *history(App *app, const Order *order)
{
    if (!order->sold_at)
        return order->state == ORDER_HELD
                   ? APP_TEXT(app, "Held until %s", app_time(app, order->expires_at, when))
                   : "Never paid";
    if (order->collected_at)
        return APP_TEXT(app, "Collected %s", app_time(app, order->collected_at, when));
    return APP_TEXT(app, "%s %s", id_is_none(order->exchanged_from) ? "Sold" : "Exchanged",
                    app_time(app, order->sold_at, when));
}

static void draw_head(App *app, const OrderDetail *detail, Canvas *canvas, Rect area)
{
    const Order *order = &detail->sale.order;
    const Show *show = txn_get(app->txn, &show_table, order->show);
    Style style;
    const char *state = order_view_state(order, detail->owed, &style);
    int right = area.x + area.width;
    int end = frame_text_right(canvas, right, area.y, style, state) - 2;
    int x = area.x + canvas_text(canvas, area.x, area.y, end - area.x,
                                 order->name ? STYLE_STRONG : STYLE_DIM,
                                 order->name ? order->name : "No name");
    canvas_text(canvas, x + 2, area.y, end - x - 2, STYLE_PLAIN,
                order->contact ? order->contact : "");
    const char *code = order->state == ORDER_SOLD && !order->collected_at
                           ? code_of_order(app->txn, order->row.id)
                           : NULL;
    end = right;
    if (show && show->cancelled_at)
        end = frame_text_right(canvas, right, area.y + 1, STYLE_BAD, "show cancelled") - 2;
    else if (code)
        end = frame_text_right(canvas, right, area.y + 1, STYLE_PLAIN,
                               APP_TEXT(app, "Kiosk code %s", code)) -
              2;
    x = area.x + canvas_text(canvas, area.x, area.y + 1, end - area.x, STYLE_ACCENT,
                             show_name(app->txn, order->show));
    const Hall *hall = show ? txn_get(app->txn, &hall_table, show->hall) : NULL;
    if (hall && x + 2 + canvas_text_width(hall->name) <= end)
        canvas_text(canvas, x + 2, area.y + 1, end - x - 2, STYLE_PLAIN, hall->name);
    end = frame_text_right(canvas, right, area.y + 2, STYLE_DIM, id_text(order->row.id).text) - 2;
    canvas_text(canvas, area.x, area.y + 2, end - area.x, STYLE_DIM, history(app, order));
}

static void draw_ticket(App *app, const LabelledTicket *labelled, bool is_marked, Canvas *canvas,
                        Rect row)
{
    const Ticket *ticket = &labelled->ticket;
    bool stands = ticket->state != TICKET_REFUNDED;
    Style style = stands ? STYLE_PLAIN : STYLE_DIM;
    int x = row.x + row.width - STATE_WIDTH + 2;
    canvas_text(canvas, x, row.y, STATE_WIDTH, ticket->state == TICKET_CLASH ? STYLE_BAD : style,
                ticket_state(ticket));
    frame_text_right(canvas, x - 2, row.y, style,
                     money_plain(ticket->charge.price, app->site->currency).text);
    x -= PRICE_WIDTH + TYPE_WIDTH;
    canvas_text(canvas, x, row.y, TYPE_WIDTH - 1, style, ticket->charge.type);
    x -= CODE_WIDTH;
    canvas_text(canvas, x, row.y, CODE_WIDTH - 1, STYLE_DIM, ticket->code);
    canvas_printf(canvas, row.x, row.y, x - row.x - 1, style, "%s %s",
                  !stands     ? "   "
                  : is_marked ? "[x]"
                              : "[ ]",
                  labelled->label);
}

static const char *money_line(App *app, const OrderDetail *detail)
{
    static const char *const words[] = {[TENDER_CASH] = "cash",
                                        [TENDER_CARD] = "card machine",
                                        [TENDER_STRIPE] = "Stripe",
                                        [TENDER_EXCHANGE] = "exchange"};
    const Sale *sale = &detail->sale;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Total %s.", app_money(app, sale->order.total));
    for (int sign = 1; sign >= -1; sign -= 2) {
        const char *lead = sign > 0 ? " Paid: " : " Back: ";
        for (Tender tender = TENDER_CASH; tender <= TENDER_EXCHANGE; tender++) {
            Money sum = 0;
            for (size_t i = 0; i < sale->payments.count; i++) {
                const Share *share = &((const Payment *)sale->payments.items[i])->share;
                sum += share->tender == tender ? MAX(0, sign * share->amount) : 0;
            }
            if (sum)
                g_string_append_printf(text, "%s%s %s", lead, words[tender],
                                       money_plain(sum, app->site->currency).text);
            lead = sum ? ", " : lead;
        }
        g_string_append(text, *lead == ',' ? "." : "");
    }
    if (detail->owed)
        g_string_append_printf(text, " The guest is owed %s.", app_money(app, detail->owed));
    return pool_adopt(txn_pool(app->txn), g_string_free(text, FALSE));
}

void order_view_draw(App *app, const OrderDetail *detail, Selection *selection, GHashTable *marked,
                     Canvas *canvas, Rect area)
{
    Rect body = {area.x + 2, area.y, MIN(area.width, WIDEST) - 3, area.height};
    draw_head(app, detail, canvas, body);
    List tickets = detail->sale.tickets;
    size_t end =
        selection_reveal(selection, tickets, (size_t)(area.height - HEAD_LINES - MONEY_LINES - 1));

    Rect row = {body.x, body.y + HEAD_LINES, body.width, 1};
    for (size_t i = selection->top; i < end; i++, row.y++) {
        const LabelledTicket *ticket = tickets.items[i];
        Rect whole = {area.x, row.y, area.width, 1};
        draw_ticket(app, ticket, g_hash_table_contains(marked, &ticket->ticket.row.id), canvas,
                    row);
        frame_row(canvas, whole, i == selection->index);
        app_button_for(app, whole, PRESS_TICKET, ticket->ticket.row.id);
    }
    const Order *order = &detail->sale.order;
    const Show *show = txn_get(app->txn, &show_table, order->show);
    if (!tickets.count)
        canvas_text(canvas, row.x, row.y++, row.width, STYLE_PLAIN,
                    show && order->seats.count
                        ? hall_seat_names(app->txn, show->hall, order->seats)
                        : APP_TEXT(app, "General admission for %" PRId64, order->quantity));
    if (selection->shown < tickets.count)
        canvas_printf(canvas, row.x, row.y, row.width, STYLE_DIM, "%zu to %zu of %zu",
                      selection->top + 1, end, tickets.count);
    canvas_paragraph(canvas, (Rect){row.x, row.y + 1, row.width, MONEY_LINES},
                     detail->owed ? STYLE_WARNING : STYLE_PLAIN, money_line(app, detail));
}

bool order_view_tell_returned(App *app, const Settlement *done)
{
    List returned = done->returned;
    if (returned.count)
        spooler_add(app->setup.spooler, printout_returned(app->txn, &done->sale.order, returned));
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < returned.count; i++) {
        const Share *share = returned.items[i];
        const char *amount = app_money(app, share->amount);
        if (share->tender == TENDER_CASH)
            g_string_append_printf(text, "Hand back %s in cash. ", amount);
        else if (share->tender == TENDER_CARD)
            g_string_append_printf(text, "Refund %s on the card machine. ", amount);
        else
            g_string_append_printf(text, "%s goes back to the card by itself. ", amount);
    }
    if (text->len)
        confirm_open(app, "Money back", text->str, NULL, NULL);
    return text->len;
}

void order_view_hand_over(App *app, const Sale *sale, GHashTable *only, const char *deed,
                          bool is_new)
{
    Sale shown = *sale;
    shown.tickets = (List){POOL_NEW(txn_pool(app->txn), const void *, sale->tickets.count), 0};
    for (size_t i = 0; i < sale->tickets.count; i++) {
        const Ticket *ticket = sale->tickets.items[i];
        if (ticket->state == TICKET_VALID &&
            (!only || !g_hash_table_size(only) || g_hash_table_contains(only, &ticket->row.id)))
            shown.tickets.items[shown.tickets.count++] = ticket;
    }
    if (shown.tickets.count)
        sold_hand_over(app, &shown, deed, is_new);
}
