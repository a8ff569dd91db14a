/* Running a sale at a venue. Texts belong to the venue; `members` are JSON as for scene_json(). */
#pragma once

#include "tests/support/fake_server.h"
#include "tests/support/load.h"
#include "tests/support/scene.h"

/* Kills the server, and starts it with these lines added to usherd.conf. */
void rostrum_configure(Venue *venue, const char *lines);

/* The lines that send pages and notices to one fake pager, and events to another. */
const char *rostrum_settings(Venue *venue, FakeServer *pager, FakeServer *webhook);

/* These return the new thing's id. A lot starts at 1; its `members` may be "". */
const char *rostrum_lot(Venue *venue, Time ends_at, const char *members);
const char *rostrum_bidder(Venue *venue, const char *contact);

/* Moves the end of a lot in the store: no rule shortens one that has a bid, and a slow machine may
 * not get to bid on a short one. The server notices within half a second. NULL means every lot,
 * and works while the server is stopped. */
void rostrum_end(Venue *venue, const char *lot, Time ends_at);

/* Lists many, whose ids follow from their `n`, counted from `first`. */
typedef struct {
    size_t first, count;
    Time ends_at;
    Time lasts; /* from when each is sent, if there is no `ends_at` */
    const char *members;
    bool has_people; /* each has a seller of its own, and a bid from another, both with contacts */
} Catalogue;

void rostrum_list(Venue *venue, Catalogue catalogue);
const char *rostrum_listed(Venue *venue, size_t n);

Request rostrum_bid(Venue *venue, const char *lot, const char *bidder, int64_t amount);

/* A LoadWriter's context for bids of 1, 2, 3 and so on. */
typedef struct {
    const char *lot, *bidder;
} Raising;

void rostrum_write_raise(const void *raising, size_t n, GString *path, GString *body);

Time rostrum_time(json_t *object, const char *name);

/* Joins a party with a pager to the waitlist and pages it. Returns the milliseconds from asking
 * until the fake has the page. */
double rostrum_time_page(Venue *venue, FakeServer *pager);
