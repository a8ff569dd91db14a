/* The shift and the reports in a real terminal, and from the command line. */
#include "tests/support/fake_printer.h"
#include "tests/support/scene.h"
#include "tests/support/window.h"

static Window *open_till(Venue *venue, Till till)
{
    Window *window = window_open(venue, 80, 24, venue_text(venue, "-C %s", venue->folder),
                                 venue_text(venue, "--data %s", till.folder));
    window_expect(window, "ONLINE");
    return window;
}

static void a_shift_goes_from_float_to_variance_by_taps(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":100");
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    const char *paper = venue_text(venue, "%s/paper", venue->folder);
    assert_true(g_file_set_contents(paper, "", 0, NULL));
    assert_exit(VENUE_USHER(venue, till, "printer", "set", paper, "format=text"), 0, "");
    g_autoptr(Window) window = open_till(venue, till);
    window_expect(window, "No shift: s opens one");
    window_tap(window, "Shift", "No shift is open");
    window_tap(window, "Open shift", "Cash in the drawer now");
    window_tap(window, " 5 ", "EUR 5");
    window_tap(window, "0    Del", "EUR 50");
    window_tap(window, "Enter OK", "A shift is open");
    assert_exit(scene_sell(venue, till, show, "'quantity':2"), 0, "");
    window_press(window, "- 7 Enter", "What is the cash for?");
    window_press(window, "M i l k Enter", "-7.00 EUR");
    window_tap(window, "Cash up", "float included");
    assert_null(strstr(window_text(window), "67.00"));
    window_press(window, "6 6 , 5 Enter", "You counted 66.50 EUR");
    window_tap(window, "Yes", "0.50 short");
    window_expect(window, "67.00 EUR");
    VENUE_WAIT(scene_count(venue, show, "allotted") == 0);
    window_keys(window, "p");
    VENUE_WAIT(strstr(venue_read(venue, paper), "Milk"));
    assert_contains(venue_read(venue, paper), "0.50 short");
    window_press(window, "Escape", "Cashed up");
    assert_contains(VENUE_USHER(venue, till, "shift", "open", "10")->out, "10.00 EUR");
    assert_contains(VENUE_USHER(venue, till, "shift", "close", "12")->out, "2.00 over");
    assert_true(g_regex_match_simple(
        "Total +77.00 +78.50 +1.50 over +0.00",
        VENUE_USHER(venue, till, "report", "shift", "--from", "yesterday", "--to", "today")->out, 0,
        0));
}

static void the_drawer_opens_for_each_step_of_a_shift_and_nothing_prints(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakePrinter) printer = fake_printer_new();
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    assert_exit(
        VENUE_USHER(venue, till, "printer", "set", fake_printer_address(printer), "drawer=yes"), 0,
        "");
    g_autoptr(Window) window = open_till(venue, till);
    window_press(window, "s o", "Cash in the drawer now");
    VENUE_WAIT(fake_printer_read(printer, venue).drawer_kicks == 1);
    window_press(window, "5 0 Enter", "A shift is open");
    window_press(window, "+ 9 Enter C o i n s Enter", "9.00 EUR");
    VENUE_WAIT(fake_printer_read(printer, venue).drawer_kicks == 2);
    window_press(window, "- 7 Enter M i l k Enter", "-7.00 EUR");
    VENUE_WAIT(fake_printer_read(printer, venue).drawer_kicks == 3);
    window_press(window, "c", "float included");
    VENUE_WAIT(fake_printer_read(printer, venue).drawer_kicks == 4);
    Printed printed = fake_printer_read(printer, venue);
    assert_string_equal(printed.text, "");
    assert_int_equal(printed.cuts, 0);
}

static void a_report_says_that_it_counts_exchanges(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":10");
    Till office = venue_enrol(venue, "Office", "manager", 0);
    json_t *sale = VENUE_EXPECT(venue, 201, .path = venue_text(venue, "/shows/%s/sales", show),
                                .body = scene_json(venue, "{'quantity':2,'tender':'cash'}"));
    assert_null(strstr(VENUE_USHER(venue, office, "report")->out, "exchanged"));
    VENUE_EXPECT(venue, 201,
                 .path = venue_text(venue, "/orders/%s/exchange", venue_string(sale, "id")),
                 .body = scene_json(venue, "{'show':'%s'}", show));
    assert_contains(
        VENUE_USHER(venue, office, "report")->out,
        "Back and Refunds include 2 exchanged tickets (24.00); new ones count as sold.");
}

static void reports_are_shown_exported_and_printed(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":10");
    Till dead = venue_enrol(venue, "Foyer", "manager", 0);
    assert_exit(VENUE_USHER(venue, dead, "shift", "open", "1"), 0, "");
    assert_exit(scene_sell(venue, dead, show, "'quantity':4"), 0, "");
    assert_exit(VENUE_USHER(venue, dead, "shift", "pay-in", "1"), 2, "and a reason");
    assert_exit(VENUE_USHER(venue, dead, "shift", "close", "lots"), 1, "not an amount");
    Till office = venue_enrol(venue, "Office", "manager", 0);
    g_autoptr(Window) window = open_till(venue, office);
    window_press(window, "r", "48.00");
    window_expect(window, "Foyer has not cashed up yet.");
    window_tap(window, "Tender", "cash ");
    window_press(window, "e", "Saved as");
    const char *today = venue_string(VENUE_EXPECT(venue, 200, .path = "/reports/sales"), "from");
    const char *csv = venue_read(
        venue, venue_text(venue, "%s/kino-tender-sale-date-%s.csv", venue->folder, today));
    assert_contains(csv, "\"cash\",,,48.00,0.00,48.00,,\n\"Foyer has not cashed up yet.\"");
    assert_string_equal(VENUE_CALL(venue, .path = "/reports/sales.csv?by=tender").text,
                        VENUE_USHER(venue, office, "report", "tender", "--csv")->out);

    window_press(window, "8", "49.00");
    window_press(window, "c 5 0 Enter", "1.00 over");
    window_press(window, "7 w Right", "40%");
    assert_contains(VENUE_USHER(venue, office, "report", "shifts")->out, "1.00 over");
    assert_exit(VENUE_USHER(venue, office, "report", "--from", "soon"), 1, "is not a day");
    assert_exit(VENUE_USHER(venue, office, "report", "weather"), 2, "occupancy");
    venue_stop(venue, SIGTERM);
    window_expect(window, "Offline: others' sales are");
    assert_exit(VENUE_USHER(venue, office, "report"), 0, "the data is from");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_shift_goes_from_float_to_variance_by_taps),
        SCENE(the_drawer_opens_for_each_step_of_a_shift_and_nothing_prints),
        SCENE(a_report_says_that_it_counts_exchanges),
        SCENE(reports_are_shown_exported_and_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
