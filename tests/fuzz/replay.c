/* Runs every seed and past finding once, without libFuzzer. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/rig_test.h"

static void replay(void **state)
{
    const FuzzTarget *target = *state;
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target);
    for (guint i = 0; i < seeds->len; i++)
        fuzz_run(target, seeds->pdata[i], strlen(seeds->pdata[i]));
}

int main(void)
{
    int failed = 0;
    fuzz_open();
    for (const FuzzTarget *const *target = fuzz_targets; *target; target++) {
        const struct CMUnitTest tests[] = {
            {.name = pool_printf(rig.pool, "the_seeds_of_%s_break_nothing", (*target)->name),
             .test_func = replay,
             .initial_state = (void *)*target}};
        failed += cmocka_run_group_tests(tests, NULL, NULL);
    }
    rig_close();
    return failed;
}
