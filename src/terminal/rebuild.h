/* The files of a replica, and putting new ones in place of damaged ones.
 *
 * SQLite passes over a bad log in silence, so a file beside it bears witness to the version at
 * which the queue last changed. That is written after the commit, and so is never ahead. */
#pragma once

#include "terminal/identity.h"

#include <stdio.h>

#define REBUILD_REPLICA "replica.db"
#define REBUILD_WITNESS REBUILD_REPLICA "-witness"

/* Takes a lock on a file of the folder until the result is closed. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)
FILE *rebuild_lock(const Identity *identity, const char *name, GError **error);

/* Whether it is missing, unreadable or behind its witness, or its rebuilding was cut short. */
bool rebuild_is_due(const Identity *identity);

/* Moves the files to a new folder "damaged-N", with what can be read of the queue as "queue.jsonl",
 * and leaves a replica that has only that queue. If it is cut short, the next call finishes it.
 * `open` is NULL or a connection to the old files, which can read them even if they were removed.
 */
bool rebuild_replica(const Identity *identity, Db *open, GError **error);
