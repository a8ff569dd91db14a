/* Bad input gets a message that names the cause, changes nothing and never ends the server. */
#include "files/upload.h"
#include "model/json_scan.h"
#include "server/call.h"
#include "sync/push.h"
#include "tests/support/halls.h"
#include "tests/support/scene.h"

static int64_t count_rows(Venue *venue)
{
    return scene_stored(venue, "SELECT (SELECT count(*) FROM sites) + (SELECT count(*) FROM halls) "
                               "+ (SELECT count(*) FROM shows) + (SELECT count(*) FROM orders)");
}

#define assert_refused(venue, request, status, code, words)                                        \
    do {                                                                                           \
        int64_t rows = count_rows(venue);                                                          \
        assert_problem(venue_call(venue, request), status, code, words);                           \
        assert_int_equal(count_rows(venue), rows);                                                 \
    } while (0)

static Request get(const char *path)
{
    return (Request){.path = path};
}

static Request post(const char *path, const char *body)
{
    return (Request){.path = path, .body = body};
}

static Request upload(const char *path, const char *csv)
{
    return (Request){.path = path, .body = csv, .media_type = "text/csv"};
}

static const char *repeat(Venue *venue, char letter, size_t count)
{
    g_autofree char *text = g_strnfill(count, letter);
    return venue_text(venue, "%s", text);
}

static void malformed_json_is_refused_with_its_place(void **state)
{
    Venue *venue = *state;
    assert_refused(venue, post("/shows", "{\n\"title\": }"), 400, "malformed", "line 2");
    assert_refused(venue, post("/shows", "[]"), 400, "malformed", "object");
    assert_refused(venue, post("/shows", "{\"a\":1,\"a\":2}"), 400, "malformed", "duplicate");
    assert_refused(venue, post("/shows", "{\"price\":99999999999999999999}"), 400, "malformed",
                   "too big");
    assert_refused(venue, post("/shows", "{\"title\":\"a\\u0000\"}"), 400, "malformed", "u0000");
    assert_refused(venue, post("/shows", repeat(venue, '[', 100000)), 400, "malformed", "depth");
    Request with_nul = {.path = "/shows", .body = "{}\0{}", .size = 5};
    assert_refused(venue, with_nul, 400, "malformed", "line 1");
}

static void a_wrong_field_is_named(void **state)
{
    static const char *const cases[][2] = {
        {"'seats':[1,2,1]", "Seat 1 is listed twice"},
        {"'seats':[100]", "no seat 100"},
        {"'seats':[-1]", "\"seats\" must be"},
        {"'seats':[4294967297]", "\"seats\" must be"},
        {"'seats':'1'", "\"seats\" must be"},
        {"'seats':[]", "either"},
        {"'seats':[1],'quantity':1", "either"},
        {"'quantity':0", "\"quantity\" must be from 1"},
        {"'quantity':1.5", "whole number"},
        {"'quantity':-9223372036854775808", "\"quantity\" must be from 1"},
        {"'quantity':1,'colour':'red'", "no field \"colour\""},
        {"'quantity':1,'id':'7'", "UUID"},
        {"'quantity':1,'show':'" SCENE_NO_SUCH_ID "'", "\"show\" is given twice"},
    };
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 10, 10);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(venue, scene_hold(venue, show, cases[i][0]), 422, "invalid", cases[i][1]);
    assert_refused(venue, post("/shows", ""), 422, "invalid", "\"starts_at\" is missing");
    assert_refused(venue, post("/shows", "{\"starts_at\":\"2040-03-05T19:00:00Z\",\"price\":1}"),
                   422, "invalid", "\"title\" is missing");
    assert_refused(venue, get("/shows?limit=many"), 422, "invalid", "whole number");
    assert_refused(venue, get("/shows?limit=-1"), 422, "invalid", "from 1 to");
    assert_refused(venue, get("/shows?limit=1&limit=2"), 422, "invalid", "given twice");
    assert_refused(venue, get("/shows?cursor=x"), 422, "invalid", "\"cursor\"");

    Request hold = scene_hold(venue, show, "'quantity':1");
    hold.key = repeat(venue, 'k', 256);
    assert_refused(venue, hold, 422, "invalid", "Idempotency-Key");
    const char *site =
        scene_json(venue, "{'id':'A b','name':'A','timezone':'UTC','currency':'EUR'}");
    assert_refused(venue, post("/v1/sites", site), 422, "invalid", "small letters");
}

static void an_unknown_id_path_or_method_is_named(void **state)
{
    Venue *venue = *state;
    assert_refused(venue, scene_hold(venue, SCENE_NO_SUCH_ID, "'quantity':1"), 404, "not_found",
                   "no show");
    assert_refused(venue, post("/orders/" SCENE_NO_SUCH_ID "/refund", "{}"), 404, "not_found",
                   "no order");
    assert_refused(venue, get("/shows/7"), 404, "not_found", "not a UUID");
    assert_refused(venue, get("/v1/sites/nowhere/shows"), 404, "not_found", "no site");
    assert_refused(venue, post("/v1/sites/nowhere/orders/" SCENE_NO_SUCH_ID "/refund", "{}"), 404,
                   "not_found", "no site");
    assert_refused(venue, get("/juggling"), 404, "not_found", "no such path");
    Request put = {.method = "PUT", .path = "/shows"};
    assert_refused(venue, put, 405, "wrong_method", "PUT");
    const char *head = scene_head(venue, "/night", venue->owner_token, 0);
    assert_contains(scene_hear(venue, scene_dial(venue, head)), "\r\nAllow: GET\r\n");
}

static void bad_utf8_is_refused_in_valid_utf8(void **state)
{
    Venue *venue = *state;
    assert_refused(venue, post("/shows", "{\"title\":\"\xff\"}"), 400, "malformed", "0xff");
    assert_refused(venue, get("/shows/%ff"), 404, "not_found", "not a UUID");
    assert_refused(venue, upload("/halls?name=%ff", "row,seat\n1,1\n"), 422, "invalid", "UTF-8");
    assert_refused(venue, upload("/halls?name=a%00", "row,seat\n1,1\n"), 422, "invalid", "UTF-8");
    assert_refused(venue, upload("/halls?name=A", "row,seat\n1,1\n\xff,2\n"), 422, "invalid",
                   "ine 3");

    /* The last is cut short in the middle of a character when it is quoted. */
    const char *const raw[] = {
        "/shows/\xff/holds", "\xc3/shows", "/shows?\xff=1", "/shows?title=\xc3",
        venue_text(venue, "/shows/%s\xc3\xa4/holds", repeat(venue, 'a', 63))};
    for (size_t i = 0; i < G_N_ELEMENTS(raw); i++) {
        const char *answer =
            scene_hear(venue, scene_dial(venue, scene_head(venue, raw[i], venue->owner_token, 0)));
        assert_contains(answer, "HTTP/1.1 4");
        assert_contains(answer, "application/problem+json");
        assert_true(g_utf8_validate(answer, -1, NULL));
    }
}

static void a_bad_seat_plan_is_refused_with_its_line(void **state)
{
    Venue *venue = *state;
    assert_refused(venue, upload("/halls?name=A", "row,start,end\n1,1,5\n2,9,3\n"), 422, "invalid",
                   "ine 3");
    assert_refused(venue, upload("/halls?name=A", ""), 422, "invalid", "empty");
    assert_refused(venue, upload("/halls", "row,seat\n1,1\n"), 422, "invalid", "\"name\"");
    assert_refused(venue, post("/halls?name=A", "{\n\"zones\":[}"), 422, "invalid", "ine 2");
    assert_refused(venue, post("/halls?name=A", repeat(venue, '[', 100000)), 422, "invalid",
                   "depth");
    const char *cell = venue_text(venue, "row,seat\n1,%s", repeat(venue, 'a', (1 << 20) + 1));
    assert_refused(venue, upload("/halls?name=A", cell), 413, "too_large", "a cell is larger");
    g_autofree char *plan = halls_csv(1, 1001, 100);
    assert_refused(venue, upload("/halls?name=A", plan), 413, "too_large", "100");
}

static Request padded(Venue *venue, Request request, size_t size)
{
    request.body =
        venue_text(venue, "%s%s", request.body, repeat(venue, ' ', size - strlen(request.body)));
    return request;
}

static void a_body_may_reach_its_limit_and_not_pass_it(void **state)
{
    Venue *venue = *state;
    Request hold = scene_hold(venue, venue_show(venue, "\"capacity\":10"), "'quantity':1");
    venue_expect(venue, 201, padded(venue, hold, CALL_MAX_JSON_BYTES));
    assert_refused(venue, padded(venue, hold, CALL_MAX_JSON_BYTES + 1), 413, "too_large", "1 MiB");

    Till till = venue_enrol(venue, "Office", "manager", 0);
    Request push = post("/push", scene_json(venue, "{'terminal':'%s','mutations':[]}", till.id));
    push.token = scene_terminal_token(venue, till);
    venue_expect(venue, 200, padded(venue, push, PUSH_MAX_BYTES));
    assert_refused(venue, padded(venue, push, PUSH_MAX_BYTES + 1), 413, "too_large", "16 MiB");

    /* libevent answers these two itself, without a problem. */
    venue_expect(venue, 413, padded(venue, upload("/halls?name=A", ""), UPLOAD_MAX_BYTES + 1));
    hold.key = repeat(venue, 'k', 17000);
    venue_expect(venue, 400, hold);
}

static void json_of_too_many_values_is_refused_unparsed(void **state)
{
    Venue *venue = *state;
    const char *lists = repeat(venue, '[', JSON_MAX_GROUPS + 1);
    const char *values = repeat(venue, ',', JSON_MAX_VALUES + 1);
    assert_refused(venue, post("/halls?name=A", lists), 413, "too_large", "500000 objects");
    assert_refused(venue, post("/halls?name=A", values), 413, "too_large", "2000000 values");
    assert_refused(venue, post("/halls?name=A", venue_text(venue, "[\"\\\"%s\"]", values)), 422,
                   "invalid", "zones");
    Request push = post("/push", values);
    push.token = scene_terminal_token(venue, venue_enrol(venue, "Office", "manager", 0));
    assert_refused(venue, push, 413, "too_large", "2000000 values");
}

static void a_bad_push_or_pull_is_refused_and_a_bad_mutation_holds_up_no_other(void **state)
{
    Venue *venue = *state;
    Till till = venue_enrol(venue, "Office", "manager", 0);
    Request push = {.path = "/push", .body = "{", .token = scene_terminal_token(venue, till)};
    assert_refused(venue, push, 422, "invalid", "Malformed JSON");
    push.body = scene_json(venue, "{'terminal':'" SCENE_NO_SUCH_ID "','mutations':[]}");
    assert_refused(venue, push, 422, "invalid", "not the token's");
    push.body = scene_json(venue, "{'terminal':'%s','mutations':[7]}", till.id);
    assert_refused(venue, push, 422, "invalid", "\"id\"");
    g_autoptr(GString) many = g_string_new("{}");
    for (int i = 0; i < PUSH_MAX_MUTATIONS; i++)
        g_string_append(many, ",{}");
    push.body = scene_json(venue, "{'terminal':'%s','mutations':[%s]}", till.id, many->str);
    assert_refused(venue, push, 413, "too_large", "1000 mutations");

    push.body = scene_json(venue,
                           "{'terminal':'%s','mutations':[{'id':'%s','name':'juggle'},"
                           "{'id':'" SCENE_NO_SUCH_ID "','name':'site.change','args':{}}]}",
                           till.id, till.id);
    json_t *verdicts = json_object_get(venue_expect(venue, 200, push), "verdicts");
    assert_int_equal(venue_number(json_array_get(verdicts, 0), "status"), 422);
    assert_int_equal(venue_number(json_array_get(verdicts, 1), "status"), 200);

    Request pull = {.path = "/pull", .body = "{\"wait\":61}", .token = push.token};
    assert_refused(venue, pull, 422, "invalid", "\"wait\"");
    pull.body = "{\"cursor\":\"x.y\"}";
    assert_true(json_is_true(json_object_get(venue_expect(venue, 200, pull), "reset")));
}

static void a_client_that_disconnects_mid_request_changes_nothing(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":10");
    Request sale = scene_sale(venue, show, "'quantity':1");
    const char *unfinished = venue_text(
        venue, "%s%s", scene_head(venue, sale.path, venue->owner_token, strlen(sale.body) + 1),
        sale.body);
    for (int length = (int)strlen(unfinished); length > 0; length -= 20)
        BIO_free_all(scene_dial(venue, venue_text(venue, "%.*s", length, unfinished)));
    assert_int_equal(scene_count(venue, show, "sold"), 0);
}

static void a_client_that_leaves_before_its_answer_harms_nothing(void **state)
{
    Venue *venue = *state;
    g_autofree char *plan = halls_csv(10, 40, 50);
    const char *request = venue_text(
        venue, "%s%s", scene_head(venue, "/halls?name=A", venue->owner_token, strlen(plan)), plan);
    for (int i = 0; i < 5; i++)
        BIO_free_all(scene_dial(venue, request));
    VENUE_EXPECT(venue, 200, .path = "/halls");
}

static void what_is_not_http_is_refused(void **state)
{
    static const char *const requests[] = {
        "hello\r\n\r\n",
        "GET * HTTP/1.0\r\n\r\n",
        "CONNECT localhost:1 HTTP/1.0\r\n\r\n",
        "JUGGLE /v1/sites HTTP/1.0\r\n\r\n",
        "POST /v1/sites HTTP/1.0\r\nContent-Length: -1\r\n\r\n",
        "POST /v1/sites HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
    };
    Venue *venue = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        const char *answer = scene_hear(venue, scene_dial(venue, requests[i]));
        if (!g_regex_match_simple("^HTTP/1.. (4..|501)", answer, 0, 0))
            fail_msg("%s got %s", requests[i], answer);
    }
    VENUE_EXPECT(venue, 200, .path = "/healthz");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(malformed_json_is_refused_with_its_place),
        SCENE(a_wrong_field_is_named),
        SCENE(an_unknown_id_path_or_method_is_named),
        SCENE(bad_utf8_is_refused_in_valid_utf8),
        SCENE(a_bad_seat_plan_is_refused_with_its_line),
        SCENE(a_body_may_reach_its_limit_and_not_pass_it),
        SCENE(json_of_too_many_values_is_refused_unparsed),
        SCENE(a_bad_push_or_pull_is_refused_and_a_bad_mutation_holds_up_no_other),
        SCENE(a_client_that_disconnects_mid_request_changes_nothing),
        SCENE(a_client_that_leaves_before_its_answer_harms_nothing),
        SCENE(what_is_not_http_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
