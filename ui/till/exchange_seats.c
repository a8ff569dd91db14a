/* Choosing an exchange's new seats on the map. Nothing is held until it is sent. */
#include "tickets/hall.h"
#include "ui/frame.h"
#include "ui/till/exchange.h"
#include "ui/till/seats_keys.h"
#include "ui/till/show_text.h"

typedef struct {
    Selling map;
    Exchange *exchange;
    Id hall;        /* whose plan the places are of; none until the best have been chosen */
    GArray *places; /* of int32_t, the oldest first */
} Moving;

static size_t wanted(const Moving *self)
{
    return self->exchange->args.picked.tickets.count;
}

/* In the hall's order, as the tickets are, so that each keeps its neighbours. */
static Seats places_of(App *app, const Moving *self)
{
    g_autoptr(GArray) sorted = g_array_copy(self->places);
    g_array_sort(sorted, shape_compare_seats);
    return sorted->len
               ? (Seats){pool_copy(txn_pool(app->txn), sorted->data, sorted->len * sizeof(int32_t)),
                         sorted->len}
               : (Seats){0};
}

/* The open places come first, and then those of this till's stock too. */
static bool choose_best(App *app, Moving *self, House house, bool standing)
{
    int64_t count = (int64_t)wanted(self);
    Wish wish = {.quantity = standing ? INT_NONE : count, .standing = standing ? count : 0};
    Time now = txn_now(app->txn);
    Seats best;
    if (!wish_pick(app->txn, house, &wish, house.map->free_at, now, &best)) {
        g_autofree uint8_t *paint = show_paint(app->txn, house.map);
        g_autofree Time *free_at = g_new(Time, house.map->seat_count);
        for (size_t i = 0; i < house.map->seat_count; i++)
            free_at[i] = paint[i] == SEAT_OURS ? 0 : house.map->free_at[i];
        if (!wish_pick(app->txn, house, &wish, free_at, now, &best))
            return false;
    }
    g_array_append_vals(g_array_set_size(self->places, 0), best.at, (guint)best.count);
    if (best.count)
        hall_view_go_to(self->map.view, best.at[0]);
    return true;
}

static bool open_house(App *app, Moving *self, House *house)
{
    seats_view_follow_plan(app, &self->map);
    if (!app_open_house(app, self->map.show, house) || !id_equal(house->show->hall, self->map.hall))
        return false;
    if (!id_equal(self->hall, self->map.hall)) {
        self->hall = self->map.hall;
        g_array_set_size(self->places, 0);
        choose_best(app, self, *house, false);
    }
    return true;
}

/* The seats that the guest gives up can be chosen again. The caller frees it. */
static uint8_t *paint_of(App *app, const Moving *self, House house)
{
    uint8_t *paint = show_paint(app->txn, house.map);
    List tickets = self->exchange->tickets;
    for (size_t i = 0; i < tickets.count; i++) {
        const Ticket *ticket = tickets.items[i];
        if ((size_t)ticket->seat < house.map->seat_count &&
            id_equal(house.map->tickets[ticket->seat], ticket->row.id))
            paint[ticket->seat] = SEAT_FREE;
    }
    show_paint_special(house, paint);
    for (guint i = 0; i < self->places->len; i++) {
        size_t place = (size_t)g_array_index(self->places, int32_t, i);
        if (place < house.map->seat_count && paint[place] != SEAT_SOLD)
            paint[place] = HALL_CHOSEN;
    }
    return paint;
}

/* With enough places chosen, the oldest gives way. */
static void pick(App *app, void *state, Press press)
{
    Moving *self = state;
    House house;
    int32_t seat = open_house(app, self, &house) ? seats_keys_aim(&self->map, press) : -1;
    if (seat < 0)
        return;
    for (guint i = 0; i < self->places->len; i++)
        if (g_array_index(self->places, int32_t, i) == seat) {
            g_array_remove_index(self->places, i);
            return;
        }
    g_autofree uint8_t *paint = paint_of(app, self, house);
    if (paint[seat] == SEAT_SOLD || paint[seat] == SEAT_HELD) {
        app_notice(app, STYLE_WARNING, "%s is %s.", seats_view_label(app, &self->map),
                   seats_view_state(app, paint[seat]));
        return;
    }
    if (self->places->len == wanted(self))
        g_array_remove_index(self->places, 0);
    g_array_append_val(self->places, seat);
}

static void take_best(App *app, void *self, Press press)
{
    House house;
    bool standing = press.key == 's';
    if (open_house(app, self, &house) && !choose_best(app, self, house, standing))
        app_notice(app, STYLE_WARNING, "Too few %s are free.",
                   standing ? "standing places" : "seats");
}

static const char *when_awaiting(App *app, void *state)
{
    const Asking *asking = &((Moving *)state)->exchange->asking;
    return asking->awaited ? asking_why_not(app, asking) : NULL;
}

static const char *why_not_go_on(App *app, void *state)
{
    const Moving *self = state;
    size_t missing = wanted(self) - self->places->len;
    return missing ? APP_TEXT(app, "Pick %zu more with Space or a click.", missing)
                   : asking_why_not(app, &self->exchange->asking);
}

static void go_on(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Moving *self = state;
    House house;
    if (open_house(app, self, &house) && !why_not_go_on(app, self))
        exchange_propose(app, self->exchange, house.show, places_of(app, self));
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER},
     .label = "Enter",
     .name = "Exchange",
     .help = "Move the tickets to these places; it asks first",
     .run = go_on,
     .unavailable = why_not_go_on},
    {.keys = {' ', PRESS_CLICK},
     .label = "Space",
     .name = "Pick",
     .help = "Choose the seat in place of the oldest choice; or click",
     .run = pick,
     .unavailable = when_awaiting},
    {.keys = {'b', 's'},
     .label = "b",
     .name = "Best",
     .help = "Choose the best seats; s chooses standing places",
     .run = take_best,
     .unavailable = when_awaiting},
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .name = "Back",
     .help = "Choose another show",
     .run = app_close,
     .unavailable = when_awaiting},
    SEATS_BINDINGS,
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Moving *self = state;
    House house;
    if (!open_house(app, self, &house)) {
        canvas_text(canvas, 2, area.y + 1, area.width, STYLE_DIM,
                    app->loading ? "Reading the seat map..."
                                 : "The show has changed. Esc goes back.");
        return;
    }
    g_autofree uint8_t *paint = paint_of(app, self, house);
    seats_view_draw_heading(app, house, canvas, area);
    seats_view_draw_hall(app, &self->map, house, paint, canvas,
                         (Rect){area.x, area.y + 1, area.width, area.height - 2});
    Seats places = places_of(app, self);
    int y = area.y + area.height - 1;
    int end = frame_text_right(canvas, area.width - 1, y, STYLE_STRONG,
                               places.count == wanted(self)
                                   ? exchange_difference(app, self->exchange, house.show, places)
                                   : why_not_go_on(app, self));
    if (places.count)
        canvas_printf(canvas, 1, y, end - 3, STYLE_ACCENT, "Move to %s",
                      hall_seat_names(app->txn, self->hall, places));
}

static void close_moving(App *app G_GNUC_UNUSED, void *state)
{
    Moving *self = state;
    hall_view_free(self->map.view);
    g_array_unref(self->places);
}

static const Screen screen = {.title = "Exchange",
                              .needs_map = true,
                              .bindings = bindings,
                              .draw = draw,
                              .type = seats_keys_are_outdated,
                              .close = close_moving};

void exchange_seats_open(App *app, Exchange *exchange, const Show *show)
{
    const Plan *plan = hall_plan(app->txn, show->hall);
    if (!plan)
        return;
    Moving self = {.map = {.show = show->row.id, .hall = show->hall, .view = hall_view_new(plan)},
                   .exchange = exchange,
                   .places = g_array_new(FALSE, FALSE, sizeof(int32_t))};
    app_open(app, &screen, g_memdup2(&self, sizeof self));
}
