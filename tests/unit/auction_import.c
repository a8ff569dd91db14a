/* Importing lots and bidders. */
#include "auction/bidder.h"
#include "auction/import.h"
#include "auction/lot.h"
#include "tests/support/rig_file.h"
#include "tests/support/rig_test.h"

#define GALA "{'ends_at':'2040-03-05 21:00'}"
#define HEADER "number,title,price\n"

static size_t lot_count(void)
{
    return rig_count(rig_query(&lots_query, "{}"), "items");
}

static void every_column_reaches_the_lot(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_import(&bidder_import, "{}", "paddle,name\n9,Ann Lee\n"));
    Answer answer =
        rig_import(&lot_import, "{'bidding':'straight','increments':'standard'}",
                   "Spring gala\n\nLot #;Item;Details;Opening bid (€);End date;End time;"
                   "Reserve;Bidding;Soft close (minutes);Seller;Donor\n;;;\n"
                   "7.0;Vase;\"Blue\r\nglass\";1 200,50;13/3/2040;7:30 PM;2.000;Proxy;2;9;X");
    assert_field(answer, "ignored_columns", "[\"Donor\"]");
    assert_field(answer, "preview.0",
                 "Lot 7: Vase; from 1200.50 EUR; ends Tue 13 Mar 2040 19:30:00 EET; proxy; "
                 "increments standard; reserve 2000.00 EUR; soft close 120 s, up to 1800 s; "
                 "sold by Ann Lee; \"Blue glass\"");
    assert_field(rig_query(&lots_query, "{}"), "items.0.ends_at", "2040-03-13T17:30:00.000Z");
}

static void a_dry_run_tells_the_numbers_and_changes_nothing(void **state G_GNUC_UNUSED)
{
    static const char csv[] = HEADER ",A,1\n5,B,1\n1,C,1\n2,D,1\n";
    Answer dry = rig_import(&lot_import, "{'ends_at':'5 Mar 2040 9pm','dry_run':true}", csv);
    assert_int_equal(dry.verdict.status, 200);
    assert_field(dry, "numbers", "1-2, 5-6");
    assert_int_equal(lot_count(), 0);
    assert_field(rig_import(&lot_import, GALA, csv), "preview", rig_text(dry, "preview"));
    assert_int_equal(lot_count(), 4);
}

static void a_dry_run_takes_back_rows_that_reached_the_store(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_import(&bidder_import, "{}", "paddle,name\n9,Ann\n"));
    assert_accepted(rig_import(&bidder_import, "{'dry_run':true}", "paddle,name\n1,Bo\n2,Cy\n"));
    assert_int_equal(rig_count(rig_query(&bidders_query, "{}"), "items"), 1);
}

static void a_bad_row_is_named_and_nothing_is_imported(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {HEADER "1,A,1\n12A,B,1\n", "line 3, column \"number\": \"12A\" is not a whole number"},
        {HEADER "1,A,1\n0,B,1\n", "line 3: \"number\" must be from 1"},
        {HEADER "1,A,1\n1,B,1\n", "line 3: lot 1 is on line 2 too"},
        {HEADER "1,A,1\n2,,1\n", "line 3: \"title\" is missing"},
        {HEADER "1,A,1\n2,B,free\n", "line 3, column \"starting_price\": \"free\""},
        {HEADER "1,A,1\n2,B\a,1\n", "line 3: \"title\" has the control character U+0007"},
        {HEADER "1,A,1\n,Total:,1\n", "line 3: this looks like a row of totals"},
        {HEADER, "no rows"},
        {"title,value\nA,1\n", "no column \"starting price\""},
        {"title,price (USD)\nA,1\n", "\"1 USD\" is not an amount in EUR"},
        {"title,price,currency\nA,1,USD\n", "column \"currency\""},
        {"title,price,end\nA,1,2001-01-01 10:00\n", "has passed"},
        {"title,price,end\nA,1,3/5/2040 10:00\n", "the day or the month first"},
        {"title,price,seller\nA,1,4\n", "nobody's paddle"},
        {"title,price,soft close\nA,1,2\n", "with its unit"},
        {"title,price,soft close\nA,1,2 h\n", "line 2: \"soft_close_seconds\" must be"},
        {"title,price,bidding\nA,1,dutch\n", "line 2: \"bidding\" must be one of"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_says(rig_import(&lot_import, GALA, cases[i][0]), "detail", cases[i][1]);
    assert_says(rig_import(&lot_import, "{}", HEADER "1,A,1\n"), "detail", "has no end");
    assert_int_equal(lot_count(), 0);
}

static void the_whole_column_settles_day_and_month(void **state G_GNUC_UNUSED)
{
    assert_says(
        rig_import(&lot_import, "{}", "title,price,end\nA,1,3/5/2040 9:00\nB,1,3/13/2040 9:00"),
        "preview.0", "5 Mar 2040");
    assert_says(
        rig_import(&lot_import, "{'date_order':'dmy'}", "title,price,end\nC,1,3/5/2040 9:00"),
        "preview.0", "3 May 2040");
}

static void the_same_file_twice_doubles_nothing(void **state G_GNUC_UNUSED)
{
    static const char numbered[] = HEADER "1,Vase,1\n", plain[] = "title,price\nWine,1\nWine,1\n";
    assert_accepted(rig_import(&lot_import, GALA, numbered));
    assert_refused(rig_import(&lot_import, GALA, numbered), "exists");
    assert_accepted(rig_import(&lot_import, GALA, plain));
    assert_says(rig_import(&lot_import, GALA, plain), "detail", "Wine, is there already");
    assert_field(
        rig_import(&lot_import, "{'ends_at':'2040-03-05 21:00','allow_repeats':true}", plain),
        "numbers", "4-5");
    assert_accepted(rig_import(&bidder_import, "{}", "Name\nAnn\n"));
    assert_says(rig_import(&bidder_import, "{}", "Name\nBo\nANN\n"), "detail",
                "line 3: paddle 1, Ann");
}

static void an_export_reads_back(void **state G_GNUC_UNUSED)
{
    assert_says(rig_import(&lot_import, "{}",
                           "\uFEFFlot,title,price,currency,ends_at,seller_paddle,seller\n"
                           "3,\"'=1+1\",\"12.50\",\"EUR\",2040-03-05 21:00:00,,"),
                "preview.0", "Lot 3: =1+1; from 12.50 EUR; ends Mon 5 Mar 2040 21:00:00");
}

static void contacts_are_kept_and_are_personal(void **state G_GNUC_UNUSED)
{
    static const char csv[] = "First name,Last name,E-mail,Phone\n"
                              "Ann,Lee,ann@example.com,'+358401234567\nBo,,bo@example.com,-\n";
    Answer answer = rig_import(&bidder_import, "{}", csv);
    assert_field(answer, "preview.0", "Paddle 1: Ann Lee; has a contact");
    Answer bidders = rig_query(&bidders_query, "{}");
    assert_field(bidders, "items.0.contact", "+358401234567");
    assert_field(bidders, "items.1.contact", "bo@example.com");

    const Shape *shape = bidder_import.action.args;
    const void *args = rig_file_args(&bidder_import, "{}", csv, NULL);
    assert_true(shape_has_personal(shape, args));
    assert_null(strstr(json_text(shape, args, ROLE_ARCHIVE, rig.pool), "example"));
    assert_false(shape_has_personal(shape, rig_file_args(&bidder_import, "{}", "name\nCy", NULL)));
    assert_says(rig_import(&bidder_import, "{}", "name,phone\nCy,3.58401E+11"), "detail",
                "rounded");
}

static void a_full_file_has_a_small_answer_and_a_longer_one_is_refused(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) csv = g_string_new("paddle,name\n");
    for (int i = 1; i <= LOTS_AT_ONCE; i++)
        g_string_append_printf(csv, "%d,Guest\n", 2 * i);
    Answer answer = rig_import(&bidder_import, "{'dry_run':true}", csv->str);
    assert_says(answer, "numbers", "40 and 9980 more up to 20000");
    assert_in_range(strlen(answer.verdict.body), 1, 1000);
    assert_refused(rig_import(&bidder_import, "{}", g_string_append(csv, "1,Late")->str),
                   "too_large");
}

static void lots_that_end_together_are_listed_by_number(void **state G_GNUC_UNUSED)
{
    enum { LOTS = 12 };
    g_autoptr(GString) csv = g_string_new(HEADER);
    for (int number = LOTS; number > 0; number--)
        g_string_append_printf(csv, "%d,Vase,1\n", number);
    assert_accepted(rig_import(&lot_import, GALA, csv->str));
    Answer open = rig_query(&lots_query, "{'state':'open'}");
    for (int i = 0; i < LOTS; i++)
        assert_field(open, pool_printf(rig.pool, "items.%d.number", i),
                     pool_printf(rig.pool, "%d", i + 1));
}

static void an_increment_is_a_ladder_or_an_amount(void **state G_GNUC_UNUSED)
{
    Answer answer = rig_import(&lot_import, "{'ends_at':'2040-03-05 21:00','step':500}",
                               "Item,Starting bid,Bid Increment\nA,1,€10\nB,1,Standard\nC,1,\n");
    assert_says(answer, "preview.0", "increments 10.00 EUR");
    assert_says(answer, "preview.1", "increments standard");
    assert_says(answer, "preview.2", "increments 5.00 EUR");
    assert_says(rig_import(&lot_import, GALA, "title,price,increment\nD,1,10%\n"), "detail",
                "line 2");
}

static void a_repeat_is_noticed_among_more_rows_than_a_file_can_have(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) csv = g_string_new("name\n");
    for (int i = 0; i < IMPORT_MAX_ROWS; i++)
        g_string_append(csv, "Guest\n");
    assert_accepted(rig_import(&bidder_import, "{}", csv->str));
    assert_accepted(rig_import(&bidder_import, "{}", "name\nAnn\n"));
    assert_says(rig_import(&bidder_import, "{}", "name\nAnn\n"), "detail", "paddle 10001, Ann");
}

static void a_dates_own_midnight_gives_way_to_the_time_column(void **state G_GNUC_UNUSED)
{
    static const char *const dates[] = {"2040-03-13 00:00:00", "13.3.2040 0:00",
                                        "3/13/2040 12:00:00 AM", "2040-03-13T00:00:00"};
    for (size_t i = 0; i < G_N_ELEMENTS(dates); i++) {
        const char *csv =
            pool_printf(rig.pool, "title,price,end date,end time\nA,1,%s,19:30\n", dates[i]);
        assert_says(rig_import(&lot_import, "{'dry_run':true}", csv), "preview.0",
                    "ends Tue 13 Mar 2040 19:30:00");
    }
}

static void a_step_shows_the_files_decimal_mark_too(void **state G_GNUC_UNUSED)
{
    assert_says(rig_import(&lot_import, GALA, "title;price;step\nA;1.200;2.50\n"), "detail",
                "line 2, column \"starting_price\"");
    assert_says(rig_import(&lot_import, GALA, "title;price;step\nA;1.200;2,50\nB;5;standard\n"),
                "preview.0", "from 1200.00 EUR");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_column_reaches_the_lot),
        RIG_TEST(a_dry_run_tells_the_numbers_and_changes_nothing),
        RIG_TEST(a_dry_run_takes_back_rows_that_reached_the_store),
        RIG_TEST(a_bad_row_is_named_and_nothing_is_imported),
        RIG_TEST(the_whole_column_settles_day_and_month),
        RIG_TEST(the_same_file_twice_doubles_nothing),
        RIG_TEST(an_export_reads_back),
        RIG_TEST(contacts_are_kept_and_are_personal),
        RIG_TEST(a_full_file_has_a_small_answer_and_a_longer_one_is_refused),
        RIG_TEST(lots_that_end_together_are_listed_by_number),
        RIG_TEST(a_dates_own_midnight_gives_way_to_the_time_column),
        RIG_TEST(a_step_shows_the_files_decimal_mark_too),
        RIG_TEST(an_increment_is_a_ladder_or_an_amount),
        RIG_TEST(a_repeat_is_noticed_among_more_rows_than_a_file_can_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
