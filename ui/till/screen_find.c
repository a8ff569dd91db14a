/* Finding an order as its name, contact, code or seat is typed. No key waits for the search. */
#include "site/horizon.h"
#include "tickets/find.h"
#include "tickets/hall.h"
#include "tickets/show.h"
#include "tickets/ticket.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/till/order_view.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/line.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { PRESS_ORDER = PRESS_OWN, MOST_LISTED = 50, HEAD_LINES = 3 };
enum { WIDEST = 130, STATE_WIDTH = 11, COUNT_WIDTH = 4, WHEN_WIDTH = 14, CONTACT_FROM = 100 };

typedef struct {
    Id show;
    Line typed;
    Study study; /* of Findings */
    Selection selection;
    Keyboard keyboard;
    bool has_keyboard;
} Finder;

static const void *look(Txn *txn, const void *finder, Pool *pool)
{
    const Finder *self = finder;
    return shape_copy(orders_query.result,
                      find_orders(txn, &(FindArgs){self->typed.text, self->show, MOST_LISTED}),
                      pool);
}

static Findings found_so_far(const Finder *self)
{
    return self->study.result ? *(const Findings *)self->study.result : (Findings){0};
}

static void search(App *app, Finder *self, bool waits)
{
    bool was_answered = self->study.is_answered;
    (waits ? study_await : study_follow)(app, &self->study, (Question){look, self, sizeof *self});
    if (!was_answered && self->study.is_answered)
        self->selection = (Selection){0};
}

/* The ticket whose code or seat was typed, or none. */
static Id named_ticket(App *app, const Finder *self, Id id)
{
    const Ticket *coded = ticket_find(app->txn, self->typed.text);
    if (coded)
        return coded->row.id;
    const Order *order = txn_get(app->txn, &order_table, id);
    const Show *show = order ? txn_get(app->txn, &show_table, order->show) : NULL;
    const Plan *plan = show && !id_is_none(show->hall) ? hall_plan(app->txn, show->hall) : NULL;
    int32_t seat = plan ? plan_find(plan, self->typed.text, -1) : -1;
    List tickets = seat >= 0 ? ticket_stored_sale(app->txn, order)->tickets : (List){0};
    for (size_t i = 0; i < tickets.count; i++)
        if (((const Ticket *)tickets.items[i])->seat == seat)
            return ((const Row *)tickets.items[i])->id;
    return ID_NONE;
}

/* What was tapped is opened as it was seen, whatever has been typed since. */
static void open_order(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Finder *self = state;
    if (id_is_none(app->tapped))
        search(app, self, true);
    const Row *order = selection_aim(&self->selection, found_so_far(self).items, app->tapped);
    if (order)
        order_screen_open(app, order->id, named_ticket(app, self, order->id));
}

static bool type(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Finder *self = state;
    if (keyboard_type(&self->keyboard, press))
        return true;
    bool is_typed = line_type(&self->typed, press, NULL);
    if (is_typed)
        study_reopen(&self->study);
    return is_typed;
}

static void move(App *app, void *state, Press press)
{
    Finder *self = state;
    search(app, self, true);
    selection_move(&self->selection, found_so_far(self).items, press);
}

static void toggle_keyboard(App *app G_GNUC_UNUSED, void *state, Press press G_GNUC_UNUSED)
{
    Finder *self = state;
    self->has_keyboard = !self->has_keyboard;
}

static void clear_or_close(App *app, void *state, Press press)
{
    Finder *self = state;
    if (!self->typed.text[0])
        app_close(app, self, press);
    line_set(&self->typed, NULL);
    study_reopen(&self->study);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, PRESS_ORDER},
     .label = "Enter",
     .name = "Open",
     .tile = "Open",
     .help = "Open the order; a tap does too",
     .run = open_order},
    {.keys = {PRESS_TAB},
     .label = "Tab",
     .tile = "Keyboard",
     .help = "Show or hide the on-screen keys",
     .run = toggle_keyboard},
    SELECTION_BINDINGS(move, "an order"),
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .name = "Clear, then back",
     .tile = "Back",
     .help = "Clear the search, or go back",
     .run = clear_or_close},
    {.keys = {0}},
};

/* An order without a name is told from the others by when it was sold. */
static const char *nameless(App *app, const Order *order)
{
    if (!order->sold_at)
        return "No name";
    bool is_today = order->sold_at >= site_day_start(app->site, txn_now(app->txn), 0);
    return app_time(app, order->sold_at, is_today ? "No name, sold %H:%M" : "No name, sold %-d %b");
}

static void draw_row(App *app, const Found *found, Canvas *canvas, int y)
{
    const Order *order = &found->order;
    Style style;
    const char *state = order_view_state(order, found->owed, &style);
    int end = MIN(canvas->width, WIDEST) - STATE_WIDTH, x = 2;
    canvas_text(canvas, end, y, STATE_WIDTH, style, state);
    frame_text_right(canvas, end - 2, y, STYLE_PLAIN, APP_TEXT(app, "%" PRId64, order->quantity));
    end -= COUNT_WIDTH + 2 + WHEN_WIDTH;
    frame_text_right(canvas, end + WHEN_WIDTH, y, STYLE_PLAIN,
                     app_time(app, found->starts_at, "%-d %b %H:%M"));
    bool has_contact = canvas->width >= CONTACT_FROM;
    int width = (end - x) / (2 + has_contact);
    canvas_text(canvas, x, y, width - 1, order->name ? STYLE_STRONG : STYLE_DIM,
                order->name ? order->name : nameless(app, order));
    if (has_contact)
        canvas_text(canvas, x += width, y, width - 1, STYLE_DIM,
                    order->contact ? order->contact : "");
    canvas_text(canvas, x + width, y, width, STYLE_PLAIN, found->title);
}

static const char *hint(App *app, const Finder *self)
{
    if (found_so_far(self).more)
        return "There may be more than these; type more to narrow them.";
    if (id_is_none(self->show))
        return "A name, phone, e-mail, ticket code or order id.";
    return APP_TEXT(app, "A name, phone, e-mail, code, or a seat at %s",
                    show_name(app->txn, self->show));
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Finder *self = state;
    search(app, self, false);
    Rect list = tile_bar(app, canvas, area, bindings, self);
    if (self->has_keyboard) {
        int unit = tile_height(area), width = KEYBOARD_WIDTH(unit);
        list.height -= KEYBOARD_ROWS * unit;
        keyboard_draw(
            app, &self->keyboard, canvas,
            (Rect){(area.width - width) / 2, list.y + list.height, width, KEYBOARD_ROWS * unit},
            false);
    }
    canvas_text(canvas, 2, area.y, area.width, STYLE_ACCENT, "Find:");
    line_draw(&self->typed, canvas, 8, area.y, area.width - 10);
    canvas_text(canvas, 2, area.y + 1, area.width - 3, STYLE_DIM, hint(app, self));
    if (horizon_note(app->txn))
        canvas_text(canvas, 2, area.y + 2, area.width - 3, STYLE_DIM, horizon_note(app->txn));

    List items = found_so_far(self).items;
    size_t end =
        selection_reveal(&self->selection, items, (size_t)MAX(list.height - HEAD_LINES, 1));
    Rect row = {0, area.y + HEAD_LINES, area.width, 1};
    for (size_t i = self->selection.top; i < MIN(end, items.count); i++, row.y++) {
        draw_row(app, items.items[i], canvas, row.y);
        frame_row(canvas, row, i == self->selection.index);
        app_button_for(app, row, PRESS_ORDER, ((const Row *)items.items[i])->id);
    }
    if (!items.count && self->study.is_answered && self->typed.text[0])
        canvas_text(canvas, 2, row.y, area.width - 3, STYLE_PLAIN,
                    app_is_online(app) ? "No order matches."
                                       : "No order matches, of those that this till has heard of.");
}

static void close_finder(App *app G_GNUC_UNUSED, void *self)
{
    study_clear(&((Finder *)self)->study);
}

static const Screen screen = {
    .title = "Find an order",
    .bindings = bindings,
    .advice = "Type the start of any word of the name, either end of a phone number, or scan a "
              "ticket. A seat is looked for in the show that was chosen on the list of shows, "
              "whose orders are listed until something is typed.",
    .draw = draw,
    .type = type,
    .close = close_finder};

void find_screen_open(App *app, Id show)
{
    app_open(app, &screen, g_memdup2(&(Finder){.show = show}, sizeof(Finder)));
}
