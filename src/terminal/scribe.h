/* Writes a long run of DB_REPLACE on a thread of its own, while the caller fetches and reads what
 * follows. Nothing else may use the connection until scribe_finish(). */
#pragma once

#include "db/db.h"

typedef struct Scribe Scribe;

Scribe *scribe_new(void);

/* It must have finished. */
void scribe_free(Scribe *scribe);

/* The row must stay as it is until scribe_finish(). */
void scribe_replace(Scribe *scribe, Db *db, const Table *table, const Row *row);

/* Whether the connection is free for other use. */
bool scribe_is_idle(const Scribe *scribe);

/* Waits until all is written. After a failure the rest is not. */
bool scribe_finish(Scribe *scribe, GError **error);
