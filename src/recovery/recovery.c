#include "recovery/recovery.h"

static const void *pause_site(Txn *txn, const void *args)
{
    const Pause *old = pause_last(txn);
    Pause *pause = TXN_NEW(txn, Pause);
    *pause = (Pause){.row.id = pause_id(txn_site(txn)),
                     .backup_at = ((const PauseArgs *)args)->backup_at,
                     .paused_at = txn_now(txn)};
    if (old && !old->reopened_at)
        pause->backup_at = MIN(pause->backup_at, old->backup_at);
    return txn_put(txn, &pause_table, pause);
}

static const Field pause_fields[] = {FIELD(PauseArgs, backup_at, TIME)};
static const Shape pause_args_shape = SHAPE(PauseArgs, pause_fields);

const MutationType recovery_pause = {.action = {.name = "recovery.pause",
                                                .args = &pause_args_shape,
                                                .result = &shape_empty,
                                                .run = pause_site}};
