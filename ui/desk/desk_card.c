#include "base/text.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/frame.h"
#include "ui/widgets/digits.h"

#include <inttypes.h>

enum { WIDEST_BAR = 4, HIGHEST_PLOT = 12, TALL = 20 };

/* Reads one bid for each bar, however long the history. A void one has no bar. */
static void draw_plot(App *app, const Lot *lot, Canvas *canvas, Rect area)
{
    int margin = canvas_text_width(desk_text_amount(app, lot->price)) + 2;
    int count = (int)MIN(lot->last_bid, area.width - margin);
    Money *prices = POOL_NEW(txn_pool(app->txn), Money, (size_t)count);
    Money low = lot->starting_price, high = lot->price;
    for (int i = 0; i < count; i++) {
        Place before = table_place_after(lot->last_bid * (i + 1) / count - 1);
        List one = txn_list(app->txn, (Scan){&bids_by_lot, lot->row.id, before, .limit = 1});
        const Bid *bid = one.count ? one.items[0] : NULL;
        prices[i] = bid && bid->state == BID_PLACED ? CLAMP(bid->price, low, high) : INT_NONE;
    }
    int axis = area.x + margin - 1, width = MIN((area.width - margin) / count, WIDEST_BAR);
    canvas_fill(canvas, (Rect){axis, area.y, 1, area.height}, STYLE_DIM,
                canvas_sign(canvas, "│", "|"));
    frame_text_right(canvas, axis - 1, area.y + area.height - 1, STYLE_DIM,
                     desk_text_amount(app, low));
    if (high > low)
        frame_text_right(canvas, axis - 1, area.y, STYLE_DIM, desk_text_amount(app, high));
    for (int i = 0; i < count; i++)
        if (prices[i] != INT_NONE)
            canvas_bar(canvas, (Rect){axis + 1 + i * width, area.y, MAX(width - 1, 1), area.height},
                       1 + (int)((prices[i] - low) * (area.height * 8 - 1) / MAX(high - low, 1)));
}

void desk_card_draw(App *app, const Lot *lot, Canvas *canvas, Rect area, const char *title)
{
    canvas_box(canvas, area, STYLE_DIM, title);
    Rect row = {area.x + 2, area.y + 1, area.width - 4, 1};
    int right = row.x + row.width, bottom = area.y + area.height - 1;
    if (area.height >= TALL) {
        digits_draw(canvas, (Rect){row.x, row.y + 1, row.width, DIGITS_HEIGHT}, STYLE_ACCENT,
                    desk_text_figure(app, lot->price));
        row.y += DIGITS_HEIGHT + 2;
    }
    Phrase end = desk_text_end(app, lot), leader = desk_text_leader(app, lot);
    canvas_text(canvas, row.x, row.y, row.width, STYLE_ACCENT, app_money(app, lot->price));
    frame_text_right(canvas, right, row.y++, end.style, end.text);
    int left = frame_text_right(
        canvas, right, row.y, STYLE_DIM,
        APP_TEXT(app, "%" PRId64 " bid%s", lot->bid_count, text_plural(lot->bid_count)));
    canvas_text(canvas, row.x, row.y++, left - row.x - 1, leader.style, leader.text);
    if (lot->below_reserve && lot->bid_count)
        frame_text_right(canvas, right, row.y, STYLE_WARNING, "reserve not met");
    canvas_text(canvas, row.x, row.y++, row.width, STYLE_DIM, desk_text_terms(lot));
    int height = MIN(bottom - row.y - (area.height >= TALL), HIGHEST_PLOT);
    if (lot->last_bid && height > 0)
        draw_plot(app, lot, canvas, (Rect){row.x, bottom - height, row.width, height});
}
