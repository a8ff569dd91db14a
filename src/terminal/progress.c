#include "terminal/progress.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 500, TICK_MILLISECONDS = 100 };

struct Progress {
    const char *words;
    GThread *thread;
    GAsyncQueue *end;
};

static void *show(void *context)
{
    const Progress *progress = context;
    Time start = clock_steady();
    bool is_shown = false;
    while (!g_async_queue_timeout_pop(progress->end, TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND)) {
        Time spent = clock_steady() - start;
        is_shown = spent >= QUIET_MILLISECONDS;
        if (is_shown)
            fprintf(stderr, "\r%c %s (%.1f s)\033[K", "|/-\\"[spent / TICK_MILLISECONDS % 4],
                    progress -> words, (double)spent / 1000);
    }
    if (is_shown)
        fputs("\r\033[K", stderr);
    return NULL;
}

Progress *progress_start(const char *words)
{
    Progress *progress = g_new(Progress, 1);
    *progress = (Progress){.words = words, .end = g_async_queue_new()};
    if (isatty(STDERR_FILENO))
        progress->thread = g_thread_new("progress", show, progress);
    return progress;
}

void progress_end(Progress *progress)
{
    g_async_queue_push(progress->end, progress);
    if (progress->thread)
        g_thread_join(progress->thread);
    g_async_queue_unref(progress->end);
    g_free(progress);
}
