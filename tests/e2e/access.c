/* Who may do what, and where secrets go. */
#include "tests/support/database.h"
#include "tests/support/fake_pager.h"
#include "tests/support/fake_smtp.h"
#include "tests/support/fake_stripe.h"
#include "tests/support/fake_twilio.h"
#include "tests/support/scene.h"
#include "tests/support/visitor.h"

#include <sys/stat.h>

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

/* Returns how many files it found. */
static int assert_private(Venue *venue, const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    if ((status.st_mode & 07777) != (S_ISDIR(status.st_mode) ? 0700 : 0600))
        fail_msg("%s has mode %o", path, status.st_mode & 07777);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    int count = !folder;
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        count += assert_private(venue, venue_text(venue, "%s/%s", path, name));
    return count;
}

static void every_file_of_both_programs_is_private_under_umask_0(void **state G_GNUC_UNUSED)
{
    mode_t before = umask(0);
    g_autoptr(Venue) venue = venue_new();
    venue_site(venue, "kino");
    const char *show = venue_show(venue, "\"capacity\":10");
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    const char *paper = venue_text(venue, "%s/paper", till.folder);
    assert_exit(VENUE_USHER(venue, till, "printer", "set", paper), 0, "");
    json_t *sold = assert_exit(scene_sell(venue, till, show, "'quantity':1"), 0, "");
    assert_exit(VENUE_USHER(venue, till, "print", venue_string(sold, "id")), 0, "");
    umask(before);
    assert_private(venue, paper);
    assert_true(assert_private(venue, venue->data) >= 5);
    assert_true(assert_private(venue, till.folder) >= 4);
}

static void assert_unsaid(const Run *run, const char *secret)
{
    if (strstr(run->err, secret) || strstr(run->out, secret))
        fail_msg("\"%s\" is in: %s%s", secret, run->out, run->err);
}

static void a_mistake_in_the_settings_is_named_without_its_secret(void **state)
{
    static const char *const mistakes[] = {
        "[stripe]\nsecret_key sk_live_hush\n",
        "[stripe]\nsecret_key=pk_live_hush\nsites=*\n",
        "[stripe]\nsecret_key=sk_live_hush\nsites=*\nwebhook_secret=hush\n",
        "[twilio]\naccount_sid=hush\nauth_token=hush\nfrom=1\n",
        "[smtp]\nurl=smtp://kino:hush@127.0.0.1\nfrom=a@kino.example\n",
        "[smtp]\npassword: hush==\n",
        "[pager]\nurl=http://127.0.0.1:1/?key=hush\nsecret=hush\n",
        "[webhook]\nsecret=hush\xff\nurl=hush\n",
        "[server]\nstore postgresql://usher:hush@127.0.0.1:1/usher?sslmode=require\n",
        "[server]\nstore=postgresql://usher:hush@127.0.0.1:1/usher\n",
        "[server]\nstore=postgresql://usher:a@hush@127.0.0.1:1/usher\n",
        "[server]\nstore=postgresql://usher:hush%zz@127.0.0.1:1/usher\n",
        "[server]\nstore=host=127.0.0.1 port=1 password=hush\n",
    };
    Venue *venue = *state;
    venue_stop(venue, SIGTERM);
    const char *settings = venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data));
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        venue_write(venue, "server/usherd.conf", venue_text(venue, "%s%s", settings, mistakes[i]));
        Run *run =
            VENUE_SPAWN(venue, "usherd", "serve", "--data", venue->data, "--listen", "127.0.0.1:0");
        /* It ends, or waits for its store. */
        VENUE_WAIT(strchr(venue_read(venue, run->err_path), '\n'));
        assert_null(strstr(venue_finish(venue, run, SIGKILL)->err, "listening"));
        assert_contains(run->err, i ? "" : "usherd.conf: line ");
        assert_unsaid(run, "hush");
    }
}

static void refuse_next(FakeServer *fake, int status)
{
    fake_server_fail(fake, (FakeFault){.status = status});
}

static void no_secret_is_logged_when_providers_and_requests_fail(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakeServer) stripe = fake_stripe_serve(), twilio = fake_twilio_new(),
                          pager = fake_pager_new();
    g_autoptr(FakeSmtp) smtp = fake_smtp_new(NULL);
    FakeServer *const fakes[] = {stripe, twilio, pager, &smtp->log};
    for (size_t i = 0; i < G_N_ELEMENTS(fakes); i++)
        refuse_next(fakes[i], fakes[i] == &smtp->log ? 550 : 401);
    venue_stop(venue, SIGTERM);
    venue_write(venue, "server/usherd.conf",
                venue_text(venue, "%s[messages]\npublic_url=" FAKE_TWILIO_PUBLIC_URL "\n%s%s%s%s",
                           venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data)),
                           fake_stripe_settings(stripe), fake_twilio_settings(twilio),
                           fake_pager_settings(pager), fake_smtp_settings(smtp)));
    venue_start(venue);

    const char *show = venue_show(venue, "\"capacity\":10");
    json_t *hold = venue_expect(venue, 201, scene_hold(venue, show, "'quantity':1"));
    VENUE_EXPECT(venue, 201,
                 .path = venue_text(venue, "/orders/%s/checkout", venue_string(hold, "id")),
                 .body = scene_json(venue, "{'success_url':'https://kino.example/'}"));
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "/waitlist-settings",
                 .body = "{\"paging\":\"confirm\"}");
    VENUE_EXPECT(venue, 201, .path = "/tables",
                 .body = scene_json(venue, "{'name':'1','capacity':2}"));
    json_t *party = VENUE_EXPECT(venue, 201, .path = "/waitlist",
                                 .body = scene_json(venue, "{'name':'A','size':2,'pager':'7'}"));
    VENUE_EXPECT(venue, 200, .body = "{}",
                 .path = venue_text(venue, "/waitlist/%s/page", venue_string(party, "id")));
    VENUE_EXPECT(venue, 201, .path = "/waitlist",
                 .body = scene_json(venue, "{'name':'B','size':2,'phone':'+358401234567'}"));
    const char *bidder =
        venue_text(venue, "/bidders/%s",
                   venue_create(venue, "/bidders",
                                scene_json(venue, "{'name':'C','contact':'guest@kino.example'}")));
    json_t *card = VENUE_EXPECT(venue, 200, .path = venue_text(venue, "%s/link", bidder),
                                .body = "{\"send\":true}");
    const char *code = venue_string(VENUE_EXPECT(venue, 200, .path = bidder), "code");
    VENUE_EXPECT(venue, 201, .path = "/staff",
                 .body = scene_json(venue, "{'name':'D','pin':'73519482','supervisor':true}"));
    VENUE_EXPECT(venue, 400, .path = "/staff", .body = "{\"pin\":\"73519482");
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "", .body = "{\"public_sales\":\"on\"}");
    visitor_open_room(venue, show, 0, 1);
    json_t *joined = visitor_join(venue, show, NULL);
    visitor_poll(venue, show, joined);
    venue_expect(venue, 404, visitor_poll_request(venue, SCENE_NO_SUCH_ID, joined));
    for (size_t i = 0; i < G_N_ELEMENTS(fakes); i++)
        VENUE_WAIT(fake_server_posts(fakes[i]) > 0);
    VENUE_WAIT(g_regex_match_simple("(message .*){3}", venue_read(venue, venue->server->err_path),
                                    G_REGEX_DOTALL, 0));
    venue_stop(venue, SIGTERM);

    const char *const secrets[] = {FAKE_STRIPE_KEY,
                                   FAKE_STRIPE_SECRET,
                                   FAKE_TWILIO_TOKEN,
                                   FAKE_PAGER_SECRET,
                                   "hush",
                                   "401234567",
                                   "guest@",
                                   "73519482",
                                   code,
                                   strchr(venue_string(card, "link"), '#') + 1,
                                   venue_string(joined, "token"),
                                   venue->owner_token};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++)
        assert_unsaid(venue->server, secrets[i]);
}

static void a_link_that_fails_is_not_echoed(void **state)
{
    Venue *venue = *state;
    Till till = venue_invite(venue, "Till", "box-office", 0);
    const char *token = token_of_link(venue, till.link), *key = strrchr(till.link, '/');
    const char *const links[] = {
        venue_text(venue, "%s/more", till.link),
        venue_text(venue, "usher://127.0.0.1:1/%s%s", token, key),
        venue_text(venue, "usher://127.0.0.1:%d/%s/%043d", venue->port, token, 0)};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        const Run *run = VENUE_USHER(venue, till, "enrol", links[i]);
        assert_exit(run, i ? 75 : 1, i == 2 ? "another key" : "");
        assert_unsaid(run, token);
    }
    assert_unsaid(VENUE_USHER(venue, till, till.link), token);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_request_needs_a_known_token),
        SCENE(one_sites_token_does_nothing_on_another_site),
        SCENE(a_revoked_or_expired_token_is_refused),
        SCENE(revoking_a_terminal_ends_its_waiting_pull),
        SCENE(a_link_enrols_once_and_does_nothing_else),
        SCENE(a_link_expires),
        SCENE(no_token_is_in_a_store_or_the_log),
        cmocka_unit_test(every_file_of_both_programs_is_private_under_umask_0),
        SCENE(a_mistake_in_the_settings_is_named_without_its_secret),
        SCENE(no_secret_is_logged_when_providers_and_requests_fail),
        SCENE(a_link_that_fails_is_not_echoed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
