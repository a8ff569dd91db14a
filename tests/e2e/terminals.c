/* The usher command against a server, over a link that breaks. */
#include "tests/support/scene.h"

#include <glib/gstdio.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

/* A show of 100 seats, and a stocked till whose link goes through a relay. */
typedef struct {
    Venue *venue;
    const char *show;
    Relay *relay;
    Till till;
} Counter;

static int open_counter(void **state)
{
    scene_open(state);
    Counter *counter = g_new(Counter, 1);
    counter->venue = *state;
    counter->show = venue_seated_show(counter->venue, 1, 10, 10);
    counter->relay = relay_new(counter->venue->port);
    counter->till = venue_enrol(counter->venue, "Till", "box-office", relay_port(counter->relay));
    *state = counter;
    return 0;
}

static int close_counter(void **state)
{
    g_autofree Counter *counter = *state;
    relay_free(counter->relay);
    venue_free(counter->venue);
    return 0;
}

#define AT_COUNTER(test) cmocka_unit_test_setup_teardown(test, open_counter, close_counter)

static Run *sell(const Counter *at, const char *wish)
{
    return scene_sell(at->venue, at->till, at->show, wish);
}

static json_t *assert_sold(const Run *run, const char *sync)
{
    json_t *order = assert_exit(run, 0, "");
    assert_string_equal(venue_string(order, "state"), "sold");
    assert_string_equal(venue_string(order, "sync"), sync);
    return order;
}

static void assert_recorded(Venue *venue, json_t *order)
{
    json_t *stored = VENUE_EXPECT(
        venue, 200, .path = venue_text(venue, "/orders/%s", venue_string(order, "id")));
    assert_string_equal(venue_string(stored, "state"), "sold");
    assert_true(json_equal(json_object_get(stored, "seats"), json_object_get(order, "seats")));
}

static void reconnect(const Counter *at)
{
    relay_set(at->relay, RELAY_PASS);
    scene_sync(at->venue, at->till);
    assert_int_equal(scene_status(at->venue, at->till, "queued"), 0);
}

static const char *inbox(const Counter *at)
{
    return VENUE_USHER(at->venue, at->till, "query", "inbox")->out;
}

static void a_sale_online_is_confirmed(void **state)
{
    const Counter *at = *state;
    assert_recorded(at->venue, assert_sold(sell(at, "'quantity':2"), "confirmed"));
    assert_recorded(at->venue, assert_sold(sell(at, "'seats':[99]"), "confirmed"));
    assert_exit(sell(at, "'seats':[99]"), 1, "seats_gone");
    assert_int_equal(scene_count(at->venue, at->show, "sold"), 3);
    assert_int_equal(scene_status(at->venue, at->till, "queued"), 0);
    assert_int_equal(scene_status(at->venue, at->till, "inbox"), 0);
}

static void a_sale_offline_comes_from_the_allotment_and_is_queued(void **state)
{
    const Counter *at = *state;
    assert_int_equal(scene_count(at->venue, at->show, "allotted"), 12);
    venue_stop(at->venue, SIGTERM);
    json_t *order = assert_sold(sell(at, "'quantity':2"), "queued");
    assert_exit(sell(at, "'quantity':11"), 75, "10 of its own left");
    assert_exit(sell(at, "'seats':[99]"), 75, "not this till's");
    assert_exit(VENUE_USHER(at->venue, at->till, "sync"), 75, "cannot be reached");
    assert_int_equal(scene_status(at->venue, at->till, "queued"), 1);
    venue_start(at->venue);
    reconnect(at);
    assert_recorded(at->venue, order);
    assert_int_equal(scene_count(at->venue, at->show, "sold"), 2);
}

static void a_link_that_hangs_counts_as_offline(void **state)
{
    const Counter *at = *state;
    relay_set(at->relay, RELAY_HANG);
    Run *sync = VENUE_SPAWN(at->venue, "usher", "sync", "--data", at->till.folder);
    json_t *order = assert_sold(sell(at, "'quantity':2"), "queued");
    assert_exit(venue_finish(at->venue, sync, 0), 75, "does not answer");
    reconnect(at);
    assert_recorded(at->venue, order);
}

static void a_manager_allots_seats_and_general_admission(void **state)
{
    const Counter *at = *state;
    Venue *venue = at->venue;
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "", .body = "{\"allotment_seats\":0}");
    const char *standing = venue_show(venue, "\"capacity\":10");
    VENUE_EXPECT(venue, 201, .path = venue_text(venue, "/shows/%s/allotments", at->show),
                 .body = scene_json(venue, "{'terminal':'%s','seats':[98,99]}", at->till.id));
    VENUE_EXPECT(venue, 201, .path = venue_text(venue, "/shows/%s/allotments", standing),
                 .body = scene_json(venue, "{'terminal':'%s','quantity':3}", at->till.id));
    scene_sync(venue, at->till);
    assert_int_equal(scene_count(venue, at->show, "allotted"), 2);
    assert_problem(venue_call(venue, scene_hold(venue, at->show, "'seats':[99]")), 409,
                   "seats_gone", "kept for a till");

    relay_set(at->relay, RELAY_REFUSE);
    assert_sold(sell(at, "'seats':[99]"), "queued");
    assert_sold(scene_sell(venue, at->till, standing, "'quantity':3"), "queued");
    assert_exit(scene_sell(venue, at->till, standing, "'quantity':1"), 75, "0 of its own");
    reconnect(at);
    assert_int_equal(scene_count(venue, standing, "sold"), 3);
    assert_int_equal(scene_count(venue, standing, "allotted"), 0);
}

static void an_online_sale_whose_reply_is_lost_is_unknown_and_then_reported(void **state)
{
    const Counter *at = *state;
    scene_lose_next_sale(at->venue, at->relay, RELAY_REFUSE);
    assert_exit(sell(at, "'seats':[99]"), 75, "unknown");
    reconnect(at);
    assert_int_equal(scene_count(at->venue, at->show, "sold"), 1);
    assert_contains(inbox(at), "did go through");

    json_t *items = json_object_get(VENUE_EXPECT(at->venue, 200, .path = "/inbox"), "items");
    const char *item =
        scene_json(at->venue, "{'id':'%s'}", venue_string(json_array_get(items, 0), "id"));
    assert_int_equal(scene_status(at->venue, at->till, "inbox"), 1);
    assert_exit(VENUE_USHER(at->venue, at->till, "do", "inbox.settle", item), 0, "");
    assert_int_equal(scene_status(at->venue, at->till, "inbox"), 0);
}

static void a_queued_sale_whose_reply_is_lost_is_resent_and_counts_once(void **state)
{
    const Counter *at = *state;
    relay_set(at->relay, RELAY_REFUSE);
    json_t *order = assert_sold(sell(at, "'quantity':2"), "queued");
    relay_set(at->relay, RELAY_PASS);
    scene_lose_next_sale(at->venue, at->relay, RELAY_REFUSE);
    assert_exit(VENUE_USHER(at->venue, at->till, "sync"), 75, "");
    assert_recorded(at->venue, order);
    assert_int_equal(scene_status(at->venue, at->till, "queued"), 1);
    reconnect(at);
    assert_int_equal(scene_count(at->venue, at->show, "sold"), 2);
    assert_int_equal(scene_status(at->venue, at->till, "inbox"), 0);
}

static void usher_killed_while_it_waits_for_a_verdict_leaves_it_in_the_inbox(void **state)
{
    const Counter *at = *state;
    scene_lose_next_sale(at->venue, at->relay, RELAY_HANG);
    Run *run = scene_start_selling(at->venue, at->till, at->show, "'seats':[99]");
    VENUE_WAIT(scene_count(at->venue, at->show, "sold") == 1);
    venue_finish(at->venue, run, SIGKILL);
    reconnect(at);
    assert_int_equal(scene_count(at->venue, at->show, "sold"), 1);
    assert_contains(inbox(at), "did go through");
}

static void usher_killed_at_any_moment_loses_nothing_that_it_printed(void **state)
{
    enum { ROUNDS = 11 };
    const Counter *at = *state;
    g_autoptr(GPtrArray) printed = g_ptr_array_new();
    relay_set(at->relay, RELAY_REFUSE);
    gint64 start = g_get_monotonic_time();
    g_ptr_array_add(printed, assert_sold(sell(at, "'quantity':1"), "queued"));
    gint64 whole_run = g_get_monotonic_time() - start;
    for (int round = 1; round <= ROUNDS; round++) {
        Run *run = scene_start_selling(at->venue, at->till, at->show, "'quantity':1");
        /* Spreads the kills over a run; what must hold does not depend on where they land. */
        g_usleep((gulong)(whole_run * round / ROUNDS));
        if (venue_finish(at->venue, run, SIGKILL)->json)
            g_ptr_array_add(printed, run->json);
    }
    json_int_t queued = scene_status(at->venue, at->till, "queued");
    reconnect(at);
    for (guint i = 0; i < printed->len; i++)
        assert_recorded(at->venue, printed->pdata[i]);
    assert_int_equal(scene_count(at->venue, at->show, "sold"), queued);
    assert_int_equal(scene_status(at->venue, at->till, "inbox"), 0);
}

/* Notes the seats of an order, and says whether there was one. */
static bool note_seats(json_t *order, bool *sold)
{
    json_t *seats = json_object_get(order, "seats");
    for (size_t i = 0; i < json_array_size(seats); i++) {
        json_int_t seat = json_integer_value(json_array_get(seats, i));
        assert_false(sold[seat]);
        sold[seat] = true;
    }
    return json_array_size(seats) > 0;
}

static void two_tills_and_the_api_sell_out_with_one_till_offline_and_no_seat_twice(void **state)
{
    const Counter *at = *state;
    Venue *venue = at->venue;
    Till online = venue_enrol(venue, "Online till", "box-office", 0);
    relay_set(at->relay, RELAY_REFUSE);
    bool sold[100] = {0};
    for (int idle_rounds = 0; idle_rounds < 2;) {
        Run *first = scene_start_selling(venue, at->till, at->show, "'quantity':1");
        Run *second = scene_start_selling(venue, online, at->show, "'quantity':1");
        bool any =
            note_seats(venue_call(venue, scene_sale(venue, at->show, "'quantity':2")).json, sold);
        any |= note_seats(venue_finish(venue, first, 0)->json, sold);
        any |= note_seats(venue_finish(venue, second, 0)->json, sold);
        idle_rounds = any ? 0 : idle_rounds + 1;
    }
    assert_null(memchr(sold, false, sizeof sold));
    assert_int_equal(scene_count(venue, at->show, "sold"), 88);
    reconnect(at);
    assert_int_equal(scene_count(venue, at->show, "sold"), 100);
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM tickets"), 100);
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM inbox"), 0);
}

static void commands_side_by_side_in_one_folder_each_sell_once(void **state)
{
    const Counter *at = *state;
    Run *runs[6];
    bool sold[100] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
        runs[i] = scene_start_selling(at->venue, at->till, at->show, "'quantity':1");
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
        note_seats(assert_exit(venue_finish(at->venue, runs[i], 0), 0, ""), sold);
    reconnect(at);
    assert_int_equal(scene_count(at->venue, at->show, "sold"), G_N_ELEMENTS(runs));
    assert_int_equal(scene_status(at->venue, at->till, "inbox"), 0);
}

static void a_restored_folder_loses_none_of_its_new_work(void **state)
{
    const Counter *at = *state;
    Counter restored = *at;
    restored.till.folder = venue_copy_folder(at->venue, at->till.folder);
    assert_sold(sell(at, "'seats':[99]"), "confirmed");
    relay_set(at->relay, RELAY_REFUSE);
    json_t *order = assert_sold(sell(&restored, "'quantity':2"), "queued");
    reconnect(&restored);
    assert_recorded(at->venue, order);
    assert_int_equal(scene_count(at->venue, at->show, "sold"), 3);
    assert_contains(inbox(&restored), "copied or restored");
}

static void two_copies_that_sell_one_seat_are_both_recorded_and_the_clash_reported(void **state)
{
    const Counter *at = *state;
    Counter copy = *at;
    copy.till.folder = venue_copy_folder(at->venue, at->till.folder);
    relay_set(at->relay, RELAY_REFUSE);
    json_t *first = assert_sold(sell(at, "'quantity':1"), "queued");
    json_t *second = assert_sold(sell(&copy, "'quantity':1"), "queued");
    reconnect(at);
    reconnect(&copy);
    assert_recorded(at->venue, first);
    assert_recorded(at->venue, second);
    assert_int_equal(scene_count(at->venue, at->show, "sold"), 1);
    assert_contains(inbox(&copy), "\"clash\"");
}

static void a_restored_server_gets_a_tills_sales_again(void **state)
{
    const Counter *at = *state;
    Venue *venue = at->venue;
    venue_stop(venue, SIGTERM);
    const char *backup = scene_back_up(venue);
    json_t *order = assert_sold(sell(at, "'quantity':2"), "queued");
    venue_start(venue);
    reconnect(at);
    venue_stop(venue, SIGTERM);
    venue->data = backup;
    venue_start(venue);
    reconnect(at);
    assert_recorded(venue, order);
}

static void a_revoked_terminal_neither_syncs_nor_sells(void **state)
{
    const Counter *at = *state;
    VENUE_EXPECT(at->venue, 200, .method = "DELETE",
                 .path = venue_text(at->venue, "/terminals/%s", at->till.id));
    assert_exit(VENUE_USHER(at->venue, at->till, "sync"), 1, "revoked");
    assert_exit(sell(at, "'quantity':1"), 1, "revoked");
    assert_int_equal(scene_status(at->venue, at->till, "queued"), 0);
}

static void a_terminal_refuses_a_server_with_another_key(void **state)
{
    const Counter *at = *state;
    g_autoptr(Venue) other = venue_new();
    const char *address = venue_text(other, "127.0.0.1:%d", other->port);
    scene_set(at->venue, at->till.folder, "usher.conf", "address", address);
    assert_exit(VENUE_USHER(at->venue, at->till, "sync"), 75, "another key");

    Till invited = venue_invite(at->venue, "New till", "box-office", 0);
    const char *secrets = strchr(invited.link + strlen("usher://"), '/');
    assert_exit(VENUE_USHER(at->venue, invited, "enrol",
                            venue_text(other, "usher://%s%s", address, secrets)),
                75, "another key");
}

static bool has_enrolled_another(void *venue)
{
    return scene_stored(venue, "SELECT count(*) FROM terminals WHERE state = 'enrolled'") == 2;
}

static Till enrol_and_lose_the_reply(const Counter *at)
{
    Till till = venue_invite(at->venue, "New till", "box-office", relay_port(at->relay));
    relay_swallow(at->relay, has_enrolled_another, at->venue, RELAY_REFUSE);
    assert_exit(VENUE_USHER(at->venue, till, "enrol", till.link), 75, "cannot be reached");
    relay_set(at->relay, RELAY_PASS);
    return till;
}

static void an_enrolment_whose_reply_is_lost_is_finished_by_the_same_link(void **state)
{
    const Counter *at = *state;
    Till till = enrol_and_lose_the_reply(at);
    assert_exit(VENUE_USHER(at->venue, till, "enrol", till.link), 0, "");
}

static void an_enrolment_whose_reply_is_lost_leaves_the_folder_fit_for_a_new_link(void **state)
{
    const Counter *at = *state;
    Till till = enrol_and_lose_the_reply(at);
    const char *link = venue_invite(at->venue, "Second try", "box-office", 0).link;
    assert_exit(VENUE_USHER(at->venue, till, "enrol", link), 0, "");
}

static void enrolling_never_overwrites_a_terminal(void **state)
{
    const Counter *at = *state;
    const char *link = venue_invite(at->venue, "New till", "box-office", 0).link;
    assert_exit(VENUE_USHER(at->venue, at->till, "enrol", link), 1, "nothing was changed");
    assert_int_equal(g_remove(venue_text(at->venue, "%s/usher.conf", at->till.folder)), 0);
    assert_exit(VENUE_USHER(at->venue, at->till, "enrol", link), 1, "nothing was changed");
}

static void wrong_usage_exits_with_2_and_bad_input_with_1(void **state)
{
    const Counter *at = *state;
    Venue *venue = at->venue;
    assert_exit(VENUE_USHER(venue, at->till, "juggle"), 2, "Usage");
    assert_exit(VENUE_USHER(venue, at->till, "sync", "--fast"), 2, "--fast");
    assert_exit(VENUE_USHER(venue, at->till, "do", "order.sell"), 2, "MUTATION JSON");
    assert_exit(VENUE_USHER(venue, at->till, "do", "order.juggle", "{}"), 2, "order.sell");
    assert_exit(VENUE_USHER(venue, at->till, "do", "order.record", "{}"), 2, "no mutation");
    assert_exit(VENUE_USHER(venue, at->till, "do", "\xff", "{}"), 2, "no mutation");
    assert_exit(VENUE_USHER(venue, at->till, "query", "juggle"), 2, "shows");

    assert_exit(VENUE_USHER(venue, at->till, "do", "order.sell", "{\"show\":"), 1, "Malformed");
    assert_exit(VENUE_USHER(venue, at->till, "do", "order.sell", "{\"\xff\":1}"), 1, "Malformed");
    assert_exit(VENUE_USHER(venue, at->till, "map", "nonesuch"), 1, "nonesuch");
    assert_exit(sell(at, "'seats':[1,1]"), 1, "twice");
    assert_exit(sell(at, "'seats':[100]"), 1, "no seat 100");
    assert_exit(scene_sell(venue, at->till, SCENE_NO_SUCH_ID, "'quantity':1"), 1, "no show");
    assert_exit(VENUE_USHER(venue, at->till, "do", "site.change", "{}"), 1, "forbidden");
    Till nowhere = {.folder = venue_text(venue, "%s/nowhere", venue->folder)};
    assert_exit(VENUE_USHER(venue, nowhere, "sync"), 1, "usher enrol");
    assert_exit(VENUE_USHER(venue, nowhere, "enrol", "usher://half"), 1, "link");
    assert_false(g_file_test(nowhere.folder, G_FILE_TEST_EXISTS));
    assert_int_equal(scene_status(venue, at->till, "queued"), 0);
    assert_int_equal(scene_count(venue, at->show, "sold"), 0);
}

static void a_damaged_replica_is_a_failure_that_is_named(void **state)
{
    const Counter *at = *state;
    sqlite3 *replica;
    sqlite3_open(venue_text(at->venue, "%s/replica.db", at->till.folder), &replica);
    assert_int_equal(sqlite3_exec(replica, "DROP TABLE queue", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(replica);
    assert_exit(VENUE_USHER(at->venue, at->till, "sync"), 1, "replica.db");
    assert_exit(sell(at, "'quantity':1"), 1, "replica.db");
    assert_exit(VENUE_USHER(at->venue, at->till, "status"), 1, "replica.db");
}

static void a_report_that_cannot_be_written_is_a_failure_and_no_crash(void **state)
{
    const Counter *at = *state;
    const char *large = venue_seated_show(at->venue, 4, 30, 30);
    scene_sync(at->venue, at->till);
    const char *argv[] = {
        venue_program(at->venue, "usher"), "map", "--data", at->till.folder, large, NULL};
    int ends[2], status;
    GPid pid;
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    assert_true(g_spawn_async_with_fds(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                       NULL, &pid, -1, ends[1], ends[1], NULL));
    close(ends[1]);
    assert_int_equal(waitpid(pid, &status, 0), pid);
    assert_int_equal(status, W_EXITCODE(1, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_COUNTER(a_sale_online_is_confirmed),
        AT_COUNTER(a_sale_offline_comes_from_the_allotment_and_is_queued),
        AT_COUNTER(a_link_that_hangs_counts_as_offline),
        AT_COUNTER(a_manager_allots_seats_and_general_admission),
        AT_COUNTER(an_online_sale_whose_reply_is_lost_is_unknown_and_then_reported),
        AT_COUNTER(a_queued_sale_whose_reply_is_lost_is_resent_and_counts_once),
        AT_COUNTER(usher_killed_while_it_waits_for_a_verdict_leaves_it_in_the_inbox),
        AT_COUNTER(usher_killed_at_any_moment_loses_nothing_that_it_printed),
        AT_COUNTER(two_tills_and_the_api_sell_out_with_one_till_offline_and_no_seat_twice),
        AT_COUNTER(commands_side_by_side_in_one_folder_each_sell_once),
        AT_COUNTER(a_restored_folder_loses_none_of_its_new_work),
        AT_COUNTER(two_copies_that_sell_one_seat_are_both_recorded_and_the_clash_reported),
        AT_COUNTER(a_restored_server_gets_a_tills_sales_again),
        AT_COUNTER(a_revoked_terminal_neither_syncs_nor_sells),
        AT_COUNTER(a_terminal_refuses_a_server_with_another_key),
        AT_COUNTER(an_enrolment_whose_reply_is_lost_is_finished_by_the_same_link),
        AT_COUNTER(an_enrolment_whose_reply_is_lost_leaves_the_folder_fit_for_a_new_link),
        AT_COUNTER(enrolling_never_overwrites_a_terminal),
        AT_COUNTER(wrong_usage_exits_with_2_and_bad_input_with_1),
        AT_COUNTER(a_damaged_replica_is_a_failure_that_is_named),
        AT_COUNTER(a_report_that_cannot_be_written_is_a_failure_and_no_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
