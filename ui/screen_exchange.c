#include "ui/screen_exchange.h"

#include "base/text.h"
#include "model/json.h"
#include "tickets/exchange.h"
#include "tickets/hall.h"
#include "tickets/show.h"
#include "ui/asking.h"
#include "ui/frame.h"
#include "ui/line.h"
#include "ui/order_view.h"
#include "ui/screens.h"
#include "ui/tile.h"

#include <inttypes.h>

enum { PRESS_SHOW = PRESS_OWN, DUE_WIDTH = 54 };

static const Time listed_after_start = HOURS(3);

typedef struct {
    Pool *pool;
    ExchangeArgs args;
    Id *shown;
    Selection selection;
    Line search;
    Asking asking;
    Money due;
} Exchange;

static List listed(App *app, const Exchange *self)
{
    List shows = show_list(app->txn, txn_now(app->txn) - listed_after_start, 0);
    size_t kept = 0;
    for (size_t i = 0; i < shows.count; i++) {
        const Show *show = shows.items[i];
        if (!show->cancelled_at &&
            (!self->search.text[0] || text_matches(show->title, self->search.text)))
            shows.items[kept++] = show;
    }
    return (List){shows.items, kept};
}

static const Show *chosen(App *app, Exchange *self)
{
    return selection_aim(&self->selection, listed(app, self), app->tapped);
}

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
        order_view_hand_over(app, &done->sale, NULL, "Exchanged for");
        order_view_tell_returned(app, done->returned);
    } else if (is_ours && !g_strcmp0(verdict_refusal(answer.verdict, pool)->code,
                                     reason_difference_due.code)) {
        const Difference *more = json_read_text(&difference_shape, body, JSON_LENIENT, pool, NULL);
        self->due = more ? more->due : 0;
        g_clear_pointer(&app->notice, g_free);
        app_open(app, &due_dialog, g_memdup2((void *)&self, sizeof(void *)));
    }
}

static void ask_best(App *app, void *state, Press press)
{
    Exchange *self = state;
    bool chooses = press.key == PRESS_SHOW && !id_equal(app->tapped, self->selection.id);
    const Show *show = chosen(app, self);
    if (!show || chooses)
        return;
    self->args.wish = (Wish){.show = show->row.id, .quantity = INT_NONE};
    size_t count = self->args.picked.tickets.count;
    confirm_open(app, "Exchange?",
                 APP_TEXT(app, "%zu ticket%s will move to the best places at %s.", count,
                          text_plural((gint64)count), show_name(app->txn, show->row.id)),
                 send_unpaid, self);
}

static const char *take_seats(App *app, void *state, const char *text)
{
    Exchange *self = state;
    const Show *show = txn_get(app->txn, &show_table, self->args.wish.show);
    const Plan *plan = show ? hall_plan(app->txn, show->hall) : NULL;
    g_auto(GStrv) labels = g_strsplit(text, ",", -1);
    size_t count = self->args.picked.tickets.count;
    if (!plan || g_strv_length(labels) != count)
        return APP_TEXT(app, "Name %zu seat%s, with commas between.", count,
                        text_plural((gint64)count));
    int32_t *seats = POOL_NEW(self->pool, int32_t, count);
    for (size_t i = 0; i < count; i++) {
        seats[i] = plan_find(plan, g_strstrip(labels[i]), -1);
        if (seats[i] < 0)
            return APP_TEXT(app, "There is no seat \"%s\".", labels[i]);
        if (plan_find(plan, labels[i], seats[i]) != seats[i])
            return APP_TEXT(app, "\"%s\" fits several seats; add the section.", labels[i]);
    }
    self->args.wish.seats = (Seats){seats, count};
    self->args.wish.hall = show->hall;
    send_unpaid(app, self);
    return NULL;
}

static void ask_seats(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Exchange *self = state;
    self->args.wish = (Wish){.show = chosen(app, self)->row.id, .quantity = INT_NONE};
    prompt_open(app, (Prompt){.title = "Exchange",
                              .question = "The new seats, such as F7, F8:",
                              .take = take_seats,
                              .owner = self});
}

static const char *when_unable(App *app, void *state)
{
    Exchange *self = state;
    return id_is_none(self->selection.id) ? "Choose a show first."
                                          : asking_why_not(app, &self->asking);
}

static const char *when_unseated(App *app, void *self)
{
    const Show *show = chosen(app, self);
    return !show || id_is_none(show->hall) ? "Choose a show with numbered seats."
                                           : when_unable(app, self);
}

static const char *when_awaiting(App *app, void *state)
{
    Exchange *self = state;
    return self->asking.awaited ? asking_why_not(app, &self->asking) : NULL;
}

static void move(App *app, void *state, Press press)
{
    Exchange *self = state;
    selection_move(&self->selection, listed(app, self), press);
}

static bool type(App *app G_GNUC_UNUSED, void *self, Press press)
{
    return !press.y && line_type(&((Exchange *)self)->search, press, NULL);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, PRESS_SHOW},
     .label = "Enter",
     .tile = "Best seats",
     .help = "Move the tickets to the show's best seats",
     .run = ask_best,
     .unavailable = when_unable},
    {.keys = {PRESS_TAB},
     .label = "Tab",
     .tile = "Name the seats",
     .help = "Type the seats to move them to",
     .run = ask_seats,
     .unavailable = when_unseated},
    SELECTION_BINDINGS(move, "a show"),
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .name = "Back",
     .tile = "Back",
     .help = "Go back",
     .run = app_close,
     .unavailable = when_awaiting},
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Exchange *self = state;
    List shows = listed(app, self);
    selection_reveal(&self->selection, shows, (size_t)(area.height - tile_height(area) - 3));
    tile_bar(app, canvas, area, bindings, self);
    size_t count = self->args.picked.tickets.count;
    int x = 2 + canvas_printf(canvas, 2, area.y, area.width, STYLE_ACCENT,
                              "Move %zu ticket%s to the show: ", count, text_plural((gint64)count));
    line_draw(&self->search, canvas, x, area.y, area.width - x - 2);
    Rect row = {0, area.y + 2, area.width, 1};
    for (size_t i = self->selection.top;
         i < MIN(shows.count, self->selection.top + self->selection.shown); i++, row.y++) {
        const Show *show = shows.items[i];
        int end =
            frame_text_right(canvas, area.width - 2, row.y, STYLE_DIM,
                             APP_TEXT(app, "%" PRId64 " unsold", show->capacity - show->sold));
        canvas_text(canvas, 2, row.y, end - 4, STYLE_PLAIN, show_name(app->txn, show->row.id));
        frame_row(canvas, row, i == self->selection.index);
        app_button_for(app, row, PRESS_SHOW, show->row.id);
    }
    if (!shows.count)
        canvas_text(canvas, 2, row.y, area.width, STYLE_PLAIN, "No coming show has that title.");
}

static void close_exchange(App *app G_GNUC_UNUSED, void *self)
{
    pool_free(((Exchange *)self)->pool);
}

static const Screen screen = {.title = "Exchange",
                              .bindings = bindings,
                              .advice = "Typing narrows the list by title. Only the difference in "
                                        "price is paid or handed back.",
                              .draw = draw,
                              .type = type,
                              .hear = hear,
                              .close = close_exchange};

void exchange_screen_open(App *app, Picked picked, Id show, Id *shown)
{
    Exchange *self = g_new(Exchange, 1);
    *self = (Exchange){.pool = pool_new(), .shown = shown, .selection.id = show};
    self->args = *(ExchangeArgs *)shape_copy(order_exchange.action.args,
                                             &(ExchangeArgs){.picked = picked}, self->pool);
    app_open(app, &screen, self);
}
