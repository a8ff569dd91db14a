/* Pages, their timers, and what guests answer. */
#include "site/terminal.h"
#include "tests/support/rig_waitlist.h"

/* Ann is paged for the only table, and Bob and Cy wait. Her page is still queued. */
static const char *page_ann(void)
{
    const char *table = rig_taken_table("1", 2), *ann = rig_join(NULL, "Ann", 2);
    rig_join(NULL, "Bob", 2);
    rig_join(NULL, "Cy", 2);
    assert_accepted(rig_turn(NULL, &dining_free, table));
    return ann;
}

static void page_twice(void)
{
    assert_sends("Ann:paged");
    rig_pass(MINUTES(3));
    assert_sends("Ann:paged-again");
}

static void
silence_brings_a_second_page_then_a_no_show_and_the_next_party(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    assert_sends("Ann:paged");
    assert_party(ann, "message_state", "sent");
    rig_pass(MINUTES(3) - 1);
    assert_sends("");
    rig_pass(1);
    assert_sends("Ann:paged-again");
    rig_pass(MINUTES(3) - 1);
    assert_queue("Ann@1 Bob Cy");
    rig_pass(1);
    assert_party(ann, "state", "no_show");
    assert_queue("Bob@1 Cy");
    assert_sends("Bob:paged");
}

static void the_times_are_settings_and_count_from_when_a_page_went_out(void **state G_GNUC_UNUSED)
{
    rig_set("'repage_seconds':20,'no_show_seconds':30");
    const char *ann = page_ann();
    rig_pass(SECONDS(25));
    assert_sends("Ann:paged");
    rig_pass(SECONDS(19));
    assert_sends("");
    rig_pass(SECONDS(1));
    assert_sends("Ann:paged-again");
    rig_pass(SECONDS(10));
    assert_party(ann, "state", "no_show");
}

static void the_server_restarts_between_page_and_second_page(void **state G_GNUC_UNUSED)
{
    page_ann();
    assert_sends("Ann:paged");
    rig.now += MINUTES(20);
    rig_restart_server(rig.path);
    rig_pass(0);
    assert_sends("Ann:paged-again");
    rig_pass(MINUTES(3) - 1);
    assert_queue("Ann@1 Bob Cy");
}

static void a_guest_who_answers_late_returns_at_the_head(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    page_twice();
    rig_pass(MINUTES(3));
    assert_accepted(
        rig_call(&party_place, "{'party':'%s','position':1}", rig_join(NULL, "Dee", 2)));
    assert_accepted(rig_reply(ann, "1"));
    assert_accepted(rig_reply(ann, "1"));
    assert_queue("Ann Dee Bob@1 Cy");
}

static void an_answer_on_the_next_day_brings_nobody_back(void **state G_GNUC_UNUSED)
{
    const char *ann = rig_join(NULL, "Ann", 2);
    assert_accepted(rig_step(NULL, &party_no_show, ann));
    rig.now += DAYS(1);
    assert_accepted(rig_reply(ann, "1"));
    assert_queue("");
}

static void a_guest_who_is_coming_keeps_the_table(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    assert_sends("Ann:paged");
    assert_accepted(rig_reply(ann, " 1!"));
    rig_pass(MINUTES(30));
    assert_party(ann, "coming", "true");
    assert_queue("Ann@1 Bob Cy");
    assert_sends("");
}

static void a_decline_pages_the_next_party_once(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    assert_sends("Ann:paged");
    assert_accepted(rig_reply(ann, "2"));
    assert_accepted(rig_reply(ann, "2"));
    assert_accepted(rig_step(NULL, &party_leave, ann));
    assert_party(ann, "state", "left");
    assert_queue("Bob@1 Cy");
    assert_sends("Bob:paged");
}

static void a_seated_guest_who_answers_stays_seated(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    assert_sends("Ann:paged");
    assert_accepted(rig_step(NULL, &party_seat, ann));
    assert_accepted(rig_reply(ann, "1"));
    assert_accepted(rig_reply(ann, "2"));
    assert_floor("1=Ann");
    assert_queue("Bob Cy");
    assert_sends("");
}

static void other_words_are_shown_to_the_host_and_stop_the_timer(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    assert_sends("Ann:paged");
    assert_accepted(rig_reply(ann, "12"));
    assert_accepted(rig_reply(ann, "2 minutes away"));
    rig_pass(MINUTES(30));
    assert_party(ann, "said", "2 minutes away");
    assert_queue("Ann@1 Bob Cy");
}

static void assert_is_left_to_the_host(const char *ann)
{
    rig_pass(MINUTES(30));
    assert_queue("Ann@1 Bob Cy");
    assert_party(ann, "call_aloud", "true");
    assert_sends("");
}

static void a_page_without_a_provider_causes_no_no_show(void **state G_GNUC_UNUSED)
{
    assert_is_left_to_the_host(page_ann());
}

static void a_page_that_never_leaves_causes_no_no_show(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    assert_party(ann, "call_aloud", "false");
    assert_is_left_to_the_host(ann);
    assert_party(ann, "message_state", "dropped");
}

static void a_page_whose_fate_is_unknown_causes_no_no_show(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    rig_outbox_mark_queued(OUTCOME_UNKNOWN);
    assert_is_left_to_the_host(ann);
}

static void a_second_page_that_fails_causes_no_no_show(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    assert_sends("Ann:paged");
    rig_pass(MINUTES(3));
    rig_outbox_mark_queued(OUTCOME_FAILED);
    assert_is_left_to_the_host(ann);
    assert_party(ann, "message_state", "failed");
}

static void pages_to_a_wrong_number_cause_no_no_show(void **state G_GNUC_UNUSED)
{
    const char *ann = page_ann();
    page_twice();
    assert_accepted(rig_call(&party_edit, "{'party':'%s','phone':'050 1'}", ann));
    assert_is_left_to_the_host(ann);
    assert_accepted(rig_step(NULL, &party_page_again, ann));
    assert_sends("Ann:paged");
}

static void a_page_is_dropped_once_its_party_is_seated(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_step(NULL, &party_seat, page_ann()));
    assert_sends("");
}

static void a_page_that_was_queued_offline_long_ago_is_dropped(void **state G_GNUC_UNUSED)
{
    const char *ann = rig_join(NULL, "Ann", 2), *bob = rig_join(NULL, "Bob", 2);
    RigTill *stand = rig_enrol(ROLE_HOST);
    rig_cut(stand);
    assert_field(rig_step(stand, &party_page, ann), "call_aloud", "true");
    rig.now += MINUTES(10);
    assert_accepted(rig_step(stand, &party_page, bob));
    rig_sync(stand);
    assert_sends("Bob:paged");
    assert_party(ann, "call_aloud", "true");
}

static void timers_wait_for_a_stand_that_is_out_of_reach_and_then_go_on(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    page_ann();
    assert_sends("Ann:paged");
    rig_pass(MINUTES(10));
    assert_sends("");
    rig_sync(stand);
    assert_sends("Ann:paged-again");
    rig_pass(MINUTES(10));
    assert_queue("Ann@1 Bob Cy");
    rig_sync(stand);
    assert_queue("Bob@1 Cy");
}

static void timers_wait_for_a_stand_that_went_before_the_other_came_back(void **state G_GNUC_UNUSED)
{
    RigTill *first = rig_enrol(ROLE_HOST), *second = rig_enrol(ROLE_HOST);
    page_ann();
    assert_sends("Ann:paged");
    rig_pass(MINUTES(3));
    rig_sync(first);
    rig_pass(MINUTES(10));
    rig_sync(second);
    assert_sends("");
    rig_sync(first);
    assert_sends("Ann:paged-again");
}

static void a_revoked_stand_holds_no_timer(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    page_ann();
    assert_sends("Ann:paged");
    rig_pass(MINUTES(3));
    assert_accepted(rig_call(&terminal_revoke, "{'id':'%s'}", stand->id));
    rig_pass(MINUTES(1));
    assert_sends("Ann:paged-again");
}

static void
a_stand_does_not_keep_checking_in_when_the_servers_clock_goes_back(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    page_ann();
    assert_sends("Ann:paged");
    rig_pass(MINUTES(3));
    rig.now -= MINUTES(1);
    for (int round = 0; round < 3; round++) {
        rig_exchange(stand, LANE_PUSH);
        rig_exchange(stand, LANE_PULL);
    }
    assert_int_equal(stand->heard->len, 0);
}

static const char *queued_text(void)
{
    List sent = rig_outbox_mark_queued(OUTCOME_SENT);
    assert_int_equal(sent.count, 1);
    return ((const Message *)sent.items[0])->body;
}

static void texts_have_their_blanks_filled_once(void **state G_GNUC_UNUSED)
{
    rig_table("7", 4, "");
    rig_set("'text_joined':'{site} {name} {size} {position}: {wait}','text_paged':'To {table}}'");
    Answer party = rig_call(&party_join, "{'name':'{site} %%s','size':3,'phone':'" RIG_PHONE "',"
                                         "'quote_minutes':20,'quote_low':15,'quote_high':25}");
    const char *joined = queued_text();
    assert_string_equal(rig_find(joined, "Kino {site} %s 3 1: 15"), "Kino {site} %s 3 1: 15");
    assert_accepted(rig_step(NULL, &party_page, rig_text(party, "id")));
    assert_string_equal(queued_text(), "To 7}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEXTING_TEST(silence_brings_a_second_page_then_a_no_show_and_the_next_party),
        RIG_TEXTING_TEST(the_times_are_settings_and_count_from_when_a_page_went_out),
        RIG_TEXTING_TEST(the_server_restarts_between_page_and_second_page),
        RIG_TEXTING_TEST(a_guest_who_answers_late_returns_at_the_head),
        RIG_TEXTING_TEST(an_answer_on_the_next_day_brings_nobody_back),
        RIG_TEXTING_TEST(a_guest_who_is_coming_keeps_the_table),
        RIG_TEXTING_TEST(a_decline_pages_the_next_party_once),
        RIG_TEXTING_TEST(a_seated_guest_who_answers_stays_seated),
        RIG_TEXTING_TEST(other_words_are_shown_to_the_host_and_stop_the_timer),
        RIG_TEST(a_page_without_a_provider_causes_no_no_show),
        RIG_TEXTING_TEST(a_page_that_never_leaves_causes_no_no_show),
        RIG_TEXTING_TEST(a_page_whose_fate_is_unknown_causes_no_no_show),
        RIG_TEXTING_TEST(a_second_page_that_fails_causes_no_no_show),
        RIG_TEXTING_TEST(pages_to_a_wrong_number_cause_no_no_show),
        RIG_TEXTING_TEST(a_page_is_dropped_once_its_party_is_seated),
        RIG_TEXTING_TEST(a_page_that_was_queued_offline_long_ago_is_dropped),
        RIG_TEXTING_TEST(timers_wait_for_a_stand_that_is_out_of_reach_and_then_go_on),
        RIG_TEXTING_TEST(timers_wait_for_a_stand_that_went_before_the_other_came_back),
        RIG_TEXTING_TEST(a_revoked_stand_holds_no_timer),
        RIG_TEXTING_TEST(a_stand_does_not_keep_checking_in_when_the_servers_clock_goes_back),
        RIG_TEXTING_TEST(texts_have_their_blanks_filled_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
