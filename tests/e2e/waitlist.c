/* The waitlist's fixed interface, over HTTPS and from the usher command. */
#include "tests/support/scene.h"

static const char *add_table(Venue *venue, const char *name, int capacity)
{
    const char *body = scene_json(venue, "{'name':'%s','capacity':%d}", name, capacity);
    return venue_create(venue, "/tables", body);
}

static Request joining(Venue *venue, const char *name, int size)
{
    return (Request){
        .path = "/waitlist",
        .body = scene_json(venue, "{'name':'%s','size':%d,'phone':'040 555 0199'}", name, size)};
}

static const char *path_of(Venue *venue, json_t *party, const char *rest)
{
    return venue_text(venue, "/waitlist/%s%s", venue_string(party, "id"), rest);
}

static const char *state_of(Venue *venue, json_t *party)
{
    return venue_string(VENUE_EXPECT(venue, 200, .path = path_of(venue, party, "")), "state");
}

static size_t count_parties(Venue *venue)
{
    return json_array_size(json_object_get(VENUE_EXPECT(venue, 200, .path = "/waitlist"), "items"));
}

static void parties_join_sit_leave_and_are_paged_over_https(void **state)
{
    Venue *venue = *state;
    const char *table = add_table(venue, "1", 2);
    const char *at_table = scene_json(venue, "{'table':'%s'}", table);
    json_t *ann = venue_expect(venue, 201, joining(venue, "Ann", 2));
    assert_int_equal(venue_number(ann, "position"), 1);
    VENUE_EXPECT(venue, 200, .path = path_of(venue, ann, "/seat"), .body = at_table);
    json_t *big = venue_expect(venue, 201, joining(venue, "Big", 6));
    json_t *bob = venue_expect(venue, 201, joining(venue, "Bob", 2));
    assert_int_equal(venue_number(bob, "position"), 2);
    assert_true(venue_number(bob, "estimate_minutes") > 0);
    assert_problem(VENUE_CALL(venue, .path = path_of(venue, bob, "/seat"), .body = at_table), 409,
                   "table_taken", "Ann");
    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/tables/%s/free", table), .body = "{}");
    assert_string_equal(state_of(venue, ann), "seated");
    assert_string_equal(state_of(venue, big), "waiting");
    assert_string_equal(state_of(venue, bob), "paged");
    VENUE_EXPECT(venue, 200, .method = "DELETE", .path = path_of(venue, big, ""));
    assert_string_equal(state_of(venue, big), "left");
    assert_int_equal(count_parties(venue), 3);
    assert_problem(venue_call(venue, joining(venue, "Nobody", 0)), 422, "invalid", "size");
    assert_problem(VENUE_CALL(venue, .path = "/waitlist/" SCENE_NO_SUCH_ID), 404, "not_found",
                   "party");
}

static void a_join_that_is_resent_after_a_crash_makes_one_entry(void **state)
{
    Venue *venue = *state;
    Request join = joining(venue, "Ann", 2);
    join.key = "first";
    json_t *first = venue_expect(venue, 201, join);
    venue_stop(venue, SIGKILL);
    venue_start(venue);
    assert_true(json_equal(venue_expect(venue, 201, join), first));
    assert_int_equal(count_parties(venue), 1);
}

static json_t *join_and_sit(Venue *venue, Till stand, const char *table, const char *sync)
{
    const char *join = joining(venue, "Ann", 2).body;
    json_t *party = assert_exit(VENUE_USHER(venue, stand, "do", "party.join", join), 0, "");
    assert_string_equal(venue_string(party, "sync"), sync);
    assert_int_equal(venue_number(party, "position"), 1);
    const char *seat =
        scene_json(venue, "{'party':'%s','table':'%s'}", venue_string(party, "id"), table);
    party = assert_exit(VENUE_USHER(venue, stand, "do", "party.seat", seat), 0, "");
    assert_string_equal(venue_string(party, "sync"), sync);
    assert_string_equal(venue_string(party, "state"), "seated");
    assert_exit(VENUE_USHER(venue, stand, "do", "party.seat", seat), 1, "was seated");
    return party;
}

static void a_stand_joins_and_seats_online_and_offline(void **state)
{
    Venue *venue = *state;
    Till stand = venue_enrol(venue, "Stand", "host", 0);
    const char *one = add_table(venue, "1", 2), *two = add_table(venue, "2", 2);
    assert_string_equal(state_of(venue, join_and_sit(venue, stand, one, "confirmed")), "seated");
    venue_stop(venue, SIGTERM);
    json_t *party = join_and_sit(venue, stand, two, "queued");
    assert_int_equal(scene_status(venue, stand, "queued"), 2);
    venue_start(venue);
    scene_sync(venue, stand);
    assert_string_equal(state_of(venue, party), "seated");
    assert_int_equal(count_parties(venue), 2);
    assert_int_equal(scene_status(venue, stand, "inbox"), 0);
}

static void the_nights_export_is_csv(void **state)
{
    Venue *venue = *state;
    venue_expect(venue, 201, joining(venue, "Ann", 2));
    const char *request = venue_text(venue,
                                     "GET /v1/sites/kino/night.csv HTTP/1.1\r\nHost: localhost\r\n"
                                     "Authorization: Bearer %s\r\nConnection: close\r\n\r\n",
                                     venue->owner_token);
    const char *reply = scene_hear(venue, scene_dial(venue, request));
    assert_contains(reply, "Content-Type: text/csv; charset=utf-8");
    assert_contains(reply, "\"Ann\",2,waiting");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(parties_join_sit_leave_and_are_paged_over_https),
        SCENE(a_join_that_is_resent_after_a_crash_makes_one_entry),
        SCENE(a_stand_joins_and_seats_online_and_offline),
        SCENE(the_nights_export_is_csv),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
