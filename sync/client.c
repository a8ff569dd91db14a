/* A Client's link, and the way to its lanes. */
#include "base/error.h"
#include "model/json.h"
#include "sync/client_inside.h"

static const Time forget_interval = HOURS(1);

Client *client_new(const Replica *replica, int wait_seconds, Listener *listener, void *context)
{
    Client *client = g_new(Client, 1);
    *client = (Client){
        .link = LINK_CONNECTING,
        .replica = replica,
        .id = store_new_id(replica->store),
        .wait_seconds = wait_seconds,
        .listener = listener,
        .context = context,
        .awaited = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL),
        .push_pool = pool_new(),
        .verdict_pool = pool_new(),
        .trouble_pool = pool_new(),
        .pull_pool = pool_new(),
        .staged.rows = g_array_new(FALSE, FALSE, sizeof(Pulled)),
    };
    return client;
}

void client_free(Client *client)
{
    client_drop_early_rows(client);
    client_save_verdicts(client);
    g_hash_table_unref(client->awaited);
    g_free(client->unread);
    g_array_unref(client->staged.rows);
    pool_free(client->push_pool);
    pool_free(client->verdict_pool);
    pool_free(client->trouble_pool);
    pool_free(client->pull_pool);
    g_free(client);
}

LinkState client_link(const Client *client)
{
    return client->link;
}

const Refusal *client_trouble(const Client *client)
{
    return client->link == LINK_OFFLINE ? &client->trouble : NULL;
}

bool client_is_level(const Client *client)
{
    return client->level;
}

void client_stop_awaiting(Client *client)
{
    if (!g_hash_table_size(client->awaited))
        return;
    /* Under a new name, what it awaited is in doubt even if the replica cannot be written now. */
    queue_give_up(replica_begin(client->replica, DB_WRITE), client->id);
    store_commit(client->replica->store, NULL);
    client->id = store_new_id(client->replica->store);
    g_autoptr(GList) awaited = g_hash_table_get_keys(client->awaited);
    for (GList *at = awaited; at; at = at->next)
        client->listener(client->context,
                         (Answer){.kind = ANSWER_UNKNOWN, .mutation = *(Id *)at->data});
    g_hash_table_remove_all(client->awaited);
}

static void go_offline(Client *client, int64_t status, const char *cause)
{
    client_drop_early_rows(client);
    pool_clear(client->trouble_pool);
    client->trouble = (Refusal){.status = status, .detail = pool_text(client->trouble_pool, cause)};
    client->link = LINK_OFFLINE;
    client->level = client->pushing = false;
    client_stop_awaiting(client);
}

void client_forget_when_due(Client *client)
{
    Store *store = client->replica->store;
    if (ABS(store_now(store) - client->forgot_at) < forget_interval)
        return;
    Txn *txn = replica_begin(client->replica, DB_WRITE);
    replica_forget(txn);
    if (txn_has_changes(txn) ? store_commit(store, NULL) : store_end(store, NULL))
        client->forgot_at = store_now(store);
}

void client_no_reply(Client *client, const char *cause)
{
    client_save_verdicts(client);
    go_offline(client, 0, cause);
    client_forget_when_due(client);
}

bool client_settle(Client *client, DbAccess access)
{
    g_autoptr(GError) error = NULL;
    Store *store = client->replica->store;
    if (access == DB_WRITE ? store_commit(store, &error) : store_end(store, &error))
        return true;
    if (g_error_matches(error, USHER_ERROR, ERROR_FULL))
        go_offline(client, TROUBLE_DISK_FULL, DISK_FULL_WORDS);
    else
        go_offline(client, TROUBLE_REPLICA, error->message);
    return false;
}

ClientRequest client_request(Client *client, Lane lane)
{
    return lane == LANE_PUSH ? client_request_push(client) : client_request_pull(client);
}

static void take_nonsense(Client *client, const GError *error)
{
    g_autofree char *cause = g_strconcat("The answer cannot be read, and may not be the server's. ",
                                         error->message, NULL);
    go_offline(client, 0, cause);
}

bool client_work_ahead(Client *client)
{
    g_autoptr(GError) error = NULL;
    bool has_work = client->unsaved.count || client->unread;
    if (!client_save_verdicts(client))
        return true;
    if (!client_read_unread(client, &error))
        take_nonsense(client, error);
    return client_take_early_rows(client) || has_work;
}

/* Only the server's own refusal can shut a terminal out; a proxy's page is an outage. */
static void take_refusal(Client *client, Verdict reply, Pool *pool)
{
    const Refusal *refusal = json_read_text(&refusal_shape, reply.body, JSON_LENIENT, pool, NULL);
    if (refusal && refusal->status == reply.status)
        go_offline(client, reply.status, refusal->detail);
    else
        go_offline(client, 0,
                   pool_printf(pool, "Something other than the server answers, with status %d.",
                               (int)reply.status));
}

void client_reply(Client *client, Lane lane, Verdict reply)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GError) error = NULL;
    if (!client_save_verdicts(client))
        return;
    if (reply.status != 200)
        take_refusal(client, reply, pool);
    else if (!(lane == LANE_PUSH ? client_take_verdicts : client_take_page)(client, reply.body,
                                                                            &error))
        take_nonsense(client, error);
    if (client->link == LINK_OFFLINE)
        client_forget_when_due(client);
}
