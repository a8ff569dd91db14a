/* Kept-alive HTTPS connections to a venue's server on loopback, with one request at a time on each.
 * Any failure ends the program. */
#pragma once

#include "tests/support/venue.h"

typedef struct Wires Wires;

Wires *wires_open(const Venue *venue, size_t count);
void wires_close(Wires *wires);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wires, wires_close)

size_t wires_idle(const Wires *wires);

/* Sends a whole request on an idle one. */
void wires_send(Wires *wires, const GString *request, void *tag, double sent_at);

/* The body lasts for the call, during which its wire is idle again. */
typedef struct {
    int status;
    const char *body;
    void *tag;
    double sent_at;
} Heard;

/* Waits up to so many seconds for answers. With infinity, one must come. */
void wires_hear(Wires *wires, double seconds, void (*hear)(void *context, Heard heard),
                void *context);
