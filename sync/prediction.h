/* What a terminal's queued mutations will do, written into the replica's own tables.
 *
 * Each row that a prediction touches keeps the image that the server last sent. There are no
 * inverse rules: to take in a pull, all images go back and the open mutations run again. */
#pragma once

#include "sync/queue.h"

/* Runs an entry's rule as a step of its own, at the time that it was made. */
Verdict prediction_run(Txn *txn, const Entry *entry, Pool *pool);

/* The same for an entry whose arguments are sealed, leaving no trace in the replica. */
Verdict prediction_try(Txn *txn, const Entry *entry, const void *args, Pool *pool);

/* Whether the row shows work that the server has not confirmed. */
bool prediction_touches(Txn *txn, const Table *table, Id row);

/* Whether an image holds a PERSONAL field. */
bool prediction_has_personal(Txn *txn);

/* Puts back every image. Adds a Pulled to `vanished` for each row that had none. A row that is in
 * the array `pulled`, which may be NULL, is left as predicted instead. Returns the set of those. */
GHashTable *prediction_undo_all(Txn *txn, const GArray *pulled, GArray *vanished);

/* Runs the queued mutations and facts that the pulled rows do not include yet. */
void prediction_redo_all(Txn *txn);
