/* Productions, schedules from files, weekly repeats and changes to a show. */
#include "base/calendar.h"
#include "catalogue/catalogue.h"
#include "tests/support/rig_file.h"
#include "tests/support/rig_test.h"
#include "tickets/hall.h"
#include "tickets/production.h"

#define HEADER "title,date,time,price,rating,running time\n"

static Answer import(const char *csv)
{
    return rig_import(&schedule_import, "{}", csv);
}

static Answer shows(void)
{
    return rig_query(&shows_query, "{}");
}

static Answer add_show(const char *title, const char *start)
{
    return rig_call(&show_create, "{'title':'%s','starts_at':'%s','price':900,'hall':'%s'}", title,
                    start, rig.hall);
}

static void in_helsinki(void)
{
    assert_accepted(rig_call(&site_change, "{'timezone':'Europe/Helsinki'}"));
}

static void a_spreadsheets_schedule_reaches_shows_and_productions(void **state G_GNUC_UNUSED)
{
    in_helsinki();
    const char *screen =
        rig_text(rig_import(&hall_create, "{'name':'Screen 2'}", "row,start,end\nA,1,8\n"), "id");
    Answer done =
        import("Spring programme;;;\n\nFILM;Screen;Date;Times;Price (EUR);Cert;Runtime;Notes\n"
               "Amélie;2;25.3.2040;14.00, 19.30;12,50;15;2h 2m;\n;;;;;;;\n"
               "AMELIE;screen 2;26.3.2040 00:00;7:30 PM;free;;;subtitled\n");
    assert_field(done, "count", "3");
    assert_field(done, "ignored_columns", "[\"Notes\"]");
    Answer list = shows();
    assert_field(list, "items.1.starts_at", "2040-03-25T16:30:00.000Z");
    assert_field(list, "items.1.price", "1250");
    assert_field(list, "items.1.hall", screen);
    assert_field(list, "items.2.price", "0");
    Answer films = rig_query(&productions_query, "{}");
    assert_int_equal(rig_count(films, "items"), 1);
    assert_field(films, "items.0.rating", "15");
    assert_field(films, "items.0.minutes", "122");
}

static void a_dry_run_or_a_bad_row_leaves_nothing(void **state G_GNUC_UNUSED)
{
    static const char good[] = HEADER "Dune,2040-03-05,19:00,10,12A,155\n";
    assert_field(rig_import(&schedule_import, "{'dry_run':true}", good), "count", "1");
    static const char *const faults[][2] = {
        {"Up,2001-03-05,19:00,10,,",
         "line 3, column \"starts_at\": \"2001-03-05 19:00\" has passed"},
        {"Up,2040-03-05,,10,,", "has no time of day"},
        {"Up,3/5/2040,19:00,10,,", "day or the month first"},
        {"Up,2040-03-05,19:00,,,", "line 3: the show has no price"},
        {"Up,2040-03-05,19:00,10,,long", "is not a running time"},
        {",2040-03-05,19:00,10,,", "line 3: \"title\" is missing"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        assert_says(import(pool_printf(rig.pool, "%s%s\n", good, faults[i][0])), "detail",
                    faults[i][1]);
    assert_says(import("title,screen,starts at,price\nUp,Attic,2040-03-05 19:00,9\n"), "detail",
                "\"Attic\" is no hall of this site");
    assert_int_equal(rig_count(shows(), "items"), 0);
    assert_int_equal(rig_count(rig_query(&productions_query, "{}"), "items"), 0);
    assert_field(rig_import(&hall_create, "{'name':'Try','dry_run':true}", "row,seat\nA,1\n"),
                 "seat_count", "1");
    assert_int_equal(rig_count(rig_query(&halls_query, "{}"), "items"), 1);
}

static void importing_again_adds_only_what_is_new(void **state G_GNUC_UNUSED)
{
    assert_field(import(HEADER "Dune,2040-03-05,19:00,10,12A,155\n"), "count", "1");
    Answer again = import(HEADER "DUNE,5 Mar 2040,7pm,11,,\nDune,2040-03-06,19:00,10,15,\n");
    assert_field(again, "count", "1");
    assert_field(again, "skipped", "1");
    assert_says(again, "warnings", "Dune stays 12A, 155 min");
    assert_says(again, "warnings", "at another price");
    assert_int_equal(rig_count(shows(), "items"), 2);
}

static void running_times_are_read_as_people_write_them(void **state G_GNUC_UNUSED)
{
    static const char *const spellings[] = {"118",    "118 min",      "118'",
                                            "1h 58m", "1 hr 58 mins", "1h58",
                                            "1:58",   "01:58:00",     "118 Minutes"};
    int64_t minutes;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        assert_true(calendar_read_minutes(spellings[i], &minutes));
        assert_int_equal(minutes, 118);
    }
    assert_false(calendar_read_minutes("1.5", &minutes));
    assert_false(calendar_read_minutes("min", &minutes));
}

static void only_an_overlap_in_one_hall_gets_a_warning(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_call(&production_create, "{'title':'Dune','minutes':155}"));
    assert_field(add_show("Dune", "2040-03-05T19:00:00Z"), "warnings", "[]");
    assert_field(add_show("Up", "2040-03-05T21:35:00Z"), "warnings", "[]");
    assert_says(add_show("Heat", "2040-03-05T21:34:00Z"), "warnings.0", "overlaps Dune");
    assert_says(add_show("Dune", "2040-03-05T17:00:00Z"), "warnings.0", "overlaps Dune");
    assert_field(rig_import(&hall_create, "{'name':'Attic'}", "row,seat\nA,1\n"), "name", "Attic");
    assert_field(import("title,hall,start,price\nUp,Attic,2040-03-05 19:30Z,9\n"), "warnings",
                 "[]");
}

static void a_weekly_repeat_keeps_its_local_time_as_the_clocks_change(void **state G_GNUC_UNUSED)
{
    in_helsinki();
    const char *show = rig_text(add_show("Up", "2040-03-18T19:00:00+02:00"), "id");
    assert_field(rig_call(&show_repeat, "{'id':'%s','weeks':33}", show), "count", "33");
    Answer list = shows();
    assert_field(list, "items.1.starts_at", "2040-03-25T16:00:00.000Z");
    assert_field(list, "items.32.starts_at", "2040-10-28T17:00:00.000Z");
    assert_field(rig_call(&show_repeat, "{'id':'%s','weeks':34}", show), "count", "1");

    show = rig_text(add_show("Night", "2040-03-18T03:30:00+02:00"), "id");
    Answer night = rig_call(&show_repeat, "{'id':'%s','weeks':2}", show);
    assert_says(night, "warnings.0", "The clocks skip 03:30");
    assert_says(night, "preview.1", "1 Apr 2040 03:30");
}

static void a_rescheduled_show_keeps_its_tickets(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer sale = rig_sell(show, "'seats':[4,5]");
    assert_says(rig_call(&show_reschedule, "{'id':'%s','starts_at':'2001-01-01T00:00:00Z'}", show),
                "detail", "has passed");
    assert_field(rig_call(&show_reschedule, "{'id':'%s','starts_at':'2040-03-05T19:00:00Z'}", show),
                 "starts_at", "2040-03-05T19:00:00.000Z");
    assert_field(rig_order(sale), "tickets.0.code", rig_text(sale, "tickets.0.code"));
    assert_field(rig_order(sale), "tickets.0.state", "valid");
    assert_counts(show, "98 0 2 0");
}

static void a_show_is_deleted_only_when_nobody_can_have_a_ticket(void **state G_GNUC_UNUSED)
{
    const char *sold = rig_show(100), *unsold = rig_show(100);
    assert_accepted(rig_sell(sold, "'quantity':5"));
    assert_refused(rig_call(&show_delete, "{'id':'%s'}", sold), "seats_sold");
    assert_refused(rig_call(&show_change, "{'id':'%s','capacity':4}", sold), "seats_sold");
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_refused(rig_call(&show_delete, "{'id':'%s'}", unsold), "stock_out");
    rig_sync(till);
    rig_sync(till);
    assert_accepted(rig_call(&show_delete, "{'id':'%s'}", unsold));
    assert_int_equal(rig_count(shows(), "items"), 1);
    assert_refused(rig_sell(unsold, "'quantity':1"), "show_cancelled");
}

static void a_late_sale_for_a_deleted_show_is_reported(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer allotment;
    RigTill *till = rig_till_with(show, "'seats':[4]", &allotment);
    rig_cut(till);
    assert_accepted(rig_till_sell(till, show, "'seats':[4]"));
    assert_accepted(rig_call(&allotment_revoke, "{'id':'%s'}", rig_text(allotment, "id")));
    assert_accepted(rig_call(&show_delete, "{'id':'%s'}", show));
    rig_sync(till);
    assert_says(rig_inbox(), "items", "which had been deleted");
    assert_field(shows(), "items.0.sold", "1");
}

static void namesakes_differ_by_year_and_a_new_title_reaches_the_shows(void **state G_GNUC_UNUSED)
{
    Answer old = rig_call(&production_create, "{'title':'Dune','year':1984}");
    Answer new = rig_call(&production_create, "{'title':'Dune','year':2021}");
    assert_refused(rig_call(&production_create, "{'title':'DUNE (1984)'}"), "exists");
    assert_field(add_show("Dune (1984)", "2040-03-05T12:00:00Z"), "production",
                 rig_text(old, "id"));
    assert_field(add_show("dune", "2040-03-05T19:00:00Z"), "production", rig_text(new, "id"));
    assert_accepted(
        rig_call(&production_change, "{'id':'%s','title':'Dune: Part One'}", rig_text(new, "id")));
    assert_field(shows(), "items.1.title", "Dune: Part One");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_spreadsheets_schedule_reaches_shows_and_productions),
        RIG_TEST(a_dry_run_or_a_bad_row_leaves_nothing),
        RIG_TEST(importing_again_adds_only_what_is_new),
        cmocka_unit_test(running_times_are_read_as_people_write_them),
        RIG_TEST(only_an_overlap_in_one_hall_gets_a_warning),
        RIG_TEST(a_weekly_repeat_keeps_its_local_time_as_the_clocks_change),
        RIG_TEST(a_rescheduled_show_keeps_its_tickets),
        RIG_TEST(a_show_is_deleted_only_when_nobody_can_have_a_ticket),
        RIG_TEST(a_late_sale_for_a_deleted_show_is_reported),
        RIG_TEST(namesakes_differ_by_year_and_a_new_title_reaches_the_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
