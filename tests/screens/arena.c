#include "tests/screens/arena.h"

#include "base/clock.h"
#include "model/json.h"
#include "server/config.h"
#include "site/inbox.h"
#include "tests/support/big_site.h"
#include "tests/support/load.h"
#include "tickets/plan.h"

#include <signal.h>
#include <stdlib.h>

enum { ROWS = 25, ROW_SEATS = 40, ORDER_SEATS = 50, ALLOTMENT_SEATS = 100, TABLES_A_LINE = 10 };

const char *const arena_roles[DUTIES] = {"box-office", "manager", "door",
                                         "host",       "auction", "kiosk"};

static const char *in(Venue *venue, Time time)
{
    return venue_time(venue, clock_now() + time);
}

/* The body's '#' is the request's number. */
static void write_numbered(const void *context, size_t n, GString *path, GString *body)
{
    const Request *request = context;
    g_autofree char *number = g_strdup_printf("%zu", n);
    g_string_append(path, request->path);
    g_string_replace(g_string_append(body, request->body), "#", number, 0);
}

static void create_many(Arena *arena, int count, const char *path, const char *body)
{
    Load load = {.connections = 64,
                 .count = (size_t)count,
                 .seconds = 120,
                 .write = write_numbered,
                 .context = &(Request){.path = path, .body = body}};
    g_assert_cmpuint(load_run(arena->venue, load).created, ==, load.count);
}

static const char *add_show(Arena *arena, const char *title, Time ahead, int price,
                            const char *room)
{
    return venue_create(arena->venue, "/shows",
                        venue_text(arena->venue,
                                   "{\"title\":\"%s\",\"starts_at\":\"%s\",\"price\":%d,%s}", title,
                                   in(arena->venue, ahead), price, room));
}

/* Pairs at random. The unsold seats are left in the second half of `seats`. */
static void sell_half(Arena *arena, const char *show, int32_t *seats, int32_t count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int32_t pair = 0; pair < count / 2; pair++) {
        int32_t other = g_rand_int_range(random, 0, pair + 1);
        for (int32_t half = 0; half < 2; half++) {
            seats[2 * pair + half] = seats[2 * other + half];
            seats[2 * other + half] = 2 * pair + half;
        }
    }
    load_sell(arena->venue, show, seats, (size_t)count / 2, ORDER_SEATS);
}

static void allot(Arena *arena, const char *show, Duty duty, const char *what)
{
    venue_create(
        arena->venue, venue_text(arena->venue, "/shows/%s/allotments", show),
        venue_text(arena->venue, "{\"terminal\":\"%s\",%s}", arena->terminals[duty].id, what));
}

static void add_shows(Arena *arena)
{
    Venue *venue = arena->venue;
    int32_t count = arena->scale * ROWS * ROW_SEATS;
    g_autofree int32_t *seats = g_new0(int32_t, (size_t)count);
    const char *hall =
        venue_text(venue, "\"hall\":\"%s\"", venue_hall(venue, arena->scale, ROWS, ROW_SEATS));
    arena->final = add_show(arena, "Final", MINUTES(90), 1200, hall);
    for (int heat = 1; heat < 8; heat++)
        add_show(arena, "Heat", MINUTES(90 + heat), 0, hall);
    sell_half(arena, add_show(arena, "Replay", DAYS(200), 1200, hall), seats, count);
    sell_half(arena, arena->final, seats, count);
    qsort(seats + count / 2, (size_t)count / 2, sizeof *seats, shape_compare_seats);
    for (int32_t first = count / 2; first < count * 5 / 8; first += ALLOTMENT_SEATS) {
        g_autoptr(GString) list = g_string_new("\"seats\":");
        json_write_seats(list, (Seats){seats + first, ALLOTMENT_SEATS});
        allot(arena, arena->final, TILL, list->str);
    }
    arena->fair = add_show(arena, "Fair", MINUTES(110), 500, "\"capacity\":50000");
    for (int i = 0; i < 2; i++) {
        allot(arena, arena->fair, TILL, "\"quantity\":10000");
        allot(arena, arena->fair, MANAGER, "\"quantity\":10000");
    }
    for (int day = 0; day < arena->scale; day++)
        create_many(arena, 10, "/shows",
                    venue_text(venue,
                               "{\"title\":\"Tour #\",\"starts_at\":\"%s\",\"price\":900,"
                               "\"capacity\":40}",
                               in(venue, DAYS(3 + day))));
    VENUE_EXPECT(venue, 200, .method = "PUT",
                 .path = venue_text(venue, "/terminals/%s/till", arena->terminals[KIOSK].id),
                 .body = venue_text(venue, "{\"till\":\"%s\"}", arena->terminals[TILL].id));
}

static void add_restaurant(Arena *arena)
{
    Venue *venue = arena->venue;
    for (int i = 0; i < MAX(10, 2 * arena->scale); i++) {
        const char *table =
            venue_create(arena->venue, "/tables",
                         venue_text(venue, "{\"name\":\"%d\",\"capacity\":%d,\"x\":%d,\"y\":%d}",
                                    i + 1, 2 + i % 3 * 2, i % TABLES_A_LINE, i / TABLES_A_LINE));
        venue_create(
            arena->venue, "/waitlist",
            venue_text(venue, "{\"name\":\"Seated %d\",\"size\":2,\"table\":\"%s\"}", i, table));
    }
    for (int size = 1; size <= 5; size++)
        create_many(arena, arena->scale, "/waitlist",
                    venue_text(venue, "{\"name\":\"Party #\",\"size\":%d}", size));
}

static void write_bid(const void *context, size_t n, GString *path, GString *body)
{
    const Arena *arena = context;
    g_string_append_printf(path, "/auctions/%s/bids", arena->lot);
    g_string_append_printf(body, "{\"bidder\":\"%s\",\"amount\":%zu}", arena->bidder,
                           arena->bids_made + n + 1);
}

size_t arena_bid(Arena *arena, size_t count, double per_second)
{
    Load load = {.connections = 64,
                 .count = count,
                 .seconds = 60,
                 .per_second = per_second,
                 .write = write_bid,
                 .context = arena};
    size_t led = load_run(arena->venue, load).created;
    arena->bids_made += count;
    return led;
}

static void add_auction(Arena *arena)
{
    Venue *venue = arena->venue;
    int many = arena->scale > 1 ? 100000 : 40;
    const char *lot = "\"starting_price\":1,\"ends_at\"";
    arena->lot = venue_create(
        arena->venue, "/auctions",
        venue_text(venue, "{\"title\":\"Clock\",%s:\"%s\"}", lot, in(venue, HOURS(3))));
    arena->bidder = venue_create(arena->venue, "/bidders", "{\"name\":\"Kim\",\"paddle\":7}");
    create_many(arena, 10 * arena->scale, "/bidders", "{\"name\":\"Guest #\"}");
    create_many(arena, many, "/auctions",
                venue_text(venue, "{\"title\":\"Item #\",%s:\"%s\"}", lot, in(venue, HOURS(4))));
    /* Some overtake each other, and are refused. */
    for (size_t led = 0; led < (size_t)many / 10;)
        led += arena_bid(arena, (size_t)many / 40, 0);
}

static void add_past(Arena *arena)
{
    Venue *venue = arena->venue;
    venue_stop(venue, SIGTERM);
    big_site_fill_server(
        venue, (BigSite){.shows = arena->scale, .tickets_a_show = 1000, .now = clock_now()});

    g_autoptr(GError) error = NULL;
    g_autoptr(Pool) pool = pool_new();
    Config config;
    Id till;
    g_assert_true(config_load(venue->data, pool, &config, &error) &&
                  id_parse(arena->terminals[TILL].id, &till));
    Store *store = config_new_store(&config, DB_OPEN_WRITER, &error);
    g_assert_no_error(error);
    store_begin(store, DB_WRITE);
    for (int i = 0; i < arena->scale; i++)
        inbox_tell(store_txn(store, venue->site), till, "Sale %d was refused by the server.", i);
    g_assert_true(store_commit(store, &error));
    store_free(store);
    venue_start(venue);
}

Arena arena_new(bool is_large)
{
    Arena arena = {.venue = venue_new(), .scale = is_large ? 100 : 1};
    venue_site(arena.venue, "arena");
    /* It is past noon there, so that the first shows are today's. */
    VENUE_EXPECT(arena.venue, 200, .method = "PATCH", .path = "",
                 .body = venue_text(arena.venue, "{\"timezone\":\"Etc/GMT%+d\"}",
                                    (int)(clock_now() / HOURS(1) % 24) - 13));
    for (Duty duty = 0; duty < DUTIES; duty++)
        arena.terminals[duty] = venue_invite(arena.venue, arena_roles[duty], arena_roles[duty], 0);
    add_past(&arena);
    add_shows(&arena);
    add_restaurant(&arena);
    add_auction(&arena);
    return arena;
}

void arena_enrol(Arena *arena, Duty duty)
{
    Till terminal = arena->terminals[duty];
    const Run *run = VENUE_USHER(arena->venue, terminal, "enrol", terminal.link);
    if (run->status)
        g_error("cannot enrol the %s: %s", arena_roles[duty], run->err);
}
