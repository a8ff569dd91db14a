/* The pages for joining, waiting and bidding in a real browser, and the codes that lead to them. */
#include "tests/support/browser.h"
#include "tests/support/diner.h"
#include "tests/support/fake_printer.h"
#include "tests/support/rostrum.h"
#include "tests/support/window.h"

#define HOSTILE "<img src=x onerror=alert(1)>&amp;"
#define GUEST_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static Venue *venue;

static int set_up(void **state)
{
    diner_open(state);
    venue = ((Diner *)*state)->venue;
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "/v1/sites/kino",
                 .body = scene_json(venue, "{'name':'Chez <b>Kino</b>','public_joins':'on'}"));
    return 0;
}

static int tear_down(void **state)
{
    browser_leave();
    return diner_close(state);
}

static void assert_names_stay_text(void)
{
    browser_expect("Chez <b>Kino</b>");
    browser_expect(HOSTILE);
    assert_string_equal(browser_ask("document.querySelectorAll('img, b').length"), "0");
}

/* It ends the text. */
static const char *link_in_text(Diner *diner, int n)
{
    VENUE_WAIT(fake_server_taken(diner->twilio) > n);
    const char *link = strstr(fake_server_text(diner->twilio, n, "body"), FAKE_TWILIO_PUBLIC_URL);
    assert_non_null(link);
    return link;
}

static const char *scan(const char *blocks)
{
    return g_strchomp((char *)venue_text(venue, "%s", fake_printer_read_blocks(venue, blocks)));
}

/* As a guest who looks at the phone again, which spares the wait for the next poll. */
static void come_back(void)
{
    browser_ask("document.dispatchEvent(new Event('visibilitychange'))");
}

/* The server does the next thing that the page creates, but the page never hears of it. */
static void lose_next_answer(void)
{
    browser_ask("(real => window.fetch = async (...args) => {"
                "  const response = await real(...args);"
                "  if (response.status !== 201) return response;"
                "  window.fetch = real;"
                "  throw new TypeError();"
                "})(fetch.bind(window))");
}

static void a_guest_without_a_phone_joins_at_the_door_and_is_called_by_the_page(void **state)
{
    Diner *diner = *state;
    const char *table = diner_full_table(diner);
    const Run *code = VENUE_USHER(venue, venue_enrol(venue, "Stand", "host", 0), "qr", "door");
    assert_exit(code, 0, FAKE_TWILIO_PUBLIC_URL "/join#kino");
    browser_go(venue, scan(code->out));
    browser_expect("You would be first");
    browser_look("join");
    browser_type("Your name", HOSTILE);
    browser_type("Mobile number", "me@example.org");
    browser_tap("Join the waitlist", "That is not a phone number");
    browser_type("Mobile number", "");
    lose_next_answer();
    browser_tap("Join the waitlist", "First in line");
    browser_expect("you will get no text");
    assert_names_stay_text();
    browser_look("wait");

    browser_go(venue, "/join#kino");
    browser_tap("See your place", "First in line");
    json_t *list = VENUE_EXPECT(venue, 200, .path = "/waitlist");
    const char *party = venue_string(json_array_get(json_object_get(list, "items"), 0), "id");
    diner_free(diner, table);
    come_back();
    browser_expect("Your table is ready");
    browser_look("wait-ready");
    DINER_WAIT(diner, party, "call_aloud", "false");
    browser_tap("we are coming", "The host knows");
    assert_string_equal(diner_shows(diner, party, "coming"), "true");
    diner_do(diner, party, "seat");
    come_back();
    browser_expect("You have been seated");
    browser_expect_gone(HOSTILE);
}

static void a_party_that_a_host_entered_leaves_by_the_link_in_its_text(void **state)
{
    Diner *diner = *state;
    diner_full_table(diner);
    diner_join(diner, "Ann", "'pager':'7'");
    const char *party = diner_join(diner, "Bob", "'phone':'040 555 0199'");
    const char *link = link_in_text(diner, 0);
    browser_go(venue, link);
    browser_expect("Number 2");
    browser_tap("Leave the list", "You will lose your place");
    browser_look("wait-leave");
    browser_tap("Stay", "We will text you");
    assert_string_equal(diner_shows(diner, party, "state"), "waiting");
    browser_tap("Leave the list", NULL);
    browser_tap("Yes, leave", "Off the list");
    assert_string_equal(diner_shows(diner, party, "state"), "left");

    browser_go(venue, venue_text(venue, "%.*s", (int)strlen(link) - 4, link));
    browser_expect("This link does not work");
    browser_look("wait-broken");
}

static const char *add_lot(const char *members)
{
    const char *end = venue_time(venue, clock_now() + MINUTES(30));
    const char *body =
        scene_json(venue, "{'starting_price':10000,'ends_at':'%s',%s}", end, members);
    return venue_create(venue, "/auctions", body);
}

static void bid(const char *label, const char *amount, const char *button, const char *outcome)
{
    browser_type(label, amount);
    browser_tap("Review the bid", NULL);
    browser_tap(button, outcome);
}

static void a_bidder_leads_is_outbid_and_bids_again_by_the_link_in_the_notice(void **state)
{
    Diner *diner = *state;
    const char *vase = add_lot("'title':'" HOSTILE "'");
    const char *trip = add_lot("'title':'Weekend in Åland','description':'Two nights for two.',"
                               "'bidding':'proxy','increments':'standard'");
    const char *me = rostrum_bidder(venue, "040 555 0199"), *rival = rostrum_bidder(venue, "");
    const Run *code =
        VENUE_USHER(venue, venue_enrol(venue, "Desk", "auction", 0), "qr", "--send", "1");
    assert_string_equal(scan(code->out), link_in_text(diner, 0));
    browser_go(venue, scan(code->out));
    assert_names_stay_text();
    browser_tap(HOSTILE, "At least €100.00");
    browser_type("Your bid", "1,200");
    browser_tap("Review the bid", "Give an amount");
    lose_next_answer();
    bid("Your bid", "120,5", "Bid €120.50", "on lot 1 was placed");
    browser_expect("Leading");
    venue_expect(venue, 201, rostrum_bid(venue, vase, rival, 13000));
    browser_expect("Outbid");
    browser_expect("€130.00");
    browser_ask("document.getElementById('amount').focus()");
    venue_expect(venue, 201, rostrum_bid(venue, vase, rival, 13500));
    browser_expect("€135.00");
    assert_string_equal(browser_ask("document.getElementById('amount').value"), "130.01");
    browser_look("bid-lot");

    venue_expect(venue, 201, rostrum_bid(venue, trip, rival, 15000));
    browser_go(venue, link_in_text(diner, 1));
    browser_expect("Outbid");
    browser_type("Search", "aland");
    browser_expect_gone(HOSTILE);
    browser_tap("Weekend", "Two nights");
    bid("Your maximum", "140", "Bid up to €140.00", "another bidder's maximum");
    bid("Your maximum", "200", "Bid up to €200.00", "Leading");
    browser_expect("Your maximum €200.00");
    browser_look("bid-proxy");
    browser_tap("Back to the lots", NULL);
    browser_type("Search", "");
    browser_expect(HOSTILE);
    browser_look("bid");

    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/bidders/%s/token", me), .body = "{}");
    come_back();
    browser_expect("This link does not work");
    browser_expect_gone("Weekend");
}

static void a_page_that_has_lost_the_server_says_so_and_then_catches_up(void **state G_GNUC_UNUSED)
{
    const char *lot = add_lot("'title':'Vase'"), *me = rostrum_bidder(venue, "");
    venue_expect(venue, 201, rostrum_bid(venue, lot, me, 12000));
    json_t *card =
        VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/bidders/%s/link", me), .body = "{}");
    browser_go(venue, venue_string(card, "link"));
    browser_expect("Leading");
    browser_ask("(real => Date.now = () => real() + 3600000)(Date.now)");
    browser_expect("Closing");
    come_back();
    browser_expect(" left");
    venue_stop(venue, SIGKILL);
    browser_expect("Was leading");
    browser_expect("may be out of date");
    browser_look("bid-offline");

    rostrum_end(venue, NULL, clock_now());
    venue_start(venue);
    browser_expect("Won");
    browser_expect_gone("may be out of date");
    browser_tap("Statement", "Total €120.00");
    browser_look("bid-statement");
}

static void the_stand_and_the_desk_show_codes_that_scan(void **state)
{
    Diner *diner = *state;
    g_autoptr(FakePrinter) printer = fake_printer_new();
    Till stand = venue_enrol(venue, "Stand", "host", 0);
    assert_exit(VENUE_USHER(venue, stand, "printer", "set", fake_printer_address(printer)), 0, "");
    g_autoptr(Window) door =
        window_open(venue, 80, 24, "", venue_text(venue, "--data %s", stand.folder));
    window_expect(door, "ONLINE");
    window_tap(door, "Door", "Scan this");
    window_tap(door, "Print", "Sent to the printer");
    VENUE_WAIT(fake_printer_read(printer, venue).cuts);
    assert_contains(fake_printer_read(printer, venue).codes, FAKE_TWILIO_PUBLIC_URL "/join#kino");

    rostrum_bidder(venue, "040 555 0199");
    Till desk = venue_enrol(venue, "Desk", "auction", 0);
    g_autoptr(Window) window =
        window_open(venue, 80, 24, "", venue_text(venue, "--data %s", desk.folder));
    window_expect(window, "ONLINE");
    window_tap(window, "Bidders", "040 555 0199");
    window_tap(window, "Link", "Scan this");
    window_tap(window, "Send", "on its way");
    assert_string_equal(scan(window_text(window)), link_in_text(diner, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(a_guest_without_a_phone_joins_at_the_door_and_is_called_by_the_page),
        GUEST_TEST(a_party_that_a_host_entered_leaves_by_the_link_in_its_text),
        GUEST_TEST(a_bidder_leads_is_outbid_and_bids_again_by_the_link_in_the_notice),
        GUEST_TEST(a_page_that_has_lost_the_server_says_so_and_then_catches_up),
        GUEST_TEST(the_stand_and_the_desk_show_codes_that_scan),
    };
    return cmocka_run_group_tests(tests, browser_start, browser_stop);
}
