#include "waitlist/stand.h"

#include "waitlist/paging.h"

typedef struct {
    Row row; /* the id is the terminal's */
    Time seen_at;
} Stand;

static const Field stand_fields[] = {ROW_ID, FIELD(Stand, seen_at, TIME)};
static const Shape stand_shape = SHAPE(Stand, stand_fields);

const Table stand_table = {
    .name = "stands",
    .noun = "stand",
    .shape = &stand_shape,
    .pulled_by = ROLES_HOSTS,
    .changes = TABLE_CHANGES(stand_table, "stands"),
};

static Time seen_at(Txn *txn, Id terminal)
{
    const Stand *stand = txn_get(txn, &stand_table, terminal);
    return stand ? stand->seen_at : 0;
}

const Terminal *stand_missing(Txn *txn, Time since)
{
    List terminals = terminal_list(txn);
    for (size_t i = 0; i < terminals.count; i++) {
        const Terminal *terminal = terminals.items[i];
        if (terminal->role == ROLE_HOST && terminal->state == TERMINAL_ENROLLED &&
            seen_at(txn, terminal->row.id) < since)
            return terminal;
    }
    return NULL;
}

static const void *check_in(Txn *txn, const void *args G_GNUC_UNUSED)
{
    const Stand *old = txn_get(txn, &stand_table, txn_actor(txn)->id);
    Stand *stand = txn_edit(txn, &stand_table, old ? old : &(Stand){.row.id = txn_actor(txn)->id});
    /* Not `now`: the stand may have worked on while this was on its way. */
    stand->seen_at = txn_made_at(txn);
    txn_put(txn, &stand_table, stand);
    paging_run_timers(txn);
    return stand;
}

const MutationType stand_check_in = {
    .action = {.name = "stand.check-in",
               .roles = ROLE_SET(ROLE_HOST),
               .args = &shape_empty,
               .result = &shape_empty,
               .run = check_in},
    .unreported = true,
};

void stand_chores(Txn *txn)
{
    if (txn_actor(txn)->role != ROLE_HOST)
        return;
    /* A replica has one site. */
    List timed = txn_list(txn, (Scan){.index = &parties_due});
    Time seen = seen_at(txn, txn_actor(txn)->id);
    for (size_t i = 0; i < timed.count; i++) {
        Time called = paging_roll_called_at(timed.items[i]);
        if (seen < called && called <= txn_now(txn)) {
            txn_then(txn, &stand_check_in, "");
            return;
        }
    }
}
