/* A busy box office's last few months, written straight into a store.
 *
 * There are ten shows a day, up to two days ahead, in one hall that ends five sixths full. Each
 * day's shows were sold in the 24 hours that end two days before, so the last sale is at `now`.
 * Orders have one to four tickets, a name and a contact, and one in fifty is refunded. The same
 * BigSite gives the same rows, ids included, in any store. */
#pragma once

#include "sync/store.h"
#include "tests/support/venue.h"

typedef struct {
    int shows, tickets_a_show;
    Time now;

    /* The site is as old as its shows, has forgotten old contacts, and has also had a restaurant
     * and an auction room all that time; see big_site_days.c. */
    bool has_lived;
} BigSite;

#define BIG_SITE ((BigSite){.shows = 1000, .tickets_a_show = 1000, .now = clock_now()})

/* What `has_lived` adds, for so many days up to `now`. */
void big_site_days(Store *store, const char *site, int days, Time now);

#define BIG_SITE_REGULAR "00000000-0000-4000-8000-0000000000b1" /* a bidder on one lot a day */

/* For the venue's last site, while its server is stopped. */
void big_site_fill_server(Venue *venue, BigSite size);

/* For a terminal that has synced and is not running. No server knows of these rows. */
void big_site_fill_till(Till till, BigSite size);
