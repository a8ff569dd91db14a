/* What usherd.conf allows guests, under [guests]. Each node counts for itself. */
#pragma once

#include "base/clock.h"
#include "server/front/address.h"

#define LIMITS_SETTINGS                                                                            \
    "proxies", "guest_requests_per_second", "address_requests_per_second",                         \
        "address_writes_per_second", "address_connections", "connections", "proof_least_bits",     \
        "proof_most_bits", "request_seconds", "idle_seconds"

enum { LIMITS_MAX_CONNECTIONS = 20000 };

typedef struct {
    Networks proxies;
    int64_t guest_requests, address_requests, address_writes; /* a second; 0 for no limit */
    int64_t address_connections;                              /* 0 for no limit */
    int64_t connections;
    int64_t least_bits, most_bits; /* of a proof of work */
    Time request_time, idle_time;
} Limits;

/* What is not set gets its default. */
bool limits_read(GKeyFile *file, Pool *pool, Limits *limits, GError **error);
