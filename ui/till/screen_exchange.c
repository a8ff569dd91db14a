/* The show that an exchange goes to, its price, and the request. */
#include "base/text.h"
#include "model/json.h"
#include "tickets/hall.h"
#include "tickets/show.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/till/exchange.h"
#include "ui/till/order_view.h"
#include "ui/widgets/tile.h"

enum { DUE_WIDTH = 54 };

static void send_unpaid(App *app, void *state)
{
    Exchange *self = state;
    asking_send(app, &self->asking, &order_exchange, &self->args, NULL);
}

/* The amount is named, so that a price which has changed meanwhile is refused. */
static void send_paid(App *app, void *state, Press press)
{
    Exchange *self = *(Exchange **)state;
    ExchangeArgs args = self->args;
    Share share = {press.key == 'c' ? TENDER_CASH : TENDER_CARD, self->due, NULL};
    args.paying.payments = (List){(const void *[]){&share}, 1};
    asking_send(app, &self->asking, &order_exchange, &args, NULL);
    app_close(app, state, press);
}

static const Binding due_bindings[] = {
    {.keys = {'c'}, .label = "c", .name = "Cash", .tile = "Cash", .run = send_paid},
    {.keys = {'m'}, .label = "m", .name = "Card machine", .tile = "Card machine", .run = send_paid},
    TILE_BACK,
    {.keys = {0}},
};

static void draw_due(App *app, void *state, Canvas *canvas, Rect area)
{
    const Exchange *self = *(Exchange **)state;
    Rect inside = frame_dialog(canvas, area, DUE_WIDTH, 5, "Difference to pay");
    canvas_printf(canvas, inside.x, inside.y + 1, inside.width, STYLE_STRONG,
                  "The new tickets cost %s more.", app_money(app, self->due));
    tile_grid(app, canvas, (Rect){inside.x, inside.y + 3, inside.width, 2}, 0, due_bindings, state);
}

static const Screen due_dialog = {.is_dialog = true, .bindings = due_bindings, .draw = draw_due};

static void ask_for_due(App *app, Exchange *self, Money due)
{
    self->due = due;
    app_open(app, &due_dialog, g_memdup2((void *)&self, sizeof(void *)));
}

static void hear(App *app, void *state, unsigned request, Answer answer)
{
    Exchange *self = state;
    Pool *pool = txn_pool(app->txn);
    const char *body = answer.verdict.body;
    bool is_ours = request == self->asking.awaited && answer.kind == ANSWER_FINAL;
    if (asking_hear(app, &self->asking, request, answer)) {
        const Settlement *done = json_read_text(&settlement_shape, body, JSON_LENIENT, pool, NULL);
        if (!done)
            return;
        *self->shown = done->sale.order.row.id;
        for (bool is_closed = false; !is_closed; app_close(app, NULL, (Press){0}))
            is_closed = app_top(app).self == self;
        order_view_hand_over(app, &done->sale, NULL, "Exchanged for", true);
        order_view_tell_returned(app, done);
    } else if (is_ours && !g_strcmp0(verdict_refusal(answer.verdict, pool)->code,
                                     reason_difference_due.code)) {
        const Difference *more = json_read_text(&difference_shape, body, JSON_LENIENT, pool, NULL);
        g_clear_pointer(&app->notice, g_free);
        ask_for_due(app, self, more ? more->due : 0);
    }
}

const char *exchange_difference(App *app, const Exchange *self, const Show *show, Seats places)
{
    Money due;
    if (!exchange_quote(app->txn, show, self->tickets, places, &due))
        return "no price for these";
    return due ? APP_TEXT(app, "%s %s", app_money(app, ABS(due)), due > 0 ? "to pay" : "goes back")
               : "nothing to pay";
}

/* Standing places are all alike, so the server picks them. */
static Wish wish_for(App *app, Exchange *self, const Show *show, Seats places)
{
    const Hall *hall = txn_get(app->txn, &hall_table, show->hall);
    Wish wish = {.show = show->row.id, .quantity = INT_NONE, .hall = show->hall};
    int32_t *seats = POOL_NEW(self->pool, int32_t, places.count);
    size_t count = 0;
    for (size_t i = 0; hall && i < places.count; i++)
        if (places.at[i] < hall->seat_count)
            seats[count++] = places.at[i];
    wish.seats = (Seats){seats, count};
    wish.standing = (int64_t)(places.count - count);
    return wish;
}

void exchange_propose(App *app, Exchange *self, const Show *show, Seats places)
{
    self->args.wish = wish_for(app, self, show, places);
    Money due;
    if (exchange_quote(app->txn, show, self->tickets, places, &due) && due > 0) {
        ask_for_due(app, self, due);
        return;
    }
    size_t count = self->args.picked.tickets.count;
    confirm_open(
        app, "Exchange?",
        APP_TEXT(app, "%zu ticket%s will move to %s, %s: %s.", count, text_plural((gint64)count),
                 show_name(app->txn, show->row.id),
                 places.count ? hall_seat_names(app->txn, show->hall, places) : "general admission",
                 exchange_difference(app, self, show, places)),
        send_unpaid, self);
}

static void choose(App *app, void *state, Press press)
{
    Exchange *self = state;
    const Show *show = show_list_take(app, &self->shows, press);
    if (show && show->cancelled_at)
        app_notice(app, STYLE_WARNING, "That show is cancelled.");
    else if (show && id_is_none(show->hall))
        exchange_propose(app, self, show, (Seats){0});
    else if (show)
        exchange_seats_open(app, self, show);
}

static const char *when_unable(App *app, void *self)
{
    return asking_why_not(app, &((Exchange *)self)->asking);
}

static const char *when_awaiting(App *app, void *self)
{
    return ((Exchange *)self)->asking.awaited ? when_unable(app, self) : NULL;
}

static void back(App *app, void *state, Press press)
{
    const ShowList *shows = state;
    bool is_narrowed =
        shows->searching || shows->filter.day || !id_is_none(shows->filter.production);
    (is_narrowed ? show_list_press : app_close)(app, state, press);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, PRESS_CLICK},
     .label = "Enter",
     .name = "Choose",
     .help = "Go on with this show; a click does too",
     .run = choose,
     .unavailable = when_unable},
    SHOW_LIST_BINDINGS,
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .name = "Back",
     .help = "List all shows again, or go back",
     .run = back,
     .unavailable = when_awaiting},
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Exchange *self = state;
    size_t count = self->args.picked.tickets.count;
    canvas_printf(canvas, 2, area.y, area.width - 2, STYLE_ACCENT,
                  "Move %zu ticket%s to which show?", count, text_plural((gint64)count));
    show_list_draw(app, &self->shows, canvas,
                   (Rect){area.x, area.y + 1, area.width, area.height - 1});
}

static void close_exchange(App *app, void *self)
{
    show_list_close(app, self);
    pool_free(((Exchange *)self)->pool);
}

static const Screen screen = {.title = "Exchange",
                              .bindings = bindings,
                              .advice = "Only the difference in price is paid or handed back.",
                              .draw = draw,
                              .type = show_list_type,
                              .hear = hear,
                              .close = close_exchange};

static List copy_tickets(App *app, List ids, Pool *pool)
{
    GPtrArray *tickets = g_ptr_array_new();
    for (size_t i = 0; i < ids.count; i++) {
        Id id;
        const Ticket *ticket =
            id_parse(ids.items[i], &id) ? txn_get(app->txn, &ticket_table, id) : NULL;
        if (ticket)
            g_ptr_array_add(tickets, shape_copy(&ticket_shape, ticket, pool));
    }
    return shape_list(tickets, pool);
}

void exchange_screen_open(App *app, Picked picked, Id show, Id *shown)
{
    Exchange *self = g_new(Exchange, 1);
    *self = (Exchange){.pool = pool_new(), .shown = shown, .shows.selection.id = show};
    self->args = *(ExchangeArgs *)shape_copy(order_exchange.action.args,
                                             &(ExchangeArgs){.picked = picked}, self->pool);
    self->tickets = copy_tickets(app, picked.tickets, self->pool);
    app_open(app, &screen, self);
}
