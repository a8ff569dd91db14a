/* Ticket types, standing room, split payments and reservations in a real terminal. */
#include "tests/support/fake_printer.h"
#include "tests/support/scene.h"
#include "tests/support/window.h"

#include <signal.h>

typedef struct {
    Venue *venue;
    Relay *relay;
    Window *window;
    const char *list, *show;
    Till till;
} Office;

static const char *prices(Venue *venue, int fee)
{
    return scene_json(venue,
                      "{'name':'Evening','is_default':true,'tax_rate':10000,'fee':%d,'prices':["
                      "{'type':'child','price':600},{'category':'Box','type':'adult','price':3000},"
                      "{'category':'Standing','type':'adult','price':800}]}",
                      fee);
}

static int set_up(void **state)
{
    Office *office = *state = g_new0(Office, 1);
    Venue *venue = office->venue = venue_new();
    office->relay = relay_new(venue->port);
    venue_site(venue, "playhouse");
    office->list = venue_create(venue, "/price-lists", prices(venue, 50));
    json_t *hall =
        VENUE_EXPECT(venue, 201, .path = "/halls?name=Main&standing=80", .media_type = "text/csv",
                     .body = "row,start,end,category\nA,1,20,Stalls\nB,1,20,Stalls\nC,1,20,Stalls\n"
                             "D,1,20,Stalls\nE,1,20,Stalls\nF,1,20,Stalls\nG,1,2,Box\n");
    office->show = venue_show(venue, scene_json(venue, "'hall':'%s'", venue_string(hall, "id")));
    Till till = office->till = venue_enrol(venue, "Till", "box-office", relay_port(office->relay));
    office->window = window_open(venue, 80, 24, "", venue_text(venue, "--data %s", till.folder));
    window_expect(office->window, "ONLINE");
    window_press(office->window, "Enter", "24 on this till");
    return 0;
}

static int tear_down(void **state)
{
    g_autofree Office *office = *state;
    window_close(office->window);
    relay_free(office->relay);
    venue_free(office->venue);
    return 0;
}

static int64_t paid(Office *office, const char *condition)
{
    return scene_stored(office->venue,
                        venue_text(office->venue,
                                   "SELECT coalesce(sum(amount), 0) FROM payments WHERE %s",
                                   condition));
}

static void types_standing_and_a_split_sell_at_the_total_shown(void **state)
{
    Office *office = *state;
    Window *window = office->window;
    window_press(window, "/ G 1 Enter", "30.50 EUR");
    window_press(window, "Space 2 s 1 Enter", "33.50 EUR  held");
    window_press(window, "t Down 2", "27.50 EUR");
    window_expect(window, "includes tax 2.50, fees 1.50");
    window_press(window, "Enter m 2 0 n", "Card slip");
    window_type(window, "4242424242424242");
    window_press(window, "Enter", "could be a card's number");
    window_press(window, "Escape", "Short by");
    window_press(window, "n 7 1 Enter s", "Paid: card 20.00");
    window_press(window, "b I t o Enter Enter", "2 adult, 1 child for Ito");
    window_press(window, "1 0 Enter", "Sold 3 tickets");
    window_expect(window, "Change due 2.50 EUR");
    assert_int_equal(paid(office, "tender = 'card' AND reference = '71'"), 2000);
    assert_int_equal(paid(office, "tender = 'cash'"), 750);
}

static void offline_taps_sell_standing_places_on_the_card_machine(void **state)
{
    Office *office = *state;
    Window *window = office->window;
    relay_set(office->relay, RELAY_REFUSE);
    window_tap(window, "Standing: 12 left, 8.50 EUR", "How many standing");
    window_click(window, "1     2     3", 6);
    window_tap(window, "Enter OK", "17.00 EUR  this till's");
    window_click(window, "t Types", 0);
    window_tap(window, "2  child", "15.00 EUR");
    window_click(window, "Enter  Done", 0);
    window_click(window, "c Cash", 0);
    window_tap(window, "Card machine", "once the machine approves");
    window_tap(window, "Enter  Sell", "Sold 2 tickets");
    relay_set(office->relay, RELAY_PASS);
    VENUE_WAIT(paid(office, "tender = 'card'") == 1500);
}

static void a_total_that_changes_during_payment_must_be_seen_first(void **state)
{
    Office *office = *state;
    Window *window = office->window;
    const char *seats = venue_string(
        VENUE_EXPECT(office->venue, 200,
                     .path = venue_text(office->venue, "/shows/%s/seats", office->show)),
        "seats");
    int own = (int)strcspn(seats, "a");
    window_type(window, venue_text(office->venue, "/%c%d", 'A' + own / 20, own % 20 + 1));
    window_press(window, "Enter Space c 5 s", "Paid: cash 5.00");
    VENUE_EXPECT(office->venue, 200, .method = "PUT",
                 .path = venue_text(office->venue, "/price-lists/%s", office->list),
                 .body = prices(office->venue, 150));
    window_expect(window, "The total is now 13.50 EUR, and not 12.50 EUR");
    window_expect(window, "Give back what was paid: cash 5.00");
    window_press(window, "Enter", "includes tax 1.23");
    window_press(window, "c Enter", "Sold 1 ticket");
    VENUE_WAIT(paid(office, "tender = 'cash'") == 1350);
}

static void the_drawer_opens_for_a_split_that_ends_on_the_card_machine(void **state)
{
    Office *office = *state;
    Window *window = office->window;
    g_autoptr(FakePrinter) printer = fake_printer_new();
    window_press(window, "F4 Enter", "Where is the printer?");
    window_type(window, fake_printer_address(printer));
    window_press(window, "Enter", "Nothing is waiting");
    window_click(window, "Cash drawer", 0);
    window_press(window, "Escape 1 c 5 s", "Paid: cash 5.00");
    window_press(window, "Enter", "Printed");
    assert_int_equal(fake_printer_read(printer, office->venue).drawer_kicks, 1);
}

static guint count_of(const char *text, const char *part)
{
    g_auto(GStrv) pieces = g_strsplit(text, part, -1);
    return g_strv_length(pieces) - 1;
}

static void a_scrolled_list_of_types_follows_a_window_that_grows(void **state)
{
    Window *window = ((Office *)*state)->window;
    window_press(window, "0 1 2 Enter", "EUR  held");
    window_press(window, "t Down Down Down Down Down Down Down Down Down Down Down",
                 "Ticket 12 of 12");
    window_resize(window, 80, 40);
    window_expect_gone(window, "Ticket 12 of 12");
    window_press(window, "2", "11 adult, 1 child");
    assert_int_equal(count_of(window_text(window), "12.50 EUR  │"), 11);
}

static void a_reservation_stays_when_the_clerk_goes_on(void **state)
{
    Office *office = *state;
    Window *window = office->window;
    window_press(window, "3 r Enter", "A reservation needs a name.");
    window_press(window, "I t o Enter 5 5 5 Enter Enter", "3 tickets, 37.50 EUR to pay");
    window_press(window, "2 c Enter", "Sold 2 tickets");
    assert_int_equal(scene_stored(office->venue,
                                  "SELECT starts_at - expires_at FROM orders, shows WHERE state ="
                                  " 'held' AND name = 'Ito' AND contact = '555'"),
                     30 * 60 * 1000);
}

static void a_paused_site_says_that_it_has_not_reserved(void **state)
{
    Office *office = *state;
    Venue *venue = office->venue;
    const char *file = venue_text(venue, "%s/copy.db", venue->folder);
    assert_exit(VENUE_RUN(venue, "usherd", "--data", venue->data, "backup", file), 0, "");
    venue_stop(venue, SIGKILL);
    venue_remove_folder(venue->data);
    assert_exit(VENUE_RUN(venue, "usherd", "--data", venue->data, "restore", file), 0, "");
    venue_start(venue);
    window_expect(office->window, "ONLINE  PAUSED");
    window_press(office->window, "1", "EUR  this till's");
    window_press(office->window, "r I t o Enter Enter Enter", "Not reserved");
    window_expect(office->window, "paused after a restore");
}

static void a_kiosks_slip_is_paid_offline_and_its_order_found_by_code(void **state)
{
    Office *office = *state;
    Venue *venue = office->venue;
    Window *window = office->window;
    Till kiosk = venue_enrol(venue, "Foyer", "kiosk", relay_port(office->relay)),
         manager = venue_enrol(venue, "Office", "manager", 0);
    assert_exit(VENUE_USHER(venue, manager, "terminal", "till", "Foyer", "--till", "Till"), 0, "");
    VENUE_EXPECT(
        venue, 201, .path = venue_text(venue, "/shows/%s/allotments", office->show),
        .body = scene_json(venue, "{'terminal':'%s','seats':[120,59],'standing':1}", kiosk.id));
    window_press(window, "Escape k", "From a kiosk");
    scene_sync(venue, office->till);
    scene_sync(venue, kiosk);
    relay_set(office->relay, RELAY_REFUSE);
    window_expect(window, "OFFLINE");
    const char *wish =
        scene_json(venue, "{'show':'%s','seats':[120,59],'standing':1,'types':['adult','child']}",
                   office->show);
    const char *letters = venue_string(
        assert_exit(VENUE_USHER(venue, kiosk, "do", "slip.reserve", wish), 0, ""), "letters");
    window_press(window, "B B Enter", "not a slip for this till");
    window_press(window, "BSpace BSpace", "From a kiosk");
    window_type(window, letters);
    window_press(window, "Enter", "45.50 EUR");
    window_expect(window, "kiosk slip");
    window_press(window, "5 0 Enter", "Change due 4.50 EUR");
    window_press(window, "Enter k", "From a kiosk");
    window_type(window, letters);
    window_press(window, "Enter", "paid already");
    relay_set(office->relay, RELAY_PASS);
    VENUE_WAIT(paid(office, "tender = 'cash'") == 4550);

    json_t *orders =
        VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/orders?show=%s", office->show));
    const char *order = venue_string(json_array_get(json_object_get(orders, "items"), 0), "id");
    const char *code = venue_string(
        VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/orders/%s/code", order)), "code");
    window_press(window, "Escape", "Shows");
    window_expect_gone(window, "From a kiosk");
    window_press(window, "k", "From a kiosk");
    window_type(window, code);
    window_press(window, "Enter", venue_text(venue, "Kiosk code %s", code));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(types_standing_and_a_split_sell_at_the_total_shown),
        TEST(offline_taps_sell_standing_places_on_the_card_machine),
        TEST(a_total_that_changes_during_payment_must_be_seen_first),
        TEST(the_drawer_opens_for_a_split_that_ends_on_the_card_machine),
        TEST(a_scrolled_list_of_types_follows_a_window_that_grows),
        TEST(a_reservation_stays_when_the_clerk_goes_on),
        TEST(a_paused_site_says_that_it_has_not_reserved),
        TEST(a_kiosks_slip_is_paid_offline_and_its_order_found_by_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
