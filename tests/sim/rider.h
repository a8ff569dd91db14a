/* The couriers of one channel, which race, die and report late. Their trips are the real ones. */
#pragma once

#include "server/post/trip.h"

enum { RIDER_COUNT = 3 };

typedef struct {
    Trip trip; /* has no call while the courier is idle */
    bool claimed;
} Rider;

typedef Response RiderAsk(const Job *job, Post post);

typedef struct {
    Channel channel;
    const Provider *provider;
    RiderAsk *ask;
    Rider each[RIDER_COUNT];
} Riders;

void riders_open(Riders *riders, Channel channel, const Provider *provider, RiderAsk *ask);

/* One of them plans, claims and calls, or reports. */
void riders_move(Riders *riders);

/* They all die. */
void riders_stop(Riders *riders);
