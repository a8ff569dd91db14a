/* From a key press to the last byte of its redraw: the real usher on a pseudo-terminal, online,
 * on a show of 100,000 seats of which half are sold. */
#include "base/clock.h"
#include "tests/support/load.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECTIONS = 100, ROWS = 25, ROW_SEATS = 40, SOLD = SECTIONS * ROWS * ROW_SEATS / 2 };
enum { PRESSES = 200, QUIET_MS = 8, PATIENCE_MS = 1000 };

/* Reads until the output pauses, and returns when its last byte came. */
static double read_burst(int terminal, int first_wait_ms, GString *seen)
{
    struct pollfd output = {.fd = terminal, .events = POLLIN};
    double last = load_clock();
    char bytes[1 << 14];
    for (int wait = first_wait_ms; poll(&output, 1, wait) > 0; wait = QUIET_MS) {
        ssize_t size = read(terminal, bytes, sizeof bytes);
        g_assert(size > 0);
        g_string_append_len(seen, bytes, size);
        last = load_clock();
    }
    return last;
}

/* Presses the keys in turn. Each must change the screen. */
static void measure(int terminal, const char *name, const char *const *keys, guint presses)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GString) seen = g_string_new(NULL);
    while (times->len < presses) {
        const char *key = keys[times->len % g_strv_length((char **)keys)];
        read_burst(terminal, 0, g_string_truncate(seen, 0));
        double pressed_at = load_clock();
        g_assert(write(terminal, key, strlen(key)) > 0);
        double ms =
            (read_burst(terminal, PATIENCE_MS, g_string_truncate(seen, 0)) - pressed_at) * 1000;
        g_assert(seen->len > 0);
        g_array_append_val(times, ms);
    }
    printf("  %-34s %8.2f %8.2f\n", name, load_quantile(times, 0.5), load_quantile(times, 0.99));
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define RIGHT "\033OC"
#define DOWN "\033OB"
#define LEFT "\033OD"

static void press_keys(int terminal)
{
    g_autoptr(GString) seen = g_string_new(NULL);
    VENUE_WAIT(read_burst(terminal, QUIET_MS, seen) > 0 && strstr(seen->str, "ONLINE"));
    /* The second show has no allotment, and no pause in which its map could be built. */
    double opened_at = load_clock(), shown_at = 0;
    measure(terminal, "open a show whose map is not built", KEYS(DOWN "\r"), 1);
    VENUE_WAIT((shown_at = read_burst(terminal, PATIENCE_MS, seen)) > 0 &&
               strstr(seen->str, "STAGE"));
    printf("  %-34s %8.2f\n", "  until that map shows", (shown_at - opened_at) * 1000);
    measure(terminal, "move in the overview", KEYS(RIGHT, LEFT), PRESSES);
    measure(terminal, "zoom in and out", KEYS("+", "+", "+", "-", "-", "-"), PRESSES / 6 * 6 + 3);
    measure(terminal, "move a seat", KEYS(RIGHT, LEFT), PRESSES);
    measure(terminal, "go to the next section", KEYS("\t"), PRESSES);
    measure(terminal, "best seats, until the hold shows", KEYS("2", "3"), PRESSES);
}

int main(void)
{
    g_autoptr(Venue) venue = venue_new();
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
    Till till = venue_enrol(venue, "Till", "box-office", 0);

    const char *usher = venue_program(venue, "usher");
    const char *environment[] = {"TERM=xterm-256color", "LC_ALL=C.UTF-8", NULL};
    int terminal;
    pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 50, .ws_col = 160});
    g_assert(child >= 0);
    if (child == 0) {
        execle(usher, usher, "--data", till.folder, NULL, environment);
        _exit(127);
    }
    printf("Key press to redraw, 100,000 seats, 160x50, in ms\n  %-34s %8s %8s\n", "", "median",
           "p99");
    press_keys(terminal);
    kill(child, SIGTERM);
    close(terminal);
    waitpid(child, NULL, 0);
    return 0;
}
