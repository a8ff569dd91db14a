/* Without options, the fixed seeds as a cmocka report. See docs/simulation.md. */
#include "tests/sim/findings.h"
#include "tests/sim/sim.h"

#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { FIXED_SEEDS = 40 };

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
    g_snprintf(how_to_repeat, sizeof how_to_repeat, "Seed %u failed. To repeat: make sim SEED=%u\n",
               seed, seed);
    struct sigaction once = {.sa_handler = say_how_to_repeat, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGABRT, &once, NULL);
    sigaction(SIGSEGV, &once, NULL);
    sigaction(SIGTRAP, &once, NULL);
    Outcome outcome = sim_run(seed, tracing);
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

static int run_seeds(guint32 first, int64_t wanted, bool tracing)
{
    int64_t started = g_get_monotonic_time(), mutations = 0;
    bool failed, done;
    guint32 seed = first;
    do {
        Outcome outcome = run(seed, tracing);
        mutations += outcome.mutations;
        failed = outcome.failure[0];
        done = failed || mutations >= wanted;
        if (done || seed % 50 == 0)
            printf("seeds %u to %u: %" PRId64 " mutations in %" PRId64 " s%s\n", first, seed,
                   mutations, (g_get_monotonic_time() - started) / G_USEC_PER_SEC,
                   failed ? "" : ", and every check held");
        seed++;
    } while (!done);
    return failed;
}

static void ignore(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                   const char *message G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
}

int main(int argc, char **argv)
{
    int seed = 0;
    gint64 mutations = 0;
    gboolean tracing = FALSE;
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Run this seed, or start from it", "N"},
        {"mutations", 0, 0, G_OPTION_ARG_INT64, &mutations, "Run seeds until so many ran", "N"},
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
    disk_watch_openings();
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (access(memory_folder, W_OK) == 0)
        g_setenv("TMPDIR", memory_folder, TRUE);
    /* The engine logs each failure of its store. */
    if (!tracing)
        g_log_set_handler(NULL, G_LOG_LEVEL_MESSAGE, ignore, NULL);
    return seed || mutations || tracing ? run_seeds(seed ? (guint32)seed : 1, mutations, tracing)
                                        : run_fixed();
}
