/* What is finished leaves the replicas, whole, and only once nobody needs it. */
#include "auction/statement.h"
#include "catalogue/catalogue.h"
#include "site/audit.h"
#include "site/pause.h"
#include "sync/registry.h"
#include "sync/stay.h"
#include "takings/cashup.h"
#include "takings/sales.h"
#include "tests/support/rig_auction.h"
#include "tests/support/rig_waitlist.h"
#include "tickets/cancel.h"
#include "tickets/find.h"
#include "tickets/words.h"
#include "waitlist/report.h"

static const Time long_enough = DAYS(65);

static size_t rows(RigTill *till, const Table *table)
{
    size_t count =
        txn_list(replica_begin(&till->replica, DB_READ), (Scan){.index = &table->changes}).count;
    rig_end(till->replica.store);
    return count;
}

/* Shows, orders, tickets, payments and words. */
static const char *holdings(RigTill *till)
{
    return pool_printf(rig.pool, "%zu %zu %zu %zu %zu", rows(till, &show_table),
                       rows(till, &order_table), rows(till, &ticket_table),
                       rows(till, &payment_table), rows(till, &word_table));
}

static const char *synced(RigTill *till)
{
    rig_sync(till);
    assert_sound(rig_check_replica(till));
    return holdings(till);
}

/* Of a till that follows along, and of a first copy. */
#define assert_holds(till, counts)                                                                 \
    do {                                                                                           \
        assert_string_equal(synced(till), counts);                                                 \
        assert_string_equal(synced(rig_enrol(ROLE_MANAGER)), counts);                              \
    } while (0)

/* With two orders of two tickets each. */
static const char *sold_show(Answer *first)
{
    assert_accepted(rig_call(&site_change, "{'allotment_seats':0}"));
    const char *show = rig_show(0);
    *first = rig_sell(show, "'seats':[0,1],'name':'Ada'");
    assert_accepted(rig_sell(show, "'seats':[2,3],'name':'Bo'"));
    return show;
}

static void every_pulled_table_says_how_long_it_stays(void **state G_GNUC_UNUSED)
{
    for (const Table *const *table = registry_pulled_tables(); *table; table++) {
        const Stay *stay = stays;
        while (stay->table && stay->table != *table)
            stay++;
        if (!stay->always && !stay->last_use && !stay->with.table)
            fail_msg("sync/stay.c says nothing of \"%s\"", (*table)->name);
        assert_true(!stay->with.table || stay_of(stay->with.table) < stay);
    }
}

static void a_finished_show_leaves_every_role_and_stays_on_the_server(void **state G_GNUC_UNUSED)
{
    Answer sale;
    sold_show(&sale);
    RigTill *till = rig_enrol(ROLE_MANAGER), *door = rig_enrol(ROLE_DOOR);
    RigTill *kiosk = rig_enrol(ROLE_KIOSK);
    rig.now += DAYS(62);
    assert_holds(till, "1 2 4 2 2");
    rig.now += DAYS(3);
    assert_holds(till, "0 0 0 0 0");
    assert_string_equal(synced(door), "0 0 0 0 0");
    assert_string_equal(synced(kiosk), "0 0 0 0 0");
    assert_field(rig_order(sale), "state", "sold");
}

static void a_late_refund_brings_its_whole_order_and_no_other(void **state G_GNUC_UNUSED)
{
    Answer sale;
    const char *show = sold_show(&sale);
    RigTill *till = rig_enrol(ROLE_MANAGER), *door = rig_enrol(ROLE_DOOR);
    rig.now += long_enough;
    rig.page_rows = 1;
    rig_sync(till);
    assert_accepted(rig_call(&order_refund, "{'order':'%s','tickets':['%s']}", rig_text(sale, "id"),
                             rig_text(sale, "tickets.0.id")));
    assert_holds(till, "1 1 2 2 1");
    assert_string_equal(synced(door), "0 0 0 0 0");
    assert_field(rig_ask(till, &sales_query, "{}"), "lines",
                 rig_text(rig_query(&sales_query, "{}"), "lines"));
    assert_refused(rig_ask(till, &show_seats_query, "{'id':'%s'}", show), "not_kept");
    rig.now += long_enough;
    assert_holds(till, "0 0 0 0 0");
}

static void an_old_row_that_changes_and_is_not_in_use_stays_away(void **state G_GNUC_UNUSED)
{
    Answer sale;
    sold_show(&sale);
    RigTill *till = rig_enrol(ROLE_MANAGER);
    rig.now += long_enough;
    rig_sync(till);
    assert_accepted(rig_call(registry_mutation("order.edit"), "{'order':'%s','name':'Cy'}",
                             rig_text(sale, "id")));
    assert_holds(till, "0 0 0 0 0");
}

static void a_show_that_sold_nothing_takes_its_released_holds_along(void **state G_GNUC_UNUSED)
{
    Answer allotment;
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_MANAGER);
    rig_till_with(show, "'seats':[1]", &allotment);
    assert_accepted(
        rig_call(&order_release, "{'order':'%s'}", rig_text(rig_hold(show, "'seats':[2]"), "id")));
    rig.now += long_enough;
    assert_holds(till, "1 1 0 0 0");
    assert_accepted(rig_call(&allotment_revoke, "{'id':'%s'}", rig_text(allotment, "id")));
    assert_holds(till, "0 0 0 0 0");
}

static void a_show_that_is_put_off_or_a_longer_setting_brings_rows_back(void **state G_GNUC_UNUSED)
{
    Answer sale;
    const char *show = sold_show(&sale);
    RigTill *till = rig_enrol(ROLE_MANAGER);
    rig.now += long_enough;
    rig_sync(till);
    assert_accepted(rig_call(&site_change, "{'replica_days':90}"));
    assert_holds(till, "1 2 4 2 2");
    assert_accepted(rig_call(&site_change, "{'replica_days':30}"));
    assert_holds(till, "0 0 0 0 0");
    assert_accepted(rig_call(&show_reschedule, "{'id':'%s','starts_at':'%s'}", show,
                             rig_time(rig.now + DAYS(1))));
    assert_holds(till, "1 2 4 2 2");
    assert_int_equal(rows(till, &pause_table) + rows(till, &inbox_table), 0);
}

static void money_owed_stays_until_long_after_it_is_paid_out(void **state G_GNUC_UNUSED)
{
    Answer sale;
    assert_accepted(rig_call(&show_cancel, "{'show':'%s'}", sold_show(&sale)));
    rig_pass(MINUTES(1));
    assert_accepted(rig_call(&order_pay_out, "{'order':'%s'}", rig_text(sale, "id")));
    RigTill *till = rig_enrol(ROLE_MANAGER);
    rig.now += long_enough;
    assert_holds(till, "1 1 2 2 1");
    assert_field(rig_ask(till, &orders_query, "{'q':'bo'}"), "items.0.owed",
                 rig_text(sale, "total"));
}

static void an_open_shift_keeps_its_takings(void **state G_GNUC_UNUSED)
{
    Answer sale;
    const char *show = sold_show(&sale);
    RigTill *till = rig_enrol(ROLE_MANAGER);
    assert_accepted(rig_do(till, &shift_open, "{'opening_float':0}"));
    rig_till_sell(till, show, "'seats':[8,9]");
    rig_sync(till);
    rig.now += long_enough;
    assert_holds(till, "1 1 2 1 0");
    assert_field(rig_ask(till, &cashups_query, "{}"), "shifts.0.expected", rig_text(sale, "total"));
}

static void nothing_leaves_by_a_tills_clock_or_under_its_queue(void **state G_GNUC_UNUSED)
{
    Answer sale;
    sold_show(&sale);
    RigTill *till = rig_enrol(ROLE_MANAGER);
    rig.now += long_enough;
    rig_stay_cut(till, HOURS(4));
    assert_accepted(rig_do(till, registry_mutation("order.edit"), "{'order':'%s','name':'Cy'}",
                           rig_text(sale, "id")));
    rig_exchange(till, LANE_PULL);
    assert_string_equal(holdings(till), "1 2 4 2 2");
    assert_holds(till, "0 0 0 0 0");
    assert_field(rig_order(sale), "name", "Cy");
}

static void old_nights_and_lots_leave_and_their_reports_say_so(void **state G_GNUC_UNUSED)
{
    const char *day = pool_adopt(rig.pool, clock_local(rig.now, "UTC", "%F"));
    rig_join(NULL, "Ann", 2);
    RigBidder bidder = rig_bidder("Bob");
    assert_accepted(rig_bid(rig_lot(100, ""), bidder, 100));
    rig_pass(DAYS(2));
    RigTill *till = rig_enrol(ROLE_MANAGER);
    assert_int_equal(rows(till, &party_table) + rows(till, &bid_table), 2);
    assert_accepted(rig_ask(till, &statement_query, "{'id':'%s'}", bidder.id));
    rig.now += long_enough;
    rig_lot(100, "");
    synced(till);
    assert_int_equal(rows(till, &party_table) + rows(till, &bid_table), 0);
    assert_int_equal(rows(till, &lot_table), 1);
    assert_says(rig_ask(till, &report_query, "{'date':'%s'}", day), "detail",
                "/v1/sites/kino/night");
    assert_refused(rig_ask(till, &sales_query, "{'from':'%s'}", day), "not_kept");
    assert_refused(rig_ask(till, &statement_query, "{'id':'%s'}", bidder.id), "not_kept");
    assert_refused(rig_ask(till, &results_csv_query, "{}"), "not_kept");
    assert_refused(rig_ask(till, &audit_csv_query, "{}"), "not_kept");
    assert_non_null(strstr(rig_text(rig_ask(till, &audit_query, "{}"), "detail"), "\"since\""));
    assert_field(rig_query(&statement_query, "{'id':'%s'}", bidder.id), "total", "100");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pulled_table_says_how_long_it_stays),
        RIG_TEST(a_finished_show_leaves_every_role_and_stays_on_the_server),
        RIG_TEST(a_late_refund_brings_its_whole_order_and_no_other),
        RIG_TEST(an_old_row_that_changes_and_is_not_in_use_stays_away),
        RIG_TEST(a_show_that_sold_nothing_takes_its_released_holds_along),
        RIG_TEST(a_show_that_is_put_off_or_a_longer_setting_brings_rows_back),
        RIG_TEST(money_owed_stays_until_long_after_it_is_paid_out),
        RIG_TEST(an_open_shift_keeps_its_takings),
        RIG_TEST(nothing_leaves_by_a_tills_clock_or_under_its_queue),
        RIG_TEXTING_TEST(old_nights_and_lots_leave_and_their_reports_say_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
