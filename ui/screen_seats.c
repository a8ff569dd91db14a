/* Selling one show: the seat map, or the counter of a general-admission show, with the basket. */
#include "tickets/hall.h"
#include "ui/basket_view.h"
#include "ui/counter_view.h"
#include "ui/frame.h"
#include "ui/hall_view.h"
#include "ui/screens.h"
#include "ui/show_text.h"

enum { PANEL_FROM_WIDTH = 130, PAGE_STEPS = 10, WHEEL_STEPS = 3 };

typedef struct {
    Id show, hall;
    HallView *view;      /* NULL for general admission */
    bool follows_basket; /* the cursor goes to the best seats once they are known */
} Selling;

static const Plan *plan_of(App *app, const Selling *self)
{
    return self->view ? hall_plan(app->txn, self->hall) : NULL;
}

static const char *cursor_label(App *app, const Selling *self)
{
    int32_t seat = hall_view_cursor(self->view);
    return hall_seat_names(app->txn, self->hall, (Seats){&seat, 1});
}

/* Seats that have just left the basket are still held for it, and can be taken again. */
static uint8_t *paint_seats(App *app, const SeatMap *map)
{
    uint8_t *paint = show_paint(app->txn, map);
    const Claim *hold = g_hash_table_lookup(map->claims, &app->basket->order);
    for (size_t i = 0; hold && i < hold->seats.count; i++)
        if (paint[hold->seats.at[i]] == SEAT_HELD)
            paint[hold->seats.at[i]] = SEAT_FREE;
    Seats chosen = basket_seats(app->basket);
    for (size_t i = 0; i < chosen.count; i++)
        if (paint[chosen.at[i]] != SEAT_SOLD)
            paint[chosen.at[i]] = HALL_CHOSEN;
    return paint;
}

static const char *state_in_words(const App *app, uint8_t paint)
{
    static const char *const words[] = {
        [SEAT_FREE] = "free",        [SEAT_HELD] = "held for another buyer",
        [SEAT_SOLD] = "sold",        [SEAT_ALLOTTED] = "kept for another till",
        [SEAT_OURS] = "this till's", [HALL_CHOSEN] = "in the basket",
    };
    return paint == SEAT_FREE && !app_is_online(app) ? "free when last heard; needs the server"
                                                     : words[paint];
}

static void draw_hall(App *app, Selling *self, House house, Canvas *canvas, Rect area)
{
    const Plan *plan = plan_of(app, self);
    if (!plan)
        return;
    Seats chosen = basket_seats(app->basket);
    if (self->follows_basket && chosen.count) {
        hall_view_go_to(self->view, chosen.at[chosen.count - 1]);
        self->follows_basket = false;
    }
    g_autofree uint8_t *paint = paint_seats(app, house.map);
    int y = area.y + area.height - 2;
    hall_view_draw(self->view, plan, paint, canvas,
                   (Rect){area.x, area.y, area.width, area.height - 2});
    hall_view_draw_legend(self->view, canvas, (Rect){1, y, area.width - 2, 1});

    int32_t cursor = hall_view_cursor(self->view);
    const char *category = plan->categories[plan->seats[cursor].category];
    int x = 1 + canvas_text(canvas, 1, y + 1, area.width * 2 / 3, STYLE_STRONG,
                            cursor_label(app, self));
    if (hall_view_is_overview(self->view))
        canvas_text(canvas, x, y + 1, area.width - x, STYLE_DIM, "  Space or a click zooms in");
    else
        canvas_printf(canvas, x, y + 1, area.width - x, STYLE_PLAIN, ": %s%s%s",
                      state_in_words(app, paint[cursor]), category[0] ? ", " : "", category);
}

static void draw_heading(App *app, House house, Canvas *canvas, Rect area)
{
    const char *counts = show_counts_text(app->txn, house);
    const char *when = pool_printf(txn_pool(app->txn), "  %s  %s",
                                   app_time(app, house.show->starts_at, "%a %-d %b %H:%M"),
                                   app_money(app, house.show->price));
    int wanted = canvas_text_width(house.show->title) + canvas_text_width(when) +
                 canvas_text_width(counts) + 4;
    int end = area.width - 1;
    if (wanted > area.width)
        counts = pool_printf(txn_pool(app->txn), "%d free, %d on this till",
                             (int)seatmap_counts(house, txn_now(app->txn)).available,
                             (int)seatmap_stock(house.map, txn_actor(app->txn)->id));
    if (house.map->seat_count)
        end = frame_text_right(canvas, end, area.y, STYLE_DIM, counts) - 2;
    int x = 1 + canvas_text(canvas, 1, area.y, end - 1 - canvas_text_width(when), STYLE_ACCENT,
                            house.show->title);
    canvas_text(canvas, x, area.y, end - x, STYLE_PLAIN, when);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Selling *self = state;
    House house;
    if (!app_open_house(app, self->show, &house)) {
        canvas_text(canvas, 2, area.y + 1, area.width, STYLE_DIM,
                    app->loading ? "Reading the seat map..."
                                 : "The server no longer has this show. Esc goes back.");
        return;
    }
    draw_heading(app, house, canvas, area);
    Rect body = {area.x, area.y + 1, area.width, area.height - 1};
    if (area.width >= PANEL_FROM_WIDTH) {
        body.width -= BASKET_PANEL_WIDTH + 1;
        basket_view_panel(app, canvas,
                          (Rect){body.width + 1, body.y, BASKET_PANEL_WIDTH, body.height});
    } else {
        basket_view_line(app, canvas, (Rect){0, body.y + --body.height, area.width, 1});
    }
    if (self->view)
        draw_hall(app, self, house, canvas, body);
    else
        counter_view_draw(app, house, canvas, body);
}

static const char *while_paying(App *app, void *self G_GNUC_UNUSED)
{
    return app->basket->pay_asked ? "The last sale is not answered yet." : NULL;
}

static const char *without_seats(App *app, void *self)
{
    return plan_of(app, self) ? NULL : "This show has no numbered seats.";
}

static void ask_best(App *app, Selling *self, int64_t count)
{
    self->follows_basket = true;
    basket_ask_best(app, self->show, count);
}

static const char *take_count(App *app, void *self, const char *text)
{
    gint64 count;
    if (!g_ascii_string_to_signed(text, 10, 1, ORDER_MAX_SEATS, &count, NULL))
        return pool_printf(txn_pool(app->txn), "Give a number from 1 to %d.", ORDER_MAX_SEATS);
    ask_best(app, self, count);
    return NULL;
}

static void best(App *app, void *self, Press press)
{
    if (press.key == '0')
        prompt_open(app, (Prompt){"Best available", "How many?", true, take_count, self, NULL});
    else
        ask_best(app, self, press.key - '0');
}

static void pick(App *app, void *state, Press press)
{
    Selling *self = state;
    House house;
    int32_t seat = !self->view                ? -1
                   : press.key == PRESS_CLICK ? hall_view_seat_at(self->view, press.x, press.y)
                                              : hall_view_cursor(self->view);
    if (seat < 0 || !seatmap_open(app->txn, self->show, &house))
        return;
    hall_view_go_to(self->view, seat);
    self->follows_basket = false;
    if (hall_view_is_overview(self->view)) {
        hall_view_zoom(self->view, +1);
        return;
    }
    g_autofree uint8_t *paint = paint_seats(app, house.map);
    if (!basket_has(app->basket, seat) && (paint[seat] == SEAT_SOLD || paint[seat] == SEAT_HELD))
        app_notice(app, STYLE_WARNING, "%s is %s.", cursor_label(app, self),
                   state_in_words(app, paint[seat]));
    else
        basket_toggle(app, self->show, seat);
}

static void move(App *app, void *state, Press press)
{
    static const struct {
        gunichar key;
        int dx, dy;
    } steps[] = {
        {PRESS_LEFT, -1, 0},
        {PRESS_RIGHT, 1, 0},
        {PRESS_UP, 0, -1},
        {PRESS_DOWN, 0, 1},
        {PRESS_HOME, -PAGE_STEPS, 0},
        {PRESS_END, PAGE_STEPS, 0},
        {PRESS_PAGE_UP, 0, -PAGE_STEPS},
        {PRESS_PAGE_DOWN, 0, PAGE_STEPS},
        {PRESS_WHEEL_UP, 0, -WHEEL_STEPS},
        {PRESS_WHEEL_DOWN, 0, WHEEL_STEPS},
    };
    Selling *self = state;
    self->follows_basket = false;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (steps[i].key == press.key)
            hall_view_move(self->view, plan_of(app, self), steps[i].dx, steps[i].dy);
}

static void next_section(App *app, void *state, Press press)
{
    Selling *self = state;
    hall_view_next_section(self->view, plan_of(app, self), press.key == PRESS_TAB ? +1 : -1);
}

static void zoom(App *app, void *state, Press press)
{
    bool out = press.key == '-';
    if (!hall_view_zoom(((Selling *)state)->view, out ? -1 : +1))
        app_notice(app, STYLE_DIM, out ? "This is the widest view." : "This is the closest view.");
}

static const char *take_label(App *app, void *state, const char *text)
{
    Selling *self = state;
    const Plan *plan = plan_of(app, self);
    int32_t seat = plan ? plan_find(plan, text, hall_view_cursor(self->view)) : -1;
    if (seat < 0)
        return "No seat has that label.";
    hall_view_go_to(self->view, seat);
    while (hall_view_is_overview(self->view) && hall_view_zoom(self->view, +1))
        continue;
    if (plan_find(plan, text, seat) != seat)
        app_notice(app, STYLE_DIM,
                   "Other seats match too: add the section, or search again for the next.");
    return NULL;
}

static void find(App *app, void *self, Press press G_GNUC_UNUSED)
{
    prompt_open(app, (Prompt){"Go to a seat", "Row and seat, such as F7 or balcony 2 14:", false,
                              take_label, self, NULL});
}

static const char *why_no_cash(App *app, void *self)
{
    return app->basket->pay_asked ? while_paying(app, self) : basket_why_unpayable(app);
}

static void cash(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    cash_open(app);
}

static void back(App *app, void *self, Press press)
{
    if (!app->basket->asked.count) {
        app_close(app, self, press);
        return;
    }
    ask_best(app, self, 0);
    app_notice(app, STYLE_DIM, "The basket is emptied. Esc again goes back to the shows.");
}

static void close_selling(App *app, void *state)
{
    Selling *self = state;
    if (!app->basket->pay_asked)
        basket_ask_best(app, self->show, 0);
    g_clear_pointer(&self->view, hall_view_free);
}

#define CASH_BINDING                                                                               \
    {                                                                                              \
        .keys = {'c', PRESS_ENTER}, .label = "c", .name = "Cash",                                  \
        .help = "Take cash for the basket; Enter does too", .run = cash,                           \
        .unavailable = why_no_cash                                                                 \
    }
#define BACK_BINDING                                                                               \
    {                                                                                              \
        .keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Back",                                    \
        .help = "Empty the basket; when it is empty, go back", .run = back,                        \
        .unavailable = while_paying                                                                \
    }

static const Binding seated_bindings[] = {
    {.keys = {'0'},
     .through = '9',
     .label = "1-9",
     .name = "Best",
     .help = "That many of the best seats; 0 asks how many",
     .run = best,
     .unavailable = while_paying},
    CASH_BINDING,
    BACK_BINDING,
    {.keys = {'+', '='},
     .label = "+",
     .name = "In",
     .help = "Zoom in",
     .run = zoom,
     .unavailable = without_seats},
    {.keys = {'-'},
     .label = "-",
     .name = "Out",
     .help = "Zoom out",
     .run = zoom,
     .unavailable = without_seats},
    {.keys = {'/', 'g'},
     .label = "/",
     .name = "Find",
     .help = "Go to a seat by its label",
     .run = find,
     .unavailable = without_seats},
    {.keys = {' ', PRESS_CLICK},
     .label = "Space",
     .name = "Pick",
     .help = "Put the seat in the basket, or take it out; or click",
     .run = pick,
     .unavailable = while_paying},
    {.keys = {PRESS_TAB, PRESS_BACK_TAB},
     .label = "Tab",
     .name = "Section",
     .help = "Go to the next section; Shift-Tab goes back",
     .run = next_section,
     .unavailable = without_seats},
    {.keys = {PRESS_UP},
     .through = PRESS_END,
     .label = "Arrows",
     .help = "Move; PgUp, PgDn, Home and End go ten steps",
     .run = move,
     .unavailable = without_seats},
    {.keys = {PRESS_WHEEL_UP, PRESS_WHEEL_DOWN}, .run = move, .unavailable = without_seats},
    {.keys = {0}},
};

static const Binding standing_bindings[] = {
    {.keys = {'0'},
     .through = '9',
     .label = "1-9",
     .name = "Tickets",
     .help = "That many tickets; 0 asks how many",
     .run = best,
     .unavailable = while_paying},
    CASH_BINDING,
    BACK_BINDING,
    {.keys = {0}},
};

#define SELLING_SCREEN                                                                             \
    .title = "Sell", .needs_map = true, .draw = draw, .close = close_selling,                      \
    .advice = "Offline, only what is marked as this till's can be sold. Such a sale is final, "    \
              "and reaches the server when the link is back."

static const Screen seated_screen = {SELLING_SCREEN, .bindings = seated_bindings};
static const Screen standing_screen = {SELLING_SCREEN, .bindings = standing_bindings};

void seats_screen_open(App *app, Id id)
{
    const Show *show = txn_get(app->txn, &show_table, id);
    if (!show)
        return;
    const Plan *plan = hall_plan(app->txn, show->hall);
    Selling *self = g_new(Selling, 1);
    *self = (Selling){.show = id, .hall = show->hall, .view = plan ? hall_view_new(plan) : NULL};
    app_open(app, plan ? &seated_screen : &standing_screen, self);
    if (!app->basket->pay_asked)
        basket_ask_best(app, id, 0);
}
