/* Where sales, shifts, the programme and the door meet. A ticket costs 12.50. */
#include "catalogue/catalogue.h"
#include "door/scan.h"
#include "site/audit.h"
#include "site/terminal.h"
#include "takings/cashup.h"
#include "tests/support/rig_file.h"
#include "tests/support/rig_test.h"
#include "tickets/hall.h"

#define SCHEDULE "title,screen,starts at,price\n"

static Answer shifts(void)
{
    return rig_query(&cashups_query, "{}");
}

static RigTill *offline_in_a_shift(const char *show)
{
    RigTill *till = rig_till_with(show, "'quantity':4", NULL);
    assert_accepted(rig_do(till, &shift_open, "{'opening_float':1000}"));
    rig_sync(till);
    rig_cut(till);
    rig.now += MINUTES(1);
    return till;
}

static void force_close(const char *more)
{
    rig.now += MINUTES(1);
    assert_accepted(
        rig_call(&shift_force, "{'id':'%s'%s}", rig_text(shifts(), "shifts.0.id"), more));
    rig.now += MINUTES(1);
}

static void sell_and_void(RigTill *till, const char *show)
{
    Answer sale = rig_till_sell(till, show, "'quantity':1");
    assert_accepted(rig_do(till, &order_void, "{'order':'%s'}", rig_text(sale, "id")));
}

static void a_void_made_before_a_forced_close_is_in_that_shift(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = offline_in_a_shift(show);
    sell_and_void(till, show);
    force_close(",'counted':1000");
    rig_sync(till);
    assert_field(shifts(), "shifts.0.variance", "0");
    assert_int_equal(rig_count(shifts(), "shifts"), 1);
}

static void a_tills_own_count_covers_its_sales_since_a_forced_close(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = offline_in_a_shift(show);
    force_close("");
    assert_accepted(rig_till_sell(till, show, "'quantity':2"));
    assert_accepted(rig_sell(show, "'quantity':1"));
    assert_field(rig_do(till, &shift_close, "{'counted':3500}"), "variance", "0");
    rig_sync(till);
    assert_field(shifts(), "shifts.0.variance", "0");
    assert_field(shifts(), "shifts.1.cash_sales", "1250");
    assert_sound(rig_check_replica(till));
}

static size_t audited(const char *action)
{
    return rig_count(rig_query(&audit_query, "{'search':'%s'}", action), "items");
}

static void offline_favours_are_audited_at_a_site_without_staff(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = offline_in_a_shift(show);
    sell_and_void(till, show);
    assert_accepted(rig_till_sell(till, show, "'quantity':1,'types':['comp']"));
    assert_accepted(rig_do(till, &shift_pay_out, "{'amount':100,'reason':'Safe'}"));
    rig_sync(till);
    assert_int_equal(audited("order.void"), 1);
    assert_int_equal(audited("order.record"), 1);
    assert_int_equal(audited("shift.pay_out"), 1);
}

static void a_show_with_a_paid_ticket_that_clashes_is_not_deleted(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer allotment;
    RigTill *till = rig_till_with(show, "'seats':[1]", &allotment);
    rig_cut(till);
    Answer clash = rig_till_sell(till, show, "'seats':[1]");
    assert_accepted(rig_call(&allotment_revoke, "{'id':'%s'}", rig_text(allotment, "id")));
    Answer valid = rig_sell(show, "'seats':[1]");
    rig_sync(till);
    assert_field(rig_order(clash), "tickets.0.state", "clash");
    assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(valid, "id")));
    assert_refused(rig_call(&show_delete, "{'id':'%s'}", show), "seats_sold");
}

static void a_schedule_does_not_bring_back_shows_that_moved_or_went(void **state G_GNUC_UNUSED)
{
    static const char csv[] = SCHEDULE "Up,Attic,2040-03-05 19:00,9\nUp,Attic,2040-03-06 19:00,9\n"
                                       "Up,Attic,2040-03-07 19:00,9\nUp,Attic,2040-03-08 19:00,9\n";
    static const char plan[] = "row,start,end\nA,1,8\n";
    const char *attic = rig_text(rig_import(&hall_create, "{'name':'Attic'}", plan), "id");
    assert_field(rig_import(&schedule_import, "{}", csv), "count", "4");
    Answer shows = rig_query(&shows_query, "{}");
    assert_accepted(rig_call(&show_reschedule, "{'id':'%s','starts_at':'2040-03-01T19:00:00Z'}",
                             rig_text(shows, "items.0.id")));
    assert_accepted(rig_call(&show_delete, "{'id':'%s'}", rig_text(shows, "items.1.id")));
    assert_accepted(
        rig_call(&show_change, "{'id':'%s','hall':'%s'}", rig_text(shows, "items.2.id"), rig.hall));
    assert_accepted(rig_import(&hall_replan, pool_printf(rig.pool, "{'id':'%s'}", attic), plan));

    Answer again = rig_import(&schedule_import, "{}", csv);
    assert_field(again, "count", "0");
    assert_field(again, "skipped", "4");
    assert_says(again, "warnings", "are not made again: 3.");
}

static void
a_reservation_is_released_as_long_before_a_show_that_has_moved(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer reserved = rig_hold(show, "'quantity':2,'name':'Kim','until':'2027-03-02T11:30:00Z'");
    Answer held = rig_hold(show, "'quantity':1,'name':'Aho'");
    assert_accepted(
        rig_call(&show_reschedule, "{'id':'%s','starts_at':'2027-03-09T12:00:00Z'}", show));
    assert_field(rig_order(reserved), "expires_at", "2027-03-09T11:30:00.000Z");
    assert_field(rig_order(held), "expires_at", rig_text(held, "expires_at"));
    assert_accepted(
        rig_call(&show_reschedule, "{'id':'%s','starts_at':'2027-03-01T12:20:00Z'}", show));
    assert_field(rig_order(reserved), "expires_at", "2027-03-01T12:08:00.000Z");
    assert_accepted(rig_pay(reserved));
}

static void the_audit_names_shows_counts_and_amounts(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer sale = rig_sell(show, "'quantity':2");
    rig_call(&order_refund, "{'order':'%s','tickets':['%s']}", rig_text(sale, "id"),
             rig_text(sale, "tickets.0.code"));
    rig_hold(show, "'quantity':2,'types':['comp']");
    rig_call(&show_change, "{'id':'%s','price':100}", show);
    rig_call(&show_reschedule, "{'id':'%s','starts_at':'2040-03-01T19:00:00Z'}", show);
    rig_call(&show_repeat, "{'id':'%s','weeks':2}", show);
    rig_import(&hall_create, "{'name':'Attic','dry_run':true}", "row,seat\nA,1\n");
    RigTill *till = offline_in_a_shift(show);
    rig_do(till, &shift_pay_out, "{'amount':100,'reason':'Safe'}");
    rig_sync(till);
    static const char *const words[] = {"The refund of 1 ticket in the order (",
                                        "2 places with a comp for ",
                                        "to start on Thu 1 Mar ",
                                        "for 2 weeks",
                                        "A dry run of the hall Attic",
                                        "1.00 EUR paid out (Safe)"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        assert_says(rig_query(&audit_query, "{}"), "items", words[i]);
}

static void a_schedule_warns_when_a_price_list_overrides_its_price(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_call(&price_list_create, "{'name':'Usual','is_default':true,"
                                                 "'prices':[{'type':'adult','price':1350}]}"));
    Answer done = rig_import(&schedule_import, "{}", SCHEDULE "Up,Main,2040-03-05 19:00,12.50\n");
    assert_says(done, "preview.0", "13.50");
    assert_says(done, "warnings", "applies instead: 1.");
}

static void a_revoked_till_cannot_sign_a_reprint(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    rig.now += DAYS(1);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    Ticket copy = {.issue = 9};
    id_parse(rig_text(rig_sell(show, "'quantity':1"), "tickets.0.id"), &copy.row.id);
    id_parse(show, &copy.show);
    assert_accepted(rig_call(&terminal_revoke, "{'id':'%s'}", till->id));
    Store *store = till->replica.store;
    store_begin(store, DB_READ);
    const char *qr = pool_text(rig.pool, qr_sign(store_txn(store, RIG_SITE), &copy));
    rig_end(store);
    assert_refused(rig_call(&ticket_scan, "{'code':'%s'}", qr), "not_a_ticket");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_void_made_before_a_forced_close_is_in_that_shift),
        RIG_TEST(a_tills_own_count_covers_its_sales_since_a_forced_close),
        RIG_TEST(offline_favours_are_audited_at_a_site_without_staff),
        RIG_TEST(a_show_with_a_paid_ticket_that_clashes_is_not_deleted),
        RIG_TEST(a_schedule_does_not_bring_back_shows_that_moved_or_went),
        RIG_TEST(a_reservation_is_released_as_long_before_a_show_that_has_moved),
        RIG_TEST(the_audit_names_shows_counts_and_amounts),
        RIG_TEST(a_schedule_warns_when_a_price_list_overrides_its_price),
        RIG_TEST(a_revoked_till_cannot_sign_a_reprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
