/* What open lots cost in memory, and how soon 10,000 that end at one instant are on the site's
 * stream: first with no provider, and then with two notices and a webhook for each. */
#include "tests/support/cluster.h"
#include "tests/support/fake_pager.h"
#include "tests/support/onlooker.h"
#include "tests/support/rostrum.h"

#include <stdio.h>

enum { ENDING = 10000, FEW_LOTS = 100000, MANY_LOTS = 1000000, BID_RATE = 1000, BID_SECONDS = 2 };

static const Time time_to_list = SECONDS(4);

static void print_memory(Venue *venue, int lots)
{
    const char *status =
        venue_read(venue, venue_text(venue, "/proc/%d/status", venue->server->pid));
    printf("  the idle server with %d open lots: %.0f MB\n", lots,
           g_ascii_strtod(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL) * 1024 / 1e6);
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

/* Each lot has a seller and a bid. */
static void close_many(Venue *venue, size_t first, const char *how)
{
    Bidding bidding = {
        .venue = venue,
        .raising = {rostrum_lot(venue, clock_now() + DAYS(1), ""), rostrum_bidder(venue, "")}};
    Catalogue ending = {
        .first = first,
        .count = ENDING,
        .ends_at = clock_now() + time_to_list,
        .members = venue_text(venue, "'seller':'%s'", rostrum_bidder(venue, "seller@example.org"))};
    rostrum_list(venue, ending);
    rostrum_bid_on_all(venue, ending, rostrum_bidder(venue, "winner@example.org"));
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
    venue_site(venue, "gala");
    printf("Open lots and their close, on %s\n", on_postgres ? "PostgreSQL" : "SQLite");
    rostrum_list(venue, (Catalogue){.count = FEW_LOTS, .lasts = DAYS(1)});
    print_memory(venue, FEW_LOTS);
    if (!on_postgres) {
        rostrum_list(
            venue, (Catalogue){.first = FEW_LOTS, .count = MANY_LOTS - FEW_LOTS, .lasts = DAYS(1)});
        print_memory(venue, MANY_LOTS);
    }
    close_many(venue, MANY_LOTS, "no providers");
    rostrum_configure(venue, rostrum_settings(venue, pager, webhook));
    close_many(venue, MANY_LOTS + ENDING, "with notices");
    int unsent = 2 * ENDING - fake_server_taken(pager);
    printf("  a page behind %d notices: %.0f ms\n", unsent, rostrum_time_page(venue, pager));
    return 0;
}
