/* A bidder's short code, with which they bid at a kiosk. Only the server and the desks have it. */
#pragma once

#include "auction/rows.h"

enum { BID_CODE_LETTERS = 8 };

typedef struct {
    Id lot;
    const char *code; /* in any case, with any spaces or hyphens */
    Money amount;
} CodeBidArgs;

/* A bid that leads. It leaves out the amount, which may be a maximum. */
typedef struct {
    int64_t paddle;
    Money price;
} CodeBid;

/* Needs the server, and is otherwise judged as lot_bid. */
extern const MutationType bid_by_code;
extern const Shape code_bid_shape;

/* Takes a ById, and ends the old code. */
extern const MutationType bid_code_renew;

/* Gives a new code to a bidder who is being edited. */
void bid_code_give(Txn *txn, Bidder *bidder);
