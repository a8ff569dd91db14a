#include "sync/submit.h"

#include "model/json.h"
#include "recovery/policy.h"
#include "site/pause.h"
#include "site/staff.h"
#include "sync/prediction.h"
#include "sync/sealed.h"

#include <string.h>

static Answer refused(Verdict verdict)
{
    return (Answer){.kind = ANSWER_FINAL, .verdict = verdict};
}

static Answer enqueue(Txn *txn, Submitter submitter, const MutationType *type, const void *args,
                      Pool *pool)
{
    const char *text = json_text(type->action.args, args, ROLE_OWNER, txn_pool(txn));
    bool awaited = type->offline == CLASS_ONLINE;
    if (pause_is_on(txn) && policy_stops(type, &txn->actor))
        return refused(verdict_refuse(pool, &reason_paused, PAUSE_WORDS));
    if (awaited && !submitter.online)
        return refused(verdict_refuse(pool, &reason_offline,
                                      "This needs the server, which cannot be reached."));
    if (strlen(text) > PUSH_MAX_BYTES / 2)
        return refused(verdict_refuse(pool, &reason_too_large,
                                      "A mutation may have up to %d MiB of arguments.",
                                      PUSH_MAX_BYTES >> 21));

    Id id = store_new_id(submitter.store);
    bool is_sealed = sealed_is_needed(txn, type);
    const char *kept = is_sealed ? sealed_args(txn, id, type, text) : text;
    if (!kept)
        return refused(
            verdict_refuse(pool, &reason_offline, "This kiosk has no copy of its site."));

    const Entry *entry = queue_add(
        txn, (Entry){.row.id = id,
                     .name = type->action.name,
                     .args = kept,
                     .made_at = replica_stamp(txn),
                     .sender = submitter.online ? submitter.client : ID_NONE,
                     .personal = !is_sealed && shape_has_personal(type->action.args, args)});
    if (awaited)
        return (Answer){.kind = ANSWER_AWAITED, .mutation = entry->row.id};
    Verdict predicted =
        is_sealed ? prediction_try(txn, entry, args, pool) : prediction_run(txn, entry, pool);
    return verdict_is_accepted(predicted) ? (Answer){ANSWER_QUEUED, entry->row.id, predicted}
                                          : refused(predicted);
}

Answer submit_mutation(Txn *txn, Submitter submitter, const MutationType *type, const void *args,
                       Pool *pool)
{
    g_autoptr(GError) error = NULL;
    const char *text = json_text(type->action.args, args, ROLE_OWNER, txn_pool(txn));
    if (!json_read_text(type->action.args, text, JSON_CHECKED, txn_pool(txn), &error))
        return refused(verdict_of_error(error, pool));

    Actor actor = txn->actor;
    actor.staff = submitter.crew.staff;
    actor.approver = submitter.crew.approver;
    txn_start_step(txn, actor, store_new_id(submitter.store), txn->now);
    bool stands_in = txn_may(txn, &type->action) &&
                     (submitter.is_chore || staff_may_submit(txn, type)) && type->prepare &&
                     type->prepare(txn, args, submitter.online && !pause_is_on(txn));
    if (txn->refusal.status)
        return refused(verdict_of_refusal(&txn->refusal, pool));
    List facts = txn_take_followers(txn, txn_pool(txn));
    for (size_t i = 0; i < facts.count; i++) {
        const Follower *fact = facts.items[i];
        Answer answer = enqueue(txn, submitter, fact->type, fact->args, pool);
        if (answer.kind == ANSWER_FINAL || (stands_in && i == facts.count - 1))
            return answer;
    }
    return enqueue(txn, submitter, type, args, pool);
}
