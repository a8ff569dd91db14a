/* A connection that has been taken from libevent's HTTP, to be written to until it closes. Bytes go
 * straight to TLS and the socket. Only a write that finds no room is kept, and there is no other
 * until it has gone, so a peer that does not read costs that one. */
#pragma once

#include "base/clock.h"

#include <event2/http.h>
#include <openssl/ssl.h>

typedef struct Outlet Outlet;

/* Says that the kept write has gone, or else that the outlet must be closed. */
typedef void OutletCallback(Outlet *outlet, bool is_sound);

struct Outlet {
    SSL *tls;
    GBytes *unsent;  /* NULL unless it is stalled */
    Time stalled_at; /* on the steady clock */
    struct evhttp_connection *connection;
    struct event *readable, *writable;
    OutletCallback *callback;
};

/* Takes over a request that still has its connection, and empties it. A peer that acknowledges
 * nothing for `patience` counts as gone. */
void outlet_open(Outlet *outlet, struct evhttp_request *request, Time patience,
                 OutletCallback *callback);

/* Not while it is stalled. False when it must be closed. */
bool outlet_write(Outlet *outlet, const char *bytes, size_t size);

void outlet_close(Outlet *outlet);
