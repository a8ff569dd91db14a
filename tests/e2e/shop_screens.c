/* Buying in Chromium. It cannot reach the fake Stripe's pages, so the test pays there for it. */
#include "tests/support/browser.h"
#include "tests/support/fake_printer.h"
#include "tests/support/fake_smtp.h"
#include "tests/support/fake_stripe.h"
#include "tests/support/rostrum.h"
#include "tests/support/scene.h"
#include "tests/support/visitor.h"

#define HOSTILE "<img src=x onerror=alert(1)>&amp;"

static void set_site(Venue *venue, const char *members)
{
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "",
                 .body = scene_json(venue, "{'allotment_seats':0,%s}", members));
}

static void change_show(Venue *venue, const char *show, const char *members)
{
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = venue_text(venue, "/shows/%s", show),
                 .body = scene_json(venue, "{%s}", members));
}

static void go_to_show(Venue *venue, const char *show, const char *outcome)
{
    browser_go(venue, venue_text(venue, "/#site=kino&show=%s", show));
    browser_expect(outcome);
}

static void tick(Venue *venue, int box)
{
    browser_ask(venue_text(venue, "document.querySelectorAll('[type=checkbox]')[%d].click()", box));
}

static void tap_middle_of_map(void)
{
    const char *height = browser_ask("document.querySelector('canvas').clientHeight");
    browser_tap_at("canvas", 165, (int)g_ascii_strtoll(height, NULL, 10) / 2);
}

static void pinch_map_open(Venue *venue)
{
    const char *y = browser_ask("document.querySelector('canvas').getBoundingClientRect().y + 150");
    const char *const types[] = {"touchStart", "touchMove", "touchMove", "touchEnd"};
    for (int i = 0, span = 20; i < 4; i++, span += 40) {
        const char *points =
            scene_json(venue, "[{'x':%d,'y':%s},{'x':%d,'y':%s}]", 180 - span, y, 180 + span, y);
        browser_devtools("Input.dispatchTouchEvent",
                         json_pack("{s:s,s:o}", "type", types[i], "touchPoints",
                                   i < 3 ? json_loads(points, 0, NULL) : json_array()));
    }
}

static const char *checkout_form(FakeServer *stripe, const char *name)
{
    return fake_stripe_form(stripe->notes, "cs_0", name);
}

static void assert_first_ticket_scans(Venue *venue, const char *show)
{
    g_auto(GStrv) codes =
        g_strsplit(fake_printer_scan(venue, browser_screenshot("screen")), "\n", 2);
    assert_non_null(codes[0]);
    assert_contains(fake_printer_scan(venue, browser_screenshot("print")), codes[0]);
    VENUE_EXPECT(venue, 201, .path = "/scans",
                 .body = scene_json(venue, "{'code':'%s','shows':['%s']}", codes[0], show));
}

static void a_guest_gets_from_the_city_to_a_ticket_that_scans(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakeServer) stripe = fake_stripe_serve();
    g_autoptr(FakeSmtp) smtp = fake_smtp_new(NULL);
    rostrum_configure(venue, venue_text(venue, "[messages]\npublic_url=https://usher.invalid\n%s%s",
                                        fake_stripe_settings(stripe), fake_smtp_settings(smtp)));
    set_site(venue, "'public_sales':'on','name':'Rex " HOSTILE "'");
    VENUE_EXPECT(venue, 201, .path = "/price-lists",
                 .body = scene_json(venue, "{'name':'Usual','is_default':true,'fee':50,"
                                           "'prices':[{'type':'child','price':700}]}"));
    const char *show = venue_seated_show(venue, 1, 5, 10);
    change_show(venue, show, "'title':'Ran " HOSTILE "'");

    browser_go(venue, "/");
    browser_tap("Helsinki", "What is on in Helsinki");
    browser_look("films");
    browser_tap("venue", "Rex " HOSTILE);
    browser_look("times");
    browser_tap("Main", "Tap a seat.");
    browser_tap("Lists", "Seat 10");
    tick(venue, 0);
    tick(venue, 1);
    browser_expect("2 tickets · €25.00");
    browser_look("lists");
    VENUE_EXPECT(venue, 201, .path = venue_text(venue, "/shows/%s/holds", show),
                 .body = "{\"seats\":[1]}");
    browser_tap("Continue", "No longer free: Block 1 row 1 seat 2.");
    browser_tap("Map", "1 ticket · €12.50");
    tap_middle_of_map();
    browser_expect("2 tickets · €25.00");
    browser_look("map");
    browser_tap("Continue", "Held for you");
    browser_ask("history.back()");
    browser_expect("You hold 2 tickets.");
    browser_ask("(e => (e.selectedIndex = 1, e.dispatchEvent(new Event('change'))))"
                "(document.querySelector('li select'))");
    browser_tap("Continue", "1 × Child");
    assert_int_equal(scene_count(venue, show, "held"), 3);

    browser_type("Name", HOSTILE);
    browser_type("E-mail", "aino@example.org");
    browser_look("pay");
    browser_tap("Pay €20.00", "checkout.invalid");
    assert_null(strstr(checkout_form(stripe, "success_url"), ".b."));
    browser_go(venue, checkout_form(stripe, "cancel_url"));
    browser_tap("Pay €20.00", "checkout.invalid");
    browser_go(venue, checkout_form(stripe, "success_url"));
    browser_expect("Confirming your payment");
    assert_true(fake_stripe_check_out(stripe->notes, "/cs_0"));
    browser_expect("Ticket 2 of 2");
    browser_expect("at a kiosk");
    browser_look("tickets");
    assert_first_ticket_scans(venue, show);

    VENUE_WAIT(fake_server_taken(&smtp->log) &&
               fake_stripe_books(stripe->notes, NULL).captured == 2000);
    assert_string_equal(fake_server_text(&smtp->log, 0, "to"), "<aino@example.org>");
    json_t *report = VENUE_EXPECT(venue, 200, .path = "/reports/sales?by=clerk");
    json_t *line = json_array_get(json_object_get(report, "lines"), 0);
    assert_string_equal(venue_string(line, "name"), "Online");
    assert_int_equal(venue_number(line, "net"), 2000);
    go_to_show(venue, show, "You have tickets for this show.");
    browser_tap("See my tickets", "Already scanned");
    browser_leave();
}

static void a_place_outlasts_a_refresh_and_free_tickets_need_no_card(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":2");
    const char *room = venue_text(venue, "/shows/%s/waiting-room", show);
    go_to_show(venue, show, "This show is not on sale online.");
    visitor_open_room(venue, show, -1000, 100);
    go_to_show(venue, show, "These tickets cannot be paid for online.");

    change_show(venue, show, "'price':0");
    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "%s/pause", room), .body = "{}");
    go_to_show(venue, show, "The queue is paused");
    const char *place = browser_ask("document.querySelector('.big').textContent");
    json_t *next = visitor_join(venue, show, NULL);
    go_to_show(venue, show, "The queue is paused");
    assert_string_equal(browser_ask("document.querySelector('.big').textContent"), place);
    browser_look("queue");

    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "%s/resume", room), .body = "{}");
    VENUE_WAIT(json_is_string(json_object_get(visitor_poll(venue, show, next), "pass")));
    go_to_show(venue, show, "How many tickets?");
    browser_type("Adult", "2");
    browser_look("general");
    browser_tap("Continue", "Held for you");
    browser_tap("Cancel", "no longer held");
    assert_int_equal(scene_count(venue, show, "held"), 0);
    browser_tap("Choose again", "How many tickets?");
    browser_type("Adult", "2");
    browser_tap("Continue", "Held for you");
    browser_tap("Get the tickets", "Ticket 2 of 2");
    go_to_show(venue, show, "You have tickets");
    browser_tap("Buy more", "This show is sold out.");
    browser_go(venue, "/order#kino.b.AAAA");
    browser_expect("This link is not whole.");
    browser_leave();
}

static void a_tap_and_a_pinch_reach_one_seat_of_a_stadium(void **state)
{
    Venue *venue = *state;
    set_site(venue, "'public_sales':'on'");
    const char *show = venue_seated_show(venue, 50, 25, 40);
    change_show(venue, show, "'price':0");
    go_to_show(venue, show, "Tap the map to zoom in.");
    browser_look("stadium");
    browser_tap_at("canvas", 150, 120);
    pinch_map_open(venue);
    browser_expect(": Tap a seat.");
    browser_expect("Nothing chosen yet");
    tap_middle_of_map();
    browser_expect("1 ticket");
    browser_look("stadium-near");
    const char *seat = browser_ask("document.querySelector('li span').textContent");
    browser_tap("Continue", "Held for you");
    browser_expect(seat);
    browser_leave();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_guest_gets_from_the_city_to_a_ticket_that_scans),
        SCENE(a_place_outlasts_a_refresh_and_free_tickets_need_no_card),
        SCENE(a_tap_and_a_pinch_reach_one_seat_of_a_stadium),
    };
    return cmocka_run_group_tests(tests, browser_start, browser_stop);
}
