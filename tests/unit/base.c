#include "base/money.h"
#include "base/secret.h"
#include "base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void money_is_shown_with_its_currencys_decimals(void **state G_GNUC_UNUSED)
{
    assert_string_equal(money_text(1205, "EUR").text, "12.05 EUR");
    assert_string_equal(money_text(-5, "EUR").text, "-0.05 EUR");
    assert_string_equal(money_text(900, "JPY").text, "900 JPY");
    assert_string_equal(money_text(1050, "KWD").text, "1.050 KWD");
}

static void money_is_read_as_typed_at_a_till(void **state G_GNUC_UNUSED)
{
    const struct {
        const char *text, *currency;
        Money amount; /* -1 when it must be refused */
    } cases[] = {
        {"20", "EUR", 2000},
        {"20.5", "EUR", 2050},
        {"20,50", "EUR", 2050},
        {".5", "EUR", 50},
        {"900", "JPY", 900},
        {"1.5", "KWD", 1500},
        {"", "EUR", -1},
        {".", "EUR", -1},
        {"1.234", "EUR", -1},
        {"1,000", "JPY", -1},
        {"-1", "EUR", -1},
        {"2x", "EUR", -1},
        {"99999999999999999999", "EUR", -1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Money amount;
        assert_int_equal(money_parse(cases[i].text, cases[i].currency, &amount) ? amount : -1,
                         cases[i].amount);
    }
}

static void every_millisecond_survives_being_written_and_read(void **state G_GNUC_UNUSED)
{
    for (Time time = 1803902459000, read; time <= 1803902460000; time++) {
        char text[TIME_TEXT_SIZE];
        clock_format(time, text);
        assert_true(clock_parse(text, &read));
        assert_int_equal(read, time);
    }
}

static void a_time_needs_its_offset_and_a_real_date(void **state G_GNUC_UNUSED)
{
    Time time;
    assert_true(clock_parse("2027-03-01T14:00:00+02:00", &time));
    assert_int_equal(time, 1803902400000);
    const char *wrong[] = {"2027-03-01T14:00:00", "2027-02-30T14:00:00Z", "1969-12-31T23:59:59Z",
                           "soon", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_false(clock_parse(wrong[i], &time));
}

static void local_time_follows_the_zone_and_says_when_it_cannot(void **state G_GNUC_UNUSED)
{
    const Time march = 1803902400000;
    g_autofree char *winter = clock_local(march, "Europe/Helsinki", "%H:%M");
    g_autofree char *summer = clock_local(march + DAYS(60), "Europe/Helsinki", "%H:%M");
    g_autofree char *lost = clock_local(march, "Nowhere/Land", "%H:%M");
    assert_string_equal(winter, "14:00");
    assert_string_equal(summer, "15:00");
    assert_string_equal(lost, "12:00 UTC");
    assert_null(clock_zone("Europe/../UTC"));
}

static void only_a_name_in_the_zone_database_is_a_zone(void **state G_GNUC_UNUSED)
{
    for (const char *const *name = (const char *const[]){"UTC", "Etc/GMT+2", NULL}; *name; name++) {
        g_autoptr(GTimeZone) zone = clock_zone(*name);
        assert_non_null(zone);
    }
    static const char *const wrong[] = {"UTC+2", "GMT-5", "Helsinki2", "Europe", "localtime", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_null(clock_zone(wrong[i]));
}

static void an_id_is_a_version_7_uuid_that_starts_with_its_time(void **state G_GNUC_UNUSED)
{
    Id ones, read;
    memset(&ones, 0xff, sizeof ones);
    Id id = id_stamp(ones, 0x0123456789ab);
    assert_string_equal(id_text(id).text, "01234567-89ab-7fff-bfff-ffffffffffff");
    assert_true(id_parse("01234567-89AB-7FFF-BFFF-FFFFFFFFFFFF", &read) && id_equal(read, id));
    assert_false(id_parse("0123456789ab7fffbfffffffffffffff", &read));
    assert_false(id_parse("01234567-89ab-7fff-bfff-fffffffffffg", &read));
}

static void derived_ids_keep_the_time_and_differ_by_scope_and_number(void **state G_GNUC_UNUSED)
{
    Id parent = id_stamp(id_of_text(ID_NONE, "parent"), 1803902400000);
    Id first = id_derive(ID_NONE, parent, 0);
    assert_memory_equal(first.bytes, parent.bytes, 6);
    assert_true(id_equal(first, id_derive(ID_NONE, parent, 0)));
    assert_false(id_equal(first, id_derive(ID_NONE, parent, 1)));
    assert_false(id_equal(first, id_derive(parent, parent, 0)));
}

static void tokens_of_different_sites_share_no_secret(void **state G_GNUC_UNUSED)
{
    const Key key = {{1}};
    g_autofree char *ours = secret_token(&key, "aaaaa", ID_NONE);
    g_autofree char *theirs = secret_token(&key, "owner", ID_NONE);
    g_autofree char *owners = secret_token(&key, NULL, ID_NONE);
    size_t prefix = strlen("owner_");
    assert_string_not_equal(ours + prefix, theirs + prefix);
    assert_string_not_equal(theirs + prefix, owners + prefix);
}

static void a_search_ignores_case_accents_and_word_order(void **state G_GNUC_UNUSED)
{
    assert_true(text_matches("Les Misérables", "MISER les"));
    assert_false(text_matches("Les Misérables", "les cats"));
}

static void names_that_differ_by_a_vowel_sign_are_not_the_same(void **state G_GNUC_UNUSED)
{
    assert_false(text_same("राम", "रमा"));
    assert_false(text_same("รัก", "รก"));
    assert_true(text_same("राम", " राम!"));
    assert_true(text_same("Anna-Liisa \u2764\uFE0F", "anna liisa"));
}

static void printable_text_cannot_steer_a_terminal(void **state G_GNUC_UNUSED)
{
    g_autofree char *text = text_printable("a\033[2J\n\xffé");
    assert_string_equal(text, "a?[2J?\uFFFDé");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(money_is_shown_with_its_currencys_decimals),
        cmocka_unit_test(money_is_read_as_typed_at_a_till),
        cmocka_unit_test(every_millisecond_survives_being_written_and_read),
        cmocka_unit_test(a_time_needs_its_offset_and_a_real_date),
        cmocka_unit_test(local_time_follows_the_zone_and_says_when_it_cannot),
        cmocka_unit_test(only_a_name_in_the_zone_database_is_a_zone),
        cmocka_unit_test(an_id_is_a_version_7_uuid_that_starts_with_its_time),
        cmocka_unit_test(derived_ids_keep_the_time_and_differ_by_scope_and_number),
        cmocka_unit_test(tokens_of_different_sites_share_no_secret),
        cmocka_unit_test(a_search_ignores_case_accents_and_word_order),
        cmocka_unit_test(names_that_differ_by_a_vowel_sign_are_not_the_same),
        cmocka_unit_test(printable_text_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
