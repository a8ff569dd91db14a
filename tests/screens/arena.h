/* A site with a terminal of every role, for measuring the screens.
 *
 * The large one has a hall of 100,000 seats with nine shows, of which "Final", the first, and
 * "Replay", the last of all, are half sold at random; 100,000 more tickets from the last ten days;
 * a season of 1,000 shows; 200 full tables and 500 parties waiting; 1,000 bidders and 100,000 lots,
 * of which the first has 10,000 bids; and 100 items in the till's inbox. The small one has the same
 * in a hall of 1,000 seats, with a hundredth of the rest or a handful. */
#pragma once

#include "tests/support/venue.h"

typedef enum { TILL, MANAGER, DOOR, STAND, DESK, KIOSK, DUTIES } Duty;

extern const char *const arena_roles[DUTIES];

enum { ARENA_QUEUED = 10000 };

typedef struct {
    Venue *venue;
    int scale; /* 1 for the small one, 100 for the large */
    Till terminals[DUTIES];
    const char *final, *fair, *lot, *bidder; /* ids; the fair is a show with no seats */
    size_t bids_made;
} Arena;

/* With the server running, and no terminal enrolled. The caller frees the venue. */
Arena arena_new(bool is_large);

void arena_enrol(Arena *arena, Duty duty);

/* Queues ARENA_QUEUED of the role's usual mutations, at a terminal that is not running. */
void arena_queue(const Arena *arena, Duty duty);

/* Rising bids on the first lot, over HTTPS. Returns how many led. 0 a second is full speed. */
size_t arena_bid(Arena *arena, size_t count, double per_second);
