#include "server/writer.h"

#include "server/credentials.h"
#include "server/meter.h"
#include "server/turns.h"
#include "sync/timekeeper.h"

#include <poll.h>

/* Deadlines and calls take turns, so a call waits for at most one batch of them. */
enum { BATCH_MUTATIONS = 2000, BATCH_DEADLINES = 500 };

/* Rules compare deadlines with the time themselves, so these decide only when one is recorded. */
static const Time longest_sleep = 500, shortest_sleep = 20;

/* A commit may have set a deadline sooner than any that was known. */
static const Time sleep_after_commit = 40;

/* How long a call waits for a site that another node has locked. A stuck one loses it sooner. */
static const Time lock_patience = SECONDS(5);

struct Writer {
    Store *store;
    Turns *turns;
    Mailbox *calls, *done;
    GThread *thread;
};

static char stop_letter;

bool writer_is_unread(const Call *call)
{
    return call->route.kind == ROUTE_MUTATION && !call->mutations->len && !call->verdict.status;
}

/* A reader would look a token up afresh for each call, in pages that each commit makes stale. Here
 * one look serves all the calls that carry it. */
static void read_calls(Store *store, void *const *calls, guint count)
{
    store_begin(store, DB_READ);
    for (guint i = 0; i < count; i++)
        if (writer_is_unread(calls[i]) && !credentials_check(store, calls[i]))
            call_read(calls[i]);
    store_end(store, NULL);
}

static void refuse_as_busy(Call *call)
{
    meter_refusal(LIMIT_WRITER);
    call->verdict = verdict_refuse(call->pool, &reason_unavailable, "The site is too busy.");
}

/* Overwrites the array. */
static void hand_back(Writer *writer, void **calls, guint count)
{
    guint for_loop = 0;
    for (guint i = 0; i < count; i++) {
        Call *call = calls[i];
        if (call->returns_to)
            mailbox_post(call->returns_to, call);
        else
            calls[for_loop++] = call;
    }
    mailbox_post_all(writer->done, calls, for_loop);
}

static void line_up(Writer *writer, void *const *calls, guint count)
{
    Time until = clock_steady() + lock_patience;
    for (guint i = 0; i < count; i++) {
        Call *call = calls[i];
        call->waits_until = until;
        if (call->mutations->len && turns_add(writer->turns, call))
            continue;
        if (call->mutations->len)
            refuse_as_busy(call);
        hand_back(writer, (void *[]){call}, 1);
    }
}

/* The mutations of one call run in order, so the last tells of them all. */
static bool lacks_verdict(const Call *call)
{
    return !((const Mutation *)call->mutations->pdata[call->mutations->len - 1])->verdict.status;
}

static void run_turn(Writer *writer)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    turns_take(writer->turns, BATCH_MUTATIONS, calls);
    for (guint i = 0; i < calls->len; i++)
        g_ptr_array_extend(batch, ((Call *)calls->pdata[i])->mutations, NULL, NULL);
    int64_t began = g_get_monotonic_time();
    engine_run(writer->store, (Mutation *const *)batch->pdata, batch->len);
    meter_turn(batch->len, g_get_monotonic_time() - began, turns_count(writer->turns));
    for (guint i = calls->len; i > 0; i--) {
        Call *call = calls->pdata[i - 1];
        if (lacks_verdict(call) && clock_steady() < call->waits_until)
            turns_put_back(writer->turns, g_ptr_array_steal_index(calls, i - 1));
        else if (lacks_verdict(call))
            refuse_as_busy(call);
    }
    hand_back(writer, calls->pdata, calls->len);
}

/* Returns how long to leave them alone. */
static Time fire_deadlines(Writer *writer)
{
    g_autoptr(GHashTable) sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Time next = engine_fire_deadlines(writer->store, BATCH_DEADLINES, sites);
    call_post_notices(sites, writer->done);
    Time pause = next - store_now(writer->store);
    Time longest = g_hash_table_size(sites) ? sleep_after_commit : longest_sleep;
    return pause <= 0 ? 0 : CLAMP(pause, shortest_sleep, longest);
}

static void *work(void *context)
{
    Writer *writer = context;
    Time deadlines_at = 0;
    for (bool stopping = false; !stopping || !turns_are_empty(writer->turns);) {
        if (clock_steady() >= deadlines_at)
            deadlines_at = fire_deadlines(writer) + clock_steady();
        Time pause = turns_are_empty(writer->turns) ? deadlines_at - clock_steady() : 0;
        poll(&(struct pollfd){.fd = mailbox_fd(writer->calls), .events = POLLIN}, 1,
             (int)MAX(pause, 0));
        g_autoptr(GPtrArray) calls = mailbox_take(writer->calls);
        stopping |= g_ptr_array_remove(calls, &stop_letter);
        read_calls(writer->store, calls->pdata, calls->len);
        line_up(writer, calls->pdata, calls->len);
        if (!turns_are_empty(writer->turns))
            deadlines_at = MIN(deadlines_at, clock_steady() + sleep_after_commit);
        run_turn(writer);
    }
    return NULL;
}

Writer *writer_start(Store *store, Mailbox *done)
{
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){.store = store, .turns = turns_new(), .calls = mailbox_new(), .done = done};
    store_keep_history(store);
    timekeeper_watch(store_keeper(store), store);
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
    turns_free(writer->turns);
    store_free(writer->store);
    g_free(writer);
}
