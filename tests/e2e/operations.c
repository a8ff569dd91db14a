/* Metrics, new tokens and certificates on a running server, the doctor, and HAProxy in front. */
#include "base/folder.h"
#include "sync/link.h"
#include "tests/support/authority.h"
#include "tests/support/database.h"
#include "tests/support/fake_pager.h"
#include "tests/support/fake_smtp.h"
#include "tests/support/fake_stripe.h"
#include "tests/support/fake_twilio.h"
#include "tests/support/fetch.h"
#include "tests/support/onlooker.h"
#include "tests/support/rostrum.h"

#include <sys/stat.h>
#include <unistd.h>

#define USHERD(venue, ...) VENUE_RUN(venue, "usherd", "--data", (venue)->data, __VA_ARGS__)
#define WAIT_FOR_LOG(venue, words)                                                                 \
    VENUE_WAIT(strstr(venue_read(venue, (venue)->server->err_path), words))

static const char *path_of(Venue *venue, const char *name)
{
    return venue_text(venue, "%s/%s", venue->data, name);
}

static const char *token_in(Venue *venue, const char *name)
{
    return venue_keep(venue, g_strchomp(g_strdup(venue_read(venue, path_of(venue, name)))));
}

static void set(Venue *venue, const char *name, const char *value)
{
    scene_set(venue, venue->data, "usherd.conf", name, value);
    chmod(path_of(venue, "usherd.conf"), 0600);
}

static void set_pair(Venue *venue, const char *certificate, const char *key)
{
    set(venue, "certificate", certificate);
    set(venue, "private_key", key);
}

static void add_settings(Venue *venue, const char *lines)
{
    const char *old = venue_read(venue, path_of(venue, "usherd.conf"));
    assert_true(
        folder_write(venue->data, "usherd.conf", venue_text(venue, "%s%s", old, lines), NULL));
}

static Fetched scrape_as(Venue *venue, const char *token)
{
    return fetch(venue, "GET", "/metrics",
                 venue_text(venue, "Authorization: Bearer %s\r\n", token));
}

static double metric(Venue *venue, const char *series)
{
    const char *text = scrape_as(venue, token_in(venue, "metrics.token")).body;
    const char *start = venue_text(venue, "\nusher_%s ", series);
    assert_contains(text, start);
    return g_ascii_strtod(strstr(text, start) + strlen(start), NULL);
}

static const char *open_lot(Venue *venue)
{
    return rostrum_lot(venue, clock_now() + HOURS(1), "");
}

static Onlooker *watch(Venue *venue, const char *lot, const char *token)
{
    Onlooker *onlooker =
        onlooker_new(venue, venue_text(venue, "/auctions/%s/events", lot), token, NULL);
    assert_int_equal(onlooker->status, 200);
    assert_non_null(onlooker_next(onlooker).name);
    return onlooker;
}

static void bid(Venue *venue, const char *lot)
{
    venue_expect(venue, 201, rostrum_bid(venue, lot, rostrum_bidder(venue, ""), 100000));
}

static void metrics_are_for_the_scraper_and_tell_what_has_happened(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakeServer) twilio = fake_twilio_new();
    for (int i = 0; i < 10; i++)
        fake_server_fail(twilio, (FakeFault){.status = 429});
    rostrum_configure(venue, fake_twilio_settings(twilio));
    assert_int_equal(fetch(venue, "GET", "/metrics", "").status, 401);
    assert_int_equal(scrape_as(venue, venue_string(scene_token(venue, "manager"), "token")).status,
                     401);
    VENUE_EXPECT(venue, 401, .path = "/v1/sites", .token = token_in(venue, "metrics.token"));

    const char *seller = rostrum_bidder(venue, "+358401234567");
    const char *lot =
        rostrum_lot(venue, clock_now() + HOURS(1), venue_text(venue, "'seller':'%s'", seller));
    g_autoptr(Onlooker) onlooker = watch(venue, lot, NULL);
    assert_true(metric(venue, "streams") == 1);
    VENUE_EXPECT(venue, 200, .method = "DELETE", .path = venue_text(venue, "/auctions/%s", lot));
    VENUE_EXPECT(venue, 404, .path = "/no/such/path");
    VENUE_WAIT(metric(venue, "provider_calls_total{channel=\"sms\",result=\"trouble\"}") >= 1);
    assert_true(metric(venue, "outbox_backlog{channel=\"sms\"}") == 1);
    assert_true(metric(venue, "requests_total{kind=\"mutation\",status=\"201\"}") == 3);
    assert_true(metric(venue, "requests_total{kind=\"unknown\",status=\"404\"}") == 1);
    assert_true(metric(venue, "request_duration_seconds_count{kind=\"mutation\"}") == 4);
    assert_true(metric(venue, "commit_mutations_sum") >= 3);
    assert_true(metric(venue, "store_up") == 1);
    assert_true(metric(venue, "disk_free_bytes") > 0);
    assert_false(
        g_regex_match_simple("kino|358401234567", scrape_as(venue, venue->owner_token).body, 0, 0));
}

static void a_restored_site_shows_as_paused_until_it_is_reopened(void **state)
{
    Venue *venue = *state;
    assert_true(metric(venue, "paused_sites") == 0);
    Till manager = venue_enrol(venue, "Office", "manager", 0);
    assert_contains(VENUE_USHER(venue, manager, "recovery", "show")->out, "never been restored");
    venue_stop(venue, SIGTERM);
    assert_exit(USHERD(venue, "restore"), 0, "");
    venue_start(venue);
    assert_true(metric(venue, "paused_sites") == 1);
    assert_contains(USHERD(venue, "doctor")->out, "paused after a restore: 1");
    assert_null(strstr(VENUE_USHER(venue, manager, "recovery", "show")->out, "Stripe"));
    assert_exit(USHERD(venue, "reopen", "--close-lots", "--lot-minutes", "5"), 2, "either");
    assert_exit(USHERD(venue, "reopen"), 0, "");
    assert_true(metric(venue, "paused_sites") == 0);
}

static void a_rotated_token_stops_working_at_once_even_in_a_stream(void **state)
{
    Venue *venue = *state;
    const char *old = venue->owner_token, *scraper = token_in(venue, "metrics.token");
    const char *lot = open_lot(venue);
    g_autoptr(Onlooker) owners = watch(venue, lot, NULL);
    g_autoptr(Onlooker) managers =
        watch(venue, lot, venue_string(scene_token(venue, "manager"), "token"));
    add_settings(venue, "[mistake]\n");
    const Run *run = USHERD(venue, "rotate-token");
    assert_exit(run, 0, "");
    venue->owner_token = token_in(venue, "owner.token");
    assert_null(strstr(run->out, venue->owner_token));
    VENUE_EXPECT(venue, 401, .path = "/v1/sites", .token = old);
    bid(venue, lot);
    assert_null(onlooker_next(owners).name);
    onlooker_expect(managers, "bid");
    assert_contains(venue_read(venue, path_of(venue, "usherd.conf")), "# A PostgreSQL URI.");

    assert_int_equal(scrape_as(venue, scraper).status, 200);
    assert_exit(USHERD(venue, "rotate-token", "--metrics"), 0, "");
    assert_int_equal(scrape_as(venue, scraper).status, 401);
    assert_true(metric(venue, "reload_failed") == 0);
}

static void a_rotation_that_is_cut_short_leaves_a_token_that_works(void **state)
{
    Venue *venue = *state;
    const char *file = path_of(venue, "owner.token");
    assert_true(unlink(file) == 0 && mkdir(file, 0700) == 0);
    for (int tries = 0; tries < 2; tries++) {
        assert_exit(USHERD(venue, "rotate-token"), 1, "owner.token.new");
        VENUE_EXPECT(venue, 200, .path = "/v1/sites", .token = token_in(venue, "owner.token.new"));
    }
    assert_int_equal(rmdir(file), 0);
    assert_exit(USHERD(venue, "rotate-token"), 0, "");
    VENUE_EXPECT(venue, 200, .path = "/v1/sites", .token = token_in(venue, "owner.token"));
}

static void sighup_takes_up_a_sound_certificate_and_drops_nobody(void **state)
{
    Venue *venue = *state;
    const char *lot = open_lot(venue), *root = authority_root(venue);
    Request bidding = rostrum_bid(venue, lot, rostrum_bidder(venue, ""), 100000);
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    g_autoptr(Onlooker) onlooker = watch(venue, lot, NULL);
    const char *pair = authority_issue(venue, "IP:127.0.0.1", 90);
    const char *expired = authority_issue(venue, "IP:127.0.0.1", -1);
    set_pair(venue, pair, pair);
    kill(venue->server->pid, SIGHUP);
    WAIT_FOR_LOG(venue, "reloaded the certificates");

    const char *const bad[][3] = {{pair, expired, "key values mismatch"},
                                  {expired, expired, "has expired"},
                                  {"gone.pem", pair, "gone.pem: No such file"}};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        set_pair(venue, bad[i][0], bad[i][1]);
        kill(venue->server->pid, SIGHUP);
        WAIT_FOR_LOG(venue, bad[i][2]);
    }
    set_pair(venue, pair, pair);
    assert_true(folder_write(venue->data, "key.pem", venue_read(venue, pair), NULL));
    assert_true(folder_write(venue->data, "cert.pem", venue_read(venue, pair), NULL));
    WAIT_FOR_LOG(venue, "the old certificates stay: key.pem is not the key that terminals trust");

    assert_true(metric(venue, "reload_failed") == 1);
    double expiry = metric(venue, "certificate_expiry_time_seconds{shown_to=\"public\"}");
    assert_in_range(SECONDS(expiry) - clock_now(), DAYS(89), DAYS(90));
    bidding.certificate = root;
    venue_expect(venue, 201, bidding);
    onlooker_expect(onlooker, "bid");
    scene_sync(venue, till);
}

static void its_own_certificate_is_renewed_under_the_key_that_terminals_trust(void **state)
{
    Venue *venue = *state;
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    const char *old = venue_write(venue, "old.pem", venue_read(venue, path_of(venue, "cert.pem")));
    assert_exit(USHERD(venue, "renew-certificate"), 0, "");
    VENUE_EXPECT(venue, 200, .path = "/healthz");
    assert_int_equal(VENUE_CALL(venue, .path = "/healthz", .certificate = old).status, 0);
    scene_sync(venue, till);
}

static void assert_doctor_says(Venue *venue, int status, const char *const *patterns)
{
    const Run *run = USHERD(venue, "doctor", "--ca-file", authority_root(venue));
    for (; *patterns; patterns++)
        if (!g_regex_match_simple(*patterns, run->out, G_REGEX_MULTILINE, 0))
            fail_msg("no line is like %s in:\n%s%s", *patterns, run->out, run->err);
    if (run->status != status)
        fail_msg("the status is %d after:\n%s%s", run->status, run->out, run->err);
    assert_false(g_regex_match_simple(FAKE_TWILIO_TOKEN "|" FAKE_STRIPE_KEY, run->out, 0, 0));
}
#define ASSERT_DOCTOR_SAYS(venue, status, ...)                                                     \
    assert_doctor_says(venue, status, (const char *const[]){__VA_ARGS__, NULL})

static void replace_setting(Venue *venue, const char *old, const char *new)
{
    g_autoptr(GString) text = g_string_new(venue_read(venue, path_of(venue, "usherd.conf")));
    assert_int_equal(g_string_replace(text, old, new, 1), 1);
    assert_true(folder_write(venue->data, "usherd.conf", text->str, NULL));
}

static void the_doctor_passes_a_sound_server_and_names_each_fault(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakeServer) twilio = fake_twilio_new(), stripe = fake_stripe_serve(),
                          pager = fake_pager_new();
    g_autoptr(FakeSmtp) smtp = fake_smtp_new(NULL);
    const char *pair = authority_issue(venue, "IP:127.0.0.1", 90);
    const char *address = venue_text(venue, "127.0.0.1:%d", venue->port);
    set_pair(venue, pair, pair);
    set(venue, "host", address);
    add_settings(venue, venue_text(venue, "[messages]\npublic_url=https://%s\n%s%s%s%s", address,
                                   fake_twilio_settings(twilio), fake_stripe_settings(stripe),
                                   fake_pager_settings(pager), fake_smtp_settings(smtp)));
    ASSERT_DOCTOR_SAYS(venue, 1, "^FAIL +callbacks .*not trusted", "^warn .*no enabled webhook");
    kill(venue->server->pid, SIGHUP);
    WAIT_FOR_LOG(venue, "reloaded the certificates");
    fake_stripe_set(stripe->notes, "webhook",
                    venue_text(venue, "https://%s/v1/stripe/events", address));
    ASSERT_DOCTOR_SAYS(venue, 0, "^ok .*chain", "^ok +clock .*Twilio", "^ok .*Twilio takes",
                       "^ok .*Stripe.* takes", "^ok .*sends events", "^ok .*mail server takes",
                       "^ok .*pager", "^ok +terminals", "^ok +callbacks .*reaches this server");

    const char *wrong = authority_issue(venue, "DNS:other.test", -1);
    set_pair(venue, wrong, wrong);
    replace_setting(venue, "auth_token=", "auth_token=x");
    replace_setting(venue, "secret_key=sk_", "secret_key=sk_x");
    replace_setting(venue, "password=", "password=x");
    assert_true(folder_write_key(venue->data, "server.key", &(Key){{1}}, NULL));
    chmod(path_of(venue, "key.pem"), 0644);
    ASSERT_DOCTOR_SAYS(venue, 1, "^FAIL .*expired on", "^FAIL .*chain", "^FAIL .*does not name",
                       "^FAIL .*chmod go= .*key.pem", "^FAIL .*Twilio refuses",
                       "^FAIL .*Stripe.* refuses", "^FAIL .*mail server refuses",
                       "^FAIL +callbacks .*other than this server");
    assert_int_equal(fake_server_posts(twilio) + fake_server_posts(stripe) +
                         fake_server_posts(pager) + fake_server_taken(&smtp->log),
                     0);
}

/* Returns the venue as it is seen through the proxy. */
static Venue start_haproxy(Venue *venue, const Venue *second)
{
    Venue front = *venue;
    front.data = venue->folder;
    venue_write(venue, "cert.pem", venue_read(venue, authority_root(venue)));
    front.port = venue_reserve_port(venue);
    const char *const changes[][2] = {
        {"bind :443", venue_text(venue, "bind 127.0.0.1:%d", front.port)},
        {"192.0.2.11:8443", venue_text(venue, "127.0.0.1:%d", venue->port)},
        {"192.0.2.12:8443", venue_text(venue, "127.0.0.1:%d", second->port)},
        {"abns@usher-browsers", venue_text(venue, "abns@usher-browsers-%d", front.port)},
        {"/etc/haproxy/usher-public.pem", authority_issue(venue, "IP:127.0.0.1", 90)},
        {"/etc/haproxy/usherd-cert.pem", path_of(venue, "cert.pem")},
    };
    g_autoptr(GString) text = g_string_new(venue_read(venue, "share/haproxy.cfg"));
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        assert_true(g_string_replace(text, changes[i][0], changes[i][1], 0));
    VENUE_SPAWN(venue, "/usr/sbin/haproxy", "-db", "-n", "100", "-f",
                venue_write(venue, "haproxy.cfg", text->str));
    VENUE_WAIT(VENUE_CALL(&front, .path = "/healthz").status == 200);
    return front;
}

/* Whether so many health checks from a loopback address meet a 429. Each claims another address. */
static bool is_limited(Venue *venue, const char *source, const char *name, int count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= count; i++)
        g_string_append_printf(
            text,
            "%surl=https://%s:%d/healthz\nconnect-to=\"::127.0.0.1:\"\ninterface=%s\n"
            "insecure\nnoproxy=*\nheader=\"X-Forwarded-For: %s\"\n",
            i > 1 ? "next\n" : "", name, venue->port, source,
            count > 1 ? venue_text(venue, "192.0.2.%d", i) : source);
    const Run *run =
        VENUE_RUN(venue, "/usr/bin/curl", "-qsSK", venue_write(venue, "requests", text->str));
    assert_exit(run, 0, "");
    return strstr(run->out, "too_many_requests");
}

static void behind_haproxy_terminals_pass_through_and_browsers_are_told_apart(void **state)
{
    Venue *venue = *state;
    SCENE_LIMIT_GUESTS(venue, "proxies", "127.0.0.1", "address_requests_per_second", "1");
    Venue *second = venue->store ? venue_add_node(venue) : venue;
    Venue front = start_haproxy(venue, second);
    const char *show = venue_show(venue, "\"capacity\":10"), *lot = open_lot(venue);
    assert_int_equal(scrape_as(&front, venue->owner_token).status, 404);

    set(venue, "host", venue_text(venue, "127.0.0.1:%d", front.port));
    add_settings(venue,
                 venue_text(venue, "[messages]\npublic_url=https://127.0.0.1:%d\n", front.port));
    ASSERT_DOCTOR_SAYS(venue, 0, "^ok +terminals", "^ok +callbacks");

    assert_true(is_limited(&front, "127.0.0.2", "localhost", 40));
    assert_false(is_limited(&front, "127.0.0.3", "localhost", 1));
    assert_true(is_limited(&front, "127.0.0.4", LINK_SERVER_NAME, 40));
    assert_false(is_limited(venue, "127.0.0.1", "localhost", 1));
    assert_false(is_limited(second, "127.0.0.1", "localhost", 1));

    Till till = venue_enrol(&front, "Till", "box-office", 0);
    BIO *pull = scene_waiting_pull(&front, till);
    g_autoptr(Onlooker) onlooker = watch(&front, lot, NULL);
    assert_int_equal(venue->store ? metric(venue, "streams") + metric(second, "streams")
                                  : metric(venue, "streams"),
                     1);
    json_t *order = assert_exit(scene_sell(venue, till, show, "'quantity':1"), 0, "");
    assert_string_equal(venue_string(order, "sync"), "confirmed");
    assert_contains(scene_hear(venue, pull), "HTTP/1.1 200");
    bid(venue, lot);
    onlooker_expect(onlooker, "bid");
    if (!venue->store)
        return;

    Venue *sites_node = metric(venue, "streams") ? venue : second;
    double writes = metric(sites_node, "commit_mutations_sum");
    Request sale = scene_sale(venue, show, "'quantity':1");
    for (int i = 0; i < 4; i++)
        venue_expect(&front, 201, sale);
    assert_true(metric(sites_node, "commit_mutations_sum") == writes + 4);
    venue_stop(sites_node, SIGKILL);
    VENUE_WAIT(venue_call(&front, sale).status == 201);
    scene_sync(venue, till);
}

int main(void)
{
    const struct CMUnitTest of_the_store[] = {
        SCENE(metrics_are_for_the_scraper_and_tell_what_has_happened),
        SCENE(a_restored_site_shows_as_paused_until_it_is_reopened),
        SCENE(behind_haproxy_terminals_pass_through_and_browsers_are_told_apart),
    };
    const struct CMUnitTest of_the_folder[] = {
        SCENE(a_rotated_token_stops_working_at_once_even_in_a_stream),
        SCENE(a_rotation_that_is_cut_short_leaves_a_token_that_works),
        SCENE(sighup_takes_up_a_sound_certificate_and_drops_nobody),
        SCENE(its_own_certificate_is_renewed_under_the_key_that_terminals_trust),
        SCENE(the_doctor_passes_a_sound_server_and_names_each_fault),
    };
    int failed = cmocka_run_group_tests(of_the_store, NULL, NULL);
    if (!database_shared_cluster())
        failed += cmocka_run_group_tests(of_the_folder, NULL, NULL);
    return failed;
}
