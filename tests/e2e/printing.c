/* `usher print` and `usher printer`, against a fake printer. */
#include "print/printout.h"
#include "print/spooler.h"
#include "tests/support/fake_printer.h"
#include "tests/support/scene.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Till till;
    const char *show, *order;
} Counter;

static Counter sell(Venue *venue, const char *title, int quantity)
{
    json_t *show = VENUE_EXPECT(
        venue, 201, .path = "/shows",
        .body = scene_json(
            venue, "{'title':'%s','starts_at':'2099-01-01T19:30:00Z','price':1200,'capacity':50}",
            title));
    Counter counter = {.show = venue_string(show, "id"),
                       .till = venue_enrol(venue, "Till", "box-office", 0)};
    const Run *sale =
        scene_sell(venue, counter.till, counter.show, venue_text(venue, "'quantity':%d", quantity));
    counter.order = venue_string(assert_exit(sale, 0, ""), "id");
    return counter;
}

#define PRINTER(counter, ...) VENUE_USHER(venue, (counter).till, "printer", __VA_ARGS__)
#define PRINT(counter) VENUE_USHER(venue, (counter).till, "print", (counter).order)

static void assert_codes_admit(Venue *venue, Counter counter, const char *codes, guint count)
{
    g_auto(GStrv) lines = g_strsplit(codes, "\n", -1);
    assert_int_equal(g_strv_length(lines), count + 1);
    for (guint i = 0; i < count; i++) {
        const char *body =
            scene_json(venue, "{'code':'%s','shows':['%s']}", lines[i], counter.show);
        assert_string_equal(
            venue_string(VENUE_EXPECT(venue, 201, .path = "/scans", .body = body), "verdict"),
            "valid");
        assert_problem(VENUE_CALL(venue, .path = "/scans", .body = body), 409, "already_in",
                       "let in");
    }
}

static void tickets_print_once_over_tcp_and_their_codes_admit(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakePrinter) printer = fake_printer_new();
    VENUE_EXPECT(venue, 201, .path = "/price-lists",
                 .body =
                     scene_json(venue, "{'name':'All','fee':50,'tax_rate':1000,'is_default':true,"
                                       "'prices':[{'type':'adult','price':1050}]}"));
    Counter counter = sell(venue, "Amélie €", 2);
    assert_exit(PRINTER(counter, "set", fake_printer_address(printer), "drawer=yes"), 0, "");
    assert_exit(PRINT(counter), 0, "");
    assert_contains(PRINT(counter)->out, "Nothing new");
    Printed printed = fake_printer_read(printer, venue);
    assert_int_equal(printed.cuts, 3);
    assert_int_equal(printed.drawer_kicks, 0);
    assert_int_equal(printed.code_page, 19);
    assert_contains(printed.text, "Am\x82lie \xd5\n");
    assert_contains(printed.text, "2 x adult                        22.00 EUR\n");
    assert_contains(printed.text, "Fees included                     1.00 EUR\n");
    assert_contains(printed.text, "Tax included  ");
    assert_codes_admit(venue, counter, printed.codes, 2);
}

static void an_image_of_the_code_on_narrow_paper_admits(void **state)
{
    Venue *venue = *state;
    Counter counter = sell(venue, "Rosencrantz and Guildenstern Are Dead in Łódź", 1);
    const char *device = venue_write(venue, "lp0", "");
    assert_exit(PRINTER(counter, "set", device, "qr=image", "paper=58", "cut=no", "receipt=no",
                        "code-page=437"),
                0, "");
    assert_exit(PRINT(counter), 0, "");
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(device, &bytes, &size, NULL));
    Printed printed = fake_printer_read_bytes(venue, bytes, size);
    assert_int_equal(printed.cuts, 0);
    assert_contains(printed.text, "Rosencrantz and Guildenstern Are\nDead in L\xa2"
                                  "dz\n");
    assert_null(strstr(printed.text, "Receipt"));
    assert_codes_admit(venue, counter, printed.codes, 1);
}

static void a_serial_device_gets_the_bytes_unchanged(void **state)
{
    Venue *venue = *state;
    int line = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_int_equal(unlockpt(line), 0);
    Counter counter = sell(venue, "Hamlet", 1);
    assert_exit(PRINTER(counter, "set", ptsname(line)), 0, "");
    assert_exit(PRINT(counter), 0, "");
    char bytes[4096];
    size_t size = 0;
    for (ssize_t more; (more = read(line, bytes + size, sizeof bytes - size)) > 0;)
        size += (size_t)more;
    close(line);
    assert_codes_admit(venue, counter, fake_printer_read_bytes(venue, bytes, size).codes, 1);
}

static void without_a_printer_tickets_come_as_text_that_scans(void **state)
{
    Venue *venue = *state;
    Counter counter = sell(venue, "七人の侍", 1);
    const Run *run = PRINT(counter);
    assert_exit(run, 0, "");
    assert_contains(run->out, "七人の侍");
    assert_codes_admit(venue, counter, fake_printer_read_blocks(venue, run->out), 1);
}

static void a_fault_neither_loses_nor_repeats_a_ticket(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakePrinter) printer = fake_printer_new();
    Counter counter = sell(venue, "Hamlet", 2);
    assert_exit(PRINTER(counter, "set", "/dev/usher-has-no-such-printer", "receipt=no"), 0, "");
    assert_exit(PRINT(counter), 1, "cannot be reached");
    assert_exit(PRINTER(counter, "set", fake_printer_address(printer)), 0, "");
    fake_printer_set(printer, FAKE_NO_PAPER);
    assert_exit(PRINT(counter), 1, "out of paper. 2 slips are waiting");
    fake_printer_set(printer, FAKE_RUNS_OUT);
    assert_exit(PRINT(counter), 1, "out of paper. Check whether this came out: the ticket");

    fake_printer_set(printer, FAKE_READY);
    assert_exit(PRINT(counter), 1, "Check whether");
    assert_int_equal(fake_printer_read(printer, venue).cuts, 1);
    fake_printer_set(printer, FAKE_UNPLUGGED);
    assert_exit(PRINTER(counter, "again"), 1, "Check whether");
    fake_printer_set(printer, FAKE_READY);
    assert_exit(PRINTER(counter, "again"), 0, "");
    assert_exit(PRINT(counter), 0, "");
    assert_codes_admit(venue, counter, fake_printer_read(printer, venue).codes, 2);
    assert_int_equal(scene_count(venue, counter.show, "sold"), 2);
}

static void a_test_print_reaches_a_mute_printer_and_admits_nobody(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakePrinter) printer = fake_printer_new();
    Counter counter = {.till = venue_enrol(venue, "Till", "box-office", 0)};
    assert_exit(PRINTER(counter, "set", "lp0"), 1, "HOST:PORT");
    assert_exit(PRINTER(counter, "set", "paper=A4"), 1, "80, 58");
    assert_exit(PRINTER(counter, "set", fake_printer_address(printer), "drawer=yes"), 0, "");
    fake_printer_set(printer, FAKE_UNPLUGGED);
    assert_exit(PRINTER(counter, "test"), 1, "a test print");
    assert_exit(PRINTER(counter, "drop"), 0, "");
    fake_printer_set(printer, FAKE_MUTE);
    assert_exit(PRINTER(counter, "test"), 0, "");
    Printed printed;
    VENUE_WAIT((printed = fake_printer_read(printer, venue)).cuts == 1);
    assert_int_equal(printed.drawer_kicks, 1);
    assert_problem(VENUE_CALL(venue, .path = "/scans",
                              .body = scene_json(venue, "{'code':'%.*s'}",
                                                 (int)strcspn(printed.codes, "\n"), printed.codes)),
                   409, "not_a_ticket", "test print");
}

static SpoolerState send_once(Spooler *spooler, const char *lines, Pool *pool)
{
    g_autoptr(GString) text = g_string_new(lines);
    Printout slip = {.lines = text};
    GPtrArray *slips = g_ptr_array_new();
    g_ptr_array_add(slips, &slip);
    spooler_send(spooler, slips);
    VENUE_WAIT(!spooler_state(spooler, pool).is_busy);
    return spooler_state(spooler, pool);
}

static void what_a_kiosk_could_not_print_is_not_kept_for_the_next_guest(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakePrinter) printer = fake_printer_new();
    g_autoptr(Pool) pool = pool_new();
    Counter counter = {.till = venue_enrol(venue, "Foyer", "kiosk", 0)};
    assert_exit(PRINTER(counter, "set", fake_printer_address(printer)), 0, "");
    Spooler *spooler = spooler_start(counter.till.folder);
    fake_printer_set(printer, FAKE_NO_PAPER);
    SpoolerState failed = send_once(spooler, "CFirst\n", pool);
    fake_printer_set(printer, FAKE_READY);
    SpoolerState sent = send_once(spooler, "CSecond\n", pool);
    spooler_stop(spooler);
    assert_true(failed.needs_clerk && !failed.printed && !failed.waiting);
    assert_true(!sent.needs_clerk && sent.printed == 1);
    Printed printed = fake_printer_read(printer, venue);
    assert_contains(printed.text, "Second");
    assert_null(strstr(printed.text, "First"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(what_a_kiosk_could_not_print_is_not_kept_for_the_next_guest),
        SCENE(tickets_print_once_over_tcp_and_their_codes_admit),
        SCENE(an_image_of_the_code_on_narrow_paper_admits),
        SCENE(a_serial_device_gets_the_bytes_unchanged),
        SCENE(without_a_printer_tickets_come_as_text_that_scans),
        SCENE(a_fault_neither_loses_nor_repeats_a_ticket),
        SCENE(a_test_print_reaches_a_mute_printer_and_admits_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
