/* Moving shows to another plan or hall, where seats are known by their labels.
 *
 * A seat is an index, so a move rewrites every row that holds one. It first checks all the shows
 * and then writes: once tickets have changed places, taking the step back could trip the unique
 * index on seats, so a rule must not refuse after reseat_shows(). A till may have sold from an
 * allotment under the old numbers, so one whose seats would change has to come back first. */
#pragma once

#include "tickets/hall.h"

extern const Reason reason_seats_sold;

/* Whether the shows can move to a stored hall, or else refuses. It recalls the allotments
 * that are in the way, which a dry run overlooks. */
bool reseat_check(Txn *txn, List shows, const Hall *to, bool is_dry_run);

/* Moves shows that reseat_check() has passed. */
void reseat_shows(Txn *txn, List shows, const Hall *to);

/* The shows in a hall, under any of its plans, that are yet to start and not cancelled. */
List reseat_upcoming(Txn *txn, const Hall *hall);
