#include "server/readers.h"

#include "files/upload.h"
#include "server/credentials.h"
#include "server/meter.h"
#include "server/post/callback.h"
#include "server/upkeep/health.h"
#include "sync/pull.h"
#include "sync/txn.h"

#include <sys/resource.h>
#include <unistd.h>

enum { READER_COUNT = 3, MAX_PUBLIC_WAITING = 512, MAX_BULK_WAITING = 64, PUBLIC_NICENESS = 10 };

struct Readers {
    GThread *threads[READER_COUNT];
    int count;
    Readers *public;     /* for guests, so that no till waits behind them; or NULL */
    Readers *bulk;       /* for files and large bodies, which take much memory to read; or NULL */
    GAsyncQueue *calls;  /* the Readers itself in it stops a thread */
    GAsyncQueue *stores; /* the one used last comes first, since its views are warm */
    Mailbox *writer, *done;
    const Carriers *carriers;
};

/* Checked again each time that a waiting pull wakes, so that revoking a token ends it. */
static void authenticate(Store *store, Call *call)
{
    const Refusal *refusal = credentials_check(store, call);
    if (refusal)
        call->verdict = verdict_of_refusal(refusal, call->pool);
}

/* 200 opens the stream. 204 tells a browser that has had all to stop connecting again. */
static Verdict start_stream(Txn *txn, Call *call)
{
    const Stream *stream = call->route.stream;
    bool is_of_row = call->route.action == &stream->of_row;
    if (!txn->head.row.version)
        return engine_no_such_site(txn, call->pool);
    if (is_of_row && !txn_need(txn, stream->table, ((const ById *)call->args)->id))
        return verdict_of_refusal(&txn->refusal, call->pool);
    News *news = call->news = POOL_NEW(call->pool, News, 1);
    *news = (News){.stream = stream,
                   .row = is_of_row ? ((const ById *)call->args)->id : ID_NONE,
                   .max_bytes = NEWS_RECORD_BYTES,
                   .mark = news_parse_mark(call->last_event_id)};
    news_read(txn, news, call->pool);
    return (Verdict){news->is_over && !news->events.count ? 204 : 200, ""};
}

static void answer(Store *store, Call *call)
{
    Txn *txn = store_txn(store, call->route.site);
    if (call->route.kind == ROUTE_QUERY) {
        call->verdict = engine_query(txn, call->actor, call->route.action, call->args, call->pool);
        return;
    }
    if (call->route.kind == ROUTE_STREAM) {
        call->verdict = start_stream(txn, call);
        return;
    }
    txn->actor = call->actor;
    const PullArgs *args = call->args;
    call->verdict =
        (Verdict){200, pull_write_page(txn, args->cursor, PULL_PAGE_ROWS, call->pool, &call->idle)};
}

/* Opening a Txn reads from the store. */
static void check_health(Store *store, Call *call)
{
    const Key *key = txn_key(store_txn(store, ""));
    call->verdict = (Verdict){200, health_answer(key, call->query, call->pool)};
}

/* The catalogue, which is the same for every caller. A site's own public answers tell the time. */
static bool is_for_all(const Action *query)
{
    return query->is_public && g_str_has_prefix(query->route, "/v1");
}

static void serve(Readers *readers, Call *call)
{
    bool is_read = call->route.kind == ROUTE_QUERY || call->route.kind == ROUTE_PULL ||
                   call->route.kind == ROUTE_STREAM;
    g_autoptr(GError) error = NULL;
    Store *store = g_async_queue_pop(readers->stores);
    call->verdict = (Verdict){0};
    call->idle = false;
    store_begin(store, DB_READ);
    if (call->route.kind == ROUTE_HEALTH)
        check_health(store, call);
    else if (call->route.kind == ROUTE_CALLBACK)
        callback_read(call, store, readers->carriers);
    else if (call->route.action->is_public && is_read)
        call_set_actor(call, ACTOR_ANYONE);
    else
        authenticate(store, call);
    if (!call->verdict.status && is_read && !call->args)
        call_read(call);
    if (!call->verdict.status && is_read)
        answer(store, call);
    if (call->route.kind == ROUTE_QUERY && is_for_all(call->route.action))
        call->reply.cache_control = "public, max-age=0, s-maxage=5";
    if (!store_end(store, &error)) {
        store_log_failure(store, call->route.action->name, error);
        call->verdict = verdict_of_error(error, call->pool);
        call->idle = false;
    }
    g_async_queue_push_front(readers->stores, store);

    /* What is left is for the writer, and its body is read without holding a store. */
    if (!call->verdict.status && call->route.kind != ROUTE_CALLBACK)
        call_read(call);
    mailbox_post(call->verdict.status ? readers->done : readers->writer, call);
}

static void run_errand(Readers *readers, Call *call)
{
    g_autoptr(GError) error = NULL;
    Store *store = g_async_queue_pop(readers->stores);
    store_begin(store, DB_READ);
    call->errand.run(store_txn(store, call->route.site), call);
    if (!store_end(store, &error))
        call->verdict = verdict_of_error(error, call->pool);
    g_async_queue_push_front(readers->stores, store);
    mailbox_post(readers->done, call);
}

static void *work(void *context)
{
    Readers *readers = context;
    for (void *call; (call = g_async_queue_pop(readers->calls)) != readers;)
        if (((Call *)call)->errand.run)
            run_errand(readers, call);
        else
            serve(readers, call);
    return NULL;
}

/* On Linux each thread has a priority of its own. */
static void *work_humbly(void *context)
{
    id_t thread = (id_t)gettid();
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + PUBLIC_NICENESS);
    return work(context);
}

static Readers *start(const Config *config, const char *name, int count, GThreadFunc run,
                      Mailbox *writer, Mailbox *done, GError **error)
{
    g_autoptr(GAsyncQueue) stores = g_async_queue_new_full((GDestroyNotify)store_free);
    for (int i = 0; i < count; i++) {
        Store *store = config_new_store(config, DB_OPEN_READER, error);
        if (!store)
            return NULL;
        g_async_queue_push(stores, store);
    }
    Readers *readers = g_new(Readers, 1);
    *readers = (Readers){.count = count,
                         .calls = g_async_queue_new(),
                         .stores = g_steal_pointer(&stores),
                         .writer = writer,
                         .done = done,
                         .carriers = &config->carriers};
    for (int i = 0; i < readers->count; i++)
        readers->threads[i] = g_thread_new(name, run, readers);
    return readers;
}

Readers *readers_start(const Config *config, Mailbox *writer, Mailbox *done, GError **error)
{
    Readers *readers = start(config, "reader", READER_COUNT, work, writer, done, error);
    if (readers)
        readers->public = start(config, "guest reader", 1, work_humbly, writer, done, error);
    if (readers && readers->public)
        readers->bulk = start(config, "bulk reader", 1, work, writer, done, error);
    if (readers && !readers->bulk)
        g_clear_pointer(&readers, readers_stop);
    return readers;
}

static void post_unless_full(Readers *readers, Call *call, int most_waiting)
{
    if (g_async_queue_length(readers->calls) < most_waiting) {
        g_async_queue_push(readers->calls, call);
        return;
    }
    meter_refusal(LIMIT_READERS);
    call->verdict = verdict_refuse(call->pool, &reason_unavailable, "The server is busy.");
    mailbox_post(readers->done, call);
}

void readers_post(Readers *readers, Call *call)
{
    if (call->is_guest)
        post_unless_full(readers->public, call, MAX_PUBLIC_WAITING);
    else if (call->size > CALL_MAX_JSON_BYTES || upload_reader(call->route.mutation))
        post_unless_full(readers->bulk, call, MAX_BULK_WAITING);
    else
        g_async_queue_push(readers->calls, call);
}

size_t readers_waiting(const Readers *readers, bool of_guests)
{
    int length = g_async_queue_length((of_guests ? readers->public : readers)->calls);
    return (size_t)MAX(length, 0);
}

void readers_stop(Readers *readers)
{
    g_clear_pointer(&readers->public, readers_stop);
    g_clear_pointer(&readers->bulk, readers_stop);
    for (int i = 0; i < readers->count; i++)
        g_async_queue_push(readers->calls, readers);
    for (int i = 0; i < readers->count; i++)
        g_thread_join(readers->threads[i]);
    g_async_queue_unref(readers->calls);
    g_async_queue_unref(readers->stores);
    g_free(readers);
}
