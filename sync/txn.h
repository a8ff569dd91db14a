/* The inside of a Txn, for the engine and the two ends of sync. Rules see only model/txn.h.
 *
 * Rows are cached for the batch and written at its end, or before a scan of their table. A step is
 * one run of a rule: what it puts can be taken back until the next one starts. Views are told of
 * each put, and of each taking back, at once. */
#pragma once

#include "model/action.h"
#include "sync/store.h"
#include "sync/views.h"

/* What the Txns of a batch share. */
typedef struct {
    Db *db;
    World world;
    Signer signer;
    Pool *pool;
    GHashTable *txns;     /* by site */
    GHashTable *expected; /* Table -> an array of Row; see prefetch.h */
    GHashTable *listed;   /* the indexes that have been read ahead */
    GError *error;        /* the first failure; after it nothing is read or written */
} Batch;

typedef struct {
    Id id;
    const Table *table;
    const Row *row; /* NULL when there is none */
    bool stored, dirty;
} Cached;

typedef struct {
    Cached *cached;
    const Row *before;
} Change;

/* A mutation that was asked for with txn_then(). */
typedef struct {
    const MutationType *type;
    const void *args;
} Follower;

struct Txn {
    Batch *batch;
    const char *site;
    Head head; /* as the batch found it; rows are written with the next version */
    Views *views;
    GHashTable *cache;
    GPtrArray *dirty;
    GPtrArray *edited; /* the tables of those */
    GHashTable *lists; /* Index -> its rows, read ahead; or NULL */
    bool written;

    Actor actor;
    Id mutation;
    Time now, made_at;
    uint32_t ids_made;
    Refusal refusal; /* has a status once the step is refused */
    bool edits_kept; /* by txn_keep_edits() */
    bool sensitive, is_echo, brief;
    GArray *changes, *followers;
};

Txn *txn_new(Batch *batch, const char *site, Views *views);
void txn_free(Txn *txn);

void txn_start_step(Txn *txn, Actor actor, Id mutation, Time now);
void txn_take_back_step(Txn *txn);

/* Whether a refusal left edits behind, which it says with `"recorded": true`. */
bool txn_was_recorded(Verdict refused, Pool *pool);

/* Refuses unless the actor's role may use the action. */
bool txn_may(Txn *txn, const Action *action);

/* Runs an action as the present step, if the actor's role may. A refusal is taken back. The
 * verdict's body is in `pool`. */
Verdict txn_run(Txn *txn, const Action *action, int accepted_status, const void *args, Pool *pool);

/* What the step asked for with txn_then(), as a list of Follower in `pool`. */
List txn_take_followers(Txn *txn, Pool *pool);

/* Caches a row that the store has, unless the Txn knows better, and returns the cached one. */
const Row *txn_keep(Txn *txn, const Table *table, const Row *row);

/* Caches a row as absent until it is kept. False if the Txn knows of it already. */
bool txn_keep_absent(Txn *txn, const Table *table, Id id);

bool txn_has_edited(const Txn *txn, const Table *table); /* and not yet written */
bool txn_has_changes(const Txn *txn);

/* Writes the edited rows. Rows leave a unique index before others enter it: deletes go first, then
 * updates, then inserts. */
void txn_flush(Txn *const *txns, size_t count);

/* For replicas. These are not held until a flush, and cannot be taken back. The row must stay as it
 * is for the batch. */
void txn_overwrite(Txn *txn, const Table *table, Row *row);
bool txn_erase(Txn *txn, const Table *table, Id id); /* false when there was no such row */
void txn_erase_all(Txn *txn, const Table *table);
