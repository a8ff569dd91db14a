/* Notices a store that was rolled back and has grown again, so that its versions mean other rows.
 *
 * The first time that a process writes to a site it starts a history with a random name, and
 * records the version at which the one before ended. A restored store has either never heard of a
 * cursor's history, or says that it ended before the cursor's version. */
#pragma once

#include "sync/txn.h"

/* Ends the history in the Txn's head and starts another. */
void history_start(Txn *txn, Id name);

bool history_includes(Txn *txn, Id history, int64_t version);
