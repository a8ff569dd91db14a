/* Writes a long run of DB_REPLACE on a thread of its own, while the caller fetches and reads what
 * follows. Nothing else may use the connection until scribe_finish(). */
#pragma once

#include "db/db.h"

typedef struct Scribe Scribe;

Scribe *scribe_new(void);

/* It must have finished. */
void scribe_free(Scribe *scribe);

/* Until scribe_finish(), the row must stay as it is and `db` must be the same. */
void scribe_replace(Scribe *scribe, Db *db, const Table *table, const Row *row);

/* Whether the connection is free for other use. */
bool scribe_is_idle(const Scribe *scribe);

/* Waits until all is written. After a failure the rest of the run is dropped. Either way the scribe
 * is idle again. */
bool scribe_finish(Scribe *scribe, GError **error);
