/* Host stands, and whether timers may act.
 *
 * A stand that is cut off may have seated anyone. So a timer that is due calls the roll, afresh
 * each minute, and acts only when every enrolled stand has checked in since. A stand does that once
 * its queue is empty. */
#pragma once

#include "site/terminal.h"

extern const Table stand_table;
extern const MutationType stand_check_in;

/* An enrolled stand that has not checked in since this time, or NULL. */
const Terminal *stand_missing(Txn *txn, Time since);

/* On a stand: checks in if the roll has been called since it last did. */
void stand_chores(Txn *txn);
