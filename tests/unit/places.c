/* Standing room beside seats, and the seats that must be asked for. */
#include "tests/support/rig_prices.h"
#include "tests/support/rig_test.h"

static const char *show_in(const char *hall)
{
    return rig_text(
        rig_call(&show_create,
                 "{'title':'Gig','starts_at':'2027-03-02T19:00:00Z','price':1000,'hall':'%s'}",
                 hall),
        "id");
}

static const char *letters(const char *show)
{
    return rig_text(rig_query(&show_seats_query, "{'id':'%s'}", show), "seats");
}

static int count_of(char letter, const char *seats)
{
    int count = 0;
    for (; *seats; seats++)
        count += *seats == letter;
    return count;
}

static void standing_places_sell_alone_or_with_seats_until_they_run_out(void **state G_GNUC_UNUSED)
{
    const char *show = show_in(rig_mixed_hall(5));
    assert_field(rig_sell(show, "'standing':2"), "tickets.1.label", "Standing");
    assert_field(rig_hold(show, "'seats':[7,102],'standing':1"), "seats", "[7,102,103]");
    assert_says(rig_hold(show, "'quantity':2,'standing':2"), "detail",
                "Only 1 standing place left");
    assert_field(rig_sell(show, "'quantity':2,'standing':1"), "seats.2", "104");
    assert_says(rig_hold(show, "'standing':1"), "detail", "No standing place is left");
    assert_counts(show, "97 3 5 0");
    assert_says(rig_hold(rig_show(0), "'standing':1"), "detail", "no standing room");
    assert_says(rig_hold(rig_show(9), "'standing':1"), "detail", "no standing room");
}

static void best_available_leaves_special_seats_and_standing_room(void **state G_GNUC_UNUSED)
{
    const char *hall = rig_mixed_hall(3), *show = show_in(hall);
    rig_mark_seats(hall, "'wheelchair':[44],'companion':[45],'house':[45,54,55]");
    assert_counts(show, "100 0 0 0");
    assert_says(rig_sell(show, "'quantity':97"), "detail", "Only 96 ordinary seats left");
    for (int i = 0; i < 24; i++)
        assert_accepted(rig_sell(show, "'quantity':4"));
    assert_says(rig_sell(show, "'quantity':1"), "detail", "No ordinary seat is left");
    assert_memory_equal(letters(show) + 43, "sfbssssssssbbs", 14);
    assert_accepted(rig_sell(show, "'seats':[44,45,54],'standing':3"));
    assert_counts(show, "0 0 102 0");
    assert_says(rig_sell(show, "'quantity':1"), "detail", "sold out");
}

static void a_till_gives_back_and_is_not_given_special_seats(void **state G_GNUC_UNUSED)
{
    const char *hall = rig_mixed_hall(0), *show = show_in(hall);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    int first = rig_own_seat(till, show, 0), last = rig_own_seat(till, show, 11);
    rig_mark_seats(hall, pool_printf(rig.pool, "'wheelchair':[%d],'house':[%d]", first, last));
    rig_sync(till);
    rig.now += MINUTES(1);
    rig_sync(till);
    assert_int_equal(count_of('a', letters(show)), 12);
    assert_accepted(
        rig_call(&allotment_create, "{'show':'%s','terminal':'%s','quantity':86}", show, till->id));
    assert_int_equal(letters(show)[first], 'f');
    assert_int_equal(letters(show)[last], 'b');
}

static void a_till_sells_standing_places_from_its_stock_offline(void **state G_GNUC_UNUSED)
{
    const char *show = show_in(rig_mixed_hall(200));
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_int_equal(count_of('a', letters(show)), 24);
    rig_cut(till);
    assert_says(rig_till_sell(till, show, "'quantity':13"), "detail", "has 12 of its own");
    assert_field(rig_till_sell(till, show, "'standing':10"), "tickets.0.label", "Standing");
    assert_says(rig_till_sell(till, show, "'standing':3"), "detail", "has 2 standing of its own");
    assert_field(rig_till_sell(till, show, "'quantity':1,'standing':2"), "quantity", "3");
    rig.now += MINUTES(1);
    rig_sync(till);
    assert_int_equal(count_of('s', letters(show) + RIG_SEATS), 12);
    assert_int_equal(count_of('a', letters(show) + RIG_SEATS), 12);
    assert_int_equal(rig_count(rig_inbox(), "items"), 0);
    assert_sound(rig_check_replica(till));
}

static void the_last_of_each_kind_can_be_sold_though_a_till_has_it(void **state G_GNUC_UNUSED)
{
    const char *show = show_in(rig_mixed_hall(200));
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_says(rig_sell(show, "'standing':201"), "detail", "Only 188 standing places left");
    assert_field(rig_query(&allotments_query, "{}"), "items.0.recalled", "false");
    assert_accepted(rig_sell(show, "'quantity':88"));
    rig_sync(till);
    assert_int_equal(rig_till_sell(till, show, "'quantity':12").kind, ANSWER_QUEUED);
    assert_says(rig_sell(show, "'standing':200"), "detail", "12 more are kept for tills");
    rig_sync(till);
    assert_accepted(rig_sell(show, "'standing':200"));
    assert_counts(show, "0 0 300 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(standing_places_sell_alone_or_with_seats_until_they_run_out),
        RIG_TEST(best_available_leaves_special_seats_and_standing_room),
        RIG_TEST(a_till_gives_back_and_is_not_given_special_seats),
        RIG_TEST(a_till_sells_standing_places_from_its_stock_offline),
        RIG_TEST(the_last_of_each_kind_can_be_sold_though_a_till_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
