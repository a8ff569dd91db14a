/* The shift and the reports in a real terminal, and from the command line. */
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
        SCENE(reports_are_shown_exported_and_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
