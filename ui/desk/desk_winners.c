/* The checkout: who has to pay what, and what the sale has raised. */
#include "auction/winners.h"
#include "base/text.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { WIDEST = 100, NAME_COLUMN = 13, SUM_WIDTH = 20, LOTS_WIDTH = 8, OTHER_LINES = 4 };

typedef struct {
    bool today_only;
    Study study;
    Winnings winnings; /* its result, or zeroes */
    Selection selection;
} Payers;

static const void *work_out(Txn *txn, const void *today_only, Pool *pool)
{
    const Winnings *made = winners_query.run(
        txn, &(StatementArgs){.since = statement_since(txn, *(const bool *)today_only)});
    return made ? shape_copy(winners_query.result, made, pool) : NULL;
}

static void follow(App *app, Payers *self, bool waits)
{
    const Winnings *made = (waits ? study_await : study_follow)(
        app, &self->study, QUESTION(work_out, bool, self->today_only));
    self->winnings = made ? *made : (Winnings){0};
}

/* Any key but the one that leaves may be aimed at a winner. */
static bool await_winners(App *app, void *self, Press press)
{
    follow(app, self, press.key != PRESS_ESCAPE);
    return false;
}

static const char *when_empty(App *app G_GNUC_UNUSED, void *self)
{
    return ((Payers *)self)->winnings.sold ? NULL : "No lot has been sold yet.";
}

static void open_statement(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Payers *self = state;
    const Winner *winner = selection_aim(&self->selection, self->winnings.winners, app->tapped);
    if (winner)
        desk_statement_open(app, &winner->bidder, self->today_only);
}

static const char *why_not_print(App *app, void *self)
{
    return when_empty(app, self) ? when_empty(app, self) : app_without_printer(app, self);
}

static void print_all(App *app, void *state)
{
    const Payers *self = state;
    desk_print_statements(app, self->winnings.winners, self->today_only);
}

static void ask_to_print(App *app, void *self, Press press G_GNUC_UNUSED)
{
    size_t count = ((Payers *)self)->winnings.winners.count;
    confirm_open(app, "Print every winner's statement?",
                 APP_TEXT(app, "That is %zu slip%s, by paddle.", count, text_plural((gint64)count)),
                 print_all, self);
}

static void change_days(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Payers *self = state;
    self->today_only = !self->today_only;
    study_clear(&self->study);
    follow(app, self, false);
}

static const char *go_to_winner(App *app G_GNUC_UNUSED, void *state, const char *text)
{
    Payers *self = state;
    List winners = self->winnings.winners;
    for (size_t step = 1; step <= winners.count; step++) {
        size_t index = (self->selection.index + step) % winners.count;
        if (desk_bidder_matches(winners.items[index], text)) {
            selection_choose(&self->selection, winners, index);
            return NULL;
        }
    }
    return "No winner matches.";
}

static void find(App *app, void *self, Press press)
{
    desk_ask_for_bidder(app, press, go_to_winner, self);
}

static void move(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Payers *self = state;
    selection_move(&self->selection, self->winnings.winners, press);
}

static const Binding bindings[] = {
    {.keys = {'s', PRESS_ENTER, PRESS_ROW},
     .label = "s",
     .tile = "Statement",
     .help = "Show the winner's lots; Enter or a tap does too",
     .run = open_statement,
     .unavailable = when_empty},
    {.keys = {'/'},
     .label = "/",
     .tile = "Find",
     .help = "Go to a name or a paddle; typing a number does too",
     .run = find},
    {.keys = {'1'}, .through = '9', .run = find},
    {.keys = {'p'},
     .label = "p",
     .tile = "Print all",
     .help = "Print a statement for each of them",
     .run = ask_to_print,
     .unavailable = why_not_print},
    {.keys = {'t'},
     .label = "t",
     .tile = "Today/all",
     .help = "Leave out the lots of earlier days, or count them again",
     .run = change_days},
    SELECTION_BINDINGS(move, "a winner"),
    TILE_BACK,
    {.keys = {0}},
};

static void draw_row(Canvas *canvas, Rect row, Style style, const char *const cells[4])
{
    int right = row.width - 2;
    frame_text_right(canvas, NAME_COLUMN - 2, row.y, style == STYLE_DIM ? style : STYLE_ACCENT,
                     cells[0]);
    canvas_text(canvas, NAME_COLUMN, row.y, right - SUM_WIDTH - LOTS_WIDTH - NAME_COLUMN, style,
                cells[1]);
    frame_text_right(canvas, right - SUM_WIDTH, row.y, style, cells[2]);
    frame_text_right(canvas, right, row.y, style, cells[3]);
}

/* The sums are not final while a lot is open, or the link is down. */
static void draw_caveat(App *app, Canvas *canvas, Rect row)
{
    const char *offline = desk_text_offline(app);
    if (offline)
        canvas_text(canvas, 2, row.y, row.width - 2, STYLE_BADGE_BAD, offline);
    else if (txn_list(app->txn, (Scan){.index = &lots_open, .limit = 1}).count)
        canvas_text(canvas, 2, row.y, row.width - 2, STYLE_WARNING,
                    "Some lots are still open, and are not counted yet.");
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Payers *self = state;
    follow(app, self, false);
    area = tile_bar(app, canvas, area, bindings, self);
    if (!self->study.is_answered) {
        canvas_text(canvas, 2, area.y + 1, area.width, STYLE_DIM, "Adding up...");
        return;
    }
    const Winnings *all = &self->winnings;
    Rect row = {0, area.y, MIN(area.width, WIDEST), 1};
    draw_row(canvas, row, STYLE_DIM, (const char *[]){"Paddle", "Name", "Lots", "To pay"});
    size_t end =
        selection_reveal(&self->selection, all->winners, (size_t)(area.height - OTHER_LINES));
    for (size_t i = self->selection.top; i < end; i++) {
        const Winner *winner = all->winners.items[i];
        row.y++;
        draw_row(canvas, row, STYLE_PLAIN,
                 (const char *[]){desk_text_number(app, winner->bidder.paddle), winner->bidder.name,
                                  desk_text_number(app, winner->lots),
                                  desk_text_amount(app, winner->total)});
        frame_row(canvas, row, i == self->selection.index);
        app_button_for(app, row, PRESS_ROW, winner->bidder.row.id);
    }
    canvas_fill(canvas, (Rect){2, ++row.y, row.width - 4, 1}, STYLE_DIM,
                canvas_sign(canvas, "─", "-"));
    row.y++;
    draw_row(canvas, row, STYLE_STRONG,
             (const char *[]){"",
                              APP_TEXT(app, "%s: %zu winner%s, %" PRId64 " unsold",
                                       self->today_only ? "Today" : "All days", all->winners.count,
                                       text_plural((gint64)all->winners.count), all->unsold),
                              desk_text_number(app, all->sold), app_money(app, all->total)});
    row.y++;
    draw_caveat(app, canvas, row);
}

static void close_winners(App *app G_GNUC_UNUSED, void *self)
{
    study_clear(&((Payers *)self)->study);
}

static const Screen screen = {
    .title = "Winners",
    .bindings = bindings,
    .advice = "Usher takes no payment for lots, and does not know who has paid.",
    .draw = draw,
    .type = await_winners,
    .close = close_winners};

void desk_winners_open(App *app)
{
    app_open(app, &screen, g_new0(Payers, 1));
}
