/* Bidding: the lots, one lot, an amount, the bidder's code, a last look and the verdict. */
#include "auction/bid.h"
#include "auction/bid_code.h"
#include "auction/numbers.h"
#include "base/letters.h"
#include "model/json.h"
#include "site/tries.h"
#include "ui/desk/desk_text.h"
#include "ui/kiosk/kiosk_view.h"
#include "ui/widgets/digits.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

typedef struct {
    Id lot;
    Money amount;
    char code[BID_CODE_LETTERS + 1];
} BidDraft;

static const char title[] = "Your bid";

static const Lot *lot_of(App *app, const BidDraft *self)
{
    return txn_get(app->txn, &lot_table, self->lot);
}

static const char *lot_name(App *app, const Lot *lot)
{
    return lot ? APP_TEXT(app, "Lot %" PRId64 ": %s", lot->number, lot->title) : "";
}

static const char *why_no_bid(App *app, void *self)
{
    const Lot *lot = lot_of(app, self);
    if (!lot || !desk_text_is_running(app, lot))
        return "Bidding on this lot has ended.";
    return app_is_online(app) ? NULL : "This kiosk is offline. Please bid at the desk.";
}

static void hear(App *app, void *state, const char *body, const Refusal *refusal)
{
    BidDraft *self = state;
    const char *name = lot_name(app, lot_of(app, self));
    const CodeBid *bid =
        body ? json_read_text(&code_bid_shape, body, JSON_LENIENT, txn_pool(app->txn), NULL) : NULL;
    sodium_memzero(self->code, sizeof self->code);
    if (bid) {
        kiosk_tell(app,
                   (KioskWord){title, STYLE_GOOD, "You are in the lead",
                               desk_text_figure(app, bid->price),
                               .text = APP_TEXT(app, "%s\nPaddle %" PRId64 " leads at %s.", name,
                                                bid->paddle, app_money(app, bid->price))});
    } else if (!refusal) {
        kiosk_tell(app, (KioskWord){title, STYLE_WARNING, "No answer came",
                                    .text = "Your bid may or may not have been placed.\n"
                                            "Please ask at the desk before you bid again."});
    } else if (g_str_equal(refusal->code, reason_wrong_secret.code)) {
        app_close(app, NULL, (Press){0});
        app_notice(app, STYLE_BAD, "%s No bid was placed.", refusal->detail);
    } else {
        bool is_outbid = g_str_equal(refusal->code, reason_outbid.code);
        kiosk_tell(app, (KioskWord){title, STYLE_BAD,
                                    is_outbid ? "You have been outbid" : "Your bid was not placed",
                                    .text = APP_TEXT(app, "%s\n%s", name, refusal->detail)});
    }
}

static void place(App *app, void *state)
{
    const BidDraft *self = state;
    kiosk_send(app, &bid_by_code, &(CodeBidArgs){self->lot, self->code, self->amount}, hear, state);
}

static const char *take_code(App *app, void *state, const char *code)
{
    BidDraft *self = state;
    const Lot *lot = lot_of(app, self);
    g_autofree char *plain = letters_read(code);
    if (strlen(plain) != BID_CODE_LETTERS)
        return APP_TEXT(app, "A code has %d letters and digits.", BID_CODE_LETTERS);
    g_strlcpy(self->code, plain, sizeof self->code);
    const char *how = lot && lot->bidding == BIDDING_PROXY ? "Bid up to" : "Bid";
    kiosk_tell(app,
               (KioskWord){title, STYLE_STRONG,
                           APP_TEXT(app, "%s %s?", how, app_money(app, self->amount)),
                           desk_text_figure(app, self->amount),
                           APP_TEXT(app, "%s\nA bid cannot be taken back.", lot_name(app, lot)),
                           "Place the bid", place, self});
    return NULL;
}

static const char *take_amount(App *app, void *state, const char *text)
{
    BidDraft *self = state;
    const Lot *lot = lot_of(app, self);
    if (why_no_bid(app, self))
        return why_no_bid(app, self);
    if (!money_parse(text, app->site->currency, &self->amount) || self->amount > MONEY_MAX_PRICE)
        return "That is not an amount.";
    if (self->amount < lot->minimum)
        return APP_TEXT(app, "The least bid is %s.", app_money(app, lot->minimum));
    kiosk_ask(app, (KioskQuestion){title, "Type or scan your bidder's code",
                                   "The desk can give you one.", NULL, ASK_CODE, take_code, self});
    return NULL;
}

static void ask_amount(App *app, void *self, Press press G_GNUC_UNUSED)
{
    const Lot *lot = lot_of(app, self);
    kiosk_ask(app,
              (KioskQuestion){title,
                              lot->bidding == BIDDING_PROXY ? "What is the most that you would pay?"
                                                            : "How much do you bid?",
                              APP_TEXT(app, "At least %s", app_money(app, lot->minimum)),
                              money_plain(lot->minimum, app->site->currency).text, ASK_AMOUNT,
                              take_amount, self});
}

static void draw_lot(App *app, void *self, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    Rect room = kiosk_view_frame(app, canvas, "Auction");
    const Lot *lot = lot_of(app, self);
    if (!lot)
        return;
    kiosk_view_say(canvas, &room, STYLE_STRONG, lot_name(app, lot), 0);
    digits_draw(canvas, kiosk_view_take(&room, MAX(room.height / 3, DIGITS_HEIGHT + 2)),
                STYLE_ACCENT, desk_text_figure(app, lot->price));
    const char *price = app_money(app, lot->price);
    kiosk_view_say(canvas, &room, STYLE_PLAIN,
                   lot->bid_count ? APP_TEXT(app, "Highest bid %s, by paddle %" PRId64, price,
                                             lot->leader_paddle)
                                  : APP_TEXT(app, "No bids yet. It starts at %s.", price),
                   0);
    Phrase end = desk_text_end(app, lot);
    kiosk_view_say(canvas, &room, end.style,
                   desk_text_is_running(app, lot) ? APP_TEXT(app, "Ends in %s", end.text)
                                                  : "Bidding has ended",
                   0);
    kiosk_view_say(canvas, &room, STYLE_WARNING,
                   app->link == LINK_OFFLINE ? "Offline: the price may be higher by now" : "", 0);
    if (lot->description)
        kiosk_view_say(canvas, &room, STYLE_PLAIN, lot->description, 0);
}

static void close_lot(App *app G_GNUC_UNUSED, void *self)
{
    sodium_memzero(self, sizeof(BidDraft));
}

static const Binding lot_bindings[] = {
    KIOSK_BACK,
    {.keys = {PRESS_ENTER}, .tile = "Bid on this", .run = ask_amount, .unavailable = why_no_bid},
    {.keys = {0}},
};

static const Screen lot_screen = {
    .is_bare = true, .bindings = lot_bindings, .draw = draw_lot, .close = close_lot};

static void open_lot(App *app, Id lot)
{
    app_open(app, &lot_screen, g_memdup2(&(BidDraft){.lot = lot}, sizeof(BidDraft)));
}

static List running_lots(App *app, size_t limit)
{
    return txn_list(
        app->txn,
        (Scan){.index = &lots_open, .after = table_place_after(txn_now(app->txn)), .limit = limit});
}

static KioskLine line_of(App *app, const void *row)
{
    const Lot *lot = row;
    return (KioskLine){lot_name(app, lot), app_money(app, lot->price), false};
}

static void draw_lots(App *app, void *self, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    KioskList *list = self;
    Rect room = kiosk_view_frame(app, canvas, "Auction");
    kiosk_view_say(canvas, &room, STYLE_STRONG, "Choose a lot. Those that end soonest are first.",
                   1);
    kiosk_list_draw(app, list, running_lots(app, list->first + KIOSK_LIST_ROWS + 1), line_of,
                    canvas, room);
}

static void choose(App *app, void *self, Press press)
{
    if (!id_is_none(kiosk_list_chosen(self, press)))
        open_lot(app, kiosk_list_chosen(self, press));
}

static const char *take_number(App *app, void *owner G_GNUC_UNUSED, const char *text)
{
    const Lot *lot = numbers_find_lot(app->txn, desk_text_read_number(text));
    if (lot)
        open_lot(app, lot->row.id);
    return lot ? NULL : "No lot has that number.";
}

static void ask_number(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    kiosk_ask(app, (KioskQuestion){"Auction", "The lot's number", NULL, NULL, ASK_NUMBER,
                                   take_number, NULL});
}

static const Binding lots_bindings[] = {
    KIOSK_BACK,
    {.keys = {'/'}, .tile = "By number", .run = ask_number},
    KIOSK_LIST_BINDINGS(choose),
    {.keys = {0}},
};

static const Screen lots_screen = {.is_bare = true, .bindings = lots_bindings, .draw = draw_lots};

bool kiosk_has_lots(App *app)
{
    return running_lots(app, 1).count;
}

void kiosk_lots_open(App *app)
{
    app_open(app, &lots_screen, g_new0(KioskList, 1));
}
