/* How long the real `usher` takes to replay a long queue, to take its first copy, and to show
 * another terminal's sale. Usage: sync [PART...] */
#include "model/json.h"
#include "server/config.h"
#include "site/site.h"
#include "sync/prediction.h"
#include "sync/registry.h"
#include "sync/submit.h"
#include "terminal/identity.h"
#include "tests/support/big_site.h"
#include "tests/support/load.h"
#include "tests/support/pty.h"
#include "tests/support/scene.h"

#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

enum { SECTIONS = 100, ROWS = 25, ROW_SEATS = 40, SEATS = SECTIONS * ROWS * ROW_SEATS };
enum { PARTY = 2, QUEUED = 10000, ALLOTMENT_SEATS = 100, WAITING = 40, LOTS = 40, BIDDERS = 7 };
enum { SALES_SEEN = 200, QUIET_MS = 15, PATIENCE_MS = 1000 };

static double time_usher(Venue *venue, Till till, const char *command, const char *operand)
{
    double started_at = load_clock();
    const Run *run = VENUE_USHER(venue, till, command, operand);
    if (run->status)
        g_error("usher %s failed: %s", command, run->err);
    return load_clock() - started_at;
}

/* Writes the arguments of mutation number `n`, and returns its name. */
typedef const char *Work(const void *context, size_t n, GString *args);

static Replica enrol(Venue *venue, Till till, Identity **identity)
{
    time_usher(venue, till, "enrol", till.link);
    *identity = identity_load(till.folder, NULL);
    Replica replica;
    g_assert_true(*identity && identity_open_replica(*identity, DB_OPEN_WRITER, &replica, NULL));
    return replica;
}

static void work_offline(Venue *venue, Till till, Work *work, const void *context)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Identity) identity = NULL;
    Replica replica = enrol(venue, till, &identity);
    g_autoptr(Store) store = replica.store;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t n = 0; n < QUEUED; n++) {
        Txn *txn = replica_begin(&replica, DB_WRITE);
        const MutationType *type = registry_mutation(work(context, n, text));
        const void *args =
            json_read_text(type->action.args, text->str, JSON_CHECKED, txn_pool(txn), &error);
        g_assert_no_error(error);
        Answer answer =
            submit_mutation(txn, (Submitter){.store = store}, type, args, txn_pool(txn));
        if (answer.kind != ANSWER_QUEUED)
            g_error("%s was not queued: %s", text->str, answer.verdict.body);
        g_assert_true(store_commit(store, &error));
    }
}

static void time_replay(Venue *venue, Till till, const char *what)
{
    /* The server has news by then, so the first pull is not empty. */
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "", .body = "{\"city\":\"Oulu\"}");
    double seconds = time_usher(venue, till, "sync", NULL);
    json_t *status = VENUE_USHER(venue, till, "status", "--json")->json;
    g_assert_cmpint(venue_number(status, "queued") + venue_number(status, "inbox"), ==, 0);
    printf("Replay of 10,000 %-45s %5.2f s\n", what, seconds);
}

static const char *sell(const void *show, size_t n, GString *args)
{
    g_string_printf(args, "{\"show\":\"%s\",\"seats\":[%zu,%zu],\"tender\":\"cash\"}",
                    (const char *)show, n * PARTY, n * PARTY + 1);
    return "order.sell";
}

static int32_t *all_seats(void)
{
    int32_t *seats = g_new(int32_t, SEATS);
    for (int32_t seat = 0; seat < SEATS; seat++)
        seats[seat] = seat;
    return seats;
}

static void replay_sales(Venue *venue)
{
    const char *show = venue_seated_show(venue, SECTIONS, ROWS, ROW_SEATS);
    Till till = venue_invite(venue, "Gate", "box-office", 0);
    g_autofree int32_t *seats = all_seats();
    for (size_t first = 0; first < (size_t)QUEUED * PARTY; first += ALLOTMENT_SEATS) {
        g_autoptr(GString) list = g_string_new(NULL);
        json_write_seats(list, (Seats){seats + first, ALLOTMENT_SEATS});
        venue_create(venue, venue_text(venue, "/shows/%s/allotments", show),
                     venue_text(venue, "{\"terminal\":\"%s\",\"seats\":%s}", till.id, list->str));
    }
    work_offline(venue, till, sell, show);
    time_replay(venue, till, "offline sales");
    json_t *counts = VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/shows/%s", show));
    g_assert_cmpint(venue_number(counts, "sold"), ==, (json_int_t)QUEUED * PARTY);
}

/* Once the list has its length, the first party leaves for each that joins. */
static const char *join_or_leave(const void *parties, size_t n, GString *args)
{
    const Id *ids = parties;
    if (n >= WAITING && n % 2) {
        g_string_printf(args, "{\"party\":\"%s\"}", id_text(ids[(n - WAITING) / 2]).text);
        return "party.leave";
    }
    g_string_printf(args, "{\"id\":\"%s\",\"name\":\"Party %zu\",\"size\":%zu}",
                    id_text(ids[n < WAITING ? n : (n + WAITING) / 2]).text, n, 1 + n % 5);
    return "party.join";
}

static void set_tables(Venue *venue)
{
    for (int i = 0; i < WAITING / 2; i++)
        venue_create(venue, "/tables",
                     venue_text(venue, "{\"name\":\"%d\",\"capacity\":%d}", i + 1, 2 + i % 3 * 2));
}

/* Queued all at once, since each answer would have an estimate made for the whole list. */
static void join_offline(Venue *venue, Till till)
{
    g_autoptr(Identity) identity = NULL;
    Replica replica = enrol(venue, till, &identity);
    g_autoptr(Store) store = replica.store;
    Txn *txn = replica_begin(&replica, DB_WRITE);
    for (int n = 0; n < QUEUED; n++)
        queue_add(txn, (Entry){.row.id = store_new_id(store),
                               .name = "party.join",
                               .args = pool_printf(
                                   txn_pool(txn),
                                   "{\"name\":\"Party %d\",\"size\":%d,\"quote_minutes\":30}", n,
                                   1 + n % 5),
                               .made_at = txn->now - (Time)(QUEUED - n) * 100});
    prediction_redo_all(txn);
    g_assert_true(store_commit(store, NULL));
}

static void replay_joins(Venue *venue)
{
    set_tables(venue);
    Till till = venue_invite(venue, "Stand", "host", 0);
    join_offline(venue, till);
    time_replay(venue, till, "joins, all still waiting");
}

static void replay_night(Venue *venue)
{
    set_tables(venue);
    g_autofree Id *parties = g_new(Id, QUEUED);
    for (int i = 0; i < QUEUED; i++)
        parties[i] = id_new(randombytes_buf, clock_now() + i);
    Till till = venue_invite(venue, "Stand", "host", 0);
    work_offline(venue, till, join_or_leave, parties);
    time_replay(venue, till, "joins and removals");
}

typedef struct {
    const char *lots[LOTS], *bidders[BIDDERS];
} Gala;

static const char *bid(const void *context, size_t n, GString *args)
{
    const Gala *gala = context;
    g_string_printf(args, "{\"lot\":\"%s\",\"bidder\":\"%s\",\"amount\":%zu}", gala->lots[n % LOTS],
                    gala->bidders[n % BIDDERS], n + 1);
    return "lot.bid";
}

static void replay_bids(Venue *venue)
{
    char end[TIME_TEXT_SIZE];
    clock_format(clock_now() + HOURS(1), end);
    Gala gala;
    for (int i = 0; i < LOTS; i++)
        gala.lots[i] = venue_create(
            venue, "/auctions",
            venue_text(venue, "{\"title\":\"Lot\",\"starting_price\":1,\"ends_at\":\"%s\"}", end));
    for (int i = 0; i < BIDDERS; i++)
        gala.bidders[i] = venue_create(venue, "/bidders", "{\"name\":\"Kim\"}");
    Till till = venue_invite(venue, "Desk", "auction", 0);
    work_offline(venue, till, bid, &gala);
    time_replay(venue, till, "bids");
}

static void time_copy(Venue *venue, const char *role, const char *what)
{
    Till till = venue_invite(venue, role, role, 0);
    printf("First sync, %-10s %-39s %5.2f s\n", role, what,
           time_usher(venue, till, "enrol", till.link));
}

static void copy_show(Venue *venue)
{
    static const char what[] = "a sold-out 100,000-seat show";
    g_autofree int32_t *seats = all_seats();
    load_sell(venue, venue_seated_show(venue, SECTIONS, ROWS, ROW_SEATS), seats, SEATS, PARTY);
    time_copy(venue, "box-office", what);
    time_copy(venue, "door", what);
    time_copy(venue, "kiosk", what);
}

static void fill(Venue *venue, BigSite size)
{
    venue_stop(venue, SIGTERM);
    big_site_fill_server(venue, size);
    g_autoptr(Pool) pool = pool_new();
    Config config;
    g_assert_true(config_load(venue->data, pool, &config, NULL));
    g_autoptr(Store) store = config_new_store(&config, DB_OPEN_WRITER, NULL);
    store_begin(store, DB_WRITE);
    Txn *txn = store_txn(store, venue->site);
    Site *site = txn_edit(txn, &site_table, site_get(txn));
    site->founded_at -= DAYS(size.shows);
    site->replica_days = SITE_MIN_REPLICA_DAYS;
    txn_put(txn, &site_table, site);
    g_assert_true(store_commit(store, NULL));
    venue_start(venue);
    /* The server first erases the buyers of old shows, as it would have done day by day. */
    VENUE_WAIT(!scene_stored(
        venue, venue_text(venue, "SELECT count(*) FROM erasures WHERE due_at < %" G_GINT64_FORMAT,
                          clock_now())));
}

static void copy_named(Venue *venue)
{
    fill(venue, (BigSite){.shows = 50, .tickets_a_show = 2000, .now = clock_now()});
    time_copy(venue, "box-office", "100,000 tickets in named orders");
}

static void copy_history(Venue *venue)
{
    fill(venue, (BigSite){.shows = 2000, .tickets_a_show = 100, .now = clock_now()});
    time_copy(venue, "box-office", "the last 8 of 200 days, 1,000 a day");
}

/* Returns when the text came, leaving out what moves the cursor or sets a colour. */
static double wait_for(Pty pty, const char *text)
{
    g_autoptr(GRegex) escapes = g_regex_new("\033(\\[[0-9;?]*.|\\(.)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GString) seen = g_string_new(NULL);
    for (double since = load_clock();;) {
        double at = pty_read(pty.terminal, PATIENCE_MS, 0, seen);
        g_autofree char *plain = g_regex_replace_literal(escapes, seen->str, -1, 0, "", 0, NULL);
        if (strstr(plain, text))
            return at;
        if (at - since > VENUE_PATIENCE_SECONDS)
            g_error("\"%s\" did not show in: %s", text, plain);
    }
}

static void press(Pty pty, const char *key)
{
    g_assert(write(pty.terminal, key, strlen(key)) > 0);
}

static void let_settle(Pty pty)
{
    g_autoptr(GString) seen = g_string_new(NULL);
    pty_read(pty.terminal, QUIET_MS, QUIET_MS, seen);
}

/* The other till lists the shows, where the last digit of the seats unsold is drawn anew. */
static void see_sales(Venue *venue)
{
    venue_seated_show(venue, SECTIONS, ROWS, ROW_SEATS);
    Pty seller = pty_open(venue, venue_enrol(venue, "Seller", "box-office", 0));
    Pty other = pty_open(venue, venue_enrol(venue, "Other", "box-office", 0));
    wait_for(other, "ONLINE");
    wait_for(seller, "ONLINE");
    press(seller, "\r");
    wait_for(seller, "STAGE");
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (int sold = PARTY; times->len < SALES_SEEN; sold += PARTY) {
        press(seller, "2");
        wait_for(seller, "held");
        press(seller, "\r");
        let_settle(seller);
        let_settle(other);
        double pressed_at = load_clock();
        press(seller, "\r");
        double ms = (wait_for(other, venue_text(venue, "%d", (SEATS - sold) % 10)) - pressed_at);
        g_array_append_vals(times, &(double){ms * 1000}, 1);
        wait_for(seller, "Sold");
    }
    pty_close(seller);
    pty_close(other);
    printf("A sale, from its key to another till's screen: median %.1f ms, p99 %.1f ms\n",
           load_quantile(times, 0.5), load_quantile(times, 0.99));
}

static const struct {
    const char *name;
    void (*run)(Venue *venue);
} parts[] = {{"sales", replay_sales},   {"joins", replay_joins}, {"night", replay_night},
             {"bids", replay_bids},     {"show", copy_show},     {"named", copy_named},
             {"history", copy_history}, {"seen", see_sales}};

int main(int count, char **words)
{
    if (sodium_init() < 0)
        return 1;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (count > 1 && !g_strv_contains((const char *const *)words + 1, parts[i].name))
            continue;
        g_autoptr(Venue) venue = venue_new();
        venue_site(venue, "venue");
        parts[i].run(venue);
    }
    return 0;
}
