/* Moving tickets to other seats or another show, in one step. They become a new order. */
#pragma once

#include "tickets/refund.h"

typedef struct {
    Wish wish; /* with no places named, the best for as many tickets */
    Picked picked;
    Terms terms;   /* with no types, each ticket keeps its own where the show has it */
    Paying paying; /* for the difference */
} ExchangeArgs;

/* Answers with the new order's Settlement. */
extern const MutationType order_exchange;

/* What the guest would pay for moving these Tickets to these places, or below 0 get back. The
 * places are empty for general admission. False when they have no price. */
bool exchange_quote(Txn *txn, const Show *show, List tickets, Seats places, Money *due);

/* The refusal of a dearer exchange that brings no payment has the members of a Difference. */
typedef struct {
    Money due;
} Difference;

extern const Reason reason_difference_due;
extern const Shape difference_shape;
