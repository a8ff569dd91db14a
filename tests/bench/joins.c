/* The baseline's join workload on a fresh usherd: a party at one of 50,000 sites. */
#include "tests/support/cluster.h"
#include "tests/support/restaurants.h"
#include "tests/support/scene.h"
#include "tests/support/trial.h"

int main(int argc, char **argv)
{
    Trial trial = trial_read(argc, argv);
    g_autoptr(Cluster) cluster = trial.on_postgres ? cluster_new(CLUSTER_BASELINE) : NULL;
    g_autoptr(Venue) venue = venue_new_on(cluster ? cluster->uri : NULL);
    restaurants_found(venue, RESTAURANTS);
    Load load = restaurants_joins(RESTAURANTS);
    load.connections = trial.connections;
    load.seconds = trial.seconds;
    LoadResult result = load_run(venue, load);

    venue_stop(venue, SIGKILL);
    g_assert_cmpuint(result.others, ==, 0);
    g_assert_cmpint(scene_stored(venue, "SELECT count(*) FROM parties"), ==,
                    (int64_t)result.created);
    trial_print(result);
    return 0;
}
