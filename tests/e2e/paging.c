/* Pages and answers, through the real server and fake providers that behave. */
#include "tests/support/diner.h"

#define AINO "+358401234567"
#define BO "+358407654321"
#define PHONE(number) "'phone':'" number "'"

#define assert_shows(party, name, value) assert_string_equal(diner_shows(diner, party, name), value)

static void text_in(Diner *diner, const char *sid, const char *from, const char *text)
{
    assert_int_equal(fake_twilio_text_in(diner->venue, sid, from, text), 200);
}

static void call_back(Diner *diner, int n, const char *status, const char *error_code)
{
    assert_int_equal(fake_twilio_call_back(diner->twilio, diner->venue, n, status, error_code),
                     200);
}

/* Its page is the last message that the fakes have. */
static const char *paged_party(Diner *diner, const char *contact)
{
    const char *table = diner_full_table(diner), *party = diner_join(diner, "Aino", contact);
    diner_free(diner, table);
    diner_settle(diner);
    return party;
}

static void a_page_reaches_twilio_within_a_second(void **state)
{
    Diner *diner = *state;
    const char *table = diner_full_table(diner);
    const char *party = diner_join(diner, "Aino", PHONE("(040) 123-4567"));
    diner_free(diner, table);
    gint64 freed_at = g_get_monotonic_time();
    DINER_WAIT(diner, party, "message_state", "sent");
    assert_true(fake_server_time(diner->twilio, 1) - freed_at < G_TIME_SPAN_SECOND);
    assert_string_equal(fake_server_text(diner->twilio, 1, "to"), AINO);
    assert_contains(fake_server_text(diner->twilio, 1, "body"), "Aino, your table is ready");
    assert_in_range(g_ascii_strtoll(fake_server_text(diner->twilio, 1, "ValidityPeriod"), NULL, 10),
                    60, 600);
    assert_shows(party, "call_aloud", "false");
    text_in(diner, "SM1", AINO, "1");
    assert_shows(party, "coming", "true");
}

static void sent_after_delivered_changes_nothing(void **state)
{
    Diner *diner = *state;
    const char *party = paged_party(diner, PHONE(AINO));
    call_back(diner, 1, "delivered", NULL);
    assert_shows(party, "message_state", "delivered");
    call_back(diner, 1, "sent", NULL);
    assert_shows(party, "message_state", "delivered");
}

static void the_host_calls_aloud_when_a_text_fails(void **state)
{
    Diner *diner = *state;
    const char *party = paged_party(diner, PHONE(AINO));
    call_back(diner, 1, "undelivered", "30006");
    assert_shows(party, "message_state", "failed");
    assert_shows(party, "message_trouble", "The number is not a mobile");
    assert_shows(party, "call_aloud", "true");

    party = paged_party(diner, PHONE("123"));
    assert_shows(party, "state", "paged");
    assert_shows(party, "message_trouble", "The phone number is not valid");
    assert_shows(party, "call_aloud", "true");
    assert_int_equal(fake_server_posts(diner->twilio), 2);
}

static void without_a_provider_nothing_is_sent_or_heard(void **state)
{
    Diner *diner = *state;
    diner_configure(diner, NULL);
    assert_shows(paged_party(diner, PHONE(AINO)), "call_aloud", "true");
    assert_int_equal(scene_stored(diner->venue, "SELECT count(*) FROM messages"), 0);
    assert_int_equal(fake_twilio_text_in(diner->venue, "SM1", AINO, "1"), 404);
}

static void without_callbacks_the_final_status_is_asked_for(void **state)
{
    Diner *diner = *state;
    diner_configure(diner, "");
    const char *party = paged_party(diner, PHONE(AINO));
    assert_string_equal(fake_server_text(diner->twilio, 1, "StatusCallback"), "");
    fake_server_set(diner->twilio, 1, "status", json_string("delivered"));
    DINER_WAIT(diner, party, "message_state", "delivered");
}

/* The second party has the same phone, so a repeat that got through would dismiss it too. */
static void a_decline_pages_the_next_party_once(void **state)
{
    Diner *diner = *state;
    const char *table = diner_full_table(diner), *first = diner_join(diner, "Aino", PHONE(AINO)),
               *next = diner_join(diner, "Bo", PHONE("040 1234567")),
               *last = diner_join(diner, "Cai", PHONE(BO));
    diner_free(diner, table);
    for (int i = 0; i < 3; i++) {
        diner_settle(diner);
        text_in(diner, "SM1", AINO, " 2\n");
    }
    assert_shows(first, "state", "left");
    assert_shows(next, "state", "paged");
    assert_shows(last, "state", "waiting");
    assert_int_equal(fake_server_posts(diner->twilio), 5);
    assert_contains(fake_server_text(diner->twilio, 4, "body"), "Bo, your table is ready");
}

static void a_seated_guest_who_answers_1_stays_seated(void **state)
{
    Diner *diner = *state;
    const char *party = paged_party(diner, PHONE(AINO));
    diner_do(diner, party, "seat");
    text_in(diner, "SM1", AINO, "1");
    text_in(diner, "SM2", BO, "1");
    assert_shows(party, "state", "seated");
    assert_int_equal(scene_stored(diner->venue, "SELECT count(*) FROM messages"), 2);
}

static void an_answer_goes_to_the_site_that_wrote_last_and_only_once(void **state)
{
    Diner *diner = *state;
    const char *first = paged_party(diner, PHONE(AINO));
    text_in(diner, "SM1", AINO, "on\r\nour\033 way");
    venue_site(diner->venue, "bistro");
    const char *second = paged_party(diner, PHONE(AINO));
    text_in(diner, "SM1", AINO, "on\r\nour\033 way");
    assert_shows(second, "said", "");
    text_in(diner, "SM2", AINO, "2");
    assert_shows(second, "state", "left");
    diner->venue->site = "kino";
    assert_shows(first, "state", "paged");
    assert_shows(first, "said", "on our way");
}

static void an_answer_goes_to_the_party_that_is_paged_until_it_is_seated(void **state)
{
    Diner *diner = *state;
    const char *paged = paged_party(diner, PHONE(AINO));
    const char *later = diner_join(diner, "Bo", PHONE(AINO));
    text_in(diner, "SM1", AINO, "1");
    assert_shows(paged, "coming", "true");
    diner_do(diner, paged, "seat");
    text_in(diner, "SM2", AINO, "2");
    assert_shows(later, "state", "left");
}

static void stop_holds_at_every_site_until_start(void **state)
{
    Diner *diner = *state;
    paged_party(diner, PHONE(AINO));
    text_in(diner, "SM1", AINO, "Stop.");
    venue_site(diner->venue, "bistro");
    const char *party = paged_party(diner, PHONE("0401234567"));
    assert_contains(diner_shows(diner, party, "message_trouble"), "opted out");
    assert_shows(party, "call_aloud", "true");
    assert_int_equal(fake_server_posts(diner->twilio), 2);
    text_in(diner, "SM2", AINO, "START");
    assert_shows(paged_party(diner, PHONE(AINO)), "message_state", "sent");
}

static void a_stop_that_only_twilio_heard_is_learnt_and_no_number_is_kept(void **state)
{
    Diner *diner = *state;
    Venue *venue = diner->venue;
    fake_twilio_block(diner->twilio, AINO);
    assert_contains(diner_shows(diner, paged_party(diner, PHONE(AINO)), "message_trouble"),
                    "opted out");
    assert_int_equal(fake_server_posts(diner->twilio), 1);
    paged_party(diner, PHONE(BO));
    text_in(diner, "SM1", BO, "ring " BO);
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM receipts WHERE body LIKE '%+358%'"),
                     0);
    assert_int_equal(scene_stored(venue, "SELECT count(recipient) + count(body) FROM messages"), 0);
    const char *log = venue_read(venue, venue->server->err_path);
    assert_null(strstr(log, "+358"));
    assert_null(strstr(log, FAKE_TWILIO_TOKEN));
}

static void a_callback_without_the_right_signature_is_refused(void **state)
{
    Diner *diner = *state;
    Venue *venue = diner->venue;
    const char *party = paged_party(diner, PHONE(AINO));
    const char *const answer[] = {"Body", "2", "From", AINO, "MessageSid", "SM1", NULL};
    const char *const status[] = {"MessageStatus", "failed", NULL};
    const char *path =
        fake_server_text(diner->twilio, 1, "StatusCallback") + strlen(FAKE_TWILIO_PUBLIC_URL);
    assert_int_equal(fake_twilio_post(venue, "/v1/twilio/inbound", "another", answer), 403);
    assert_int_equal(fake_twilio_post(venue, path, "another", status), 403);
    VENUE_EXPECT(venue, 403, .path = path, .body = "MessageStatus=failed");
    VENUE_EXPECT(venue, 403, .path = path, .body = "%zz&&=");
    VENUE_EXPECT(venue, 403, .path = path, .body = "");
    assert_int_equal(fake_twilio_post(venue, "/v1/twilio/status/", FAKE_TWILIO_TOKEN, status), 404);
    assert_shows(party, "state", "paged");
    assert_shows(party, "message_state", "sent");
}

static void a_pager_gets_signed_json(void **state)
{
    Diner *diner = *state;
    const char *party = paged_party(diner, "'pager':'17'");
    int last = fake_server_taken(diner->pager) - 1;
    assert_shows(party, "message_state", "sent");
    assert_string_equal(fake_server_text(diner->pager, last, "site"), "kino");
    assert_string_equal(fake_server_text(diner->pager, last, "topic"), "party.paged");
    assert_string_equal(fake_server_text(diner->pager, last, "subject"), party);
    assert_string_equal(fake_server_text(diner->pager, last, "recipient"), "17");
    assert_contains(fake_server_text(diner->pager, last, "text"), "your table is ready");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DINER(a_page_reaches_twilio_within_a_second),
        DINER(sent_after_delivered_changes_nothing),
        DINER(the_host_calls_aloud_when_a_text_fails),
        DINER(without_a_provider_nothing_is_sent_or_heard),
        DINER(without_callbacks_the_final_status_is_asked_for),
        DINER(a_decline_pages_the_next_party_once),
        DINER(a_seated_guest_who_answers_1_stays_seated),
        DINER(an_answer_goes_to_the_site_that_wrote_last_and_only_once),
        DINER(an_answer_goes_to_the_party_that_is_paged_until_it_is_seated),
        DINER(stop_holds_at_every_site_until_start),
        DINER(a_stop_that_only_twilio_heard_is_learnt_and_no_number_is_kept),
        DINER(a_callback_without_the_right_signature_is_refused),
        DINER(a_pager_gets_signed_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
