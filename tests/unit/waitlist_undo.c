/* Taking back a slip of the finger. */
#include "tests/support/rig_waitlist.h"

#include <math.h>

static Answer undo(const char *party)
{
    return rig_step(NULL, &party_undo, party);
}

static bool sums_are(const Sums *present, const Sums *expected, size_t count)
{
    double distance = 0;
    for (size_t i = 0; i < count; i++)
        distance += fabs(present[i].weight - expected[i].weight) +
                    fabs(present[i].total - expected[i].total) +
                    fabs(present[i].squares - expected[i].squares);
    return distance < 0.01;
}

static bool habits_are(Habits expected)
{
    Habits present = rig_habits();
    return sums_are(present.stays, expected.stays, HABIT_SIZES) &&
           sums_are(present.waits, expected.waits, HABIT_BANDS) &&
           sums_are(&present.arrivals, &expected.arrivals, 1) &&
           sums_are(&present.no_shows, &expected.no_shows, 1);
}

static void an_undone_join_sends_no_text(void **state G_GNUC_UNUSED)
{
    Answer ann = rig_call(&party_join, "{'name':'Ann','size':2,'phone':'" RIG_PHONE "'}");
    assert_field(undo(rig_text(ann, "id")), "step", "cancel");
    assert_queue("");
    assert_sends("");
}

static void a_party_that_left_or_did_not_show_gets_its_place_back(void **state G_GNUC_UNUSED)
{
    rig_join(NULL, "Ann", 2);
    const char *bob = rig_join(NULL, "Bob", 2);
    rig_join(NULL, "Cy", 2);
    rig.now += MINUTES(20);
    Habits before = rig_habits();
    assert_accepted(rig_step(NULL, &party_leave, bob));
    assert_false(habits_are(before));
    assert_field(undo(bob), "position", "2");
    assert_accepted(rig_step(NULL, &party_no_show, bob));
    assert_field(undo(bob), "position", "2");
    assert_true(habits_are(before));
    assert_refused(undo(bob), "wrong_state");
}

static void an_undone_page_is_apologised_for_only_if_it_went_out(void **state G_GNUC_UNUSED)
{
    rig_table("1", 2, "");
    const char *ann = rig_join(NULL, "Ann", 2);
    assert_accepted(rig_step(NULL, &party_page, ann));
    assert_accepted(undo(ann));
    assert_sends("");
    assert_accepted(rig_step(NULL, &party_page, ann));
    assert_sends("Ann:paged");
    assert_accepted(undo(ann));
    assert_sends("Ann:withdrawn");
    assert_floor("1=free");
}

static void an_undone_seating_returns_the_party_to_how_it_was(void **state G_GNUC_UNUSED)
{
    const char *table = rig_table("1", 2, ""), *ann = rig_join(NULL, "Ann", 2);
    rig_join(NULL, "Bob", 2);
    assert_accepted(rig_step_at(NULL, &party_seat, ann, table));
    assert_accepted(undo(ann));
    assert_queue("Ann Bob");
    assert_accepted(rig_step(NULL, &party_page, ann));
    assert_accepted(rig_step(NULL, &party_seat, ann));
    assert_accepted(undo(ann));
    assert_queue("Ann@1 Bob");
}

static void an_undone_walk_in_is_gone(void **state G_GNUC_UNUSED)
{
    assert_accepted(undo(rig_walk_in(NULL, "Sam", 2, rig_table("1", 2, ""))));
    assert_queue("");
    assert_floor("1=free");
}

static void an_undo_of_another_step_than_the_last_is_refused(void **state G_GNUC_UNUSED)
{
    const char *ann = rig_join(NULL, "Ann", 2);
    assert_accepted(rig_step(NULL, &party_leave, ann));
    assert_refused(rig_call(&party_undo, "{'party':'%s','step':'seat'}", ann), "wrong_state");
}

static void an_undone_finish_takes_the_table_back_and_unlearns_the_stay(void **state G_GNUC_UNUSED)
{
    const char *table = rig_table("1", 4, ""), *sam = rig_walk_in(NULL, "Sam", 2, table);
    rig_join(NULL, "Ann", 2);
    rig.now += MINUTES(25);
    Habits before = rig_habits();
    assert_accepted(rig_turn(NULL, &dining_free, table));
    assert_false(habits_are(before));
    assert_accepted(undo(sam));
    assert_floor("1=Sam");
    assert_queue("Ann");
    assert_true(habits_are(before));

    assert_accepted(rig_turn(NULL, &dining_free, table));
    assert_accepted(rig_call(&party_edit, "{'party':'%s','size':4}", sam));
    assert_accepted(undo(sam));
    assert_true(habits_are(before));
}

static void a_finish_cannot_be_undone_while_others_sit_there(void **state G_GNUC_UNUSED)
{
    const char *table = rig_table("1", 2, ""), *sam = rig_walk_in(NULL, "Sam", 2, table);
    assert_accepted(rig_turn(NULL, &dining_free, table));
    const char *sue = rig_walk_in(NULL, "Sue", 2, table);
    assert_refused(undo(sam), "table_taken");
    assert_accepted(undo(sue));
    assert_accepted(undo(sam));
    assert_floor("1=Sam");
}

static void an_undone_finish_takes_back_only_the_last_table(void **state G_GNUC_UNUSED)
{
    const char *one = rig_table("1", 2, ""), *two = rig_table("2", 2, "");
    const char *sam = rig_walk_in(NULL, "Sam", 2, one);
    assert_accepted(rig_turn(NULL, &dining_free, one));
    assert_accepted(undo(sam));
    assert_accepted(rig_step_at(NULL, &party_move, sam, two));
    assert_accepted(rig_turn(NULL, &dining_free, two));
    assert_accepted(undo(sam));
    assert_floor("1=free 2=Sam");
}

static void
a_seating_at_a_site_without_tables_can_be_undone_the_next_day(void **state G_GNUC_UNUSED)
{
    Answer ann = rig_call(&party_join, "{'name':'Ann','size':2}");
    assert_accepted(rig_step(NULL, &party_page, rig_text(ann, "id")));
    assert_field(rig_step(NULL, &party_seat, rig_text(ann, "id")), "state", "seated");
    rig_pass(DAYS(1));
    assert_accepted(undo(rig_text(ann, "id")));
    assert_queue("Ann@");
    rig_pass(DAYS(1));
    assert_queue("");
}

static void undoing_a_seating_that_lost_leaves_the_one_that_won(void **state G_GNUC_UNUSED)
{
    const char *one = rig_table("1", 2, ""), *two = rig_table("2", 2, "");
    const char *ann = rig_join(NULL, "Ann", 2);
    RigTill *first = rig_enrol(ROLE_HOST), *second = rig_enrol(ROLE_HOST);
    assert_accepted(rig_step_at(first, &party_seat, ann, one));
    assert_accepted(rig_step_at(second, &party_seat, ann, two));
    assert_accepted(rig_call(&party_edit, "{'party':'%s','notes':'Pram'}", ann));
    assert_accepted(rig_do(second, &party_undo, "{'party':'%s','step':'seat'}", ann));
    rig_sync(first);
    rig_sync(second);
    assert_floor("1=Ann 2=free");
    assert_accepted(rig_step(second, &party_undo, ann));
    rig_sync(second);
    assert_queue("Ann");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEXTING_TEST(an_undone_join_sends_no_text),
        RIG_TEST(a_party_that_left_or_did_not_show_gets_its_place_back),
        RIG_TEXTING_TEST(an_undone_page_is_apologised_for_only_if_it_went_out),
        RIG_TEST(an_undone_seating_returns_the_party_to_how_it_was),
        RIG_TEST(an_undone_walk_in_is_gone),
        RIG_TEST(an_undo_of_another_step_than_the_last_is_refused),
        RIG_TEST(an_undone_finish_takes_the_table_back_and_unlearns_the_stay),
        RIG_TEST(a_finish_cannot_be_undone_while_others_sit_there),
        RIG_TEST(an_undone_finish_takes_back_only_the_last_table),
        RIG_TEST(a_seating_at_a_site_without_tables_can_be_undone_the_next_day),
        RIG_TEST(undoing_a_seating_that_lost_leaves_the_one_that_won),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
