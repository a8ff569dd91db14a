/* What the places in a basket cost. */
#pragma once

#include "ui/app.h"

typedef struct {
    Money total, tax, fees;
    List lines;        /* of OrderLine, in the order of the places; lasts for the turn */
    const char *wrong; /* why it has no price, or NULL */
} Quote;

/* The hold's own prices when it is for what is asked, and else those of the replica. */
Quote basket_quote(App *app);

/* By the replica, for the basket's places on other terms. */
Quote basket_quote_choice(App *app, const Choice *choice);

/* NULL when the quote is wrong. */
const Charge *basket_quote_charge(Quote quote, int64_t place);

/* An adult's price for one seat, or for general admission if it is -1. */
Money basket_quote_seat(App *app, const Show *show, int32_t seat);

/* Brings `guess` level with `asked`. */
void basket_quote_guess(App *app);
