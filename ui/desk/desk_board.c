/* The auction desk: the board of lots, above the bid that is being entered. */
#include "auction/numbers.h"
#include "auction/statement.h"
#include "base/text.h"
#include "site/horizon.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/export.h"
#include "ui/screens.h"

/* A lot stays on the board this long after its close, so that its result is seen. */
static const Time lingers_for = SECONDS(20);
enum { MOST_LINGERING = 3 };

static List just_closed(App *app)
{
    return txn_list(app->txn, (Scan){.index = &lots_closed,
                                     .after = table_place_after(txn_now(app->txn) - lingers_for),
                                     .limit = MOST_LINGERING});
}

static void move(App *app, void *state, Press press)
{
    Desk *self = state;
    pages_move(app, &self->lots, press);
    self->entry.offered_lot = ID_NONE;
}

static void enter(App *app, void *state, Press press)
{
    Desk *self = state;
    bool is_sign = press.key == '+' || press.key == '-';
    if (is_sign && self->entry.step == ENTRY_LOT) {
        desk_entry_start(app, &self->entry, NULL);
        move(app, self, (Press){.key = press.key == '+' ? PRESS_DOWN : PRESS_UP});
        return;
    }
    desk_entry_press(app, &self->entry, &self->tape, press);
    if (press.key == PRESS_ENTER && !id_is_none(self->entry.offered_lot))
        self->lots.selection.id = self->entry.offered_lot;
}

static void start_afresh(App *app, void *state, Press press G_GNUC_UNUSED)
{
    BidEntry *entry = &((Desk *)state)->entry;
    entry->has_pad &= entry->step != ENTRY_LOT || entry->lines[ENTRY_LOT].text[0];
    desk_entry_start(app, entry, NULL);
}

/* The first tap chooses a lot, and the second opens it. */
static void open_lot(App *app, void *state, Press press)
{
    Desk *self = state;
    bool chooses = press.key == PRESS_ROW && !id_equal(app->tapped, self->lots.selection.id);
    bool is_typed = press.key != PRESS_ROW && self->entry.lines[ENTRY_LOT].text[0];
    const Lot *lot = is_typed ? desk_entry_lot(app, &self->entry) : pages_aim(app, &self->lots);
    if (!lot)
        return;
    self->entry.offered_lot = lot->row.id;
    if (chooses)
        desk_entry_start(app, &self->entry, NULL);
    else
        desk_lot_open(app, self, lot);
}

static const char *find_lot(App *app, void *state, const char *text)
{
    Desk *self = state;
    const Lot *lot = numbers_find_lot(app->txn, desk_text_read_number(text));
    if (!lot)
        return "There is no such lot.";
    const Index *index = lot->state == LOT_OPEN ? &lots_open : &lots_closed;
    pages_start(&self->lots, index, index == &lots_open ? just_closed : NULL);
    pages_turn_to(&self->lots, lot);
    self->entry.offered_lot = ID_NONE;
    return NULL;
}

static void change_list(App *app G_GNUC_UNUSED, void *state, Press press G_GNUC_UNUSED)
{
    Desk *self = state;
    bool to_open = self->lots.index != &lots_open;
    pages_start(&self->lots, to_open ? &lots_open : &lots_closed, to_open ? just_closed : NULL);
    self->entry.offered_lot = ID_NONE;
}

static void settle(App *app, void *self, Press press G_GNUC_UNUSED)
{
    int count = desk_tape_settle(app, &((Desk *)self)->tape);
    app_notice(app, count ? STYLE_GOOD : STYLE_WARNING, "Settled %d refused bid%s in the inbox.",
               count, text_plural(count));
}

static void open_other(App *app, void *self, Press press)
{
    if (press.key == 'd')
        desk_display_open(app, ID_NONE);
    else if (press.key == 'b')
        desk_bidders_open(app, self);
    else if (press.key == 'w')
        desk_winners_open(app);
    else if (press.key == 'n')
        desk_lot_form_open(app, self, NULL);
    else if (press.key == 'p')
        desk_postpone_form_open(app, self, NULL);
    else if (press.key == 'e')
        export_csv(app, &results_csv_query, &(StatementArgs){.since = horizon_at(app->txn)},
                   "results");
    else
        prompt_open(app, (Prompt){"Find a lot", "Its number:", true, find_lot, self, NULL});
}

static const char *unless_server(App *app, void *self)
{
    return asking_why_not(app, &((Desk *)self)->asking);
}

#define OPENS(key, text, what, check)                                                              \
    {                                                                                              \
        .keys = {(gunichar)(key)[0]}, .label = key, .tile = text, .help = what, .run = open_other, \
        .unavailable = check                                                                       \
    }

static const Binding bindings[] = {
    {.keys = {'0'},
     .through = '9',
     .label = "0-9 Enter",
     .help = "Bid: lot, paddle, amount; Enter alone takes the offer",
     .run = enter},
    {.keys = {PRESS_ENTER, PRESS_BACKSPACE, '.', ','}, .run = enter},
    {.keys = {PRESS_ENTRY}, .through = PRESS_ENTRY + ENTRY_AMOUNT, .run = enter},
    {.keys = {'+', '-'},
     .label = "+ -",
     .help = "Choose a lot, or step the amount; Esc starts afresh",
     .run = enter},
    {.keys = {PRESS_ESCAPE}, .run = start_afresh},
    PAGES_BINDINGS(move, "a lot"),
    {.keys = {'h', PRESS_RIGHT, PRESS_ROW},
     .label = "h",
     .tile = "History",
     .help = "Open the lot, to void a bid, edit or withdraw",
     .run = open_lot},
    OPENS("d", "Display", "Show the room the lot that ends soonest", app_until_copied),
    OPENS("b", "Bidders", "Register bidders, and see their statements", app_until_copied),
    OPENS("n", "New lot", "List a lot", unless_server),
    OPENS("p", "Postpone", "Move the ends of many lots together", unless_server),
    OPENS("w", "Winners", "See who has to pay what, and print statements", app_until_copied),
    OPENS("e", "Export", "Save the results as CSV, in the working folder", app_until_copied),
    {.keys = {PRESS_TAB},
     .label = "Tab",
     .name = "Open/closed",
     .help = "List the closed lots, or the open ones",
     .run = change_list},
    {.keys = {'/'}, .label = "/", .name = "Find", .help = "Go to a lot", .run = open_other},
    {.keys = {'k'},
     .label = "k",
     .name = "Got it",
     .help = "Settle the refused bids that have been shown here",
     .run = settle},
    {.keys = {'q'}, .label = "q", .name = "Close", .run = app_close},
    {.keys = {0}},
};

static void draw(App *app, void *self, Canvas *canvas, Rect area)
{
    desk_board_draw(app, self, canvas, area, bindings);
}

static void close_desk(App *app G_GNUC_UNUSED, void *state)
{
    Desk *self = state;
    pages_clear(&self->lots);
    desk_tape_clear(&self->tape);
    g_clear_pointer(&self->seen, g_array_unref);
    asking_end(&self->asking);
}

static const Screen screen = {
    .title = "Auction", .bindings = bindings, .draw = draw, .hear = desk_hear, .close = close_desk};

void desk_screen_open(App *app)
{
    Desk *self = g_new0(Desk, 1);
    pages_start(&self->lots, &lots_open, just_closed);
    app_open(app, &screen, self);
}
