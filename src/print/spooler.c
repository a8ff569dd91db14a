#include "print/spooler.h"

#include "print/port.h"
#include "print/render.h"
#include "print/spool.h"

#include <signal.h>

static const guint64 retry_microseconds = 3UL * G_USEC_PER_SEC;

typedef enum { JOB_RUN, JOB_ADD, JOB_SEND, JOB_DRAWER, JOB_AGAIN, JOB_DROP, JOB_STOP } JobKind;

typedef struct {
    JobKind kind;
    GPtrArray *slips;
    Time posted_at; /* by clock_steady() */
} Job;

struct Spooler {
    char *folder;
    GAsyncQueue *jobs;
    GThread *thread;
    gint interrupted; /* a job waits, and slips must reach the disk before others are sent */
    bool is_tidy;

    GMutex lock; /* guards the rest */
    SpoolerState state;
    char *summary;
    size_t unfinished;
};

static bool send_now(const Printer *printer, const GPtrArray *slips, size_t *sent, GError **error)
{
    g_autoptr(Port) port = port_open(printer, error);
    bool sound = port && port_is_ready(port, error);
    for (guint i = 0; sound && i < slips->len; i++) {
        const Printout *slip = slips->pdata[i];
        if (slip->is_receipt && printer_is(printer, PRINTER_RECEIPT, "no"))
            continue;
        g_autoptr(GString) bytes = g_string_new(NULL);
        render_slip(bytes, printer, slip->lines->str, false);
        sound = port_send(port, bytes, error);
        *sent += sound;
    }
    return sound;
}

/* The drawer needs no paper, so the printer is not asked first. */
static bool open_drawer(const Printer *printer, Time asked_at, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    render_drawer(bytes, printer);
    if (!bytes->len || clock_steady() - asked_at >= SPOOL_FRESH_FOR)
        return true;
    g_autoptr(Port) port = port_open(printer, error);
    return port && port_send(port, bytes, error);
}

static bool carry_out(Spooler *spooler, Spool *spool, const Printer *printer, Job job,
                      size_t *added, GError **error)
{
    if (!spooler->is_tidy)
        spool_tidy(spool);
    spooler->is_tidy = true;
    if ((job.kind == JOB_ADD && !spool_add(spool, printer, job.slips, added, error)) ||
        (job.kind == JOB_SEND && !send_now(printer, job.slips, added, error)) ||
        (job.kind == JOB_DRAWER && !open_drawer(printer, job.posted_at, error)) ||
        (job.kind == JOB_AGAIN && !spool_again(spool, error)) ||
        (job.kind == JOB_DROP && !spool_drop(spool, error)))
        return false;
    return g_async_queue_length(spooler->jobs) > 0 ||
           spool_run(spool, printer, &spooler->interrupted, error);
}

/* Returns whether slips are left waiting. */
static bool work(Spooler *spooler, Job job, bool was_posted)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GError) fault = NULL;
    Printer printer;
    bool is_set =
        printer_load(spooler->folder, pool, &printer, &fault) && printer_is_spooled(&printer);
    g_autoptr(Spool) spool = is_set ? spool_open(spooler->folder, &fault) : NULL;
    size_t added = 0;
    g_atomic_int_set(&spooler->interrupted, false);
    if (spool)
        carry_out(spooler, spool, &printer, job, &added, &fault);
    SpoolState left = spool ? spool_state(spool, fault, pool)
                            : (SpoolState){.summary = fault ? fault->message : NULL};

    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&spooler->lock);
    SpoolerState *state = &spooler->state;
    state->has_printer = is_set || fault;
    state->needs_clerk = fault || left.doubts;
    state->is_news = state->needs_clerk && (state->is_news || job.slips ||
                                            g_strcmp0(left.summary, spooler->summary) != 0);
    state->printed = job.slips ? added : state->printed;
    state->waiting = left.waiting;
    state->doubts = left.doubts;
    g_free(spooler->summary);
    spooler->summary = g_strdup(left.summary);
    spooler->unfinished -= was_posted;
    return left.waiting;
}

static void *run(void *context)
{
    Spooler *spooler = context;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    for (bool waits = false;;) {
        g_autofree Job *job = waits ? g_async_queue_timeout_pop(spooler->jobs, retry_microseconds)
                                    : g_async_queue_pop(spooler->jobs);
        if (job && job->kind == JOB_STOP)
            return NULL;
        waits = work(spooler, job ? *job : (Job){.kind = JOB_RUN}, job);
        if (job && job->slips)
            g_ptr_array_unref(job->slips);
    }
}

static void post(Spooler *spooler, JobKind kind, GPtrArray *slips)
{
    g_mutex_lock(&spooler->lock);
    spooler->unfinished++;
    g_mutex_unlock(&spooler->lock);
    g_atomic_int_set(&spooler->interrupted, true);
    g_async_queue_push(spooler->jobs, g_memdup2(&(Job){kind, slips, clock_steady()}, sizeof(Job)));
}

Spooler *spooler_start(const char *folder)
{
    Spooler *spooler = g_new0(Spooler, 1);
    spooler->folder = g_strdup(folder);
    spooler->jobs = g_async_queue_new();
    g_mutex_init(&spooler->lock);
    post(spooler, JOB_RUN, NULL);
    spooler->thread = g_thread_new("spooler", run, spooler);
    return spooler;
}

void spooler_stop(Spooler *spooler)
{
    post(spooler, JOB_STOP, NULL);
    g_thread_join(spooler->thread);
    g_async_queue_unref(spooler->jobs);
    g_mutex_clear(&spooler->lock);
    g_free(spooler->summary);
    g_free(spooler->folder);
    g_free(spooler);
}

const char *spooler_folder(const Spooler *spooler)
{
    return spooler->folder;
}

void spooler_add(Spooler *spooler, GPtrArray *slips)
{
    post(spooler, JOB_ADD, slips);
}

void spooler_send(Spooler *spooler, GPtrArray *slips)
{
    post(spooler, JOB_SEND, slips);
}

void spooler_open_drawer(Spooler *spooler)
{
    post(spooler, JOB_DRAWER, NULL);
}

void spooler_retry(Spooler *spooler, bool again)
{
    post(spooler, again ? JOB_AGAIN : JOB_RUN, NULL);
}

void spooler_drop(Spooler *spooler)
{
    post(spooler, JOB_DROP, NULL);
}

SpoolerState spooler_state(Spooler *spooler, Pool *pool)
{
    g_mutex_lock(&spooler->lock);
    SpoolerState state = spooler->state;
    state.is_busy = spooler->unfinished;
    state.summary = pool_text(pool, spooler->summary);
    g_mutex_unlock(&spooler->lock);
    return state;
}

void spooler_told(Spooler *spooler)
{
    g_mutex_lock(&spooler->lock);
    spooler->state.is_news = false;
    g_mutex_unlock(&spooler->lock);
}
