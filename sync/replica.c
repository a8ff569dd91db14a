#include "sync/replica.h"

#include "model/likeness.h"
#include "site/inbox.h"
#include "site/site.h"
#include "sync/ageing.h"
#include "sync/prediction.h"
#include "sync/receipt.h"
#include "sync/registry.h"
#include "sync/resend.h"

static const Time shortest_step = MINUTES(1), longest_step = HOURS(2);

static const Field state_fields[] = {
    ROW_ID,
    FIELD(ReplicaState, cursor, TEXT),
    FIELD(ReplicaState, synced_at, TIME),
    FIELD(ReplicaState, skew, INT),
    FIELD(ReplicaState, queued_at, TIME),
    FIELD(ReplicaState, watched, INT),
    FIELD(ReplicaState, watched_at, TIME),
};
static const Shape state_shape = SHAPE(ReplicaState, state_fields);
static const Table state_table = {.name = "replicas", .shape = &state_shape};

const ReplicaState *replica_state(Txn *txn)
{
    static const ReplicaState fresh;
    const ReplicaState *state = txn_get(txn, &state_table, ID_NONE);
    return state ? state : &fresh;
}

Txn *replica_begin(const Replica *replica, DbAccess access)
{
    store_begin(replica->store, access);
    Txn *txn = store_txn(replica->store, replica->site);
    txn_start_step(txn, replica->actor, ID_NONE, txn->now + replica_state(txn)->skew);
    return txn;
}

Time replica_stamp(Txn *txn)
{
    ReplicaState *state = txn_edit(txn, &state_table, replica_state(txn));
    state->queued_at = MAX(txn->now, MAX(state->synced_at, state->queued_at));
    txn_put(txn, &state_table, state);
    return state->queued_at;
}

int64_t replica_version(const Txn *txn)
{
    return txn->head.row.version;
}

ReplicaStatus replica_status(Txn *txn)
{
    return (ReplicaStatus){(int64_t)queue_length(txn), (int64_t)inbox_open_items(txn).count,
                           replica_state(txn)->synced_at};
}

static void start_afresh(Txn *txn)
{
    for (const Table *const *table = registry_pulled_tables(); *table; table++)
        txn_erase_all(txn, *table);
    queue_reopen(txn);
    txn->head.generation++;
}

static bool is_stored(Txn *txn, const Pulled *pulled)
{
    const Row *stored = txn_get(txn, pulled->table, pulled->id);
    return stored && likeness_of_all(pulled->table->shape, stored, pulled->row, ROLE_OWNER);
}

/* Most predictions come true, and their rows need no writing. */
static void take_row(Txn *txn, const Pulled *pulled, GHashTable *predicted)
{
    if (!g_hash_table_remove(predicted, pulled) || !is_stored(txn, pulled))
        txn_overwrite(txn, pulled->table, pulled->row);
}

static bool take_rows(Txn *txn, const Staged *staged, GHashTable *predicted, GArray *vanished)
{
    bool has_strays = false;
    for (guint i = staged->taken; i < staged->rows->len; i++) {
        const Pulled *pulled = &g_array_index(staged->rows, Pulled, i);
        if (pulled->row && pulled->table == &receipt_table)
            has_strays |= !queue_mark_included(txn, ((const Receipt *)pulled->row)->mutation);
        else if (pulled->row)
            take_row(txn, pulled, predicted);
        else if (txn_erase(txn, pulled->table, pulled->id))
            g_array_append_vals(vanished, pulled, 1);
    }
    return has_strays;
}

/* Returns the rows that are left as predicted. */
static GHashTable *make_way(Txn *txn, const Staged *staged, Time horizon, GArray *vanished)
{
    if (staged->taken)
        return pull_new_set(NULL);
    GHashTable *predicted = prediction_undo_all(txn, staged->reset ? NULL : staged->rows, vanished);
    if (!staged->reset)
        return predicted;
    if (!staged->intact)
        resend_lost_rows(txn, staged->rows, horizon);
    start_afresh(txn);
    return predicted;
}

void replica_take_early(Txn *txn, Staged *staged)
{
    g_autoptr(GArray) vanished = g_array_new(FALSE, FALSE, sizeof(Pulled));
    g_autoptr(GHashTable) predicted = make_way(txn, staged, 0, vanished);
    take_rows(txn, staged, predicted, vanished);
    staged->taken = staged->rows->len;
}

static bool rebase(Txn *txn, const Staged *staged, Time horizon)
{
    g_autoptr(GArray) vanished = g_array_new(FALSE, FALSE, sizeof(Pulled));
    g_autoptr(GHashTable) predicted = make_way(txn, staged, horizon, vanished);
    bool has_strays = take_rows(txn, staged, predicted, vanished);
    prediction_redo_all(txn);
    for (guint i = 0; i < vanished->len; i++) {
        const Pulled *gone = &g_array_index(vanished, Pulled, i);
        txn->head.generation += !txn_get(txn, gone->table, gone->id);
    }
    return has_strays && !staged->reset;
}

bool replica_apply(Txn *txn, const Staged *staged, const PullPage *last)
{
    bool ran_ahead = replica_state(txn)->queued_at > last->now;
    if (ran_ahead)
        queue_backdate(txn, last->now);
    bool has_strays =
        (staged->rows->len || staged->reset || ran_ahead) && rebase(txn, staged, last->horizon);
    queue_resend_lost(txn, staged->unanswered);
    queue_forget_old(txn, last->now);
    ageing_prune(txn, last->horizon, staged->rows, staged->reset, !queue_is_empty(txn));
    ReplicaState *state = txn_edit(txn, &state_table, replica_state(txn));
    state->cursor = last->cursor;
    state->synced_at = last->now;
    state->queued_at = state->watched = 0;
    state->watched_at = last->now;
    state->skew = last->now - staged->received_at;
    txn_put(txn, &state_table, state);
    return has_strays;
}

/* A time that has surely come. A leap of the clock counts for nothing, since it may be wrong. */
static Time watch_clock(Txn *txn)
{
    ReplicaState *state = txn_edit(txn, &state_table, replica_state(txn));
    Time step = txn->now - state->watched_at;
    if (ABS(step) >= shortest_step) {
        state->watched = MAX(0, state->watched + (ABS(step) <= longest_step ? step : 0));
        state->watched_at = txn->now;
        txn_put(txn, &state_table, state);
    }
    return state->synced_at + state->watched;
}

void replica_forget(Txn *txn)
{
    const Site *site = site_get(txn);
    if (!site)
        return;
    Time before = watch_clock(txn) - DAYS(site->phone_days);
    queue_forget_personal(txn, before);
    bool predicts = prediction_has_personal(txn);
    g_autoptr(GArray) vanished = g_array_new(FALSE, FALSE, sizeof(Pulled));
    if (predicts)
        g_hash_table_unref(prediction_undo_all(txn, NULL, vanished));
    for (const Domain *const *domain = registry_domains(); *domain; domain++)
        if ((*domain)->forget)
            (*domain)->forget(txn, before);
    if (predicts)
        prediction_redo_all(txn);
    txn->head.generation += predicts;
}
