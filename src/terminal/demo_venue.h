/* What the demo sells: a site with halls and shows, and buyers at other windows. */
#pragma once

#include "terminal/demo_server.h"

typedef struct {
    DemoServer *server;
    Pool *pool;
    GPtrArray *shows; /* their ids, earliest first; the first has numbered seats */
    GRand *dice;
} DemoVenue;

/* `hall_file` is a seat plan for the first show, or NULL. The caller closes it even after a
 * failure. */
bool demo_venue_open(DemoVenue *venue, const char *hall_file, GError **error);
void demo_venue_close(DemoVenue *venue);

/* Someone else holds or buys a few seats through the API. */
void demo_venue_rival(DemoVenue *venue);
