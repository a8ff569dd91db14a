#include "sync/restored.h"

#include "recovery/policy.h"
#include "recovery/recovery.h"
#include "recovery/salvage.h"
#include "sync/cursor.h"

/* How long after reopening a terminal's rows are still believed. */
static const Time salvage_window = DAYS(7);

static bool takes_salvage(Txn *txn)
{
    const Pause *pause = pause_last(txn);
    return pause && (!pause->reopened_at || txn->now - pause->reopened_at < salvage_window);
}

Ruling restored_ruling(Txn *txn, const Mutation *mutation)
{
    const MutationType *type = mutation->type;
    if (mutation->unreadable)
        return RULING_USUAL;
    if (mutation->cursor && cursor_shows_loss(txn, mutation->cursor))
        return RULING_EARLY;
    if (type == &recovery_report_loss) {
        const LossArgs *loss = mutation->args;
        return cursor_shows_loss(txn, loss->cursor) ? RULING_USUAL : RULING_NEEDLESS;
    }
    if (type == &salvage_rows && !takes_salvage(txn))
        return RULING_NEEDLESS;
    if (!txn->head.paused_at)
        return RULING_USUAL;
    Time made_at = mutation->due_at ? mutation->due_at : txn->made_at;
    txn->is_echo = mutation->was_accepted || made_at < txn->head.paused_at;
    if (mutation->pushed && policy_is_back(txn, type, mutation->args))
        return RULING_NEEDLESS;
    if (mutation->pushed && (txn->is_echo || takes_salvage(txn)) && policy_has_run(txn, type))
        return RULING_NEEDLESS;
    if (mutation->in_doubt)
        return mutation->was_accepted && policy_repeats(type) ? RULING_REPEAT : RULING_USUAL;
    return txn->head.paused && (mutation->due_at || policy_stops(type, &mutation->actor))
               ? RULING_STOPPED
               : RULING_USUAL;
}

void restored_note(Txn *txn, const MutationType *type)
{
    if (type != &recovery_pause && type != &recovery_report_loss && type != &recovery_reopen)
        return;
    const Pause *pause = pause_last(txn);
    txn->head.paused = pause_is_on(txn);
    txn->head.paused_at = pause ? pause->paused_at : 0;
}

bool txn_is_paused(const Txn *txn)
{
    return txn->head.paused;
}

bool txn_is_echo(const Txn *txn)
{
    return txn->is_echo;
}
