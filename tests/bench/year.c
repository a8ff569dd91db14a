/* The size of a manager's replica over a simulated year of a small cinema with a restaurant. */
#include "tests/support/rig_waitlist.h"

#include <glib/gstdio.h>
#include <sodium.h>
#include <stdio.h>

enum { SHOWS_A_DAY = 3, ORDERS_A_SHOW = 20, PARTIES_A_DAY = 20 };

static void trade(void)
{
    for (int i = 0; i < SHOWS_A_DAY; i++) {
        const char *show = rig_show(0);
        for (int order = 0; order < ORDERS_A_SHOW; order++)
            assert_accepted(rig_sell(show, "'quantity':2,'name':'Ada'"));
    }
    for (int i = 0; i < PARTIES_A_DAY; i++)
        assert_accepted(rig_call(&party_join, "{'name':'Bo','size':2}"));
}

/* Closing copies the log into the file. */
static double megabytes(RigTill *till)
{
    GStatBuf file;
    rig_restart(till, till->path);
    g_stat(till->path, &file);
    return (double)file.st_size / 1e6;
}

static double cpu_milliseconds(void)
{
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

int main(void)
{
    g_assert_cmpint(sodium_init(), >=, 0);
    rig_open(1);
    RigTill *till = rig_enrol(ROLE_MANAGER);
    printf("A year of %d tickets and %d parties a day\n%5s %11s %24s\n",
           2 * SHOWS_A_DAY * ORDERS_A_SHOW, PARTIES_A_DAY, "day", "replica MB",
           "CPU ms of the day's sync");
    for (int day = 1; day <= 365; day++) {
        trade();
        rig_pass(DAYS(1));
        double start = cpu_milliseconds();
        rig_sync(till);
        double spent = cpu_milliseconds() - start;
        if (day % 60 == 5 || day == 30)
            printf("%5d %11.1f %24.0f\n", day, megabytes(till), spent);
    }
    double start = cpu_milliseconds();
    RigTill *fresh = rig_enrol(ROLE_MANAGER);
    double spent = cpu_milliseconds() - start;
    printf("A first copy then has %.1f MB, and takes %.0f ms of CPU at both ends.\n",
           megabytes(fresh), spent);
    rig_close();
    return 0;
}
