/* What the auction desk's screens and dialogs share, and how to open each. */
#pragma once

#include "ui/asking.h"
#include "ui/desk/desk_entry.h"
#include "ui/widgets/pages.h"

typedef struct {
    Pages lots;
    GArray *seen; /* the lots as the board drew them last */
    BidEntry entry;
    Tape tape;
    Asking asking;
} Desk;

enum { PRESS_ROW = PRESS_ENTRY + ENTRY_STEPS };

void desk_hear(App *app, void *state, unsigned request, Answer answer);

/* Reads the body of an answer, for the turn. All zero if it cannot be read. */
const void *desk_read(App *app, const Shape *shape, const char *body);

void desk_board_draw(App *app, Desk *desk, Canvas *canvas, Rect area, const Binding *bindings);

/* The lot's price, leader and end, over a plot of its prices. */
void desk_card_draw(App *app, const Lot *lot, Canvas *canvas, Rect area, const char *title);

void desk_lot_open(App *app, Desk *desk, const Lot *lot);
void desk_bidders_open(App *app, Desk *desk);
void desk_code_open(App *app, Desk *desk, const Bidder *bidder);
void desk_winners_open(App *app);

/* `today_only` leaves out lots that closed on earlier business days. */
void desk_statement_open(App *app, const Bidder *bidder, bool today_only);
void desk_print_statements(App *app, List bidders, bool today_only);

/* Asks for a paddle or a name. A digit that opens it is the start of the paddle. */
void desk_ask_for_bidder(App *app, Press press,
                         const char *(*take)(App *app, void *owner, const char *text), void *owner);

/* Whether a search names the bidder: by paddle, or by words of the name. */
bool desk_bidder_matches(const Bidder *bidder, const char *search);

/* Follows the lot, or with none whichever ends soonest. */
void desk_display_open(App *app, Id lot);

/* With NULL these list a lot, register a bidder and postpone all lots. */
void desk_lot_form_open(App *app, Desk *desk, const Lot *given);
void desk_bidder_form_open(App *app, Desk *desk, const Bidder *given);
void desk_postpone_form_open(App *app, Desk *desk, const Lot *lot);

Accepted desk_show_token;
