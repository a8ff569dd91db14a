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

/* The refusal of a dearer exchange that brings no payment has the members of a Difference. */
typedef struct {
    Money due;
} Difference;

extern const Reason reason_difference_due;
extern const Shape difference_shape;
