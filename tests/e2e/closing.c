/* The end of a lot: the last bids, the close, and what it sends. */
#include "tests/support/fake_pager.h"
#include "tests/support/onlooker.h"
#include "tests/support/rostrum.h"
#include "tests/support/scene.h"

#include <stdatomic.h>

enum { CLIENTS = 64 };

typedef struct {
    Venue *venue;
    const char *lot, *bidder;
    _Atomic int64_t *amount;
    GPtrArray *accepted; /* of the bids as they were answered */
    Reply last;
    GThread *thread;
} Client;

static void *bid_to_the_end(void *context)
{
    Client *client = context;
    for (;;) {
        client->last = venue_call(client->venue, rostrum_bid(client->venue, client->lot,
                                                             client->bidder, ++*client->amount));
        if (client->last.status == 201)
            g_ptr_array_add(client->accepted, client->last.json);
        else if (!strstr(client->last.text, "bid_too_low"))
            return NULL;
    }
}

/* By number, less one. */
static GPtrArray *read_history(Venue *venue, const char *lot)
{
    GPtrArray *bids = g_ptr_array_new();
    for (const char *query = ""; query;) {
        json_t *page =
            VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/auctions/%s/bids%s", lot, query));
        json_t *items = json_object_get(page, "items");
        for (size_t i = 0; i < json_array_size(items); i++)
            g_ptr_array_add(bids, json_array_get(items, i));
        const char *next = json_string_value(json_object_get(page, "next"));
        query = next ? venue_text(venue, "?cursor=%s", next) : NULL;
    }
    return bids;
}

static json_t *await_close(Onlooker *onlooker)
{
    for (;;) {
        Sight sight = onlooker_next(onlooker);
        assert_non_null(sight.name);
        if (g_str_equal(sight.name, "closed"))
            return sight.data;
    }
}

/* On PostgreSQL, half of them bid at a second node. */
static void every_201_of_64_clients_in_the_last_second_is_in_the_history(void **state)
{
    Venue *venue = *state, *other = venue->store ? venue_add_node(venue) : venue;
    _Atomic int64_t amount = 0;
    Client clients[CLIENTS];
    for (size_t i = 0; i < CLIENTS; i++)
        clients[i] = (Client){.venue = i % 2 ? venue : other,
                              .bidder = rostrum_bidder(venue, ""),
                              .amount = &amount,
                              .accepted = g_ptr_array_new()};
    const char *lot = rostrum_lot(venue, clock_now() + HOURS(1), "");
    /* So that there is a winner, however slow the machine. */
    g_ptr_array_add(clients[0].accepted,
                    venue_expect(venue, 201, rostrum_bid(venue, lot, clients[0].bidder, ++amount)));
    g_autoptr(Onlooker) onlooker =
        onlooker_new(other, venue_text(venue, "/auctions/%s/events", lot), NULL, NULL);
    Time ends_at = clock_now() + 1200;
    rostrum_end(venue, lot, ends_at);
    for (size_t i = 0; i < CLIENTS; i++) {
        clients[i].lot = lot;
        clients[i].thread = g_thread_new("client", bid_to_the_end, &clients[i]);
    }
    for (size_t i = 0; i < CLIENTS; i++)
        g_thread_join(clients[i].thread);

    g_autoptr(GPtrArray) history = read_history(venue, lot);
    guint accepted = 0;
    for (size_t i = 0; i < CLIENTS; i++) {
        g_autoptr(GPtrArray) bids = clients[i].accepted;
        assert_problem(clients[i].last, 409, "lot_closed", "ended");
        for (guint k = 0; k < bids->len; k++, accepted++) {
            json_int_t number = venue_number(bids->pdata[k], "number");
            assert_in_range(number, 1, history->len);
            assert_string_equal(venue_string(history->pdata[number - 1], "id"),
                                venue_string(bids->pdata[k], "id"));
        }
    }
    assert_int_equal(accepted, history->len);
    for (guint i = 1; i < history->len; i++)
        assert_true(venue_number(history->pdata[i], "amount") >
                    venue_number(history->pdata[i - 1], "amount"));

    json_t *top = history->pdata[history->len - 1];
    assert_true(rostrum_time(top, "at") < ends_at);
    json_t *closed = await_close(onlooker);
    assert_string_equal(venue_string(closed, "winner"), venue_string(top, "bidder"));
    assert_int_equal(venue_number(closed, "price"), venue_number(top, "amount"));
}

/* TIME_MAX when the new end had passed before the server heard of it. */
static Time lateness_of_a_shortened_lot(Venue *venue)
{
    const char *lot = rostrum_lot(venue, clock_now() + HOURS(1), "");
    g_autoptr(Onlooker) onlooker =
        onlooker_new(venue, venue_text(venue, "/auctions/%s/events", lot), NULL, NULL);
    const char *body = scene_json(venue, "{'ends_at':'%s'}", venue_time(venue, clock_now() + 200));
    if (VENUE_CALL(venue, .method = "PATCH", .path = venue_text(venue, "/auctions/%s", lot),
                   .body = body)
            .status != 200)
        return TIME_MAX;
    json_t *closed = await_close(onlooker);
    Time late = rostrum_time(closed, "closed_at") - rostrum_time(closed, "ends_at");
    assert_true(late >= 0);
    return late;
}

/* A busy machine gets more tries. */
static void a_lot_that_was_just_shortened_closes_on_time(void **state)
{
    VENUE_WAIT(lateness_of_a_shortened_lot(*state) <= 50);
}

static void await_outbox(Venue *venue, int64_t sent)
{
    VENUE_WAIT(scene_stored(venue, "SELECT count(*) FROM messages WHERE state = 'sent'") == sent);
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM messages"), sent);
}

static const char *recipient_of(FakeServer *pager, const char *topic)
{
    for (int n = 0; n < fake_server_taken(pager); n++)
        if (g_str_equal(fake_server_text(pager, n, "topic"), topic))
            return fake_server_text(pager, n, "recipient");
    return "";
}

static void
notices_and_the_event_go_once_though_the_server_dies_before_and_after_the_close(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakeServer) pager = fake_pager_new();
    g_autoptr(FakeServer) webhook = fake_pager_new();
    rostrum_configure(venue, venue_text(venue, "[messages]\ntimeout_seconds=1\n%s",
                                        rostrum_settings(venue, pager, webhook)));
    fake_server_fail(pager, (FakeFault){.carried_out = true, .status = FAKE_HANG});
    fake_server_fail(webhook, (FakeFault){.carried_out = true, .status = FAKE_HANG});
    const char *winner = rostrum_bidder(venue, "winner@example.org");
    const char *terms =
        venue_text(venue, "'reserve':7,'seller':'%s'", rostrum_bidder(venue, "seller@example.org"));
    const char *lot = rostrum_lot(venue, clock_now() + HOURS(1), terms);
    venue_expect(venue, 201, rostrum_bid(venue, lot, winner, 10));
    venue_stop(venue, SIGKILL);
    rostrum_end(venue, NULL, clock_now() + 1);
    venue_start(venue);
    VENUE_WAIT(fake_server_taken(webhook) && fake_server_taken(pager));
    venue_stop(venue, SIGKILL);
    venue_start(venue);

    await_outbox(venue, 3);
    assert_true(fake_server_posts(webhook) >= 2);
    assert_int_equal(fake_server_taken(webhook), 1);
    assert_int_equal(fake_server_taken(pager), 2);
    assert_string_equal(recipient_of(pager, "auction.won"), "winner@example.org");
    assert_string_equal(recipient_of(pager, "auction.sold"), "seller@example.org");
    assert_string_equal(fake_server_text(webhook, 0, "topic"), "auction.closed");
    assert_string_equal(fake_server_text(webhook, 0, "site"), "kino");
    assert_string_equal(fake_server_text(webhook, 0, "subject"), lot);
    json_t *data = json_object_get(json_array_get(webhook->taken, 0), "data");
    assert_string_equal(venue_string(data, "winner"), winner);
    assert_int_equal(venue_number(data, "price"), 10);
    assert_null(json_object_get(data, "reserve"));
}

static void a_kill_amid_many_closes_loses_and_doubles_nothing(void **state)
{
    enum { LOTS = 600 };
    Venue *venue = *state;
    g_autoptr(FakeServer) pager = fake_pager_new();
    g_autoptr(FakeServer) webhook = fake_pager_new();
    rostrum_configure(venue, venue_text(venue, "[messages]\ntimeout_seconds=1\n%s",
                                        rostrum_settings(venue, pager, webhook)));
    const char *terms = venue_text(venue, "'seller':'%s'", rostrum_bidder(venue, "s@example.org"));
    rostrum_list(venue, (Catalogue){.count = LOTS, .lasts = HOURS(1), .members = terms});
    g_autoptr(Onlooker) onlooker = onlooker_new(venue, "/events", NULL, NULL);
    scene_execute(venue, venue_text(venue, "UPDATE lots SET ends_at = number + %" G_GINT64_FORMAT,
                                    clock_now() + 500));
    await_close(onlooker);
    venue_stop(venue, SIGKILL);
    venue_start(venue);
    await_outbox(venue, 2L * LOTS);
    assert_int_equal(fake_server_taken(pager), LOTS);
    assert_int_equal(fake_server_taken(webhook), LOTS);
}

static void a_page_goes_ahead_of_notices_that_fill_every_flight(void **state)
{
    enum { FLIGHTS = 32, LOTS = 200 };
    Venue *venue = *state;
    g_autoptr(FakeServer) pager = fake_pager_new();
    rostrum_configure(
        venue, venue_text(venue, "[messages]\ntimeout_seconds=30\n%s", fake_pager_settings(pager)));
    for (int i = 0; i < FLIGHTS; i++)
        fake_server_fail(pager, (FakeFault){.status = FAKE_HANG});
    const char *terms = venue_text(venue, "'seller':'%s'", rostrum_bidder(venue, "s@example.org"));
    rostrum_list(venue, (Catalogue){.count = LOTS, .lasts = HOURS(1), .members = terms});
    rostrum_end(venue, NULL, clock_now());
    VENUE_WAIT(fake_server_posts(pager) == FLIGHTS &&
               scene_stored(venue, "SELECT count(*) FROM messages") == LOTS);
    rostrum_time_page(venue, pager);
    assert_string_equal(recipient_of(pager, "auction.unsold"), "");
    venue_stop(venue, SIGKILL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(every_201_of_64_clients_in_the_last_second_is_in_the_history),
        SCENE(a_lot_that_was_just_shortened_closes_on_time),
        SCENE(notices_and_the_event_go_once_though_the_server_dies_before_and_after_the_close),
        SCENE(a_kill_amid_many_closes_loses_and_doubles_nothing),
        SCENE(a_page_goes_ahead_of_notices_that_fill_every_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
