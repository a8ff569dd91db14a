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

static void note_saved(Client *client, Answer answer)
{
    if (answer.kind == ANSWER_AWAITED)
        g_hash_table_add(client->awaited, g_memdup2(&answer.mutation, sizeof(Id)));
    client->level &= answer.kind == ANSWER_FINAL;
}

Answer client_submit_as(Client *client, Crew crew, const MutationType *type, const void *args,
                        Pool *pool)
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
    client_drop_early_rows(client);
    Submitter submitter = {store, client->id, client->link == LINK_ONLINE, .crew = crew};
    Answer answer =
        submit_mutation(replica_begin(client->replica, DB_WRITE), submitter, type, args, pool);
    if (!(answer.kind == ANSWER_FINAL ? store_end(store, &error)
                                      : save(client, answer.mutation, &error)))
        return (Answer){.kind = ANSWER_FINAL, .verdict = refuse_unsaved(error, pool)};
    note_saved(client, answer);
    return answer;
}

Answer client_submit(Client *client, const MutationType *type, const void *args, Pool *pool)
{
    const Actor *actor = &client->replica->actor;
    return client_submit_as(client, (Crew){actor->staff, actor->approver}, type, args, pool);
}

/* In one commit: all of them, or if any is refused none. */
static bool queue_chores(Client *client, List chores, Pool *pool)
{
    Store *store = client->replica->store;
    Submitter submitter = {store, client->id, .online = true, .is_chore = true};
    Answer *answers = POOL_NEW(pool, Answer, chores.count);
    Txn *txn = replica_begin(client->replica, DB_WRITE);
    for (size_t i = 0; i < chores.count; i++) {
        const Follower *chore = chores.items[i];
        answers[i] = submit_mutation(txn, submitter, chore->type, chore->args, pool);
        if (answers[i].kind == ANSWER_FINAL) {
            store_end(store, NULL);
            return false;
        }
    }
    if (!save(client, answers[0].mutation, NULL))
        return false;
    for (size_t i = 0; i < chores.count; i++) {
        note_saved(client, answers[i]);
        client->chore = answers[i].mutation;
        if (answers[i].kind == ANSWER_QUEUED)
            client->chores_paused_at = store_now(store);
    }
    return true;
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
    List due = {chores.items, 0};
    for (size_t i = 0; i < chores.count; i++) {
        const Follower *chore = chores.items[i];
        if (!paused || chore->type->offline != CLASS_ONLINE || chore->type == &terminal_check_in)
            due.items[due.count++] = chore;
    }
    if (due.count > 1 && queue_chores(client, due, pool))
        return true;
    for (size_t i = 0; i < due.count; i++)
        queued |= queue_chores(client, (List){due.items + i, 1}, pool);
    return queued;
}
