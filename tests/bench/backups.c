/* Sales at a steady rate on a large SQLite store: alone, and then while the server backs it up. */
#include "tests/support/load.h"
#include "tests/support/scene.h"

#include <stdio.h>

enum {
    FILL_SECONDS = 10,
    MOST_SALES = 400000,
    CONNECTIONS = 64,
    PER_SECOND = 300,
    SECONDS_ALONE = 5,
    SHOWS = 20
};

static void write_sale(const void *context, size_t n, GString *path, GString *body)
{
    const char *const *shows = context;
    g_string_append_printf(path, "/shows/%s/sales", shows[n % SHOWS]);
    g_string_append(body, "{\"quantity\":2,\"tender\":\"cash\"}");
}

typedef struct {
    Venue *venue;
    atomic_bool is_done;
    double longest_log;
} Watch;

static void *await_backup(void *context)
{
    Watch *watch = context;
    Venue *venue = watch->venue;
    for (; !watch->is_done; g_usleep(G_USEC_PER_SEC / 10)) {
        watch->longest_log =
            MAX(watch->longest_log, load_file_megabytes(venue->data, "usherd.db-wal"));
        watch->is_done = strstr(venue_read(venue, venue->server->err_path), "back");
    }
    return NULL;
}

static void print(const char *when, LoadResult result)
{
    g_assert_cmpuint(result.others, ==, 0);
    printf("%s: %zu sales, median %.1f ms, p99 %.1f ms\n", when, result.created, result.median_ms,
           result.p99_ms);
}

int main(void)
{
    g_autoptr(Venue) venue = venue_new_on(NULL);
    venue_site(venue, "arena");
    const char *shows[SHOWS];
    for (size_t i = 0; i < SHOWS; i++)
        shows[i] = venue_show(venue, "\"capacity\":50000");
    Load load = {.connections = CONNECTIONS,
                 .count = MOST_SALES,
                 .seconds = FILL_SECONDS,
                 .write = write_sale,
                 .context = shows};
    load_run(venue, load);
    printf("store: %.0f MB\n", load_file_megabytes(venue->data, "usherd.db"));

    Load steady = load;
    steady.per_second = PER_SECOND;
    steady.seconds = SECONDS_ALONE;
    print("alone", load_run(venue, steady));

    venue_stop(venue, SIGTERM);
    const char *settings = venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data));
    venue_write(venue, "server/usherd.conf",
                venue_text(venue, "%s[backup]\nevery_seconds=1\n", settings));
    venue_start(venue);
    Watch watch = {.venue = venue};
    GThread *watcher = g_thread_new("watch", await_backup, &watch);
    steady.seconds = 300;
    steady.stop = &watch.is_done;
    print("during a backup", load_run(venue, steady));
    g_thread_join(watcher);
    printf("longest log: %.0f MB; the server's peak memory: %.0f MB\n%s", watch.longest_log,
           load_peak_megabytes(venue), venue_read(venue, venue->server->err_path));
    return 0;
}
