/* Amounts and times as people write them. */
#include "base/amount.h"
#include "base/calendar.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define HELSINKI "Europe/Helsinki"

static void check(const char *text, const char *outcome, const char *expected)
{
    if (g_ascii_isdigit(*expected) ? !g_str_equal(outcome, expected) : !strstr(outcome, expected))
        fail_msg("\"%s\" gives \"%s\", not \"%s\"", text, outcome, expected);
}

/* Expects minor units, or words of the error. */
static void check_amount(const char *text, const char *currency, DecimalMark mark,
                         const char *expected)
{
    g_autoptr(GError) error = NULL;
    Money amount = 0;
    amount_read(text, currency, mark, &amount, &error);
    g_autofree char *digits = g_strdup_printf("%" PRId64, amount);
    check(text, error ? error->message : digits, expected);
}

/* Expects UTC, or words of the error. */
static void check_time(const char *text, DateOrder order, const char *expected)
{
    g_autoptr(GError) error = NULL;
    Time time = 0;
    calendar_read(text, HELSINKI, order, &time, &error);
    char utc[TIME_TEXT_SIZE];
    clock_format(time, utc);
    check(text, error ? error->message : utc, expected);
}

static void an_amount_is_read_or_its_fault_is_named(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][3] = {
        {"1,200.50", "USD", "120050"},  {"1 200,50", "EUR", "120050"},
        {"1.200,5 €", "EUR", "120050"}, {"CHF 1’200.50", "CHF", "120050"},
        {"$50", "CAD", "5000"},         {"50,-", "NOK", "5000"},
        {"kr.50", "DKK", "5000"},       {"$.50", "USD", "50"},
        {"1,200", "USD", "120000"},     {"1,20,000", "INR", "12000000"},
        {"0.500", "EUR", "50"},         {"¥1,200", "JPY", "1200"},
        {"1200.00", "JPY", "1200"},     {"0,250", "KWD", "250"},
        {"1,200", "KWD", "thousands"},  {"12.5", "JPY", "more decimals"},
        {"9.9999", "EUR", "decimals"},  {"$50", "EUR", "in EUR"},
        {"5k", "USD", "in USD"},        {"(50)", "USD", "in USD"},
        {"-5", "EUR", "negative"},      {"50-60", "EUR", "not an amount"},
        {"1E+3", "EUR", "not an"},      {"10 20", "EUR", "grouped"},
        {"1.2.3", "EUR", "grouped"},    {"1,200.000.000", "EUR", "grouped"},
        {"", "EUR", "not an amount"},   {"99999999999999999999", "EUR", "highest"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_amount(cases[i][0], cases[i][1], MARK_UNKNOWN, cases[i][2]);
}

static void other_amounts_settle_the_decimal_mark(void **state G_GNUC_UNUSED)
{
    check_amount("1,200", "KWD", amount_mark("0,5"), "1200");
    check_amount("1,200", "KWD", amount_mark("1,000,000"), "1200000");
    check_amount("1.200", "EUR", amount_mark("9,50"), "120000");
    check_amount("1.200", "EUR", amount_mark("9.50"), "thousands");
}

static void a_time_has_many_spellings(void **state G_GNUC_UNUSED)
{
    static const char *const same[] = {"2027-03-05T17:30:00Z",
                                       "2027-03-05T12:30:00.000000-05:00",
                                       "2027/3/5 19:30:00",
                                       "5.3.2027 19.30",
                                       "5. 3. 2027 klo 19.30",
                                       "05.03.27 19:30 Uhr",
                                       "5 Mar 2027 19h30",
                                       "05-MAR-27 7:30PM",
                                       "Friday, March 5th, 2027 at 7:30 p.m.",
                                       "Fri, 5 Mar 2027 18:30:00 +0100",
                                       "2027-03-05 19:30 EET",
                                       "2027-03-05 20:30 UTC+3"};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
        check_time(same[i], ORDER_UNKNOWN, "2027-03-05T17:30:00.000Z");
    check_time("3/5/2027 7:30 PM", calendar_order("3/13/2027 9:00"), "2027-03-05T17:30:00.000Z");
    check_time("3/5/2027 12am", calendar_order("13/3/2027 9:00"), "2027-05-02T21:00:00.000Z");
    check_time("2027-10-31 03:30 EEST", ORDER_UNKNOWN, "2027-10-31T00:30:00.000Z");
}

static void a_doubtful_time_is_refused_with_the_cause(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"3/5/2027 19:30", "day or the month"}, {"3.5.2027 7 pm", "day or the month"},
        {"2027-10-31 03:30", "twice"},          {"2027-03-28 03:30", "never"},
        {"2027-02-29 10:00", "calendar"},       {"5 Foo 2027 10:00", "calendar"},
        {"2027-03-05", "no time of day"},       {"2027-03-05 13:00 pm", "clock"},
        {"2027-03-05 24:01", "clock"},          {"2027-03-05 19:30 PST", "offset"},
        {"46451.8125", "not a date"},           {"19:30", "not a date"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_time(cases[i][0], ORDER_UNKNOWN, cases[i][1]);
    check_time("13/3/2027 9:00", ORDER_BOTH, "some the month");
    check_time("13/3/2027 9:00", ORDER_MONTH_FIRST, "read as month, day, year");
}

static void what_is_written_reads_back(void **state G_GNUC_UNUSED)
{
    static const char *const formats[] = {"%F %T", "%-d.%-m.%Y %H.%M.%S", "%d/%m/%y %I:%M:%S %p",
                                          "%a %b %-d, %Y %T %Z", "%FT%T%:z"};
    static const char *const currencies[] = {"EUR", "JPY", "KWD"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 3000; i++) {
        Time time = SECONDS(g_rand_int_range(random, 1800000000, 2100000000)), read;
        g_autofree char *text = clock_local(time, HELSINKI, formats[i % G_N_ELEMENTS(formats)]);
        g_autoptr(GError) error = NULL;
        if (calendar_read(text, HELSINKI, ORDER_DAY_FIRST, &read, &error))
            assert_int_equal(read, time);
        else
            check(text, error->message, "twice");

        const char *currency = currencies[i % G_N_ELEMENTS(currencies)];
        Money amount = g_rand_int(random) >> g_rand_int_range(random, 0, 32);
        assert_true(
            amount_read(money_text(amount, currency).text, currency, MARK_POINT, &read, NULL));
        assert_int_equal(read, amount);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_amount_is_read_or_its_fault_is_named),
        cmocka_unit_test(other_amounts_settle_the_decimal_mark),
        cmocka_unit_test(a_time_has_many_spellings),
        cmocka_unit_test(a_doubtful_time_is_refused_with_the_cause),
        cmocka_unit_test(what_is_written_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
