/* Times as a manager types them. */
#include "base/calendar.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static const char zone[] = "Europe/Helsinki";

/* Friday at 20:00, two days before the clocks go forward. */
static const char friday[] = "2027-03-26T20:00:00+02:00";

static void a_short_time_is_the_next_such_on_the_local_clock(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"21:00", "2027-03-26T21:00:00+02:00"},
        {"19:30", "2027-03-27T19:30:00+02:00"},
        {"Fri 21.00", "2027-03-26T21:00:00+02:00"},
        {"friday at 7:30pm", "2027-04-02T19:30:00+03:00"},
        {"sun 19:30", "2027-03-28T19:30:00+03:00"},
        {"today 19:30", "2027-03-26T19:30:00+02:00"},
        {"tomorrow 12am", "2027-03-27T00:00:00+02:00"},
        {"26 Mar 19:30", "2027-03-26T19:30:00+02:00"},
        {"5 Mar 19:30", "2028-03-05T19:30:00+02:00"},
        {"April 2nd 7pm", "2027-04-02T19:00:00+03:00"},
        {"Fri 2 Apr 19:30", "2027-04-02T19:30:00+03:00"},
        {"2027-01-05 19:30", "2027-01-05T19:30:00+02:00"},
    };
    Time now, read, expected;
    assert_true(clock_parse(friday, &now));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(clock_parse(cases[i][1], &expected));
        if (!calendar_read_ahead(cases[i][0], zone, now, &read, NULL) || read != expected)
            fail_msg("\"%s\" is not %s", cases[i][0], cases[i][1]);
    }
}

static void a_time_that_could_mislead_is_refused_with_its_cause(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"sun 3:30", "never comes"},        {"fri 7", "no time of day"},
        {"sat 2 Apr 19:30", "is a friday"}, {"soon 19:30", "start with a day"},
        {"fri 25:00", "not a time on the"}, {"31 Apr 19:30", "not a day"},
        {"3/5/2027 19:30", "month first"},  {"fri", "not a date"},
    };
    Time now, read;
    assert_true(clock_parse(friday, &now));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        if (calendar_read_ahead(cases[i][0], zone, now, &read, &error) ||
            !strstr(error->message, cases[i][1]))
            fail_msg("\"%s\" is not refused with \"%s\"", cases[i][0], cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_time_is_the_next_such_on_the_local_clock),
        cmocka_unit_test(a_time_that_could_mislead_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
