/* Collecting tickets at a kiosk by the order's code, from the replica alone. */
#pragma once

#include "tickets/ticket.h"

typedef enum {
    PICKUP_READY,
    PICKUP_UNKNOWN, /* a wrong code, or a sale that has not arrived yet */
    PICKUP_UNPAID,
    PICKUP_COLLECTED,
    PICKUP_REFUNDED, /* also voided or exchanged */
    PICKUP_CANCELLED,
    PICKUP_ASK, /* a clash, tickets that were used, or a show that is over */
} PickupState;

/* Nothing here tells of the guest, so it may wait in the queue. */
typedef struct {
    Id alias, veiled;
    Id digest; /* of the tickets that were handed over */
} PickupArgs;

typedef struct {
    PickupState state;
    const char *why; /* for the guest, unless it is ready */

    /* When it is ready, or has been collected: the tickets that stand, with labels and the server's
     * QR codes, but no name or payments. Submit pickup_collect with `args`, and then print. */
    Sale sale;
    PickupArgs args;
} Pickup;

/* In the Txn's pool. */
const Pickup *pickup_open(Txn *txn, const char *typed_code);

/* A fact, with an empty answer. The kiosk refuses an order that it knows to be collected. */
extern const MutationType pickup_collect;

/* Tells a seller an order's code. */
extern const Action pickup_code_query;
