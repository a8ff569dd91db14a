/* Network addresses, and which of them a request comes from. */
#pragma once

#include "base/id.h"
#include "base/pool.h"

/* IPv4 is kept in its mapped form, ::ffff:a.b.c.d. */
typedef struct {
    uint8_t bytes[16];
} Address;

/* Stands for all clients whose proxy cannot tell. It is multicast, so no peer has it. */
#define ADDRESS_UNTOLD ((Address){{0xff}})

typedef struct {
    Address base;
    unsigned bits;
} Network;

typedef struct {
    const Network *at;
    size_t count;
} Networks;

/* The host of HOST or HOST:PORT, without brackets, for the caller to free; NULL if the text is
 * neither. `port` may be NULL, and gets -1 for none. */
char *address_split_host(const char *text, int *port);

/* All zeros if the peer has gone. */
Address address_of_peer(int fd);

/* Addresses and CIDR ranges with commas between. NULL gives none. */
bool address_parse_networks(const char *text, Pool *pool, Networks *networks);
bool address_is_in(Address address, Networks networks);

/* The peer, or if that is a proxy the rightmost entry of X-Forwarded-For that is none. What stands
 * further left is the client's own word. `forwarded` may be NULL. */
Address address_of_client(Address peer, const char *forwarded, Networks proxies);

/* A hash, keyed with 16 bytes, of what one subscriber has: an IPv4 address, or an IPv6 /64. */
Id address_key(Address address, const uint8_t *secret);
