/* A connection to a terminal's replica that outlasts damage to it.
 *
 * The batch that meets damage fails with ERROR_DAMAGED, and the replica is rebuilt as it ends.
 * Every connection, in any process, turns to the new file when it next begins a batch.
 *
 * A DB_REPLACE may be written, and fail, as late as the next call of another kind. Its row must
 * stay as it is until then. */
#pragma once

#include "terminal/identity.h"

/* The identity must outlive it. Says on standard error when it had to rebuild the replica first. */
Db *replica_db_open(const Identity *identity, DbOpening opening, GError **error);
