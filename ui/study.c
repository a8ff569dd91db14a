#include "ui/study.h"

#include "sync/txn.h"
#include "ui/app.h"

#include <poll.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

/* The moment spares a quick result a redraw that says it is coming. */
enum { MOMENT_MS = 1, QUICK_MICROSECONDS = 1500, BEARABLE_MICROSECONDS = 10000, REST_FACTOR = 20 };

/* The scholar's from when it is sent until it comes back by the mailbox. It lives in its pool. */
struct Inquiry {
    Pool *pool;
    StudyWork *work;
    const void *args;
    StudyTeller *tell;
    Actor actor;
    Time now, started_at;
    atomic_bool is_abandoned;
    bool is_back;

    const void *result;
    const char *refusal;
    int64_t version, microseconds;
};

struct Scholar {
    const Replica *replica;
    GThreadPool *thread;
    Mailbox *done;
};

static void free_inquiry(void *inquiry)
{
    pool_free(((Inquiry *)inquiry)->pool);
}

/* Unlike the clock, this does not depend on how busy the machine is. */
static int64_t microseconds_used(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
}

static void work_out(Inquiry *inquiry, Txn *txn)
{
    int64_t before = microseconds_used();
    txn_start_step(txn, inquiry->actor, ID_NONE, inquiry->now);
    inquiry->result = inquiry->work(txn, inquiry->args, inquiry->pool);
    inquiry->refusal = inquiry->result ? NULL : pool_text(inquiry->pool, txn->refusal.detail);
    txn_start_step(txn, inquiry->actor, ID_NONE, inquiry->now);
    inquiry->version = replica_version(txn);
    inquiry->microseconds = microseconds_used() - before;
}

static void serve(void *item, void *context)
{
    const Scholar *scholar = context;
    Inquiry *inquiry = item;
    g_autoptr(GError) error = NULL;
    /* So that waking it does not take the core from a redraw. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    if (!inquiry->is_abandoned) {
        work_out(inquiry, replica_begin(scholar->replica, DB_READ));
        store_end(scholar->replica->store, &error);
        store_shrink(scholar->replica->store);
    }
    if (error) {
        inquiry->result = NULL;
        inquiry->refusal =
            pool_printf(inquiry->pool, "The replica cannot be read: %s", error->message);
    }
    mailbox_post(scholar->done, inquiry);
}

Scholar *scholar_start(const Replica *replica)
{
    Scholar *scholar = g_new(Scholar, 1);
    *scholar = (Scholar){.replica = replica, .done = mailbox_new()};
    scholar->thread = g_thread_pool_new(serve, scholar, 1, TRUE, NULL);
    return scholar;
}

void scholar_stop(Scholar *scholar)
{
    g_thread_pool_free(scholar->thread, FALSE, TRUE);
    mailbox_free(scholar->done, free_inquiry);
    g_free(scholar);
}

int scholar_fd(const Scholar *scholar)
{
    return mailbox_fd(scholar->done);
}

void scholar_hear(App *app)
{
    g_autoptr(GPtrArray) done = mailbox_take(app->setup.scholar->done);
    for (guint i = 0; i < done->len; i++) {
        Inquiry *inquiry = done->pdata[i];
        inquiry->is_back = true;
        if (inquiry->tell)
            inquiry->tell(app, inquiry->result, inquiry->refusal);
        if (inquiry->tell || inquiry->is_abandoned)
            free_inquiry(inquiry);
    }
}

static Inquiry *new_inquiry(const App *app, StudyWork *work, const void *args, Pool *pool)
{
    Inquiry *inquiry = POOL_NEW(pool, Inquiry, 1);
    *inquiry = (Inquiry){.pool = pool,
                         .work = work,
                         .args = args,
                         .actor = *txn_actor(app->txn),
                         .now = txn_now(app->txn),
                         .started_at = clock_steady()};
    return inquiry;
}

void study_errand(App *app, StudyWork *work, const void *args, Pool *pool, StudyTeller *tell)
{
    Inquiry *inquiry = new_inquiry(app, work, args, pool);
    inquiry->tell = tell;
    g_thread_pool_push(app->setup.scholar->thread, inquiry, NULL);
}

static void take_in(Study *study)
{
    if (!study->running || !study->running->is_back)
        return;
    g_clear_pointer(&study->last, free_inquiry);
    Inquiry *last = study->running;
    *study = (Study){last->result, last->refusal, true, last, NULL};
}

static void wait_for_scholar(App *app, Study *study)
{
    poll(&(struct pollfd){scholar_fd(app->setup.scholar), POLLIN, 0}, 1, MOMENT_MS);
    scholar_hear(app);
    take_in(study);
}

static bool is_level(const App *app, const Study *study)
{
    return study->is_answered && study->last->version == replica_version(app->txn);
}

static void ask(App *app, Study *study, Question question, bool within_turn)
{
    Pool *pool = pool_new();
    study->running =
        new_inquiry(app, question.work, pool_copy(pool, question.args, question.size), pool);
    if (!within_turn) {
        g_thread_pool_push(app->setup.scholar->thread, study->running, NULL);
        return;
    }
    work_out(study->running, app->txn);
    study->running->is_back = true;
    take_in(study);
}

const void *study_follow(App *app, Study *study, Question question)
{
    take_in(study);
    if (study->running || is_level(app, study))
        return study->result;
    const Inquiry *last = study->last;
    if (!study->is_answered) {
        ask(app, study, question, false);
        wait_for_scholar(app, study);
    } else if (last->microseconds < QUICK_MICROSECONDS) {
        ask(app, study, question, true);
    } else if (clock_steady() >= last->started_at + last->microseconds * REST_FACTOR / 1000) {
        ask(app, study, question, false);
    }
    return study->result;
}

/* The scholar may be busy with something long, so what is waited for is done here. */
static const void *answer_now(App *app, Study *study, Question question)
{
    study_reopen(study);
    ask(app, study, question, true);
    return study->result;
}

const void *study_need(App *app, Study *study, Question question)
{
    take_in(study);
    return (study->is_answered ? study_follow : answer_now)(app, study, question);
}

const void *study_await(App *app, Study *study, Question question)
{
    take_in(study);
    if (study->is_answered && !is_level(app, study) &&
        study->last->microseconds < BEARABLE_MICROSECONDS)
        return answer_now(app, study, question);
    return study_need(app, study, question);
}

void study_reopen(Study *study)
{
    if (study->running && study->running->is_back)
        free_inquiry(study->running);
    else if (study->running)
        study->running->is_abandoned = true;
    study->running = NULL;
    study->is_answered = false;
}

void study_clear(Study *study)
{
    study_reopen(study);
    g_clear_pointer(&study->last, free_inquiry);
    *study = (Study){0};
}
