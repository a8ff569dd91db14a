/* Times every route and subcommand once at a site that is a day old and at one that has had years
 * of trade, and prints the slowest and those that grow most. Usage: sweep [DAYS [LINES]] */
#include "model/json.h"
#include "setup/topic.h"
#include "sync/registry.h"
#include "tests/support/big_site.h"
#include "tests/support/load.h"
#include "tests/support/tour.h"

#include <stdio.h>
#include <sys/resource.h>

enum { USUAL_DAYS = 1000, USUAL_LINES = 15, IMPORTED = 100 };
enum { SMALL, LARGE, SIZES };

/* In ms. The CPU time is the server's and the subcommand's. */
typedef struct {
    char *what;
    double time[SIZES], cpu[SIZES];
} Timing;

static struct {
    Tour *tour;
    int size;
    GArray *timings;
    guint next;
} sweep;

static double cpu_seconds(void)
{
    struct rusage ended;
    getrusage(RUSAGE_CHILDREN, &ended);
    return load_cpu_seconds(sweep.tour->venue->server->pid) +
           (double)(ended.ru_utime.tv_sec + ended.ru_stime.tv_sec) +
           (double)(ended.ru_utime.tv_usec + ended.ru_stime.tv_usec) / 1e6;
}

static double run_command(const char *line)
{
    Venue *venue = sweep.tour->venue;
    g_auto(GStrv) parts = g_strsplit(tour_fill_in(sweep.tour, line), " $ ", 2);
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(
        venue_text(venue, "usher --data '%s/%s' %s", venue->folder, parts[0], parts[1]), NULL,
        &words, NULL));
    double started_at = load_clock();
    const Run *run = venue_finish(venue, venue_spawn(venue, (const char *const *)words), 0);
    double seconds = load_clock() - started_at;
    if (run->status)
        g_error("%s: %s", line, run->err);
    if (run->json)
        json_object_set(sweep.tour->kept, "last", run->json);
    return seconds;
}

static void time_step(const char *line)
{
    if (sweep.size == SMALL)
        g_array_append_vals(sweep.timings, &(Timing){.what = g_strdup(line)}, 1);
    Timing *timing = &g_array_index(sweep.timings, Timing, sweep.next++);
    double cpu = cpu_seconds();
    timing->time[sweep.size] =
        (strstr(line, " $ ") ? run_command(line) : tour_step(sweep.tour, line)) * 1000;
    timing->cpu[sweep.size] = (cpu_seconds() - cpu) * 1000;
}

static void time_script(const char *path, bool commands)
{
    g_auto(GStrv) lines = tour_script(sweep.tour, path);
    for (char **line = lines; *line; line++)
        if (commands == (strstr(*line, " $ ") != NULL))
            time_step(*line);
}

static void keep(const char *name, const char *text)
{
    json_object_set_new(sweep.tour->kept, name, json_string(text));
}

static void time_enrolments(Venue *venue)
{
    for (const char *const *role = role_names; *role; role++) {
        keep("link", venue_invite(venue, *role, *role, 0).link);
        time_step(venue_text(venue, "%s $ enrol ${link}", *role));
    }
}

/* A route's first word says which of the tour's things its argument is. */
static const char *args_of(Venue *venue, const Action *query)
{
    static const char *const things[][2] = {{"/shows/{", "show"},     {"/orders/{", "sale"},
                                            {"/halls/{", "hall"},     {"/cards/{", "card"},
                                            {"/waitlist/{", "first"}, {"/auctions/{", "lot"},
                                            {"/bidders/{", "bidder"}};
    g_autoptr(json_t) args = json_object();
    for (size_t i = 0; query->route && i < G_N_ELEMENTS(things); i++)
        if (g_str_has_prefix(query->route, things[i][0])) {
            const char *name = query->route + strlen(things[i][0]);
            json_object_setn_new(args, name, strcspn(name, "}"),
                                 json_sprintf("${%s.id}", things[i][1]));
        }
    if (shape_field(query->args, "q"))
        json_object_set_new(args, "q", json_string("ka"));
    if (shape_field(query->args, "since"))
        json_object_set_new(args, "since", json_string("${month}"));
    return venue_keep(venue, json_dumps(args, JSON_COMPACT));
}

static void time_lists(Venue *venue)
{
    for (const Topic *const *topic = topics; *topic; topic++)
        if (!(*topic)->is_single)
            time_step(venue_text(venue, "manager $ %s list", (*topic)->noun));
    for (const Action *const *query = registry_queries(); *query; query++)
        if (!(*query)->server_only && role_in(ROLE_MANAGER, (*query)->roles))
            time_step(venue_text(venue, "manager $ query %s '%s'", (*query)->name,
                                 args_of(venue, *query)));
}

static void print_if_missed(const char *name, bool *is_first)
{
    g_autofree char *words = g_strconcat(" $ ", name, NULL);
    for (guint i = 0; i < sweep.timings->len; i++)
        if (strstr(g_array_index(sweep.timings, Timing, i).what, words))
            return;
    printf("%s%s", *is_first ? "  not timed: " : ", ", name);
    *is_first = false;
}

/* The help lists every subcommand, and that of a noun its verbs. */
static void print_missed(Venue *venue, const char *noun, bool *is_first)
{
    g_autoptr(GRegex) listed =
        g_regex_new(noun ? "^  usher ([a-z]+ [a-z-]+)" : "^  usher ([a-z]+)( VERB)?",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const Run *help = VENUE_RUN(venue, "usher", noun ? noun : "--help", noun ? "--help" : NULL);
    for (g_regex_match(listed, help->out, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (g_match_info_get_match_count(match) > 2)
            print_missed(venue, name, is_first);
        else
            print_if_missed(name, is_first);
    }
}

static void keep_file(const char *name, const char *header, const char *line)
{
    g_autoptr(GString) csv = g_string_new(header);
    for (int i = 0; i < IMPORTED; i++)
        g_string_append_printf(csv, "\nNew %d%s", i, tour_fill_in(sweep.tour, line));
    keep(name, venue_write(sweep.tour->venue, name, csv->str));
}

/* The server first does whatever fell due while it was stopped. */
static bool is_at_rest(void)
{
    double cpu = cpu_seconds();
    g_usleep(G_USEC_PER_SEC / 4);
    return cpu_seconds() - cpu < 0.005;
}

static void visit(int size, int days)
{
    sweep.tour = tour_prepare();
    sweep.size = size;
    sweep.next = 0;
    Venue *venue = sweep.tour->venue;
    venue_stop(venue, SIGTERM);
    big_site_fill_server(venue, (BigSite){10 * days, 100, clock_now(), .has_lived = true});
    venue_start(venue);
    VENUE_WAIT(is_at_rest());
    keep("server", venue->data);
    keep("address", venue_text(venue, "127.0.0.1:%d", venue->port));
    keep("regular", BIG_SITE_REGULAR);
    tour_keep_time(sweep.tour, "month", -DAYS(30));
    tour_keep_time(sweep.tour, "year", -DAYS(365));
    keep_file("shows_file", "title,date,time,price,capacity", ",${later_date},15:00,5,10");
    keep_file("lots_file", "title,starting price,ends", ",10,${later}");
    keep_file("bidders_file", "name", "");
    time_script(TOUR_SCRIPT, false);
    time_script("tests/bench/sweep.txt", false);
    time_enrolments(venue);
    time_lists(venue);
    time_script("tests/bench/sweep.txt", true);
    if (size == LARGE) {
        printf("%u steps at a site of 1 day, and at one of %d days and %.0f MB; in ms\n",
               sweep.next, days, load_file_megabytes(venue->data, "usherd.db"));
        bool is_first = true;
        print_missed(venue, NULL, &is_first);
        printf("%s", is_first ? "" : "\n");
    }
    tour_close((void **)&sweep.tour);
}

static double slowness(const Timing *timing)
{
    return timing->time[LARGE];
}

/* The millisecond keeps what is too quick to measure from the top. */
static double growth(const Timing *timing)
{
    return (timing->cpu[LARGE] + 1) / (timing->cpu[SMALL] + 1);
}

typedef struct {
    const char *title;
    double (*score)(const Timing *timing);
} Ranking;

static int compare(const void *a, const void *b, void *context)
{
    const Ranking *by = context;
    return (by->score(a) < by->score(b)) - (by->score(a) > by->score(b));
}

static void print_top(Ranking by, guint lines)
{
    g_array_sort_with_data(sweep.timings, compare, &by);
    printf("  %7s %7s %7s %7s  %s\n", "small", "large", "CPU", "CPU", by.title);
    for (guint i = 0; i < MIN(lines, sweep.timings->len); i++) {
        const Timing *timing = &g_array_index(sweep.timings, Timing, i);
        printf("  %7.1f %7.1f %7.1f %7.1f  %.90s\n", timing->time[SMALL], timing->time[LARGE],
               timing->cpu[SMALL], timing->cpu[LARGE], timing->what);
    }
}

static void print_spread(const char *title, bool commands)
{
    printf("  %s:", title);
    for (int size = SMALL; size < SIZES; size++) {
        g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
        for (guint i = 0; i < sweep.timings->len; i++) {
            const Timing *timing = &g_array_index(sweep.timings, Timing, i);
            if (commands == (strstr(timing->what, " $ ") != NULL))
                g_array_append_val(times, timing->time[size]);
        }
        printf(" %s, median %.1f and nine in ten under %.1f%s", size == SMALL ? "small" : "large",
               load_quantile(times, 0.5), load_quantile(times, 0.9), size == SMALL ? ";" : "\n");
    }
}

int main(int argc, char **argv)
{
    gint64 days = USUAL_DAYS, lines = USUAL_LINES;
    if ((argc > 1 && !g_ascii_string_to_signed(argv[1], 10, 1, 3650, &days, NULL)) ||
        (argc > 2 && !g_ascii_string_to_signed(argv[2], 10, 1, 1000, &lines, NULL))) {
        g_printerr("usage: %s [DAYS [LINES]]\n", argv[0]);
        return 2;
    }
    g_setenv("USHER_NEW_PIN", "735194", TRUE);
    g_setenv("USHER_PIN", "735194", TRUE);
    sweep.timings = g_array_new(FALSE, FALSE, sizeof(Timing));
    visit(SMALL, 1);
    visit(LARGE, (int)days);
    print_spread("requests", false);
    print_spread("subcommands", true);
    print_top((Ranking){"the slowest", slowness}, (guint)lines);
    print_top((Ranking){"those whose CPU time grows most", growth}, (guint)lines);
    return 0;
}
