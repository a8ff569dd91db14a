/* Finding an order and all that follows, in a real terminal. */
#include "tests/support/scene.h"
#include "tests/support/window.h"

static json_t *sell(Venue *venue, const char *show, const char *wish)
{
    return venue_expect(venue, 201, scene_sale(venue, show, wish));
}

static Window *open_till(Venue *venue, const char *role, int port)
{
    Till till = venue_enrol(venue, "Till", role, port);
    Window *window = window_open(venue, 80, 24, "", venue_text(venue, "--data %s", till.folder));
    window_expect(window, "ONLINE");
    return window;
}

static void open_order(Window *window, const char *typed)
{
    window_keys(window, "f");
    window_type(window, typed);
    window_press(window, "Enter", "Total");
}

static void a_clerk_collects_reprints_refunds_and_exchanges(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 8, 16);
    VENUE_EXPECT(venue, 201, .path = "/shows",
                 .body = scene_json(venue, "{'title':'Gala','starts_at':'2099-01-01T19:00:00Z',"
                                           "'price':2000,'capacity':50}"));
    sell(venue, show, "'seats':[0,1,2],'name':'Zoë Müller','contact':'040 555 0199'");
    g_autoptr(Window) window = open_till(venue, "manager", 0);
    open_order(window, "mull");
    window_expect(window, "040 555 0199");
    window_press(window, "c", "Collected 3 tickets");
    window_press(window, "Enter c", "Already collected");
    window_press(window, "Escape", "[ ]");
    window_press(window, "r", "all of them");
    window_press(window, "n Space t", "1 ticket will be printed anew");
    window_press(window, "y", "Reprinted 1 ticket");
    window_press(window, "Enter", "reprinted");

    window_tap(window, "seat 3", "[x]");
    window_tap(window, "r Refund", "12.00 EUR goes back");
    window_tap(window, "Yes", "Hand back 12.00 EUR in cash");
    window_tap(window, "Understood", "refunded");

    window_press(window, "e Enter", "nothing to pay");
    window_press(window, "/ 2 Space 1 Enter Space Right Space", "Move to Block 1 row 2 seats 1-2");
    window_press(window, "Space Enter", "Pick 1 more");
    window_press(window, "Up Space", "row 1 seat 2");
    window_press(window, "Space Down Space Enter", "2 tickets will move to");
    window_press(window, "y", "Done");
    window_press(window, "Enter", "Exchanged");
    window_expect(window, "row 2 seat 2");
    window_press(window, "e / g a l a Enter", "16.00 EUR more");
    window_press(window, "c", "Exchanged for 2 tickets");
    window_press(window, "Enter", "Paid: cash 16.00, exchange 24.00.");
    assert_int_equal(scene_count(venue, show, "sold"), 0);
}

static void an_order_opens_on_the_seat_that_was_asked_for(void **state)
{
    Venue *venue = *state;
    sell(venue, venue_seated_show(venue, 1, 8, 16), "'seats':[0,1,2]");
    g_autoptr(Window) window = open_till(venue, "manager", 0);
    window_press(window, "f 1 Space 3", "No name");
    window_press(window, "Enter Space", "[x] Block 1 row 1 seat 3");
}

static void an_offline_till_finds_names_and_voids_its_sale(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 8, 16);
    Relay *relay = relay_new(venue->port);
    Till till = venue_enrol(venue, "Till", "box-office", relay_port(relay));
    scene_sync(venue, till);
    relay_set(relay, RELAY_REFUSE);
    json_t *sale = assert_exit(scene_sell(venue, till, show, "'quantity':2"), 0, "");
    const char *paper = venue_text(venue, "%s/paper", venue->folder);
    assert_true(g_file_set_contents(paper, "", 0, NULL));
    assert_exit(VENUE_USHER(venue, till, "printer", "set", paper, "format=text"), 0, "");
    g_autoptr(Window) window =
        window_open(venue, 80, 24, "", venue_text(venue, "--data %s", till.folder));
    window_expect(window, "OFFLINE");
    open_order(window, venue_string(json_array_get(json_object_get(sale, "tickets"), 0), "code"));
    window_press(window, "n A d a Enter", "Saved.");
    window_press(window, "r", "needs the server");
    window_press(window, "v y", "Hand back 24.00 EUR in cash");
    VENUE_WAIT(g_regex_match_simple("Returned by cash +24.00", venue_read(venue, paper), 0, 0));
    window_press(window, "Escape", "voided");
    window_press(window, "Escape", "taken back");
    window_expect(window, "Ada");
    relay_free(relay);
}

static void a_reservation_is_paid_and_refunded_when_its_show_is_cancelled(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 8, 16);
    venue_expect(
        venue, 201,
        scene_hold(venue, show, "'seats':[0,1],'name':'Ada Lee','until':'2099-01-01T00:00:00Z'"));
    g_autoptr(Window) window = open_till(venue, "manager", 0);
    window_press(window, "Enter / 1 Space 1 Enter", "held for Ada Lee");
    window_press(window, "Escape", "Unsold");
    window_press(window, "f", "reserved");
    window_tap(window, "Ada Lee", "Held until");
    window_press(window, "p", "Cash");
    window_press(window, "Enter", "Done");
    window_press(window, "Enter", "Paid: cash 24.00.");
    window_press(window, "Escape", "Find:");
    window_press(window, "Escape", "Unsold");

    window_press(window, "x", "refunds 2 tickets");
    window_press(window, "c y Enter", "Type CANCEL, or");
    window_press(window, "BSpace c a n c e l Enter", "Every ticket on record is refunded");
    window_press(window, "Escape", "Unsold");
    open_order(window, "lee");
    window_expect(window, "The guest is owed 24.00 EUR");
    window_press(window, "p y", "Hand back 24.00 EUR in cash");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_clerk_collects_reprints_refunds_and_exchanges),
        SCENE(an_order_opens_on_the_seat_that_was_asked_for),
        SCENE(an_offline_till_finds_names_and_voids_its_sale),
        SCENE(a_reservation_is_paid_and_refunded_when_its_show_is_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
