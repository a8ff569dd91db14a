#pragma once

#include "tickets/rows.h"

extern const MutationType show_create;
extern const Action show_query, show_seats_query, shows_query;

/* The shows that start after `from`, earliest first; all of them when `limit` is 0. */
List show_list(Txn *txn, Time from, size_t limit);

/* "Hamlet (Sat 2 Jan 19:30)" in the Txn's pool, for a message. Never NULL. */
const char *show_name(Txn *txn, Id id);
