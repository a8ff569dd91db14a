/* What a bidder has won, leads and sells. */
#include "auction/statement.h"
#include "site/horizon.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/export.h"
#include "ui/frame.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { WIDEST = 100, TITLE_COLUMN = 22, PRICE_WIDTH = 14, END_WIDTH = 11, FOOT_LINES = 4 };

typedef struct {
    const Statement *statement;
    List lots; /* the won, the led, then the sold */
} Reckoning;

typedef struct {
    Id bidder;
    bool today_only;
    Study study; /* of a Reckoning */
    Selection selection;
} Account;

static const void *work_out(Txn *txn, const void *account, Pool *pool)
{
    const Account *self = account;
    const Statement *made = statement_query.run(
        txn, &(StatementArgs){.id = self->bidder, .since = statement_since(txn, self->today_only)});
    if (!made)
        return NULL;
    made = shape_copy(statement_query.result, made, pool);
    GPtrArray *lots = g_ptr_array_new();
    for (int part = 0; part < 3; part++) {
        List list = (List[]){made->won, made->leading, made->selling}[part];
        for (size_t i = 0; i < list.count; i++)
            g_ptr_array_add(lots, (void *)list.items[i]);
    }
    return pool_copy(pool, &(Reckoning){made, shape_list(lots, pool)}, sizeof(Reckoning));
}

static List lots_of(const Account *self)
{
    const Reckoning *reckoning = self->study.result;
    return reckoning ? reckoning->lots : (List){0};
}

static void export(App *app, void *state, Press press G_GNUC_UNUSED)
{
    const Account *self = state;
    const Bidder *bidder = txn_get(app->txn, &bidder_table, self->bidder);
    if (bidder)
        export_csv(app, &statement_csv_query,
                   &(StatementArgs){.id = self->bidder,
                                    .since = statement_since(app->txn, self->today_only)},
                   APP_TEXT(app, "paddle-%" PRId64, bidder->paddle));
}

static void print(App *app, void *state, Press press G_GNUC_UNUSED)
{
    const Account *self = state;
    const void *bidder = &(Row){.id = self->bidder};
    desk_print_statements(app, (List){&bidder, 1}, self->today_only);
}

static void move(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Account *self = state;
    selection_move(&self->selection, lots_of(self), press);
}

static const Binding bindings[] = {
    {.keys = {'p'},
     .label = "p",
     .tile = "Print",
     .help = "Print it; \"usher statement --text\" needs no printer",
     .run = print,
     .unavailable = app_without_printer},
    {.keys = {'e'},
     .label = "e",
     .tile = "Export CSV",
     .help = "Save a line for each lot, in the working folder",
     .run = export},
    SELECTION_BINDINGS(move, "a lot"),
    TILE_BACK,
    {.keys = {0}},
};

static void draw_lot(App *app, const Account *self, Canvas *canvas, Rect row, size_t index)
{
    const Reckoning *reckoning = self->study.result;
    const Lot *lot = reckoning->lots.items[index];
    const Statement *made = reckoning->statement;
    size_t won = made->won.count, led = won + made->leading.count;
    Phrase end = desk_text_end(app, lot);
    if (index < won)
        end = (Phrase){app_time(app, lot->closed_at, "%-d %b"), STYLE_DIM};
    int right = row.width - 2;
    canvas_text(canvas, 2, row.y, TITLE_COLUMN, index < won ? STYLE_GOOD : STYLE_DIM,
                index < won   ? "won"
                : index < led ? "leading"
                              : "selling");
    frame_text_right(canvas, TITLE_COLUMN - 2, row.y, STYLE_ACCENT,
                     desk_text_number(app, lot->number));
    canvas_text(canvas, TITLE_COLUMN, row.y, right - PRICE_WIDTH - END_WIDTH - TITLE_COLUMN,
                STYLE_PLAIN, lot->title);
    frame_text_right(canvas, right - PRICE_WIDTH, row.y, end.style, end.text);
    frame_text_right(canvas, right, row.y, lot->outcome == LOT_SOLD ? STYLE_STRONG : STYLE_DIM,
                     desk_text_amount(app, lot->price));
    frame_row(canvas, row,
              index == self->selection.index && reckoning->lots.count > self->selection.shown);
}

static void draw_sum(App *app, Canvas *canvas, Rect row, Style style, const char *label, Money sum)
{
    canvas_text(canvas, TITLE_COLUMN, row.y, row.width, style, label);
    frame_text_right(canvas, row.width - 2, row.y, style, app_money(app, sum));
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Account *self = state;
    const Reckoning *reckoning =
        study_follow(app, &self->study, (Question){work_out, self, sizeof *self});
    area = tile_bar(app, canvas, area, bindings, self);
    if (!reckoning)
        return;
    const Statement *made = reckoning->statement;
    Rect row = {0, area.y + 1, MIN(area.width, WIDEST), 1};
    const char *offline = desk_text_offline(app);
    if (offline)
        canvas_text(canvas, 2, area.y, row.width, STYLE_BADGE_BAD, offline);
    int end = frame_text_right(canvas, row.width - 2, row.y, STYLE_ACCENT,
                               APP_TEXT(app, "Paddle %" PRId64, made->bidder.paddle));
    canvas_text(canvas, 2, row.y, end - 3, STYLE_STRONG, made->bidder.name);
    if (horizon_note(app->txn))
        canvas_text(canvas, 2, row.y + 1, row.width, STYLE_WARNING, horizon_note(app->txn));
    size_t last =
        selection_reveal(&self->selection, reckoning->lots, (size_t)(area.height - 3 - FOOT_LINES));
    row.y += 2;
    for (size_t i = self->selection.top; i < last; i++, row.y++)
        draw_lot(app, self, canvas, row, i);
    if (!reckoning->lots.count)
        canvas_text(canvas, 2, row.y++, row.width, STYLE_DIM, "Nothing won, led or offered.");
    canvas_fill(canvas, (Rect){2, row.y++, row.width - 4, 1}, STYLE_DIM,
                canvas_sign(canvas, "─", "-"));
    draw_sum(app, canvas, row, STYLE_ACCENT, "To pay for lots won", made->total);
    row.y++;
    if (made->selling.count)
        draw_sum(app, canvas, row, STYLE_STRONG, "Proceeds of lots sold", made->proceeds);
}

static void close_statement(App *app G_GNUC_UNUSED, void *self)
{
    study_clear(&((Account *)self)->study);
}

static const Screen screen = {.title = "Statement",
                              .bindings = bindings,
                              .advice = "Only lots that have closed count in the sums.",
                              .draw = draw,
                              .close = close_statement};

void desk_statement_open(App *app, const Bidder *bidder, bool today_only)
{
    app_open(
        app, &screen,
        g_memdup2(&(Account){.bidder = bidder->row.id, .today_only = today_only}, sizeof(Account)));
}
