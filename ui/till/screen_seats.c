/* Selling one show: the seat map, or the counter of a general-admission show, with the basket. */
#include "ui/screens.h"
#include "ui/till/seats_keys.h"

static const char *while_paying(App *app, void *self G_GNUC_UNUSED)
{
    return app->basket->pay_asked ? "The last sale is not answered yet." : NULL;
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
    int32_t seat = seats_keys_aim(self, press);
    if (seat < 0 || !seatmap_open(app->txn, self->show, &house))
        return;
    g_autofree uint8_t *paint = seats_view_paint(app, house);
    if (!basket_has(app->basket, seat) && (paint[seat] == SEAT_SOLD || paint[seat] == SEAT_HELD))
        app_notice(app, STYLE_WARNING, "%s is %s.", seats_view_label(app, self),
                   seats_view_state(app, paint[seat]));
    else
        basket_toggle(app, self->show, seat);
}

static const char *why_not_pay(App *app, void *self)
{
    return app->basket->pay_asked ? while_paying(app, self) : basket_why_unpayable(app);
}

static void pay(App *app, void *self G_GNUC_UNUSED, Press press)
{
    pay_open(app, press.key == PRESS_ENTER ? 'c' : press.key);
}

static const char *while_empty(App *app, void *self)
{
    return app->basket->asked.count ? while_paying(app, self) : "The basket is empty.";
}

static void choose_types(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    types_open(app);
}

static const char *why_not_reserve(App *app, void *self)
{
    return app_is_online(app) ? why_not_pay(app, self) : "A reservation needs the server.";
}

static void reserve(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    reserve_open(app);
}

static const char *take_standing(App *app, void *self, const char *text)
{
    gint64 count;
    if (!g_ascii_string_to_signed(text, 10, 0, ORDER_MAX_SEATS, &count, NULL))
        return APP_TEXT(app, "Give a number from 0 to %d.", ORDER_MAX_SEATS);
    basket_ask_standing(app, ((Selling *)self)->show, count);
    return NULL;
}

static void ask_standing(App *app, void *self, Press press G_GNUC_UNUSED)
{
    prompt_open(app, (Prompt){"Standing", "How many standing places, besides any seats?", true,
                              take_standing, self, NULL});
}

static const char *without_standing(App *app, void *self)
{
    const Hall *hall = txn_get(app->txn, &hall_table, ((Selling *)self)->hall);
    return hall && hall->standing ? while_paying(app, self) : "This hall has no standing room.";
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

#define BASKET_BINDINGS                                                                            \
    {.keys = {'c', PRESS_ENTER},                                                                   \
     .label = "c",                                                                                 \
     .name = "Cash",                                                                               \
     .help = "Take cash or a split; Enter does too",                                               \
     .run = pay,                                                                                   \
     .unavailable = why_not_pay},                                                                  \
        {.keys = {'m'},                                                                            \
         .label = "m",                                                                             \
         .name = "Card",                                                                           \
         .help = "Record a payment on the card machine",                                           \
         .run = pay,                                                                               \
         .unavailable = why_not_pay},                                                              \
        {.keys = {'t'},                                                                            \
         .label = "t",                                                                             \
         .name = "Types",                                                                          \
         .help = "Choose each ticket's type, or give a discount",                                  \
         .run = choose_types,                                                                      \
         .unavailable = while_empty},                                                              \
    {                                                                                              \
        .keys = {'r'}, .label = "r", .name = "Reserve",                                            \
        .help = "Keep the basket unpaid under a name", .run = reserve,                             \
        .unavailable = why_not_reserve                                                             \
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
    BASKET_BINDINGS,
    BACK_BINDING,
    /* A narrow key bar keeps the zoom, which a touch screen has no other way to reach. */
    SEATS_BINDINGS,
    {.keys = {' ', PRESS_CLICK},
     .label = "Space",
     .name = "Pick",
     .help = "Put the seat in the basket, or take it out; or click",
     .run = pick,
     .unavailable = while_paying},
    {.keys = {'s'},
     .label = "s",
     .help = "Add standing places",
     .run = ask_standing,
     .unavailable = without_standing},
    {.keys = {0}},
};

static const Binding counter_bindings[] = {
    {.keys = {'0'},
     .through = '9',
     .label = "1-9",
     .name = "Tickets",
     .help = "That many tickets; 0 asks how many",
     .run = best,
     .unavailable = while_paying},
    BASKET_BINDINGS,
    BACK_BINDING,
    {.keys = {0}},
};

#define SELLING_SCREEN                                                                             \
    .title = "Sell", .needs_map = true, .draw = seats_view_draw, .type = seats_keys_are_outdated,  \
    .close = close_selling,                                                                        \
    .advice = "Offline, only what is marked as this till's can be sold. Such a sale is final, "    \
              "and reaches the server when the link is back."

static const Screen seated_screen = {SELLING_SCREEN, .bindings = seated_bindings};
static const Screen counter_screen = {SELLING_SCREEN, .bindings = counter_bindings};

void seats_screen_open(App *app, Id id)
{
    const Show *show = txn_get(app->txn, &show_table, id);
    if (!show)
        return;
    const Plan *plan = hall_plan(app->txn, show->hall);
    Selling *self = g_new(Selling, 1);
    *self = (Selling){.show = id, .hall = show->hall, .view = plan ? hall_view_new(plan) : NULL};
    app_open(app, plan ? &seated_screen : &counter_screen, self);
    if (!app->basket->pay_asked)
        basket_ask_best(app, id, 0);
}
