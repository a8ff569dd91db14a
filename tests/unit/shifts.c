/* Shifts and cash-ups. A ticket costs 12.50. */
#include "site/staff.h"
#include "takings/cashup.h"
#include "tests/support/rig_test.h"

static void open_with(RigTill *till, int cash)
{
    rig.now += SECONDS(1);
    assert_accepted(rig_do(till, &shift_open, "{'opening_float':%d}", cash));
}

static Answer close_with(RigTill *till, int cash)
{
    rig.now += SECONDS(1);
    return rig_do(till, &shift_close, "{'counted':%d}", cash);
}

static Answer shifts(void)
{
    return rig_query(&cashups_query, "{}");
}

static void a_whole_shift_works_offline_and_the_server_agrees(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    rig_cut(till);
    open_with(till, 10000);
    assert_accepted(rig_till_sell(till, show, "'quantity':2"));
    assert_accepted(rig_do(till, &order_sell, "{'show':'%s','quantity':1,'tender':'card'}", show));
    assert_accepted(rig_do(till, &shift_pay_in, "{'amount':500,'reason':'Coins'}"));
    assert_accepted(rig_do(till, &shift_pay_out, "{'amount':3000,'reason':'Safe'}"));
    Answer cashup = close_with(till, 9950);
    assert_field(cashup, "expected", "10000");
    assert_field(cashup, "variance", "-50");
    assert_field(cashup, "card", "1250");

    rig_sync(till);
    assert_int_equal(rig_count(shifts(), "shifts"), 1);
    assert_field(shifts(), "shifts.0.variance", "-50");
    assert_field(shifts(), "shifts.0.moves.1.reason", "Safe");
    assert_sound(rig_check_replica(till));
}

static void queued_sales_find_the_shift_that_was_open_or_none(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    rig_cut(till);
    assert_accepted(rig_till_sell(till, show, "'quantity':1"));
    open_with(till, 0);
    assert_accepted(rig_till_sell(till, show, "'quantity':2"));
    assert_accepted(close_with(till, 2500));
    rig_sync(till);
    rig_till_sell(till, show, "'quantity':3");
    rig_sync(till);
    assert_field(shifts(), "shifts.0.variance", "0");
    assert_field(shifts(), "shifts.1.state", "no_shift");
    assert_field(shifts(), "shifts.1.cash_sales", "5000");
}

static void closing_returns_all_stock_until_the_next_shift(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0), *standing = rig_show(100);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    open_with(till, 0);
    rig_cut(till);
    assert_accepted(rig_till_sell(till, standing, "'quantity':2"));
    assert_accepted(
        rig_call(&allotment_create, "{'show':'%s','terminal':'%s','quantity':5}", show, till->id));
    assert_accepted(close_with(till, 0));
    assert_refused(rig_till_sell(till, show, "'quantity':1"), "offline");
    rig_exchange(till, LANE_PULL);
    assert_int_equal(rig_own_seat(till, show, 0), -1);
    rig_sync(till);
    assert_counts(show, "100 0 0 0");
    assert_counts(standing, "98 0 2 0");
    open_with(till, 0);
    rig_sync(till);
    assert_counts(show, "88 0 0 12");
}

static void a_sale_without_an_answer_corrects_the_variance_later(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    open_with(till, 0);
    rig_sync(till);
    assert_int_equal(rig_till_sell(till, show, "'quantity':1").kind, ANSWER_AWAITED);
    assert_true(rig_send(till, LANE_PUSH));
    rig_serve(till, LANE_PUSH);
    rig_cut(till);
    assert_field(close_with(till, 1250), "variance", "1250");
    rig_sync(till);
    assert_field(rig_ask(till, &cashups_query, "{}"), "shifts.0.variance", "0");
}

static void a_dead_tills_shift_is_closed_and_takes_its_late_sales(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    open_with(till, 1000);
    rig_sync(till);
    rig_cut(till);
    assert_accepted(rig_till_sell(till, show, "'quantity':1"));
    rig.now += MINUTES(10);
    const char *shift = rig_text(shifts(), "shifts.0.id");
    assert_field(rig_call(&shift_force, "{'id':'%s','counted':2250}", shift), "variance", "1250");
    assert_refused(rig_call(&shift_force, "{'id':'%s'}", shift), "no_shift");
    assert_counts(show, "88 0 0 12");
    assert_field(shifts(), "unreported.0.silent", "true");

    rig.now += MINUTES(1);
    assert_accepted(rig_till_sell(till, show, "'quantity':2"));
    rig_sync(till);
    assert_field(shifts(), "shifts.0.variance", "0");
    assert_field(shifts(), "shifts.1.cash_sales", "2500");
    assert_counts(show, "97 0 3 0");
}

static void of_two_counts_the_first_stands_and_the_other_is_told(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    open_with(till, 1000);
    rig_sync(till);
    rig_cut(till);
    assert_accepted(close_with(till, 900));
    assert_accepted(
        rig_call(&shift_force, "{'id':'%s','counted':1000}", rig_text(shifts(), "shifts.0.id")));
    rig_sync(till);
    assert_field(shifts(), "shifts.0.counted", "1000");
    assert_says(rig_inbox(), "items.0.message", "counted 9.00");
}

static void steps_out_of_turn_are_refused(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_refused(close_with(till, 0), "no_shift");
    assert_refused(rig_do(till, &shift_pay_in, "{'amount':1,'reason':'Coins'}"), "no_shift");
    open_with(till, 0);
    assert_refused(rig_do(till, &shift_open, "{'opening_float':0}"), "shift_open");
    assert_accepted(close_with(till, 0));
    assert_refused(close_with(till, 5), "no_shift");
}

static void paying_out_and_reports_need_a_supervisor_at_a_till(void **state G_GNUC_UNUSED)
{
    Answer boss = rig_call(&staff_create, "{'name':'Ada','supervisor':true,'pin':'4711'}");
    Answer clerk = rig_call(&staff_create, "{'name':'Ben','pin':'5812'}");
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_true(id_parse(rig_text(clerk, "id"), &till->replica.actor.staff));
    open_with(till, 0);
    const char *safe = "{'amount':1,'reason':'Safe'}";
    assert_refused(rig_do(till, &shift_pay_out, "%s", safe), "supervisor_needed");
    assert_refused(rig_ask(till, &cashups_query, "{}"), "supervisor_needed");
    assert_refused(rig_query_as((Actor){.role = ROLE_BOX_OFFICE}, &cashups_query, "{}"),
                   "forbidden");
    assert_true(id_parse(rig_text(boss, "id"), &till->replica.actor.approver));
    assert_accepted(rig_do(till, &shift_pay_out, "%s", safe));
    assert_field(rig_ask(till, &cashups_query, "{}"), "shifts.0.clerk", "Ben");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_whole_shift_works_offline_and_the_server_agrees),
        RIG_TEST(queued_sales_find_the_shift_that_was_open_or_none),
        RIG_TEST(closing_returns_all_stock_until_the_next_shift),
        RIG_TEST(a_sale_without_an_answer_corrects_the_variance_later),
        RIG_TEST(a_dead_tills_shift_is_closed_and_takes_its_late_sales),
        RIG_TEST(of_two_counts_the_first_stands_and_the_other_is_told),
        RIG_TEST(steps_out_of_turn_are_refused),
        RIG_TEST(paying_out_and_reports_need_a_supervisor_at_a_till),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
