#include "site/terminal.h"
#include "tests/support/rig_test.h"

static void revoke_allotment(Answer allotment)
{
    assert_field(rig_call(&allotment_revoke, "{'id':'%s'}", rig_text(allotment, "id")), "state",
                 "revoked");
}

static void a_till_is_stocked_by_default_and_other_roles_are_not(void **state G_GNUC_UNUSED)
{
    const char *seated = rig_show(0), *standing = rig_show(100);
    rig_enrol(ROLE_MANAGER);
    assert_counts(seated, "100 0 0 0");
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_counts(seated, "88 0 0 12");
    assert_counts(standing, "88 0 0 12");
    assert_sound(rig_check_replica(till));
}

static void the_settings_size_the_stock_and_pick_the_next_shows(void **state G_GNUC_UNUSED)
{
    const char *next = rig_show(0);
    rig.now += HOURS(1);
    const char *later = rig_show(0);
    assert_accepted(rig_call(&site_change, "{'allotment_seats':1,'allotment_shows':1}"));
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_counts(next, "99 0 0 1");
    assert_accepted(rig_call(&site_change, "{'allotment_seats':20}"));
    rig_sync(till);
    assert_counts(next, "80 0 0 20");
    assert_counts(later, "100 0 0 0");
}

static void a_stock_of_0_turns_it_off_and_brings_it_back(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_accepted(rig_call(&site_change, "{'allotment_seats':0}"));
    rig_sync(till);
    rig_enrol(ROLE_BOX_OFFICE);
    assert_counts(show, "100 0 0 0");
}

static void tills_together_keep_at_most_a_quarter(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(100);
    for (int i = 0; i < 3; i++)
        rig_enrol(ROLE_BOX_OFFICE);
    assert_in_range(rig_number(rig_query(&show_query, "{'id':'%s'}", show), "allotted"), 24, 25);
}

static void in_a_small_hall_each_till_can_sell_offline(void **state G_GNUC_UNUSED)
{
    RigTill *tills[] = {rig_enrol(ROLE_BOX_OFFICE), rig_enrol(ROLE_BOX_OFFICE)};
    const char *show = rig_show(40);
    for (size_t i = 0; i < G_N_ELEMENTS(tills); i++) {
        rig_sync(tills[i]);
        rig_cut(tills[i]);
        assert_accepted(rig_till_sell(tills[i], show, "'quantity':5"));
    }
}

static void stock_that_was_sold_is_made_up(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    rig_cut(till);
    assert_accepted(rig_till_sell(till, show, "'quantity':8"));
    rig_sync(till);
    assert_counts(show, "80 0 8 12");
}

static void stock_is_recalled_when_the_show_runs_low(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_accepted(rig_sell(show, "'quantity':77"));
    rig_sync(till);
    assert_counts(show, "11 0 77 12");
    assert_accepted(rig_sell(show, "'quantity':5"));
    rig_sync(till);
    rig.now += MINUTES(5);
    rig_sync(till);
    assert_counts(show, "18 0 82 0");
}

static void a_seat_that_someone_wants_is_recalled_and_not_allotted_again(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    const char *seat = rig_seat(rig_own_seat(till, show, 0));
    assert_says(rig_hold(show, seat), "detail", "asked to give way");
    rig_sync(till);
    rig.now += MINUTES(5);
    rig_sync(till);
    assert_accepted(rig_hold(show, seat));
    assert_counts(show, "87 1 0 12");
}

static void stock_recalled_for_a_large_party_stays_back_for_it(void **state G_GNUC_UNUSED)
{
    const char *shows[] = {rig_show(0), rig_show(RIG_SEATS)};
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    for (size_t i = 0; i < G_N_ELEMENTS(shows); i++) {
        assert_says(rig_hold(shows[i], "'quantity':95"), "detail", "kept for tills");
        rig_sync(till);
        rig.now += SECONDS(5);
        rig_sync(till);
        assert_accepted(rig_hold(shows[i], "'quantity':95"));
    }
}

static void a_managers_allotment_is_not_recalled_by_a_buyer(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    assert_refused(rig_hold(show, "'seats':[1]"), "seats_gone");
    assert_accepted(rig_sell(show, "'quantity':98"));
    rig_sync(till);
    assert_counts(show, "0 0 98 2");
}

static void an_order_and_an_allotment_may_have_one_id(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer allotment;
    RigTill *till = rig_till_with(show, "'seats':[1,2]", &allotment);
    Answer hold =
        rig_hold(show, pool_printf(rig.pool, "'seats':[3],'id':'%s'", rig_text(allotment, "id")));
    assert_counts(show, "97 1 0 2");
    assert_accepted(rig_pay(hold));
    assert_refused(rig_sell(show, "'seats':[1]"), "seats_gone");

    hold = rig_hold(show, "'seats':[4]");
    assert_accepted(rig_call(&allotment_create,
                             "{'show':'%s','terminal':'%s','seats':[5],'id':'%s'}", show, till->id,
                             rig_text(hold, "id")));
    assert_counts(show, "95 1 1 3");
    rig_sync(till);
    assert_sound(rig_check_replica(till));
}

static void a_return_follows_the_sales_made_before_it(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer allotment;
    RigTill *till = rig_till_with(show, "'seats':[1,2]", &allotment);
    rig_cut(till);
    assert_accepted(rig_call(&allotment_recall, "{'id':'%s'}", rig_text(allotment, "id")));
    assert_accepted(rig_till_sell(till, show, "'seats':[1]"));
    rig_exchange(till, LANE_PULL);
    assert_refused(rig_sell(show, "'seats':[1]"), "seats_gone");
    rig_sync(till);
    assert_refused(rig_sell(show, "'seats':[1]"), "seats_gone");
    assert_accepted(rig_sell(show, "'seats':[2]"));
    assert_field(rig_inbox(), "items", "[]");
}

static void an_allotment_never_lapses_but_is_returned_after_its_show(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    rig_cut(till);
    rig.now += DAYS(400);
    rig_fire_deadlines(100);
    assert_counts(show, "88 0 0 12");
    assert_accepted(rig_till_sell(till, show, "'quantity':1"));
    rig_sync(till);
    assert_counts(show, "99 0 1 0");
}

static void a_sale_of_own_and_open_seats_gives_back_only_those_it_needs(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    Answer sale = rig_till_sell(till, show, "'seats':[2,3]");
    rig_sync(till);
    assert_field(rig_heard(till, sale), "state", "sold");
    assert_counts(show, "97 0 2 1");
}

static void an_allotment_with_nothing_left_is_closed(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    assert_accepted(rig_till_sell(till, show, "'seats':[1]"));
    rig_till_sell(till, show, "'seats':[2,3]");
    rig_sync(till);
    assert_field(rig_query(&allotments_query, "{}"), "items", "[]");
}

static void a_seat_sold_from_a_revoked_allotment_clashes_in_the_inbox(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer allotment;
    RigTill *till = rig_till_with(show, "'seats':[1,2]", &allotment);
    rig_cut(till);
    Answer sale = rig_till_sell(till, show, "'seats':[1,2]");
    revoke_allotment(allotment);
    Answer rival = rig_sell(show, "'seats':[2]");
    rig_sync(till);
    assert_field(rig_order(sale), "tickets.0.state", "valid");
    assert_field(rig_order(sale), "tickets.1.state", "clash");
    Answer inbox = rig_ask(till, &inbox_query, "{}");
    assert_int_equal(rig_count(inbox, "items"), 1);
    assert_field(inbox, "items.0.kind", "clash");
    assert_says(inbox, "items.0.message", rig_text(rival, "tickets.0.label"));
    assert_sound(rig_check_replica(till));

    assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(sale, "id")));
    assert_counts(show, "99 0 1 0");
    assert_refused(rig_hold(show, "'seats':[2]"), "seats_gone");
}

static void
places_sold_from_a_revoked_allotment_clash_only_past_the_capacity(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(10);
    Answer allotment;
    RigTill *till = rig_till_with(show, "'quantity':4", &allotment);
    rig_cut(till);
    assert_accepted(rig_till_sell(till, show, "'quantity':3"));
    revoke_allotment(allotment);
    assert_accepted(rig_sell(show, "'quantity':9"));
    rig_sync(till);
    assert_counts(show, "0 0 10 0");
    assert_says(rig_inbox(), "items.0.message", "2 tickets more than there is room for");
    assert_sound(rig_check_replica(till));
}

static void a_paid_ticket_outranks_a_hold(void **state G_GNUC_UNUSED)
{
    const char *shows[] = {rig_show(0), rig_show(RIG_SEATS)};
    for (size_t i = 0; i < G_N_ELEMENTS(shows); i++) {
        Answer allotment;
        RigTill *till = rig_till_with(shows[i], "'quantity':2", &allotment);
        Answer earlier = rig_hold(shows[i], "'quantity':98");
        rig_cut(till);
        Answer sale = rig_till_sell(till, shows[i], "'quantity':1");
        revoke_allotment(allotment);
        rig.now++;
        Answer later = rig_hold(shows[i], "'quantity':2");
        rig_sync(till);
        assert_field(rig_order(sale), "tickets.0.state", "valid");
        assert_refused(rig_pay(later), "hold_expired");
        assert_accepted(rig_pay(earlier));
        assert_field(rig_inbox(), "items", "[]");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_till_is_stocked_by_default_and_other_roles_are_not),
        RIG_TEST(the_settings_size_the_stock_and_pick_the_next_shows),
        RIG_TEST(a_stock_of_0_turns_it_off_and_brings_it_back),
        RIG_TEST(tills_together_keep_at_most_a_quarter),
        RIG_TEST(in_a_small_hall_each_till_can_sell_offline),
        RIG_TEST(stock_that_was_sold_is_made_up),
        RIG_TEST(stock_is_recalled_when_the_show_runs_low),
        RIG_TEST(a_seat_that_someone_wants_is_recalled_and_not_allotted_again),
        RIG_TEST(stock_recalled_for_a_large_party_stays_back_for_it),
        RIG_TEST(a_managers_allotment_is_not_recalled_by_a_buyer),
        RIG_TEST(an_order_and_an_allotment_may_have_one_id),
        RIG_TEST(a_return_follows_the_sales_made_before_it),
        RIG_TEST(an_allotment_never_lapses_but_is_returned_after_its_show),
        RIG_TEST(a_sale_of_own_and_open_seats_gives_back_only_those_it_needs),
        RIG_TEST(an_allotment_with_nothing_left_is_closed),
        RIG_TEST(a_seat_sold_from_a_revoked_allotment_clashes_in_the_inbox),
        RIG_TEST(places_sold_from_a_revoked_allotment_clash_only_past_the_capacity),
        RIG_TEST(a_paid_ticket_outranks_a_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
