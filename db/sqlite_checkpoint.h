/* Copies the write-ahead log into the store on a thread of its own, so that commits do not wait.
 *
 * The log starts over only when a commit finds all of it copied. The thread therefore works in
 * rounds, each shorter than the last, and the writer copies the last few pages itself.
 *
 * SQLite before 3.51.3 can corrupt a store when the log starts over just as a checkpoint begins. So
 * a checkpoint begins only under a file lock that was taken before a commit which added to the log.
 * Until that checkpoint ends the log cannot be all copied, and so cannot start over. */
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>

typedef struct Checkpointer Checkpointer;

/* Takes over the checkpoints of a connection that writes. */
Checkpointer *checkpointer_new(sqlite3 *writer, GError **error);

/* Waits for the thread. Must come before the connection is closed. */
void checkpointer_free(Checkpointer *self);

/* Around each COMMIT, under the store's write lock. */
void checkpointer_before_commit(Checkpointer *self);
void checkpointer_after_commit(Checkpointer *self);
