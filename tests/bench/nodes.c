/* How long a hold that is sent to one node takes to reach a pull that waits on another. */
#include "tests/support/cluster.h"
#include "tests/support/listeners.h"
#include "tests/support/load.h"
#include "tests/support/scene.h"

#include <stdio.h>

enum { CHANGES = 50, MAX_PAUSE_MICROSECONDS = 70000 };

static double time_change(Venue *venue, Venue *other, Till till, const char *show)
{
    BIO *pull = scene_waiting_pull(other, till);
    /* Otherwise the changes would fall in step with the other node's timer. */
    g_usleep((gulong)g_random_int_range(0, MAX_PAUSE_MICROSECONDS));
    double started_at = load_clock();
    json_t *order = venue_expect(venue, 201, scene_hold(venue, show, "'quantity':1"));
    const char *page = scene_hear(other, pull);
    double milliseconds = (load_clock() - started_at) * 1000;
    g_assert_nonnull(strstr(page, venue_string(order, "id")));
    return milliseconds;
}

static void print_times(const char *label, GArray *times)
{
    printf("  %-22s median %5.1f ms, worst %5.1f ms\n", label, load_quantile(times, 0.5),
           load_quantile(times, 1));
}

int main(void)
{
    g_autoptr(Cluster) cluster = cluster_new(CLUSTER_BASELINE);
    g_autoptr(Venue) venue = venue_new_on(cluster->uri);
    venue_site(venue, "arena");
    const char *show = venue_show(venue, "\"capacity\":1000");
    Till till = venue_enrol(venue, "Office", "manager", 0);
    Venue *other = venue_add_node(venue);
    g_autoptr(GArray) heard = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) unheard = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < CHANGES; i++) {
        double time = time_change(venue, other, till, show);
        g_array_append_val(heard, time);
        /* Anew for each change, since the worst case is a listener that has only just gone silent.
         */
        listeners_signal(venue, 2, SIGSTOP);
        time = time_change(venue, other, till, show);
        g_array_append_val(unheard, time);
        listeners_signal(venue, 2, SIGCONT);
    }
    printf("A change on one node, seen by a pull on another\n");
    print_times("with the listener", heard);
    print_times("with it just stopped", unheard);
    return 0;
}
