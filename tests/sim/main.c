/* Without options, the fixed seeds as a cmocka report. See docs/simulation.md. */
#include "tests/sim/findings.h"
#include "tests/sim/memory_log.h"
#include "tests/sim/sim.h"

#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { FIXED_SEEDS = 24, SEEDS_A_REPORT = 50, MAX_FAILURES = 50 };

static const char memory_folder[] = "/dev/shm";

/* Written beforehand, since a signal handler cannot format. */
static char how_to_repeat[100];

static void say_how_to_repeat(int signal_number)
{
    if (write(STDERR_FILENO, how_to_repeat, strlen(how_to_repeat)) >= 0 && signal_number)
        raise(signal_number);
}

static Outcome run(guint32 seed, bool tracing)
{
    g_snprintf(how_to_repeat, sizeof how_to_repeat,
               "Seed %u failed. To repeat: make sim SEED=%u%s\n", seed, seed,
               sim_always_restores ? " RESTORES=1" : "");
    struct sigaction once = {.sa_handler = say_how_to_repeat, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGABRT, &once, NULL);
    sigaction(SIGSEGV, &once, NULL);
    sigaction(SIGTRAP, &once, NULL);
    Outcome outcome = sim_run(seed, tracing);
    memory_log_forget();
    if (outcome.failure[0]) {
        fprintf(stderr, "%s\n", outcome.failure);
        say_how_to_repeat(0);
    }
    return outcome;
}

static void the_promises_hold_for_the_fixed_seeds(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 1; seed <= FIXED_SEEDS; seed++)
        assert_false(run(seed, false).failure[0]);
}

static void a_seed_gives_the_same_run_whatever_ran_before(void **state G_GNUC_UNUSED)
{
    Id cinema = run(1, false).digest, restaurant = run(4, false).digest;
    Id sale = run(5, false).digest;
    assert_false(id_equal(cinema, restaurant));
    assert_true(id_equal(cinema, run(1, false).digest));
    assert_true(id_equal(restaurant, run(4, false).digest));
    assert_true(id_equal(sale, run(5, false).digest));
}

static int run_fixed(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_promises_hold_for_the_fixed_seeds),
        cmocka_unit_test(a_seed_gives_the_same_run_whatever_ran_before),
    };
    return findings_run() + cmocka_run_group_tests(tests, NULL, NULL);
}

/* Shared by the processes of a long run, each of which takes the next seed. */
typedef struct {
    guint32 first;
    int64_t wanted, started;
    atomic_uint taken, held, failures;
    atomic_int_least64_t mutations; /* of the seeds that held */
    guint32 failed[MAX_FAILURES];
} Tally;

static Tally *tally;

static void note_failure(guint32 seed)
{
    unsigned at = tally->failures++;
    if (at < MAX_FAILURES)
        tally->failed[at] = seed;
}

static void report(void)
{
    unsigned failures = tally->failures;
    printf("%u seeds from %u: %" PRId64 " mutations in %" PRId64 " s, and %s",
           tally->held + failures, tally->first, (int64_t)tally->mutations,
           (g_get_monotonic_time() - tally->started) / G_USEC_PER_SEC,
           failures ? "these failed:" : "every check held");
    for (unsigned i = 0; i < MIN(failures, MAX_FAILURES); i++)
        printf(" %u", tally->failed[i]);
    printf("\n");
}

static bool wants_more(void)
{
    return tally->failures < MAX_FAILURES && tally->mutations < tally->wanted;
}

/* Keeps the seed that is running where a parent can see it. */
static void take_seeds(guint32 *seed, bool tracing)
{
    do {
        *seed = tally->first + tally->taken++;
        Outcome outcome = run(*seed, tracing);
        if (outcome.failure[0]) {
            note_failure(*seed);
            continue;
        }
        tally->mutations += outcome.mutations;
        if (++tally->held % SEEDS_A_REPORT == 0)
            report();
    } while (wants_more());
}

static void *shared(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    g_assert(memory != MAP_FAILED);
    return memory;
}

typedef struct {
    pid_t process;
    guint32 seed;
} Job;

static void start(Job *job)
{
    pid_t child = fork();
    g_assert(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        take_seeds(&job->seed, false);
        exit(0);
    }
    job->process = child;
}

/* A process that crashes has failed its seed, and another takes its place. */
static void take_seeds_in_children(int count)
{
    Job *jobs = shared(sizeof(Job) * (size_t)count);
    for (int i = 0; i < count; i++)
        start(&jobs[i]);
    int status;
    for (pid_t ended; (ended = wait(&status)) > 0;)
        for (int i = 0; i < count; i++) {
            if (!status || jobs[i].process != ended)
                continue;
            note_failure(jobs[i].seed);
            if (wants_more())
                start(&jobs[i]);
        }
}

static int run_seeds(guint32 first, int64_t wanted, int jobs, bool tracing)
{
    tally = shared(sizeof *tally);
    *tally = (Tally){.first = first, .wanted = wanted, .started = g_get_monotonic_time()};
    if (wanted && !tracing)
        take_seeds_in_children(MAX(jobs, 1));
    else
        take_seeds(&first, tracing);
    report();
    return tally->failures > 0;
}

static void ignore(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                   const char *message G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
}

int main(int argc, char **argv)
{
    int seed = 0, jobs = 1;
    gint64 mutations = 0;
    gboolean tracing = FALSE, restores = FALSE;
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Run this seed, or start from it", "N"},
        {"mutations", 0, 0, G_OPTION_ARG_INT64, &mutations, "Run seeds until so many ran", "N"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &jobs, "Share those among so many processes", "N"},
        {"restores", 0, 0, G_OPTION_ARG_NONE, &restores, "Restore the server in every run", NULL},
        {"trace", 0, 0, G_OPTION_ARG_NONE, &tracing, "Print every move and answer", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) options = g_option_context_new(NULL);
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(options, entries, NULL);
    if (!g_option_context_parse(options, &argc, &argv, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    sim_always_restores = restores;
    disk_watch_openings();
    memory_log_install();
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (access(memory_folder, W_OK) == 0)
        g_setenv("TMPDIR", memory_folder, TRUE);
    /* The engine logs each failure of its store. */
    if (!tracing)
        g_log_set_handler(NULL, G_LOG_LEVEL_MESSAGE, ignore, NULL);
    return seed || mutations || tracing
               ? run_seeds(seed ? (guint32)seed : 1, mutations, jobs, tracing)
               : run_fixed();
}
