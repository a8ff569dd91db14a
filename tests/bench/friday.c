/* Joins on a Friday night: every one of 50,000 sites is full and has 60 parties waiting.
 * Takes the number of sites, and "postgresql" for that store. */
#include "tests/support/cluster.h"
#include "tests/support/restaurants.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { TABLES = 16, WAITING = 60, PER_SECOND = 3000, SECONDS = 10, CONNECTIONS = 64 };

static void report(const char *what, Venue *venue, Load load)
{
    LoadResult result = load_run(venue, load);
    g_assert_cmpuint(result.others, ==, 0);
    printf("  %-20s %6.0f a second, median %5.1f ms, p99 %5.1f ms, %3.0f us of CPU each\n", what,
           (double)result.created / result.seconds, result.median_ms, result.p99_ms,
           result.server_cpu_seconds * 1e6 / (double)result.created);
}

int main(int argc, char **argv)
{
    guint64 sites = RESTAURANTS;
    if (argc > 1 && !g_ascii_string_to_unsigned(argv[1], 10, 1, RESTAURANTS, &sites, NULL)) {
        g_printerr("usage: friday [SITES [postgresql]]\n");
        return 2;
    }
    g_autoptr(Cluster) cluster = argc > 2 ? cluster_new(CLUSTER_BASELINE) : NULL;
    g_autoptr(Venue) venue = venue_new_on(cluster ? cluster->uri : NULL);
    restaurants_found(venue, sites);
    venue_stop(venue, SIGTERM);
    restaurants_fill(venue, sites, TABLES, WAITING);
    sync();
    venue_start(venue);

    printf("Joins on %s at %d full sites, with %d parties waiting in all\n",
           cluster ? "PostgreSQL" : "SQLite", (int)sites, (int)sites * WAITING);
    Load load = restaurants_joins(sites);
    load.connections = CONNECTIONS;
    load.per_second = PER_SECOND;
    load.seconds = 1;
    report("the first second", venue, load);
    load.seconds = SECONDS;
    report("at a set rate", venue, load);
    load.per_second = 0;
    report("as fast as it goes", venue, load);
    printf("  The server's memory peaked at %.0f MB.\n", load_peak_megabytes(venue));
    return 0;
}
