/* E-mail, Web Push and the caps, through the real server and fake services. */
#include "base/folder.h"
#include "site/guest.h"
#include "tests/support/diner.h"
#include "tests/support/fake_push.h"
#include "tests/support/fake_smtp.h"
#include "tests/support/rostrum.h"

#define assert_shows(party, name, value) assert_string_equal(diner_shows(diner, party, name), value)

/* A new lot whose seller is told that it has been withdrawn. */
static void write_to(Venue *venue, const char *seller)
{
    const char *lot =
        rostrum_lot(venue, clock_now() + HOURS(1), venue_text(venue, "'seller':'%s'", seller));
    VENUE_EXPECT(venue, 200, .method = "DELETE", .path = venue_text(venue, "/auctions/%s", lot));
}

static int64_t count(Venue *venue, const char *where)
{
    return scene_stored(venue, venue_text(venue, "SELECT count(*) FROM messages WHERE %s", where));
}

static void trust_own_certificate(Venue *venue, FakeSmtp *smtp)
{
    rostrum_configure(
        venue, venue_text(venue, "%sca_file=%s/cert.pem\n", fake_smtp_settings(smtp), venue->data));
}

static void a_notice_is_mailed_over_tls_and_a_refusal_is_final(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakeSmtp) smtp = fake_smtp_new(venue->data);
    trust_own_certificate(venue, smtp);
    const char *seller = rostrum_bidder(venue, "aino@Bücher.example");
    fake_server_fail(&smtp->log, (FakeFault){.status = 451});
    write_to(venue, seller);
    VENUE_WAIT(count(venue, "state = 'sent' AND recipient IS NULL AND title IS NULL"));
    assert_int_equal(fake_server_posts(&smtp->log), 2);
    assert_string_equal(fake_server_text(&smtp->log, 0, "from"), "<" FAKE_SMTP_FROM ">");
    assert_string_equal(fake_server_text(&smtp->log, 0, "to"), "<aino@xn--bcher-kva.example>");
    const char *data = fake_server_text(&smtp->log, 0, "data");
    assert_contains(data, "\r\nFrom: \"Theatre\"\r\n");
    assert_contains(data, "\r\nSubject: Theatre, lot 1 (Vase)\r\n");
    assert_contains(data, "\r\n\r\nTheatre, lot 1 (Vase): your lot has been withdrawn.\r\n");

    fake_server_fail(&smtp->log, (FakeFault){.status = 550});
    write_to(venue, seller);
    VENUE_WAIT(count(venue, "state = 'failed' AND trouble LIKE '%refused it (SMTP 550)'"));
    assert_null(strstr(venue_read(venue, venue->server->err_path), "aino"));
}

static void no_password_goes_out_without_the_tls_that_is_required(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakeSmtp) smtp = fake_smtp_new(NULL);
    trust_own_certificate(venue, smtp);
    write_to(venue, rostrum_bidder(venue, "aino@example.org"));
    VENUE_WAIT(count(venue, "state = 'queued' AND trouble LIKE '%cannot be reached%SSL%'"));
    assert_int_equal(fake_server_posts(&smtp->log), 0);
}

static const char *message_id(Venue *venue, FakeSmtp *smtp, int n)
{
    const char *header = strstr(fake_server_text(&smtp->log, n, "data"), "Message-ID: <");
    assert_non_null(header);
    return venue_text(venue, "%.*s", (int)strcspn(header, "\r"), header);
}

static void a_mail_in_doubt_goes_once_more_under_the_same_id(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakeSmtp) smtp = fake_smtp_new(NULL);
    rostrum_configure(venue, fake_smtp_settings(smtp));
    for (int i = 0; i < 2; i++)
        fake_server_fail(&smtp->log, (FakeFault){true, FAKE_DROP});
    write_to(venue, rostrum_bidder(venue, "aino@example.org"));
    VENUE_WAIT(count(venue, "state = 'failed' AND trouble LIKE '%never confirmed it'"));
    assert_int_equal(fake_server_taken(&smtp->log), 2);
    assert_string_equal(message_id(venue, smtp, 0), message_id(venue, smtp, 1));
}

static void a_mail_server_that_hangs_holds_up_no_page(void **state)
{
    Diner *diner = *state;
    Venue *venue = diner->venue;
    g_autoptr(FakeSmtp) smtp = fake_smtp_new(NULL);
    diner_configure(diner, venue_text(venue, "timeout_seconds=30\n%s", fake_smtp_settings(smtp)));
    fake_server_fail(&smtp->log, (FakeFault){true, FAKE_HANG});
    write_to(venue, rostrum_bidder(venue, "aino@example.org"));
    VENUE_WAIT(fake_server_taken(&smtp->log));
    rostrum_time_page(venue, diner->pager);
    assert_int_equal(count(venue, "channel = 'mail' AND state = 'sending' AND trouble IS NULL"), 1);
    diner_configure(diner, NULL);
}

static void a_burst_to_one_number_stops_at_the_cap(void **state)
{
    Diner *diner = *state;
    Venue *venue = diner->venue;
    diner_configure(diner, "per_hour=2\n");
    const char *terms = venue_text(venue, "'seller':'%s'", rostrum_bidder(venue, "040 1234567"));
    rostrum_list(venue, (Catalogue){.count = 8, .lasts = HOURS(1), .members = terms});
    rostrum_end(venue, NULL, clock_now());
    VENUE_WAIT(count(venue, "state NOT IN ('queued', 'sending')") == 8);
    assert_int_equal(fake_server_posts(diner->twilio), 2);
    assert_int_equal(count(venue, "trouble = 'Held back: too many texts to this number'"), 6);
}

static const char *diner_token(Venue *venue, const char *party)
{
    g_autoptr(Pool) pool = pool_new();
    Key key;
    Guest guest = {.role = ROLE_DINER};
    assert_true(folder_read_key(venue->data, "server.key", &key, NULL));
    assert_true(id_parse(party, &guest.id));
    return venue_text(venue, "%s", guest_token(&key, venue->site, guest, pool));
}

static void a_page_wakes_a_browser_until_its_service_says_it_is_gone(void **state)
{
    Diner *diner = *state;
    Venue *venue = diner->venue;
    g_autoptr(FakeServer) push = fake_push_new();
    diner_configure(diner, fake_push_settings(push));
    const char *table = diner_full_table(diner), *party = diner_join(diner, "Aino", "'notes':''");
    const char *token = diner_token(venue, party);
    const char *subscriber =
        venue_string(VENUE_EXPECT(venue, 200, .path = "/my/party/push", .token = token,
                                  .body = fake_push_subscription(push, "/phone")),
                     "id");
    diner_free(diner, table);
    DINER_WAIT(diner, party, "message_state", "sent");
    assert_shows(party, "call_aloud", "false");
    assert_string_equal(fake_server_text(push, 0, "path"), "/phone");
    assert_string_equal(fake_server_text(push, 0, "subscriber"), subscriber);
    assert_string_equal(fake_server_text(push, 0, "title"), "Theatre");
    assert_contains(fake_server_text(push, 0, "body"), "Your table is ready");
    assert_string_equal(fake_server_text(push, 0, "Urgency"), "high");
    assert_in_range(g_ascii_strtoll(fake_server_text(push, 0, "TTL"), NULL, 10), 60, 180);
    assert_string_equal(
        fake_server_text(push, 0, "key"),
        venue_string(VENUE_EXPECT(venue, 200, .path = "/my/push", .token = token), "public_key"));

    diner_do(diner, party, "page-again");
    diner_settle(diner);
    assert_string_equal(fake_server_text(push, 1, "Topic"), fake_server_text(push, 0, "Topic"));

    fake_server_fail(push, (FakeFault){.status = 410});
    diner_do(diner, party, "page-again");
    diner_settle(diner);
    assert_shows(party, "message_trouble", "The guest has turned notifications off");
    assert_shows(party, "call_aloud", "true");
    assert_int_equal(
        scene_stored(venue, "SELECT count(*) FROM subscribers WHERE subscriptions LIKE '%http%'"),
        0);
}

static void an_outbid_bidder_gets_a_push_besides_the_text(void **state)
{
    Diner *diner = *state;
    Venue *venue = diner->venue;
    g_autoptr(FakeServer) push = fake_push_new();
    diner_configure(diner, fake_push_settings(push));
    json_t *aino = VENUE_EXPECT(venue, 201, .path = "/bidders",
                                .body = scene_json(venue, "{'name':'A','contact':'040 1234567'}"));
    VENUE_EXPECT(venue, 200, .path = "/my/bidder/push", .token = venue_string(aino, "token"),
                 .body = fake_push_subscription(push, "/phone"));
    const char *lot = rostrum_lot(venue, clock_now() + HOURS(1), "");
    venue_expect(venue, 201, rostrum_bid(venue, lot, venue_string(aino, "id"), 100));
    venue_expect(venue, 201, rostrum_bid(venue, lot, rostrum_bidder(venue, ""), 200));
    diner_settle(diner);
    assert_string_equal(fake_server_text(push, 0, "title"), "Theatre, lot 1 (Vase)");
    assert_contains(fake_server_text(push, 0, "body"), "You have been outbid.");
    assert_contains(fake_server_text(diner->twilio, 0, "body"), "you have been outbid.");
    assert_int_equal(
        scene_stored(venue, "SELECT count(*) FROM receipts WHERE body LIKE '%/phone%'"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_notice_is_mailed_over_tls_and_a_refusal_is_final),
        SCENE(no_password_goes_out_without_the_tls_that_is_required),
        SCENE(a_mail_in_doubt_goes_once_more_under_the_same_id),
        DINER(a_mail_server_that_hangs_holds_up_no_page),
        DINER(a_burst_to_one_number_stops_at_the_cap),
        DINER(a_page_wakes_a_browser_until_its_service_says_it_is_gone),
        DINER(an_outbid_bidder_gets_a_push_besides_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
