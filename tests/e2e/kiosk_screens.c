/* The kiosk in a real terminal, by taps, against the real server and the fake Stripe. */
#include "tests/support/cashier.h"
#include "tests/support/fake_printer.h"
#include "tests/support/rostrum.h"
#include "tests/support/window.h"

#define READER "tmr_1"
#define PIN "739154"
#define ATTRACT "Touch a button to begin"
#define KNOCK "\033[<0;58;1M"

static void set_idle(Venue *venue, int seconds)
{
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "/v1/sites/kino",
                 .body = scene_json(venue, "{'kiosk_idle_seconds':%d}", seconds));
}

static Till enrol(Venue *venue, const char *reader, int port)
{
    Till kiosk = venue_enrol(venue, reader, "kiosk", port);
    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/terminals/%s/reader", kiosk.id),
                 .body = scene_json(venue, "{'reader':'%s'}", reader));
    return kiosk;
}

static Window *open_kiosk(Venue *venue, Till kiosk, int width, int height)
{
    scene_sync(venue, kiosk);
    Window *window =
        window_open(venue, width, height, "", venue_text(venue, "--data %s", kiosk.folder));
    window_expect(window, ATTRACT);
    return window;
}

/* A key that ends its line has no space after it. */
static void tap_keys(Window *window, const char *keys)
{
    for (; *keys; keys++)
        window_click(window,
                     strchr("+369", *keys) ? (char[]){' ', ' ', *keys, '\0'}
                                           : (char[]){' ', *keys, ' ', '\0'},
                     1);
}

static void add_list_and_lot(Venue *venue)
{
    VENUE_EXPECT(venue, 201, .path = "/waitlist",
                 .body = scene_json(venue, "{'name':'Okafor','size':4}"));
    rostrum_lot(venue, clock_now() + HOURS(1), "");
}

static void go_to_seats(Window *window, const char *offer)
{
    window_tap(window, offer, "Choose a show");
    window_tap(window, "12.00 EUR", "How many tickets?");
    window_expect(window, "Adult");
    tap_keys(window, "+");
    window_tap(window, "Next", "Your seats");
}

static const char *sell_ahead(Cashier *cashier)
{
    Venue *venue = cashier->venue;
    json_t *order = venue_expect(venue, 201, scene_hold(venue, cashier->show, "'quantity':1"));
    venue_expect(venue, 200, scene_pay(venue, order));
    const char *path = venue_text(venue, "/orders/%s/code", venue_string(order, "id"));
    return venue_text(venue, "%s\r", venue_string(VENUE_EXPECT(venue, 200, .path = path), "code"));
}

static void collect(Window *window, const char *scanned, const char *outcome)
{
    window_tap(window, "Collect tickets", "order's code");
    window_type(window, scanned);
    window_expect(window, outcome);
}

/* The warning is brief, so one that was missed is provoked again. */
static bool warns_when_left(Window *window)
{
    const char *shown = window_text(window);
    if (strstr(shown, ATTRACT))
        window_keys(window, "2");
    return strstr(shown, "Are you still there?");
}

static void a_guest_buys_seats_and_idleness_leaves_no_payment_or_ticket_behind(void **state)
{
    Cashier *cashier = *state;
    Venue *venue = cashier->venue;
    const char *code = sell_ahead(cashier);
    g_autoptr(Window) window = open_kiosk(venue, enrol(venue, READER, 0), 80, 24);
    assert_null(strstr(window_text(window), "waitlist"));
    assert_null(strstr(window_text(window), "auction"));
    go_to_seats(window, "Buy tickets");
    window_click(window, " 16", 1);
    window_click(window, " 15", 1);
    window_expect(window, "row 8 seats 15-16");
    window_tap(window, "Next", "Total 24.00 EUR");
    window_tap(window, "Pay by card", "Tap, insert or swipe");
    VENUE_WAIT(fake_stripe_present(cashier->stripe, READER, GUEST_IS_DECLINED));
    window_tap(window, "Try another card", "Tap, insert or swipe");

    g_autoptr(Window) unprinted = open_kiosk(venue, enrol(venue, "tmr_2", 0), 80, 24);
    collect(unprinted, code, "photo of your 1 ticket");
    g_autoptr(Window) holding = open_kiosk(venue, enrol(venue, "tmr_3", 0), 80, 24);
    go_to_seats(holding, "Buy tickets");
    window_tap(holding, "Next", "Kept for you");
    assert_int_equal(scene_count(venue, cashier->show, "held"), 4);

    /* Only the one with a card in flight stays, so the next guest finds no tickets. */
    set_idle(venue, 2);
    window_expect(holding, ATTRACT);
    VENUE_WAIT(scene_count(venue, cashier->show, "held") == 2);
    window_expect(unprinted, ATTRACT);
    VENUE_WAIT(warns_when_left(holding));
    window_expect(window, "Tap, insert or swipe");
    set_idle(venue, 60);
    VENUE_WAIT(fake_stripe_present(cashier->stripe, READER, GUEST_PAYS));
    window_expect(window, "photo of your 2 tickets");
    window_tap(window, "Show here", "ticket 1 of 2");
    assert_null(strstr(window_text(window), "Done"));
    window_tap(window, "Next ticket", "ticket 2 of 2");
    window_tap(window, "Done", ATTRACT);
    VENUE_WAIT(CASHIER_BOOKS(cashier).captured == 2400);
    VENUE_WAIT(!scene_stored(venue, "SELECT count(*) FROM cards WHERE unseen = 1"));
}

static void a_payment_is_taken_up_after_a_restart_and_its_outcome_does_not_stay(void **state)
{
    Cashier *cashier = *state;
    Till kiosk = enrol(cashier->venue, READER, 0);
    Window *first = open_kiosk(cashier->venue, kiosk, 80, 24);
    go_to_seats(first, "Buy tickets");
    window_tap(first, "Next", "Total 24.00 EUR");
    window_tap(first, "Pay by card", "Tap, insert or swipe");
    window_close(first);
    g_autoptr(Window) window = window_open(cashier->venue, 80, 24, "",
                                           venue_text(cashier->venue, "--data %s", kiosk.folder));
    window_expect(window, "Tap, insert or swipe");
    VENUE_WAIT(fake_stripe_present(cashier->stripe, READER, GUEST_PAYS));
    window_expect(window, "If your tickets do not come");
    set_idle(cashier->venue, 2);
    window_expect(window, ATTRACT);
}

static void offline_it_collects_reserves_and_joins(void **state)
{
    Cashier *cashier = *state;
    Venue *venue = cashier->venue;
    g_autoptr(Relay) relay = relay_new(venue->port);
    g_autoptr(FakePrinter) printer = fake_printer_new();
    Till kiosk = enrol(venue, READER, relay_port(relay));
    Till till = venue_enrol(venue, "Till 2", "box-office", 0);
    VENUE_EXPECT(venue, 200, .method = "PUT",
                 .path = venue_text(venue, "/terminals/%s/till", kiosk.id),
                 .body = scene_json(venue, "{'till':'%s'}", till.id));
    add_list_and_lot(venue);
    const char *code = sell_ahead(cashier);
    VENUE_USHER(venue, kiosk, "printer", "set", fake_printer_address(printer));
    g_autoptr(Window) window = open_kiosk(venue, kiosk, 60, 50);
    relay_set(relay, RELAY_REFUSE);
    window_expect(window, "This kiosk is offline");

    collect(window, code, "Please take your 1 ticket");
    window_tap(window, "Done", "Reserve tickets");
    assert_int_equal(fake_printer_read(printer, venue).cuts, 2);
    collect(window, code, "have been collected");
    window_tap(window, "Back", "Reserve tickets");

    fake_printer_set(printer, FAKE_NO_PAPER);
    go_to_seats(window, "Reserve tickets");
    window_tap(window, "Next", "2 × Adult");
    window_expect(window, "Total 24.00 EUR");
    window_tap(window, "Reserve", "The printer is not working");
    window_tap(window, "Show here", "Pay 24.00 EUR at Till 2");
    window_tap(window, "Done", "See the lots");

    window_tap(window, "Join the waitlist", "How many");
    tap_keys(window, "3");
    window_expect(window, "What name");
    tap_keys(window, "Bo");
    window_tap(window, "Next", "mobile number");
    window_tap(window, "Next", "are not known yet");
    relay_set(relay, RELAY_PASS);
    VENUE_WAIT(scene_stored(venue, "SELECT count(*) FROM parties WHERE name = 'Bo' AND size = 3"));
}

static void give_code(Window *window, const char *code, const char *outcome)
{
    window_expect(window, "bidder's code");
    window_type(window, code);
    window_tap(window, "Next", "cannot be taken back");
    window_tap(window, "Place the bid", outcome);
}

static void a_guest_joins_and_bids_with_the_code_that_the_desk_shows(void **state)
{
    Venue *venue = *state;
    add_list_and_lot(venue);
    const char *path = venue_text(venue, "/bidders/%s", rostrum_bidder(venue, "a@example.com"));
    const char *old = venue_string(VENUE_EXPECT(venue, 200, .path = path), "code");
    Till desk = venue_enrol(venue, "Desk", "auction", 0);
    g_autoptr(Window) clerk =
        window_open(venue, 80, 24, "", venue_text(venue, "--data %s", desk.folder));
    window_expect(clerk, "ONLINE");
    window_tap(clerk, "Bidders", "Kiosk code");
    window_tap(clerk, "Kiosk code", old);
    window_tap(clerk, "New code", "no longer works");
    const char *code = venue_string(VENUE_EXPECT(venue, 200, .path = path), "code");
    window_expect(clerk, code);

    g_autoptr(Window) window = open_kiosk(venue, venue_enrol(venue, "Door", "kiosk", 0), 80, 24);
    assert_null(strstr(window_text(window), "tickets"));
    window_tap(window, "Join the waitlist", "How many");
    tap_keys(window, "2");
    window_expect(window, "What name");
    tap_keys(window, "Bo");
    window_tap(window, "Next", "mobile number");
    window_tap(window, "Next", "Bo, you are on the list at number 2");
    window_tap(window, "Done", ATTRACT);

    window_tap(window, "Bid in the auction", "Choose a lot");
    window_tap(window, "Lot 1", "No bids yet");
    window_tap(window, "Bid on this", "How much");
    tap_keys(window, "25");
    window_click(window, "Next", 0);
    give_code(window, old, "That code is not right");
    give_code(window, code, "leads at 25.00 EUR");
}

static void type_bytes(Window *window, const GString *bytes)
{
    g_autoptr(GString) keys = g_string_new("-H");
    for (size_t i = 0; i < bytes->len; i++)
        g_string_append_printf(keys, " %x", (unsigned char)bytes->str[i]);
    window_keys(window, keys->str);
}

/* All but Enter, Esc, Ctrl-L and the digits, which lead from one guest's screen to another. */
static void type_every_key(Window *window)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (int byte = 0; byte < 128; byte++)
        if (!byte || !strchr("\r\n\033\f0123456789/", byte))
            g_string_append_c(bytes, (char)byte);
    type_bytes(window, bytes);
    window_keys(window,
                "Up Down Left Right Home End PPage NPage IC DC BTab é q i F2 F3 F5 F6 F7 F8 "
                "F9 F10 F11 F12 F4 F1");
}

static void type_at_random(Window *window, GRand *dice)
{
    static const char *const moves[] = {"\r", "\r", "\033", "\f",     "1",      "1",
                                        "2",  "3",  "4",    "\033OP", "\033OS", "\033[C"};
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (int i = 0; i < 60; i++) {
        int kind = g_rand_int_range(dice, 0, 3);
        if (kind == 0)
            g_string_append(bytes, moves[g_rand_int_range(dice, 0, G_N_ELEMENTS(moves))]);
        else if (kind == 1)
            g_string_append_c(bytes, (char)g_rand_int_range(dice, 0, 256));
        else
            g_string_append_printf(bytes, "\033[<0;%d;%dM", g_rand_int_range(dice, 1, 81),
                                   g_rand_int_range(dice, 1, 25));
    }
    type_bytes(window, bytes);
    static const char *const forbidden[] = {"ended with", "Staff menu", "Inbox", "Help", "Printer"};
    const char *shown = window_text(window);
    for (size_t i = 0; i < G_N_ELEMENTS(forbidden); i++)
        assert_null(strstr(shown, forbidden[i]));
}

static bool backs_out(Window *window)
{
    window_keys(window, "Escape");
    return strstr(window_text(window), ATTRACT);
}

static void no_key_leaves_it_but_a_pin_does(void **state)
{
    Venue *venue = *state;
    venue_seated_show(venue, 1, 8, 16);
    add_list_and_lot(venue);
    VENUE_EXPECT(venue, 201, .path = "/staff",
                 .body = scene_json(venue, "{'name':'Sam','pin':'" PIN "','supervisor':true}"));
    Till kiosk = venue_enrol(venue, "Foyer", "kiosk", 0);
    g_autoptr(Window) window = open_kiosk(venue, kiosk, 80, 24);
    static const char *const ways[][2] = {{"1", "Choose a show"},
                                          {"2", "order's code"},
                                          {"3", "How many are"},
                                          {"4", "Choose a lot"},
                                          {"C-l", "Who are you?"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        type_every_key(window);
        window_press(window, ways[i][0], ways[i][1]);
        type_every_key(window);
        window_press(window, "Escape", ATTRACT);
    }
    static const int signals[] = {SIGINT, SIGQUIT, SIGTSTP};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        kill(window_pid(window), signals[i]);
    window_press(window, "C-l", "Who are you?");
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    for (int round = 0; round < 30; round++)
        type_at_random(window, dice);
    VENUE_WAIT(backs_out(window));
    kill(window_pid(window), SIGTERM);
    window_expect(window, "ended with 0");

    g_autoptr(Window) again = open_kiosk(venue, venue_enrol(venue, "Bar", "kiosk", 0), 60, 50);
    window_type(again, KNOCK KNOCK KNOCK KNOCK KNOCK);
    window_tap(again, "Sam", "Your PIN");
    tap_keys(again, "1234");
    window_tap(again, "Next", "That PIN is not right");
    tap_keys(again, PIN);
    window_tap(again, "Next", "Staff menu");
    window_tap(again, "Printer  ", "Esc Back");
    window_tap(again, "Esc Back", "Staff menu");
    window_tap(again, "Quit Usher", "ended with 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASHIER(a_guest_buys_seats_and_idleness_leaves_no_payment_or_ticket_behind),
        CASHIER(a_payment_is_taken_up_after_a_restart_and_its_outcome_does_not_stay),
        CASHIER(offline_it_collects_reserves_and_joins),
        SCENE(a_guest_joins_and_bids_with_the_code_that_the_desk_shows),
        SCENE(no_key_leaves_it_but_a_pin_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
