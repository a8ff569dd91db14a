#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/frame.h"
#include "ui/widgets/tile.h"

static const Time highlighted_for = SECONDS(3);

enum {
    END_WIDTH = 11,
    BIDS_WIDTH = 7,
    ROOMY_ROW = 96,
    NARROW_TAPE = 4,
    WIDE = 120,
    SIDE_WIDTH = 42
};

typedef struct {
    Id id;
    Money price;
    int64_t bid_count;
    Time ends_at, priced_at, moved_at;
    bool fell;
} Seen;

typedef struct {
    Phrase number, title, note, price, leader, bids, end;
    bool is_short; /* of its reserve */
} Columns;

/* The widths that fit the longest number and price in sight. */
typedef struct {
    int number, price;
} Widths;

static Seen compare(App *app, const GArray *seen, const Lot *lot)
{
    Seen fresh = {lot->row.id,      lot->price, lot->bid_count, lot->ends_at,
                  lot->last_bid_at, 0,          false};
    for (guint i = 0; seen && i < seen->len; i++) {
        const Seen *old = &g_array_index(seen, Seen, i);
        if (!id_equal(old->id, fresh.id))
            continue;
        bool is_same = old->price == fresh.price && old->bid_count == fresh.bid_count;
        fresh.priced_at = is_same ? old->priced_at : txn_now(app->txn);
        fresh.fell = is_same ? old->fell : fresh.price < old->price;
        fresh.moved_at = old->ends_at == fresh.ends_at ? old->moved_at : txn_now(app->txn);
    }
    return fresh;
}

static bool has_queued_bid(App *app, const Lot *lot)
{
    Scan beyond = {&bids_by_lot, lot->row.id, table_place_after(lot->last_bid), .limit = 1};
    return app->status.queued && txn_list(app->txn, beyond).count;
}

static Columns columns_of(App *app, const Canvas *canvas, const Lot *lot, Seen seen)
{
    Style style = lot->state == LOT_OPEN ? STYLE_STRONG : STYLE_DIM;
    Columns columns = {
        .number = {desk_text_number(app, lot->number), STYLE_ACCENT},
        .title = {lot->title, lot->state == LOT_OPEN ? STYLE_PLAIN : STYLE_DIM},
        .note = {desk_text_terms(lot), STYLE_DIM},
        .price = {desk_text_amount(app, lot->price), lot->bid_count ? style : STYLE_DIM},
        .leader = desk_text_leader(app, lot),
        .bids = {desk_text_number(app, lot->bid_count), STYLE_DIM},
        .end = desk_text_end(app, lot),
        .is_short = lot->below_reserve && lot->bid_count,
    };
    if (has_queued_bid(app, lot))
        columns.note = (Phrase){"not placed yet", STYLE_WARNING};
    if (lot->state == LOT_OPEN && txn_now(app->txn) - seen.priced_at < highlighted_for)
        columns.price = (Phrase){
            APP_TEXT(app, "%s %s",
                     seen.fell ? canvas_sign(canvas, "▼", "v") : canvas_sign(canvas, "▲", "^"),
                     columns.price.text),
            STYLE_BADGE_WARNING};
    if (desk_text_is_running(app, lot) && txn_now(app->txn) - seen.moved_at < highlighted_for)
        columns.end = (Phrase){APP_TEXT(app, "+ %s", columns.end.text), STYLE_BADGE_WARNING};
    return columns;
}

static void draw_right(Canvas *canvas, int right, int y, Phrase phrase)
{
    frame_text_right(canvas, right, y, phrase.style, phrase.text);
}

/* A narrow row has room only for a note that warns. */
static void draw_columns(Canvas *canvas, Rect row, Widths widths, Columns columns)
{
    int right = row.width - 1, left = 4 + widths.number, leader_width = row.width / 5;
    draw_right(canvas, left - 2, row.y, columns.number);
    draw_right(canvas, right, row.y, columns.end);
    draw_right(canvas, right -= END_WIDTH, row.y, columns.bids);
    right -= BIDS_WIDTH + leader_width - 1;
    canvas_text(canvas, right, row.y, leader_width - 1, columns.leader.style, columns.leader.text);
    draw_right(canvas, right -= 2, row.y, columns.price);
    canvas_text(canvas, right, row.y, columns.is_short, STYLE_WARNING, "*");
    right -= widths.price + 3;
    int note = canvas_text_width(columns.note.text);
    if (note && (columns.note.style != STYLE_DIM || row.width >= ROOMY_ROW)) {
        draw_right(canvas, right, row.y, columns.note);
        right -= note + 1;
    }
    canvas_text(canvas, left, row.y, right - left, columns.title.style, columns.title.text);
}

static const char *why_empty(const App *app, const Desk *desk)
{
    if (!app->status.synced_at)
        return "Waiting for the first copy from the server.";
    return desk->lots.index == &lots_open ? "No lot is open. n lists one; Tab shows the closed."
                                          : "No lot has closed yet. Tab shows the open ones.";
}

/* Says whether a lot in sight is short of its reserve. */
static bool draw_lots(App *app, Desk *desk, Canvas *canvas, Rect area)
{
    desk->lots.selection.shown = (size_t)area.height - 1;
    List lots = pages_rows(app, &desk->lots);
    Widths widths = {3, 7};
    for (size_t i = 0; i < lots.count; i++) {
        const Lot *lot = lots.items[i];
        widths.number = MAX(widths.number, canvas_text_width(desk_text_number(app, lot->number)));
        widths.price = MAX(widths.price, canvas_text_width(desk_text_amount(app, lot->price)));
    }
    bool lists_open = desk->lots.index == &lots_open;
    Rect row = {0, area.y, area.width, 1};
    draw_columns(canvas, row, widths,
                 (Columns){{"Lot", STYLE_DIM},
                           {lists_open ? "Ending soonest" : "Closed, earliest first", STYLE_DIM},
                           {"", STYLE_DIM},
                           {app->site->currency, STYLE_DIM},
                           {lists_open ? "Leader" : "Winner", STYLE_DIM},
                           {"Bids", STYLE_DIM},
                           {lists_open ? "Ends in" : "Result", STYLE_DIM},
                           false});
    GArray *seen = g_array_new(FALSE, FALSE, sizeof(Seen));
    bool any_short = false;
    for (size_t i = 0; i < lots.count; i++) {
        Seen now = compare(app, desk->seen, lots.items[i]);
        g_array_append_val(seen, now);
        row.y++;
        Columns columns = columns_of(app, canvas, lots.items[i], now);
        any_short |= columns.is_short;
        draw_columns(canvas, row, widths, columns);
        frame_row(canvas, row, i == desk->lots.selection.index);
        app_button_for(app, row, PRESS_ROW, now.id);
    }
    g_clear_pointer(&desk->seen, g_array_unref);
    desk->seen = seen;
    if (!lots.count)
        canvas_text(canvas, 2, area.y + 2, area.width - 2, STYLE_PLAIN, why_empty(app, desk));
    return any_short;
}

/* The line between the board and the bid also says when the board is stale. */
static void draw_rule(App *app, const Desk *desk, Canvas *canvas, Rect row, bool any_short)
{
    const char *offline = desk_text_offline(app);
    canvas_fill(canvas, row, offline ? STYLE_BADGE_BAD : STYLE_DIM,
                offline ? " " : canvas_sign(canvas, "─", "-"));
    if (offline)
        canvas_text(canvas, 2, row.y, row.width - 2, STYLE_BADGE_BAD, offline);
    else if (any_short)
        canvas_text(canvas, 2, row.y, row.width - 2, STYLE_DIM, " * reserve not met ");
    pages_draw_buttons(app, &desk->lots, canvas, row.width, row.y);
}

/* A wide screen always has the pad, and the lot's card above it. On a narrow one a tap on a field
 * brings the pad up in place of the tiles. */
void desk_board_draw(App *app, Desk *desk, Canvas *canvas, Rect area, const Binding *bindings)
{
    bool is_wide = area.width >= WIDE, has_pad = is_wide || desk->entry.has_pad;
    if (is_wide || !has_pad)
        area = tile_bar(app, canvas, area, bindings, desk);
    int height = has_pad ? ENTRY_PAD_HEIGHT : ENTRY_HEIGHT + NARROW_TAPE;
    Rect panel = {1, area.y + area.height - height, area.width - 2, height};
    Rect lots = {0, area.y, area.width - (is_wide ? SIDE_WIDTH : 0), area.height - height - 1};
    bool any_short = draw_lots(app, desk, canvas, lots);
    draw_rule(app, desk, canvas, (Rect){0, panel.y - 1, area.width, 1}, any_short);

    const Lot *offered = txn_get(app->txn, &lot_table, desk->entry.offered_lot);
    if (!offered || offered->state == LOT_CLOSED)
        desk->entry.offered_lot = desk->lots.selection.id;
    const Lot *lot = is_wide ? desk_entry_lot(app, &desk->entry) : NULL;
    if (lot)
        desk_card_draw(app, lot, canvas,
                       (Rect){lots.width + 1, lots.y, SIDE_WIDTH - 1, lots.height},
                       APP_TEXT(app, "%s %s", desk_text_number(app, lot->number), lot->title));
    if (has_pad) {
        panel.width -= ENTRY_PAD_WIDTH;
        desk_entry_draw_pad(app, canvas, area.width - ENTRY_PAD_WIDTH, panel.y);
    }
    desk_entry_draw(app, &desk->entry, canvas, (Rect){panel.x, panel.y, panel.width, ENTRY_HEIGHT});
    int above = ENTRY_HEIGHT + is_wide;
    desk_tape_draw(app, &desk->tape, canvas,
                   (Rect){panel.x, panel.y + above, panel.width, panel.height - above});
}
