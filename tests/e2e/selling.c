/* Selling through the HTTP interface. */
#include "tests/support/halls.h"
#include "tests/support/scene.h"
#include "tests/support/visitor.h"

typedef struct {
    Venue *venue;
    Request request;
    GRWLock *start;
    GThread *thread;
    Reply reply;
} Buyer;

static void *buy(void *context)
{
    Buyer *buyer = context;
    g_rw_lock_reader_lock(buyer->start);
    g_rw_lock_reader_unlock(buyer->start);
    buyer->reply = venue_call(buyer->venue, buyer->request);
    return NULL;
}

/* Sends the request many times at once, and counts the winners. The rest must get `code`. */
static int race(Venue *venue, Request request, int count, const char *code)
{
    static GRWLock start;
    g_autofree Buyer *buyers = g_new(Buyer, (size_t)count);
    g_rw_lock_writer_lock(&start);
    for (int i = 0; i < count; i++) {
        buyers[i] = (Buyer){.venue = venue, .request = request, .start = &start};
        buyers[i].thread = g_thread_new("buyer", buy, &buyers[i]);
    }
    g_rw_lock_writer_unlock(&start);
    for (int i = 0; i < count; i++)
        g_thread_join(buyers[i].thread);
    int winners = 0;
    for (int i = 0; i < count; i++)
        if (buyers[i].reply.status == 201)
            winners++;
        else
            assert_problem(buyers[i].reply, 409, code, "");
    return winners;
}

static void of_200_buyers_who_race_for_one_seat_one_wins(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 10, 10);
    Request hold = scene_hold(venue, show, "'seats':[7]");
    hold.token = venue_string(scene_token(venue, "box-office"), "token");
    assert_int_equal(race(venue, hold, 200, "seats_gone"), 1);
    assert_int_equal(scene_count(venue, show, "held"), 1);
}

static void a_pass_that_races_itself_holds_once_and_buys_once(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":100");
    visitor_open_room(venue, show, -1000, 100);
    json_t *place = visitor_join(venue, show, NULL);
    Request hold = scene_hold(venue, show, "'quantity':2");
    VENUE_WAIT((hold.token =
                    json_string_value(json_object_get(visitor_poll(venue, show, place), "pass"))));
    assert_int_equal(race(venue, hold, 8, "none"), 8);
    assert_int_equal(scene_count(venue, show, "held"), 2);

    json_t *order = venue_expect(venue, 201, hold);
    Request pay = scene_pay(venue, order), read = {.path = "/my/order", .token = hold.token};
    venue_expect(venue, 403, read);
    pay.token = read.token = venue_string(order, "token");
    venue_expect(venue, 403, pay);
    pay.token = NULL;
    venue_expect(venue, 200, pay);
    assert_int_equal(race(venue, hold, 4, "pass_used"), 0);
    assert_string_equal(venue_string(venue_expect(venue, 200, read), "state"), "sold");
}

static void of_11_single_tickets_against_a_capacity_of_10_one_is_refused(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":10");
    assert_int_equal(race(venue, scene_sale(venue, show, "'quantity':1"), 11, "not_enough_seats"),
                     10);
    assert_int_equal(scene_count(venue, show, "sold"), 10);
    assert_int_equal(scene_count(venue, show, "available"), 0);
}

static void one_key_sent_many_times_at_once_sells_once(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":10");
    Request sale = scene_sale(venue, show, "'quantity':1");
    sale.key = "basket-1";
    assert_int_equal(race(venue, sale, 20, ""), 20);
    assert_int_equal(scene_count(venue, show, "sold"), 1);
}

static void a_hold_is_paid_and_refunded_under_the_fixed_names(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 10, 10);
    json_t *order = venue_expect(venue, 201, scene_hold(venue, show, "'seats':[3,4]"));
    assert_string_equal(venue_string(order, "state"), "held");
    assert_int_equal(json_array_size(json_object_get(order, "seats")), 2);
    assert_true(g_regex_match_simple("^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z$",
                                     venue_string(order, "expires_at"), 0, 0));
    assert_int_equal(scene_count(venue, show, "held"), 2);

    json_t *sold = venue_expect(venue, 200, scene_pay(venue, order));
    json_t *tickets = json_object_get(sold, "tickets");
    assert_string_equal(venue_string(sold, "state"), "sold");
    assert_string_not_equal(venue_string(json_array_get(tickets, 0), "code"),
                            venue_string(json_array_get(tickets, 1), "code"));
    assert_int_equal(scene_count(venue, show, "sold"), 2);
    assert_problem(venue_call(venue, scene_pay(venue, order)), 409, "wrong_state", "sold");

    VENUE_EXPECT(venue, 200, .body = "{}",
                 .path = venue_text(venue, "/orders/%s/refund", venue_string(order, "id")));
    assert_int_equal(scene_count(venue, show, "available"), 100);
}

static void a_hold_takes_all_its_seats_or_names_those_that_are_gone(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 10, 10);
    venue_expect(venue, 201, scene_sale(venue, show, "'seats':[4]"));
    Reply reply = venue_call(venue, scene_hold(venue, show, "'seats':[3,4,5]"));
    assert_problem(reply, 409, "seats_gone", "row 1 seat 5");
    assert_contains(reply.text, "\"seats\":[4]");
    assert_int_equal(scene_count(venue, show, "held"), 0);
}

static void a_create_may_bring_its_own_id_once(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":10,\"id\":\"" SCENE_NO_SUCH_ID "\"");
    assert_string_equal(show, SCENE_NO_SUCH_ID);
    Request hold = scene_hold(venue, show, "'quantity':1,'id':'" SCENE_NO_SUCH_ID "'");
    assert_string_equal(venue_string(venue_expect(venue, 201, hold), "id"), SCENE_NO_SUCH_ID);
    assert_problem(venue_call(venue, hold), 409, "exists", "");
}

static void a_list_comes_whole_a_page_at_a_time(void **state)
{
    Venue *venue = *state;
    for (int i = 0; i < 5; i++)
        venue_show(venue, "\"capacity\":10");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const char *path = "/shows?limit=2";
    for (int pages = 1; pages <= 3; pages++) {
        json_t *page = VENUE_EXPECT(venue, 200, .path = path),
               *next = json_object_get(page, "next");
        json_t *items = json_object_get(page, "items");
        for (size_t i = 0; i < json_array_size(items); i++)
            assert_true(
                g_hash_table_add(seen, (char *)venue_string(json_array_get(items, i), "id")));
        assert_int_equal(json_is_null(next), pages == 3);
        if (pages < 3)
            path = venue_text(venue, "/shows?limit=2&cursor=%s", json_string_value(next));
    }
    assert_int_equal(g_hash_table_size(seen), 5);
}

static void a_reply_lost_after_commit_is_given_again_under_its_key(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 10, 10);
    g_autoptr(Relay) relay = relay_new(venue->port);
    Request sale = scene_sale(venue, show, "'seats':[7]");
    sale.key = "basket-1";
    sale.port = relay_port(relay);
    scene_lose_next_sale(venue, relay, RELAY_REFUSE);
    assert_int_equal(venue_call(venue, sale).status, 0);
    assert_int_equal(scene_count(venue, show, "sold"), 1);

    relay_set(relay, RELAY_PASS);
    json_t *first = venue_expect(venue, 201, sale);
    venue_stop(venue, SIGKILL);
    venue_start(venue);
    assert_true(json_equal(venue_expect(venue, 201, sale), first));
    assert_int_equal(scene_count(venue, show, "sold"), 1);
}

static void one_key_with_other_arguments_is_refused(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 10, 10);
    Request first = scene_hold(venue, show, "'seats':[1]");
    Request other = scene_hold(venue, show, "'seats':[2]");
    first.key = other.key = "basket-1";
    venue_expect(venue, 201, first);
    assert_problem(venue_call(venue, other), 422, "key_reused", "other arguments");
    assert_int_equal(scene_count(venue, show, "held"), 1);

    other.token = venue_string(scene_token(venue, "box-office"), "token");
    venue_expect(venue, 201, other);
}

static void a_key_repeats_a_refusal_even_when_the_seat_has_come_free(void **state)
{
    Venue *venue = *state;
    Request hold = scene_hold(venue, venue_seated_show(venue, 1, 10, 10), "'seats':[1]");
    const char *order = venue_string(venue_expect(venue, 201, hold), "id");
    hold.key = "late";
    venue_expect(venue, 409, hold);
    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/orders/%s/release", order), .body = "");
    venue_expect(venue, 409, hold);
    hold.key = "later";
    venue_expect(venue, 201, hold);
}

static Request brief_hold(Venue *venue)
{
    const char *show = venue_show(
        venue, scene_json(venue, "'hall':'%s','hold_seconds':1", venue_hall(venue, 1, 10, 10)));
    return scene_hold(venue, show, "'seats':[7]");
}

static void the_scheduler_ends_a_hold_and_tells_a_waiting_pull(void **state)
{
    Venue *venue = *state;
    Till manager = venue_enrol(venue, "Office", "manager", 0);
    Request hold = brief_hold(venue);
    json_t *order = venue_expect(venue, 201, hold);
    Request pull = {.path = "/pull", .body = "{}", .token = scene_terminal_token(venue, manager)};
    Reply page = venue_call(venue, pull);
    if (!strstr(page.text, "\"expired\"")) {
        pull.body =
            scene_json(venue, "{'cursor':'%s','wait':60}", venue_string(page.json, "cursor"));
        assert_contains(venue_call(venue, pull).text, "\"expired\"");
    }
    assert_problem(venue_call(venue, scene_pay(venue, order)), 409, "hold_expired", "ran out");
    venue_expect(venue, 201, hold);
}

static void the_scheduler_ends_a_hold_from_before_a_restart(void **state)
{
    Venue *venue = *state;
    Request hold = brief_hold(venue);
    venue_expect(venue, 201, hold);
    venue_stop(venue, SIGKILL);
    venue_start(venue);
    VENUE_WAIT(scene_stored(venue, "SELECT count(*) FROM orders WHERE state = 'expired'") == 1);
    venue_expect(venue, 201, hold);
}

static void sell_in_a_stadium(Venue *venue, const char *media_type, const char *plan)
{
    json_t *hall = VENUE_EXPECT(venue, 201, .path = "/halls?name=Olympic+Stadium", .body = plan,
                                .media_type = media_type);
    assert_string_equal(venue_string(hall, "name"), "Olympic Stadium");
    assert_int_equal(venue_number(hall, "seat_count"), 100000);
    assert_true(json_is_array(json_object_get(hall, "warnings")));
    const char *show =
        venue_show(venue, scene_json(venue, "'hall':'%s'", venue_string(hall, "id")));
    venue_expect(venue, 201, scene_sale(venue, show, "'seats':[99999]"));
    Till till = venue_enrol(venue, "Gate", "box-office", 0);
    assert_exit(scene_sell(venue, till, show, "'quantity':4"), 0, "");
    assert_int_equal(scene_count(venue, show, "sold"), 5);
}

static void a_hall_of_100000_seats_comes_from_csv(void **state)
{
    g_autofree char *plan = halls_csv(50, 40, 50);
    sell_in_a_stadium(*state, "text/csv; charset=utf-8", plan);
}

static void a_hall_of_100000_seats_comes_from_pretix(void **state)
{
    g_autofree char *plan = halls_pretix(50, 40, 50);
    sell_in_a_stadium(*state, "application/json", plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(of_200_buyers_who_race_for_one_seat_one_wins),
        SCENE(a_pass_that_races_itself_holds_once_and_buys_once),
        SCENE(of_11_single_tickets_against_a_capacity_of_10_one_is_refused),
        SCENE(one_key_sent_many_times_at_once_sells_once),
        SCENE(a_hold_is_paid_and_refunded_under_the_fixed_names),
        SCENE(a_hold_takes_all_its_seats_or_names_those_that_are_gone),
        SCENE(a_create_may_bring_its_own_id_once),
        SCENE(a_list_comes_whole_a_page_at_a_time),
        SCENE(a_reply_lost_after_commit_is_given_again_under_its_key),
        SCENE(one_key_with_other_arguments_is_refused),
        SCENE(a_key_repeats_a_refusal_even_when_the_seat_has_come_free),
        SCENE(the_scheduler_ends_a_hold_and_tells_a_waiting_pull),
        SCENE(the_scheduler_ends_a_hold_from_before_a_restart),
        SCENE(a_hall_of_100000_seats_comes_from_csv),
        SCENE(a_hall_of_100000_seats_comes_from_pretix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
