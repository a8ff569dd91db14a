/* Seat-map and position reads beside one nginx worker that serves the same bytes, with the same
 * certificate and cipher, to the same wrk. The two take turns, and each keeps its best round. */
#include "tests/support/fetch.h"
#include "tests/support/load.h"
#include "tests/support/nginx.h"

#include <stdio.h>

enum { SECTIONS = 50, ROWS = 25, ROW_SEATS = 40, SEATS = SECTIONS * ROWS * ROW_SEATS, PARTY = 2 };
enum { CONNECTIONS = 64, ROUNDS = 3, ROUND_SECONDS = 2 };

/* At one admission a second, the last waits until all the rounds are over. */
enum { QUEUE_LENGTH = 60 };

typedef struct {
    double rate, cpu_us;
} Figures;

static double number_before(const char *text, const char *words)
{
    const char *end = strstr(text, words);
    assert_non_null(end);
    while (end > text && g_ascii_isdigit(end[-1]))
        end--;
    return g_ascii_strtod(end, NULL);
}

static Figures measure(Venue *venue, const char *path)
{
    static const char rate_label[] = "Requests/sec:";
    double cpu_before = load_cpu_seconds(venue->server->pid);
    const Run *wrk =
        VENUE_RUN(venue, "/usr/bin/wrk", "-t1", venue_text(venue, "-c%d", CONNECTIONS),
                  venue_text(venue, "-d%d", ROUND_SECONDS), "-H", "Accept-Encoding: gzip",
                  venue_text(venue, "https://127.0.0.1:%d%s", venue->port, path));
    if (wrk->status || strstr(wrk->out, "Non-2xx") || strstr(wrk->out, "Socket errors"))
        g_error("not every read was answered: %s%s", wrk->out, wrk->err);
    double cpu = load_cpu_seconds(venue->server->pid) - cpu_before;
    return (Figures){g_ascii_strtod(strstr(wrk->out, rate_label) + strlen(rate_label), NULL),
                     cpu * 1e6 / number_before(wrk->out, " requests in")};
}

static void keep_better(Figures *best, Figures round)
{
    if (round.rate > best->rate)
        *best = round;
}

static void compare(Venue *venue, Venue *nginx, const char *title, const char *path)
{
    Fetched answer = fetch(venue, "GET", path, "Accept-Encoding: gzip\r\n");
    assert_int_equal(answer.status, 200);
    g_autofree char *name = g_uuid_string_random();
    assert_true(g_file_set_contents(venue_text(venue, "%s/%s", venue->folder, name), answer.body,
                                    (gssize)answer.size, NULL));
    Figures ours = {0}, theirs = {0};
    for (int round = 0; round < ROUNDS; round++) {
        keep_better(&theirs, measure(nginx, venue_text(venue, "/%s", name)));
        keep_better(&ours, measure(venue, path));
    }
    printf("  %-22s %6zu %9.0f %7.1f %9.0f %7.1f %6.2f\n", title, answer.size, ours.rate,
           ours.cpu_us, theirs.rate, theirs.cpu_us, ours.rate / theirs.rate);
}

/* Pairs at random, which is as badly as a map compresses. */
static void sell_half(Venue *venue, const char *show)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree int32_t *seats = g_new(int32_t, SEATS);
    size_t count = 0;
    for (int32_t first = 0; first < SEATS; first += PARTY)
        for (int32_t i = 0, taken = g_rand_boolean(random) ? PARTY : 0; i < taken; i++)
            seats[count++] = first + i;
    load_sell(venue, show, seats, count - count % 100, 100);
}

static const char *join_behind_others(Venue *venue, const char *under)
{
    json_t *turn = NULL;
    for (int i = 0; i < QUEUE_LENGTH; i++)
        turn = VENUE_EXPECT(venue, 201, .path = venue_text(venue, "%s/queue", under), .body = "{}");
    assert_string_equal(venue_string(turn, "state"), "waiting");
    return venue_string(turn, "token");
}

int main(void)
{
    g_autoptr(Venue) venue = venue_new_on(NULL);
    /* The limits are counted, but out of reach. */
    SCENE_LIMIT_GUESTS(venue, "guest_requests_per_second", "1000000", "address_requests_per_second",
                       "1000000");
    venue_site(venue, "arena");
    const char *show = venue_seated_show(venue, SECTIONS, ROWS, ROW_SEATS);
    const char *under = venue_text(venue, "/v1/sites/arena/shows/%s", show);
    sell_half(venue, show);
    VENUE_EXPECT(venue, 200, .method = "PUT", .path = venue_text(venue, "%s/waiting-room", under),
                 .body = "{\"admit_per_second\":1}");

    Venue nginx = nginx_start(venue, "", "default_type application/json;");
    printf("Reads over TLS on %d connections, beside one nginx worker\n  %-22s %6s %9s %7s %9s %7s "
           "%6s\n",
           CONNECTIONS, "", "bytes", "a second", "CPU us", "nginx", "CPU us", "ratio");
    compare(venue, &nginx, "half of 50,000 seats", venue_text(venue, "%s/map", under));
    compare(venue, &nginx, "a place in the queue",
            venue_text(venue, "%s/queue/%s", under, join_behind_others(venue, under)));
    return 0;
}
