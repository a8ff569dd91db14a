/* Buyers on threads of their own, who buy one seat after another of a new show. Like a web shop,
 * each sends a sale that failed again with the same key. */
#pragma once

#include "tests/support/venue.h"

typedef struct Crowd Crowd;

/* They start at the venue's server, and change to the other node, if any, at each failure. */
Crowd *crowd_start(Venue *venue, const Venue *other_node);

/* Waits until so many more sales have been acknowledged. */
void crowd_await_sales(Crowd *crowd, int count);

void crowd_stop(Crowd *crowd);

/* Settles the stopped crowd's open sales at this node, asserts that the store has each
 * acknowledged sale and no other, and frees the crowd. */
void crowd_check(Crowd *crowd, Venue *node);
