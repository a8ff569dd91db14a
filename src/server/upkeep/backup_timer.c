#include "server/upkeep/backup_timer.h"

#include "server/upkeep/backup.h"
#include "server/upkeep/backup_status.h"

#include <sys/resource.h>
#include <unistd.h>

enum { NICENESS = 10 };

/* A server that has just started has terminals to catch up first. */
static const Time start_pause = MINUTES(1), retry_pause = MINUTES(5);

struct BackupTimer {
    const Config *config;
    GThread *thread;
    GAsyncQueue *bell;
    atomic_bool stop;
};

static Time first_pause(const Config *config)
{
    g_autoptr(Pool) pool = pool_new();
    Time period = config->backup.period;
    Time left = backup_status(config, pool).good_at + period - clock_now();
    return MIN(period, MAX(left, start_pause));
}

/* Returns the pause until the next. */
static Time back_up(BackupTimer *self)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GError) error = NULL;
    BackupJob job = {.only_if_changed = true, .stop = &self->stop};
    Time began = clock_steady(), period = self->config->backup.period;
    bool done = backup_run(self->config, &job, pool, &error);
    Time took = clock_steady() - began;
    if (job.made)
        g_message("backed up to %s in %.1f s", job.made, (double)took / 1000);
    if (!done && !self->stop)
        g_message("the backup failed: %s", error->message);
    return MAX((done ? period : MIN(period, retry_pause)) - took, took);
}

static void *run(void *context)
{
    BackupTimer *self = context;
    setpriority(PRIO_PROCESS, (id_t)gettid(), MAX(NICENESS, getpriority(PRIO_PROCESS, 0)));
    for (Time pause = first_pause(self->config);
         !g_async_queue_timeout_pop(self->bell, (guint64)pause * 1000);)
        pause = back_up(self);
    return NULL;
}

BackupTimer *backup_timer_start(const Config *config)
{
    if (config->store || !config->backup.period)
        return NULL;
    BackupTimer *self = g_new(BackupTimer, 1);
    *self = (BackupTimer){.config = config, .bell = g_async_queue_new()};
    self->thread = g_thread_new("backup", run, self);
    return self;
}

void backup_timer_stop(BackupTimer *self)
{
    self->stop = true;
    g_async_queue_push(self->bell, self);
    g_thread_join(self->thread);
    g_async_queue_unref(self->bell);
    g_free(self);
}
