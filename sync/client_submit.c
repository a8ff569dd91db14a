/* What a Client queues: its user's work, and its own chores. */
#include "base/error.h"
#include "site/terminal.h"
#include "sync/client_inside.h"
#include "sync/registry.h"

/* How long no chore asks the server for anything, after it refused one or one gave something back:
 * whoever wanted that needs time to take it. */
static const Time chore_pause = SECONDS(30);

static const Reason reason_own_disk_full = {TROUBLE_DISK_FULL, "disk_full", "The disk is full"};

/* A commit can report failure and yet have gone through, and then the mutation will be sent. */
static bool save(Client *client, Id mutation, GError **error)
{
    Store *store = client->replica->store;
    if (store_commit(store, error))
        return true;
    bool queued = txn_get(replica_begin(client->replica, DB_READ), &queue_table, mutation);
    return store_end(store, NULL) && queued;
}

static Verdict refuse_for_space(Pool *pool)
{
    return verdict_refuse(pool, &reason_own_disk_full, "Nothing was done. " DISK_FULL_WORDS);
}

static Verdict refuse_unsaved(const GError *error, Pool *pool)
{
    if (g_error_matches(error, USHER_ERROR, ERROR_FULL))
        return refuse_for_space(pool);
    return verdict_refuse(pool, &reason_unavailable,
                          "Nothing was done, because it cannot be saved: %s", error->message);
}

static Answer submit(Client *client, Submitter submitter, const MutationType *type,
                     const void *args, Pool *pool)
{
    Store *store = client->replica->store;
    g_autoptr(GError) error = NULL;
    /* A revoked terminal is not offline: what it queued would never be taken. */
    if (client_trouble(client) && client->trouble.status == reason_unauthorized.status)
        return (Answer){
            .kind = ANSWER_FINAL,
            .verdict = verdict_refuse(pool, &reason_unauthorized, "%s", client->trouble.detail)};
    /* It is offline for want of space, and not of the server. */
    if (client_trouble(client) && client->trouble.status == TROUBLE_DISK_FULL &&
        type->offline == CLASS_ONLINE)
        return (Answer){.kind = ANSWER_FINAL, .verdict = refuse_for_space(pool)};
    submitter.store = store;
    submitter.client = client->id;
    submitter.online = client->link == LINK_ONLINE;
    Answer answer =
        submit_mutation(replica_begin(client->replica, DB_WRITE), submitter, type, args, pool);
    if (!(answer.kind == ANSWER_FINAL ? store_end(store, &error)
                                      : save(client, answer.mutation, &error)))
        return (Answer){.kind = ANSWER_FINAL, .verdict = refuse_unsaved(error, pool)};
    if (answer.kind == ANSWER_AWAITED)
        g_hash_table_add(client->awaited, g_memdup2(&answer.mutation, sizeof(Id)));
    client->level &= answer.kind == ANSWER_FINAL;
    return answer;
}

Answer client_submit_as(Client *client, Crew crew, const MutationType *type, const void *args,
                        Pool *pool)
{
    return submit(client, (Submitter){.crew = crew}, type, args, pool);
}

Answer client_submit(Client *client, const MutationType *type, const void *args, Pool *pool)
{
    const Actor *actor = &client->replica->actor;
    return client_submit_as(client, (Crew){actor->staff, actor->approver}, type, args, pool);
}

bool client_do_chores(Client *client)
{
    Store *store = client->replica->store;
    Txn *txn = replica_begin(client->replica, DB_READ);
    for (const Domain *const *domain = registry_domains(); *domain; domain++)
        if ((*domain)->chores)
            (*domain)->chores(txn);
    g_autoptr(Pool) pool = pool_new();
    List chores = txn_take_followers(txn, pool);
    if (!client_settle(client, DB_READ))
        return true;

    client->link = LINK_ONLINE;
    bool paused = ABS(store_now(store) - client->chores_paused_at) < chore_pause, queued = false;
    for (size_t i = 0; i < chores.count; i++) {
        const Follower *chore = chores.items[i];
        if (paused && chore->type->offline == CLASS_ONLINE && chore->type != &terminal_check_in)
            continue;
        Answer answer =
            submit(client, (Submitter){.is_chore = true}, chore->type, chore->args, pool);
        client->chore = answer.mutation;
        if (answer.kind == ANSWER_QUEUED)
            client->chores_paused_at = store_now(store);
        queued |= answer.kind != ANSWER_FINAL;
    }
    return queued;
}
