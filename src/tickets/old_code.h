/* The typed codes that reprints have ended, so that a door can tell one from a typing error. */
#pragma once

#include "tickets/rows.h"

/* The id follows from the code. */
typedef struct {
    Row row;
    Id ticket, show;
    int64_t issue;
    Time ended_at;
} OldCode;

extern const Table old_code_table;

/* For a ticket that is about to get a new code. */
void old_code_keep(Txn *txn, const Ticket *ticket);

/* In any case, and with any spaces or hyphens; or NULL. */
const OldCode *old_code_find(Txn *txn, const char *typed);
