#include "ui/desk/desk_entry.h"

#include "auction/numbers.h"
#include "auction/price.h"
#include "base/amount.h"
#include "ui/desk/desk_text.h"

#include <string.h>

/* A slipped digit makes an amount ten times too high. */
enum { DOUBTFUL_FACTOR = 5, LONGEST_FIELD = 14 };

const Lot *desk_entry_lot(App *app, const BidEntry *entry)
{
    const char *typed = entry->lines[ENTRY_LOT].text;
    return typed[0] ? numbers_find_lot(app->txn, desk_text_read_number(typed))
                    : txn_get(app->txn, &lot_table, entry->offered_lot);
}

const Bidder *desk_entry_bidder(App *app, const BidEntry *entry)
{
    return numbers_find_bidder(app->txn, desk_text_read_number(entry->lines[ENTRY_PADDLE].text));
}

void desk_entry_start(App *app, BidEntry *entry, const Lot *lot)
{
    *entry = (BidEntry){.step = lot ? ENTRY_PADDLE : ENTRY_LOT,
                        .offered_lot = entry->offered_lot,
                        .has_pad = entry->has_pad};
    if (lot)
        line_set(&entry->lines[ENTRY_LOT], desk_text_number(app, lot->number));
}

/* 0 when the field holds none. It may be 1,000 as on a bid sheet, since a slip for 1.00 is doubted.
 */
static Money amount_of(App *app, const BidEntry *entry)
{
    const char *typed = entry->lines[ENTRY_AMOUNT].text;
    Money amount = entry->offered_amount;
    bool is_read = !typed[0] || money_parse(typed, app->site->currency, &amount) ||
                   amount_read(typed, app->site->currency, MARK_UNKNOWN, &amount, NULL);
    return is_read && amount <= MONEY_MAX_PRICE ? amount : 0;
}

static void drop(App *app, BidEntry *entry, Tape *tape, const char *why)
{
    desk_tape_drop(tape, entry->lines[ENTRY_LOT].text, entry->lines[ENTRY_PADDLE].text, why);
    desk_entry_start(app, entry, NULL);
}

static void send_bid(App *app, BidEntry *entry, Tape *tape)
{
    const Lot *lot = desk_entry_lot(app, entry);
    const Bidder *bidder = desk_entry_bidder(app, entry);
    Money amount = amount_of(app, entry);
    if (!lot || !bidder || !amount) {
        drop(app, entry, tape,
             !lot      ? "There is no such lot."
             : !bidder ? "Nobody has that paddle."
                       : "It needs an amount, such as 250.");
    } else if (!entry->doubts && amount >= DOUBTFUL_FACTOR * lot->minimum) {
        entry->doubts = true;
    } else {
        desk_tape_bid(app, tape, lot, bidder, amount);
        entry->offered_lot = lot->row.id;
        desk_entry_start(app, entry, NULL);
    }
}

static void go_on(App *app, BidEntry *entry, Tape *tape)
{
    const Lot *lot = desk_entry_lot(app, entry);
    if (entry->step == ENTRY_LOT && lot)
        line_set(&entry->lines[ENTRY_LOT], desk_text_number(app, lot->number));
    if (entry->step == ENTRY_AMOUNT)
        send_bid(app, entry, tape);
    else if (entry->lines[entry->step].text[0])
        entry->step++;
}

static void nudge(App *app, BidEntry *entry, bool up)
{
    const Lot *lot = desk_entry_lot(app, entry);
    Money amount = amount_of(app, entry);
    if (!lot || entry->step != ENTRY_AMOUNT)
        return;
    Money step = price_step(INCREMENTS_STANDARD, up ? amount : amount - 1);
    Money next = up ? (amount / step + 1) * step : (amount - 1) / step * step;
    if (lot->step > 0)
        next = amount + (up ? lot->step : -lot->step);
    line_set(&entry->lines[ENTRY_AMOUNT], desk_text_amount(app, MAX(next, lot->minimum)));
}

/* Enter does not confirm, since it may have been typed ahead. Says whether it took the key. */
static bool answer_doubt(App *app, BidEntry *entry, Tape *tape, gunichar key)
{
    if (key == '+')
        send_bid(app, entry, tape);
    else if (key >= '0' && key <= '9')
        drop(app, entry, tape, "The high amount was not confirmed.");
    else if (key != PRESS_ENTER)
        entry->doubts = false;
    return key == '+' || key == PRESS_ENTER;
}

void desk_entry_press(App *app, BidEntry *entry, Tape *tape, Press press)
{
    if (entry->doubts && answer_doubt(app, entry, tape, press.key))
        return;
    Line *line = &entry->lines[entry->step];
    if (press.key >= PRESS_ENTRY) {
        EntryStep tapped = press.key - PRESS_ENTRY;
        if (tapped > ENTRY_LOT && entry->step == ENTRY_LOT)
            go_on(app, entry, tape);
        entry->step = tapped;
        entry->has_pad = true;
    } else if (press.key == PRESS_ENTER) {
        go_on(app, entry, tape);
    } else if (press.key == '+' || press.key == '-') {
        nudge(app, entry, press.key == '+');
    } else if (press.key == PRESS_BACKSPACE && !line->text[0]) {
        entry->step -= entry->step > ENTRY_LOT;
    } else if (press.key == PRESS_BACKSPACE || strlen(line->text) < LONGEST_FIELD) {
        line_type(line, press, entry->step == ENTRY_AMOUNT ? G_CSET_DIGITS ".," : G_CSET_DIGITS);
    }
}
