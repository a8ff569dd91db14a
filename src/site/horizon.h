/* How far back a terminal's copy reaches. It is whole from its horizon on; of what is older it has
 * only what is still in use. A horizon of 0 leaves nothing out. */
#pragma once

#include "site/site.h"

/* A terminal's own row. */
typedef struct {
    Row row;
    Time at;
    bool pruned; /* all that may leave has left */
} Horizon;

extern const Table horizon_table;

/* Where the site's terminals should have it now: at the start of a business day. */
Time horizon_due(Txn *txn);

/* Has every terminal take a fresh copy, if a show that started then may have left them. For a rule
 * that brings a whole show back into use. */
void horizon_bring_back(Txn *txn, Time starts_at);

/* Of the store at hand, so always 0 on the server. */
Time horizon_at(Txn *txn);

/* "This terminal has the days from 5 Mar 2027; the server has all.", or NULL if it has all too. */
const char *horizon_note(Txn *txn);

/* Refuses a query that reaches back past the horizon, and says where to get its answer. */
bool horizon_covers(Txn *txn, Time since, const char *route);
