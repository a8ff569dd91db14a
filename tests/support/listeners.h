/* The connections on which a venue's nodes hear of each other's changes. */
#pragma once

#include "tests/support/venue.h"

/* Waits until each of so many nodes has one, and sends the signal to their database processes. */
void listeners_signal(Venue *venue, int nodes, int signal);
