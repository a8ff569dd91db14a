#include "server/writer.h"

#include "site/token.h"
#include "sync/txn.h"

#include <poll.h>

enum { BATCH_MUTATIONS = 2000 };

/* Rules compare deadlines with the time themselves, so these decide only when one is recorded. */
static const Time longest_sleep = 500, shortest_sleep = 20;

struct Writer {
    Store *store;
    Mailbox *calls, *done;
    GThread *thread;
};

static char stop_letter;

bool writer_is_unread(const Call *call)
{
    return call->route.kind == ROUTE_MUTATION && !call->mutations->len && !call->verdict.status;
}

static bool admit(Store *store, Call *call)
{
    Txn *txn = store_txn(store, call->route.site);
    const Actor *actor = token_actor(txn, secret_token_hash(call->token));
    if (!actor)
        return false;
    call->actor = txn->actor = *actor;
    return txn_may(txn, call->route.action);
}

/* A reader would look a token up afresh for each call, in pages that each commit makes stale. Here
 * one look serves all the calls that carry it. */
static void read_calls(Store *store, void *const *calls, guint count)
{
    store_begin(store, DB_READ);
    for (guint i = 0; i < count; i++)
        if (writer_is_unread(calls[i]) && admit(store, calls[i]))
            call_read(calls[i]);
    store_end(store, NULL);
}

static void run_calls(Writer *writer, void *const *calls, guint count)
{
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    for (guint first = 0, next = 0; next < count; first = next) {
        g_ptr_array_set_size(batch, 0);
        while (next < count && batch->len < BATCH_MUTATIONS)
            g_ptr_array_extend(batch, ((Call *)calls[next++])->mutations, NULL, NULL);
        engine_run(writer->store, (Mutation *const *)batch->pdata, batch->len);
        mailbox_post_all(writer->done, calls + first, next - first);
    }
}

/* Returns how long to leave them alone. */
static Time fire_deadlines(Writer *writer)
{
    g_autoptr(GHashTable) sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Time next = engine_fire_deadlines(writer->store, BATCH_MUTATIONS, sites);
    g_autoptr(GList) changed = g_hash_table_get_keys(sites);
    for (GList *at = changed; at; at = at->next) {
        Call *notice = call_new();
        notice->route.site = pool_text(notice->pool, at->data);
        mailbox_post(writer->done, notice);
    }
    Time pause = next - store_now(writer->store);
    return CLAMP(pause, shortest_sleep, longest_sleep);
}

static void *work(void *context)
{
    Writer *writer = context;
    Time deadlines_at = 0;
    for (bool stopping = false; !stopping;) {
        if (clock_steady() >= deadlines_at)
            deadlines_at = fire_deadlines(writer) + clock_steady();
        Time pause = deadlines_at - clock_steady();
        poll(&(struct pollfd){.fd = mailbox_fd(writer->calls), .events = POLLIN}, 1,
             (int)MAX(pause, 0));
        g_autoptr(GPtrArray) calls = mailbox_take(writer->calls);
        stopping = calls->len && calls->pdata[calls->len - 1] == &stop_letter;
        read_calls(writer->store, calls->pdata, calls->len - stopping);
        run_calls(writer, calls->pdata, calls->len - stopping);
    }
    return NULL;
}

Writer *writer_start(Store *store, Mailbox *done)
{
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){.store = store, .calls = mailbox_new(), .done = done};
    store_keep_history(store);
    writer->thread = g_thread_new("writer", work, writer);
    return writer;
}

Mailbox *writer_mailbox(const Writer *writer)
{
    return writer->calls;
}

void writer_stop(Writer *writer)
{
    mailbox_post(writer->calls, &stop_letter);
    g_thread_join(writer->thread);
    mailbox_free(writer->calls, NULL);
    store_free(writer->store);
    g_free(writer);
}
