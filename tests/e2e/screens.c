/* The real usher in a real terminal, against the real server. */
#include "tests/support/load.h"
#include "tests/support/relay.h"
#include "tests/support/scene.h"
#include "tests/support/window.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    Venue *venue;
    Relay *relay;
    Till till;
    const char *show;
    Window *window;
} Foyer;

static int set_up(void **state)
{
    Foyer *foyer = *state = g_new0(Foyer, 1);
    foyer->venue = venue_new();
    foyer->relay = relay_new(foyer->venue->port);
    venue_site(foyer->venue, "playhouse");
    return 0;
}

static int tear_down(void **state)
{
    g_autofree Foyer *foyer = *state;
    g_clear_pointer(&foyer->window, window_close);
    relay_free(foyer->relay);
    venue_free(foyer->venue);
    return 0;
}

static Window *open_window(Foyer *foyer, const char *environment)
{
    if (!foyer->show)
        foyer->show = venue_seated_show(foyer->venue, 1, 8, 16);
    if (!foyer->till.id)
        foyer->till = venue_enrol(foyer->venue, "Till", "box-office", relay_port(foyer->relay));
    g_clear_pointer(&foyer->window, window_close);
    return foyer->window = window_open(foyer->venue, 80, 24, environment,
                                       venue_text(foyer->venue, "--data %s", foyer->till.folder));
}

static Window *open_seats(Foyer *foyer, const char *environment)
{
    Window *window = open_window(foyer, environment);
    window_expect(window, "ONLINE");
    window_keys(window, "Enter");
    window_expect(window, "Basket");
    return window;
}

static json_int_t count(Foyer *foyer, const char *name)
{
    return scene_count(foyer->venue, foyer->show, name);
}

static void go_to(Window *window, const char *label)
{
    window_keys(window, "/");
    window_type(window, label);
    window_keys(window, "Enter");
}

static void two_best_seats_for_cash_take_three_keys_typed_ahead(void **state)
{
    Window *window = open_window(*state, "");
    window_expect(window, "ONLINE");
    window_keys(window, "2 c Enter");
    window_expect(window, "Sold 2 tickets");
    window_expect(window, "the server has confirmed it");
    assert_int_equal(count(*state, "sold"), 2);
    assert_int_equal(count(*state, "held"), 0);
}

static void the_basket_shows_total_countdown_and_change(void **state)
{
    Window *window = open_seats(*state, "");
    window_keys(window, "3");
    window_expect(window, "36.00 EUR  held 7:5");
    window_keys(window, "c 3 0 Enter");
    window_expect(window, "That is less than the total.");
    window_keys(window, "BSpace BSpace 5 0 , 5 Enter");
    window_expect(window, "Change due 14.50 EUR");
    assert_int_equal(count(*state, "sold"), 3);
}

static void emptying_the_basket_or_quitting_releases_the_hold(void **state)
{
    Window *window = open_seats(*state, "");
    window_keys(window, "4");
    VENUE_WAIT(count(*state, "held") == 4);
    window_keys(window, "2");
    VENUE_WAIT(count(*state, "held") == 2);
    window_keys(window, "Escape");
    VENUE_WAIT(count(*state, "held") == 0);
    window_keys(window, "5");
    window_expect(window, "5 held");
    window_keys(window, "C-c");
    window_expect(window, "ended with 0");
    VENUE_WAIT(count(*state, "held") == 0);
}

static void sales_elsewhere_and_expired_holds_show_without_a_key(void **state)
{
    Foyer *foyer = *state;

    Window *window = open_seats(foyer, "");
    go_to(window, "8 1");
    window_expect(window, "row 8 seat 1: free");
    json_t *hold =
        venue_expect(foyer->venue, 201, scene_hold(foyer->venue, foyer->show, "'seats':[112]"));
    window_expect(window, "seat 1: held for another buyer");
    /* The terminal frees the seat by its own clock, with no word from the server. */
    relay_set(foyer->relay, RELAY_REFUSE);
    window_expect(window, "OFFLINE");
    scene_skip_ahead(foyer->venue, foyer->till, MINUTES(8));
    window_expect(window, "seat 1: free");
    relay_set(foyer->relay, RELAY_PASS);
    venue_expect(foyer->venue, 200, scene_pay(foyer->venue, hold));
    window_expect(window, "seat 1: sold");
}

static void a_hold_that_runs_out_stops_the_payment(void **state)
{
    Foyer *foyer = *state;
    foyer->show = venue_show(foyer->venue, "\"capacity\":10,\"hold_seconds\":2");
    Window *window = open_seats(foyer, "");
    window_keys(window, "2 c");
    window_expect(window, "Take no money");
    window_keys(window, "Enter");
    window_expect(window, "The basket is not what it was");
    assert_int_equal(count(foyer, "sold"), 0);
}

static void it_starts_without_a_server_sells_and_survives_a_kill(void **state)
{
    Foyer *foyer = *state;
    window_expect(open_window(foyer, ""), "ONLINE");
    relay_set(foyer->relay, RELAY_REFUSE);
    Window *window = open_window(foyer, "");
    window_expect(window, "OFFLINE");
    window_keys(window, "2 c Enter");
    window_expect(window, "Sold 2 tickets");
    kill(window_pid(window), SIGKILL);

    window = open_window(foyer, "");
    window_expect(window, "queue 1");
    window_keys(window, "Enter");
    go_to(window, "8 1");
    window_keys(window, "Space");
    window_expect(window, "not this till's");
    relay_set(foyer->relay, RELAY_PASS);
    window_expect(window, "ONLINE   queue 0");
    assert_int_equal(count(foyer, "sold"), 2);
}

static void keys_work_while_the_link_hangs_and_the_till_falls_back(void **state)
{
    Foyer *foyer = *state;
    Window *window = open_seats(foyer, "");
    relay_set(foyer->relay, RELAY_HANG);
    window_keys(window, "2 ?");
    window_expect(window, "Zoom in");
    window_press(window, "Enter", "asking...");
    window_keys(window, "c Enter");
    window_expect(window, "from this till's own stock");
    window_expect(window, "OFFLINE");
    relay_set(foyer->relay, RELAY_PASS);
    window_expect(window, "ONLINE   queue 0");
    assert_int_equal(count(foyer, "sold"), 2);
}

static void an_unanswered_payment_is_unknown_until_the_inbox_tells(void **state)
{
    Foyer *foyer = *state;
    Window *window = open_seats(foyer, "");
    window_keys(window, "2");
    window_expect(window, "2 held");
    relay_set(foyer->relay, RELAY_HANG);
    window_keys(window, "c Enter");
    window_expect(window, "Outcome unknown");
    relay_set(foyer->relay, RELAY_REFUSE);
    relay_set(foyer->relay, RELAY_PASS);
    window_keys(window, "Escape");
    window_expect(window, "1 to settle");
    window_keys(window, "i");
    window_expect(window, "did not go");
    assert_int_equal(count(foyer, "sold"), 0);
    window_keys(window, "Enter y");
    window_expect(window, "Nothing to settle.");
    VENUE_WAIT(json_array_size(json_object_get(VENUE_EXPECT(foyer->venue, 200, .path = "/inbox"),
                                               "items")) == 0);
}

static void a_sale_can_be_made_by_taps_alone(void **state)
{
    Foyer *foyer = *state;
    Window *window = open_window(foyer, "");
    window_expect(window, "ONLINE");
    window_click(window, "12.00", 0);
    window_click(window, "+ In", 0);
    window_click(window, "1-9 Best", 0);
    window_click(window, "1     2     3", 0);
    window_click(window, "Enter OK", 0);
    window_expect(window, "1 held");
    window_click(window, "c Cash", 0);
    window_click(window, "1     2     3", 6);
    window_click(window, "0    Del", 0);
    window_click(window, "Enter  Sell", 0);
    window_expect(window, "Change due 8.00 EUR");
    window_click(window, "Final", 0);
    window_expect_gone(window, "Final");
    window_click(window, "- Out", 0);
    window_click(window, " 8 ○ ○", 3);
    window_expect(window, "row 8 seat 1: in the basket");
    assert_int_equal(count(foyer, "sold"), 1);
}

static void search_ignores_case_and_accents_and_wide_titles_line_up(void **state)
{
    Foyer *foyer = *state;
    static const char *const titles[] = {"La Bohème", "東京物語", "100% %s%n"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        VENUE_EXPECT(foyer->venue, 201, .path = "/shows",
                     .body = venue_text(foyer->venue,
                                        "{\"title\":\"%s\",\"starts_at\":\"2999-01-01T10:00:00Z\","
                                        "\"price\":5,\"capacity\":9}",
                                        titles[i]));
    Window *window = open_window(foyer, "");
    window_expect(window, "東京物語               Standing");
    window_expect(window, "100% %s%n              Standing");
    window_type(window, "/BOHEME");
    window_expect(window, "1 of 1");
    window_keys(window, "Enter");
    window_expect(window, "General admission for 9");
    window_expect(window, "La Bohème");
}

static void it_follows_the_window_size(void **state)
{
    Window *window = open_seats(*state, "");
    window_resize(window, 60, 20);
    window_expect(window, "too small: it is 60x20");
    window_resize(window, 150, 40);
    window_expect(window, "─ Basket ─");
    window_resize(window, 80, 24);
    window_expect_gone(window, "─ Basket ─");
    window_expect(window, "STAGE");
}

static bool has_colour(Window *window)
{
    return g_regex_match_simple("\033\\[([0-9]+;)*[34][0-7][;m]", window_text_with_styles(window),
                                0, 0);
}

static void no_color_and_the_linux_console_are_honoured(void **state)
{
    Window *window = open_seats(*state, "");
    assert_true(has_colour(window));
    assert_false(g_str_is_ascii(window_text(window)));
    assert_false(has_colour(open_seats(*state, "NO_COLOR=1")));
    window = open_seats(*state, "TERM=linux");
    window_keys(window, "2 c");
    window_expect(window, "Change due");
    assert_true(g_str_is_ascii(window_text(window)));
}

static void a_stadium_opens_as_an_overview_and_a_label_finds_its_seat(void **state)
{
    Foyer *foyer = *state;
    foyer->show = venue_seated_show(foyer->venue, 100, 25, 40);
    Window *window = open_seats(foyer, "");
    window_expect(window, "zooms in");
    go_to(window, "block 77 12 30");
    window_keys(window, "Space c Enter");
    window_expect(window, "Sold 1 ticket");
    const char *seats =
        venue_string(VENUE_EXPECT(foyer->venue, 200,
                                  .path = venue_text(foyer->venue, "/shows/%s/seats", foyer->show)),
                     "seats");
    assert_int_equal(strchr(seats, 's') - seats, 76 * 1000 + 11 * 40 + 29);
}

static void a_revoked_terminal_says_so(void **state)
{
    Foyer *foyer = *state;
    Window *window = open_seats(foyer, "");
    VENUE_EXPECT(foyer->venue, 200, .method = "DELETE",
                 .path = venue_text(foyer->venue, "/terminals/%s", foyer->till.id));
    window_expect(window, "SHUT OUT");
    window_expect(window, "revoked");
    window_keys(window, "2 c Enter");
    window_expect(window, "Not sold");
    window_expect(window, "queue 0");
}

static void the_demo_cuts_the_link_and_changes_scene_with_one_key_each(void **state)
{
    Foyer *foyer = *state;
    Window *window = foyer->window = window_open(foyer->venue, 80, 24, "", "demo");
    window_expect(window, "ONLINE");
    window_keys(window, "2 c Enter");
    window_expect(window, "the server has confirmed it");
    window_expect(window, "ONLINE   queue 0");
    window_keys(window, "x");
    window_expect(window, "OFFLINE");
    window_keys(window, "3 c Enter");
    window_expect(window, "Sold 3 tickets");
    window_expect(window, "queue 1");
    window_keys(window, "x");
    window_expect(window, "ONLINE   queue 0");
    window_type(window, ">");
    window_expect(window, "Demo Bistro");
    window_expect(window, "CALL ALOUD");
    window_click(window, "Seat 3", 0);
    window_expect(window, "Seated Okafor");
    window_press(window, ">", "Weekend in Lisbon");
    window_expect(window, "SOLD");
    window_press(window, ">", "Collect tickets");
    window_press(window, "2", "your order's code");
    window_press(window, "F2 Enter", "photo of your 2 tickets");
    window_keys(window, "C-c");
    window_expect(window, "ended with 0");
}

static void without_a_terminal_the_demo_plays_by_itself(void **state)
{
    Foyer *foyer = *state;
    const char *hall = venue_write(foyer->venue, "hall.csv",
                                   "row;start;end\nA;1;30\nB;1;30\nC;1;30\nD;1;30\nE;1;30\n");
    Run *run = VENUE_RUN(foyer->venue, "usher", "demo", "--hall", hall);
    assert_int_equal(run->status, 0);
    assert_true(g_regex_match_simple("link is cut.*Queue: 2.*link is back.*Queue: 0.*STAGE.* E ",
                                     run->out, G_REGEX_DOTALL, 0));

    assert_true(g_regex_match_simple(
        "restaurant.*aloud.*link is cut.*pending.*link is back.*Adeyemi.*changes: 0", run->out,
        G_REGEX_DOTALL, 0));
    assert_true(g_regex_match_simple(
        "gala.*not placed yet.*a rival bids.*paddle 101 leads.*Inbox: .*lot 8 was refused",
        run->out, G_REGEX_DOTALL, 0));
    assert_true(
        g_regex_match_simple("kiosk.*link is cut.*slip says.*till has sold 2 tickets.*Inbox: 0",
                             run->out, G_REGEX_DOTALL, 0));
    assert_int_equal(VENUE_RUN(foyer->venue, "usher", "demo", "circus")->status, 2);

    run = VENUE_RUN(foyer->venue, "usher", "demo", "--hall",
                    venue_write(foyer->venue, "bad.csv", "row,start,end\nA,1,x\n"));
    assert_int_equal(run->status, 1);
    assert_true(g_regex_match_simple("line 2", run->err, G_REGEX_CASELESS, 0));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

/* Without the clock above and the data's age below. */
static const char *map_lines(Venue *venue, const char *shown)
{
    const char *start = strchr(shown, '\n');
    return venue_text(venue, "%.*s", (int)(strstr(shown, "ONLINE") - start), start);
}

static void a_map_that_scrolled_step_by_step_is_as_if_drawn_afresh(void **state)
{
    Foyer *foyer = *state;
    Venue *venue = foyer->venue;
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "", .body = "{\"allotment_shows\":0}");
    foyer->show = venue_seated_show(venue, 9, 25, 40);
    int32_t sold[2000];
    for (int32_t i = 0; i < (int32_t)G_N_ELEMENTS(sold); i++)
        sold[i] = i * 4 + i * i % 7 % 4;
    load_sell(venue, foyer->show, sold, G_N_ELEMENTS(sold), 100);
    Window *window = open_seats(foyer, "");
    window_resize(window, 132, 30);
    go_to(window, "block 5 9 9");
    window_expect(window, "row 9 seat 9:");
    window_press(window, "End End End", "row 9 seat 39:");
    window_press(window, "Right", "row 9 seat 40:");
    window_press(window, "PgDn", "row 19 seat 40:");
    window_press(window, "Down", "row 20 seat 40:");
    window_press(window, "Home Home Home", "row 20 seat 10:");
    for (int seat = 9; seat > 0; seat--)
        window_press(window, "Left", venue_text(venue, "row 20 seat %d:", seat));
    const char *scrolled = map_lines(venue, window_text(window));
    window_resize(window, 20, 5);
    window_expect(window, "The window");
    window_resize(window, 132, 30);
    window_expect(window, "ONLINE");
    assert_string_equal(map_lines(venue, window_text(window)), scrolled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(two_best_seats_for_cash_take_three_keys_typed_ahead),
        TEST(the_basket_shows_total_countdown_and_change),
        TEST(emptying_the_basket_or_quitting_releases_the_hold),
        TEST(sales_elsewhere_and_expired_holds_show_without_a_key),
        TEST(a_hold_that_runs_out_stops_the_payment),
        TEST(it_starts_without_a_server_sells_and_survives_a_kill),
        TEST(keys_work_while_the_link_hangs_and_the_till_falls_back),
        TEST(an_unanswered_payment_is_unknown_until_the_inbox_tells),
        TEST(a_sale_can_be_made_by_taps_alone),
        TEST(search_ignores_case_and_accents_and_wide_titles_line_up),
        TEST(it_follows_the_window_size),
        TEST(no_color_and_the_linux_console_are_honoured),
        TEST(a_map_that_scrolled_step_by_step_is_as_if_drawn_afresh),
        TEST(a_stadium_opens_as_an_overview_and_a_label_finds_its_seat),
        TEST(a_revoked_terminal_says_so),
        TEST(the_demo_cuts_the_link_and_changes_scene_with_one_key_each),
        TEST(without_a_terminal_the_demo_plays_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
