/* Network addresses, and which of them a request comes from. */
#pragma once

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>

/* IPv4 is kept in its mapped form, ::ffff:a.b.c.d. */
typedef struct {
    uint8_t bytes[16];
} Address;

typedef struct {
    Address base;
    unsigned bits;
} Network;

typedef struct {
    const Network *at;
    size_t count;
} Networks;

/* Takes a port after it too, as some proxies write one: 192.0.2.7:443, [2001:db8::7]:443. */
bool address_parse(const char *text, Address *address);

/* All zeros if the peer has gone. */
Address address_of_peer(int fd);

/* Addresses and CIDR ranges with commas between. NULL gives none. */
bool address_parse_networks(const char *text, Pool *pool, Networks *networks);
bool address_is_in(Address address, Networks networks);

/* The peer, or if that is a proxy the rightmost entry of X-Forwarded-For that is none. What stands
 * further left is the client's own word. `forwarded` may be NULL. */
Address address_of_client(Address peer, const char *forwarded, Networks proxies);

/* What one subscriber has: an IPv4 address, or an IPv6 /64. */
Address address_household(Address address);
