/* Placing and voiding bids, and a lot's history. */
#pragma once

#include "auction/rows.h"

typedef struct {
    Id lot, bidder;
    Money amount;
} BidArgs;

/* A bid that leads, or one that is pending, with the lot's end after it. */
typedef struct {
    Bid bid;
    Time ends_at;
} Placed;

typedef struct {
    Id bid;
    const char *reason;
} VoidArgs;

/* Queued. A terminal predicts only a BID_PENDING row, and leaves the lot alone. The server judges
 * it by its own clock on arrival. A bid that does not lead is refused, even one that is recorded
 * because it met a higher maximum. */
extern const MutationType lot_bid;
extern const Shape placed_shape;
extern const Reason reason_outbid;

/* Needs the server, and answers with the lot. */
extern const MutationType bid_void;

extern const Action bids_query;
