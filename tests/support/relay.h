/* A TCP relay between two loopback ports, on a thread of its own: the network that tests break. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    RELAY_PASS,
    RELAY_REFUSE, /* closes every connection, and each new one at once */
    RELAY_HANG,   /* keeps connections open and moves nothing until the mode changes */
} RelayMode;

typedef struct Relay Relay;

/* Starts in RELAY_PASS. */
Relay *relay_new(int server_port);
void relay_free(Relay *relay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relay, relay_free)

int relay_port(const Relay *relay);

/* In force when it returns. */
void relay_set(Relay *relay, RelayMode mode);

/* The relay cannot see into TLS, so it asks `is_due`, on its own thread, before it passes on
 * anything from the server. The first time that says yes, those bytes are lost and the mode becomes
 * `then`. */
typedef bool RelayCondition(void *context);
void relay_swallow(Relay *relay, RelayCondition *is_due, void *context, RelayMode then);

/* A socket on a free loopback port that does not listen. While it is open the kernel gives the port
 * to nobody, but a server that asks for it by number, with SO_REUSEADDR, can come and go there. */
int relay_reserve(int *port);

/* A blocking socket that listens on a free loopback port. */
int relay_listen(int *port);

/* A blocking socket that is connected to a loopback port, or -1. */
int relay_connect(int port);
