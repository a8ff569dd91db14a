/* Best available for two on 100,000 seats: the pick alone, and a whole hold over HTTPS. Each party
 * keeps its seats, so the hall that is nearly full runs out of pairs and has to split them. */
#include "tickets/best.h"
#include "tests/support/halls.h"
#include "tests/support/load.h"

#include <stdio.h>

enum { SECTIONS = 100, ROWS = 25, ROW_SEATS = 40, SEATS = SECTIONS * ROWS * ROW_SEATS };
enum { PARTY = 2, PARTIES = 300, SEATS_PER_SALE = 50 };

static int32_t *shuffled_seats(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int32_t *seats = g_new0(int32_t, SEATS);
    for (int32_t seat = 0; seat < SEATS; seat++) {
        int32_t place = g_rand_int_range(random, 0, seat + 1);
        seats[seat] = seats[place];
        seats[place] = seat;
    }
    return seats;
}

static void time_picks(const Plan *plan, const int32_t *sold, size_t sold_count)
{
    g_autofree Time *free_at = g_new0(Time, SEATS);
    for (size_t i = 0; i < sold_count; i++)
        free_at[sold[i]] = TIME_MAX;
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    while (times->len < PARTIES) {
        int32_t seats[PARTY];
        double started_at = load_clock();
        bool found = best_pick(plan, free_at, 0, PARTY, seats);
        double ms = (load_clock() - started_at) * 1000;
        g_assert(found);
        g_array_append_val(times, ms);
        for (size_t i = 0; i < PARTY; i++)
            free_at[seats[i]] = TIME_MAX;
    }
    printf(" %11.3f %8.3f", load_quantile(times, 0.5), load_quantile(times, 0.99));
}

static void write_hold(const void *show, size_t n G_GNUC_UNUSED, GString *path, GString *body)
{
    g_string_append_printf(path, "/shows/%s/holds", (const char *)show);
    g_string_append_printf(body, "{\"quantity\":%d}", PARTY);
}

static void time_requests(const int32_t *sold, size_t sold_count)
{
    g_autoptr(Venue) venue = venue_new();
    venue_site(venue, "stadium");
    const char *show = venue_seated_show(venue, SECTIONS, ROWS, ROW_SEATS);
    load_sell(venue, show, sold, sold_count, SEATS_PER_SALE);
    LoadResult result = load_run(venue, (Load){.connections = 1,
                                               .count = PARTIES,
                                               .seconds = VENUE_PATIENCE_SECONDS,
                                               .write = write_hold,
                                               .context = show});
    g_assert_cmpuint(result.created, ==, PARTIES);
    printf(" %14.3f %8.3f\n", result.median_ms, result.p99_ms);
}

int main(void)
{
    static const struct {
        const char *name;
        size_t sold;
    } states[] = {{"empty", 0}, {"half sold", SEATS / 2}, {"99% sold", SEATS - SEATS / 100}};
    g_autoptr(Plan) plan = halls_plan(SECTIONS, ROWS, ROW_SEATS);
    g_autofree int32_t *seats = shuffled_seats();
    printf("Best two of 100,000 seats, in ms\n%-12s %11s %8s %14s %8s\n", "", "pick median", "p99",
           "request median", "p99");
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        printf("  %-10s", states[i].name);
        time_picks(plan, seats, states[i].sold);
        time_requests(seats, states[i].sold);
    }
    return 0;
}
