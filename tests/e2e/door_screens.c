/* The door and the printer in a real terminal. */
#include "base/clock.h"
#include "tests/support/fake_printer.h"
#include "tests/support/scene.h"
#include "tests/support/window.h"

static const char *show_now(Venue *venue)
{
    const char *now = venue_time(venue, clock_now() + MINUTES(20));
    const char *body =
        scene_json(venue, "{'title':'Faust','starts_at':'%s','price':900,'hall':'%s'}", now,
                   venue_hall(venue, 1, 8, 16));
    return venue_create(venue, "/shows", body);
}

static const char *sell(Venue *venue, const char *show, const char *member)
{
    json_t *sale = venue_expect(venue, 201, scene_sale(venue, show, "'quantity':1"));
    return venue_string(json_array_get(json_object_get(sale, "tickets"), 0), member);
}

static Window *open_window(Venue *venue, Till till)
{
    Window *window = window_open(venue, 80, 24, "", venue_text(venue, "--data %s", till.folder));
    window_expect(window, "ONLINE");
    return window;
}

static void scan(Window *window, const char *code, const char *outcome)
{
    window_type(window, code);
    window_press(window, "Enter", outcome);
}

static void a_door_scans_online_and_offline(void **state)
{
    Venue *venue = *state;
    const char *show = show_now(venue), *qr = sell(venue, show, "qr");
    const char *code = sell(venue, show, "code");
    g_autoptr(Window) window = open_window(venue, venue_enrol(venue, "North", "door", 0));
    window_expect(window, "0 in of 2");
    /* It stays in the beam, and is read twice. */
    scan(window, venue_text(venue, "%s\r%s", qr, qr), "1 in of 2");
    window_expect(window, "Valid");
    scan(window, "https://example.org/?i=quit&l=1 and some more to be long", "No ticket");
    assert_null(strstr(window_text(window), "Already in"));
    scan(window, qr, "It was let in by North");

    venue_stop(venue, SIGTERM);
    window_expect(window, "Offline: judging by data");
    scan(window, code, "2 in of 2");
    window_press(window, "i", "Nothing to settle");
}

static void a_door_takes_a_choice_of_shows_and_an_override(void **state)
{
    Venue *venue = *state;
    const char *tomorrow = venue_show(venue, "\"capacity\":10");
    const char *first = sell(venue, tomorrow, "qr"), *second = sell(venue, tomorrow, "qr");
    VENUE_EXPECT(venue, 201, .path = "/staff",
                 .body = scene_json(venue, "{'name':'Boss','supervisor':true,'pin':'4821'}"));
    g_autoptr(Window) window = open_window(venue, venue_enrol(venue, "North", "door", 0));
    window_expect(window, "No show starts within two hours");
    scan(window, first, "Wrong show");
    window_tap(window, "Let in anyway", "Boss");
    scan(window, "4821", "Let in     General");
    window_press(window, "F2", "This door admits to");
    window_tap(window, "Hamlet", "[x]");
    scan(window, second, "2 in of 2");
}

static void a_sale_prints_and_a_fault_waits_for_the_clerk_across_a_restart(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakePrinter) printer = fake_printer_new();
    const char *show = show_now(venue);
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    g_autoptr(Window) window = open_window(venue, till);
    window_press(window, "F4", "Code page");
    window_press(window, "Enter", "Where is the printer?");
    scan(window, fake_printer_address(printer), "Nothing is waiting");
    window_click(window, "Cash drawer", 0);
    window_press(window, "Escape", "Faust");
    window_press(window, "1 c Enter", "Printed");
    assert_int_equal(fake_printer_read(printer, venue).drawer_kicks, 1);

    fake_printer_set(printer, FAKE_RUNS_OUT);
    window_press(window, "1 c Enter", "Printer fault");
    window_expect(window, "out of paper");
    g_clear_pointer(&window, window_close);
    fake_printer_set(printer, FAKE_READY);
    window = open_window(venue, till);
    window_expect(window, "F4 Printer");
    window_tap(window, "F4 Printer", "Code page");
    window_expect(window, "Check whether this came out: the ticket");
    assert_int_equal(fake_printer_read(printer, venue).cuts, 3);
    window_press(window, "a", "Nothing is waiting");
    assert_int_equal(fake_printer_read(printer, venue).cuts, 4);
    assert_int_equal(scene_count(venue, show, "sold"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_door_scans_online_and_offline),
        SCENE(a_door_takes_a_choice_of_shows_and_an_override),
        SCENE(a_sale_prints_and_a_fault_waits_for_the_clerk_across_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
