/* How a show's public sale stands, for its manager. */
#pragma once

#include "room/room.h"

typedef enum {
    ONSALE_CLOSED,
    ONSALE_EARLY,
    ONSALE_OPEN,
    ONSALE_PAUSED,
    ONSALE_SOLD_OUT
} OnsaleState;

typedef struct {
    Room room; /* for a show without one, the settings that it would start with */
    const char *title;
    Time starts_at;
    OnsaleState state;
    int64_t waiting, admitted, unsold;
} Onsale;

extern const Action onsale_query, onsales_query;

/* Of the shows to come, by start, but with those that have a room of their own first. */
List onsale_list(Txn *txn);
