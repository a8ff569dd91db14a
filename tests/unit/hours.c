/* Opening hours. */
#include "waitlist/hours.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Time at(const char *text)
{
    Time time;
    assert_true(clock_parse(text, &time));
    return time;
}

static Time closing(const char *hours, const char *time)
{
    return hours_closing(hours, at(time), "Europe/Helsinki");
}

static void hours_may_be_written_the_usual_ways(void **state G_GNUC_UNUSED)
{
    const char *const good[] = {"17-22", "Mon-Fri 11.30 - 14:00, 17–22", "fri-mon 18-02",
                                "saturday,su 0-24"};
    const char *const bad[] = {"",      " ,",      "mon",     "17",   "17-",       "-",    "17-25",
                               "s 1-2", "9:60-10", "24:01-2", "mon-", "17-22 sun", "ö 1-2"};
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++)
        assert_true(hours_are_valid(good[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(hours_are_valid(bad[i]));
}

static void an_opening_holds_from_its_start_until_just_before_its_end(void **state G_GNUC_UNUSED)
{
    static const char hours[] = "mon-fri 11:30-14:00 17-22; sat 12-15";
    assert_int_equal(closing(hours, "2027-03-01T11:29:59+02:00"), 0);
    assert_int_equal(closing(hours, "2027-03-01T11:30:00+02:00"), at("2027-03-01T14:00:00+02:00"));
    assert_int_equal(closing(hours, "2027-03-01T14:00:00+02:00"), 0);
    assert_int_equal(closing(hours, "2027-03-05T21:59:59+02:00"), at("2027-03-05T22:00:00+02:00"));
    assert_int_equal(closing(hours, "2027-03-06T18:00:00+02:00"), 0);
}

static void sunday_night_runs_into_monday(void **state G_GNUC_UNUSED)
{
    assert_int_equal(closing("sun 20-02", "2027-03-01T01:00:00+02:00"),
                     at("2027-03-01T02:00:00+02:00"));
}

static void some_places_never_close(void **state G_GNUC_UNUSED)
{
    assert_int_equal(closing(NULL, "2027-03-01T01:00:00Z"), TIME_MAX);
    assert_int_equal(closing("0-24", "2027-03-01T01:00:00Z"), TIME_MAX);
}

static void closing_time_is_local_when_the_clocks_change(void **state G_GNUC_UNUSED)
{
    assert_int_equal(closing("20-05", "2027-03-27T22:00:00+02:00"),
                     at("2027-03-28T05:00:00+03:00"));
    assert_int_equal(closing("20-05", "2027-10-30T22:00:00+03:00"),
                     at("2027-10-31T05:00:00+02:00"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hours_may_be_written_the_usual_ways),
        cmocka_unit_test(an_opening_holds_from_its_start_until_just_before_its_end),
        cmocka_unit_test(sunday_night_runs_into_monday),
        cmocka_unit_test(some_places_never_close),
        cmocka_unit_test(closing_time_is_local_when_the_clocks_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
