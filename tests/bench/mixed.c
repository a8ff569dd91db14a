/* Whether memory and the write-ahead logs level off under a steady load of everything at once.
 * Shows and lots come and go all the while, so only history grows. Usage: mixed [SECONDS] */
#include "base/id.h"
#include "tests/support/fake_pager.h"
#include "tests/support/onlooker.h"
#include "tests/support/pty.h"
#include "tests/support/rostrum.h"
#include "tests/support/wires.h"

#include <stdio.h>
#include <unistd.h>

enum { USUAL_SECONDS = 1200, PERIODS = 10, WATCHERS = 100, MOST_STEPS = 6, LOT_SECONDS = 30 };
enum { TILL, STAND, DESK, TERMINALS };

/* Steps that follow each other, begun at a set rate. A step is one of
 *
 *   METHOD PATH [BODY]       as the owner; "READ" is a guest's GET
 *   WATCH PATH               opens a stream in place of the oldest
 *   DO TERMINAL NAME JSON    runs `usher do` beside the terminal's screens
 *   KEYS TERMINAL KEYS
 *
 * $id is the id that the last step to create something was given. $show and $lot are the newest. */
typedef struct {
    double per_second;
    const char *steps[MOST_STEPS + 1];
    char *keeps; /* where the id goes at the end, or NULL */
} Routine;

static IdText show, lot;

static const Routine routines[] = {
    {1 / 30.0,
     {"POST /shows {'title':'Film $n','starts_at':'$soon','price':900,'hall':'$hall',"
      "'hold_seconds':5}",
      "PUT /shows/$id/waiting-room {'admit_per_second':100}"},
     show.text},
    {1 / 5.0, {"POST /auctions {'title':'Lot $n','starting_price':1,'ends_at':'$ends'}"}, lot.text},
    {3,
     {"POST /shows/$show/holds {'quantity':2}",
      "POST /orders/$id/pay {'tender':'cash','name':'Buyer $n'}", "GET /orders/$id"},
     NULL},
    {1,
     {"POST /shows/$show/sales {'quantity':3,'tender':'cash'}", "POST /orders/$id/refund {}"},
     NULL},
    {2, {"POST /shows/$show/holds {'quantity':1}"}, NULL},
    {1,
     {"POST /waitlist {'name':'Party $n','size':2,'pager':'7'}",
      "POST /waitlist/$id/seat {'table':'$table','take':true}", "GET /waitlist",
      "POST /tables/$table/free {}"},
     NULL},
    {5, {"POST /auctions/$lot/bids {'bidder':'$bidder','amount':$n}"}, NULL},
    {2, {"WATCH /auctions/$lot/events"}, NULL},
    {0.2, {"WATCH /events"}, NULL},
    {5,
     {"READ /v1/catalogue/shows?cinema=kino", "READ /shows/$show/offer", "READ /shows/$show/map",
      "READ /join"},
     NULL},
    {1 / 30.0,
     {"GET /reports/sales", "GET /reports/occupancy.csv", "GET /night", "GET /results.csv",
      "GET /orders?q=Buyer", "GET /auctions"},
     NULL},
    {0.2, {"DO 0 order.sell {'show':'$show','quantity':2,'tender':'cash'}"}, NULL},
    {0.1, {"DO 1 party.join {'name':'Ann','size':8}", "DO 1 party.leave {'party':'$id'}"}, NULL},
    {0.1, {"DO 2 bidder.create {'name':'Guest $n'}"}, NULL},
    {0.5, {"KEYS 0 \033OB", "KEYS 1 \t", "KEYS 2 \033OB"}, NULL},
};

typedef struct {
    const Routine *routine;
    size_t begun, step;
    bool is_waiting;
    IdText id;
} Runner;

static struct {
    Venue *venue;
    Wires *wires;
    const char *hall, *table, *bidder;
    Till tills[TERMINALS];
    Pty screens[TERMINALS];
    Onlooker *watchers[WATCHERS];
    size_t steps, watched;
} mix;

static void put_time(GString *text, const char *name, Time from_now)
{
    char time[TIME_TEXT_SIZE];
    clock_format(clock_now() + from_now, time);
    g_string_replace(text, name, time, 0);
}

static GStrv words_of(const Runner *runner)
{
    g_autoptr(GString) text = g_string_new(runner->routine->steps[runner->step]);
    g_autofree char *n = g_strdup_printf("%zu", runner->begun + 1);
    const char *const values[][2] = {
        {"$id", runner->id.text}, {"$show", show.text},    {"$lot", lot.text}, {"$hall", mix.hall},
        {"$table", mix.table},    {"$bidder", mix.bidder}, {"$n", n},          {"'", "\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        g_string_replace(text, values[i][0], values[i][1], 0);
    put_time(text, "$soon", HOURS(1));
    put_time(text, "$ends", SECONDS(LOT_SECONDS));
    return g_strsplit(text->str, " ", g_str_has_prefix(text->str, "DO ") ? 4 : 3);
}

static void finish_step(Runner *runner, const char *created)
{
    static const char label[] = "\"id\":\"";
    if (created && strstr(created, label))
        g_strlcpy(runner->id.text, strstr(created, label) + strlen(label), sizeof runner->id.text);
    mix.steps++;
    runner->is_waiting = false;
    if (runner->routine->steps[++runner->step])
        return;
    if (runner->routine->keeps)
        g_strlcpy(runner->routine->keeps, runner->id.text, sizeof runner->id.text);
    runner->step = 0;
    runner->begun++;
}

static void hear(void *context G_GNUC_UNUSED, Heard heard)
{
    Runner *runner = heard.tag;
    if (heard.status >= 300)
        g_error("%s got %s", runner->routine->steps[runner->step], heard.body);
    finish_step(runner, heard.status == 201 ? heard.body : NULL);
}

static void send_request(Runner *runner, char **words)
{
    bool is_guest = g_str_equal(words[0], "READ");
    const char *body = words[2] ? words[2] : "";
    g_autofree char *key = g_uuid_string_random();
    g_autoptr(GString) request = g_string_new(NULL);
    g_string_printf(request, "%s %s%s HTTP/1.1\r\nHost: localhost\r\n", is_guest ? "GET" : words[0],
                    g_str_has_prefix(words[1], "/v1") ? "" : "/v1/sites/kino", words[1]);
    if (!is_guest)
        g_string_append_printf(request, "Authorization: Bearer %s\r\nIdempotency-Key: %s\r\n",
                               mix.venue->owner_token, key);
    g_string_append_printf(request, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    runner->is_waiting = true;
    wires_send(mix.wires, request, runner, 0);
}

static void take_step(Runner *runner)
{
    g_auto(GStrv) words = words_of(runner);
    int terminal = words[1][0] - '0';
    if (g_str_equal(words[0], "WATCH")) {
        Onlooker **oldest = &mix.watchers[mix.watched++ % WATCHERS];
        g_clear_pointer(oldest, onlooker_free);
        *oldest = onlooker_new(mix.venue, words[1], NULL, NULL);
        assert_int_equal((*oldest)->status, 200);
        finish_step(runner, NULL);
    } else if (g_str_equal(words[0], "DO")) {
        const Run *run = VENUE_USHER(mix.venue, mix.tills[terminal], "do", words[2], words[3]);
        assert_exit(run, 0, "");
        finish_step(runner, run->out);
    } else if (g_str_equal(words[0], "KEYS")) {
        assert_true(write(mix.screens[terminal].terminal, words[2], strlen(words[2])) > 0);
        finish_step(runner, NULL);
    } else {
        send_request(runner, words);
    }
}

/* The server's, then each terminal's. */
typedef struct {
    double memory[1 + TERMINALS], log[1 + TERMINALS];
} Peaks;

static GPid process_of(int i)
{
    return i ? mix.screens[i - 1].child : mix.venue->server->pid;
}

static void sample(Peaks *peaks)
{
    for (int i = 0; i <= TERMINALS; i++) {
        double memory = load_megabytes(process_of(i), "VmRSS:"),
               log = i ? load_file_megabytes(mix.tills[i - 1].folder, "replica.db-wal")
                       : load_file_megabytes(mix.venue->data, "usherd.db-wal");
        peaks->memory[i] = MAX(peaks->memory[i], memory);
        peaks->log[i] = MAX(peaks->log[i], log);
    }
}

/* Nothing begins until there is a show and a lot. */
static void work(Runner *runners, double elapsed)
{
    for (Runner *runner = runners; runner != runners + G_N_ELEMENTS(routines); runner++)
        if (!runner->is_waiting && (runner->routine->keeps || (*show.text && *lot.text)) &&
            (double)runner->begun <= elapsed * runner->routine->per_second)
            take_step(runner);
    wires_hear(mix.wires, 0.01, hear, NULL);
    g_autoptr(GString) drawn = g_string_new(NULL);
    for (int i = 0; i < TERMINALS; i++)
        pty_read(mix.screens[i].terminal, 0, 0, drawn);
}

static void run(double seconds)
{
    Runner runners[G_N_ELEMENTS(routines)];
    for (size_t i = 0; i < G_N_ELEMENTS(routines); i++)
        runners[i] = (Runner){.routine = &routines[i]};
    double started_at = load_clock(), sampled_at = 0, cpu_before[1 + TERMINALS] = {0};
    for (int period = 1; period <= PERIODS; period++) {
        Peaks peaks = {0};
        for (double elapsed; (elapsed = load_clock() - started_at) < seconds * period / PERIODS;) {
            work(runners, elapsed);
            if (elapsed - sampled_at >= 0.5) {
                sample(&peaks);
                sampled_at = elapsed;
            }
        }
        printf("  %7.0f %7zu %6.1f", seconds * period / PERIODS, mix.steps,
               load_file_megabytes(mix.venue->data, "usherd.db"));
        for (int i = 0; i <= TERMINALS; i++) {
            double cpu = load_cpu_seconds(process_of(i));
            printf("  %6.1f %5.1f %5.1f", peaks.memory[i], peaks.log[i],
                   (cpu - cpu_before[i]) * 100 * PERIODS / seconds);
            cpu_before[i] = cpu;
        }
        printf("\n");
        fflush(stdout);
    }
}

static void set_up(Venue *venue, FakeServer *pager)
{
    static const char *const roles[] = {
        [TILL] = "box-office", [STAND] = "host", [DESK] = "auction"};
    rostrum_configure(venue, fake_pager_settings(pager));
    venue_site(venue, "kino");
    VENUE_EXPECT(
        venue, 200, .method = "PATCH", .path = "",
        .body = scene_json(venue, "{'public_sales':'on','public_joins':'on','listing':'public'}"));
    mix.venue = venue;
    mix.hall = venue_hall(venue, 1, 25, 40);
    mix.bidder = rostrum_bidder(venue, "");
    mix.table = venue_string(VENUE_EXPECT(venue, 201, .path = "/tables",
                                          .body = scene_json(venue, "{'name':'1','capacity':4}")),
                             "id");
    for (int i = 0; i < TERMINALS; i++) {
        mix.tills[i] = venue_enrol(venue, roles[i], roles[i], 0);
        mix.screens[i] = pty_open(venue, mix.tills[i]);
    }
    mix.wires = wires_open(venue, G_N_ELEMENTS(routines));
}

int main(int argc, char **argv)
{
    const char *length = argc > 1 ? argv[1] : g_getenv("MIXED_SECONDS");
    gint64 seconds = USUAL_SECONDS;
    if (length && !g_ascii_string_to_signed(length, 10, PERIODS, DAYS(1) / 1000, &seconds, NULL)) {
        g_printerr("usage: %s [SECONDS], at least %d\n", argv[0], PERIODS);
        return 2;
    }
    FakeServer *pager = fake_pager_new();
    Venue *venue = venue_new_on(NULL);
    set_up(venue, pager);
    printf("Mixed load: each period's most resident memory and log in MB, and %% of a core\n"
           "  %22s  %18s  %18s  %18s  %18s\n  %7s %7s %6s",
           "", "the server", "a till", "a host stand", "an auction desk", "seconds", "steps",
           "store");
    for (int i = 0; i <= TERMINALS; i++)
        printf("  %6s %5s %5s", "memory", "log", "CPU");
    printf("\n");
    run((double)seconds);
    for (int i = 0; i < TERMINALS; i++)
        pty_close(mix.screens[i]);
    for (int i = 0; i < WATCHERS; i++)
        g_clear_pointer(&mix.watchers[i], onlooker_free);
    wires_close(mix.wires);
    venue_free(venue);
    fake_server_free(pager);
    return 0;
}
