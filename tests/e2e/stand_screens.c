/* The host stand in a real terminal, against the real server. */
#include "tests/support/diner.h"
#include "tests/support/window.h"

typedef struct {
    Venue *venue;
    Relay *relay;
    Window *windows[2];
    size_t opened;
    const char *folder; /* of the stand that was opened last */
} Bistro;

static int set_up(void **state)
{
    Bistro *bistro = *state = g_new0(Bistro, 1);
    bistro->venue = venue_new();
    bistro->relay = relay_new(bistro->venue->port);
    venue_site(bistro->venue, "bistro");
    return 0;
}

static int tear_down(void **state)
{
    g_autofree Bistro *bistro = *state;
    while (bistro->opened)
        window_close(bistro->windows[--bistro->opened]);
    relay_free(bistro->relay);
    venue_free(bistro->venue);
    return 0;
}

static const char *add(Bistro *bistro, const char *path, const char *members)
{
    return venue_create(bistro->venue, path, scene_json(bistro->venue, "{%s}", members));
}

static void add_tables(Bistro *bistro)
{
    add(bistro, "/tables", "'name':'A1','capacity':2,'section':'Main'");
    add(bistro, "/tables", "'name':'A2','capacity':4,'section':'Main','joins':'wall'");
    add(bistro, "/tables", "'name':'A3','capacity':4,'section':'Main','joins':'wall'");
    add(bistro, "/tables", "'name':'T1','capacity':4,'section':'Terrace','features':'outside'");
}

/* The first stand goes through the relay. Its working folder is the venue's. */
static Window *open_as(Bistro *bistro, const char *role, const char *environment)
{
    Venue *venue = bistro->venue;
    Till stand = venue_enrol(venue, venue_text(venue, "Stand %zu", bistro->opened + 1), role,
                             bistro->opened ? 0 : relay_port(bistro->relay));
    Window *window =
        window_open(venue, 80, 24, venue_text(venue, "-C %s %s", venue->folder, environment),
                    venue_text(venue, "--data %s", stand.folder));
    bistro->windows[bistro->opened++] = window;
    bistro->folder = stand.folder;
    window_expect(window, "ONLINE");
    return window;
}

static Window *open_stand(Bistro *bistro)
{
    return open_as(bistro, "host", "");
}

/* A member of the party of that name as the server has it, or "". */
static const char *stored(Bistro *bistro, const char *name, const char *member)
{
    json_t *items = json_object_get(VENUE_EXPECT(bistro->venue, 200, .path = "/waitlist"), "items");
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *party = json_array_get(items, i), *value = json_object_get(party, member);
        if (g_str_equal(venue_string(party, "name"), name) && json_is_string(value))
            return json_string_value(value);
    }
    return "";
}

#define EXPECT_STORED(bistro, name, member, value)                                                 \
    VENUE_WAIT(g_str_equal(stored(bistro, name, member), value))

static void tap_letters(Window *window, const char *text)
{
    for (; *text; text++)
        window_click(window, (char[]){' ', ' ', *text, ' ', ' ', '\0'}, 2);
}

static void a_service_can_be_worked_by_taps_alone(void **state)
{
    Bistro *bistro = *state;
    add_tables(bistro);
    Window *window = open_stand(bistro);
    window_tap(window, "T1─", "Seat a walk-in of");
    window_tap(window, "3      4       5", "Seated a walk-in of 3: table T1");

    window_tap(window, "Add party", "Quote  under 5 min");
    tap_letters(window, "Kim");
    window_tap(window, "3     4      5     6      7     8    less", "[3]");
    window_tap(window, "outside", "[outside]");
    window_expect_gone(window, "under 5 min");
    window_tap(window, "Phone", "Phone       ▏");
    tap_letters(window, "+1555");
    window_tap(window, "Enter Save  ", "Added Kim: number 1");
    EXPECT_STORED(bistro, "Kim", "phone", "+1555");

    window_tap(window, "Walk-in", "Done: clean");
    window_tap(window, "Done: clean", "cleanup");
    window_tap(window, "cleanup", "Free it");
    window_tap(window, "Free it", "kept");
    window_expect(window, "CALL ALOUD");
    window_tap(window, "CALL ALOUD", "Kim, party of 3");
    window_tap(window, "No-show", "0 waiting");
    window_tap(window, "Tonight", "no-show at");
    window_tap(window, "no-show at", "Came late");
    window_tap(window, "Came late", "1 off the list");
    window_tap(window, " Esc Back\n", "1 waiting");
    window_tap(window, "Seat T1", "Seated Kim: table T1");

    window_tap(window, "T1─", "m Move");
    window_tap(window, "m Move", "tap a table");
    window_tap(window, "A3─", "Moved Kim: table A3");
    EXPECT_STORED(bistro, "Kim", "table_names", "A3");
    window_tap(window, "u Undo", "Undone");
    EXPECT_STORED(bistro, "Kim", "table_names", "T1");

    window_tap(window, "Settings", "Pad the quotes");
    window_tap(window, "Pad 5 min more", "    5 min     ");
    window_tap(window, "page at once", "ask me to confirm");
    window_tap(window, " Esc Back\n", "pad +5  confirm");
    window_tap(window, "Report", "covers         6");
    window_tap(window, "Export CSV", "Saved as");
}

static void keys_alone_add_edit_reorder_join_tables_and_undo(void **state)
{
    Bistro *bistro = *state;
    add_tables(bistro);
    add(bistro, "/waitlist", "'name':'Silva','size':2");
    Window *window = open_stand(bistro);
    window_press(window, "a Rossi Tab Tab 3 0", "no table can take this party");
    window_press(window, "BSpace BSpace 7 Enter", "Added Rossi: number 2");
    window_press(window, "+", "1 Rossi ×7");
    window_press(window, "e Up Up cake Enter", "Changed Rossi");
    EXPECT_STORED(bistro, "Rossi", "notes", "cake");
    window_press(window, "u u", "2 Rossi");
    EXPECT_STORED(bistro, "Rossi", "notes", "");
    window_press(window, "s Enter", "4 seats so far");
    window_press(window, "Right Enter", "Seated Rossi: table A2+A3");
    window_press(window, "l", "0 waiting");
    window_press(window, "u", "1 Silva");
    window_press(window, "Tab Down b", "Table T1 is blocked");
    window_press(window, "u", "Undone");
    window_press(window, "4", "Seated a walk-in of 4: table T1");
    window_press(window, "u", "Undone");
    EXPECT_STORED(bistro, "Walk-in", "step", "cancel");
}

static void a_table_that_is_kept_is_taken_only_after_asking(void **state)
{
    Bistro *bistro = *state;
    add(bistro, "/tables", "'name':'A1','capacity':2");
    add(bistro, "/waitlist", "'name':'Silva','size':2");
    Window *window = open_stand(bistro);
    window_expect(window, "→Silva");
    window_press(window, "p", "kept");
    window_press(window, "Tab 2", "Table A1 is kept for Silva");
    window_press(window, "y", "Seated a walk-in");
    EXPECT_STORED(bistro, "Silva", "state", "waiting");
}

static void offline_work_is_pending_until_the_server_has_it(void **state)
{
    Bistro *bistro = *state;
    add_tables(bistro);
    Window *window = open_stand(bistro);
    relay_set(bistro->relay, RELAY_REFUSE);
    window_expect(window, "OFFLINE");
    window_press(window, "a Kim Tab 5550100 Enter", "Pending until the link is back");
    window_press(window, "p", "CALL ALOUD  pending");
    window_expect(window, "╰?");
    relay_set(bistro->relay, RELAY_PASS);
    window_expect(window, "ONLINE   queue 0");
    window_expect_gone(window, "pending");
    window_expect(window, "CALL ALOUD");
    EXPECT_STORED(bistro, "Kim", "state", "paged");
}

static void of_two_stands_that_seat_one_party_the_loser_sees_who_won(void **state)
{
    Bistro *bistro = *state;
    add_tables(bistro);
    add(bistro, "/waitlist", "'name':'Kim','size':2");
    Window *loser = open_stand(bistro), *winner = open_stand(bistro);
    relay_set(bistro->relay, RELAY_REFUSE);
    window_press(loser, "s Right Enter", "Seated Kim: table A2");
    window_press(winner, "Space", "Seated Kim: table A1");
    EXPECT_STORED(bistro, "Kim", "table_names", "A1");
    relay_set(bistro->relay, RELAY_PASS);
    window_expect(loser, "Got it");
    window_expect(loser, "Stand 2");
    window_press(loser, "u", "nothing to undo");
    window_tap(loser, "Got it", "Inbox 0");
    window_expect(loser, "3 of 4 free");
    EXPECT_STORED(bistro, "Kim", "table_names", "A1");
}

static void a_page_shows_how_it_fared_and_counts_down(void **state)
{
    Diner *diner = *state;
    Till stand = venue_enrol(diner->venue, "Stand", "host", 0);
    diner_join(diner, "Kim", "'phone':'+358401234567'");
    g_autoptr(Window) window =
        window_open(diner->venue, 80, 24, "", venue_text(diner->venue, "--data %s", stand.folder));
    window_expect(window, "1 waiting");
    window_press(window, "p", "sent  again in");
    fake_twilio_call_back(diner->twilio, diner->venue, 1, "delivered", NULL);
    window_expect(window, "delivered  again in");
    window_press(window, "p", "sent  no-show in");
    fake_twilio_call_back(diner->twilio, diner->venue, 2, "undelivered", "30006");
    window_expect(window, "failed: CALL ALOUD");
    window_expect_gone(window, "no-show in");
    window_press(window, "Enter", "The number is not");
    fake_twilio_text_in(diner->venue, "SM1", "+358401234567", "1");
    window_expect(window, "; coming");
}

static void a_large_floor_scrolls_by_taps_and_follows_the_cursor(void **state)
{
    Bistro *bistro = *state;
    for (int i = 0; i < 48; i++)
        add(bistro, "/tables",
            venue_text(bistro->venue, "'name':'%c%d','capacity':2,'x':%d,'y':%d", 'A' + i / 6,
                       i % 6 + 1, i % 6, i / 6));
    Window *window = open_stand(bistro);
    window_tap(window, "▼", "H1─");
    window_tap(window, "▶", "H6─");
    window_tap(window, "H6─", "Table H6");
    window_press(window, "2", "table H6");
    window_press(window, "Tab Up Up Up Up Up Up Up", "A6─");
}

static void a_site_without_tables_is_a_plain_list_that_scrolls(void **state)
{
    Bistro *bistro = *state;
    for (int i = 1; i <= 20; i++)
        add(bistro, "/waitlist", venue_text(bistro->venue, "'name':'Guest %c','size':2", 'A' + i));
    Window *window = open_as(bistro, "manager", "");
    window_press(window, "h", "20 waiting");
    window_tap(window, "13 more", "14 Guest O");
    window_press(window, "/ r Enter", "▸17 Guest R");
    window_press(window, "s", "Seated Guest R");
    EXPECT_STORED(bistro, "Guest R", "state", "seated");
}

static void a_refused_form_comes_back_as_it_was_typed(void **state)
{
    Window *window = open_stand(*state);
    g_autofree char *digits = g_strnfill(61, '5');
    window_press(window, "a Kim Tab", "Phone       ▏");
    window_type(window, digits);
    window_press(window, "Enter", "\"phone\"");
    window_expect(window, "Name        Kim");
    window_press(window, "BSpace Enter", "Added Kim");
}

static void an_export_never_overwrites_a_file(void **state)
{
    Bistro *bistro = *state;
    add(bistro, "/waitlist", "'name':'Kim','size':2,'phone':'5550100'");
    Window *window = open_stand(bistro);
    window_press(window, "r e", "Saved as");
    window_press(window, "e", "-2.csv");
    const char *date = venue_string(VENUE_EXPECT(bistro->venue, 200, .path = "/night"), "date");
    const char *csv = venue_read(
        bistro->venue, venue_text(bistro->venue, "%s/bistro-%s.csv", bistro->venue->folder, date));
    assert_contains(csv, "Kim");
    assert_null(strstr(csv, "5550100"));
    window_press(window, "Left", "No parties on this day");
}

static void every_screen_can_do_with_ascii(void **state)
{
    static const char *const visits[][2] = {{"a", "Buzzer"},        {"Enter", "party of 2"},
                                            {"s", "tap a table"},   {"r", "mean wait"},
                                            {"o", "Opening hours"}, {"Tab Enter", "walk-in of"}};
    Bistro *bistro = *state;
    add_tables(bistro);
    add(bistro, "/waitlist", "'name':'Kim','size':2");
    Window *window = open_as(bistro, "host", "TERM=linux");
    for (size_t i = 0; i < G_N_ELEMENTS(visits); i++) {
        assert_true(g_str_is_ascii(window_text(window)));
        window_press(window, visits[i][0], visits[i][1]);
        assert_true(g_str_is_ascii(window_text(window)));
        window_keys(window, "Escape");
        window_expect_gone(window, visits[i][1]);
    }
}

static void a_hostile_name_stays_text_and_keeps_to_its_column(void **state)
{
    Bistro *bistro = *state;
    add_tables(bistro);
    add(bistro, "/waitlist",
        "'name':'%s%n東京$(id)<b>{name} and much more than fits','size':2,'notes':'%n%n'");
    Window *window = open_stand(bistro);
    window_expect(window, "%s%n東京$(id)");
    window_expect(window, "Seat A1   │ Main");
    window_keys(window, "a");
    window_type(window, "\342\200\256x\033[2Jy");
    window_press(window, "Enter", "Added xy:");
    window_press(window, "Up Space", "Seated %s%n東京$(id)<b>{name} and");
}

static void a_banner_names_the_stand_that_timers_wait_for(void **state)
{
    Diner *diner = *state;
    Venue *venue = diner->venue;
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "/waitlist-settings",
                 .body = "{\"repage_seconds\":1}");
    Till stand = venue_enrol(venue, "Stand", "host", 0);
    Till away = venue_enrol(venue, "Terrace", "host", 0);
    diner_join(diner, "Kim", "'phone':'+358401234567'");
    g_autoptr(Window) window =
        window_open(venue, 80, 24, "", venue_text(venue, "--data %s", stand.folder));
    window_expect(window, "1 waiting");
    window_press(window, "p", "Timers wait for Terrace, which is out of reach.");
    VENUE_WAIT(VENUE_USHER(venue, away, "sync") && strstr(window_text(window), "no-show in"));
    window_expect_gone(window, "Timers wait");
}

static void a_stand_that_is_offline_overnight_sweeps_its_own_list(void **state)
{
    Bistro *bistro = *state;
    add(bistro, "/waitlist", "'name':'Kim','size':2");
    Window *window = open_stand(bistro);
    window_expect(window, "1 waiting");
    relay_set(bistro->relay, RELAY_REFUSE);
    window_expect(window, "OFFLINE");

    scene_skip_ahead(bistro->venue, (Till){.folder = bistro->folder}, DAYS(2));
    window_expect(window, "0 waiting");
    window_expect(window, "queue 1");
}

static void a_freed_table_says_whom_to_call_however_far_down_the_list(void **state)
{
    Bistro *bistro = *state;
    const char *table = add(bistro, "/tables", "'name':'A1','capacity':2");
    add(bistro, "/waitlist",
        venue_text(bistro->venue, "'name':'Silva','size':2,'table':'%s'", table));
    for (int i = 0; i < 8; i++)
        add(bistro, "/waitlist", "'name':'Crowd','size':6");
    add(bistro, "/waitlist", "'name':'Kim','size':2");
    Window *window = open_stand(bistro);
    window_press(window, "f", "That key does nothing for this party");
    window_press(window, "/ silva Enter f", "Table A1 is free: call Kim.");
    window_expect(window, "2 more, 1 paged");
    window_press(window, "Space", "Seated Kim: table A1");
}

static void a_party_that_was_given_up_on_can_be_seated_anyway(void **state)
{
    Bistro *bistro = *state;
    add(bistro, "/tables", "'name':'T1','capacity':2,'section':'Terrace'");
    add(bistro, "/tables", "'name':'Bar','capacity':1");
    add(bistro, "/waitlist", "'name':'Kim','size':2,'pager':'17'");
    add(bistro, "/waitlist", "'name':'Rossi','size':2");
    Window *window = open_stand(bistro);
    window_expect(window, "Other tables");
    window_expect(window, "#17");
    window_press(window, "l", "1 waiting");
    window_press(window, "t Enter s", "Seat Kim, party of 2");
    window_press(window, "Enter", "Seated Kim: table T1");
    window_press(window, "Escape", "1 Rossi");
    window_expect_gone(window, "page in");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_service_can_be_worked_by_taps_alone),
        TEST(keys_alone_add_edit_reorder_join_tables_and_undo),
        TEST(a_table_that_is_kept_is_taken_only_after_asking),
        TEST(offline_work_is_pending_until_the_server_has_it),
        TEST(of_two_stands_that_seat_one_party_the_loser_sees_who_won),
        DINER(a_page_shows_how_it_fared_and_counts_down),
        TEST(a_large_floor_scrolls_by_taps_and_follows_the_cursor),
        TEST(a_site_without_tables_is_a_plain_list_that_scrolls),
        TEST(a_refused_form_comes_back_as_it_was_typed),
        DINER(a_banner_names_the_stand_that_timers_wait_for),
        TEST(a_stand_that_is_offline_overnight_sweeps_its_own_list),
        TEST(an_export_never_overwrites_a_file),
        TEST(every_screen_can_do_with_ascii),
        TEST(a_hostile_name_stays_text_and_keeps_to_its_column),
        TEST(a_freed_table_says_whom_to_call_however_far_down_the_list),
        TEST(a_party_that_was_given_up_on_can_be_seated_anyway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
