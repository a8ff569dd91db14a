/* The day's report and the terminal's first screen, at a site with a million tickets. */
#include "takings/sales.h"
#include "tests/support/big_site.h"
#include "tests/support/load.h"
#include "tests/support/pty.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 3, STARTS = 10, PATIENCE_MS = 1000, QUIET_MS = 1 };

typedef struct {
    Venue *venue;
    Till till;
    const char *day;
} Bench;

static const char *name_of(int kind)
{
    return kind < GROUPINGS ? grouping_names[kind] : kind == GROUPINGS ? "occupancy" : "shifts";
}

static void ask_server(const Bench *bench, int kind, Basis date)
{
    const char *query = kind < GROUPINGS ? venue_text(bench->venue, "sales?by=%s&date=%s&",
                                                      name_of(kind), basis_names[date])
                                         : venue_text(bench->venue, "%s?", name_of(kind));
    json_t *report =
        VENUE_EXPECT(bench->venue, 200,
                     .path = venue_text(bench->venue, "/reports/%sfrom=%s", query, bench->day));
    g_assert_true(kind >= GROUPINGS || venue_number(report, "tickets") > 9000);
}

static void ask_replica(const Bench *bench, int kind, Basis date)
{
    const Run *run = VENUE_USHER(bench->venue, bench->till, "report", name_of(kind), "--from",
                                 bench->day, date == BASIS_SHOW ? "--show-date" : NULL);
    g_assert_cmpint(run->status, ==, 0);
}

static void print_times(const char *label, GArray *times)
{
    printf("  %-32s median %5.1f ms, worst %5.1f ms\n", label, load_quantile(times, 0.5),
           load_quantile(times, 1));
}

static void time_reports(const Bench *bench, const char *label,
                         void (*ask)(const Bench *bench, int kind, Basis date))
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (int round = 0; round < ROUNDS; round++)
        for (int kind = 0; kind < GROUPINGS + 2; kind++)
            for (Basis date = BASIS_SALE; date <= (kind < GROUPINGS); date++) {
                double started_at = load_clock();
                ask(bench, kind, date);
                g_array_append_vals(times, &(double){(load_clock() - started_at) * 1000}, 1);
            }
    print_times(label, times);
}

/* From the program's start until the list of shows is drawn. */
static void time_first_screen(const Bench *bench)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    while (times->len < STARTS) {
        g_autoptr(GString) seen = g_string_new(NULL);
        double started_at = load_clock(), shown_at = 0;
        Pty pty = pty_open(bench->venue, bench->till);
        VENUE_WAIT((shown_at = pty_read(pty.terminal, PATIENCE_MS, QUIET_MS, seen)) > 0 &&
                   strstr(seen->str, "Palace"));
        g_array_append_vals(times, &(double){(shown_at - started_at) * 1000}, 1);
        pty_close(pty);
    }
    print_times("the terminal's first screen", times);
}

int main(void)
{
    g_autoptr(Venue) venue = venue_new();
    venue_site(venue, "kino");
    g_autofree char *day = clock_local(clock_now() - DAYS(5), "UTC", "%F");
    Bench bench = {venue, venue_enrol(venue, "Till", "box-office", 0), day};
    venue_stop(venue, SIGTERM);
    big_site_fill_till(bench.till, BIG_SITE);
    printf("With 1,000 shows and a million tickets, of which 10,000 a day\n");
    time_first_screen(&bench);
    time_reports(&bench, "the day's reports, usher report", ask_replica);
    big_site_fill_server(venue, BIG_SITE);
    venue_start(venue);
    time_reports(&bench, "the day's reports, over HTTPS", ask_server);
    return 0;
}
