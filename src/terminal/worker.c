#include "terminal/worker.h"

#include "terminal/session.h"
#include "terminal/signals.h"
#include "ui/messages.h"

/* A link that hangs while nothing is being sent is noticed this long after, plus the patience. */
enum { PULL_WAIT_SECONDS = 5 };

static const Time parting_time = 500, rests_after = SECONDS(1);

struct Worker {
    Session *session;
    Mailbox *requests, *news;
    GHashTable *awaited; /* mutation id -> the number of its request */
    GThread *thread;
    Time busy_at;
};

static Request stop_request;

static void tell(Worker *worker, unsigned number, Answer answer)
{
    const Client *client = session_client(worker->session);
    Pool *pool = pool_new();
    News news = {.pool = pool, .link = client_link(client), .number = number, .answer = answer};
    news.answer.verdict.body = pool_text(pool, answer.verdict.body);
    if (client_trouble(client))
        news.trouble = *(Refusal *)shape_copy(&refusal_shape, client_trouble(client), pool);
    mailbox_post(worker->news, pool_copy(pool, &news, sizeof news));
}

static void hear(void *context, Answer answer)
{
    Worker *worker = context;
    const unsigned *number = g_hash_table_lookup(worker->awaited, &answer.mutation);
    if (number)
        tell(worker, *number, answer);
    g_hash_table_remove(worker->awaited, &answer.mutation);
}

/* False when one of them says to stop. */
static bool take_requests(Worker *worker)
{
    g_autoptr(GPtrArray) requests = mailbox_take(worker->requests);
    for (guint i = 0; i < requests->len; i++) {
        Request *request = requests->pdata[i];
        worker->busy_at = clock_steady();
        if (request == &stop_request)
            return false;
        Answer answer = client_submit_as(session_client(worker->session), request->crew,
                                         request->type, request->args, request->pool);
        if (answer.kind == ANSWER_AWAITED)
            g_hash_table_insert(worker->awaited, g_memdup2(&answer.mutation, sizeof(Id)),
                                g_memdup2(&request->number, sizeof request->number));
        else
            tell(worker, request->number, answer);
        pool_free(request->pool);
    }
    return true;
}

/* Attempts to reconnect count as rest, or a terminal without a server would have none. */
static void step(Worker *worker, LinkState told)
{
    const Client *client = session_client(worker->session);
    if (session_step(worker->session, mailbox_fd(worker->requests)) ||
        client_link(client) != told) {
        tell(worker, 0, (Answer){0});
        worker->busy_at = client_link(client) == LINK_OFFLINE ? worker->busy_at : clock_steady();
    } else if (clock_steady() - worker->busy_at > rests_after) {
        store_shrink(session_replica(worker->session)->store);
        worker->busy_at = clock_steady();
    }
}

static void *work(void *context)
{
    Worker *worker = context;
    const Client *client = session_client(worker->session);
    signals_block_all();
    for (LinkState told = LINK_CONNECTING; take_requests(worker); told = client_link(client))
        step(worker, told);
    Time until = clock_steady() + parting_time;
    while (client_link(client) == LINK_ONLINE && !client_is_level(client) && clock_steady() < until)
        session_step(worker->session, -1);
    return NULL;
}

Worker *worker_start(const Identity *identity, Mailbox *requests, Mailbox *news, GError **error)
{
    g_autofree Worker *worker = g_new0(Worker, 1);
    worker->session = session_open(identity, PULL_WAIT_SECONDS, hear, worker, error);
    if (!worker->session)
        return NULL;
    worker->requests = requests;
    worker->news = news;
    worker->awaited = g_hash_table_new_full(id_hash, id_equal_at, g_free, g_free);
    worker->thread = g_thread_new("worker", work, worker);
    return g_steal_pointer(&worker);
}

void worker_stop(Worker *worker)
{
    mailbox_post(worker->requests, &stop_request);
    g_thread_join(worker->thread);
    session_close(worker->session);
    g_hash_table_unref(worker->awaited);
    g_free(worker);
}
