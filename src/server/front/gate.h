/* What libevent leaves open: every connection is TLS, their number and the memory that their
 * requests take have a cap, and each has a deadline unless the server owes it an answer. There is
 * one gate in a process. */
#pragma once

#include "server/front/roster.h"
#include "server/front/tls.h"

#include <event2/http.h>

void gate_guard(struct evhttp *http, struct evhttp_bound_socket *socket, Tls *tls,
                const Config *config, Roster *roster);

size_t gate_connections(void);

/* In all, and of those that are not known to be staff's. */
size_t gate_max_connections(void);
size_t gate_max_guests(void);

/* Must come before the listening socket is closed. */
void gate_close(void);

/* Must come before the roster and the calls that it has out are freed. */
void gate_stop(void);

/* A request is whole, so its deadline is off. Returns the peer's address. */
Address gate_take(struct bufferevent *stream);

/* Says whose request it was. A connection of staff is never closed to make room. */
void gate_rank(struct bufferevent *stream, bool is_staff);

/* The request is being answered, so what it took no longer counts, and the next has a deadline. */
void gate_release(struct bufferevent *stream);

/* The same for an answer without an end, whose sender watches the peer from now on. */
void gate_hand_over(struct bufferevent *stream);
