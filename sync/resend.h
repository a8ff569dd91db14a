/* A terminal's part in a restore: it sends back the rows that it has and a fresh copy lacks. */
#pragma once

#include "sync/replica.h"

/* Queues them ahead of all else. The replica must still hold its old rows, without predictions.
 * The fresh copy leaves out what finished before `horizon`. */
void resend_lost_rows(Txn *txn, const GArray *fresh, Time horizon);
