/* What guests may ask of a server, and that staff on the same address are not held to it. */
#include "tests/support/onlooker.h"
#include "tests/support/prover.h"
#include "tests/support/rostrum.h"
#include "tests/support/scene.h"
#include "tests/support/visitor.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#define KEY "0b0e5f4c-8f1d-4a57-9c3e-1d2f3a4b5c6d"

static const char *staff_token(Venue *venue, const char *role)
{
    return venue_string(scene_token(venue, role), "token");
}

static const char *bidder_token(Venue *venue)
{
    return venue_string(VENUE_EXPECT(venue, 201, .path = "/bidders", .body = "{\"name\":\"Ann\"}"),
                        "token");
}

/* The answers to so many GETs on one connection. `lines` are headers that end in CRLF. */
static const char *get_many(Venue *venue, const char *path, const char *lines, int count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= count; i++)
        g_string_append_printf(text, "GET %s HTTP/1.1\r\nHost: localhost\r\n%s%s\r\n", path, lines,
                               i == count ? "Connection: close\r\n" : "");
    return scene_hear(venue, scene_dial(venue, text->str));
}

static const char *bearing(Venue *venue, const char *token)
{
    return venue_text(venue, "Authorization: Bearer %s\r\n", token);
}

static bool is_limited(const char *answers)
{
    return strstr(answers, "HTTP/1.1 429") != NULL;
}

static Request joining(Venue *venue)
{
    const char *show = venue_show(venue, "\"capacity\":10");
    visitor_open_room(venue, show, HOURS(1), 1);
    return (Request){.path = venue_text(venue, "/shows/%s/queue", show), .body = "{}", .token = ""};
}

static const char *place(Venue *venue, Request join)
{
    return venue_string(venue_expect(venue, 201, join), "token");
}

static void one_proof_buys_one_place_in_one_queue(void **state)
{
    Venue *venue = *state;
    Request join = joining(venue), proved = prover_prove(venue, join);
    assert_problem(venue_call(venue, join), 403, "proof_needed", "Solve");
    const char *first = place(venue, proved);
    assert_string_equal(place(venue, proved), first);
    assert_string_not_equal(place(venue, prover_prove(venue, join)), first);

    Request elsewhere = joining(venue);
    elsewhere.body = proved.body;
    assert_problem(venue_call(venue, elsewhere), 403, "proof_needed", "not given");
    proved.key = join.key = KEY;
    assert_problem(venue_call(venue, proved), 403, "proof_needed", "not given");
    assert_string_equal(place(venue, prover_prove(venue, join)),
                        place(venue, prover_prove(venue, join)));
    join.key = "1";
    assert_problem(venue_call(venue, join), 422, "invalid", "random UUID");
}

static void one_proof_adds_one_party_on_any_node(void **state)
{
    Venue *venue = *state;
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "/v1/sites/kino",
                 .body = "{\"public_joins\":\"on\"}");
    Request join =
        prover_prove(venue, (Request){.path = "/join", .body = "{\"name\":\"Ann\",\"size\":2}"});
    const char *link = place(venue, join);
    Venue *node = venue->store ? venue_add_node(venue) : venue;
    assert_string_equal(place(node, join), link);
    g_autoptr(GString) other = g_string_new(join.body);
    g_string_replace(other, "Ann", "Bob", 1);
    g_string_replace(other, "\"size\":2", "\"size\":3", 1);
    join.body = other->str;
    assert_problem(venue_call(node, join), 422, "key_reused", "other arguments");
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM parties"), 1);
}

static void only_a_live_staff_token_of_the_site_spares_the_proof(void **state)
{
    Venue *venue = *state;
    const char *stranger = staff_token(venue, "manager");
    venue_site(venue, "opera");
    Request join = joining(venue);
    json_t *staff = scene_token(venue, "box-office");
    join.token = venue_string(staff, "token");
    place(venue, join);
    VENUE_EXPECT(venue, 200, .method = "DELETE",
                 .path = venue_text(venue, "/tokens/%s", venue_string(staff, "id")));
    assert_problem(venue_call(venue, join), 401, "unauthorized", "revoked");
    join.token = "opera.made-up";
    assert_problem(venue_call(venue, join), 401, "unauthorized", "not known");
    join.token = stranger;
    assert_problem(venue_call(venue, join), 403, "forbidden", "another site");
    join.token = bidder_token(venue);
    assert_problem(venue_call(venue, join), 403, "proof_needed", "Solve");
}

static void an_address_is_limited_but_not_the_staff_at_it(void **state)
{
    Venue *venue = *state;
    const char *path = venue_text(venue, "/v1/sites/kino%s/x", joining(venue).path);
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    const char *staff = bearing(venue, staff_token(venue, "box-office"));
    rostrum_configure(venue, "[guests]\naddress_requests_per_second=1\n");
    const char *answers = get_many(venue, path, "", 60);
    assert_contains(answers, "too_many_requests");
    assert_contains(answers, "Retry-After: 1\r\n");
    assert_true(is_limited(get_many(venue, path, "X-Forwarded-For: 192.0.2.1\r\n", 15)));

    answers = get_many(venue, "/v1/sites/kino/shows", bearing(venue, "kino.wrong"), 100);
    assert_true(g_str_has_prefix(answers, "HTTP/1.1 401"));
    assert_contains(answers, "Too many bad tokens");
    assert_false(is_limited(get_many(venue, path, staff, 60)));
    assert_false(is_limited(get_many(venue, path, bearing(venue, venue->owner_token), 60)));
    scene_sync(venue, till);
}

static void a_proxy_is_believed_about_the_last_address_only(void **state)
{
    Venue *venue = *state;
    const char *path = venue_text(venue, "/v1/sites/kino%s/x", joining(venue).path);
    rostrum_configure(venue, "[guests]\naddress_requests_per_second=1\nproxies=127.0.0.0/8\n");
    assert_true(is_limited(get_many(venue, path, "X-Forwarded-For: 192.0.2.1\r\n", 60)));
    assert_false(
        is_limited(get_many(venue, path, "X-Forwarded-For: 192.0.2.1, 192.0.2.2\r\n", 15)));
    assert_true(is_limited(
        get_many(venue, path, "X-Forwarded-For: 192.0.2.3\r\nX-Forwarded-For: 192.0.2.1\r\n", 15)));
}

static void a_bidder_has_a_rate_and_a_number_of_streams_of_their_own(void **state)
{
    enum { STREAMS = 8 };
    Venue *venue = *state;
    const char *ann = bidder_token(venue), *bob = bidder_token(venue);
    rostrum_configure(venue, "[guests]\nguest_requests_per_second=1\n");
    const char *lots = "/v1/sites/kino/auctions";
    assert_contains(get_many(venue, lots, bearing(venue, ann), 60), "You have sent too many");

    Onlooker *onlookers[STREAMS + 1];
    const char *events =
        venue_text(venue, "/auctions/%s/events", rostrum_lot(venue, clock_now() + HOURS(1), ""));
    for (int i = 0; i <= STREAMS; i++) {
        onlookers[i] = onlooker_new(venue, events, bob, NULL);
        assert_int_equal(onlookers[i]->status, i < STREAMS ? 200 : 429);
    }
    for (int i = 0; i <= STREAMS; i++)
        onlooker_free(onlookers[i]);
    VENUE_WAIT(g_str_has_prefix(get_many(venue, lots, bearing(venue, bob), 1), "HTTP/1.1 200"));
    g_autoptr(Onlooker) again = onlooker_new(venue, events, bob, NULL);
    assert_int_equal(again->status, 200);
}

static void a_kiosk_that_guesses_is_slowed_and_still_pulls(void **state)
{
    Venue *venue = *state;
    const char *token = scene_terminal_token(venue, venue_enrol(venue, "Kiosk", "kiosk", 0));
    const char *guess = "/v1/sites/kino/auctions/" SCENE_NO_SUCH_ID;
    assert_false(is_limited(get_many(venue, guess, bearing(venue, token), 25)));
    assert_contains(get_many(venue, guess, bearing(venue, token), 25), "wrong codes");
    VENUE_EXPECT(venue, 200, .path = "/pull", .body = "{}", .token = token);
}

static void only_staff_may_send_a_large_body(void **state)
{
    Venue *venue = *state;
    Request hold = scene_hold(venue, venue_show(venue, "\"capacity\":10"), "'quantity':1");
    hold.body = venue_text(venue, "%-900000s", hold.body);
    hold.token = staff_token(venue, "box-office");
    venue_expect(venue, 201, hold);

    /* Each is refused although most of the body is never sent. */
    const char *const tokens[] = {"", bidder_token(venue), "kino.wrong"};
    for (size_t i = 0; i < G_N_ELEMENTS(tokens); i++) {
        const char *head = scene_head(venue, "/halls?name=A", tokens[i], 60 << 20);
        BIO *upload = scene_dial(venue, venue_text(venue, "%-70000s", head));
        char answer[512] = "";
        BIO_read(upload, answer, sizeof answer - 1);
        assert_contains(answer, i < 2 ? "\"too_large\"" : "\"unauthorized\"");
        BIO_free_all(upload);
    }
}

static bool has_ended(int fd)
{
    return poll(&(struct pollfd){.fd = fd, .events = POLLRDHUP}, 1, 0) == 1;
}

static int socket_of(BIO *connection)
{
    return (int)BIO_get_fd(connection, NULL);
}

/* Sends a byte more, if it still can. */
static bool has_ended_despite(BIO *dribbler)
{
    return has_ended(socket_of(dribbler)) || BIO_puts(dribbler, "x") != 1;
}

static void slow_and_idle_connections_end_and_pulls_and_streams_do_not(void **state)
{
    Venue *venue = *state;
    const char *lot = rostrum_lot(venue, clock_now() + HOURS(1), "");
    Till office = venue_enrol(venue, "Office", "manager", 0);
    const char *bidder = bidder_token(venue);
    rostrum_configure(venue, "[guests]\nrequest_seconds=1\nidle_seconds=1\n");
    BIO *pull = scene_waiting_pull(venue, office);
    g_autoptr(Onlooker) onlooker =
        onlooker_new(venue, venue_text(venue, "/auctions/%s/events", lot), bidder, NULL);
    onlooker_next(onlooker);
    int silent = relay_connect(venue->port);
    BIO *idle = scene_dial(venue, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
    BIO *head = scene_dial(venue, "GET /healthz HTTP/1.1\r\nHost: ");
    BIO *body = scene_dial(venue, scene_head(venue, "/shows", venue->owner_token, 100000));
    VENUE_WAIT(has_ended_despite(head) + has_ended_despite(body) == 2);
    VENUE_WAIT(has_ended(silent) && has_ended(socket_of(idle)));
    close(silent);
    BIO_free_all(idle);
    BIO_free_all(head);
    BIO_free_all(body);

    venue_expect(venue, 201, rostrum_bid(venue, lot, rostrum_bidder(venue, ""), 5));
    assert_contains(scene_hear(venue, pull), "200 OK");
    onlooker_expect(onlooker, "bid");
}

static void a_crowd_of_connections_makes_room_for_a_till(void **state)
{
    enum { CROWD = 40 };
    Venue *venue = *state;
    Till office = venue_enrol(venue, "Office", "manager", 0);
    const char *show = venue_show(venue, "\"capacity\":10");
    rostrum_configure(venue, "[guests]\nconnections=8\nrequest_seconds=300\n");
    BIO *pull = scene_waiting_pull(venue, office);
    int crowd[CROWD];
    for (int i = 0; i < CROWD; i++)
        crowd[i] = relay_connect(venue->port);
    VENUE_WAIT(has_ended(crowd[0]) && has_ended(crowd[CROWD - 9]));
    json_t *order = assert_exit(scene_sell(venue, office, show, "'quantity':1"), 0, "");
    assert_string_equal(venue_string(order, "sync"), "confirmed");
    assert_contains(scene_hear(venue, pull), "200 OK");
    assert_false(has_ended(crowd[CROWD - 1]));
    for (int i = 0; i < CROWD; i++)
        close(crowd[i]);
}

static void a_bad_limit_is_named(void **state)
{
    Venue *venue = *state;
    venue_stop(venue, SIGTERM);
    const char *settings = venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data));
    const char *const lines[][2] = {{"proxies=lb.test", "addresses or ranges"},
                                    {"proof_most_bits=25", "from 0 to 24"},
                                    {"proof_least_bits=21", "is above"}};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        venue_write(venue, "server/usherd.conf",
                    venue_text(venue, "%s[guests]\n%s\n", settings, lines[i][0]));
        assert_exit(VENUE_RUN(venue, "usherd", "serve", "--data", venue->data), 1, lines[i][1]);
    }
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        SCENE(one_proof_buys_one_place_in_one_queue),
        SCENE(one_proof_adds_one_party_on_any_node),
        SCENE(only_a_live_staff_token_of_the_site_spares_the_proof),
        SCENE(an_address_is_limited_but_not_the_staff_at_it),
        SCENE(a_proxy_is_believed_about_the_last_address_only),
        SCENE(a_bidder_has_a_rate_and_a_number_of_streams_of_their_own),
        SCENE(a_kiosk_that_guesses_is_slowed_and_still_pulls),
        SCENE(only_staff_may_send_a_large_body),
        SCENE(slow_and_idle_connections_end_and_pulls_and_streams_do_not),
        SCENE(a_crowd_of_connections_makes_room_for_a_till),
        SCENE(a_bad_limit_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
