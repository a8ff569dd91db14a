/* Stands that work without the server, and what becomes of their work. */
#include "tests/support/rig_waitlist.h"

static const char *inbox_of(RigTill *stand)
{
    return rig_ask(stand, &inbox_query, "{}").verdict.body;
}

#define assert_told(stand, words) assert_string_equal(rig_find(inbox_of(stand), words), words)

static RigTill *cut_off_stand(void)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    rig_cut(stand);
    return stand;
}

/* A minute on, at a stand whose clock is off by so much. */
static void join_by_clock(RigTill *stand, const char *name, Time error)
{
    rig.now += MINUTES(1) + error;
    rig_join(stand, name, 2);
    rig.now -= error;
}

static void a_replayed_join_makes_one_entry(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    const char *ann = rig_join(stand, "Ann", 2);
    assert_true(rig_send(stand, LANE_PUSH));
    const char *push = stand->lanes[LANE_PUSH].request;
    rig_serve(stand, LANE_PUSH);
    rig_cut(stand);
    rig_sync(stand);
    rig_reply_to(stand, LANE_PUSH, push);
    assert_queue("Ann");
    assert_party(ann, "position", "1");
    assert_sound(rig_check_replica(stand));
}

static void an_offline_join_has_its_true_place_by_a_clock_that_is_wrong(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    assert_true(rig_send(stand, LANE_PULL));
    rig_serve(stand, LANE_PULL);
    rig.now -= DAYS(3);
    rig_receive(stand, LANE_PULL);
    rig.now += DAYS(3);
    join_by_clock(NULL, "A", 0);
    join_by_clock(stand, "B", -DAYS(3));
    join_by_clock(NULL, "C", 0);
    rig_sync(stand);
    assert_queue("A B C");
}

static void
a_clock_that_jumps_keeps_a_join_between_the_last_sync_and_its_arrival(void **state G_GNUC_UNUSED)
{
    rig_join(NULL, "A", 2);
    RigTill *stand = cut_off_stand();
    join_by_clock(stand, "B", -DAYS(1));
    join_by_clock(NULL, "C", 0);
    join_by_clock(stand, "D", HOURS(1));
    join_by_clock(stand, "E", -HOURS(1));
    rig_sync(stand);
    join_by_clock(NULL, "F", 0);
    assert_queue("A B C D E F");
}

/* As when a stand's clock is behind its last sync, which then dates them all. */
static void very_many_joins_of_one_millisecond_keep_their_order(void **state G_GNUC_UNUSED)
{
    RigTill *stand = cut_off_stand();
    const char *last = NULL;
    for (int i = 0; i < 1010; i++)
        last = rig_join(stand, "Early", 2);
    join_by_clock(NULL, "Late", 0);
    rig_sync(stand);
    assert_party(last, "position", "1010");
}

static void
a_stands_joins_keep_their_order_when_a_pull_corrects_its_clock(void **state G_GNUC_UNUSED)
{
    rig_join(NULL, "A", 2);
    RigTill *stand = cut_off_stand();
    join_by_clock(stand, "B", DAYS(2));
    rig_exchange(stand, LANE_PULL);
    join_by_clock(stand, "C", 0);
    assert_string_equal(rig_queue(stand), "A B C");
    rig.now += SECONDS(1);
    rig_sync(stand);
    assert_queue("A B C");
}

static void the_quote_that_a_guest_heard_offline_is_the_one_on_record(void **state G_GNUC_UNUSED)
{
    rig_taken_table("1", 2);
    RigTill *stand = cut_off_stand();
    rig_join(NULL, "Ann", 2);
    Answer bob = rig_do(stand, &party_join, "{'name':'Bob','size':2}");
    rig_sync(stand);
    assert_party(rig_text(bob, "id"), "quote_minutes", rig_text(bob, "estimate_minutes"));
    assert_party(rig_text(bob, "id"), "position", "2");
}

static void when_two_stands_diverge_nobody_is_lost_or_doubled_and_each_learns_what_was_overruled(
    void **state G_GNUC_UNUSED)
{
    const char *one = rig_table("1", 2, ""), *two = rig_table("2", 2, "");
    const char *ann = rig_join(NULL, "Ann", 2), *bob = rig_join(NULL, "Bob", 2);
    const char *cy = rig_join(NULL, "Cy", 2);
    RigTill *first = cut_off_stand(), *second = cut_off_stand();
    join_by_clock(second, "Dee", 0);
    join_by_clock(first, "Eve", 0);
    assert_accepted(rig_step_at(first, &party_seat, ann, one));
    assert_accepted(rig_step_at(first, &party_page, cy, two));
    assert_accepted(rig_step(second, &party_leave, ann));
    assert_accepted(rig_step_at(second, &party_seat, cy, one));
    assert_accepted(rig_step_at(second, &party_seat, bob, two));
    rig_sync(first);
    rig_sync(second);
    rig_sync(first);
    assert_floor("1=Ann 2=Bob");
    assert_queue("Cy Dee Eve");
    assert_told(first, "Paging Cy was overruled");
    assert_told(second, "Removing Ann was refused by the server. Ann was seated at table 1");
    assert_told(second, "Seating Cy was refused by the server. Table 1 was given to Ann by Till 1");
    assert_int_equal(rig_status(first).inbox, 1);
    assert_int_equal(rig_status(second).inbox, 2);
    assert_sound(rig_check_replica(first));
    assert_sound(rig_check_replica(second));
}

static void an_offline_seating_beats_an_automatic_no_show(void **state G_GNUC_UNUSED)
{
    const char *table = rig_table("1", 2, ""), *ann = rig_join(NULL, "Ann", 2);
    rig_join(NULL, "Bob", 2);
    assert_accepted(rig_step(NULL, &party_page, ann));
    RigTill *manager = rig_enrol(ROLE_MANAGER);
    assert_accepted(rig_step_at(manager, &party_seat, ann, table));
    assert_sends("Ann:paged");
    rig_pass(MINUTES(3));
    assert_sends("Ann:paged-again");
    rig_pass(MINUTES(3));
    assert_sends("Bob:paged");
    rig_sync(manager);
    assert_floor("1=Ann");
    assert_queue("Bob");
    assert_sends("Bob:withdrawn");
}

static void a_walk_in_whose_table_was_given_away_waits_on_the_list(void **state G_GNUC_UNUSED)
{
    const char *table = rig_table("1", 2, "");
    RigTill *stand = cut_off_stand();
    rig_walk_in(stand, "Ann", 2, table);
    assert_refused(rig_do(stand, &party_join, "{'name':'Bob','size':2,'table':'%s'}", table),
                   "table_taken");
    rig_walk_in(NULL, "Sam", 2, table);
    rig_sync(stand);
    assert_floor("1=Sam");
    assert_queue("Ann");
    assert_told(stand, "Table 1 was given to Sam");
}

static void a_late_free_does_not_clear_the_next_party(void **state G_GNUC_UNUSED)
{
    const char *table = rig_taken_table("1", 2);
    RigTill *stand = cut_off_stand();
    assert_accepted(rig_turn(stand, &dining_free, table));
    assert_accepted(rig_turn(NULL, &dining_free, table));
    rig_walk_in(NULL, "Sue", 2, table);
    rig_sync(stand);
    assert_floor("1=Sue");
    assert_int_equal(rig_status(stand).inbox, 0);
}

static void a_turn_that_another_host_has_overruled_is_in_the_inbox(void **state G_GNUC_UNUSED)
{
    const char *one = rig_table("1", 2, ""), *two = rig_table("2", 2, "");
    assert_accepted(rig_turn(NULL, &dining_clean, one));
    RigTill *stand = cut_off_stand();
    assert_accepted(rig_turn(stand, &dining_free, one));
    assert_accepted(rig_turn(stand, &dining_clean, two));
    assert_accepted(rig_turn(NULL, &dining_block, one));
    rig_walk_in(NULL, "Sam", 2, two);
    rig_sync(stand);
    assert_floor("1=blocked 2=Sam");
    assert_told(stand, "Table 1 was marked blocked");
    assert_told(stand, "Table 2 was given to Sam");
}

static void a_whole_service_that_was_worked_offline_arrives_the_next_day_and_texts_nobody(
    void **state G_GNUC_UNUSED)
{
    const char *table = rig_taken_table("1", 2);
    RigTill *stand = cut_off_stand();
    const char *ann = rig_join(stand, "Ann", 2);
    rig.now += MINUTES(20);
    assert_accepted(rig_turn(stand, &dining_free, table));
    assert_string_equal(rig_queue(stand), "Ann@1");
    assert_accepted(rig_step(stand, &party_seat, ann));
    rig.now += MINUTES(50);
    assert_accepted(rig_turn(stand, &dining_free, table));
    rig_pass(DAYS(1));
    rig_sync(stand);
    assert_party(ann, "step", "finish");
    assert_says(rig_party(ann), "seated_at", "2027-03-01T12:20:00");
    assert_floor("1=free");
    assert_sends("");
    assert_int_equal(rig_status(stand).inbox, 0);
}

static void only_hosts_and_managers_pull_parties(void **state G_GNUC_UNUSED)
{
    rig_join(NULL, "Ann", 2);
    for (Role role = 0; role <= ROLE_MANAGER; role++)
        assert_string_equal(rig_queue(rig_enrol(role)),
                            role == ROLE_HOST || role == ROLE_MANAGER ? "Ann" : "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_replayed_join_makes_one_entry),
        RIG_TEST(an_offline_join_has_its_true_place_by_a_clock_that_is_wrong),
        RIG_TEST(a_clock_that_jumps_keeps_a_join_between_the_last_sync_and_its_arrival),
        RIG_TEST(very_many_joins_of_one_millisecond_keep_their_order),
        RIG_TEST(a_stands_joins_keep_their_order_when_a_pull_corrects_its_clock),
        RIG_TEST(the_quote_that_a_guest_heard_offline_is_the_one_on_record),
        RIG_TEST(
            when_two_stands_diverge_nobody_is_lost_or_doubled_and_each_learns_what_was_overruled),
        RIG_TEXTING_TEST(an_offline_seating_beats_an_automatic_no_show),
        RIG_TEST(a_walk_in_whose_table_was_given_away_waits_on_the_list),
        RIG_TEST(a_late_free_does_not_clear_the_next_party),
        RIG_TEST(a_turn_that_another_host_has_overruled_is_in_the_inbox),
        RIG_TEXTING_TEST(
            a_whole_service_that_was_worked_offline_arrives_the_next_day_and_texts_nobody),
        RIG_TEST(only_hosts_and_managers_pull_parties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
