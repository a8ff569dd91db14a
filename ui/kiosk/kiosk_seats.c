/* Choosing seats on the map, starting from the best. */
#include "tickets/show.h"
#include "ui/hall/hall_view.h"
#include "ui/kiosk/kiosk_order.h"

#include <string.h>

enum { PAN_STEPS = 5, CONTROLS_HEIGHT = 3 };

typedef struct {
    Buying *buying;
    HallView *view;
} Picking;

/* False once the show has gone or has another plan. */
static bool open_house(App *app, const Picking *self, House *house)
{
    return seatmap_open(app->txn, self->buying->show, house) &&
           id_equal(house->show->hall, self->buying->hall);
}

static void drop_seat(Buying *buying, size_t index)
{
    memmove(&buying->seats[index], &buying->seats[index + 1],
            (--buying->seat_count - index) * sizeof *buying->seats);
}

static const char *why_not_go_on(App *app, void *state)
{
    const Buying *buying = ((const Picking *)state)->buying;
    int missing = (int)kiosk_order_count(buying) - (int)buying->seat_count;
    return missing > 0 ? APP_TEXT(app, "Touch %d more on the map.", missing) : NULL;
}

static void draw_legend(App *app, Canvas *canvas, Rect *room, bool is_overview, const Show *show)
{
    const HallSign *own = hall_signs_seat(HALL_CHOSEN);
    const HallSign *sold = hall_signs_seat(SEAT_SOLD);
    kiosk_view_say(canvas, room, STYLE_DIM,
                   is_overview ? "Touch a part of the hall to look closer"
                               : APP_TEXT(app, "Touch a green seat.  %s yours  %s %s",
                                          canvas_sign(canvas, own->unicode, own->ascii),
                                          canvas_sign(canvas, sold->unicode, sold->ascii),
                                          kiosk_order_way(app, show) == BUY_SLIP ? "ask at the till"
                                                                                 : "taken"),
                   0);
}

static void draw_controls(App *app, Canvas *canvas, Rect row)
{
    static const struct {
        const char *unicode, *ascii;
        gunichar key;
    } controls[] = {{"←", "<", PRESS_LEFT},  {"↑", "^", PRESS_UP},      {"↓", "v", PRESS_DOWN},
                    {"→", ">", PRESS_RIGHT}, {"Zoom -", "Zoom -", '-'}, {"Zoom +", "Zoom +", '+'}};
    row.width++;
    for (int i = 0; i < (int)G_N_ELEMENTS(controls); i++)
        tile_draw(app, canvas, tile_part(row, i, G_N_ELEMENTS(controls)), STYLE_KEY,
                  canvas_sign(canvas, controls[i].unicode, controls[i].ascii), controls[i].key);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    Picking *self = state;
    const Buying *buying = self->buying;
    Rect room = kiosk_view_frame(app, canvas, show_name(app->txn, buying->show));
    House house;
    if (!open_house(app, self, &house))
        return;
    g_autofree uint8_t *paint = kiosk_order_paint(app, house);
    for (size_t i = 0; i < buying->seat_count; i++)
        paint[buying->seats[i]] = HALL_CHOSEN;
    /* The map has a use for the empty line under the title. */
    room.y--;
    room.height++;
    const char *why = why_not_go_on(app, self);
    Money total = why ? -1 : kiosk_order_total(app, buying);
    kiosk_view_say(
        canvas, &room, why ? STYLE_WARNING : STYLE_STRONG,
        why ? why
            : APP_TEXT(app, "Your seats: %s  %s",
                       kiosk_order_places(app, buying, kiosk_order_wish(app, buying).seats),
                       total < 0 ? "" : app_money(app, total)),
        0);
    hall_view_draw(self->view, hall_plan(app->txn, buying->hall), paint, canvas,
                   kiosk_view_take(&room, room.height - CONTROLS_HEIGHT - 1));
    draw_legend(app, canvas, &room, hall_view_is_overview(self->view), house.show);
    draw_controls(app, canvas, room);
}

static void take_best(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Picking *self = state;
    Buying *buying = self->buying;
    House house;
    Seats best = open_house(app, self, &house)
                     ? kiosk_order_best(app, house, kiosk_order_count(buying))
                     : (Seats){0};
    buying->seat_count = 0;
    for (size_t i = 0; i < best.count && best.at[i] < house.hall->seat_count; i++)
        buying->seats[buying->seat_count++] = best.at[i];
    if (buying->seat_count)
        hall_view_go_to(self->view, buying->seats[0]);
}

/* With enough seats chosen, the oldest gives way. */
static void touch(App *app, void *state, Press press)
{
    Picking *self = state;
    Buying *buying = self->buying;
    House house;
    int32_t seat = press.key == PRESS_CLICK ? hall_view_seat_at(self->view, press.x, press.y)
                                            : hall_view_cursor(self->view);
    if (seat < 0 || !open_house(app, self, &house))
        return;
    hall_view_go_to(self->view, seat);
    if (hall_view_is_overview(self->view)) {
        while (hall_view_is_overview(self->view) && hall_view_zoom(self->view, +1))
            ;
        return;
    }
    for (size_t i = 0; i < buying->seat_count; i++)
        if (buying->seats[i] == seat) {
            drop_seat(buying, i);
            return;
        }
    g_autofree uint8_t *paint = kiosk_order_paint(app, house);
    if (paint[seat] == SEAT_SOLD) {
        app_notice(app, STYLE_WARNING, "That seat cannot be had.");
        return;
    }
    if (paint[seat] != SEAT_FREE)
        app_notice(app, STYLE_WARNING, "That is a %s seat.", hall_signs_seat(paint[seat])->meaning);
    if ((int64_t)buying->seat_count == kiosk_order_count(buying))
        drop_seat(buying, 0);
    buying->seats[buying->seat_count++] = seat;
}

static void move(App *app, void *state, Press press)
{
    Picking *self = state;
    const Plan *plan = hall_plan(app->txn, self->buying->hall);
    int steps = press.x || press.y ? PAN_STEPS : 1;
    if (press.key == '+' || press.key == '-')
        hall_view_zoom(self->view, press.key == '+' ? +1 : -1);
    else if (plan)
        hall_view_move(self->view, plan,
                       steps * ((press.key == PRESS_RIGHT) - (press.key == PRESS_LEFT)),
                       steps * ((press.key == PRESS_DOWN) - (press.key == PRESS_UP)));
}

static const char *without_standing(App *app, void *state)
{
    House house;
    return open_house(app, state, &house) && house.hall->standing ? NULL : KIOSK_HIDDEN;
}

static void go_on(App *app, void *state, Press press)
{
    Buying *buying = ((Picking *)state)->buying;
    buying->stands = press.key == 's';
    kiosk_review_open(app, buying);
}

static bool follow(App *app, void *state)
{
    House house;
    ((Picking *)state)->buying->stands = false;
    if (!open_house(app, state, &house))
        app_close(app, state, (Press){0});
    return false;
}

static void close_seats(App *app G_GNUC_UNUSED, void *self)
{
    hall_view_free(((Picking *)self)->view);
}

static const Binding bindings[] = {
    KIOSK_BACK,
    {.keys = {'b'}, .tile = "Best seats", .run = take_best},
    {.keys = {'s'}, .tile = "Standing", .run = go_on, .unavailable = without_standing},
    {.keys = {PRESS_ENTER}, .tile = "Next", .run = go_on, .unavailable = why_not_go_on},
    {.keys = {PRESS_CLICK, ' '}, .run = touch},
    {.keys = {PRESS_LEFT, PRESS_RIGHT, PRESS_UP, PRESS_DOWN}, .run = move},
    {.keys = {'+', '-'}, .run = move},
    {.keys = {0}},
};

static const Screen screen = {
    .is_bare = true, .bindings = bindings, .draw = draw, .follow = follow, .close = close_seats};

void kiosk_seats_open(App *app, Buying *buying)
{
    const Plan *plan = hall_plan(app->txn, buying->hall);
    if (!plan)
        return;
    Picking *self = g_new(Picking, 1);
    *self = (Picking){buying, hall_view_new(plan)};
    take_best(app, self, (Press){0});
    app_open(app, &screen, self);
}
