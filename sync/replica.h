/* A terminal's copy of its site. It is a store like the server's, with versions of its own, so the
 * screens follow it as the server's readers follow the server's. Several processes may share one.
 */
#pragma once

#include "sync/pull.h"
#include "sync/queue.h"

typedef struct {
    Store *store;
    const char *site;
    Actor actor;
} Replica;

typedef struct {
    Row row;
    const char *cursor; /* NULL before the first copy */
    Time synced_at;     /* by the server's clock */
    int64_t skew;       /* the server's clock less ours */
    Time queued_at;     /* the last replica_stamp() since then */
    Time watched;       /* how much time it has seen go by since then, */
    Time watched_at;    /* and when it last looked */
} ReplicaState;

/* Begins a batch as the terminal, at the server's time as well as it is known. */
Txn *replica_begin(const Replica *replica, DbAccess access);

/* Never NULL. */
const ReplicaState *replica_state(Txn *txn);

/* The time for a new mutation. Whatever our clock does, it lies after the last sync, and after the
 * last stamp since. */
Time replica_stamp(Txn *txn);

/* Erases the phone numbers that are past the site's limit, whether or not a server is in reach.
 * Since the last sync it counts only time that it saw pass, so it must be called each hour. */
void replica_forget(Txn *txn);

/* Rises with every write to the replica. */
int64_t replica_version(const Txn *txn);

/* What a status line shows. */
typedef struct {
    int64_t queued, inbox;
    Time synced_at; /* by the server's clock; 0 before the first copy */
} ReplicaStatus;

ReplicaStatus replica_status(Txn *txn);

/* The pages of a pull, which are shown together. */
typedef struct {
    GArray *rows;       /* of Pulled */
    bool reset, intact; /* as a PullPage's */
    Time received_at;   /* of the last page, by our clock */
    int64_t unanswered; /* queue_first_unanswered() when the pull began */
    guint taken;        /* how many rows replica_take_early() has written in the open batch */
} Staged;

/* Writes the rows of a first copy that have come so far. The replica must have had no site before
 * the batch, which must stay open until replica_apply(). */
void replica_take_early(Txn *txn, Staged *staged);

/* Undoes predictions, takes in the rows, retires what they include and runs the rest again.
 * Returns whether the server has work in this terminal's name that it does not remember. */
bool replica_apply(Txn *txn, const Staged *staged, const PullPage *last);
