/* A Client's lane for pulls. */
#include "base/error.h"
#include "model/json.h"
#include "site/inbox.h"
#include "site/site.h"
#include "sync/client_inside.h"
#include "tickets/record.h"

ClientRequest client_request_pull(Client *client)
{
    /* Each pull runs the open queue again, so a backlog goes first. */
    if (client->link == LINK_CATCHING_UP && client->pushing && !client->paging)
        return (ClientRequest){0};
    if (!client->paging) {
        g_clear_pointer(&client->unread, g_free);
        pool_clear(client->pull_pool);
        g_array_unref(client->staged.rows);
        client->staged.rows = g_array_new(FALSE, FALSE, sizeof(Pulled));
        Txn *txn = replica_begin(client->replica, DB_READ);
        client->base = client->cursor = pool_text(client->pull_pool, replica_state(txn)->cursor);
        client->staged.unanswered = queue_first_unanswered(txn);
        client->staged.reset = client->owes_pull = false;
        if (!client_settle(client, DB_READ))
            return (ClientRequest){0};
    }
    bool expects_news = client->link >= LINK_CATCHING_UP && !client->overtaken;
    int wait = expects_news ? client->wait_seconds : 0;
    return (ClientRequest){json_text(&pull_args_shape, &(PullArgs){client->cursor, wait},
                                     ROLE_OWNER, client->pull_pool),
                           wait};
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

static const PullPage *read_page(Client *client, const char *body, GError **error)
{
    GArray *rows = client->staged.rows;
    guint earlier = rows->len;
    const PullPage *page = pull_read_page(body, client->pull_pool, rows, error);
    if (page && are_priced(rows, earlier, client->replica->actor.role, error))
        return page;
    client->paging = false;
    return NULL;
}

bool client_read_unread(Client *client, GError **error)
{
    g_autofree char *body = g_steal_pointer(&client->unread);
    return !body || read_page(client, body, error);
}

/* Begins the batch that takes in the pull, unless that is open already. */
static Txn *begin_taking(Client *client)
{
    const Replica *replica = client->replica;
    return client->staged.taken ? store_txn(replica->store, replica->site)
                                : replica_begin(replica, DB_WRITE);
}

bool client_take_early_rows(Client *client)
{
    Staged *staged = &client->staged;
    if (client->link != LINK_CONNECTING || client->base || !client->paging || !staged->reset ||
        staged->taken == staged->rows->len)
        return false;
    Txn *txn = begin_taking(client);
    if (!staged->taken && (site_get(txn) || replica_state(txn)->cursor)) {
        store_end(client->replica->store, NULL);
        return false;
    }
    replica_take_early(txn, staged);
    return true;
}

void client_drop_early_rows(Client *client)
{
    if (client->staged.taken)
        store_end(client->replica->store, NULL);
    client->staged.taken = 0;
}

/* Taking in rows would run a whole backlog again, so a probe that finds the server's history and
 * clock in order only opens the way for pushes. Should those get nowhere, the next one counts. */
static bool puts_off(Client *client, const PullPage *page)
{
    if (client->link >= LINK_CATCHING_UP || client->staged.reset || client->put_off)
        return false;
    Txn *txn = replica_begin(client->replica, DB_READ);
    bool is_better = replica_state(txn)->queued_at <= page->now && queue_has_backlog(txn);
    if (!store_end(client->replica->store, NULL) || !is_better)
        return false;
    client->put_off = true;
    client->paging = false;
    client->link = LINK_CATCHING_UP;
    return true;
}

static void apply(Client *client, const PullPage *last)
{
    Txn *txn = begin_taking(client);
    client->overtaken = g_strcmp0(replica_state(txn)->cursor, client->base) != 0;
    bool has_strays = !client->overtaken && replica_apply(txn, &client->staged, last);
    client->staged.taken = 0;
    /* In the same commit, since the strays are not pulled a second time. */
    if (has_strays && !inbox_knows_copy(txn))
        submit_mutation(txn, (Submitter){.store = client->replica->store, .is_chore = true},
                        &inbox_report_copy, "", client->pull_pool);
    bool drained = queue_is_empty(txn);
    if (!client_settle(client, DB_WRITE))
        return;
    client_forget_when_due(client);
    client->link = MAX(client->link, LINK_CATCHING_UP);
    client->level =
        !client->overtaken && !client->owes_pull && drained && !client_do_chores(client);
}

bool client_take_page(Client *client, const char *body, GError **error)
{
    if (!client_read_unread(client, error))
        return false;
    guint earlier = client->staged.rows->len;
    const PullPage *page = pull_peek_page(body, client->pull_pool);
    if (page && page->more)
        client->unread = g_strdup(body);
    else if (!(page = read_page(client, body, error)))
        return false;
    client->paging = page->more;
    if (page->reset) {
        client_drop_early_rows(client);
        g_array_remove_range(client->staged.rows, 0, earlier);
        client->staged.intact = page->intact && (client->staged.intact || !client->staged.reset);
    }
    client->staged.reset |= page->reset;
    client->staged.received_at = store_now(client->replica->store);
    client->heard_at = page->now;
    client->cursor = page->cursor;
    client->level = false;
    if (client->link == LINK_OFFLINE)
        client->link = LINK_CONNECTING;
    if (!puts_off(client, page) && !client->paging)
        apply(client, page);
    return true;
}
