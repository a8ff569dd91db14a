/* The baseline's bid workload on a fresh usherd: ever higher bids on one lot. As there, a bid loses
 * when a later one gets in first, and only those that lead count. */
#include "base/clock.h"
#include "tests/support/cluster.h"
#include "tests/support/scene.h"
#include "tests/support/trial.h"

enum { BIDDERS = 100, MOST_BIDS = 10000000 };

typedef struct {
    const char *lot, *bidders[BIDDERS];
} Sale;

static void write_bid(const void *context, size_t n, GString *path, GString *body)
{
    const Sale *sale = context;
    g_string_append_printf(path, "/auctions/%s/bids", sale->lot);
    g_string_append_printf(body, "{\"bidder\":\"%s\",\"amount\":%zu}", sale->bidders[n % BIDDERS],
                           n + 1);
}

int main(int argc, char **argv)
{
    Trial trial = trial_read(argc, argv);
    g_autoptr(Cluster) cluster = trial.on_postgres ? cluster_new(CLUSTER_BASELINE) : NULL;
    g_autoptr(Venue) venue = venue_new_on(cluster ? cluster->uri : NULL);
    venue_site(venue, "gala");
    char end[TIME_TEXT_SIZE];
    clock_format(clock_now() + DAYS(1), end);
    Sale sale = {.lot = venue_create(
                     venue, "/auctions",
                     scene_json(venue, "{'title':'Lot','starting_price':1,'ends_at':'%s'}", end))};
    for (size_t i = 0; i < BIDDERS; i++)
        sale.bidders[i] = venue_create(venue, "/bidders", "{\"name\":\"Bidder\"}");

    Load load = {.token = trial.role ? venue_string(scene_token(venue, trial.role), "token") : NULL,
                 .connections = trial.connections,
                 .count = MOST_BIDS,
                 .seconds = trial.seconds,
                 .write = write_bid,
                 .context = &sale};
    LoadResult result = load_run(venue, load);

    venue_stop(venue, SIGKILL);
    g_assert_cmpint(scene_stored(venue, "SELECT count(*) FROM bids"), ==, (int64_t)result.created);
    trial_print(result);
    return 0;
}
