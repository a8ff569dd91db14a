/* What the demo's theatre offers at its kiosk besides seats: an order to collect, a café's waitlist
 * and a lot. */
#pragma once

#include "terminal/demo_venue.h"

typedef struct {
    const char *order_code, *bidder_code; /* in the venue's pool */
} DemoKiosk;

bool demo_kiosk_open(DemoKiosk *self, DemoVenue *venue, Id kiosk, Id till, GError **error);
