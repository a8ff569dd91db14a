/* What tickets cost, and how they are paid for. */
#include "site/staff.h"
#include "tests/support/rig_prices.h"
#include "tests/support/rig_test.h"
#include "tickets/release_time.h"

#include <inttypes.h>

#define GRID                                                                                       \
    "'prices':[{'category':'a+','type':'adult','price':2000},{'type':'Child','price':600},"        \
    "{'category':'A+','type':'child','price':900},{'category':'A','type':'senior','price':700},"   \
    "{'category':'standing','type':'adult','price':500}]"

static const char *list_id, *hall;

/* Adults cost 1000 where the list does not say. */
static const char *priced_show(const char *members)
{
    Answer list = rig_call(&price_list_create, "{'name':'Evening',%s}", members);
    assert_accepted(list);
    list_id = rig_text(list, "id");
    hall = rig_mixed_hall(40);
    return rig_text(rig_call(&show_create,
                             "{'title':'Hamlet','starts_at':'2027-03-02T19:00:00Z','price':1000,"
                             "'hall':'%s','price_list':'%s'}",
                             hall, list_id),
                    "id");
}

static void change_list(const char *members)
{
    assert_accepted(
        rig_call(&price_list_change, "{'id':'%s','name':'Evening',%s}", list_id, members));
}

static const char *of_each(Answer answer, const char *list, const char *member)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < rig_count(answer, list); i++)
        g_string_append_printf(
            text, "%s%s", i ? " " : "",
            rig_text(answer, pool_printf(rig.pool, "%s.%zu.%s", list, i, member)));
    return pool_adopt(rig.pool, g_string_free(text, FALSE));
}

/* A dotted capital I becomes two characters, and a till's sale of a longer type is not recorded. */
static void a_type_must_fit_in_small_letters_too(void **state G_GNUC_UNUSED)
{
    assert_says(
        rig_call(&price_list_create, "{'name':'All','prices':[{'type':'İ%039d','price':1}]}", 0),
        "detail", "too long");
}

static void a_price_goes_by_category_and_type(void **state G_GNUC_UNUSED)
{
    const char *show = priced_show(GRID);
    Answer sale = rig_sell(
        show, "'seats':[0,1,20,21],'standing':2,'types':['adult','CHILD','adult','child','child']");
    assert_string_equal(of_each(sale, "tickets", "price"), "2000 900 1000 600 600 500");
    assert_string_equal(of_each(sale, "tickets", "type"), "adult child adult child child adult");
    assert_string_equal(of_each(sale, "tickets", "category"), "A+ A+ A A Standing Standing");
    assert_field(sale, "total", "5600");
    assert_says(rig_sell(show, "'seats':[2],'types':['senior']"), "detail",
                "no \"senior\" price in A+");
    assert_says(rig_sell(show, "'seats':[2],'types':['adult','adult']"), "detail",
                "more \"types\" than tickets");
}

static void a_list_refuses_doubled_and_comp_prices(void **state G_GNUC_UNUSED)
{
    static const char *const wrong[] = {"{'type':'Comp','price':1}",
                                        "{'type':'child','price':1},{'type':'Child ','price':2}"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_refused(rig_call(&price_list_create, "{'name':'x','prices':[%s]}", wrong[i]),
                       reason_invalid.code);
    priced_show("'prices':[{'category':'A','type':'adult','price':1},"
                "{'category':'A+','type':'adult','price':2}]");
}

static void a_fee_is_taxed_and_spares_free_tickets(void **state G_GNUC_UNUSED)
{
    const char *show = priced_show("'fee':150,'tax_rate':8875,'tax':'added'");
    Answer sale = rig_sell(show, "'seats':[1,2],'types':['adult','comp']");
    assert_string_equal(of_each(sale, "tickets", "price"), "1252 0");
    assert_string_equal(of_each(sale, "tickets", "tax"), "102 0");
    assert_string_equal(of_each(sale, "tickets", "fee"), "150 0");
    change_list("'fee':150,'tax_rate':25500");
    sale = rig_sell(show, "'seats':[3],'discount':150");
    assert_field(sale, "total", "1000");
    assert_field(sale, "tickets.0.tax", "203");
}

/* The tax is judged by its distance from the exact fraction, and not worked out again. */
static void tax_is_the_nearest_minor_unit_with_halves_up(void **state G_GNUC_UNUSED)
{
    const char *show = priced_show("'fee':0");
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    static const int32_t scales[] = {20, 2000, 200000, 2000000000};
    int halves = 0;
    for (int i = 0; i < 120; i++) {
        int64_t price = i ? g_rand_int_range(random, 1, scales[i % 4]) : MONEY_MAX_PRICE,
                fee = g_rand_int_range(random, 0, 3) * (price / 9),
                rate = i % 3   ? g_rand_int_range(random, 0, 100001)
                       : i % 2 ? 50000
                               : 100000;
        bool added = g_rand_boolean(random);
        change_list(pool_printf(rig.pool,
                                "'prices':[{'type':'adult','price':%" PRId64 "}],'fee':%" PRId64
                                ",'tax_rate':%" PRId64 ",'tax':'%s'",
                                price, fee, rate, added ? "added" : "included"));
        Answer held = rig_hold(show, "'quantity':3");
        int64_t tax = rig_number(held, "lines.0.tax"), base = 100000 + (added ? 0 : rate),
                twice_error = 2 * (tax * base - (price + fee) * rate);
        assert_true(-base < twice_error && twice_error <= base);
        halves += twice_error == base;
        assert_int_equal(rig_number(held, "total"), 3 * (price + fee + (added ? tax : 0)));
        rig.now += MINUTES(8);
    }
    assert_true(halves > 0);
}

/* At a site of its own, since a site's currency never changes. */
static Answer at_site(const char *site, const MutationType *type, const char *json)
{
    Mutation *mutation = rig_mutation(type, "%s", json);
    mutation->site = site;
    return rig_run(mutation);
}

static void yen_euros_and_dinars_are_sold_and_refunded_exactly(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][3] = {{"tokyo", "JPY", "total is 9899 JPY"},
                                           {"paris", "EUR", "total is 98.99 EUR"},
                                           {"kuwait", "KWD", "total is 9.899 KWD"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *site = cases[i][0];
        assert_accepted(
            at_site(site, &site_create,
                    pool_printf(rig.pool, "{'id':'%s','name':'x','timezone':'UTC','currency':'%s'}",
                                site, cases[i][1])));
        at_site(site, &price_list_create, "{'name':'x','tax_rate':10000,'is_default':true}");
        const char *show = rig_text(
            at_site(site, &show_create,
                    "{'title':'Ran','starts_at':'2027-03-02T19:00:00Z','price':9899,'capacity':9}"),
            "id");
        const char *wish = pool_printf(rig.pool, "{'show':'%s','quantity':1,", show);
        assert_says(
            at_site(site, &order_sell,
                    pool_printf(rig.pool, "%s'payments':[{'tender':'cash','amount':99}]}", wish)),
            "detail", cases[i][2]);
        Answer sale = at_site(site, &order_sell, pool_printf(rig.pool, "%s'tender':'cash'}", wish));
        assert_field(sale, "tickets.0.tax", "900");
        Answer back = at_site(site, &order_refund,
                              pool_printf(rig.pool, "{'order':'%s'}", rig_text(sale, "id")));
        const char *amounts = of_each(back, "payments", "amount");
        assert_true(g_str_equal(amounts, "9899 -9899") || g_str_equal(amounts, "-9899 9899"));
    }
}

static Answer pay(Answer order, const char *payments)
{
    return rig_call(&order_pay, "{'order':'%s','payments':[%s]}", rig_text(order, "id"), payments);
}

static void a_split_must_add_up_and_hold_no_card_number(void **state G_GNUC_UNUSED)
{
    Answer held = rig_hold(priced_show(GRID), "'seats':[0]");
    assert_says(pay(held, "{'tender':'cash','amount':1999}"), "detail", "add up to 19.99 EUR");
    assert_says(pay(held, "{'tender':'cash','amount':2001}"), "detail", "add up to 20.01 EUR");
    assert_says(pay(held, ""), "detail", "Give either");
    assert_says(pay(held, "{'tender':'card','amount':2000,'reference':'4242 4242 4242 4242'}"),
                "detail", "card's number");
    Answer sale = pay(
        held, "{'tender':'cash','amount':500},{'tender':'card','amount':1500,'reference':'71'}");
    assert_field(sale, "tender", "split");
    assert_string_equal(of_each(sale, "payments", "amount"), "500 1500");
    assert_field(sale, "payments.1.reference", "71");
}

static void a_hold_keeps_the_prices_that_it_was_given(void **state G_GNUC_UNUSED)
{
    const char *show = priced_show(GRID);
    Answer held = rig_hold(show, "'seats':[0,1],'types':['child']");
    change_list("'fee':100");
    assert_string_equal(of_each(rig_pay(held), "tickets", "price"), "900 2000");
    assert_field(rig_sell(show, "'seats':[2]"), "total", "1100");
}

static void an_offline_sale_stands_at_the_prices_that_the_till_knew(void **state G_GNUC_UNUSED)
{
    const char *show = priced_show(GRID ",'fee':50,'tax_rate':10000");
    RigTill *till = rig_till_with(show, "'seats':[0,20,21]", NULL);
    rig_cut(till);
    change_list("'fee':300");
    Answer sale = rig_do(till, &order_sell,
                         "{'show':'%s','seats':[0,20],'types':['adult','child'],'payments':["
                         "{'tender':'card','amount':2000},{'tender':'cash','amount':700}]}",
                         show);
    assert_int_equal(sale.kind, ANSWER_QUEUED);
    rig.now += MINUTES(1);
    rig_sync(till);
    Answer stored = rig_order(sale);
    assert_field(stored, "tender", "split");
    assert_string_equal(of_each(stored, "tickets", "price"), "2050 650");
    assert_string_equal(of_each(stored, "lines", "type"), "adult child");
    assert_string_equal(of_each(stored, "lines", "tax"), "186 59");
    assert_int_equal(rig_count(rig_inbox(), "items"), 0);

    assert_says(rig_do(till, &order_sell,
                       "{'show':'%s','seats':[21],'payments':[{'tender':'cash','amount':1050}]}",
                       show),
                "detail", "the total is 13.00 EUR");
    assert_sound(rig_check_replica(till));
}

static Id add_staff(const char *name, bool supervisor)
{
    Id id;
    assert_true(
        id_parse(rig_text(rig_call(&staff_create, "{'name':'%s','pin':'7391','supervisor':%s}",
                                   name, supervisor ? "true" : "false"),
                          "id"),
                 &id));
    return id;
}

static void
comps_discounts_and_house_seats_need_a_supervisor_if_there_is_staff(void **state G_GNUC_UNUSED)
{
    const char *show = priced_show(GRID);
    rig_mark_seats(hall, "'house':[22,25]");
    RigTill *till = rig_till_with(show, "'seats':[20,21,22,23,24,25]", NULL);
    static const char *const favours[] = {",'types':['comp']", ",'discount':100", ""};
    for (int i = 0; i < 3; i++)
        assert_accepted(
            rig_till_sell(till, show, pool_printf(rig.pool, "%s%s", rig_seat(20 + i), favours[i])));
    Id supervisor = add_staff("Sue", true), clerk = add_staff("Carl", false);
    rig_sync(till);
    rig_cut(till);
    till->replica.actor.staff = clerk;
    for (int i = 0; i < 3; i++) {
        const char *what = pool_printf(rig.pool, "%s%s", rig_seat(23 + i), favours[i]);
        till->replica.actor.approver = ID_NONE;
        assert_refused(rig_till_sell(till, show, what), "supervisor_needed");
        till->replica.actor.approver = supervisor;
        assert_accepted(rig_till_sell(till, show, what));
    }
    rig_sync(till);
    assert_int_equal(rig_number(rig_query(&show_query, "{'id':'%s'}", show), "sold"), 6);
}

static Answer replace(Actor actor, Answer old, const char *what)
{
    return rig_call_as(actor, &order_hold, "{'show':'%s','replaces':'%s',%s}",
                       rig_text(old, "show"), rig_text(old, "id"), what);
}

static void a_changed_basket_asks_again_only_for_more_than_was_allowed(void **state G_GNUC_UNUSED)
{
    const char *show = priced_show(GRID);
    rig_mark_seats(hall, "'house':[30,31]");
    assert_accepted(rig_call(&site_change, "{'allotment_seats':0}"));
    Actor clerk = rig_enrol(ROLE_BOX_OFFICE)->replica.actor;
    add_staff("Sue", true);
    clerk.staff = add_staff("Carl", false);
    Answer held = rig_hold(show, "'seats':[0,30],'types':['comp'],'discount':100");
    static const char *const more[] = {"'seats':[0,30],'types':['comp','comp']",
                                       "'seats':[0,30],'discount':101",
                                       "'seats':[0,1,30],'discount':100", "'seats':[30,31]"};
    for (size_t i = 0; i < G_N_ELEMENTS(more); i++)
        assert_refused(replace(clerk, held, more[i]), "supervisor_needed");
    const char *same = "'seats':[1,30],'types':['comp','child'],'discount':100";
    Answer changed = replace(clerk, held, same);
    assert_field(changed, "total", "500");
    assert_accepted(
        rig_call_as(clerk, &order_pay, "{'order':'%s','tender':'cash'}", rig_text(changed, "id")));
    assert_refused(replace(clerk, changed, "'seats':[2],'types':['comp']"), "supervisor_needed");
}

static void a_reservation_outlives_holds_and_lapses_at_its_own_time(void **state G_GNUC_UNUSED)
{
    const char *shows[] = {rig_show(0), rig_show(100)};
    const char *until = "'quantity':2,'until':'2027-03-01T18:00:00Z'";
    assert_says(rig_hold(shows[0], until), "detail", "needs a \"name\"");
    Answer kept[2], lost[2];
    for (int i = 0; i < 2; i++) {
        kept[i] = rig_hold(shows[i], pool_printf(rig.pool, "%s,'name':'Ito'", until));
        lost[i] = rig_hold(shows[i], pool_printf(rig.pool, "%s,'name':'Oak'", until));
        assert_accepted(rig_hold(shows[i], "'quantity':96"));
    }
    rig.now += HOURS(6) - 1;
    for (int i = 0; i < 2; i++) {
        assert_counts(shows[i], "96 4 0 0");
        assert_accepted(rig_sell(shows[i], "'quantity':96"));
        assert_field(rig_pay(kept[i]), "name", "Ito");
    }
    rig.now++;
    for (int i = 0; i < 2; i++) {
        assert_counts(shows[i], "2 0 98 0");
        assert_refused(rig_pay(lost[i]), "hold_expired");
    }
    assert_says(rig_hold(shows[0], pool_printf(rig.pool, "%s,'name':'Ito'", until)), "detail",
                "in the future");
}

static void a_reservation_that_an_offline_sale_ends_is_reported(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer allotment;
    RigTill *till = rig_till_with(show, "'seats':[5]", &allotment);
    assert_accepted(rig_call(&allotment_revoke, "{'id':'%s'}", rig_text(allotment, "id")));
    assert_accepted(rig_hold(show, "'seats':[5,6],'name':'Ito','until':'2027-03-01T18:00:00Z'"));
    assert_accepted(rig_till_sell(till, show, "'seats':[5]"));
    rig_sync(till);
    assert_counts(show, "99 0 1 0");
    assert_says(rig_inbox(), "items.0.message", "Ito's order (Block 1 row 1 seats 6-7) for Hamlet");
}

/* The show is at 00:30 in Helsinki, the night after the clocks went forward. */
static const char *release_time(const char *text)
{
    Time start, until;
    assert_true(clock_parse("2027-03-28T21:30:00Z", &start));
    const char *wrong = release_time_read(text, start, start - DAYS(2), "Europe/Helsinki", &until);
    return wrong ? wrong : pool_adopt(rig.pool, clock_local(until, "UTC", "%d %H:%M"));
}

static void a_release_time_is_minutes_a_time_or_a_date(void **state G_GNUC_UNUSED)
{
    assert_string_equal(release_time(" 45"), "28 20:45");
    assert_string_equal(release_time("0:15"), "28 21:15");
    assert_string_equal(release_time("23:45"), "28 20:45");
    assert_string_equal(release_time("2027-03-27 12:00"), "27 10:00");
    assert_string_equal(release_time("9999"), "That time has passed.");
    assert_non_null(strstr(release_time("2027-03-30 12:00"), "after the show"));
    static const char *const wrong[] = {"", "soon", "25:00", "-5", "2027-02-30 12:00"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_non_null(strstr(release_time(wrong[i]), "Type it like"));
    assert_string_equal(release_time_offer(HOURS(2), 0, rig.pool), "30");
    assert_string_equal(release_time_offer(MINUTES(25), 0, rig.pool), "10");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_type_must_fit_in_small_letters_too),
        RIG_TEST(a_price_goes_by_category_and_type),
        RIG_TEST(a_list_refuses_doubled_and_comp_prices),
        RIG_TEST(a_fee_is_taxed_and_spares_free_tickets),
        RIG_TEST(tax_is_the_nearest_minor_unit_with_halves_up),
        RIG_TEST(yen_euros_and_dinars_are_sold_and_refunded_exactly),
        RIG_TEST(a_split_must_add_up_and_hold_no_card_number),
        RIG_TEST(a_hold_keeps_the_prices_that_it_was_given),
        RIG_TEST(an_offline_sale_stands_at_the_prices_that_the_till_knew),
        RIG_TEST(comps_discounts_and_house_seats_need_a_supervisor_if_there_is_staff),
        RIG_TEST(a_changed_basket_asks_again_only_for_more_than_was_allowed),
        RIG_TEST(a_reservation_outlives_holds_and_lapses_at_its_own_time),
        RIG_TEST(a_reservation_that_an_offline_sale_ends_is_reported),
        RIG_TEST(a_release_time_is_minutes_a_time_or_a_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
