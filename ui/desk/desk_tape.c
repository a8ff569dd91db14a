#include "ui/desk/desk_tape.h"

#include "auction/bid.h"
#include "auction/price.h"
#include "site/inbox.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_KEPT = 200, BADGE_WIDTH = 18, MOST_LINES = 2 };

typedef enum { FATE_PENDING, FATE_PLACED, FATE_OUTBID, FATE_REFUSED, FATE_NOT_SENT } Fate;

typedef struct {
    unsigned request;
    Id bid, item; /* its row once it is queued, and the inbox item that a refusal would bring */
    Fate fate;
    bool under_own_maximum, was_shown;
    char *what, *why;
} TapeLine;

static void free_line(void *state)
{
    TapeLine *line = state;
    g_free(line->what);
    g_free(line->why);
    g_free(line);
}

static void add(Tape *tape, TapeLine line)
{
    if (!tape->lines)
        tape->lines = g_ptr_array_new_with_free_func(free_line);
    if (tape->lines->len == MOST_KEPT)
        g_ptr_array_remove_index(tape->lines, 0);
    g_ptr_array_add(tape->lines, g_memdup2(&line, sizeof line));
}

static guint length(const Tape *tape)
{
    return tape->lines ? tape->lines->len : 0;
}

void desk_tape_bid(App *app, Tape *tape, const Lot *lot, const Bidder *bidder, Money amount)
{
    BidArgs args = {lot->row.id, bidder->row.id, amount};
    Money least = price_least(lot, args.bidder);
    add(tape,
        (TapeLine){
            .request = app_request(app, &lot_bid, &args),
            .under_own_maximum = lot->state == LOT_OPEN && least != lot->minimum && amount < least,
            .what = g_strdup_printf(
                "Lot %" PRId64 ", paddle %" PRId64 ", %s", lot->number, bidder->paddle,
                lot->bidding == BIDDING_PROXY ? "a maximum" : desk_text_amount(app, amount))});
}

void desk_tape_drop(Tape *tape, const char *lot, const char *paddle, const char *why)
{
    add(tape, (TapeLine){.fate = FATE_NOT_SENT,
                         .what = g_strdup_printf("Lot %s, paddle %s", lot, paddle),
                         .why = g_strdup(why)});
}

static void decide(TapeLine *line, Fate fate, const char *why)
{
    line->fate = fate;
    line->why = g_strdup(line->under_own_maximum && fate == FATE_REFUSED
                             ? "They lead already, with a maximum that is as high."
                             : why);
}

void desk_tape_hear(App *app, Tape *tape, unsigned request, Answer answer)
{
    for (guint i = 0; i < length(tape); i++) {
        TapeLine *line = tape->lines->pdata[i];
        if (line->request != request)
            continue;
        if (verdict_is_accepted(answer.verdict)) {
            line->bid = ((const Row *)desk_read(app, &placed_shape, answer.verdict.body))->id;
            line->item = inbox_item_id(app->txn, answer.mutation);
            tape->version = 0;
        } else {
            decide(line, FATE_REFUSED, verdict_refusal(answer.verdict, txn_pool(app->txn))->detail);
            /* The line says it instead, and without a maximum. */
            g_clear_pointer(&app->notice, g_free);
        }
    }
}

/* The item opens by naming the bid, which the line does too. */
static const char *refusal_of(App *app, const TapeLine *line)
{
    static const char opening[] = INBOX_OVERRULED;
    const InboxItem *item = txn_get(app->txn, &inbox_table, line->item);
    if (!item)
        return "The server did not take it.";
    const char *found = g_strrstr(item->message, opening);
    return found ? found + strlen(opening) : item->message;
}

static void check(App *app, TapeLine *line)
{
    const Bid *bid = txn_get(app->txn, &bid_table, line->bid);
    if (!bid)
        decide(line, FATE_REFUSED, refusal_of(app, line));
    else if (bid->state != BID_PENDING)
        decide(line, bid->took_lead ? FATE_PLACED : FATE_OUTBID,
               APP_TEXT(app, bid->took_lead ? "In the lead at %s." : "Another leads, at %s.",
                        desk_text_amount(app, bid->price)));
}

/* Bad news moves to the top, so that it shows however many bids came after it. */
static void catch_up(App *app, Tape *tape)
{
    if (tape->version == replica_version(app->txn))
        return;
    tape->version = replica_version(app->txn);
    for (guint i = 0, left = length(tape); left > 0; left--) {
        TapeLine *line = tape->lines->pdata[i];
        bool is_queued = line->fate == FATE_PENDING && !id_is_none(line->bid);
        if (is_queued)
            check(app, line);
        if (is_queued && line->fate > FATE_PLACED)
            g_ptr_array_add(tape->lines, g_ptr_array_steal_index(tape->lines, i));
        else
            i++;
    }
}

static int draw_line(App *app, TapeLine *line, Canvas *canvas, Rect room, bool is_latest)
{
    static const struct {
        const char *sign, *ascii, *word;
        Style badge, ink;
    } looks[] = {
        [FATE_PENDING] = {"…", "?", "not placed yet", STYLE_BADGE_WARNING, STYLE_WARNING},
        [FATE_PLACED] = {"✓", "+", "PLACED", STYLE_BADGE_GOOD, STYLE_GOOD},
        [FATE_OUTBID] = {"✗", "x", "OUTBID", STYLE_BADGE_BAD, STYLE_BAD},
        [FATE_REFUSED] = {"✗", "x", "REFUSED", STYLE_BADGE_BAD, STYLE_BAD},
        [FATE_NOT_SENT] = {"✗", "x", "NOT SENT", STYLE_BADGE_BAD, STYLE_BAD},
    };
    Fate fate = line->fate;
    Style style = is_latest ? looks[fate].badge : looks[fate].ink;
    canvas_fill(canvas, (Rect){room.x, room.y, BADGE_WIDTH, 1}, style, " ");
    canvas_printf(canvas, room.x + 1, room.y, BADGE_WIDTH, style, "%s %s",
                  canvas_sign(canvas, looks[fate].sign, looks[fate].ascii), looks[fate].word);
    Rect text = {room.x + BADGE_WIDTH + 1, room.y, room.width - BADGE_WIDTH - 1,
                 MIN(room.height, MOST_LINES + (room.width < 60))};
    int height = canvas_paragraph(canvas, text, is_latest ? STYLE_STRONG : STYLE_PLAIN,
                                  APP_TEXT(app, "%s. %s", line->what, line->why ? line->why : ""));
    line->was_shown |= fate != FATE_PENDING;
    return MIN(height, text.height);
}

void desk_tape_draw(App *app, Tape *tape, Canvas *canvas, Rect area)
{
    catch_up(app, tape);
    if (!length(tape))
        canvas_paragraph(canvas, (Rect){area.x + 1, area.y + 1, area.width - 1, area.height - 1},
                         STYLE_DIM,
                         "Type lot, paddle and amount, with Enter after each. How each bid fared "
                         "shows here.");
    for (guint i = length(tape); i > 0 && area.height > 0; i--) {
        int height = draw_line(app, tape->lines->pdata[i - 1], canvas, area, i == length(tape));
        area.y += height;
        area.height -= height;
    }
}

int desk_tape_settle(App *app, Tape *tape)
{
    int settled = 0;
    for (guint i = 0; i < length(tape); i++) {
        const TapeLine *line = tape->lines->pdata[i];
        const InboxItem *item =
            line->was_shown ? txn_get(app->txn, &inbox_table, line->item) : NULL;
        if (item && !item->settled_at) {
            app_request(app, &inbox_settle, &(ById){line->item});
            settled++;
        }
    }
    return settled;
}

void desk_tape_clear(Tape *tape)
{
    g_clear_pointer(&tape->lines, g_ptr_array_unref);
}
