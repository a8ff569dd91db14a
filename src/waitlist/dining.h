/* Setting up tables, and turning them. Each answers with the table. */
#pragma once

#include "waitlist/rows.h"

/* A terminal fills in what it saw, and the step is refused if the table has changed since. */
typedef struct {
    Id table;
    DiningState was;
    Id party; /* that occupied it */
} TurnArgs;

/* Online. They take a DiningTable, whose numbers are INT_NONE where not given; remove takes ById.
 */
extern const MutationType dining_create, dining_change, dining_remove;

/* Online. Adds tables that are like one, under the next names that are free. */
extern const MutationType dining_repeat;

/* Queued, with TurnArgs. On an occupied table, free and clean finish its party and turn all the
 * tables that it had. */
extern const MutationType dining_free, dining_clean, dining_block;

extern const Action dining_query;
