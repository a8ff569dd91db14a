/* The reports of sales and occupancy. */
#include "takings/sales.h"

#include "takings/occupancy.h"
#include "takings/sheets.h"
#include "takings/shift.h"
#include "tests/support/rig_takings.h"
#include "tests/support/rig_test.h"
#include "tickets/cancel.h"
#include "tickets/exchange.h"

enum { SEEDS = 2, STEPS = 60 };

static void set_time(const char *time)
{
    assert_true(clock_parse(time, &rig.now));
}

static const char *show_at(const char *title, const char *time, int price)
{
    Answer show =
        rig_call(&show_create, "{'title':'%s','starts_at':'%s','price':%d,'capacity':200}", title,
                 time, price);
    assert_accepted(show);
    return rig_text(show, "id");
}

static Answer refund(Answer order)
{
    return rig_call(&order_refund, "{'order':'%s'}", rig_text(order, "id"));
}

static void add_price_list(void)
{
    assert_accepted(rig_call(&price_list_create,
                             "{'name':'Usual','prices':[{'type':'child','price':733}],'fee':55,"
                             "'tax_rate':13500,'tax':'added','is_default':true}"));
}

#define SALES(json) rig_query(&sales_query, json)

static void a_business_day_ends_at_its_hour_across_a_clock_change(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_call(&site_change, "{'timezone':'Europe/Helsinki','day_ends_hour':5}"));
    const char *show = show_at("Faust", "2027-11-05T18:00:00Z", 1000);
    const char *const times[] = {"2027-10-30T04:59:59.999+03:00", "2027-10-30T05:00:00+03:00",
                                 "2027-10-31T04:59:59.999+02:00", "2027-10-31T05:00:00+02:00"};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        set_time(times[i]);
        assert_accepted(rig_sell(show, pool_printf(rig.pool, "'quantity':%d", 1 << i)));
    }
    Answer days = SALES("{'from':'2027-10-29','to':'2027-10-31','by':'day'}");
    assert_field(days, "lines.0.tickets", "1");
    assert_field(days, "lines.1.name", "2027-10-30");
    assert_field(days, "lines.1.tickets", "6");
    assert_field(days, "lines.2.tickets", "8");
    assert_field(SALES("{}"), "from", "2027-10-31");
    rig.now--;
    assert_field(SALES("{}"), "from", "2027-10-30");
}

static void a_refund_counts_on_its_own_day_or_on_the_shows(void **state G_GNUC_UNUSED)
{
    add_price_list();
    const char *show = show_at("Faust", "2027-06-05T18:00:00Z", 1000);
    set_time("2027-06-01T12:00:00Z");
    Answer order = rig_sell(show, "'quantity':1");
    assert_accepted(rig_sell(show, "'quantity':1,'types':['child']"));
    set_time("2027-06-02T12:00:00Z");
    assert_accepted(refund(order));
    assert_field(SALES("{'from':'2027-06-01'}"), "net", "2091");
    assert_field(SALES("{'to':'2027-06-02'}"), "net", "-1197");
    assert_field(SALES("{'to':'2027-06-02'}"), "tax", "-142");
    assert_field(SALES("{'from':'2027-06-01','date':'show'}"), "gross", "0");
    Answer played = SALES("{'from':'2027-06-05','date':'show','by':'type'}");
    assert_field(played, "lines.0.name", "child");
    assert_field(played, "lines.0.net", "894");
    assert_field(played, "lines.1.refunds", "1197");
    assert_field(played, "fees", "55");
    Answer houses = rig_query(&occupancy_query, "{'from':'2027-06-05'}");
    assert_field(houses, "shows.0.sold", "1");
    assert_field(houses, "capacity", "200");
}

static void shows_of_one_film_share_a_line_and_split_tenders_do_not(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_sell(rig_show(0), "'quantity':1"));
    assert_accepted(rig_call(&order_sell,
                             "{'show':'%s','quantity':1,'payments':[{'tender':'cash','amount':250},"
                             "{'tender':'card','amount':1000}]}",
                             rig_show(10)));
    assert_int_equal(rig_count(SALES("{'by':'show'}"), "lines"), 2);
    assert_field(SALES("{'by':'film'}"), "lines.0.tickets", "2");
    assert_field(SALES("{'by':'tender'}"), "lines.0.net", "1500");
    assert_field(SALES("{'by':'tender'}"), "lines.1.name", "card");

    rig_db_execute(rig.path, "UPDATE shows SET production = NULL, title = CAST(capacity AS text)");
    assert_int_equal(rig_count(SALES("{'by':'film'}"), "lines"), 2);
    rig_db_execute(rig.path, "UPDATE shows SET production = (SELECT id FROM halls)");
    assert_field(SALES("{'by':'film'}"), "lines.0.tickets", "2");
    rig_db_execute(rig.path, "UPDATE shows SET production = NULL");

    rig_db_execute(rig.path, "UPDATE payments SET amount = 999 WHERE tender = 'card'");
    assert_field(SALES("{'by':'tender'}"), "lines.2.name", "unmatched");
    assert_non_null(rig_check_takings());
    rig_db_execute(rig.path, "UPDATE payments SET amount = 1000 WHERE tender = 'card'");
}

static void a_till_is_named_until_it_has_reported(void **state G_GNUC_UNUSED)
{
    set_time("2027-06-01T12:00:00Z");
    rig_show(0);
    RigTill *silent = rig_enrol(ROLE_BOX_OFFICE), *done = rig_enrol(ROLE_BOX_OFFICE);
    rig_enrol(ROLE_MANAGER);
    rig_enrol(ROLE_DOOR);
    assert_int_equal(rig_count(SALES("{}"), "unreported"), 0);
    assert_accepted(rig_do(done, &shift_open, "{'opening_float':0}"));
    rig_sync(done);
    assert_field(SALES("{}"), "unreported.0.shift_open", "true");
    assert_accepted(rig_do(done, &shift_close, "{'counted':0}"));
    rig_sync(done);

    set_time("2027-06-02T12:00:00Z");
    assert_int_equal(rig_count(SALES("{'from':'2027-05-31'}"), "unreported"), 0);
    assert_int_equal(rig_count(SALES("{'from':'2027-06-01'}"), "unreported"), 1);
    assert_says(rig_query(&sheets_sales_query, "{'from':'2027-06-01'}"), "",
                "Till 1 has not reported since Tue 1 Jun");
    rig_sync(silent);
    assert_int_equal(rig_count(SALES("{'from':'2027-06-01'}"), "unreported"), 0);
}

static void csv_has_major_units_and_no_formula(void **state G_GNUC_UNUSED)
{
    set_time("2027-06-01T12:00:00Z");
    Answer order = rig_sell(show_at("=1+1", "2027-06-05T18:00:00Z", 1005), "'quantity':1");
    rig.now += DAYS(1);
    assert_accepted(refund(order));
    assert_string_equal(rig_query(&sheets_sales_query, "{}").verdict.body,
                        "\uFEFFname,tickets,refunded,gross,refunds,net,tax,fees\n"
                        "\"'=1+1\",0,1,0.00,10.05,-10.05,0.00,0.00");
}

static void bad_dates_are_refused(void **state G_GNUC_UNUSED)
{
    assert_says(SALES("{'from':'2027-02-30'}"), "detail", "is not a day");
    assert_says(SALES("{'from':'2027-02-02','to':'2027-02-01'}"), "detail", "before the first");
    assert_says(SALES("{'from':'2027-01-01','to':'2028-01-02'}"), "detail", "366 days");
    assert_field(SALES("{'from':'1970-01-01'}"), "net", "0");
    assert_field(SALES("{'from':'9999-12-30'}"), "net", "0");
}

static int roll(int sides)
{
    return g_rand_int_range(rig.random, 0, sides);
}

static void trade_at_random(RigTill *till, const char *show, GPtrArray *orders)
{
    static const char *const terms[] = {"", ",'types':['child']", ",'types':['comp']",
                                        ",'discount':99"};
    const char *order = pool_text(rig.pool, id_text(store_new_id(rig.server)).text);
    int quantity = 1 + roll(3);
    const char *tender = roll(2) ? "cash" : "card";
    const char *sale =
        pool_printf(rig.pool, "{'id':'%s','show':'%s','quantity':%d,'tender':'%s'%s}", order, show,
                    quantity, tender, terms[roll(G_N_ELEMENTS(terms))]);
    g_ptr_array_add(orders, (void *)order);
    const char *earlier = orders->pdata[orders->len - 1 - (guint)roll(MIN((int)orders->len, 8))];
    switch (roll(9)) {
    case 0:
        rig_call(&order_refund, "{'order':'%s'}", earlier);
        break;
    case 1:
        rig_sync(till);
        if (!verdict_is_accepted(rig_do(till, &shift_open, "{'opening_float':5}").verdict))
            rig_do(till, &shift_close, "{'counted':5}");
        break;
    case 2:
        rig_cut(till);
        rig_do(till, &order_sell, "%s", sale);
        if (!roll(3))
            rig_do(till, &order_void, "{'order':'%s'}", order);
        break;
    case 3:
        rig_sync(till);
        rig_do(till, &order_sell, "%s", sale);
        rig_sync(till);
        break;
    case 4:
    case 5:
        rig_call(&order_exchange, "{'id':'%s','order':'%s','show':'%s','tender':'%s'}", order,
                 earlier, show, tender);
        break;
    default:
        assert_accepted(rig_call(&order_sell, "%s", sale));
    }
}

static void every_grouping_adds_up_to_the_orders(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        rig_open(seed);
        add_price_list();
        g_autoptr(GPtrArray) orders = g_ptr_array_new();
        const char *shows[] = {rig_show(0), rig_show(200)};
        RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
        for (int step = 0; step < STEPS; step++) {
            rig.now += roll(HOURS(2));
            shows[0] = step % 15 ? shows[0] : rig_show(0);
            trade_at_random(till, shows[roll(2)], orders);
        }
        rig_sync(till);
        assert_accepted(rig_call(&show_cancel, "{'show':'%s'}", shows[1]));
        rig_fire_deadlines(STEPS);
        rig.now += DAYS(1);
        for (guint i = 0; i < orders->len; i += 2)
            rig_call(&order_pay_out, "{'order':'%s'}", (char *)orders->pdata[i]);
        rig_sync(till);
        assert_sound(rig_check_takings());
        const char *all = "{'from':'2026-12-25','to':'2027-12-01','by':'tender'}";
        assert_says(rig_query(&sales_query, "%s", all), "lines", "exchange");
        assert_says(rig_query(&sales_query, "%s", all), "lines", "owed");
        assert_field(rig_ask(till, &sales_query, "%s", all), "lines",
                     rig_text(rig_query(&sales_query, "%s", all), "lines"));
        rig_close();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_business_day_ends_at_its_hour_across_a_clock_change),
        RIG_TEST(a_refund_counts_on_its_own_day_or_on_the_shows),
        RIG_TEST(shows_of_one_film_share_a_line_and_split_tenders_do_not),
        RIG_TEST(a_till_is_named_until_it_has_reported),
        RIG_TEST(csv_has_major_units_and_no_formula),
        RIG_TEST(bad_dates_are_refused),
        cmocka_unit_test(every_grouping_adds_up_to_the_orders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
