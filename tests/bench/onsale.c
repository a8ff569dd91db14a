/* A million visitors queue for 50,000 seats, while a till sells another show at the same site.
 * Usage: onsale [VISITORS]   there is a seat for every twenty */
#include "base/clock.h"
#include "tests/support/load.h"
#include "tests/support/rush.h"
#include "tests/support/scene.h"
#include "tests/support/visitor.h"

#include <stdio.h>

enum {
    ROWS = 25,
    ROW_SEATS = 40,
    VISITORS_A_SECTION = 20 * ROWS * ROW_SEATS,
    MOST_VISITORS = 100 * VISITORS_A_SECTION,
    ARRIVALS_A_SECOND = 15000,
    EARLY_PERCENT = 70,
    ADMISSIONS_A_SECOND = 1000,
    HOLD_SECONDS = 5,
    TILL_SALES_A_SECOND = 50,
};

typedef struct {
    Venue *venue;
    Load load;
    LoadResult result;
} Counter;

static void write_sale(const void *show, size_t n G_GNUC_UNUSED, GString *path, GString *body)
{
    g_string_append_printf(path, "/shows/%s/sales", (const char *)show);
    g_string_append(body, "{\"tender\":\"cash\",\"quantity\":2}");
}

static void *sell(void *context)
{
    Counter *counter = context;
    counter->result = load_run(counter->venue, counter->load);
    return NULL;
}

static const char *add_free_show(Venue *venue, const char *hall)
{
    char starts_at[TIME_TEXT_SIZE];
    clock_format(clock_now() + DAYS(1), starts_at);
    const char *body = scene_json(
        venue, "{'title':'Final','starts_at':'%s','price':0,'hall':'%s','hold_seconds':%d}",
        starts_at, hall, HOLD_SECONDS);
    return venue_string(VENUE_EXPECT(venue, 201, .path = "/shows", .body = body), "id");
}

/* The till's show has unnumbered places. */
static void check_rows(Venue *venue, Rush rush, RushResult result)
{
    static const char *const seat_counts[] = {
        "SELECT count(*) FROM tickets WHERE seat IS NOT NULL",
        "SELECT count(DISTINCT seat) FROM tickets WHERE state = 'valid'",
        "SELECT CAST(sum(quantity) AS bigint) FROM orders WHERE state = 'sold' AND pass IS NOT "
        "NULL"};
    g_assert_cmpuint(result.seats_bought, ==, rush.seats);
    for (size_t i = 0; i < G_N_ELEMENTS(seat_counts); i++)
        g_assert_cmpint(scene_stored(venue, seat_counts[i]), ==, (int64_t)rush.seats);
    g_assert_cmpint(
        scene_stored(venue, "SELECT count(DISTINCT pass) FROM orders WHERE state = 'sold'"), ==,
        (int64_t)result.orders);
    g_assert_cmpint(scene_stored(venue, "SELECT joined FROM lines"), ==, (int64_t)rush.visitors);
}

int main(int argc, char **argv)
{
    guint64 visitors = 1000000;
    if (argc > 2 || (argc == 2 && !g_ascii_string_to_unsigned(argv[1], 10, VISITORS_A_SECTION,
                                                              MOST_VISITORS, &visitors, NULL))) {
        fprintf(stderr, "Usage: onsale [VISITORS]   from %d to %d\n", VISITORS_A_SECTION,
                MOST_VISITORS);
        return 2;
    }
    int sections = (int)(visitors / VISITORS_A_SECTION);
    g_autoptr(Venue) venue = venue_new_on(NULL);
    SCENE_LIMIT_GUESTS(venue, "proxies", "127.0.0.1", "proof_least_bits", "2", "proof_most_bits",
                       "2");
    venue_site(venue, "arena");
    Rush rush = {add_free_show(venue, venue_hall(venue, sections, ROWS, ROW_SEATS)), visitors,
                 (size_t)sections * ROWS * ROW_SEATS, ARRIVALS_A_SECOND};
    atomic_bool is_over = false;
    Counter till = {venue,
                    .load = {.token = venue_string(scene_token(venue, "box-office"), "token"),
                             .connections = 4,
                             .count = SIZE_MAX,
                             .seconds = G_MAXINT32,
                             .stop = &is_over,
                             .per_second = TILL_SALES_A_SECOND,
                             .write = write_sale,
                             .context = venue_show(venue, "\"capacity\":1000000")}};
    Time opens_in = SECONDS(visitors) * EARLY_PERCENT / 100 / ARRIVALS_A_SECOND;
    visitor_open_room(venue, rush.show, opens_in, ADMISSIONS_A_SECOND);

    GThread *selling = g_thread_new("till", sell, &till);
    RushResult result = rush_run(venue, rush);
    is_over = true;
    g_thread_join(selling);
    double megabytes = load_peak_megabytes(venue);
    venue_stop(venue, SIGKILL);
    venue_start(venue);
    check_rows(venue, rush, result);
    g_assert_cmpuint(till.result.others, ==, 0);

    printf("%zu visitors for %zu seats, each sold exactly once\n", rush.visitors, rush.seats);
    printf(
        "  the sale opened after %.0f s, all had joined after %.0f s, it sold out after %.0f s,\n"
        "  and all knew after %.0f s\n",
        (double)opens_in / 1000, result.joined_after, result.sold_out_after, result.seconds);
    printf(
        "  %zu polls, %zu orders, %zu abandoned holds, %zu told \"sold out\", %zu 429s or 503s\n",
        result.polls, result.orders, result.abandoned, result.turned_away, result.told_to_wait);
    printf("  the server: %.0f MB at its peak (target 300), %.1f s of CPU\n", megabytes,
           till.result.server_cpu_seconds);
    printf("  a till's %zu sales meanwhile: median %.1f ms, p99 %.1f ms (target 20)\n",
           till.result.created, till.result.median_ms, till.result.p99_ms);
    return 0;
}
