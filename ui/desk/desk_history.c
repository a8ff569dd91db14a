#include "ui/desk/desk_history.h"

#include "ui/desk/desk_text.h"
#include "ui/frame.h"

enum { TIME_WIDTH = 9, AMOUNT_WIDTH = 10, REMARK_WIDTH = 15 };

List desk_history_rows(App *app, History *history, const Lot *lot)
{
    size_t shown = MAX(history->selection.shown, 1);
    int64_t newest = history->newest ? history->newest : lot->last_bid;
    bool with_queued = newest == lot->last_bid;
    List bids = txn_list(app->txn, (Scan){.index = &bids_by_lot,
                                          .key = lot->row.id,
                                          .after = table_place_after(newest - (int64_t)shown),
                                          .until = with_queued ? 0 : newest,
                                          .limit = 2 * shown});
    List rows = {POOL_NEW(txn_pool(app->txn), const void *, shown), MIN(bids.count, shown)};
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = bids.items[bids.count - 1 - i];
    if (!history->newest)
        selection_choose(&history->selection, rows, 0);
    selection_find(&history->selection, rows);
    return rows;
}

void desk_history_move(App *app, History *history, const Lot *lot, Press press)
{
    List rows = desk_history_rows(app, history, lot);
    int64_t newest = history->newest ? history->newest : lot->last_bid;
    int64_t page = (int64_t)history->selection.shown;
    int64_t step = press.key == PRESS_PAGE_UP || press.key == PRESS_PAGE_DOWN ? page : 1;
    if (press.key != PRESS_ROW && selection_would_leave(&history->selection, rows, press))
        newest += selection_goes_up(press) ? step : -step;
    newest = CLAMP(newest, MIN(page, lot->last_bid), lot->last_bid);
    history->newest = press.key == PRESS_HOME ? 0 : newest;
    rows = desk_history_rows(app, history, lot);
    selection_steer(&history->selection, rows, press, app->tapped);
}

static Phrase remark(App *app, const Bid *bid)
{
    if (bid->state == BID_PENDING)
        return (Phrase){"not placed yet", STYLE_WARNING};
    if (bid->state == BID_VOID)
        return (Phrase){APP_TEXT(app, "VOID: %s", bid->void_reason), STYLE_BAD};
    return (Phrase){bid->took_lead ? "" : "outbid at once", STYLE_DIM};
}

static void draw_row(Canvas *canvas, Rect row, Style style, const char *const texts[4], Phrase note)
{
    int x = row.x + 2, spare = row.width - 2 - TIME_WIDTH - 2 * AMOUNT_WIDTH - 2;
    int name_width = MIN(spare - REMARK_WIDTH, spare / 2);
    canvas_text(canvas, x, row.y, TIME_WIDTH, STYLE_DIM, texts[0]);
    canvas_text(canvas, x += TIME_WIDTH, row.y, name_width - 1, style, texts[1]);
    frame_text_right(canvas, x += name_width + AMOUNT_WIDTH, row.y, style, texts[2]);
    frame_text_right(canvas, x += AMOUNT_WIDTH, row.y, style, texts[3]);
    canvas_text(canvas, x + 2, row.y, spare - name_width, note.style, note.text);
}

void desk_history_draw(App *app, History *history, const Lot *lot, Canvas *canvas, Rect area)
{
    history->selection.shown = (size_t)area.height - 1;
    List bids = desk_history_rows(app, history, lot);
    bool is_proxy = lot->bidding == BIDDING_PROXY;
    bool is_behind = history->newest && history->newest < lot->last_bid;
    Rect row = {area.x, area.y, area.width, 1};
    draw_row(canvas, row, STYLE_DIM,
             (const char *[]){"Time", "Bidder", is_proxy ? "Maximum" : "Bid", "Price"},
             (Phrase){"", STYLE_DIM});
    int right = area.x + area.width;
    if (is_behind)
        frame_button(app, canvas, right - 14, row.y, "Home", PRESS_HOME);
    if (bids.count && ((const Bid *)bids.items[bids.count - 1])->number > 1 && lot->last_bid)
        frame_button(app, canvas, right - 7, row.y, "PgDn", PRESS_PAGE_DOWN);
    for (size_t i = 0; i < bids.count; i++) {
        const Bid *bid = bids.items[i];
        row.y++;
        draw_row(canvas, row, bid->state == BID_PLACED ? STYLE_PLAIN : STYLE_DIM,
                 (const char *[]){
                     app_time(app, bid->at, "%T"), desk_text_bidder(app, bid->bidder, bid->paddle),
                     is_proxy && !history->shows_maximums ? "hidden"
                                                          : desk_text_amount(app, bid->amount),
                     bid->state == BID_PLACED ? desk_text_amount(app, bid->price) : ""},
                 remark(app, bid));
        frame_row(canvas, row, i == history->selection.index);
        app_button_for(app, row, PRESS_ROW, bid->row.id);
    }
    if (!bids.count)
        canvas_text(canvas, area.x + 2, area.y + 2, area.width, STYLE_DIM, "No bids.");
}
