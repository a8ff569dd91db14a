/* From a key press to the last byte of its redraw: the real usher on a pseudo-terminal, online,
 * on a show of 100,000 seats of which half are sold; at a host stand with 200 tables and 500
 * parties waiting; and at an auction desk with 100,000 lots, of which one has 100,000 bids. */
#include "base/clock.h"
#include "tests/support/load.h"
#include "tests/support/pty.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SECTIONS = 100, ROWS = 25, ROW_SEATS = 40, SOLD = SECTIONS * ROWS * ROW_SEATS / 2 };
enum { TABLES = 200, TABLES_A_LINE = 10, WAITING = 500 };
enum { LOTS = 100000, BIDS = 100000, STREAM_SECONDS = 8 };
enum { PRESSES = 200, QUIET_MS = 8, PATIENCE_MS = 1000 };

static void report(const char *name, GArray *times)
{
    printf("  %-34s %8.2f %8.2f\n", name, load_quantile(times, 0.5), load_quantile(times, 0.99));
}

/* Presses the keys in turn. Each must change the screen. */
static void measure(int terminal, const char *name, const char *const *keys, guint presses)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GString) seen = g_string_new(NULL);
    while (times->len < presses) {
        const char *key = keys[times->len % g_strv_length((char **)keys)];
        pty_read(terminal, 0, QUIET_MS, g_string_truncate(seen, 0));
        double pressed_at = load_clock();
        g_assert(write(terminal, key, strlen(key)) > 0);
        double ms =
            (pty_read(terminal, PATIENCE_MS, QUIET_MS, g_string_truncate(seen, 0)) - pressed_at) *
            1000;
        g_assert(seen->len > 0);
        g_array_append_val(times, ms);
    }
    report(name, times);
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define RIGHT "\033OC"
#define DOWN "\033OB"
#define LEFT "\033OD"

static void work_till(int terminal)
{
    g_autoptr(GString) seen = g_string_new(NULL);
    /* The second show has no allotment, and no pause in which its map could be built. */
    double opened_at = load_clock(), shown_at = 0;
    measure(terminal, "open a show whose map is not built", KEYS(DOWN "\r"), 1);
    VENUE_WAIT((shown_at = pty_read(terminal, PATIENCE_MS, QUIET_MS, seen)) > 0 &&
               strstr(seen->str, "STAGE"));
    printf("  %-34s %8.2f\n", "  until that map shows", (shown_at - opened_at) * 1000);
    measure(terminal, "move in the overview", KEYS(RIGHT, LEFT), PRESSES);
    measure(terminal, "zoom in and out", KEYS("+", "+", "+", "-", "-", "-"), PRESSES / 6 * 6 + 3);
    measure(terminal, "move a seat", KEYS(RIGHT, LEFT), PRESSES);
    measure(terminal, "go to the next section", KEYS("\t"), PRESSES);
    measure(terminal, "best seats, until the hold shows", KEYS("2", "3"), PRESSES);
}

static void work_stand(int terminal)
{
    measure(terminal, "move down the list", KEYS(DOWN), PRESSES);
    measure(terminal, "turn a page of it", KEYS("\033[6~", "\033[5~"), PRESSES);
    measure(terminal, "move a party up, with new quotes", KEYS("+"), 20);
    measure(terminal, "change sides", KEYS("\t"), PRESSES + 1);
    measure(terminal, "scroll the floor", KEYS("\033[6~", "\033[5~"), PRESSES);
    measure(terminal, "open the form, with its quote", KEYS("a"), 1);
    measure(terminal, "type a name", KEYS("k", "\177"), PRESSES);
    measure(terminal, "change the size, with a new quote", KEYS(RIGHT, LEFT), PRESSES);
}

static struct {
    Venue *venue;
    const char *lot, *bidder;
    char end[TIME_TEXT_SIZE];
    size_t bids_made;
} sale;

static void write_lot(const void *context G_GNUC_UNUSED, size_t n, GString *path, GString *body)
{
    g_string_append(path, "/auctions");
    g_string_append_printf(body, "{\"title\":\"Item %zu\",\"starting_price\":1,\"ends_at\":\"%s\"}",
                           n, sale.end);
}

static void write_bid(const void *context G_GNUC_UNUSED, size_t n, GString *path, GString *body)
{
    g_string_append_printf(path, "/auctions/%s/bids", sale.lot);
    g_string_append_printf(body, "{\"bidder\":\"%s\",\"amount\":%zu}", sale.bidder,
                           sale.bids_made + n + 1);
}

static void *stream_bids(void *context G_GNUC_UNUSED)
{
    load_run(sale.venue, (Load){.connections = 8,
                                .count = BIDS,
                                .seconds = STREAM_SECONDS,
                                .per_second = 1000,
                                .write = write_bid});
    return NULL;
}

/* The output never pauses, so each key is timed until a text that only it brings. */
static void measure_in_stream(int terminal)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GString) seen = g_string_new(NULL);
    GThread *stream = g_thread_new("bids", stream_bids, NULL);
    for (double end = load_clock() + STREAM_SECONDS; load_clock() < end; g_usleep(20000)) {
        pty_read(terminal, 0, 0, g_string_truncate(seen, 0));
        double pressed_at = load_clock();
        g_assert(write(terminal, times->len % 2 ? "\177" : "0", 1) > 0);
        while (!strstr(seen->str, times->len % 2 ? "Clock" : "no such")) {
            g_assert(load_clock() - pressed_at < VENUE_PATIENCE_SECONDS);
            pty_read(terminal, PATIENCE_MS, 0, seen);
        }
        double ms = (load_clock() - pressed_at) * 1000;
        g_array_append_val(times, ms);
    }
    g_thread_join(stream);
    report("type, during 1,000 bids a second", times);
}

static void work_desk(int terminal)
{
    measure(terminal, "move down the board", KEYS(DOWN), PRESSES);
    measure(terminal, "turn a page of it", KEYS("\033[6~", "\033[5~"), PRESSES);
    measure(terminal, "type a lot, with its plot", KEYS("1", "\177"), PRESSES);
    measure(terminal, "open the long history", KEYS("\033OHh", LEFT), PRESSES + 1);
    measure(terminal, "turn a page of that", KEYS("\033[6~"), PRESSES);
    measure(terminal, "go back", KEYS(LEFT), 1);
    measure_in_stream(terminal);
}

static Till set_up_desk(Venue *venue)
{
    venue_site(venue, "sale");
    sale.venue = venue;
    clock_format(clock_now() + HOURS(1), sale.end);
    const char *lot = venue_text(
        venue, "{\"title\":\"Clock\",\"starting_price\":1,\"ends_at\":\"%s\"}", sale.end);
    sale.lot = venue_string(VENUE_EXPECT(venue, 201, .path = "/auctions", .body = lot), "id");
    sale.bidder = venue_string(
        VENUE_EXPECT(venue, 201, .path = "/bidders", .body = "{\"name\":\"Kim\"}"), "id");
    clock_format(clock_now() + HOURS(2), sale.end);
    load_run(venue, (Load){.connections = 64, .count = LOTS, .seconds = 60, .write = write_lot});
    /* Some overtake each other, and are refused. */
    for (size_t placed = 0; placed < BIDS;) {
        Load load = {.connections = 64, .count = BIDS / 10, .seconds = 60, .write = write_bid};
        placed += load_run(venue, load).created;
        sale.bids_made += load.count;
    }
    return venue_enrol(venue, "Desk", "auction", 0);
}

static Till set_up_stand(Venue *venue)
{
    venue_site(venue, "hall");
    for (int i = 0; i < TABLES; i++) {
        json_t *table = VENUE_EXPECT(
            venue, 201, .path = "/tables",
            .body = venue_text(venue, "{\"name\":\"%d\",\"capacity\":%d,\"x\":%d,\"y\":%d}", i + 1,
                               2 + i % 3 * 2, i % TABLES_A_LINE, i / TABLES_A_LINE));
        VENUE_EXPECT(venue, 201, .path = "/waitlist",
                     .body =
                         venue_text(venue, "{\"name\":\"Seated %d\",\"size\":2,\"table\":\"%s\"}",
                                    i, venue_string(table, "id")));
    }
    for (int i = 0; i < WAITING; i++)
        VENUE_EXPECT(venue, 201, .path = "/waitlist",
                     .body =
                         venue_text(venue, "{\"name\":\"Party %d\",\"size\":%d}", i, 1 + i % 6));
    return venue_enrol(venue, "Stand", "host", 0);
}

static Till set_up_till(Venue *venue)
{
    char now[TIME_TEXT_SIZE];
    clock_format(clock_now(), now);
    venue_site(venue, "stadium");
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "", .body = "{\"allotment_shows\":1}");
    VENUE_EXPECT(
        venue, 201, .path = "/shows",
        .body = venue_text(
            venue, "{\"title\":\"Earlier\",\"starts_at\":\"%s\",\"price\":1,\"capacity\":1}", now));
    const char *show = venue_seated_show(venue, SECTIONS, ROWS, ROW_SEATS);
    g_autofree int32_t *sold = g_new(int32_t, SOLD);
    for (int32_t i = 0; i < SOLD; i++)
        sold[i] = i / 5 * 10 + i % 5;
    load_sell(venue, show, sold, SOLD, 50);
    return venue_enrol(venue, "Till", "box-office", 0);
}

static void run(Venue *venue, Till till, const char *scale, void (*work)(int terminal))
{
    Pty pty = pty_open(venue, till);
    int terminal = pty.terminal;
    printf("Key press to redraw, %s, 160x50, in ms\n  %-34s %8s %8s\n", scale, "", "median", "p99");
    g_autoptr(GString) seen = g_string_new(NULL);
    VENUE_WAIT(pty_read(terminal, QUIET_MS, QUIET_MS, seen) > 0 && strstr(seen->str, "ONLINE"));
    work(terminal);
    pty_close(pty);
}

int main(void)
{
    g_autoptr(Venue) venue = venue_new();
    run(venue, set_up_till(venue), "100,000 seats", work_till);
    run(venue, set_up_stand(venue), "200 tables and 500 parties", work_stand);
    run(venue, set_up_desk(venue), "100,000 lots", work_desk);
    return 0;
}
