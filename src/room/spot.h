/* A visitor's spot in a queue. No row holds it: the visitor keeps it as a signed token. */
#pragma once

#include "room/line.h"

typedef struct {
    const char *site;
    Id show;
    int64_t number;
    Id pass; /* what its pass will be known by */
} Spot;

/* The pass for a request to join. A repeat gets the same on every node, and so buys no more. */
Id spot_pass_for(const Key *key, const char *site, Id show, Id request);

const char *spot_token(const Key *key, Spot spot, Pool *pool);

/* Fills in a spot that has its site and show. False unless the key signed it for those. */
bool spot_read(const Key *key, const char *token, Spot *spot);

typedef enum {
    TURN_EARLY, /* the sale has not opened, and there is no order yet */
    TURN_WAITING,
    TURN_PAUSED,
    TURN_HELD, /* every seat that is left is in somebody's basket */
    TURN_ADMITTED,
    TURN_EXPIRED,
    TURN_SOLD_OUT,
} TurnState;

/* What a visitor is told. A number that does not apply is INT_NONE. */
typedef struct {
    TurnState state;
    int64_t position; /* 1 for the next, 0 once admitted */
    int64_t estimate_seconds, poll_ms;
    Time opens_at;
    int64_t ticket_limit;
    const char *pass;
    Time expires_at;
} Turn;

extern const Shape turn_shape;

/* No visitor is told to stay away for longer, which is half the life of the shortest pass. */
#define SPOT_LONGEST_POLL (SECONDS(ROOM_MIN_PASS_SECONDS) / 2)

/* `now` may be a little after the outlook's. The pass is the same whenever it is asked for. */
Turn spot_turn(const Key *key, Spot spot, const Outlook *outlook, Time now, Pool *pool);
