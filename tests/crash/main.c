/* Without options, a short version of everything. See docs/testing.md. */
#include "tests/crash/crash.h"
#include "tests/crash/vfs.h"
#include "tests/support/database.h"

#include <stdio.h>

enum { SHORT_KILLS = 3, SHORT_CUTS = 16 };

static int run_short(void)
{
    int failed = kills_run((Ordeal){.seed = 1, .rounds = SHORT_KILLS});
    if (database_shared_cluster())
        return failed;
    failed += full_run() + folders_run();
    vfs_install();
    return failed + log_reset_run() + power_run((Ordeal){.seed = 1, .rounds = SHORT_CUTS});
}

int main(int argc, char **argv)
{
    int seed = 1, kills = 0, cuts = 0;
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Start from this seed", "N"},
        {"kills", 0, 0, G_OPTION_ARG_INT, &kills, "Run so many rounds of kill -9", "N"},
        {"cuts", 0, 0, G_OPTION_ARG_INT, &cuts, "Cut the power so many times", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) options = g_option_context_new(NULL);
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(options, entries, NULL);
    if (!g_option_context_parse(options, &argc, &argv, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (kills)
        return kills_run((Ordeal){(guint32)seed, kills, .is_long = TRUE});
    if (!cuts)
        return run_short();
    vfs_install();
    return power_run((Ordeal){(guint32)seed, cuts, .is_long = TRUE});
}
