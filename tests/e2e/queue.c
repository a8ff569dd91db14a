/* A waiting room on a real server. */
#include "tests/support/load.h"
#include "tests/support/prover.h"
#include "tests/support/scene.h"
#include "tests/support/visitor.h"

static const char *small_show(Venue *venue)
{
    return venue_show(venue, "\"capacity\":2");
}

static bool is_in_state(Venue *venue, const char *show, json_t *joined, const char *state)
{
    return g_str_equal(venue_string(visitor_poll(venue, show, joined), "state"), state);
}

static void on_a_quiet_day_a_guests_join_gives_a_pass_that_holds(void **state)
{
    Venue *venue = *state;
    const char *show = small_show(venue), *path = venue_text(venue, "/shows/%s/queue", show);
    assert_problem(VENUE_CALL(venue, .path = path, .body = "{}"), 409, "not_on_sale",
                   "not on sale");
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "", .body = "{\"public_sales\":\"on\"}");
    assert_problem(VENUE_CALL(venue, .path = path, .body = "{}", .token = ""), 403, "proof_needed",
                   "");
    assert_in_range(VENUE_CALL(venue, .path = path, .body = "{}", .token = "kino.made-up").status,
                    401, 403);

    Request join = prover_prove(venue, (Request){.path = path, .body = "{}"});
    json_t *joined = venue_expect(venue, 201, join);
    assert_string_equal(venue_string(venue_expect(venue, 201, join), "token"),
                        venue_string(joined, "token"));
    Request hold = scene_hold(venue, show, "'quantity':2");
    hold.token = venue_string(joined, "pass");
    json_t *order = venue_expect(venue, 201, hold);

    json_t *next = visitor_join(venue, show, NULL);
    assert_string_equal(venue_string(next, "state"), "held");
    assert_int_equal(venue_number(next, "position"), 1);
    venue_expect(venue, 200, scene_pay(venue, order));
    VENUE_WAIT(is_in_state(venue, show, next, "sold_out"));
}

static void write_join(const void *show, size_t n G_GNUC_UNUSED, GString *path, GString *body)
{
    g_string_append_printf(path, "/shows/%s/queue", (const char *)show);
    g_string_append(body, "{}");
}

static void places_outlive_a_kill_and_no_number_is_given_twice(void **state)
{
    enum { EARLY = 6, CROWD = 2000 };
    Venue *venue = *state;
    const char *show = small_show(venue);
    visitor_open_room(venue, show, 3600000, 0);
    json_t *early[EARLY];
    for (int i = 0; i < EARLY; i++)
        early[i] = visitor_join(venue, show, NULL);
    assert_true(json_is_null(json_object_get(visitor_poll(venue, show, early[0]), "position")));
    visitor_open_room(venue, show, 0, 0);
    Load crowd = {.connections = 16,
                  .count = CROWD,
                  .seconds = VENUE_PATIENCE_SECONDS,
                  .write = write_join,
                  .context = show};
    assert_int_equal(load_run(venue, crowd).created, CROWD);
    json_int_t positions[EARLY];
    unsigned seen = 0;
    for (int i = 0; i < EARLY; i++) {
        positions[i] = venue_number(visitor_poll(venue, show, early[i]), "position");
        assert_in_range(positions[i], 1, EARLY);
        seen |= 1U << (positions[i] - 1);
    }
    assert_int_equal(seen, (1U << EARLY) - 1);

    venue_stop(venue, SIGKILL);
    venue_start(venue);
    for (int i = 0; i < EARLY; i++)
        assert_int_equal(venue_number(visitor_poll(venue, show, early[i]), "position"),
                         positions[i]);
    json_t *last = visitor_join(venue, show, NULL);
    assert_int_equal(venue_number(last, "position"), EARLY + CROWD + 1);
    visitor_open_room(venue, show, 0, 1000000);
    VENUE_WAIT(is_in_state(venue, show, last, "admitted"));
}

static void a_poll_needs_its_own_shows_token_and_an_open_room(void **state)
{
    Venue *venue = *state;
    const char *show = small_show(venue), *other = small_show(venue);
    visitor_open_room(venue, show, 0, 0);
    visitor_open_room(venue, other, 0, 0);
    json_t *joined = visitor_join(venue, show, NULL);
    assert_problem(venue_call(venue, visitor_poll_request(venue, other, joined)), 404, "not_found",
                   "not from this show's queue");
    VENUE_EXPECT(venue, 404, .path = "/shows/" SCENE_NO_SUCH_ID "/queue", .body = "{}");
    VENUE_EXPECT(venue, 404, .path = venue_text(venue, "/v1/sites/none/shows/%s/queue", show),
                 .body = "{}");
    VENUE_EXPECT(venue, 422, .path = venue_text(venue, "/shows/%s/queue", show),
                 .body = "{\"position\":1}");
    VENUE_EXPECT(venue, 200, .method = "DELETE",
                 .path = venue_text(venue, "/shows/%s/waiting-room", show));
    VENUE_WAIT(venue_call(venue, visitor_poll_request(venue, show, joined)).status == 409);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(on_a_quiet_day_a_guests_join_gives_a_pass_that_holds),
        SCENE(places_outlive_a_kill_and_no_number_is_given_twice),
        SCENE(a_poll_needs_its_own_shows_token_and_an_open_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
