/* The display for the room. The replica has names, reserves and maximums, and it shows none. */
#include "auction/numbers.h"
#include "base/text.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/frame.h"
#include "ui/widgets/digits.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

static const Time result_shown_for = SECONDS(8), highlighted_for = SECONDS(2);

typedef struct {
    Id lot;
    bool is_pinned;
    Line typed;
} Display;

static const Lot *lot_to_show(App *app, Display *self)
{
    const Lot *lot = txn_get(app->txn, &lot_table, self->lot);
    bool has_result =
        lot && lot->state == LOT_CLOSED && txn_now(app->txn) - lot->closed_at < result_shown_for;
    if (!self->is_pinned && !has_result) {
        List soonest = txn_list(app->txn, (Scan){.index = &lots_open, .limit = 1});
        lot = soonest.count ? soonest.items[0] : NULL;
    }
    self->lot = lot ? lot->row.id : ID_NONE;
    return lot;
}

static void draw_figure(Canvas *canvas, Rect area, const char *label, Phrase figure)
{
    frame_text_centre(canvas, area, STYLE_DIM, label);
    digits_draw(canvas, (Rect){area.x + 1, area.y + 1, area.width - 2, area.height - 1},
                figure.style, figure.text);
}

static void draw_standing(App *app, const Lot *lot, Canvas *canvas, Rect area)
{
    Phrase end = desk_text_end(app, lot);
    if (lot->outcome == LOT_SOLD) {
        draw_figure(canvas, area, "SOLD TO PADDLE",
                    (Phrase){desk_text_number(app, lot->winner_paddle), STYLE_GOOD});
    } else if (!desk_text_is_running(app, lot)) {
        Rect band = {area.width / 4, area.y + area.height / 2 - 1, area.width / 2, 3};
        canvas_fill(canvas, band, STYLE_BADGE_WARNING, " ");
        band.y++;
        frame_text_centre(canvas, band, STYLE_BADGE_WARNING, end.text);
    } else {
        draw_figure(
            canvas, tile_part(area, 0, 2), "LEADING PADDLE",
            (Phrase){lot->bid_count ? desk_text_number(app, lot->leader_paddle) : "none yet",
                     STYLE_STRONG});
        draw_figure(canvas, tile_part(area, 1, 2), "ENDS IN", end);
    }
}

static const char *caption(App *app, const Lot *lot)
{
    const char *currency = app->site->currency;
    if (!lot->bid_count)
        return APP_TEXT(app, "%s, starting price", currency);
    const char *bids = APP_TEXT(app, "%s after %" PRId64 " bid%s", currency, lot->bid_count,
                                text_plural(lot->bid_count));
    return desk_text_is_running(app, lot) ? APP_TEXT(app, "%s; the next is %s or more", bids,
                                                     desk_text_figure(app, lot->minimum))
                                          : bids;
}

static void draw_lot(App *app, const Lot *lot, Canvas *canvas, Rect area)
{
    int lower = 1 + MAX(1, area.height / 16) * DIGITS_HEIGHT;
    Rect price = {2, area.y + 2, area.width - 4, area.height - lower - 5};
    bool is_fresh = txn_now(app->txn) - lot->last_bid_at < highlighted_for;
    frame_text_centre(canvas, (Rect){2, area.y, area.width - 4, 1}, STYLE_STRONG,
                      APP_TEXT(app, "LOT %" PRId64 "   %s", lot->number, lot->title));
    digits_draw(canvas, price,
                lot->outcome == LOT_SOLD   ? STYLE_GOOD
                : lot->state == LOT_CLOSED ? STYLE_DIM
                : is_fresh                 ? STYLE_WARNING
                                           : STYLE_ACCENT,
                desk_text_figure(app, lot->price));
    price.y += price.height + 1;
    frame_text_centre(canvas, price, STYLE_PLAIN, caption(app, lot));
    draw_standing(app, lot, canvas, (Rect){0, area.y + area.height - lower, area.width, lower});
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Display *self = state;
    const Lot *lot = lot_to_show(app, self);
    const char *offline = desk_text_offline(app);
    Rect bar = {0, 0, area.width, 1}, foot = {0, area.height - 1, area.width, 1};
    canvas_fill(canvas, bar, offline ? STYLE_BADGE_BAD : STYLE_BAR, " ");
    frame_text_centre(canvas, bar, offline ? STYLE_BADGE_BAD : STYLE_BAR,
                      offline ? offline : app->site->name);
    if (lot)
        draw_lot(app, lot, canvas, (Rect){0, 2, area.width, area.height - 3});
    else
        frame_text_centre(canvas, (Rect){0, area.height / 2, area.width, 1}, STYLE_STRONG,
                          "No lot is open.");
    if (self->typed.text[0])
        canvas_printf(canvas, 1, foot.y, foot.width, STYLE_DIM, "Go to lot %s", self->typed.text);
    frame_text_right(canvas, foot.width - 1, foot.y, STYLE_DIM, "Esc");
    app_button(app, foot, PRESS_ESCAPE);
}

static bool type(App *app G_GNUC_UNUSED, void *self, Press press)
{
    return line_type(&((Display *)self)->typed, press, G_CSET_DIGITS);
}

static void follow(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Display *self = state;
    const Lot *lot = numbers_find_lot(app->txn, desk_text_read_number(self->typed.text));
    if (lot || !self->typed.text[0])
        *self = (Display){.lot = lot ? lot->row.id : ID_NONE, .is_pinned = lot};
    line_set(&self->typed, NULL);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER},
     .label = "0-9 Enter",
     .help = "Follow that lot; Enter alone, the one that ends soonest",
     .run = follow},
    TILE_BACK,
    {.keys = {0}},
};

static const Screen screen = {
    .title = "Display", .is_bare = true, .bindings = bindings, .draw = draw, .type = type};

void desk_display_open(App *app, Id lot)
{
    app_open(app, &screen,
             g_memdup2(&(Display){.lot = lot, .is_pinned = !id_is_none(lot)}, sizeof(Display)));
}
