/* The list: its order, who may join it, and steps that two hosts take at once. */
#include "tests/support/rig_waitlist.h"

static void move_to(const char *party, int position)
{
    assert_accepted(rig_call(&party_place, "{'party':'%s','position':%d}", party, position));
}

static void a_join_gives_a_position_and_a_quote_and_keeps_the_details(void **state G_GNUC_UNUSED)
{
    rig_taken_table("1", 4);
    rig_join(NULL, "Ann", 2);
    Answer bob = rig_call(&party_join, "{'name':'Bob','size':3,'phone':'(040) 555-01',"
                                       "'notes':'Birthday','wish':'step-free'}");
    assert_int_equal(bob.verdict.status, 201);
    assert_field(bob, "position", "2");
    assert_true(rig_number(bob, "estimate_minutes") > 0);
    assert_int_equal(rig_number(bob, "quote_minutes"), rig_number(bob, "estimate_minutes"));
    assert_party(rig_text(bob, "id"), "phone", "(040) 555-01");
    assert_party(rig_text(bob, "id"), "wish", "step-free");
}

static void an_edit_changes_only_what_it_names_and_keeps_the_place(void **state G_GNUC_UNUSED)
{
    const char *ann = rig_join(NULL, "Ann", 2);
    rig_join(NULL, "Bob", 2);
    assert_accepted(rig_call(&party_edit, "{'party':'%s','size':5,'notes':'Pram'}", ann));
    assert_accepted(rig_call(&party_edit, "{'party':'%s','name':'Anna','notes':''}", ann));
    assert_queue("Anna Bob");
    assert_party(ann, "size", "5");
    assert_party(ann, "phone", RIG_PHONE);
    assert_false(json_is_string(rig_json(rig_party(ann), "notes")));
}

static void parties_keep_their_order_within_a_millisecond_and_when_the_clock_goes_back(
    void **state G_GNUC_UNUSED)
{
    for (const char *name = "ABCDEF"; *name; name++)
        rig_join(NULL, (char[]){*name, 0}, 2);
    rig.now -= HOURS(1);
    rig_join(NULL, "G", 2);
    rig_join(NULL, "H", 2);
    assert_queue("A B C D E F G H");
}

static void a_party_moves_up_and_down_between_neighbouring_ranks(void **state G_GNUC_UNUSED)
{
    const char *a = rig_join(NULL, "A", 2), *b = rig_join(NULL, "B", 2);
    const char *c = rig_join(NULL, "C", 2), *d = rig_join(NULL, "D", 2);
    assert_field(rig_step(NULL, &party_place, d), "position", "3");
    assert_queue("A B D C");
    move_to(a, 3);
    assert_queue("B D A C");
    move_to(c, 1);
    assert_field(rig_step(NULL, &party_place, c), "position", "1");
    move_to(b, 99);
    rig_join(NULL, "E", 2);
    assert_queue("C D A B E");
}

static void a_party_that_comes_back_never_shares_a_rank(void **state G_GNUC_UNUSED)
{
    const char *a = rig_join(NULL, "A", 2);
    rig_join(NULL, "B", 2);
    const char *c = rig_join(NULL, "C", 2);
    assert_accepted(rig_step(NULL, &party_leave, a));
    move_to(c, 1);
    assert_accepted(rig_step(NULL, &party_undo, a));
    assert_queue("A C B");
    assert_sound(rig_check_server());
}

static void the_list_comes_in_pages_with_the_queue_first(void **state G_GNUC_UNUSED)
{
    const char *a = rig_join(NULL, "A", 2);
    rig_join(NULL, "B", 2);
    rig_join(NULL, "C", 2);
    move_to(rig_join(NULL, "D", 2), 1);
    assert_accepted(rig_step(NULL, &party_leave, a));
    Answer first = rig_query(&parties_query, "{'limit':2}");
    assert_field(first, "items.0.name", "D");
    assert_field(first, "items.1.name", "B");
    Answer second = rig_query(&parties_query, "{'limit':2,'cursor':'%s'}", rig_text(first, "next"));
    assert_field(second, "items.0.position", "3");
    assert_field(second, "items.1.state", "left");
    assert_field(second, "next", "null");
    assert_int_equal(rig_count(rig_query(&parties_query, "{'state':'waiting'}"), "items"), 3);
}

static void of_two_hosts_one_wins_and_the_other_is_told_who(void **state G_GNUC_UNUSED)
{
    const char *one = rig_table("1", 2, ""), *two = rig_table("2", 2, "");
    const char *ann = rig_join(NULL, "Ann", 2), *bob = rig_join(NULL, "Bob", 2);
    RigTill *stand = rig_enrol(ROLE_HOST);
    assert_accepted(rig_step_at(stand, &party_seat, ann, one));
    assert_accepted(rig_step_at(stand, &party_page, bob, two));
    rig_sync(stand);
    const MutationType *const steps[] = {&party_seat,    &party_page,       &party_leave,
                                         &party_no_show, &party_page_again, &party_place};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        Answer late = rig_step(NULL, steps[i], ann);
        assert_refused(late, "wrong_state");
        assert_field(late, "detail", "Ann was seated at table 1 by Till 1 at 14:00.");
    }
    assert_field(rig_step(NULL, &party_page, bob), "detail", "Bob was paged by Till 1 at 14:00.");
    assert_field(rig_step_at(NULL, &party_seat, bob, one), "detail",
                 "Table 1 was given to Ann by Till 1 at 14:00.");
    assert_floor("1=Ann 2=(Bob)");
}

static Answer join_at_kiosk(const char *more)
{
    Mutation *join = rig_mutation(&party_join, "{'name':'Kim','size':2%s}", more);
    join->actor.role = ROLE_KIOSK;
    return rig_run(join);
}

static void a_pause_and_the_hours_stop_self_service_but_not_the_host(void **state G_GNUC_UNUSED)
{
    rig_set("'self_service':'paused'");
    assert_refused(join_at_kiosk(""), "list_closed");
    assert_refused(rig_call(&party_join, "{'name':'Web','size':2,'self_service':true}"),
                   "list_closed");
    rig_join(NULL, "Ann", 2);
    rig_set("'self_service':'open','hours':'mon 17-22'");
    assert_says(join_at_kiosk(""), "detail", "Its hours are mon 17-22");
    rig_join(NULL, "Bob", 2);
    rig.now += HOURS(3);
    assert_accepted(join_at_kiosk(""));
    assert_queue("Ann Bob Kim");
}

static void a_kiosk_only_joins(void **state G_GNUC_UNUSED)
{
    const char *table = rig_table("1", 2, ""), *ann = rig_join(NULL, "Ann", 2);
    assert_refused(join_at_kiosk(pool_printf(rig.pool, ",'table':'%s'", table)), "forbidden");
    assert_refused(join_at_kiosk(",'quote_minutes':0"), "forbidden");
    RigTill *kiosk = rig_enrol(ROLE_KIOSK);
    assert_refused(rig_step(kiosk, &party_leave, ann), "forbidden");
    assert_refused(rig_ask(kiosk, &parties_query, "{}"), "forbidden");
    rig_join(kiosk, "Kim", 2);
    rig_sync(kiosk);
    assert_queue("Ann Kim");
    assert_string_equal(rig_queue(kiosk), "");
}

static void a_party_is_told_when_its_turn_would_come_after_closing(void **state G_GNUC_UNUSED)
{
    rig_taken_table("1", 2);
    rig_set("'hours':'12:00-14:05'");
    assert_party(rig_join(NULL, "Ann", 2), "problem", "after_closing");
}

static void padding_lengthens_a_quote(void **state G_GNUC_UNUSED)
{
    rig_taken_table("1", 2);
    const char *ann = rig_join(NULL, "Ann", 2);
    int64_t plain = rig_number(rig_party(ann), "estimate_minutes");
    rig_set("'pad_minutes':30");
    assert_true(rig_number(rig_party(ann), "estimate_minutes") > plain);
    assert_int_equal(rig_number(rig_party(ann), "quote_minutes"), plain);
}

static void settings_that_make_no_sense_are_refused_whole(void **state G_GNUC_UNUSED)
{
    assert_refused(rig_call(&settings_change, "{'pad_minutes':5,'no_show_seconds':60}"), "invalid");
    assert_refused(rig_call(&settings_change, "{'hours':'whenever'}"), "invalid");
    assert_refused(rig_call(&settings_change, "{'text_paged':'Hi {nmae}'}"), "invalid");
    assert_field(rig_query(&settings_query, "{}"), "pad_minutes", "0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_join_gives_a_position_and_a_quote_and_keeps_the_details),
        RIG_TEST(an_edit_changes_only_what_it_names_and_keeps_the_place),
        RIG_TEST(parties_keep_their_order_within_a_millisecond_and_when_the_clock_goes_back),
        RIG_TEST(a_party_moves_up_and_down_between_neighbouring_ranks),
        RIG_TEST(a_party_that_comes_back_never_shares_a_rank),
        RIG_TEST(the_list_comes_in_pages_with_the_queue_first),
        RIG_TEST(of_two_hosts_one_wins_and_the_other_is_told_who),
        RIG_TEST(a_pause_and_the_hours_stop_self_service_but_not_the_host),
        RIG_TEST(a_kiosk_only_joins),
        RIG_TEST(a_party_is_told_when_its_turn_would_come_after_closing),
        RIG_TEST(padding_lengthens_a_quote),
        RIG_TEST(settings_that_make_no_sense_are_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
