/* The turn of the business day, and the night's report. */
#include "tests/support/rig_waitlist.h"
#include "waitlist/report.h"

static Answer report_of(const char *date)
{
    return rig_query(&report_query, "{'date':'%s'}", date);
}

static const char *join_quoted(const char *name, int size, int minutes)
{
    return rig_text(rig_call(&party_join,
                             "{'name':'%s','size':%d,'phone':'" RIG_PHONE "',"
                             "'quote_minutes':%d,'quote_low':%d,'quote_high':%d}",
                             name, size, minutes, minutes - 5, minutes + 5),
                    "id");
}

static void leftovers_expire_when_the_day_turns_and_touch_no_average(void **state G_GNUC_UNUSED)
{
    rig_jump_to("2027-03-01T23:00:00+02:00");
    rig_taken_table("1", 2);
    assert_accepted(rig_step(NULL, &party_page, rig_join(NULL, "Ann", 2)));
    rig_join(NULL, "Bob", 2);
    rig_pass(HOURS(5) - SECONDS(1));
    assert_queue("Ann@ Bob");
    rig_pass(SECONDS(1));
    assert_queue("");
    assert_floor("1=free");
    Habits habits = rig_habits();
    assert_memory_equal(&habits, &(Habits){0}, sizeof habits);
    Answer report = report_of("2027-03-01");
    assert_field(report, "expired", "2");
    assert_field(report, "walk_aways", "0");
    assert_field(report, "mean_wait_minutes", "null");
    assert_field(report, "mean_stay_minutes", "null");
    assert_int_equal(rig_count(rig_query(&parties_query, "{}"), "items"), 0);
}

static void a_party_that_joins_just_before_the_day_turns_is_no_leftover(void **state G_GNUC_UNUSED)
{
    rig_jump_to("2027-03-02T03:50:00+02:00");
    rig_join(NULL, "Ann", 2);
    rig_pass(HOURS(1));
    assert_queue("Ann");
    rig_pass(HOURS(2));
    assert_queue("");
}

static void
the_first_join_of_a_day_is_the_head_even_if_no_timer_has_fired(void **state G_GNUC_UNUSED)
{
    const char *ann = rig_join(NULL, "Ann", 2);
    RigTill *stand = rig_enrol(ROLE_HOST);
    rig.now += DAYS(1);
    assert_field(rig_do(stand, &party_join, "{'name':'Bob','size':2}"), "position", "1");
    rig_sync(stand);
    assert_queue("Bob");
    assert_field(rig_step(NULL, &party_undo, ann), "position", "1");
}

static void the_day_turns_at_its_local_hour_when_the_clocks_change(void **state G_GNUC_UNUSED)
{
    const char *const nights[][2] = {{"2027-03-27T20:00:00+02:00", "2027-03-28T03:59:59+02:00"},
                                     {"2027-10-30T20:00:00+03:00", "2027-10-31T04:59:59+02:00"}};
    assert_accepted(rig_call(&site_change, "{'day_ends_hour':5}"));
    for (size_t i = 0; i < G_N_ELEMENTS(nights); i++) {
        rig_jump_to(nights[i][0]);
        rig_join(NULL, "Ann", 2);
        rig_jump_to(nights[i][1]);
        rig_pass(0);
        assert_queue("Ann");
        rig_pass(SECONDS(1));
        assert_queue("");
    }
}

static void the_report_counts_covers_waits_walk_aways_and_quotes(void **state G_GNUC_UNUSED)
{
    rig_set("'paging':'confirm'");
    const char *one = rig_table("1", 4, ""), *two = rig_table("2", 4, "");
    rig_walk_in(NULL, "Sam", 1, one);
    const char *ann = join_quoted("Ann", 2, 10), *bob = join_quoted("Bob", 4, 10);
    const char *cy = join_quoted("Cy", 2, 60);
    assert_accepted(rig_step(NULL, &party_leave, join_quoted("Dee", 2, 10)));
    assert_accepted(rig_step(NULL, &party_undo, join_quoted("Slip", 2, 10)));
    rig.now += MINUTES(12);
    assert_accepted(rig_step_at(NULL, &party_page, ann, two));
    rig.now += MINUTES(18);
    assert_accepted(rig_step(NULL, &party_seat, ann));
    assert_accepted(rig_turn(NULL, &dining_free, one));
    assert_accepted(rig_step_at(NULL, &party_seat, bob, one));
    rig.now += MINUTES(12);
    assert_accepted(rig_step(NULL, &party_page, cy));
    assert_accepted(rig_step(NULL, &party_no_show, cy));
    rig.now += HOURS(2);
    join_quoted("Eve", 2, 10);

    Answer report = rig_query(&report_query, "{}");
    const char *const figures[][2] = {
        {"date", "2027-03-01"},
        {"parties", "6"},
        {"seated", "3"},
        {"covers", "7"},
        {"walk_ins", "1"},
        {"waiting", "1"},
        {"walk_aways", "1"},
        {"no_shows", "1"},
        {"mean_wait_minutes", "28"},
        {"median_wait_minutes", "30"},
        {"longest_wait_minutes", "42"},
        {"mean_stay_minutes", "30"},
        {"quotes", "3"},
        {"quote_error_minutes", "13"},
        {"quotes_early", "1"},
        {"quotes_within", "1"},
        {"quotes_late", "1"},
        {"hours.0.hour", "14"},
        {"hours.0.covers", "7"},
        {"hours.1.joined", "0"},
        {"hours.2.joined", "1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        assert_field(report, figures[i][0], figures[i][1]);
}

static void any_date_has_a_report_or_is_refused(void **state G_GNUC_UNUSED)
{
    rig_join(NULL, "Ann", 2);
    assert_field(report_of("2027-02-28"), "parties", "0");
    assert_field(report_of("1970-01-01"), "parties", "0");
    assert_field(report_of("9999-12-31"), "parties", "0");
    assert_refused(report_of("2027-02-30"), "invalid");
    assert_refused(report_of("tonight"), "invalid");
}

static void the_csv_has_a_line_for_each_party_and_no_number_or_formula(void **state G_GNUC_UNUSED)
{
    join_quoted("=1+1", 2, 10);
    rig.now += SECONDS(1);
    assert_accepted(rig_step(NULL, &party_leave, join_quoted("Bob", 3, 20)));
    const char *csv = rig_query(&report_csv_query, "{}").verdict.body;
    g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
    assert_int_equal(g_strv_length(lines), 3);
    assert_true(g_str_has_prefix(lines[1], "2027-03-01 14:00:00,\"'=1+1\",2,waiting,no,10,5,15,,"));
    assert_true(g_str_has_prefix(lines[2], "2027-03-01 14:00:01,\"Bob\",3,walked_away,"));
    assert_null(strstr(csv, RIG_PHONE));
}

static void a_party_told_under_five_minutes_is_on_time_until_then(void **state G_GNUC_UNUSED)
{
    rig_jump_to("2027-03-01T19:00:00+02:00");
    rig_set("'paging':'confirm'");
    rig_table("1", 2, "");
    rig_table("2", 2, "");
    const char *ann = rig_join(NULL, "Ann", 2), *bob = rig_join(NULL, "Bob", 2);
    rig.now += MINUTES(5);
    assert_accepted(rig_step(NULL, &party_seat, ann));
    rig.now += MINUTES(1);
    assert_accepted(rig_step(NULL, &party_seat, bob));
    Answer report = rig_query(&report_query, "{}");
    assert_field(report, "quotes_within", "1");
    assert_field(report, "quotes_late", "1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(leftovers_expire_when_the_day_turns_and_touch_no_average),
        RIG_TEST(a_party_that_joins_just_before_the_day_turns_is_no_leftover),
        RIG_TEST(the_first_join_of_a_day_is_the_head_even_if_no_timer_has_fired),
        RIG_TEST(the_day_turns_at_its_local_hour_when_the_clocks_change),
        RIG_TEST(the_report_counts_covers_waits_walk_aways_and_quotes),
        RIG_TEST(any_date_has_a_report_or_is_refused),
        RIG_TEST(the_csv_has_a_line_for_each_party_and_no_number_or_formula),
        RIG_TEST(a_party_told_under_five_minutes_is_on_time_until_then),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
