#include "ui/till/seats_view.h"

#include "tickets/supply.h"
#include "ui/frame.h"
#include "ui/till/basket_view.h"
#include "ui/till/counter_view.h"
#include "ui/till/show_text.h"

enum { PANEL_FROM_WIDTH = 130 };

const Plan *seats_view_plan(App *app, const Selling *self)
{
    return self->view ? hall_plan(app->txn, self->hall) : NULL;
}

bool seats_view_follow_plan(App *app, Selling *self)
{
    const Show *show = txn_get(app->txn, &show_table, self->show);
    const Plan *plan =
        show && !id_equal(show->hall, self->hall) ? hall_plan(app->txn, show->hall) : NULL;
    if (!plan)
        return false;
    g_clear_pointer(&self->view, hall_view_free);
    *self = (Selling){.show = self->show, .hall = show->hall, .view = hall_view_new(plan)};
    return true;
}

const char *seats_view_label(App *app, const Selling *self)
{
    int32_t seat = hall_view_cursor(self->view);
    return hall_seat_names(app->txn, self->hall, (Seats){&seat, 1});
}

/* Seats that have just left the basket are still held for it, and can be taken again. */
uint8_t *seats_view_paint(App *app, House house)
{
    const SeatMap *map = house.map;
    uint8_t *paint = show_paint(app->txn, map);
    const Claim *hold = seatmap_claim(map, &order_table, app->basket->order);
    for (size_t i = 0; hold && i < hold->seats.count; i++)
        if (paint[hold->seats.at[i]] == SEAT_HELD)
            paint[hold->seats.at[i]] = SEAT_FREE;
    show_paint_special(house, paint);
    Seats chosen = basket_seats(app->basket);
    for (size_t i = 0; i < chosen.count; i++)
        if ((size_t)chosen.at[i] < map->seat_count && paint[chosen.at[i]] != SEAT_SOLD)
            paint[chosen.at[i]] = HALL_CHOSEN;
    return paint;
}

const char *seats_view_state(const App *app, uint8_t paint)
{
    static const char *const words[] = {
        [SEAT_FREE] = "free",
        [SEAT_HELD] = "held for another buyer",
        [SEAT_SOLD] = "sold",
        [SEAT_ALLOTTED] = "kept for another till",
        [SEAT_OURS] = "this till's",
        [HALL_CHOSEN] = "in the basket",
        [HALL_WHEELCHAIR] = "free wheelchair space",
        [HALL_COMPANION] = "free companion seat",
        [HALL_HOUSE] = "house seat, for a supervisor",
    };
    return paint == SEAT_FREE && !app_sells_open_seats(app)
               ? "free when last heard; needs the server"
               : words[paint];
}

/* A line for the standing room and the signs of special seats, in a hall that has either. */
static bool draw_extras(App *app, House house, const uint8_t *paint, Canvas *canvas, Rect line)
{
    const Hall *hall = house.hall;
    if (!hall || !supply_is_mixed(house))
        return false;
    hall_signs_special_legend(paint, house.map->seat_count, canvas, line);
    if (!hall->standing)
        return true;
    Supply standing = supply_standing(app->txn, house);
    const char *text =
        APP_TEXT(app, "s  Standing: %d left, %s",
                 (int)(standing.own + (app_sells_open_seats(app) ? standing.available : 0)),
                 app_money(app, basket_quote_seat(app, house.show, (int32_t)hall->seat_count)));
    frame_button(app, canvas, line.x + line.width - canvas_text_width(text) - 2, line.y, text, 's');
    return true;
}

/* A reservation goes by its name. */
static const char *state_at(App *app, House house, const uint8_t *paint, int32_t seat)
{
    const Claim *hold = paint[seat] == SEAT_HELD ? house.map->layers[seat].hold : NULL;
    const Order *order = hold ? txn_get(app->txn, &order_table, hold->id) : NULL;
    return order && order->name ? APP_TEXT(app, "held for %s", order->name)
                                : seats_view_state(app, paint[seat]);
}

void seats_view_draw_hall(App *app, Selling *self, House house, const uint8_t *paint,
                          Canvas *canvas, Rect area)
{
    const Plan *plan = seats_view_plan(app, self);
    if (!plan)
        return;
    int y = area.y + area.height - 2;
    int legend_y = y - draw_extras(app, house, paint, canvas, (Rect){1, y, area.width - 2, 1});
    hall_view_draw(self->view, plan, paint, canvas,
                   (Rect){area.x, area.y, area.width, legend_y - area.y});
    hall_view_draw_legend(self->view, canvas, (Rect){1, legend_y, area.width - 2, 1});

    int32_t cursor = hall_view_cursor(self->view);
    const char *category = plan->categories[plan->seats[cursor].category];
    int x = 1 + canvas_text(canvas, 1, y + 1, area.width * 2 / 3, STYLE_STRONG,
                            seats_view_label(app, self));
    if (hall_view_is_overview(self->view)) {
        canvas_text(canvas, x, y + 1, area.width - x, STYLE_DIM, "  Space or a click zooms in");
        return;
    }
    int end = frame_text_right(canvas, area.width - 1, y + 1, STYLE_STRONG,
                               app_money(app, basket_quote_seat(app, house.show, cursor)));
    canvas_printf(canvas, x, y + 1, end - x - 1, STYLE_PLAIN, ": %s%s%s",
                  state_at(app, house, paint, cursor), category[0] ? ", " : "", category);
}

static void draw_hall(App *app, Selling *self, House house, Canvas *canvas, Rect area)
{
    Seats chosen = basket_seats(app->basket);
    if (self->follows_basket && chosen.count) {
        hall_view_go_to(self->view, chosen.at[chosen.count - 1]);
        self->follows_basket = false;
    }
    g_autofree uint8_t *paint = seats_view_paint(app, house);
    seats_view_draw_hall(app, self, house, paint, canvas, area);
}

void seats_view_draw_heading(App *app, House house, Canvas *canvas, Rect area)
{
    const char *counts = show_counts_text(app->txn, house);
    bool has_one_price = !house.map->seat_count || id_is_none(house.show->price_list);
    bool has_halls = house.hall && txn_list(app->txn, (Scan){.index = &halls_current}).count > 1;
    const char *when = APP_TEXT(
        app, "  %s%s%s%s%s", app_time(app, house.show->starts_at, "%a %-d %b %H:%M"),
        has_halls ? "  " : "", has_halls ? house.hall->name : "", has_one_price ? "  " : "",
        has_one_price ? app_money(app, basket_quote_seat(app, house.show, -1)) : "");
    int wanted = canvas_text_width(house.show->title) + canvas_text_width(when) +
                 canvas_text_width(counts) + 4;
    int end = area.width - 1;
    if (wanted > area.width)
        counts = APP_TEXT(app, "%d free, %d on this till",
                          (int)seatmap_counts(house, txn_now(app->txn)).available,
                          (int)seatmap_stock(house.map, txn_actor(app->txn)->id));
    if (house.map->seat_count)
        end = frame_text_right(canvas, end, area.y, STYLE_DIM, counts) - 2;
    int x = 1 + canvas_text(canvas, 1, area.y, end - 1 - canvas_text_width(when), STYLE_ACCENT,
                            house.show->title);
    canvas_text(canvas, x, area.y, end - x, STYLE_PLAIN, when);
}

void seats_view_draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Selling *self = state;
    House house;
    seats_view_follow_plan(app, self);
    if (!app_open_house(app, self->show, &house)) {
        canvas_text(canvas, 2, area.y + 1, area.width, STYLE_DIM,
                    app->loading ? "Reading the seat map..."
                                 : "The server no longer has this show. Esc goes back.");
        return;
    }
    seats_view_draw_heading(app, house, canvas, area);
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
