/* Lets handshakes begin a few in each turn of the loop. One costs as much as dozens of requests, so
 * a rush of them would otherwise hold up every open connection for seconds. */
#pragma once

#include <event2/bufferevent.h>
#include <glib.h>

typedef struct Turnstile Turnstile;

/* All zeros unless it is waiting. */
typedef struct {
    Turnstile *turnstile;
    struct bufferevent *stream;
    struct event *hello; /* NULL once the peer has spoken, and it is in line */
    GList link;
} Entrant;

Turnstile *turnstile_new(struct event_base *base);

/* Nobody may be waiting. */
void turnstile_free(Turnstile *turnstile);

/* Stops a new stream's reading until the peer has spoken and its turn has come. */
void turnstile_hold(Turnstile *turnstile, Entrant *entrant, struct bufferevent *stream);

/* Takes it out of the line, if it is waiting, and leaves its stream stopped. */
void turnstile_leave(Entrant *entrant);
