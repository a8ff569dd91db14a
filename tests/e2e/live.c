/* Server-sent events of a lot and of a site. */
#include "tests/support/database.h"
#include "tests/support/onlooker.h"
#include "tests/support/rostrum.h"
#include "tests/support/scene.h"
#include "tests/support/threads.h"

#define QUICK_HEARTBEAT "[events]\nheartbeat_seconds=1\n"

/* Of the lots with long descriptions, more than sockets and a site's backlog hold. */
enum { FLOOD = 700 };

static const char *open_lot(Venue *venue, const char *members)
{
    return rostrum_lot(venue, clock_now() + HOURS(1), members);
}

static Onlooker *watch(Venue *venue, const char *lot, const char *token, const char *last_id)
{
    return onlooker_new(venue, venue_text(venue, "/auctions/%s/events", lot), token, last_id);
}

static void bid(Venue *venue, const char *lot, int64_t amount)
{
    venue_expect(venue, 201, rostrum_bid(venue, lot, rostrum_bidder(venue, ""), amount));
}

static void withdraw(Venue *venue, const char *lot)
{
    VENUE_EXPECT(venue, 200, .method = "DELETE", .path = venue_text(venue, "/auctions/%s", lot));
}

static const char *long_description(Venue *venue)
{
    return venue_text(venue, "'description':'%04000d'", 0);
}

static void each_bid_is_an_event_and_a_refused_one_is_none(void **state)
{
    Venue *venue = *state;
    const char *lot = open_lot(venue, ""), *bidder = rostrum_bidder(venue, "");
    g_autoptr(Onlooker) onlooker = watch(venue, lot, NULL, NULL);
    assert_contains(onlooker->head, "Content-Type: text/event-stream");
    assert_string_equal(venue_string(onlooker_expect(onlooker, "lot").data, "id"), lot);
    for (int64_t amount = 10; amount <= 50; amount += 10) {
        venue_expect(venue, 201, rostrum_bid(venue, lot, bidder, amount));
        venue_expect(venue, 409, rostrum_bid(venue, lot, bidder, amount - 1));
        bid(venue, open_lot(venue, ""), 999);
        json_t *seen = onlooker_expect(onlooker, "bid").data;
        assert_int_equal(venue_number(seen, "price"), amount);
        assert_string_equal(venue_string(seen, "leader"), bidder);
    }
}

static void a_lots_stream_starts_with_its_state_unless_the_watcher_has_it(void **state)
{
    Venue *venue = *state;
    const char *lot = open_lot(venue, "");
    bid(venue, lot, 10);
    g_autoptr(Onlooker) first = watch(venue, lot, NULL, "nonsense");
    const char *id = onlooker_expect(first, "bid").id;
    g_autoptr(Onlooker) level = watch(venue, lot, NULL, id);
    bid(venue, lot, 20);
    assert_int_equal(venue_number(onlooker_expect(level, "bid").data, "price"), 20);
    g_autoptr(Onlooker) behind = watch(venue, lot, NULL, id);
    assert_int_equal(venue_number(onlooker_expect(behind, "bid").data, "price"), 20);
}

static void nobody_sees_a_reserve_or_maximum_and_the_public_only_paddles(void **state)
{
    Venue *venue = *state;
    const char *lot = open_lot(venue, "'bidding':'proxy','reserve':7777777");
    json_t *rival = VENUE_EXPECT(venue, 201, .path = "/bidders", .body = "{\"name\":\"Eino\"}");
    const char *tokens[] = {NULL, venue_string(rival, "token"),
                            venue_string(scene_token(venue, "kiosk"), "token")};
    const char *leader = rostrum_bidder(venue, "");
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(tokens); i++) {
        const char *token = tokens[i / 2];
        g_autoptr(Onlooker) onlooker =
            i % 2 ? onlooker_new(venue, "/events", token, NULL) : watch(venue, lot, token, NULL);
        onlooker_next(onlooker);
        venue_expect(venue, 201, rostrum_bid(venue, lot, leader, 5555550 + (int64_t)i));
        json_t *seen = onlooker_expect(onlooker, "bid").data;
        g_autofree char *text = json_dumps(seen, 0);
        assert_int_equal(venue_number(seen, "leader_paddle"), venue_number(rival, "paddle") + 1);
        assert_int_equal(strstr(text, leader) != NULL, token == NULL);
        assert_false(g_regex_match_simple("7777777|555555|maximum|\"reserve", text, 0, 0));
    }
}

static void a_stream_needs_a_role_and_something_to_watch(void **state)
{
    Venue *venue = *state;
    const char *host = venue_string(scene_token(venue, "host"), "token");
    const char *kiosk = venue_string(scene_token(venue, "kiosk"), "token");
    VENUE_EXPECT(venue, 401, .path = "/events", .token = "");
    VENUE_EXPECT(venue, 403, .path = "/events", .token = host);
    VENUE_EXPECT(venue, 403, .path = "/v1/sites/other/events", .token = kiosk);
    VENUE_EXPECT(venue, 404, .path = "/v1/sites/other/events");
    VENUE_EXPECT(venue, 404, .path = "/auctions/" SCENE_NO_SUCH_ID "/events");
    VENUE_EXPECT(venue, 404, .path = "/auctions/00000000-0000-0000-0000-000000000000/events");
    VENUE_EXPECT(venue, 405, .path = "/events", .body = "{}");
}

static void an_idle_watcher_gets_the_close_and_so_does_one_that_comes_back_after_it(void **state)
{
    Venue *venue = *state;
    const char *lot = open_lot(venue, "");
    bid(venue, lot, 10);
    g_autoptr(Onlooker) idle = watch(venue, lot, NULL, NULL);
    Sight before = onlooker_expect(idle, "bid");
    rostrum_end(venue, lot, clock_now() + 1);
    Sight closed = onlooker_expect(idle, "closed");
    assert_string_equal(venue_string(closed.data, "winner"), venue_string(before.data, "leader"));
    assert_null(onlooker_next(idle).name);

    g_autoptr(Onlooker) back = watch(venue, lot, NULL, before.id);
    assert_true(json_equal(onlooker_expect(back, "closed").data, closed.data));
    assert_null(onlooker_next(back).name);
    g_autoptr(Onlooker) newcomer = watch(venue, lot, NULL, NULL);
    onlooker_expect(newcomer, "closed");
    g_autoptr(Onlooker) done = watch(venue, lot, NULL, closed.id);
    assert_int_equal(done->status, 204);
}

static void a_sites_stream_starts_from_now_and_resumes_within_a_version(void **state)
{
    enum { LOTS = 100, HAD = 30 };
    Venue *venue = *state;
    rostrum_list(venue, (Catalogue){.count = LOTS, .lasts = HOURS(1)});
    g_autoptr(Onlooker) first = onlooker_new(venue, "/events", NULL, NULL);
    const char *id = onlooker_expect(first, "reset").id;
    VENUE_EXPECT(venue, 200, .path = "/postponements", .body = "{\"minutes\":5,\"all\":true}");
    for (size_t n = 0; n < HAD; n++)
        id = onlooker_expect(first, "lot").id;

    venue_stop(venue, SIGKILL);
    venue_start(venue);
    g_autoptr(Onlooker) second = onlooker_new(venue, "/events", NULL, id);
    for (size_t n = HAD; n < LOTS; n++)
        assert_string_equal(venue_string(onlooker_expect(second, "lot").data, "id"),
                            rostrum_listed(venue, n));
    withdraw(venue, rostrum_listed(venue, 0));
    onlooker_expect(second, "closed");
    bid(venue, rostrum_listed(venue, 1), 10);
    onlooker_expect(second, "bid");
}

static void a_restored_store_is_not_taken_for_level(void **state)
{
    Venue *venue = *state;
    const char *lot = open_lot(venue, "");
    venue_stop(venue, SIGTERM);
    const char *backup = scene_back_up(venue);
    venue_start(venue);
    bid(venue, lot, 500);
    g_autoptr(Onlooker) before = watch(venue, lot, NULL, NULL);
    const char *id = onlooker_expect(before, "bid").id;
    assert_int_equal(venue_stop(venue, SIGTERM), 0);
    assert_null(onlooker_next(before).name);

    venue->data = backup;
    venue_start(venue);
    bid(venue, lot, 10);
    g_autoptr(Onlooker) of_lot = watch(venue, lot, NULL, id);
    assert_int_equal(venue_number(onlooker_expect(of_lot, "bid").data, "price"), 10);
    g_autoptr(Onlooker) of_site = onlooker_new(venue, "/events", NULL, id);
    onlooker_expect(of_site, "reset");
}

static void a_revoked_token_ends_its_stream_while_others_get_heartbeats(void **state)
{
    Venue *venue = *state;
    rostrum_configure(venue, QUICK_HEARTBEAT);
    const char *lot = open_lot(venue, "");
    json_t *lost = scene_token(venue, "kiosk"), *kept = scene_token(venue, "kiosk");
    g_autoptr(Onlooker) revoked = watch(venue, lot, venue_string(lost, "token"), NULL);
    g_autoptr(Onlooker) other = watch(venue, lot, venue_string(kept, "token"), NULL);
    onlooker_expect(revoked, "lot");
    onlooker_expect(other, "lot");
    VENUE_EXPECT(venue, 200, .method = "DELETE",
                 .path = venue_text(venue, "/tokens/%s", venue_string(lost, "id")));
    assert_null(onlooker_next(revoked).name);
    assert_string_equal(onlooker_read(other).name, "");
    bid(venue, lot, 10);
    onlooker_expect(other, "bid");
}

static void flood_with_bids(Venue *venue, const char *lot)
{
    Load load = {.connections = 1,
                 .count = FLOOD,
                 .seconds = VENUE_PATIENCE_SECONDS,
                 .write = rostrum_write_raise,
                 .context = &(Raising){lot, rostrum_bidder(venue, "")}};
    assert_int_equal(load_run(venue, load).created, FLOOD);
}

static void a_stalled_watcher_holds_up_no_bid_and_skips_to_the_close(void **state)
{
    Venue *venue = *state;
    const char *lot = open_lot(venue, long_description(venue));
    g_autoptr(Onlooker) stalled = watch(venue, lot, NULL, NULL);
    onlooker_expect(stalled, "lot");
    flood_with_bids(venue, lot);
    withdraw(venue, lot);

    int seen = 0;
    Sight sight;
    for (json_int_t price = 0; g_strcmp0((sight = onlooker_next(stalled)).name, "bid") == 0;
         seen++) {
        assert_true(venue_number(sight.data, "price") > price);
        price = venue_number(sight.data, "price");
    }
    assert_in_range(seen, 1, FLOOD / 5);
    assert_string_equal(sight.name, "closed");
    assert_int_equal(venue_number(sight.data, "price"), FLOOD);
}

static void a_stalled_watcher_of_a_site_misses_no_lot(void **state)
{
    Venue *venue = *state;
    g_autoptr(Onlooker) stalled = onlooker_new(venue, "/events", NULL, NULL);
    onlooker_expect(stalled, "reset");
    rostrum_list(
        venue, (Catalogue){.count = FLOOD, .lasts = HOURS(1), .members = long_description(venue)});
    g_autoptr(GHashTable) lots = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < FLOOD; i++)
        assert_true(g_hash_table_add(
            lots, (void *)venue_string(onlooker_expect(stalled, "lot").data, "id")));
    bid(venue, rostrum_listed(venue, 0), 10);
    onlooker_expect(stalled, "bid");
}

static void a_guest_who_fell_behind_catches_up_on_the_guests_thread(void **state)
{
    Venue *venue = *state;
    json_t *bidder = VENUE_EXPECT(venue, 201, .path = "/bidders", .body = "{\"name\":\"Eino\"}");
    g_autoptr(Onlooker) stalled =
        onlooker_new(venue, "/events", venue_string(bidder, "token"), NULL);
    onlooker_expect(stalled, "reset");
    rostrum_list(
        venue, (Catalogue){.count = FLOOD, .lasts = HOURS(1), .members = long_description(venue)});
    gint64 before = threads_sleeps(venue, "guest reader");
    for (int i = 0; i < FLOOD; i++)
        onlooker_expect(stalled, "lot");
    assert_true(threads_sleeps(venue, "guest reader") > before);
}

/* The server's ends of connections that it has not closed: established, or closed by the peer. */
static int count_connections(Venue *venue)
{
    g_auto(GStrv) parts =
        g_regex_split_simple(venue_text(venue, ": 0100007F:%04X \\S+ 0[18] ", venue->port),
                             venue_read(venue, "/proc/net/tcp"), 0, 0);
    return (int)g_strv_length(parts) - 1;
}

static void watchers_that_leave_or_stay_stalled_are_dropped(void **state)
{
    Venue *venue = *state;
    rostrum_configure(venue, QUICK_HEARTBEAT);
    const char *lot = open_lot(venue, long_description(venue));
    g_autoptr(Onlooker) stalled = watch(venue, lot, NULL, NULL);
    onlooker_free(watch(venue, lot, NULL, NULL));
    venue_hang_up(venue);
    VENUE_WAIT(count_connections(venue) == 1);
    flood_with_bids(venue, lot);
    venue_hang_up(venue);
    VENUE_WAIT(count_connections(venue) == 0);
}

static void a_watcher_follows_bids_at_another_node_and_resumes_there(void **state)
{
    Venue *a = *state, *b = venue_add_node(a);
    const char *lot = open_lot(a, "");
    g_autoptr(Onlooker) of_lot = watch(b, lot, NULL, NULL);
    g_autoptr(Onlooker) of_site = onlooker_new(b, "/events", NULL, NULL);
    onlooker_expect(of_lot, "lot");
    onlooker_expect(of_site, "reset");
    bid(a, lot, 10);
    assert_int_equal(venue_number(onlooker_expect(of_lot, "bid").data, "price"), 10);
    const char *id = onlooker_expect(of_site, "bid").id;

    database_execute(a->store, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE"
                               " datname = current_database() AND"
                               " application_name IN ('usherd-listener', 'usherd-reader')");
    withdraw(a, lot);
    onlooker_expect(of_lot, "closed");
    venue_stop(b, SIGKILL);
    VENUE_WAIT(VENUE_CALL(a, .path = "/healthz").status == 200);
    g_autoptr(Onlooker) moved = onlooker_new(a, "/events", NULL, id);
    onlooker_expect(moved, "closed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(each_bid_is_an_event_and_a_refused_one_is_none),
        SCENE(an_idle_watcher_gets_the_close_and_so_does_one_that_comes_back_after_it),
        SCENE(a_sites_stream_starts_from_now_and_resumes_within_a_version),
        SCENE(a_restored_store_is_not_taken_for_level),
        SCENE(a_revoked_token_ends_its_stream_while_others_get_heartbeats),
        SCENE(a_stalled_watcher_of_a_site_misses_no_lot),
    };
    const struct CMUnitTest whatever_the_store[] = {
        SCENE(nobody_sees_a_reserve_or_maximum_and_the_public_only_paddles),
        SCENE(a_stream_needs_a_role_and_something_to_watch),
        SCENE(a_stalled_watcher_holds_up_no_bid_and_skips_to_the_close),
        SCENE(a_guest_who_fell_behind_catches_up_on_the_guests_thread),
        SCENE(watchers_that_leave_or_stay_stalled_are_dropped),
        SCENE(a_lots_stream_starts_with_its_state_unless_the_watcher_has_it),
    };
    const struct CMUnitTest on_nodes[] = {
        SCENE(a_watcher_follows_bids_at_another_node_and_resumes_there),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed + (database_shared_cluster()
                         ? cmocka_run_group_tests(on_nodes, NULL, NULL)
                         : cmocka_run_group_tests(whatever_the_store, NULL, NULL));
}
