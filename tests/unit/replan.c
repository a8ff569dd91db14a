/* Changing a hall and its plan. */
#include "catalogue/catalogue.h"
#include "tests/support/rig_file.h"
#include "tests/support/rig_test.h"
#include "tickets/hall.h"

#define PLAN "row,start,end,category\n"
#define OLD_PLAN PLAN "A,1,10,\nB,1,10,\n"
#define SHIFTED PLAN "A,0,10,\nB,1,10,\n"

static const char *show_in_small_hall(void)
{
    rig.hall = rig_text(rig_import(&hall_create, "{'name':'Studio'}", OLD_PLAN), "id");
    return rig_show(0);
}

static Answer replan(const char *options, const char *csv)
{
    return rig_import(&hall_replan, pool_printf(rig.pool, "{'id':'%s'%s}", rig.hall, options), csv);
}

static Answer change(const char *members)
{
    return rig_call(&hall_change, "{'id':'%s',%s}", rig.hall, members);
}

#define assert_seats(show, letters)                                                                \
    assert_field(rig_query(&show_seats_query, "{'id':'%s'}", show), "seats", letters)

static void sold_and_held_seats_keep_their_labels_everywhere(void **state G_GNUC_UNUSED)
{
    const char *show = show_in_small_hall();
    Answer refunded = rig_sell(show, "'seats':[12]");
    assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(refunded, "id")));
    Answer sale = rig_sell(show, "'seats':[0,1,2]"), hold = rig_hold(show, "'seats':[3]");
    RigTill *desk = rig_enrol(ROLE_MANAGER);
    assert_sound(rig_check_replica(desk));

    assert_field(replan(",'dry_run':true", SHIFTED), "code", "dry_run");
    assert_seats(show, "ssshffffffffffffffff");
    assert_field(replan("", SHIFTED), "seat_count", "21");
    assert_seats(show, "fssshffffffffffffffff");
    Answer after = rig_order(sale);
    assert_field(after, "seats", "[1,2,3]");
    assert_field(after, "tickets.0.label", "row A seat 1");
    assert_field(after, "tickets.0.code", rig_text(sale, "tickets.0.code"));
    assert_field(rig_order(refunded), "tickets.0.label", "row B seat 3");
    assert_field(rig_pay(hold), "tickets.0.label", "row A seat 4");
    assert_refused(rig_sell(show, "'seats':[3]"), "seats_gone");
    assert_refused(rig_sell(show, pool_printf(rig.pool, "'seats':[9],'hall':'%s'", rig.hall)),
                   "plan_changed");
    rig_sync(desk);
    assert_sound(rig_check_replica(desk));
}

static void a_plan_that_lacks_a_taken_seat_changes_no_show(void **state G_GNUC_UNUSED)
{
    const char *first = show_in_small_hall();
    rig.now += MINUTES(1);
    const char *second = rig_show(0);
    assert_accepted(rig_sell(first, "'seats':[1]"));
    assert_accepted(rig_sell(second, "'seats':[18]"));
    assert_accepted(rig_hold(second, "'seats':[19]"));
    Answer refusal = replan("", PLAN "A,0,10,\nB,1,8,\n");
    assert_refused(refusal, "seats_sold");
    assert_says(refusal, "detail", "row B seats 9-10");
    assert_seats(first, "fsffffffffffffffffff");
    assert_int_equal(rig_count(rig_query(&halls_query, "{}"), "items"), 2);
}

static void a_past_show_keeps_its_plan_until_it_is_rescheduled(void **state G_GNUC_UNUSED)
{
    const char *past = show_in_small_hall();
    assert_accepted(rig_sell(past, "'seats':[0]"));
    rig.now += DAYS(2);
    const char *new_hall = rig_text(replan("", SHIFTED), "id");
    assert_seats(past, "sfffffffffffffffffff");
    assert_field(rig_query(&show_query, "{'id':'%s'}", rig_show(0)), "hall", new_hall);
    assert_field(rig_call(&show_reschedule, "{'id':'%s','starts_at':'2040-03-05T19:00:00Z'}", past),
                 "hall", new_hall);
    assert_seats(past, "fsfffffffffffffffffff");
}

static void the_change_waits_for_what_an_offline_till_has_sold(void **state G_GNUC_UNUSED)
{
    const char *show = show_in_small_hall();
    RigTill *till = rig_till_with(show, "'seats':[4,5]", NULL);
    rig_cut(till);
    Answer sale = rig_till_sell(till, show, "'seats':[4]");
    assert_field(replan(",'dry_run':true", SHIFTED), "code", "dry_run");
    assert_refused(replan("", SHIFTED), "stock_out");
    rig_sync(till);
    assert_accepted(replan("", SHIFTED));
    assert_field(rig_order(sale), "tickets.0.label", "row A seat 5");
    assert_counts(show, "20 0 1 0");
    rig_sync(till);
    assert_sound(rig_check_replica(till));
}

static void stock_whose_seats_stay_is_not_in_the_way(void **state G_GNUC_UNUSED)
{
    const char *show = show_in_small_hall();
    RigTill *till = rig_till_with(show, "'seats':[4,5]", NULL);
    rig_cut(till);
    assert_accepted(replan("", OLD_PLAN "C,1,2,\n"));
    assert_accepted(rig_till_sell(till, show, "'seats':[4]"));
    rig_sync(till);
    assert_seats(show, "ffffsaffffffffffffffff");
}

static void a_late_sale_from_revoked_stock_finds_its_seat_or_clashes(void **state G_GNUC_UNUSED)
{
    const char *show = show_in_small_hall();
    Answer allotment;
    RigTill *till = rig_till_with(show, "'seats':[4,19]", &allotment);
    rig_cut(till);
    Answer sale = rig_till_sell(till, show, "'seats':[4,19]");
    assert_accepted(rig_call(&allotment_revoke, "{'id':'%s'}", rig_text(allotment, "id")));
    assert_accepted(replan("", PLAN "A,0,10,\nB,1,9,\n"));
    rig_sync(till);
    assert_field(rig_order(sale), "tickets.0.state", "clash");
    assert_field(rig_order(sale), "tickets.1.label", "row A seat 5");
    assert_seats(show, "fffffsffffffffffffff");
    assert_says(rig_inbox(), "items", "more than there is room for");
}

static void standing_room_shrinks_no_further_than_its_guests(void **state G_GNUC_UNUSED)
{
    const char *show = show_in_small_hall();
    assert_accepted(change("'standing':5"));
    assert_accepted(rig_sell(show, "'seats':[21,24]"));
    assert_refused(change("'standing':1"), "seats_sold");
    assert_accepted(change("'standing':2"));
    assert_seats(show, "ffffffffffffffffffffss");
    assert_accepted(replan("", SHIFTED));
    assert_seats(show, "fffffffffffffffffffffss");
}

static void a_show_moves_to_another_hall_by_label(void **state G_GNUC_UNUSED)
{
    const char *show = show_in_small_hall();
    assert_accepted(rig_sell(show, "'seats':[10]"));
    const char *attic =
        rig_text(rig_import(&hall_create, "{'name':'Attic'}", PLAN "b,1,3,\n"), "id");
    assert_field(rig_call(&show_change, "{'id':'%s','hall':'%s'}", show, attic), "capacity", "3");
    assert_seats(show, "sff");
}

static void special_seats_come_from_labels_categories_and_indexes(void **state G_GNUC_UNUSED)
{
    Answer made =
        rig_import(&hall_create, "{'name':'Studio'}",
                   PLAN "A,1,2,Wheelchair\nA,3,3,Wheelchair companion\nB,1,6,Front of house\n");
    assert_field(made, "wheelchair", "[0,1]");
    assert_field(made, "companion", "[2]");
    assert_field(made, "house", "[]");
    rig.hall = rig_text(made, "id");
    assert_field(change("'house_seats':'b2-B4, #0','house':[8]"), "house", "[0,4,5,6,8]");
    assert_field(change("'companion_seats':'wheelchair'"), "companion", "[0,1]");
    assert_field(change("'companion_seats':'none'"), "companion", "[]");
    assert_says(change("'house_seats':'Z9'"), "detail", "\"Z9\" is no seat");
    assert_says(change("'house_seats':'1'"), "detail", "could be row A seat 1 or row B seat 1");
    assert_says(change("'house':[9]"), "detail", "no seat 9");
    assert_field(replan("", PLAN "B,1,3,\n"), "house", "[1,2]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(sold_and_held_seats_keep_their_labels_everywhere),
        RIG_TEST(a_plan_that_lacks_a_taken_seat_changes_no_show),
        RIG_TEST(a_past_show_keeps_its_plan_until_it_is_rescheduled),
        RIG_TEST(the_change_waits_for_what_an_offline_till_has_sold),
        RIG_TEST(stock_whose_seats_stay_is_not_in_the_way),
        RIG_TEST(a_late_sale_from_revoked_stock_finds_its_seat_or_clashes),
        RIG_TEST(standing_room_shrinks_no_further_than_its_guests),
        RIG_TEST(a_show_moves_to_another_hall_by_label),
        RIG_TEST(special_seats_come_from_labels_categories_and_indexes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
