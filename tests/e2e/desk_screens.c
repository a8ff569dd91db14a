/* The auction desk in a real terminal, against the real server. */
#include "base/clock.h"
#include "tests/support/rostrum.h"
#include "tests/support/scene.h"
#include "tests/support/window.h"

typedef struct {
    Venue *venue;
    Relay *relay;
    Window *window;
    const char *folder;          /* the desk's */
    const char *okafor, *haddad; /* paddles 41 and 52 */
} Gala;

static const char *add(Gala *gala, const char *path, const char *members)
{
    return venue_create(gala->venue, path, scene_json(gala->venue, "{%s}", members));
}

static int set_up(void **state)
{
    Gala *gala = *state = g_new0(Gala, 1);
    gala->venue = venue_new();
    gala->relay = relay_new(gala->venue->port);
    venue_site(gala->venue, "gala");
    gala->okafor = add(gala, "/bidders", "'name':'Okafor','paddle':41");
    gala->haddad = add(gala, "/bidders", "'name':'Haddad','paddle':52");
    return 0;
}

static int tear_down(void **state)
{
    g_autofree Gala *gala = *state;
    g_clear_pointer(&gala->window, window_close);
    relay_free(gala->relay);
    venue_free(gala->venue);
    return 0;
}

/* It starts at 100.00. */
static const char *add_lot(Gala *gala, Time lasts, const char *members)
{
    const char *end = venue_time(gala->venue, clock_now() + lasts);
    return add(gala, "/auctions",
               venue_text(gala->venue, "'starting_price':10000,'ends_at':'%s',%s", end, members));
}

static void add_bid(Gala *gala, const char *lot, const char *bidder, int amount)
{
    add(gala, venue_text(gala->venue, "/auctions/%s/bids", lot),
        venue_text(gala->venue, "'bidder':'%s','amount':%d", bidder, amount));
}

static json_t *stored(Gala *gala, const char *lot)
{
    return VENUE_EXPECT(gala->venue, 200, .path = venue_text(gala->venue, "/auctions/%s", lot));
}

/* It goes through the relay, and its working folder is the venue's. */
static Window *open_as(Gala *gala, const char *role, const char *environment)
{
    Venue *venue = gala->venue;
    Till desk = venue_enrol(venue, "Desk", role, relay_port(gala->relay));
    gala->window =
        window_open(venue, 80, 24, venue_text(venue, "-C %s %s", venue->folder, environment),
                    venue_text(venue, "--data %s", desk.folder));
    gala->folder = desk.folder;
    window_expect(gala->window, "ONLINE");
    return gala->window;
}

static Window *open_desk(Gala *gala)
{
    return open_as(gala, "auction", "");
}

static void assert_hidden(Window *window, const char *text)
{
    assert_null(strstr(window_text(window), text));
}

static void bids_are_entered_on_the_number_pad_alone(void **state)
{
    Gala *gala = *state;
    const char *clock = add_lot(gala, HOURS(1), "'title':'Clock','increments':'standard'");
    add_bid(gala, add_lot(gala, HOURS(2), "'title':'Quilt','bidding':'proxy'"), gala->haddad,
            33300);
    Window *window = open_as(gala, "auction", "TERM=xterm-256color");
    window_press(window, "KP1 KPEnter KP4 KP1", "Clock                           Okafor");
    window_press(window, "KPEnter KP1 KP2 KP0 KP. KP5 KPEnter", "41, 120.50. In the lead");
    window_expect(window, "▲ 120.50  41 Okafor");
    window_press(window, "Enter 52 Enter Enter", "52, 123.00. In the lead");
    window_press(window, "Enter 41 Enter KP+ KP+ KP- Enter", "41, 127.50. In the lead");

    window_press(window, "1 Enter 52 Enter 1300 Enter Enter", "Far above 127.50");
    window_press(window, "BSpace Enter", "52, 130.00. In the lead");
    window_press(window, "1 Enter 41 Enter 2,000 Enter +", "41, 2000.00. In the lead");
    window_press(window, "1 Enter 52 Enter 30000 Enter 1 Enter 99 Enter 2100 Enter", "Nobody has");
    window_expect(window, "was not confirmed");
    window_press(window, "1 Enter 52 Enter 5 Enter", "REFUSED");
    assert_int_equal(venue_number(stored(gala, clock), "bid_count"), 5);

    window_press(window, "2 Enter 52 Enter 200 Enter", "They lead already");
    window_press(window, "2 Enter 41 Enter 200 Enter", "OUTBID");
    assert_hidden(window, "333");
    window_expect(window, "1 to settle");
    window_press(window, "k", "Inbox 0");
}

static void a_bid_is_entered_by_taps_alone(void **state)
{
    Gala *gala = *state;
    add_lot(gala, HOURS(1), "'title':'Clock'");
    const char *quilt = add_lot(gala, HOURS(2), "'title':'Quilt'");
    Window *window = open_as(gala, "manager", "");
    window_tap(window, "Manage", "Lots");
    window_tap(window, "Lots", "Enter Desk");
    window_tap(window, "Enter Desk", "Ending soonest");
    window_tap(window, "Quilt", "▸   2");
    window_tap(window, "Paddle", "Del");
    window_click(window, "4     5     6", 6);
    window_click(window, "1     2     3", 6);
    window_expect(window, "Haddad");
    window_tap(window, "Enter\n", "▏100.00");
    window_tap(window, "+\n", "102.50▏");
    window_tap(window, "Enter\n", "PLACED");
    assert_int_equal(venue_number(stored(gala, quilt), "price"), 10250);
}

static void offline_a_bid_is_not_placed_yet_and_the_close_does_not_wait_for_it(void **state)
{
    Gala *gala = *state;
    add_lot(gala, HOURS(1), "'title':'Clock'");
    Window *window = open_desk(gala);
    const char *quilt = add_lot(gala, MINUTES(30), "'title':'Quilt'");
    add_bid(gala, quilt, gala->haddad, 11000);
    window_expect(window, "52 Haddad");
    relay_set(gala->relay, RELAY_REFUSE);
    window_expect(window, "OFFLINE: these prices are ");
    window_press(window, "2 Enter 41 Enter 150 Enter 1 Enter 41 Enter Enter", "queue 2");
    window_expect(window, "not placed yet    100.00  no bids yet");
    window_press(window, "n", "This needs the server");
    Till desk = {.folder = gala->folder};
    scene_skip_ahead(gala->venue, desk, MINUTES(30));
    rostrum_end(gala->venue, quilt, clock_now());
    window_expect(window, "closing");
    assert_hidden(window, "Haddad");
    window_press(window, "d", "LOT 2");
    window_expect(window, "OFFLINE: these prices are ");
    window_press(window, "Escape", "Ending soonest");

    relay_set(gala->relay, RELAY_PASS);
    window_expect(window, "41, 100.00. In the lead");
    window_expect(window, "REFUSED         Lot 2, paddle 41, 150.00. Lot 2 ended at");
    window_expect(window, "SOLD");
    assert_hidden(window, "not placed yet");
    assert_int_equal(venue_number(stored(gala, quilt), "winner_paddle"), 52);

    window_press(window, "e", "gala-results.csv");
    window_press(window, "b Down Enter", "To pay for lots won");
    window_expect(window, "110.00 EUR");
    window_press(window, "e", "gala-paddle-52.csv");
    assert_contains(venue_read(gala->venue, venue_text(gala->venue, "%s/gala-paddle-52.csv",
                                                       gala->venue->folder)),
                    "2,\"Quilt\",\"won\",\"110.00\"");

    window_press(window, "p", "No printer is set");
    window_press(window, "Escape", "Contact");
    window_press(window, "/ oka Enter", "▸        41");
    window_press(window, "Escape", "Ending soonest");
    window_press(window, "w", "All days: 1 winner, 0 unsold");
    window_expect(window, "110.00 EUR");
    window_expect(window, "still open");
    const char *slip = VENUE_USHER(gala->venue, desk, "statement", "--text")->out;
    assert_contains(slip, "Paddle 52");
    assert_contains(slip, "110.00 EUR\nTo pay");
    assert_null(strstr(slip, "Okafor"));
    assert_contains(VENUE_USHER(gala->venue, desk, "statement", "41", "--text", "--today")->out,
                    "Leading");
    assert_exit(VENUE_USHER(gala->venue, desk, "statement", "7"), 1, "nobody has paddle 7");
}

static void a_first_tap_chooses_a_bidder_and_a_second_opens_the_statement(void **state)
{
    Window *window = open_desk(*state);
    window_press(window, "b", "Haddad");
    window_tap(window, "Haddad", "▸        52");
    window_tap(window, "Haddad", "To pay for lots won");
}

static void the_desk_sets_up_its_own_printer(void **state)
{
    Window *window = open_desk(*state);
    window_press(window, "b Enter p", "F4 sets one");
    window_press(window, "F4", "Code page");
}

static void a_void_bid_stays_in_a_history_that_turns_pages(void **state)
{
    Gala *gala = *state;
    const char *clock = add_lot(gala, HOURS(1), "'title':'Clock'");
    for (int i = 1; i <= 10; i++)
        add_bid(gala, clock, i % 2 ? gala->okafor : gala->haddad, 10000 + 100 * i);
    Window *window = open_desk(gala);
    window_press(window, "h", "10 bids");
    window_press(window, "e", "can only be postponed or withdrawn");
    window_press(window, "v Enter", "Give a reason");
    window_press(window, "Misheard Enter", "Lot 1 is now at 109.00");
    window_expect(window, "VOID: Misheard");
    assert_hidden(window, "101.00");
    window_press(window, "PageDown", "101.00");
    window_press(window, "Home w y", "Lot 1 is withdrawn");
    assert_string_equal(venue_string(stored(gala, clock), "outcome"), "withdrawn");
}

static void lots_are_listed_edited_found_and_postponed(void **state)
{
    Gala *gala = *state;
    for (int i = 1; i <= 12; i++)
        add_lot(gala, HOURS(5) + MINUTES(30 + i), venue_text(gala->venue, "'title':'Item %d.'", i));
    Window *window = open_desk(gala);
    window_press(window, "PageDown", "▸  11  Item 11.");
    window_press(window, "Up", "▸  10  Item 10.");
    window_press(window, "/ 12 Enter", "▸  12  Item 12.");
    window_press(window, "Home p 120 Tab 3 Enter", "Postponed 10 lots");
    window_expect(window, "7:3");

    window_press(window, "n Vase Enter", "\"Start price\" is needed");
    window_press(window, "50 Tab 25:00 Enter", "still to come");
    window_press(window, "BSpace BSpace BSpace Tab 3 Tab 80 Tab Space Enter", "open already");
    window_press(window, "Up Up 0 Enter", "Lot 30 is listed");
    window_expect(window, "30  Vase");
    window_press(window, "Home h m", "Reserve  80.00");
    window_press(window, "e s Enter", "is listed");
    window_expect(window, "Vases");
    window_expect(window, "proxy");
}

static void a_new_bidder_gets_a_token_that_works_until_they_retire(void **state)
{
    Gala *gala = *state;
    Window *window = open_desk(gala);
    window_press(window, "b n Silva Enter", "Silva has paddle 53");
    window_expect(window, "gala.");
    const char *shown = strstr(window_text(window), "gala.");
    const char *token = venue_text(gala->venue, "%.*s", (int)strcspn(shown, " "), shown);
    VENUE_EXPECT(gala->venue, 200, .path = "/auctions", .token = token);
    window_press(window, "Escape", "53  Silva");
    window_press(window, "53 Enter e Tab s@example.org Enter", "Changed Silva");
    window_press(window, "r y", "retired");
    VENUE_EXPECT(gala->venue, 401, .path = "/auctions", .token = token);
}

static void reserves_and_maximums_show_only_when_a_clerk_asks(void **state)
{
    Gala *gala = *state;
    add_lot(gala, HOURS(1), "'title':'Clock'");
    add_bid(gala, add_lot(gala, HOURS(2), "'title':'Quilt','bidding':'proxy','reserve':88800"),
            gala->okafor, 77700);
    Window *window = open_desk(gala);
    const char *const steps[][2] = {{"2 Enter 41 Enter", "a higher maximum"},
                                    {"Down h", "hidden"},
                                    {"d", "LOT 2   Quilt"},
                                    {"Enter", "LOT 1   Clock"},
                                    {"2 Enter", "EUR after 1 bid; the next is 100.01"}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        window_press(window, steps[i][0], steps[i][1]);
        assert_hidden(window, "777");
        assert_hidden(window, "888");
    }
    assert_hidden(window, "Okafor");
    /* The middle of 100, in large digits. */
    window_expect(window, "    ████        ████    ████    ████    ████\n");
    window_press(window, "Escape", "hidden");
    window_press(window, "m", "777.00");
    window_expect(window, "888.00");
}

static void a_hostile_title_stays_text_and_keeps_to_its_column(void **state)
{
    Gala *gala = *state;
    add_lot(gala, HOURS(1), "'title':'%s%n東京$(id)<b>{name} and much more than fits'");
    Window *window = open_desk(gala);
    window_expect(window, "%s%n東京$(id)<b>{name} and…    100.00  no bids yet");
    window_press(window, "d", "LOT 1   %s%n東京$(id)<b>{name} and");
    window_press(window, "Escape", "Ending soonest");
    window_press(window, "h w", "Lot 1, %s%n東京$(id)");
}

static void every_screen_can_do_with_ascii(void **state)
{
    Gala *gala = *state;
    add_lot(gala, HOURS(1), "'title':'Clock'");
    Window *window = open_as(gala, "auction", "LC_ALL=C");
    const char *const steps[][2] = {{"Enter 41 Enter Enter", "^ 100.00"},
                                    {"n", "List a lot"},
                                    {"Escape", "+ PLACED"},
                                    {"h", "1 bid"},
                                    {"d", "######"},
                                    {"Escape", "Void bid"},
                                    {"Left b", "Contact"},
                                    {"s", "leading"}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        window_press(window, steps[i][0], steps[i][1]);
        assert_true(g_str_is_ascii(window_text(window)));
        assert_hidden(window, "??");
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(bids_are_entered_on_the_number_pad_alone),
        TEST(a_bid_is_entered_by_taps_alone),
        TEST(offline_a_bid_is_not_placed_yet_and_the_close_does_not_wait_for_it),
        TEST(a_first_tap_chooses_a_bidder_and_a_second_opens_the_statement),
        TEST(the_desk_sets_up_its_own_printer),
        TEST(a_void_bid_stays_in_a_history_that_turns_pages),
        TEST(lots_are_listed_edited_found_and_postponed),
        TEST(a_new_bidder_gets_a_token_that_works_until_they_retire),
        TEST(reserves_and_maximums_show_only_when_a_clerk_asks),
        TEST(a_hostile_title_stays_text_and_keeps_to_its_column),
        TEST(every_screen_can_do_with_ascii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
