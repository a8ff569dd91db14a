/* How long each party will still wait, from playing the floor forward. Equal rows at an equal time
 * give equal answers, on the server and on a terminal. */
#pragma once

#include "waitlist/floor.h"

/* In minutes from now, with the host's padding. All are INT_NONE when no table can take the party.
 */
typedef struct {
    int64_t minutes, low, high;
} Estimate;

#define ESTIMATE_NONE ((Estimate){INT_NONE, INT_NONE, INT_NONE})

/* For the first `count` parties of the queue, in the Txn's pool. */
const Estimate *estimate_queue(Txn *txn, guint count);

/* For one party in the queue, and for one that would join it now. */
Estimate estimate_party(Txn *txn, const Party *party);
Estimate estimate_newcomer(Txn *txn, int64_t size, const char *wish);

/* In minutes: a guest is promised no less. */
#define ESTIMATE_LEAST_QUOTE 5

/* "15-25 min" or "under 5 min", in the pool; NULL for none. */
const char *estimate_text(Estimate estimate, Pool *pool);
