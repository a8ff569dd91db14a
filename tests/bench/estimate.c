/* The wait estimate beside the textbook formula on simulated evenings, and what one estimate costs.
 * Work on the estimate with --tuning, so that the restaurants and seeds of a plain run stay unseen.
 */
#include "waitlist/estimate.h"
#include "tests/support/evening.h"
#include "tests/support/load.h"
#include "waitlist/party.h"

#include <stdio.h>

enum { SITES = 10, EVENINGS = 4, TIMINGS = 101 };

#define SMALL_PARTIES                                                                              \
    {                                                                                              \
        0.08, 0.52, 0.16, 0.24                                                                     \
    }
#define MIXED_PARTIES                                                                              \
    {                                                                                              \
        0.05, 0.42, 0.15, 0.23, 0.08, 0.07                                                         \
    }
#define LARGE_PARTIES                                                                              \
    {                                                                                              \
        0.04, 0.38, 0.14, 0.24, 0.07, 0.06, 0.03, 0.04                                             \
    }

static const Restaurant tuning[] = {
    {"cafe",
     {{5, 2, 1, NULL, NULL}, {4, 4, 1, NULL, NULL}},
     SMALL_PARTIES,
     STAYS_GAMMA,
     .stay = 42,
     .stay_extra = 4,
     .lingering = 0.08,
     .rush = 2,
     .patience = 60,
     .no_shows = 0.05,
     .cleaning = 2},
    {"grill",
     {{10, 2, 1, NULL, NULL}, {10, 4, 3, NULL, NULL}, {4, 6, 5, NULL, NULL}},
     MIXED_PARTIES,
     STAYS_WEIBULL,
     .stay = 72,
     .stay_extra = 6,
     .lingering = 0.1,
     .rush = 2,
     .patience = 90,
     .no_shows = 0.08,
     .cleaning = 5},
    {"garden",
     {{8, 2, 1, NULL, NULL}, {6, 4, 1, "garden", "g"}, {6, 4, 2, NULL, "h"}, {2, 6, 4, NULL, NULL}},
     LARGE_PARTIES,
     STAYS_UNIFORM,
     .stay = 52,
     .stay_extra = 9,
     .lingering = 0.1,
     .rush = 1.9,
     .patience = 75,
     .no_shows = 0.06,
     .cleaning = 4,
     .wish = "garden",
     .wishing = 0.15},
};

static const Restaurant held_out[] = {
    {"small, 8 tables",
     {{4, 2, 1, NULL, NULL}, {3, 4, 1, NULL, NULL}, {1, 6, 3, NULL, NULL}},
     MIXED_PARTIES,
     STAYS_WEIBULL,
     .stay = 48,
     .stay_extra = 5,
     .lingering = 0.1,
     .rush = 1.9,
     .patience = 70,
     .no_shows = 0.05,
     .cleaning = 2},
    {"strict sizes, 18",
     {{8, 2, 1, NULL, NULL}, {7, 4, 3, NULL, NULL}, {3, 6, 5, NULL, NULL}},
     MIXED_PARTIES,
     STAYS_GAMMA,
     .stay = 80,
     .stay_extra = 8,
     .lingering = 0.08,
     .rush = 2.1,
     .patience = 100,
     .no_shows = 0.07,
     .cleaning = 5},
    {"large, 50",
     {{20, 2, 1, NULL, NULL}, {20, 4, 2, NULL, NULL}, {7, 6, 4, NULL, NULL}, {3, 8, 6, NULL, NULL}},
     LARGE_PARTIES,
     STAYS_TWO_HUMPS,
     .stay = 68,
     .stay_extra = 5,
     .lingering = 0.12,
     .rush = 2.2,
     .patience = 80,
     .no_shows = 0.1,
     .cleaning = 4},
    {"joinable, 20",
     {{8, 2, 1, NULL, NULL}, {6, 4, 1, NULL, "a"}, {6, 4, 1, NULL, "b"}},
     LARGE_PARTIES,
     STAYS_GAMMA,
     .stay = 45,
     .stay_extra = 10,
     .lingering = 0.15,
     .rush = 1.8,
     .patience = 65,
     .no_shows = 0.04,
     .cleaning = 3.5},
    {"wishes, 24",
     {{7, 2, 1, NULL, NULL},
      {3, 2, 1, "terrace", NULL},
      {7, 4, 2, NULL, NULL},
      {4, 4, 2, "terrace", NULL},
      {2, 6, 4, NULL, NULL},
      {1, 6, 4, "terrace", NULL}},
     MIXED_PARTIES,
     STAYS_UNIFORM,
     .stay = 75,
     .stay_extra = 3,
     .lingering = 0.06,
     .rush = 2,
     .patience = 85,
     .no_shows = 0.08,
     .cleaning = 6,
     .wish = "terrace",
     .wishing = 0.25},
};

static void print_score(const char *name, const char *evenings, const EveningScore *score)
{
    double parties = score->parties;
    printf("  %-17s %-6s %7.0f %6.1f %6.1f %6.1f %9.1f %6.2f %8.0f%% %6.1f\n", name, evenings,
           parties, score->waited / parties, score->quoted / parties, score->error / parties,
           score->textbook_error / parties, score->error / score->textbook_error,
           100 * score->within_range / parties, score->range_width / parties);
}

static void score_quotes(const Restaurant *restaurants, size_t count, guint32 seed)
{
    printf("Quotes on simulated evenings, in minutes; errors are mean and absolute\n"
           "%-26s %7s %6s %6s %6s %9s %6s %9s %6s\n",
           "", "parties", "wait", "quote", "error", "textbook", "ratio", "in range", "width");
    EveningScore all_first = {0}, all_later = {0};
    for (const Restaurant *restaurant = restaurants; restaurant < restaurants + count;
         restaurant++) {
        EveningScore first = {0}, later = {0};
        for (int site = 0; site < SITES; site++) {
            rig_open(seed++);
            evening_furnish(restaurant);
            for (int evening = 0; evening < EVENINGS; evening++)
                evening_run(restaurant, seed++, evening ? &later : &first);
            rig_close();
        }
        print_score(restaurant->name, "first", &first);
        print_score("", "later", &later);
        evening_add(&all_first, &first);
        evening_add(&all_later, &later);
    }
    print_score("all", "first", &all_first);
    print_score("", "later", &all_later);
    evening_add(&all_later, &all_first);
    print_score("", "both", &all_later);
}

/* Past the rules, which would quote each of them. */
static void crowd_in(Txn *txn, guint waiting)
{
    const Floor *floor = floor_get(txn);
    for (guint i = 0; i < floor->tables->len + waiting; i++) {
        Party *party = TXN_NEW(txn, Party);
        *party = (Party){.row.id = store_new_id(rig.server),
                         .name = "Kim",
                         .size = 1 + i * 7 % 11 / 2,
                         .rank = i,
                         .joined_at = rig.now - MINUTES(i % 40)};
        if (i < floor->tables->len) {
            DiningTable *table = txn_edit(txn, &dining_table, FLOOR_TABLE(floor, i));
            party->state = PARTY_SEATED;
            party->seated_at = party->joined_at;
            table->state = DINING_OCCUPIED;
            table->party = party->row.id;
            txn_put(txn, &dining_table, table);
        }
        txn_put(txn, &party_table, party);
    }
}

static void time_estimate(int tables, guint waiting)
{
    Restaurant restaurant = tuning[1];
    restaurant.tables[0] = (TableKind){.count = tables * 2 / 5, .capacity = 2};
    restaurant.tables[1] = (TableKind){.count = tables * 2 / 5, .capacity = 4};
    restaurant.tables[2] = (TableKind){.count = tables / 5, .capacity = 6};
    rig_open(1);
    evening_furnish(&restaurant);
    if (tables <= 100)
        evening_run(&restaurant, 1, &(EveningScore){0});
    Txn *txn = rig_begin(ACTOR_OWNER);
    crowd_in(txn, waiting);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    while (times->len < TIMINGS) {
        double started_at = load_clock();
        estimate_newcomer(txn, 2, NULL);
        double microseconds = (load_clock() - started_at) * 1e6;
        g_array_append_val(times, microseconds);
    }
    printf("  %5d tables, %5u waiting %8.0f\n", tables, waiting, load_quantile(times, 0.5));
    rig_end(rig.server);
    rig_close();
}

int main(int argc, char **argv)
{
    if (g_file_test("/dev/shm", G_FILE_TEST_IS_DIR))
        g_setenv("TMPDIR", "/dev/shm", TRUE);
    if (argc > 1 && g_str_equal(argv[1], "--tuning"))
        score_quotes(tuning, G_N_ELEMENTS(tuning), 1);
    else
        score_quotes(held_out, G_N_ELEMENTS(held_out), 1000000);
    printf("One estimate with its rows in memory, median in microseconds\n");
    time_estimate(20, 60);
    time_estimate(20, FLOOR_MAX_QUEUE);
    time_estimate(FLOOR_MAX_TABLES, 60);
    time_estimate(FLOOR_MAX_TABLES, FLOOR_MAX_QUEUE);
    return 0;
}
