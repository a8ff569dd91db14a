/* Whichever way a name comes in, what would steer a terminal or a printer never comes out. */
#include "model/json.h"
#include "tests/support/diner.h"
#include "tests/support/fake_printer.h"
#include "tests/support/pty.h"
#include "tests/support/rig_db.h"

/* CSI and OSC, each in 7 and 8 bits; ESC/POS's drawer and cut; bidi overrides; a forged line. */
#define NAME                                                                                       \
    "Eve\033[31337m\033]0;owned\a\302\23331337m\302\2350;owned\302\234\033p0\035V1"                \
    "\342\200\256\342\201\246\177\r\nforged"
#define PHONE "+358401234567"

static void assert_inert(const char *bytes)
{
    static const char *const live[] = {"\033[31337",   "\033]0;",      "\302\233", "\302\235",
                                       "\033p0",       "\035",         "\177",     "\nforged",
                                       "\342\200\256", "\342\201\246", "\a"};
    for (size_t i = 0; i < G_N_ELEMENTS(live); i++)
        if (strstr(bytes, live[i]))
            fail_msg("sequence %zu is in %s", i, g_strescape(bytes, NULL));
}

static void assert_shown(const char *bytes)
{
    assert_contains(bytes, "Eve");
    assert_inert(bytes);
}

static void assert_printed(const Run *run)
{
    assert_exit(run, 0, "");
    assert_shown(run->out);
    assert_inert(run->err);
}

static void assert_on_screen(Venue *venue, Till till)
{
    g_autoptr(GString) seen = g_string_new(NULL);
    Pty pty = pty_open(venue, till);
    VENUE_WAIT(pty_read(pty.terminal, 10, 10, seen) > 0 && strstr(seen->str, "31337"));
    pty_close(pty);
    assert_shown(seen->str);
}

/* `format` is as for scene_json(), with NAME for its one %s. */
static const char *named(Venue *venue, const char *format)
{
    g_autoptr(json_t) name = json_string(NAME);
    g_autoptr(GString) json = g_string_new(scene_json(venue, "%s", format));
    g_string_replace(json, "%s", venue_keep(venue, json_dumps(name, JSON_ENCODE_ANY)), 1);
    return venue_text(venue, "%s", json->str);
}

static void assert_turned_away(Reply reply)
{
    assert_in_range(reply.status, 200, 499);
    assert_contains(reply.text, "control char");
    assert_inert(reply.text);
}

static void the_api_a_push_an_import_and_a_guest_are_told_to_leave_them_out(void **state)
{
    Venue *venue = ((Diner *)*state)->venue;
    const char *party = named(venue, "{'name':%s,'size':2}");
    assert_turned_away(VENUE_CALL(venue, .path = "/waitlist", .body = party));
    assert_turned_away(VENUE_CALL(venue, .path = "/join", .body = party, .token = ""));
    assert_turned_away(VENUE_CALL(venue, .path = "/bidder-imports", .media_type = "text/csv",
                                  .body = "name\n\"" NAME "\"\n"));
    assert_turned_away(VENUE_CALL(venue, .path = "/shows/" SCENE_NO_SUCH_ID "/holds",
                                  .body = named(venue, "{'quantity':1,'types':[%s]}")));
    Till stand = venue_enrol(venue, "Stand", "manager", 0);
    assert_turned_away(VENUE_CALL(venue, .path = "/push",
                                  .token = scene_terminal_token(venue, stand),
                                  .body = scene_json(venue,
                                                     "{'terminal':'%s','mutations':[{'id':'%s',"
                                                     "'name':'party.join','args':%s}]}",
                                                     stand.id, stand.id, party)));
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM parties"), 0);

    /* A refusal may quote what it does not know, and a plan's labels are mended. */
    assert_shown(VENUE_CALL(venue, .path = "/waitlist", .body = named(venue, "{%s:1}")).text);
    const Run *typed = VENUE_USHER(venue, stand, "do", "party.join", named(venue, "{%s:1}"));
    assert_shown(typed->err);
    const char *plan = venue_write(venue, "hall.csv", "zone,row,seat\n\"" NAME "\",1,1\n");
    assert_exit(VENUE_USHER(venue, stand, "hall", "add", "Main", "--file", plan), 0, "");
    json_t *halls = json_object_get(VENUE_EXPECT(venue, 200, .path = "/halls"), "items");
    const char *hall = venue_string(json_array_get(halls, 0), "id");
    assert_shown(VENUE_CALL(venue, .path = venue_text(venue, "/halls/%s", hall)).text);
}

static void a_guests_text_and_a_providers_words_stay_text(void **state)
{
    Diner *diner = *state;
    Venue *venue = diner->venue;
    const char *table = diner_full_table(diner);
    const char *party = diner_join(diner, "Ann", "'phone':'" PHONE "'");
    diner_free(diner, table);
    diner_settle(diner);
    assert_int_equal(fake_twilio_call_back(diner->twilio, venue, 0, "failed", NAME), 200);
    assert_int_equal(fake_twilio_text_in(venue, "SM1", PHONE, NAME), 200);
    assert_shown(diner_shows(diner, party, "said"));
    Till stand = venue_enrol(venue, "Stand", "host", 0);
    assert_printed(VENUE_USHER(venue, stand, "query", "waitlist"));
    assert_on_screen(venue, stand);
    assert_inert(venue_read(venue, venue->server->err_path));
}

/* No rule lets such names in, so they are put in the store behind the server's back. */
static void names_from_a_hostile_server_stay_text(void **state)
{
    static const char *const columns[] = {
        "sites SET name",  "shows SET title",    "halls SET name", "productions SET title",
        "orders SET name", "terminals SET name", "lots SET title"};
    Venue *venue = ((Diner *)*state)->venue;
    const char *show = venue_seated_show(venue, 1, 2, 2);
    json_t *sale = venue_expect(venue, 201, scene_sale(venue, show, "'quantity':1"));
    const char *order = venue_string(sale, "id");
    VENUE_EXPECT(venue, 201, .path = "/auctions",
                 .body = scene_json(
                     venue, "{'title':'A','starting_price':1,'ends_at':'2099-01-01T00:00:00Z'}"));
    Till invited = venue_invite(venue, "Till", "manager", 0);
    const char *store = venue_text(venue, "%s/usherd.db", venue->data);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        rig_db_execute(store, venue_text(venue, "UPDATE %s = '" NAME "'", columns[i]));
    assert_shown(VENUE_CALL(venue, .path = "/results.csv").text);

    assert_exit(VENUE_USHER(venue, invited, "enrol", invited.link), 0, "");
    assert_printed(VENUE_USHER(venue, invited, "status"));
    assert_printed(VENUE_USHER(venue, invited, "show", "list"));
    assert_printed(VENUE_USHER(venue, invited, "show", "list", "--json"));
    assert_printed(VENUE_USHER(venue, invited, "query", "lots"));
    assert_printed(VENUE_USHER(venue, invited, "report"));
    assert_printed(VENUE_USHER(venue, invited, "report", "--csv"));
    assert_on_screen(venue, invited);

    g_autoptr(FakePrinter) printer = fake_printer_new();
    assert_exit(
        VENUE_USHER(venue, invited, "printer", "set", fake_printer_address(printer), "cut=no"), 0,
        "");
    assert_printed(VENUE_USHER(venue, invited, "do", "order.reprint",
                               scene_json(venue, "{'order':'%s'}", order)));
    assert_exit(VENUE_USHER(venue, invited, "print", order), 0, "");
    Printed printed = fake_printer_read(printer, venue);
    assert_shown(printed.text);
    assert_int_equal(printed.cuts + printed.drawer_kicks, 0);
}

static void the_log_has_a_line_for_each_message(void **state)
{
    Venue *venue = ((Diner *)*state)->venue;
    const char *show = venue_show(venue, "\"capacity\":1");
    rig_db_execute(venue_text(venue, "%s/usherd.db", venue->data),
                   "CREATE TRIGGER fail BEFORE INSERT ON orders "
                   "BEGIN SELECT RAISE(ABORT, '" NAME "'); END");
    venue_expect(venue, 503, scene_sale(venue, show, "'quantity':1"));
    assert_shown(venue_read(venue, venue->server->err_path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DINER(the_api_a_push_an_import_and_a_guest_are_told_to_leave_them_out),
        DINER(a_guests_text_and_a_providers_words_stay_text),
        DINER(names_from_a_hostile_server_stay_text),
        DINER(the_log_has_a_line_for_each_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
