/* How a stand words a party. The texts last for the turn. */
#pragma once

#include "ui/app.h"
#include "waitlist/standing.h"

typedef struct {
    const char *text;
    Style style;
} Remark;

/* "42m" or "1h05". */
const char *party_text_span(App *app, Time span);

/* Until now, or until it sat down or went. */
Time party_text_waited(App *app, const Party *party);

/* The range that it was quoted, such as "15-25"; NULL for none. */
const char *party_text_quote(App *app, const Party *party);

/* What to tell a party about its wait. */
const char *party_text_wait(App *app, Estimate estimate, Problem problem);

/* What follows a sentence about it, such as ": number 3, 15-25 min". May be empty. */
const char *party_text_outcome(App *app, const Standing *standing);

/* Whether one that is paged has been told; and the countdown of a party's timer, or NULL. */
Remark party_text_page(App *app, const Standing *standing);
const char *party_text_timer(App *app, const Party *party);

/* For one that is off the list: "left at 19:05". */
const char *party_text_fate(App *app, const Party *party);

bool party_text_is_pending(App *app, const Party *party);
