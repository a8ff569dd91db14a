/* What a terminal of each role costs while nobody touches it, at the small arena and the large:
 * online; offline with a long queue; and online again, in the process that has sent that queue. */
#include "tests/screens/arena.h"
#include "tests/screens/typist.h"
#include "tests/support/load.h"
#include "tests/support/scene.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { SETTLE_SECONDS = 3, WATCHED_SECONDS = 10 };

typedef struct {
    Arena arena;
    Typist *typists[DUTIES];
} Rest;

static void watch_all(Rest *self, int seconds)
{
    for (double end = load_clock() + seconds; load_clock() < end;)
        for (Duty duty = 0; duty < DUTIES; duty++)
            typist_watch(self->typists[duty], 20);
}

static void measure(Rest *self, const char *title)
{
    double used[DUTIES];
    watch_all(self, SETTLE_SECONDS);
    double started_at = load_clock();
    for (Duty duty = 0; duty < DUTIES; duty++)
        used[duty] = load_cpu_seconds(typist_process(self->typists[duty]));
    watch_all(self, WATCHED_SECONDS);
    printf("  %-24s", title);
    for (Duty duty = 0; duty < DUTIES; duty++) {
        GPid process = typist_process(self->typists[duty]);
        printf(" %6.2f %4.1f",
               (load_cpu_seconds(process) - used[duty]) / (load_clock() - started_at) * 100,
               load_megabytes(process, "VmRSS:"));
    }
    putchar('\n');
}

static void start_all(Rest *self)
{
    for (Duty duty = 0; duty < DUTIES; duty++)
        self->typists[duty] = typist_start(self->arena.venue, self->arena.terminals[duty]);
}

static void stop_all(Rest *self)
{
    for (Duty duty = 0; duty < DUTIES; duty++)
        typist_stop(self->typists[duty]);
}

static bool has_sent_all(Rest *self, Duty duty)
{
    watch_all(self, 1);
    const Run *run =
        VENUE_USHER(self->arena.venue, self->arena.terminals[duty], "status", "--json");
    return !venue_number(run->json, "queued");
}

static void run(bool is_large)
{
    Rest self = {.arena = arena_new(is_large)};
    printf("%-26s", is_large ? "the large site" : "the small site");
    for (Duty duty = 0; duty < DUTIES; duty++) {
        arena_enrol(&self.arena, duty);
        printf(" %11s", arena_roles[duty]);
    }
    putchar('\n');
    start_all(&self);
    measure(&self, "online");
    stop_all(&self);

    venue_stop(self.arena.venue, SIGTERM);
    for (Duty duty = 0; duty < DUTIES; duty++)
        arena_queue(&self.arena, duty);
    start_all(&self);
    measure(&self, "offline, 10,000 queued");

    /* A kiosk sends at a guest's pace, which would take ten minutes. */
    SCENE_LIMIT_GUESTS(self.arena.venue, "guest_requests_per_second", "0");
    for (Duty duty = 0; duty < DUTIES; duty++)
        VENUE_WAIT(has_sent_all(&self, duty));
    measure(&self, "online, after sending");
    stop_all(&self);
    venue_free(self.arena.venue);
}

int main(void)
{
    setlinebuf(stdout);
    puts("A terminal at rest: % of a core, and MB resident");
    run(false);
    run(true);
    return 0;
}
