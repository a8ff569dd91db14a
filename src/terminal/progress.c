#include "terminal/progress.h"

#include "base/clock.h"
#include "base/text.h"

#include <stdio.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 500, TICK_MILLISECONDS = 100 };

struct Progress {
    GThread *thread;
    GAsyncQueue *words; /* an empty text ends the thread */
};

static void *show(void *words)
{
    g_autofree char *doing = g_strdup("Working");
    Time start = clock_steady();
    bool is_shown = false;
    while (*doing) {
        Time spent = clock_steady() - start;
        is_shown = spent >= QUIET_MILLISECONDS;
        if (is_shown)
            fprintf(stderr, "\r%c %s (%.1f s)\033[K", "|/-\\"[spent / TICK_MILLISECONDS % 4], doing,
                    (double)spent / 1000);
        char *next = g_async_queue_timeout_pop(words, TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
        if (next) {
            g_free(doing);
            doing = next;
        }
    }
    if (is_shown)
        fputs("\r\033[K", stderr);
    return NULL;
}

Progress *progress_start(void)
{
    Progress *progress = g_new0(Progress, 1);
    progress->words = g_async_queue_new_full(g_free);
    if (isatty(STDERR_FILENO))
        progress->thread = g_thread_new("progress", show, progress->words);
    return progress;
}

void progress_say(Progress *progress, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *words = g_strdup_vprintf(format, values);
    va_end(values);
    g_async_queue_push(progress->words, text_printable(words));
}

void progress_end(Progress *progress)
{
    g_async_queue_push(progress->words, g_strdup(""));
    if (progress->thread)
        g_thread_join(progress->thread);
    g_async_queue_unref(progress->words);
    g_free(progress);
}
