#include "tests/support/rig_test.h"

static Answer sell_and_sync(RigTill *till, const char *show, int seat)
{
    Answer sale = rig_till_sell(till, show, rig_seat(seat));
    rig_sync(till);
    assert_accepted(rig_heard(till, sale));
    return sale.kind == ANSWER_QUEUED ? sale : rig_heard(till, sale);
}

static size_t inbox_items(const char *kind)
{
    Answer inbox = rig_inbox();
    size_t count = 0;
    for (size_t i = 0; i < rig_count(inbox, "items"); i++)
        count += g_str_equal(rig_text(inbox, pool_printf(rig.pool, "items.%zu.kind", i)), kind);
    return count;
}

static void a_restored_till_loses_none_of_its_new_work_and_is_reported(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2,3]", NULL);
    const char *backup = rig_backup(till->path);
    sell_and_sync(till, show, 1);
    rig_restart(till, backup);
    Answer fresh = sell_and_sync(till, show, 2);
    assert_field(rig_order(fresh), "tickets.0.state", "valid");
    assert_counts(show, "97 0 2 1");
    assert_int_equal(inbox_items("copied"), 1);
    assert_sound(rig_check_replica(till));
}

static void a_restored_till_is_reported_in_the_commit_that_finds_it_out(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2,3]", NULL);
    const char *backup = rig_backup(till->path);
    sell_and_sync(till, show, 1);
    rig_restart(till, backup);
    till->faults.commits = 0;
    rig_exchange(till, LANE_PULL);
    assert_int_equal(till->faults.commits, 1);
    rig_restart(till, till->path);
    rig_sync(till);
    assert_int_equal(inbox_items("copied"), 1);
}

static void two_copies_of_a_till_are_reported_once_and_their_clash_too(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2,3]", NULL);
    assert_accepted(rig_till_sell(till, show, "'seats':[3]"));
    RigTill *copy = rig_clone(till, rig_backup(till->path));
    Answer first = rig_till_sell(till, show, "'seats':[1]");
    Answer second = rig_till_sell(copy, show, "'seats':[1,2]");
    for (int round = 0; round < 3; round++) {
        rig_sync(till);
        rig_sync(copy);
    }
    assert_field(rig_order(first), "tickets.0.state", "valid");
    assert_field(rig_order(second), "tickets.0.state", "clash");
    assert_counts(show, "97 0 3 0");
    assert_int_equal(inbox_items("copied"), 1);
    assert_int_equal(inbox_items("clash"), 1);
    assert_sound(rig_check_replica(till));
    assert_sound(rig_check_replica(copy));
}

static void a_restarted_server_is_not_taken_for_a_restored_one(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    rig_restart_server(rig.path);
    assert_accepted(rig_sell(show, "'seats':[5]"));
    assert_true(rig_send(till, LANE_PULL));
    rig_serve(till, LANE_PULL);
    assert_field((Answer){.verdict = till->lanes[LANE_PULL].reply}, "reset", "false");
}

static void a_restored_server_is_noticed_and_gets_the_facts_again(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    const char *backup = rig_backup(rig.path);
    Answer sale = sell_and_sync(till, show, 1);
    assert_accepted(rig_sell(show, "'seats':[50]"));
    rig_sync(till);
    for (int growth = 0; growth <= 10; growth += 10) {
        rig_restart_server(rig_backup(backup));
        for (int seat = 0; seat < growth; seat++)
            assert_accepted(rig_sell(show, rig_seat(10 + seat)));
        rig_sync(till);
        assert_stored(sale);
        assert_field(rig_inbox(), "items", "[]");
        assert_sound(rig_check_replica(till));
    }
}

static void an_online_sale_that_no_replica_saw_goes_to_the_inbox(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    const char *backup = rig_backup(rig.path);
    rig_till_sell(till, show, rig_seat(7));
    rig_exchange(till, LANE_PUSH);
    rig_restart_server(backup);
    rig_sync(till);
    assert_says(rig_inbox(), "items.0.message", "The sale of 1 ticket for Hamlet");
    assert_says(rig_inbox(), "items.0.message", "was confirmed, but");
    assert_sound(rig_check_replica(till));
}

static void a_sale_comes_back_even_after_it_has_left_the_queue(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    const char *backup = rig_backup(rig.path);
    Answer sale = rig_till_sell(till, show, "'seats':[1]");
    const Time waits[] = {DAYS(30), DAYS(7) - 1, DAYS(7)};
    for (size_t i = 0; i < G_N_ELEMENTS(waits); i++) {
        rig.now += waits[i];
        rig_sync(till);
        rig_restart_server(rig_backup(backup));
        rig_sync(till);
        assert_int_equal(rig_order(sale).verdict.status, 200);
    }
    assert_field(rig_inbox(), "items", "[]");
}

/* A pass skips a row that has changed since it began, and counts on the next to bring it. */
static void a_restore_between_two_pages_costs_a_replica_no_row(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    rig.page_rows = 1;
    for (int pages = 1; pages <= 8; pages++) {
        assert_accepted(rig_sell(show, rig_seat(10 + pages)));
        const char *order = rig_text(rig_sell(show, rig_seat(20 + pages)), "id");
        assert_accepted(rig_sell(show, rig_seat(30 + pages)));
        const char *backup = rig_backup(rig.path);
        rig_exchange(till, LANE_PULL);
        assert_accepted(rig_call(&order_refund, "{'order':'%s'}", order));
        for (int page = 0; page < pages; page++)
            rig_exchange(till, LANE_PULL);
        rig_restart_server(backup);
        rig_sync(till);
        assert_sound(rig_check_replica(till));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_restored_till_loses_none_of_its_new_work_and_is_reported),
        RIG_TEST(a_restored_till_is_reported_in_the_commit_that_finds_it_out),
        RIG_TEST(two_copies_of_a_till_are_reported_once_and_their_clash_too),
        RIG_TEST(a_restarted_server_is_not_taken_for_a_restored_one),
        RIG_TEST(a_restored_server_is_noticed_and_gets_the_facts_again),
        RIG_TEST(an_online_sale_that_no_replica_saw_goes_to_the_inbox),
        RIG_TEST(a_sale_comes_back_even_after_it_has_left_the_queue),
        RIG_TEST(a_restore_between_two_pages_costs_a_replica_no_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
