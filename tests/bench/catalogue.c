/* The public lists over thousands of sites, and a large schedule's import, in one process. */
#include "catalogue/catalogue.h"
#include "site/site.h"
#include "sync/engine.h"
#include "tests/support/load.h"
#include "tests/support/rig_file.h"

#include <stdio.h>

enum { SITES = 3000, CITY_SITES = 100, FILMS = 10, DAYS_AHEAD = 4, TRIES = 21, LARGE = 10000 };

static char *schedule(int shows)
{
    GString *csv = g_string_new("title,starts at,price,capacity,minutes\n");
    for (int i = 0; i < shows; i++) {
        char start[TIME_TEXT_SIZE];
        clock_format(rig.now + DAYS(1) + HOURS(2) * i, start);
        g_string_append_printf(csv, "Film %d,%s,9,100,100\n", i % FILMS, start);
    }
    return g_string_free(csv, FALSE);
}

static void run_at(const char *site, Mutation *mutation)
{
    mutation->site = site;
    Verdict verdict = rig_run(mutation).verdict;
    if (!verdict_is_accepted(verdict))
        g_error("%s", verdict.body);
}

/* The first sites share a city, and the rest are in towns of three. */
static void open_cinemas(void)
{
    g_autofree char *csv = schedule(FILMS * DAYS_AHEAD);
    const void *shows = rig_file_args(&schedule_import, "{}", csv, NULL);
    for (int i = 0; i < SITES; i++) {
        const char *site = pool_printf(rig.pool, "kino-%d", i);
        run_at(site, rig_mutation(&site_create,
                                  "{'id':'%s','name':'Kino %d','city':'City %d','timezone':'UTC',"
                                  "'currency':'EUR'}",
                                  site, i, i < CITY_SITES ? 0 : i / 3));
        Mutation *import = rig_mutation(&schedule_import, "{'rows':[{'line':1}]}");
        import->args = shows;
        run_at(site, import);
    }
}

static void time_query(const Action *query, const char *json)
{
    const void *args = json_read_text(query->args, json, JSON_CHECKED, rig.pool, NULL);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    Answer answer = {0};
    for (int i = 0; i < TRIES; i++) {
        double started_at = load_clock();
        store_begin(rig.server, DB_READ);
        answer = rig_query_in(rig.server, store_txn(rig.server, ""), query, args);
        g_array_append_vals(times, &(double){(load_clock() - started_at) * 1000}, 1);
    }
    printf("%-22s %-36s %3zu items, median %.1f ms\n", query->name, json,
           rig_count(answer, "items"), load_quantile(times, 0.5));
}

int main(void)
{
    rig_open(1);
    open_cinemas();
    printf("%d sites of %d shows, %d of them in one city\n", SITES, FILMS * DAYS_AHEAD, CITY_SITES);
    time_query(&catalogue_cities_query, "{}");
    time_query(&catalogue_productions_query, "{\"city\":\"City 0\"}");
    time_query(&catalogue_cinemas_query, "{\"city\":\"City 0\"}");
    time_query(&catalogue_shows_query, "{\"city\":\"City 0\"}");
    time_query(&catalogue_shows_query, "{\"city\":\"City 0\",\"q\":\"film\"}");

    g_autofree char *csv = schedule(LARGE);
    Time start = clock_steady();
    int64_t count = rig_number(rig_import(&schedule_import, "{}", csv), "count");
    printf("importing %d shows: %d ms\n", (int)count, (int)(clock_steady() - start));
    rig_close();
    return 0;
}
