/* The people who sign in at a site's terminals. A site with none asks for no PIN. */
#pragma once

#include "model/action.h"

typedef struct {
    Row row;
    const char *name;
    bool supervisor, retired;
} Staff;

extern const Table staff_table;

/* On this refusal the screens ask for a supervisor's PIN, and send the step again. */
extern const Reason reason_supervisor_needed;

/* Refuses a step at a terminal unless a supervisor makes or has approved it. `what` is such as
 * "A refund". An API token's role is all that it needs. */
bool staff_need_supervisor(Txn *txn, const char *what);

/* The name of a member of staff or a terminal, or words for anyone else. Never NULL. */
const char *staff_name(Txn *txn, Id id);
