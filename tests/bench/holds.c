/* The baseline's hold workload on a fresh usherd: the next two seats of twenty 50,000-seat shows.
 * Prints holds a second, p99 in ms, and the server's CPU time for a hold in microseconds. */
#include "tests/support/cluster.h"
#include "tests/support/load.h"

#include <stdio.h>

enum { SHOWS = 20, SECTIONS = 50, ROWS = 25, ROW_SEATS = 40, PARTY = 2 };
enum { MAX_SECONDS = 60, MAX_CONNECTIONS = 1000 };

static void write_hold(const void *context, size_t n, GString *path, GString *body)
{
    const char *const *shows = context;
    size_t first = n / SHOWS * PARTY;
    g_string_append_printf(path, "/shows/%s/holds", shows[n % SHOWS]);
    g_string_append_printf(body, "{\"seats\":[%zu,%zu]}", first, first + 1);
}

static const char *box_office_token(Venue *venue)
{
    return venue_string(VENUE_EXPECT(venue, 201, .path = "/tokens",
                                     .body = "{\"name\":\"Web shop\",\"role\":\"box-office\"}"),
                        "token");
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
    gint64 seconds, connections;
    if (argc != 5 || !g_ascii_string_to_signed(argv[1], 10, 1, MAX_SECONDS, &seconds, NULL) ||
        !g_ascii_string_to_signed(argv[2], 10, 1, MAX_CONNECTIONS, &connections, NULL) ||
        !g_strv_contains((const char *[]){"owner", "box-office", NULL}, argv[3]) ||
        !g_strv_contains((const char *[]){"sqlite", "postgresql", NULL}, argv[4])) {
        g_printerr("usage: holds SECONDS CONNECTIONS owner|box-office sqlite|postgresql\n");
        return 2;
    }
    g_autoptr(Cluster) cluster =
        g_str_equal(argv[4], "postgresql") ? cluster_new(CLUSTER_BASELINE) : NULL;
    g_autoptr(Venue) venue = venue_new_on(cluster ? cluster->uri : NULL);
    venue_site(venue, "arena");
    const char *hall = venue_hall(venue, SECTIONS, ROWS, ROW_SEATS), *shows[SHOWS];
    for (size_t i = 0; i < SHOWS; i++)
        shows[i] = venue_show(venue, venue_text(venue, "\"hall\":\"%s\"", hall));

    Load load = {.token = g_str_equal(argv[3], "owner") ? NULL : box_office_token(venue),
                 .connections = (size_t)connections,
                 .count = SHOWS * SECTIONS * ROWS * ROW_SEATS / PARTY,
                 .seconds = seconds,
                 .write = write_hold,
                 .context = shows};
    LoadResult result = load_run(venue, load);

    venue_stop(venue, SIGKILL);
    venue_start(venue);
    g_assert_cmpuint(result.others, ==, 0);
    g_assert_cmpuint(seats_held(venue, shows), ==, result.created * PARTY);
    printf("%.0f %.1f %.1f\n", (double)result.created / result.seconds, result.p99_ms,
           result.server_cpu_seconds * 1e6 / (double)result.created);
    return 0;
}
