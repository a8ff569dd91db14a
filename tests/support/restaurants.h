/* Many restaurants on one server, as the sites r0, r1 and so on. */
#pragma once

#include "tests/support/load.h"

enum { RESTAURANTS = 50000 };

/* Through the API, with no tables. */
void restaurants_found(Venue *venue, size_t count);

/* Written straight into the stopped server's store: each has every table taken, and a queue. */
void restaurants_fill(Venue *venue, size_t count, int tables, int waiting);

/* Parties with a phone number, each at a random one of the sites. */
Load restaurants_joins(size_t count);
