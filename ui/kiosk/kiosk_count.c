/* How many tickets of each type. */
#include "tickets/show.h"
#include "ui/kiosk/kiosk_order.h"

#include <inttypes.h>

enum { PRESS_FEWER = PRESS_OWN, PRESS_MORE = PRESS_FEWER + KIOSK_TYPES };
enum { STEP_WIDTH = 10, COUNT_WIDTH = 6 };

static const char *why_not_buy(App *app, void *state)
{
    const Buying *self = state;
    House house;
    if (!seatmap_open(app->txn, self->show, &house) || !kiosk_sells(app->txn, house.show))
        return "This show is not on sale here now.";
    BuyWay way = kiosk_order_way(app, house.show);
    int64_t left = kiosk_order_left(app, house), count = kiosk_order_count(self);
    if (way == BUY_NOT || (way == BUY_SLIP && !left))
        return "This kiosk cannot sell these now. Please go to the box office.";
    if (left < count)
        return left ? APP_TEXT(app, "Only %" PRId64 " can be had here.", left) : "It is sold out.";
    return count ? NULL : "Add a ticket first.";
}

static void draw_type(App *app, const Buying *self, Canvas *canvas, Rect row, size_t index,
                      Money price)
{
    int y = row.y + row.height / 2, x = row.x + row.width + 1 - 2 * STEP_WIDTH - COUNT_WIDTH;
    int end =
        frame_text_right(canvas, x - 2, y, STYLE_PLAIN, price < 0 ? "" : app_money(app, price));
    canvas_text(canvas, row.x + 1, y, end - row.x - 2, STYLE_STRONG,
                kiosk_order_type(app, self, index));
    tile_draw(app, canvas, (Rect){x, row.y, STEP_WIDTH, row.height},
              self->counts[index] ? STYLE_KEY : STYLE_DIM, "-", PRESS_FEWER + (gunichar)index);
    frame_text_centre(canvas, (Rect){x + STEP_WIDTH, y, COUNT_WIDTH - 1, 1}, STYLE_ACCENT,
                      APP_TEXT(app, "%" PRId64, self->counts[index]));
    tile_draw(app, canvas, (Rect){x + STEP_WIDTH + COUNT_WIDTH, row.y, STEP_WIDTH, row.height},
              STYLE_KEY, "+", PRESS_MORE + (gunichar)index);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    Buying *self = state;
    House house;
    if (!app_open_house(app, self->show, &house) && app->loading)
        return;
    Rect room = kiosk_view_frame(app, canvas, show_name(app->txn, self->show));
    if (!seatmap_open(app->txn, self->show, &house))
        return;
    const char *why = why_not_buy(app, self);
    bool varies = house.hall && !id_is_none(house.show->price_list);
    kiosk_view_say(canvas, &room, STYLE_STRONG, "How many tickets?", 0);
    kiosk_view_say(canvas, &room, why ? STYLE_WARNING : STYLE_DIM,
                   why      ? why
                   : varies ? "Other seats may have other prices."
                            : "",
                   0);
    int height = kiosk_view_tile_height(canvas);
    size_t shown = (size_t)MAX(room.height / height, 1);
    self->list.shown = shown;
    self->list.has_more = self->list.first + shown < self->types.count;
    Order one = {.quantity = 1, .seats = kiosk_order_best(app, house, 1)};
    for (size_t i = self->list.first; i < MIN(self->list.first + shown, self->types.count); i++)
        draw_type(
            app, self, canvas, kiosk_view_take(&room, height), i,
            price_try(app->txn, house.show, (Terms){.types = {&self->types.items[i], 1}}, one));
}

static void step(App *app, void *state, Press press)
{
    Buying *self = state;
    bool adds = press.key == '+' || press.key >= PRESS_MORE;
    size_t index = press.key < PRESS_OWN ? 0 : (press.key - PRESS_FEWER) % KIOSK_TYPES;
    if (!adds)
        self->counts[index] -= self->counts[index] > 0;
    else if (kiosk_order_count(self) < KIOSK_MAX_PLACES)
        self->counts[index]++;
    else
        app_notice(app, STYLE_WARNING, "For more than %d, please ask at the box office.",
                   KIOSK_MAX_PLACES);
}

static void go_on(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Buying *self = state;
    const Show *show = txn_get(app->txn, &show_table, self->show);
    self->hall = show->hall;
    if (id_is_none(self->hall))
        kiosk_review_open(app, self);
    else
        kiosk_seats_open(app, self);
}

static void close_count(App *app G_GNUC_UNUSED, void *self)
{
    pool_free(((Buying *)self)->pool);
}

static const Binding bindings[] = {
    KIOSK_BACK,
    KIOSK_PAGE_BINDINGS,
    {.keys = {PRESS_FEWER}, .through = PRESS_MORE + KIOSK_TYPES - 1, .run = step},
    {.keys = {'+', '-'}, .run = step},
    {.keys = {PRESS_ENTER}, .tile = "Next", .run = go_on, .unavailable = why_not_buy},
    {.keys = {0}},
};

static const Screen screen = {
    .is_bare = true, .needs_map = true, .bindings = bindings, .draw = draw, .close = close_count};

void kiosk_count_open(App *app, const Show *show)
{
    Buying *self = g_new(Buying, 1);
    *self = (Buying){.show = show->row.id, .pool = pool_new(), .counts = {1}};
    List types = price_types(app->txn, show);
    self->types.items = POOL_NEW(self->pool, const void *, KIOSK_TYPES);
    for (size_t i = 0; i < types.count && self->types.count < KIOSK_TYPES; i++)
        if (!price_same_name(types.items[i], PRICE_COMP))
            self->types.items[self->types.count++] = pool_text(self->pool, types.items[i]);
    app_open(app, &screen, self);
}
