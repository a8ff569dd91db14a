/* Who may do what, and where secrets go. */
#include "tests/support/database.h"
#include "tests/support/scene.h"

static const char *new_token(Venue *venue, const char *role)
{
    return venue_string(scene_token(venue, role), "token");
}

static void a_request_needs_a_known_token(void **state)
{
    Venue *venue = *state;
    assert_problem(VENUE_CALL(venue, .path = "/shows", .token = ""), 401, "unauthorized", "Bearer");
    const char *const unknown[] = {"x", "kino.x", "nowhere.x", ".", "\xff.\xff"};
    for (size_t i = 0; i < G_N_ELEMENTS(unknown); i++)
        assert_problem(VENUE_CALL(venue, .path = "/shows", .token = unknown[i]), 401,
                       "unauthorized", "not known");
    VENUE_EXPECT(venue, 200, .path = "/healthz", .token = "");
}

static void one_sites_token_does_nothing_on_another_site(void **state)
{
    Venue *venue = *state;
    const char *token = new_token(venue, "manager");
    const char *terminal = scene_terminal_token(venue, venue_enrol(venue, "Office", "manager", 0));
    venue_site(venue, "opera");
    const char *show = venue_show(venue, "\"capacity\":10");
    Request requests[] = {scene_sale(venue, show, "'quantity':1"), {.path = "/shows"},
                          {.path = "/v1/sites/nowhere/shows"},     {.path = "/v1/sites"},
                          {.path = "/pull", .body = "{}"},         {.path = "/push", .body = "{}"}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(requests); i++) {
        requests[i / 2].token = i % 2 ? token : terminal;
        assert_problem(venue_call(venue, requests[i / 2]), 403, "forbidden", "\"kino\" only");
    }
    const char *relabelled = venue_text(venue, "opera%s", strchr(token, '.'));
    VENUE_EXPECT(venue, 401, .path = "/shows", .token = relabelled);
    assert_int_equal(scene_count(venue, show, "sold"), 0);

    venue->site = "kino";
    Request sale = scene_sale(venue, show, "'quantity':1");
    sale.token = token;
    assert_problem(venue_call(venue, sale), 404, "not_found", "no show");
}

static void each_role_does_its_own_work_only(void **state)
{
    static const struct {
        const char *role;
        bool sells, manages;
    } roles[] = {{"manager", true, true},   {"box-office", true, false}, {"host", false, false},
                 {"auction", false, false}, {"door", false, false},      {"kiosk", false, false}};
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":100");
    json_t *first = venue_expect(venue, 201, scene_sale(venue, show, "'quantity':1"));
    const char *code = venue_string(json_array_get(json_object_get(first, "tickets"), 0), "code");
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
        Request sale = scene_sale(venue, show, "'quantity':1");
        sale.token = new_token(venue, roles[i].role);
        venue_expect(venue, roles[i].sells ? 201 : 403, sale);
        VENUE_EXPECT(venue, roles[i].manages ? 201 : 403, .path = "/tokens", .token = sale.token,
                     .body = scene_json(venue, "{'name':'More','role':'manager'}"));
        VENUE_EXPECT(venue, 403, .path = "/v1/sites", .token = sale.token, .body = "{}");
        VENUE_EXPECT(venue, 403, .path = "/pull", .token = sale.token, .body = "{}");

        Till till = venue_enrol(venue, "Terminal", roles[i].role, 0);
        assert_exit(scene_sell(venue, till, show, "'quantity':1"), roles[i].sells ? 0 : 1, "");
        Reply pull = VENUE_CALL(venue, .path = "/pull", .body = "{}",
                                .token = scene_terminal_token(venue, till));
        assert_int_equal(strstr(pull.text, code) != NULL,
                         roles[i].sells || g_str_equal(roles[i].role, "door"));
        assert_int_equal(strstr(pull.text, "\"cash\"") != NULL, roles[i].sells);
    }
    assert_int_equal(scene_count(venue, show, "sold"), 5);
}

static void a_push_is_held_to_the_terminals_role(void **state)
{
    Venue *venue = *state;
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    const char *body = scene_json(venue,
                                  "{'terminal':'%s','mutations':[{'id':'" SCENE_NO_SUCH_ID "',"
                                  "'name':'token.create','args':{'name':'A','role':'manager'}}]}",
                                  till.id);
    json_t *reply = VENUE_EXPECT(venue, 200, .path = "/push", .body = body,
                                 .token = scene_terminal_token(venue, till));
    assert_int_equal(venue_number(json_array_get(json_object_get(reply, "verdicts"), 0), "status"),
                     403);
}

static void a_revoked_or_expired_token_is_refused(void **state)
{
    Venue *venue = *state;
    json_t *token = scene_token(venue, "manager");
    Request request = {.path = "/shows", .token = venue_string(token, "token")};
    venue_expect(venue, 200, request);
    VENUE_EXPECT(venue, 200, .method = "DELETE",
                 .path = venue_text(venue, "/tokens/%s", venue_string(token, "id")));
    assert_problem(venue_call(venue, request), 401, "unauthorized", "revoked");

    const char *old =
        scene_json(venue, "{'name':'Old','role':'manager','expires_at':'2020-01-01T00:00:00Z'}");
    request.token = venue_string(VENUE_EXPECT(venue, 201, .path = "/tokens", .body = old), "token");
    assert_problem(venue_call(venue, request), 401, "unauthorized", "expired");
}

static void revoking_a_terminal_ends_its_waiting_pull(void **state)
{
    Venue *venue = *state;
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    BIO *pull = scene_waiting_pull(venue, till);
    VENUE_EXPECT(venue, 200, .method = "DELETE",
                 .path = venue_text(venue, "/terminals/%s", till.id));
    assert_contains(scene_hear(venue, pull), "has been revoked");
}

static const char *token_of_link(Venue *venue, const char *link)
{
    g_auto(GStrv) parts = g_strsplit(link, "/", -1);
    return venue_text(venue, "%s", parts[3]);
}

static void a_link_enrols_once_and_does_nothing_else(void **state)
{
    Venue *venue = *state;
    Till till = venue_enrol(venue, "Office", "manager", 0);
    VENUE_EXPECT(venue, 403, .path = "/shows", .token = token_of_link(venue, till.link));
    till.folder = venue_text(venue, "%s/second", venue->folder);
    assert_exit(VENUE_USHER(venue, till, "enrol", till.link), 1, "already enrolled");
}

static void a_link_expires(void **state)
{
    Venue *venue = *state;
    const char *body = scene_json(venue, "{'name':'Till','role':'box-office','link_seconds':1}");
    const char *link =
        venue_string(VENUE_EXPECT(venue, 201, .path = "/terminals", .body = body), "link");
    VENUE_WAIT(VENUE_CALL(venue, .path = "", .token = token_of_link(venue, link)).status == 401);
    Till till = {.folder = venue_text(venue, "%s/late", venue->folder)};
    assert_exit(VENUE_USHER(venue, till, "enrol", link), 1, "expired");
}

static bool file_has(const char *path, const char *text)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    return g_file_get_contents(path, &bytes, &size, NULL) &&
           memmem(bytes, size, text, strlen(text));
}

static void no_token_is_in_a_store_or_the_log(void **state)
{
    Venue *venue = *state;
    Till till = venue_enrol(venue, "Office", "manager", 0);
    Request create = {.path = "/tokens",
                      .key = "once",
                      .body = scene_json(venue, "{'name':'Web shop','role':'manager'}")};
    const char *token = venue_string(venue_expect(venue, 201, create), "token");
    assert_string_equal(venue_string(venue_expect(venue, 201, create), "token"), token);
    json_t *pushed =
        assert_exit(VENUE_USHER(venue, till, "do", "token.create", create.body), 0, "");
    VENUE_EXPECT(venue, 400, .path = "/shows", .token = token, .body = "{");
    const char *list = VENUE_CALL(venue, .path = "/tokens", .token = token).text;
    venue_stop(venue, SIGTERM);

    g_autofree char *dump = venue->store ? database_dump(venue->store) : NULL;
    const char *store = dump ? venue_write(venue, "dump.sql", dump)
                             : venue_text(venue, "%s/usherd.db", venue->data);
    const char *const secrets[] = {venue->owner_token, token, venue_string(pushed, "token"),
                                   token_of_link(venue, till.link),
                                   scene_terminal_token(venue, till)};
    const char *const files[] = {
        store, venue_text(venue, "%s-wal", store), venue_text(venue, "%s/usherd.conf", venue->data),
        venue_text(venue, "%s/replica.db", till.folder), venue->server->err_path};
    assert_true(file_has(store, "Web shop") || file_has(files[1], "Web shop"));
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++) {
        assert_null(strstr(list, secrets[i]));
        for (size_t j = 0; j < G_N_ELEMENTS(files); j++)
            if (file_has(files[j], secrets[i]))
                fail_msg("secret %zu is in %s", i, files[j]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_request_needs_a_known_token),
        SCENE(one_sites_token_does_nothing_on_another_site),
        SCENE(each_role_does_its_own_work_only),
        SCENE(a_push_is_held_to_the_terminals_role),
        SCENE(a_revoked_or_expired_token_is_refused),
        SCENE(revoking_a_terminal_ends_its_waiting_pull),
        SCENE(a_link_enrols_once_and_does_nothing_else),
        SCENE(a_link_expires),
        SCENE(no_token_is_in_a_store_or_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
