#include "sync/client.h"

#include "base/error.h"
#include "model/json.h"
#include "site/inbox.h"
#include "site/terminal.h"
#include "sync/registry.h"
#include "tickets/record.h"

/* How long no chore asks the server for anything, after it refused one or one gave something back:
 * whoever wanted that needs time to take it. */
static const Time chore_pause = SECONDS(30);

static const Time forget_interval = HOURS(1);

static const Reason reason_own_disk_full = {TROUBLE_DISK_FULL, "disk_full", "The disk is full"};
#define DISK_FULL_WORDS "This terminal's disk is full. Free some space."

struct Client {
    const Replica *replica;
    Id id;
    int wait_seconds;
    Listener *listener;
    void *context;

    LinkState link;
    Refusal trouble;
    bool level, pushing;
    bool doubting; /* asking after a mutation writes to the inbox, even if its receipt is here */
    GHashTable *awaited; /* the ids of online mutations */
    Id chore;            /* the last online one */
    Time chores_paused_at, forgot_at;
    List pushed; /* the last batch */
    Pool *push_pool, *trouble_pool;

    /* The pull in progress: where the replica stood when it began, and where its pages have got to.
     */
    Pool *pull_pool;
    const char *base, *cursor;
    Staged staged;
    bool paging;
    bool overtaken; /* another process on this folder pulled meanwhile, so the pages are stale */
};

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
        .trouble_pool = pool_new(),
        .pull_pool = pool_new(),
        .staged.rows = g_array_new(FALSE, FALSE, sizeof(Pulled)),
    };
    return client;
}

void client_free(Client *client)
{
    g_hash_table_unref(client->awaited);
    g_array_unref(client->staged.rows);
    pool_free(client->push_pool);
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

static void stop_awaiting(Client *client)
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
    pool_clear(client->trouble_pool);
    client->trouble = (Refusal){.status = status, .detail = pool_text(client->trouble_pool, cause)};
    client->link = LINK_OFFLINE;
    client->level = client->pushing = false;
    stop_awaiting(client);
}

static void forget_when_due(Client *client)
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
    go_offline(client, 0, cause);
    forget_when_due(client);
}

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

/* Ends a batch; a replica that fails takes the link down, which also gives it time. */
static bool settle(Client *client, DbAccess access)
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

static ClientRequest request_push(Client *client)
{
    if (client->link < LINK_CATCHING_UP)
        return (ClientRequest){0};
    client->pushed = (List){0};
    pool_clear(client->push_pool);
    Txn *txn = replica_begin(client->replica, DB_READ);
    const char *cursor = pool_text(client->push_pool, replica_state(txn)->cursor);
    List batch = queue_next_push(txn, client->id, client->push_pool);
    if (!settle(client, DB_READ))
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
    stop_awaiting(client);
    return (ClientRequest){0};
}

static ClientRequest request_pull(Client *client)
{
    /* Each pull runs the open queue again, so a backlog goes first. */
    if (client->link == LINK_CATCHING_UP && client->pushing && !client->paging)
        return (ClientRequest){0};
    if (!client->paging) {
        pool_clear(client->pull_pool);
        g_array_set_size(client->staged.rows, 0);
        Txn *txn = replica_begin(client->replica, DB_READ);
        client->base = client->cursor = pool_text(client->pull_pool, replica_state(txn)->cursor);
        client->staged.horizon = queue_first_unanswered(txn);
        client->staged.reset = false;
        if (!settle(client, DB_READ))
            return (ClientRequest){0};
    }
    bool expects_news = client->link >= LINK_CATCHING_UP && !client->overtaken;
    int wait = expects_news ? client->wait_seconds : 0;
    return (ClientRequest){json_text(&pull_args_shape, &(PullArgs){client->cursor, wait},
                                     ROLE_OWNER, client->pull_pool),
                           wait};
}

ClientRequest client_request(Client *client, Lane lane)
{
    return lane == LANE_PUSH ? request_push(client) : request_pull(client);
}

/* Queues the domains' upkeep, and says whether there was any. The queue must be empty, so that the
 * replica shows the outcome of the last round. */
static bool do_chores(Client *client)
{
    Store *store = client->replica->store;
    Txn *txn = replica_begin(client->replica, DB_READ);
    for (const Domain *const *domain = registry_domains(); *domain; domain++)
        if ((*domain)->chores)
            (*domain)->chores(txn);
    g_autoptr(Pool) pool = pool_new();
    List chores = txn_take_followers(txn, pool);
    if (!settle(client, DB_READ))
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

static bool take_verdicts(Client *client, const char *body, GError **error)
{
    List verdicts;
    if (!push_read_reply(body, client->push_pool, &verdicts, error) ||
        !push_answers(client->pushed, verdicts, error))
        return false;
    /* Told before they are saved: nobody asks after an entry again once it is marked answered. */
    for (size_t i = 0; i < verdicts.count; i++) {
        const PushVerdict *pushed = verdicts.items[i];
        Verdict verdict = {pushed->status, pushed->body};
        if (id_equal(pushed->id, client->chore) && !verdict_is_accepted(verdict))
            client->chores_paused_at = store_now(client->replica->store);
        g_hash_table_remove(client->awaited, &pushed->id);
        client->listener(client->context, (Answer){ANSWER_FINAL, pushed->id, verdict});
    }
    Txn *txn = replica_begin(client->replica, DB_WRITE);
    for (size_t i = 0; i < verdicts.count; i++)
        queue_mark_answered(txn, verdicts.items[i]);
    bool drained = queue_is_empty(txn);
    if (!settle(client, DB_WRITE))
        return true;
    client->level = drained && !client->paging && !client->doubting && !do_chores(client);
    return true;
}

static bool are_priced(const GArray *rows, guint from, Role role, GError **error)
{
    for (guint i = from; role != ROLE_DOOR && i < rows->len; i++) {
        const Pulled *pulled = &g_array_index(rows, Pulled, i);
        if (pulled->table == &ticket_table && pulled->row &&
            !record_is_priced((const Ticket *)pulled->row))
            return error_set(error, ERROR_INPUT, "A ticket has no price.");
    }
    return true;
}

static bool take_page(Client *client, const char *body, GError **error)
{
    guint earlier = client->staged.rows->len;
    const PullPage *page = pull_read_page(body, client->pull_pool, client->staged.rows, error);
    if (page && !are_priced(client->staged.rows, earlier, client->replica->actor.role, error))
        page = NULL;
    client->paging = page && page->more;
    if (!page)
        return false;
    if (page->reset) {
        g_array_remove_range(client->staged.rows, 0, earlier);
        client->staged.intact = page->intact && (client->staged.intact || !client->staged.reset);
    }
    client->staged.reset |= page->reset;
    client->staged.received_at = store_now(client->replica->store);
    client->cursor = page->cursor;
    client->level = false;
    if (client->link == LINK_OFFLINE)
        client->link = LINK_CONNECTING;
    if (client->paging)
        return true;

    Txn *txn = replica_begin(client->replica, DB_WRITE);
    client->overtaken = g_strcmp0(replica_state(txn)->cursor, client->base) != 0;
    bool has_strays = !client->overtaken && replica_apply(txn, &client->staged, page);
    /* In the same commit, since the strays are not pulled a second time. */
    if (has_strays && !inbox_knows_copy(txn))
        submit_mutation(txn, (Submitter){.store = client->replica->store, .is_chore = true},
                        &inbox_report_copy, "", client->pull_pool);
    bool drained = queue_is_empty(txn);
    if (!settle(client, DB_WRITE))
        return true;
    forget_when_due(client);
    client->link = MAX(client->link, LINK_CATCHING_UP);
    client->level = !client->overtaken && drained && !do_chores(client);
    return true;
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
    if (reply.status != 200)
        take_refusal(client, reply, pool);
    else if (!(lane == LANE_PUSH ? take_verdicts : take_page)(client, reply.body, &error))
        go_offline(client, 0,
                   pool_printf(pool, "The answer cannot be read, and may not be the server's. %s",
                               error->message));
    if (client->link == LINK_OFFLINE)
        forget_when_due(client);
}
