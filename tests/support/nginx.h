/* One nginx worker on loopback with a venue's certificate, as the peer in a benchmark. */
#pragma once

#include "tests/support/venue.h"

/* `top` is for the start of its settings, and `server` for that block. It serves from the venue's
 * folder. Returns a venue that only says where it is, and whose `server` ends with the real one. */
Venue nginx_start(Venue *venue, const char *top, const char *server);
