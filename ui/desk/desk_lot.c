/* One lot: its terms, its price and its history. */
#include "auction/bid.h"
#include "auction/close.h"
#include "base/text.h"
#include "ui/desk/desk_history.h"
#include "ui/desk/desk_text.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { CARD_HEIGHT = 9, FACT_LINES = 5, LABEL_WIDTH = 9, WIDE = 120, TALL = 28 };

typedef struct {
    Desk *desk;
    Id lot, voiding;
    History history;
    char question[200];
} LotScreen;

/* A replica that is being copied afresh may lack it. */
static const Lot *lot_of(App *app, const LotScreen *self)
{
    static const Lot gone = {.title = "", .state = LOT_CLOSED, .reserve = INT_NONE};
    const Lot *lot = txn_get(app->txn, &lot_table, self->lot);
    return lot ? lot : &gone;
}

static const Bid *chosen_bid(App *app, LotScreen *self)
{
    return selection_find(&self->history.selection,
                          desk_history_rows(app, &self->history, lot_of(app, self)));
}

static const char *when_ended(App *app, void *self)
{
    return desk_text_is_running(app, lot_of(app, self)) ? NULL : "Bidding on this lot has ended.";
}

static const char *when_unchangeable(App *app, void *self)
{
    const char *ended = when_ended(app, self);
    return ended ? ended : asking_why_not(app, &((LotScreen *)self)->desk->asking);
}

static const char *when_fixed(App *app, void *self)
{
    const char *why = when_unchangeable(app, self);
    return why || !lot_of(app, self)->bid_count
               ? why
               : "The lot has a bid, so it can only be postponed or withdrawn.";
}

static const char *when_unvoidable(App *app, void *self)
{
    const char *why = when_unchangeable(app, self);
    const Bid *bid = why ? NULL : chosen_bid(app, self);
    return why || (bid && bid->state == BID_PLACED) ? why : "Choose a bid that is placed.";
}

static void tell_voided(App *app, const char *body)
{
    const Lot *lot = desk_read(app, bid_void.action.result, body);
    app_notice(app, STYLE_GOOD, "The bid is void. Lot %" PRId64 " is now at %s.", lot->number,
               app_money(app, lot->price));
}

static const char *void_bid(App *app, void *state, const char *reason)
{
    LotScreen *self = state;
    if (!text_or_null(reason))
        return "Give a reason; it stays in the history.";
    asking_send(app, &self->desk->asking, &bid_void, &(VoidArgs){self->voiding, reason},
                tell_voided);
    return NULL;
}

static void ask_to_void(App *app, void *state, Press press G_GNUC_UNUSED)
{
    LotScreen *self = state;
    const Bid *bid = chosen_bid(app, self);
    self->voiding = bid->row.id;
    g_snprintf(self->question, sizeof self->question,
               "Paddle %" PRId64 " made it at %s, which put the price at %s. Why is it void?",
               bid->paddle, app_time(app, bid->at, "%T"), app_money(app, bid->price));
    prompt_open(app, (Prompt){"Void a bid", self->question, false, void_bid, self, NULL});
}

static void tell_withdrawn(App *app, const char *body)
{
    const Lot *lot = desk_read(app, lot_withdraw.action.result, body);
    app_notice(app, STYLE_GOOD, "Lot %" PRId64 " is withdrawn.", lot->number);
}

static void withdraw(App *app, void *state)
{
    LotScreen *self = state;
    asking_send(app, &self->desk->asking, &lot_withdraw, &(ById){self->lot}, tell_withdrawn);
}

static void act(App *app, void *state, Press press)
{
    LotScreen *self = state;
    const Lot *lot = lot_of(app, self);
    if (press.key == 'm')
        self->history.shows_maximums = !self->history.shows_maximums;
    else if (press.key == 'd')
        desk_display_open(app, self->lot);
    else if (press.key == 'e')
        desk_lot_form_open(app, self->desk, lot);
    else if (press.key == 'p')
        desk_postpone_form_open(app, self->desk, lot);
    else
        confirm_open(
            app, "Withdraw the lot?",
            APP_TEXT(app, "Lot %" PRId64 ", %s, closes now with no winner. This cannot be undone.",
                     lot->number, lot->title),
            withdraw, self);
}

static void bid(App *app, void *state, Press press)
{
    LotScreen *self = state;
    desk_entry_start(app, &self->desk->entry, lot_of(app, self));
    self->desk->entry.has_pad |= press.y > 0;
    app_close(app, self, press);
}

static void move(App *app, void *state, Press press)
{
    LotScreen *self = state;
    desk_history_move(app, &self->history, lot_of(app, self), press);
}

#define ACTS(key, text, what, check)                                                               \
    {                                                                                              \
        .keys = {(gunichar)(key)[0]}, .label = key, .tile = text, .help = what, .run = act,        \
        .unavailable = check                                                                       \
    }

static const Binding bindings[] = {
    ACTS("d", "Display", "Show the room this lot", NULL),
    {.keys = {'v'},
     .label = "v",
     .tile = "Void bid",
     .help = "Void the chosen bid, with a reason",
     .run = ask_to_void,
     .unavailable = when_unvoidable},
    ACTS("e", "Edit", "Change the lot, until it has a bid", when_fixed),
    ACTS("p", "Postpone", "Move its end", when_unchangeable),
    ACTS("w", "Withdraw", "Close it with no winner", when_unchangeable),
    {.keys = {PRESS_ENTER},
     .label = "Enter",
     .name = "Bid",
     .help = "Enter a bid on it",
     .run = bid,
     .unavailable = when_ended},
    {.keys = {'m'},
     .label = "m",
     .name = "Reserve and maximums",
     .help = "Show the reserve and the maximums, or hide them",
     .run = act},
    PAGES_BINDINGS(move, "a bid"),
    {.keys = {PRESS_ROW}, .run = move},
    TILE_BACK,
    {.keys = {PRESS_LEFT}, .run = app_close},
    {.keys = {0}},
};

static void draw_facts(App *app, const LotScreen *self, Canvas *canvas, Rect area)
{
    const Lot *lot = lot_of(app, self);
    const Bidder *seller = txn_get(app->txn, &bidder_table, lot->seller);
    const char *facts[FACT_LINES][2] = {
        {"Start", APP_TEXT(app, "%s%s", desk_text_amount(app, lot->starting_price),
                           lot->step > 0
                               ? APP_TEXT(app, ", in steps of %s", desk_text_amount(app, lot->step))
                           : lot->increments == INCREMENTS_STANDARD ? ", by the ladder"
                                                                    : "")},
        {"End", app_time(app, lot->ends_at, "%a %-d %b %T")},
        {"Close", lot->soft_close_seconds
                      ? APP_TEXT(app, "soft, %" PRId64 " s, until %s", lot->soft_close_seconds,
                                 app_time(app, lot->latest_end, "%T"))
                      : "hard"},
        {"Seller", seller ? desk_text_bidder(app, lot->seller, seller->paddle) : "the house"},
        {"Reserve", !self->history.shows_maximums ? "hidden"
                    : lot->reserve == INT_NONE    ? "none"
                                                  : desk_text_amount(app, lot->reserve)},
    };
    Rect text = {area.x, area.y, area.width, 2};
    int lines = canvas_paragraph(canvas, text, STYLE_STRONG, lot->title);
    text.y += MIN(lines, text.height);
    text.height = area.y + area.height - FACT_LINES - text.y;
    canvas_paragraph(canvas, text, STYLE_PLAIN, lot->description ? lot->description : "");
    for (int i = 0, y = text.y + text.height; i < FACT_LINES; i++, y++) {
        canvas_text(canvas, area.x, y, LABEL_WIDTH, STYLE_DIM, facts[i][0]);
        canvas_text(canvas, area.x + LABEL_WIDTH, y, area.width - LABEL_WIDTH, STYLE_PLAIN,
                    facts[i][1]);
    }
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    LotScreen *self = state;
    const Lot *lot = lot_of(app, self);
    Rect rest = tile_bar(app, canvas, area, bindings, self);
    Rect facts = {2, rest.y, rest.width / 2 - 3, CARD_HEIGHT};
    Rect card = {rest.width / 2, rest.y, rest.width - rest.width / 2, CARD_HEIGHT};
    Rect bids = {0, rest.y + CARD_HEIGHT, rest.width, rest.height - CARD_HEIGHT};
    if (rest.width >= WIDE && rest.height >= TALL) {
        facts = (Rect){2, rest.y + 1, rest.width * 2 / 5 - 3, CARD_HEIGHT};
        card = (Rect){0, facts.y + CARD_HEIGHT, facts.width + 3, rest.height - CARD_HEIGHT - 1};
        bids = (Rect){card.width + 1, facts.y, rest.width - card.width - 1, rest.height - 1};
    }
    draw_facts(app, self, canvas, facts);
    desk_card_draw(app, lot, canvas, card, APP_TEXT(app, "Lot %" PRId64, lot->number));
    desk_history_draw(app, &self->history, lot, canvas, bids);
    const char *offline = desk_text_offline(app);
    if (offline)
        canvas_text(canvas, card.x + 2, card.y + card.height - 1, card.width - 3, STYLE_BADGE_BAD,
                    offline);
}

static const Screen screen = {
    .title = "Lot",
    .bindings = bindings,
    .advice = "A void bid stays in the history, and the price is worked out again without it.",
    .draw = draw};

void desk_lot_open(App *app, Desk *desk, const Lot *lot)
{
    app_open(app, &screen,
             g_memdup2(&(LotScreen){.desk = desk, .lot = lot->row.id}, sizeof(LotScreen)));
}
