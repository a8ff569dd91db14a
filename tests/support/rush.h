/* Guests who rush one show as the pages would have them: each proves its work, joins the queue,
 * polls when it is told to, and holds and takes seats with its pass. The show must be free of
 * charge, and the server must trust loopback as a proxy, since each guest has its own address. */
#pragma once

#include "tests/support/venue.h"

typedef struct {
    const char *show;
    size_t visitors, seats;
    double arrivals_per_second;
} Rush;

typedef struct {
    size_t joins, polls, orders, abandoned, turned_away;
    size_t seats_bought;
    size_t told_to_wait; /* answers with 429 or 503 */
    double joined_after, sold_out_after, seconds;
} RushResult;

/* Returns when every guest has bought, given up or heard "sold out". Ends the program on an answer
 * that a guest should never get, or when two are sold the same seat. */
RushResult rush_run(Venue *venue, Rush rush);
