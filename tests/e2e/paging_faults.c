/* Pages when a provider or the server fails. Each guest's first message says that they have joined,
 * so the page is the second. */
#include "tests/support/diner.h"

#define PHONE "'phone':'+358401234567'"

#define assert_shows(party, name, value) assert_string_equal(diner_shows(diner, party, name), value)

static const char *page_into(Diner *diner, FakeServer *fake, FakeFault fault)
{
    const char *table = diner_full_table(diner);
    const char *party = diner_join(diner, "Aino", fake == diner->twilio ? PHONE : "'pager':'17'");
    int before = fake_server_posts(fake);
    fake_server_fail(fake, fault);
    diner_free(diner, table);
    VENUE_WAIT(fake_server_posts(fake) > before);
    return party;
}

static void assert_sent(Diner *diner, const char *party, int posts, int taken)
{
    DINER_WAIT(diner, party, "message_state", "sent");
    assert_shows(party, "message_trouble", "");
    assert_int_equal(fake_server_posts(diner->twilio), posts);
    assert_int_equal(fake_server_taken(diner->twilio), taken);
}

/* The connection is one that was kept from the first message, which tempts libcurl to repeat. */
static void twilio_accepts_and_then_drops_the_connection(void **state)
{
    Diner *diner = *state;
    assert_sent(diner, page_into(diner, diner->twilio, (FakeFault){true, FAKE_DROP}), 2, 2);
}

static void a_callback_settles_a_send_that_got_no_answer(void **state)
{
    Diner *diner = *state;
    const char *party = page_into(diner, diner->twilio, (FakeFault){true, FAKE_HANG});
    assert_shows(party, "message_state", "sending");
    assert_int_equal(fake_twilio_call_back(diner->twilio, diner->venue, 1, "delivered", NULL), 200);
    assert_shows(party, "message_state", "delivered");
    venue_stop(diner->venue, SIGKILL);
    assert_int_equal(fake_server_posts(diner->twilio), 2);
}

static void a_server_that_is_stopping_waits_for_its_send_to_time_out(void **state)
{
    Diner *diner = *state;
    diner_configure(diner, DINER_HASTY);
    page_into(diner, diner->twilio, (FakeFault){true, FAKE_HANG});
    assert_int_equal(venue_stop(diner->venue, SIGTERM), 0);
    assert_int_equal(scene_stored(diner->venue, "SELECT count(trouble) FROM messages"), 1);
}

static void a_429_is_tried_again(void **state)
{
    Diner *diner = *state;
    assert_sent(diner, page_into(diner, diner->twilio, (FakeFault){.status = 429}), 3, 2);
}

static void a_page_that_waits_is_dropped_when_its_party_is_seated(void **state)
{
    Diner *diner = *state;
    const char *table = diner_full_table(diner), *party = diner_join(diner, "Aino", PHONE);
    for (int i = 0; i < 10; i++)
        fake_server_fail(diner->twilio, (FakeFault){.status = 429});
    diner_free(diner, table);
    DINER_WAIT(diner, party, "message_trouble", "Twilio is busy");
    assert_shows(party, "call_aloud", "true");
    diner_do(diner, party, "seat");
    diner_settle(diner);
    assert_int_equal(
        scene_stored(diner->venue, "SELECT count(*) FROM messages WHERE state = 'dropped'"), 1);
    assert_int_equal(fake_server_taken(diner->twilio), 1);
}

/* Twilio has only the first of the two pages that were claimed. */
static void what_a_killed_server_claimed_is_sent_once(void **state)
{
    Diner *diner = *state;
    diner_configure(diner, DINER_CALLBACKS DINER_HASTY);
    const char *parties[] = {diner_join(diner, "Aino", PHONE), diner_join(diner, "Bo", PHONE)};
    fake_server_fail(diner->twilio, (FakeFault){true, FAKE_HANG});
    fake_server_fail(diner->twilio, (FakeFault){false, FAKE_HANG});
    diner_do(diner, parties[0], "page");
    diner_do(diner, parties[1], "page");
    VENUE_WAIT(fake_server_posts(diner->twilio) >= 4);
    venue_stop(diner->venue, SIGKILL);
    venue_start(diner->venue);
    diner_settle(diner);
    assert_sent(diner, parties[0], 5, 4);
    assert_sent(diner, parties[1], 5, 4);
    assert_string_not_equal(fake_server_text(diner->twilio, 2, "body"),
                            fake_server_text(diner->twilio, 3, "body"));
}

static void the_second_page_survives_a_restart(void **state)
{
    Diner *diner = *state;
    Venue *venue = diner->venue;
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "/waitlist-settings",
                 .body = "{\"repage_seconds\":2}");
    const char *table = diner_full_table(diner), *party = diner_join(diner, "Aino", PHONE);
    diner_free(diner, table);
    VENUE_WAIT(fake_server_taken(diner->twilio) >= 2);
    assert_int_equal(venue_stop(venue, SIGTERM), 0);
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM messages WHERE state = 'sending'"),
                     0);
    venue_start(venue);
    DINER_WAIT(diner, party, "pages", "2");
    assert_sent(diner, party, 3, 3);
    assert_contains(fake_server_text(diner->twilio, 2, "body"), "only a little longer");
}

static void a_pager_drops_the_repeat_of_what_it_had(void **state)
{
    Diner *diner = *state;
    const char *party = page_into(diner, diner->pager, (FakeFault){true, 503});
    DINER_WAIT(diner, party, "message_state", "sent");
    assert_int_equal(fake_server_posts(diner->pager), fake_server_taken(diner->pager) + 1);

    party = page_into(diner, diner->pager, (FakeFault){.status = 404});
    DINER_WAIT(diner, party, "message_state", "failed");
    assert_shows(party, "message_trouble", "The pager refused it (HTTP 404)");
}

/* Both nodes hear of each commit, and both see each retry come due. SQLite has only one. */
static void two_nodes_send_each_message_once(void **state)
{
    enum { PARTIES = 40, REFUSALS = 20 };
    Diner *diner = *state;
    Venue *nodes[] = {diner->venue,
                      diner->venue->store ? venue_add_node(diner->venue) : diner->venue};
    for (int i = 0; i < REFUSALS; i++)
        fake_server_fail(diner->twilio, (FakeFault){.status = 429});
    for (int i = 0; i < PARTIES; i++)
        VENUE_EXPECT(nodes[i % 2], 201, .path = "/waitlist",
                     .body =
                         scene_json(nodes[0], "{'name':'A','size':2,'phone':'04012345%02d'}", i));
    diner_settle(diner);
    assert_int_equal(scene_stored(nodes[0], "SELECT count(*) FROM messages WHERE state = 'sent'"),
                     PARTIES);
    assert_int_equal(fake_server_posts(diner->twilio), PARTIES + REFUSALS);
}

static void wrong_settings_are_named_and_not_quoted(void **state)
{
    static const char *const cases[][2] = {
        {"[twilio]\nauth_token=hush\n", "[twilio] needs"},
        {"[twilio]\nauth_token=hush\nfrom=Kino\naccount_sid=hush\n", "\"account_sid\" must"},
        {"[twilio]\nauth_token=hush\nfrom=Kino\naccount_sid=" FAKE_TWILIO_SID
         "\nurl=http://twilio.invalid\n",
         "\"url\" under [twilio]"},
        {"[pager]\nurl=http://127.0.0.1/\nsecret=hush\n", "at least 16"},
        {"[pager]\ntoken=hush\n", "no setting \"token\" under [pager]"},
        {"[smtp]\nurl=smtp://a:hush@localhost\nfrom=a@example.org\n", "[smtp] needs a \"url\""},
        {"[push]\ncontact=mailto:a@example.org\nservices=https://*\n", "\"services\" under [push]"},
        {"[messages]\ntimeout_seconds=0\n", "from 1 to 30"},
    };
    Diner *diner = *state;
    Venue *venue = diner->venue;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        venue_write(venue, "server/usherd.conf",
                    venue_text(venue, "%s%s", diner->settings, cases[i][0]));
        const Run *run =
            VENUE_RUN(venue, "usherd", "serve", "--data", venue->data, "--listen", "127.0.0.1:0");
        assert_exit(run, 1, cases[i][1]);
        assert_null(strstr(run->err, "hush"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DINER(twilio_accepts_and_then_drops_the_connection),
        DINER(a_callback_settles_a_send_that_got_no_answer),
        DINER(a_server_that_is_stopping_waits_for_its_send_to_time_out),
        DINER(a_429_is_tried_again),
        DINER(a_page_that_waits_is_dropped_when_its_party_is_seated),
        DINER(what_a_killed_server_claimed_is_sent_once),
        DINER(the_second_page_survives_a_restart),
        DINER(a_pager_drops_the_repeat_of_what_it_had),
        DINER(two_nodes_send_each_message_once),
        DINER(wrong_settings_are_named_and_not_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
