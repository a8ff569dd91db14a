/* Lots and bidders in words. The texts last for the turn, and none has a reserve or a maximum. */
#pragma once

#include "auction/rows.h"
#include "ui/app.h"

typedef struct {
    const char *text;
    Style style;
} Phrase;

/* "" for INT_NONE. */
const char *desk_text_number(App *app, int64_t number);
const char *desk_text_amount(App *app, Money amount);

/* Without a fraction that is zero, for large digits. */
const char *desk_text_figure(App *app, Money amount);

/* Reads a lot's or a paddle's number; 0 when the text is none. */
int64_t desk_text_read_number(const char *text);

/* Such as "104 Okafor". */
const char *desk_text_bidder(App *app, Id id, int64_t paddle);

/* Whether it takes bids, by the server's clock. */
bool desk_text_is_running(App *app, const Lot *lot);

/* The countdown; then "closing" until the close has been pulled; then the outcome. */
Phrase desk_text_end(App *app, const Lot *lot);

/* Who leads or has won. It names nobody while the lot is closing. */
Phrase desk_text_leader(App *app, const Lot *lot);

/* Such as "proxy, soft close"; "" for a lot with no options. */
const char *desk_text_terms(const Lot *lot);

/* That the prices may be stale, and by how much; NULL while online. */
const char *desk_text_offline(App *app);
