/* A bid that is being typed: lot, paddle, amount. A wrong number never holds the clerk up, since
 * the keys that follow would land in the wrong field; the tape says that the bid was not sent. */
#pragma once

#include "ui/desk/desk_tape.h"
#include "ui/widgets/line.h"

typedef enum { ENTRY_LOT, ENTRY_PADDLE, ENTRY_AMOUNT, ENTRY_STEPS } EntryStep;

enum { PRESS_ENTRY = PRESS_OWN }; /* plus the step whose field was tapped */
enum { ENTRY_HEIGHT = 2, ENTRY_PAD_WIDTH = 26, ENTRY_PAD_HEIGHT = 8 };

typedef struct {
    Line lines[ENTRY_STEPS];
    EntryStep step;
    Id offered_lot; /* what Enter takes in an empty field; and the amount, as it was drawn */
    Money offered_amount;
    bool doubts; /* the amount is far above the price, and waits for '+' */
    bool has_pad;
} BidEntry;

/* What the fields name so far, or NULL. */
const Lot *desk_entry_lot(App *app, const BidEntry *entry);
const Bidder *desk_entry_bidder(App *app, const BidEntry *entry);

/* Takes a digit, the point, Backspace, Enter, '+', '-' or a tap on a field. */
void desk_entry_press(App *app, BidEntry *entry, Tape *tape, Press press);

/* Empties the fields. With a lot, it goes on at the paddle. */
void desk_entry_start(App *app, BidEntry *entry, const Lot *lot);

void desk_entry_draw(App *app, BidEntry *entry, Canvas *canvas, Rect area);
void desk_entry_draw_pad(App *app, Canvas *canvas, int x, int y);
