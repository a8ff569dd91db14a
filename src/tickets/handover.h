/* Putting an order's tickets in the guest's hand. Both mutations answer with a Sale. */
#pragma once

#include "tickets/refund.h"

typedef struct {
    Picked picked;
} ReprintArgs;

/* Gives tickets new codes, which ends the old ones. */
extern const MutationType order_reprint;

/* Takes a ById, works offline, and is refused the second time. */
extern const MutationType order_collect;
extern const Reason reason_already_collected;
