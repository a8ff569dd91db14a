/* The baseline's hold workload on a fresh usherd: the next two seats of twenty 50,000-seat shows.
 */
#include "tests/support/cluster.h"
#include "tests/support/scene.h"
#include "tests/support/trial.h"

enum { SHOWS = 20, SECTIONS = 50, ROWS = 25, ROW_SEATS = 40, PARTY = 2 };

static void write_hold(const void *context, size_t n, GString *path, GString *body)
{
    const char *const *shows = context;
    size_t first = n / SHOWS * PARTY;
    g_string_append_printf(path, "/shows/%s/holds", shows[n % SHOWS]);
    g_string_append_printf(body, "{\"seats\":[%zu,%zu]}", first, first + 1);
}

static size_t seats_held(Venue *venue, const char *const *shows)
{
    json_int_t held = 0;
    for (size_t i = 0; i < SHOWS; i++)
        held += venue_number(
            VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/shows/%s", shows[i])), "held");
    return (size_t)held;
}

int main(int argc, char **argv)
{
    Trial trial = trial_read(argc, argv);
    g_autoptr(Cluster) cluster = trial.on_postgres ? cluster_new(CLUSTER_BASELINE) : NULL;
    g_autoptr(Venue) venue = venue_new_on(cluster ? cluster->uri : NULL);
    venue_site(venue, "arena");
    const char *hall = venue_hall(venue, SECTIONS, ROWS, ROW_SEATS), *shows[SHOWS];
    for (size_t i = 0; i < SHOWS; i++)
        shows[i] = venue_show(venue, venue_text(venue, "\"hall\":\"%s\"", hall));

    Load load = {.token = trial.role ? venue_string(scene_token(venue, trial.role), "token") : NULL,
                 .connections = trial.connections,
                 .count = SHOWS * SECTIONS * ROWS * ROW_SEATS / PARTY,
                 .seconds = trial.seconds,
                 .write = write_hold,
                 .context = shows};
    LoadResult result = load_run(venue, load);

    venue_stop(venue, SIGKILL);
    venue_start(venue);
    g_assert_cmpuint(result.others, ==, 0);
    g_assert_cmpuint(seats_held(venue, shows), ==, result.created * PARTY);
    trial_print(result);
    return 0;
}
