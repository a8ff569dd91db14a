/* What open lots cost in memory, and how soon 10,000 that end at one instant are on the site's
 * stream: first with no provider, and then with two notices and a webhook for each. */
#include "tests/support/cluster.h"
#include "tests/support/fake_pager.h"
#include "tests/support/load.h"
#include "tests/support/onlooker.h"
#include "tests/support/rostrum.h"

#include <stdio.h>

enum {
    IMPORT_ROWS = 10000,
    ENDING = 10000,
    SITE_LOTS = 100000,
    SITES = 10,
    BID_RATE = 1000,
    BID_SECONDS = 2
};

static const Time time_to_list = SECONDS(6);

static void print_memory(Venue *venue, int lots)
{
    printf("  the idle server with %d open lots: %.0f MB\n", lots,
           load_megabytes(venue->server->pid, "VmRSS:"));
}

/* Makes a site, and fills it. */
static void add_site(Venue *venue, int n)
{
    venue_site(venue, venue_text(venue, "gala-%d", n));
    char end[TIME_TEXT_SIZE];
    clock_format(clock_now() + DAYS(1), end);
    g_autoptr(GString) file = g_string_new("title,starting_price,ends_at\n");
    for (int i = 0; i < IMPORT_ROWS; i++)
        g_string_append_printf(file, "Vase,1,%s\n", end);
    for (int lots = 0; lots < SITE_LOTS; lots += IMPORT_ROWS)
        VENUE_EXPECT(venue, 201, .path = "/lot-imports?allow_repeats=true", .body = file->str,
                     .media_type = "text/csv");
}

typedef struct {
    Venue *venue;
    Raising raising;
    LoadResult result;
} Bidding;

static void *keep_bidding(void *context)
{
    Bidding *bidding = context;
    bidding->result = load_run(bidding->venue, (Load){.connections = 64,
                                                      .count = SIZE_MAX,
                                                      .seconds = BID_SECONDS,
                                                      .per_second = BID_RATE,
                                                      .write = rostrum_write_raise,
                                                      .context = &bidding->raising});
    return NULL;
}

static void close_many(Venue *venue, size_t first, const char *how)
{
    Bidding bidding = {
        .venue = venue,
        .raising = {rostrum_lot(venue, clock_now() + DAYS(1), ""), rostrum_bidder(venue, "")}};
    Catalogue ending = {
        .first = first, .count = ENDING, .ends_at = clock_now() + time_to_list, .has_people = true};
    rostrum_list(venue, ending);
    g_autoptr(Onlooker) onlooker = onlooker_new(venue, "/events", NULL, NULL);
    VENUE_WAIT(clock_now() > ending.ends_at - 500);
    GThread *thread = g_thread_new("bidding", keep_bidding, &bidding);
    for (int closed = 0; closed < ENDING;) {
        Sight sight = onlooker_next(onlooker);
        g_assert_nonnull(sight.name);
        closed += g_str_equal(sight.name, "closed");
    }
    Time taken = clock_now() - ending.ends_at;
    g_thread_join(thread);
    printf("  %d end at once, %s: the last is on the stream after %d ms;"
           " %d bids a second on another: p99 %.0f ms\n",
           ENDING, how, (int)taken, BID_RATE, bidding.result.p99_ms);
}

int main(int argc, char **argv)
{
    bool on_postgres = argc > 1 && g_str_equal(argv[1], "postgresql");
    g_autoptr(FakeServer) pager = fake_pager_new();
    g_autoptr(FakeServer) webhook = fake_pager_new();
    g_autoptr(Cluster) cluster = on_postgres ? cluster_new(CLUSTER_BASELINE) : NULL;
    g_autoptr(Venue) venue = venue_new_on(cluster ? cluster->uri : NULL);
    printf("Open lots and their close, on %s\n", on_postgres ? "PostgreSQL" : "SQLite");
    int sites = on_postgres ? 1 : SITES;
    for (int n = 1; n <= sites; n++) {
        add_site(venue, n);
        if (n == 1 || n == sites)
            print_memory(venue, n * SITE_LOTS);
    }
    close_many(venue, 0, "no providers");
    rostrum_configure(venue, rostrum_settings(venue, pager, webhook));
    close_many(venue, ENDING, "with notices");
    int unsent = 2 * ENDING - fake_server_taken(pager);
    printf("  a page behind %d notices: %.0f ms\n", unsent, rostrum_time_page(venue, pager));
    return 0;
}
