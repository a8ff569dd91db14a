/* A show's waiting room over HTTP, with the owner's token, which meets no proof of work. */
#pragma once

#include "tests/support/venue.h"

/* Sets the room, with its sale so many milliseconds from now. */
void visitor_open_room(Venue *venue, const char *show, int64_t opens_in, int rate);

/* `key` may be NULL. */
json_t *visitor_join(Venue *venue, const char *show, const char *key);

/* Without a token, for the place that a join gave. */
Request visitor_poll_request(Venue *venue, const char *show, json_t *joined);
json_t *visitor_poll(Venue *venue, const char *show, json_t *joined);
