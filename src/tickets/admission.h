/* That a ticket has been let in. It can be there before the ticket, which a till that is offline
 * may not have reported yet. */
#pragma once

#include "tickets/rows.h"

/* The id is the ticket's. Only its first admission is kept. */
typedef struct {
    Row row;
    Id show;
    int64_t issue;
    Id signer;
    Time at;
    Id door;
    Time check_at; /* for a ticket that was not there: when to look at it again */
} Admission;

extern const Table admission_table;
extern const Index admissions_due; /* of all sites */

/* For a ticket that a till is reporting: when it was let in, or 0. */
Time admission_meet(Txn *txn, Id ticket);
