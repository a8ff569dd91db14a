/* A Client's lane for pushes. */
#include "sync/client_inside.h"

/* From this many in a backlog, verdicts are saved while the server works on the next push. */
enum { LONG_PUSH = 100 };

static Txn *mark_unsaved(Client *client)
{
    Txn *txn = replica_begin(client->replica, DB_WRITE);
    for (size_t i = 0; i < client->unsaved.count; i++)
        queue_mark_answered(txn, client->unsaved.items[i], client->heard_at);
    client->unsaved = (List){0};
    client->unsaved_upto = 0;
    return txn;
}

bool client_save_verdicts(Client *client)
{
    if (!client->unsaved.count)
        return true;
    mark_unsaved(client);
    return client_settle(client, DB_WRITE);
}

ClientRequest client_request_push(Client *client)
{
    if (client->link < LINK_CATCHING_UP)
        return (ClientRequest){0};
    client->pushed = (List){0};
    pool_clear(client->push_pool);
    Txn *txn = replica_begin(client->replica, DB_READ);
    const char *cursor = pool_text(client->push_pool, replica_state(txn)->cursor);
    List batch = queue_next_push(txn, client->id, client->unsaved_upto, client->push_pool);
    if (!client_settle(client, DB_READ) || (!batch.count && !client_save_verdicts(client)))
        return (ClientRequest){0};
    client->pushed = batch;
    client->pushing = batch.count > 0;
    client->doubting = false;
    for (size_t i = 0; i < batch.count; i++)
        client->doubting |= ((const Pushed *)batch.items[i])->in_doubt;
    if (client->pushing)
        return (ClientRequest){.body = push_write_request(client->replica->actor.id, cursor, batch,
                                                          client->push_pool)};
    client->link = LINK_ONLINE;
    /* What is awaited and yet not there to push, another process on this folder has settled. */
    client_stop_awaiting(client);
    return (ClientRequest){0};
}

bool client_take_verdicts(Client *client, const char *body, GError **error)
{
    List verdicts;
    pool_clear(client->verdict_pool);
    if (!push_read_reply(body, client->verdict_pool, &verdicts, error) ||
        !push_answers(client->pushed, verdicts, error))
        return false;
    client->put_off = false;
    client->owes_pull |= client->doubting;
    /* Told before they are saved: nobody asks after an entry again once it is marked answered. */
    for (size_t i = 0; i < verdicts.count; i++) {
        const PushVerdict *pushed = verdicts.items[i];
        Verdict verdict = {pushed->status, pushed->body};
        if (id_equal(pushed->id, client->chore) && !verdict_is_accepted(verdict))
            client->chores_paused_at = store_now(client->replica->store);
        g_hash_table_remove(client->awaited, &pushed->id);
        client->listener(client->context, (Answer){ANSWER_FINAL, pushed->id, verdict});
    }
    client->unsaved = verdicts;
    client->unsaved_upto = ((const Pushed *)client->pushed.items[verdicts.count - 1])->position;
    if (client->link == LINK_CATCHING_UP && verdicts.count >= LONG_PUSH)
        return true;
    bool drained = queue_is_empty(mark_unsaved(client));
    if (!client_settle(client, DB_WRITE))
        return true;
    client->level = drained && !client->paging && !client->owes_pull && !client_do_chores(client);
    return true;
}
