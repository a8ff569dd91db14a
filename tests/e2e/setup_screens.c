/* The README's first sale, and the manager's screens, in a real terminal. */
#include "setup/topic.h"
#include "tests/support/relay.h"
#include "tests/support/scene.h"
#include "tests/support/visitor.h"
#include "tests/support/window.h"

/* The lines of the first block under the heading. */
static GStrv readme_commands(Venue *venue)
{
    const char *section = strstr(venue_read(venue, "README.md"), "## A first real sale");
    assert_non_null(section);
    const char *start = strstr(section, "```sh\n") + strlen("```sh\n");
    g_autofree char *block = g_strndup(start, (size_t)(strstr(start, "\n```") - start));
    return g_strsplit(block, "\n", -1);
}

static void the_readmes_commands_lead_to_a_sale(void **state)
{
    Venue *venue = *state;
    venue_stop(venue, SIGTERM);
    const char *home = venue_text(venue, "%s/home", venue->folder);
    g_setenv("XDG_DATA_HOME", home, TRUE);
    g_auto(GStrv) lines = readme_commands(venue);
    guint last = g_strv_length(lines) - 1;
    for (guint i = 0; i < last; i++) {
        g_auto(GStrv) words = NULL;
        bool goes_on = g_str_has_suffix(lines[i], " &");
        assert_true(g_str_has_prefix(lines[i], "build/"));
        assert_true(g_shell_parse_argv(g_strdelimit(lines[i], "&", ' ') + strlen("build/"), NULL,
                                       &words, NULL));
        /* The usual port may be another's. */
        if (goes_on)
            scene_set(venue, venue_text(venue, "%s/usherd", home), "usherd.conf", "listen",
                      venue_text(venue, "127.0.0.1:%d", venue->port));
        Run *run = venue_spawn(venue, (const char *const *)words);
        if (goes_on)
            venue->server = run;
        else
            assert_exit(venue_finish(venue, run, 0), 0, "");
    }
    assert_string_equal(lines[last], "build/usher");
    g_autoptr(Window) window = window_open(venue, 80, 24, "", "");
    window_expect(window, "Metropolis");
    window_expect(window, "ONLINE");
    window_press(window, "2", "held");
    window_press(window, "c", "25.00");
    window_press(window, "Enter", "Sold");
    VENUE_WAIT(strstr(VENUE_RUN(venue, "usher", "show", "list")->out, "2/140"));
    g_unsetenv("XDG_DATA_HOME");
}

static Window *open_manager(Venue *venue)
{
    Till office = venue_enrol(venue, "Office", "manager", 0);
    Window *window = window_open(venue, 80, 24, "", venue_text(venue, "--data %s", office.folder));
    window_expect(window, "ONLINE");
    return window;
}

static json_t *first(Venue *venue, const char *path)
{
    return json_array_get(json_object_get(VENUE_EXPECT(venue, 200, .path = path), "items"), 0);
}

static void a_bare_site_leads_its_manager_to_a_hall_and_a_show(void **state)
{
    Venue *venue = *state;
    g_autoptr(Window) window = open_manager(venue);
    window_expect(window, "Start with a hall");
    window_press(window, "h a M a i n Tab 3 y 4 Enter", "is not rows by seats");
    window_press(window, "C-u 3 x 4 Enter", "Would have added Main, with 12 seats");
    assert_null(first(venue, "/halls"));
    window_press(window, "y", "1 of 1");
    window_press(window, "Escape", "Next, add a show");
    window_tap(window, "What is on", "There are none");
    window_tap(window, "a Add", "Add a show");
    window_type(window, "Ran\ttomorrow 7pm\t9,50");
    window_tap(window, "Hall  ", "Main");
    window_press(window, "Enter", "0/12");
    window_press(window, "c Tab Tab C-u 8 Enter", "Changed Ran");
    assert_int_equal(venue_number(first(venue, "/shows"), "price"), 800);
}

static void the_grid_sets_one_price_at_a_time(void **state)
{
    Venue *venue = *state;
    VENUE_EXPECT(venue, 201, .path = "/halls?name=Main", .media_type = "text/csv",
                 .body = "row,start,end,category\nA,1,4,Stalls\nB,1,4,Balcony\n");
    VENUE_EXPECT(venue, 201, .path = "/price-lists",
                 .body = "{\"name\":\"Usual\",\"tax_rate\":14000}");
    g_autoptr(Window) window = open_manager(venue);
    window_press(window, "p", "14%");
    window_press(window, "Enter t c h i l d Tab 8 Enter", "(8.00)");
    window_tap(window, "(8.00)", "Balcony, child");
    window_press(window, "6 . 5 Enter", "6.50");
    json_t *list = first(venue, "/price-lists");
    json_t *price = json_array_get(json_object_get(list, "prices"), 1);
    assert_string_equal(venue_string(price, "category"), "Balcony");
    assert_int_equal(venue_number(price, "price"), 650);
    assert_int_equal(venue_number(list, "tax_rate"), 14000);
}

static void a_new_terminals_link_is_shown_whole(void **state)
{
    Venue *venue = *state;
    g_autoptr(Window) window = open_manager(venue);
    window_press(window, "t a T i l l Enter", "usher://");
    const char *start = strstr(window_text(window), "usher://");
    g_autofree char *shown = g_strndup(start, (size_t)(strstr(start, "\n\n") - start));
    Till till = {.folder = venue_text(venue, "%s/new", venue->folder)};
    assert_exit(VENUE_USHER(venue, till, "enrol", shown), 0, "");
    window_keys(window, "Escape");
    window_expect(window, "box-office  enrolled");
}

static void a_pin_is_typed_twice_and_never_shown(void **state)
{
    g_autoptr(Window) window = open_manager(*state);
    window_press(window, "f a A i n o Tab Space Tab 7 3 9 1 8 2 Tab 7 3 9 1 8 Enter",
                 "the same PIN");
    assert_null(strstr(window_text(window), "7391"));
    window_press(window, "2 Enter", "Sign in");
}

static void a_slow_answer_shows_its_time_so_far(void **state)
{
    Venue *venue = *state;
    Relay *relay = relay_new(venue->port);
    Till office = venue_enrol(venue, "Office", "manager", relay_port(relay));
    g_autoptr(Window) window =
        window_open(venue, 80, 24, "", venue_text(venue, "--data %s", office.folder));
    window_expect(window, "ONLINE");
    window_press(window, "h a M a i n Tab 3 x 4", "3x4");
    relay_set(relay, RELAY_HANG);
    window_press(window, "Enter", " s so far");
    relay_set(relay, RELAY_PASS);
    window_expect(window, "Would have added Main");
    relay_free(relay);
}

static void a_long_dry_run_still_shows_its_warning(void **state)
{
    Venue *venue = *state;
    VENUE_EXPECT(venue, 201, .path = "/halls?name=Main", .media_type = "text/csv",
                 .body = "row,start,end\nA,1,8\n");
    const char *path = venue_text(venue, "%s/week.csv", venue->folder);
    assert_true(g_file_set_contents(path,
                                    "title,date,times,price,minutes\n"
                                    "Up,2040-03-05,10:00;12:00;14:00;16:00;18:00;19:00,9,96\n",
                                    -1, NULL));
    g_autoptr(Window) window = open_manager(venue);
    window_press(window, "s m", "Import a schedule");
    window_type(window, path);
    window_press(window, "Enter", "Warning: Up");
}

static void a_manager_opens_a_room_and_watches_its_queue_move(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":77");
    g_autoptr(Window) window = open_manager(venue);
    window_press(window, "m w", "closed");
    window_press(window, "s", "Sale opens");
    window_type(window, "now");
    window_press(window, "Enter", "Set the waiting room");
    window_press(window, "a", "paused");
    for (int i = 0; i < 3; i++)
        visitor_join(venue, show, NULL);
    window_expect(window, "200      3       0    77");
    window_press(window, "r", "200      0       3    77");
}

static void every_topic_opens_and_a_single_row_shows_its_last_term(void **state)
{
    Venue *venue = *state;
    venue_show(venue, "\"capacity\":10");
    g_autoptr(Window) window = open_manager(venue);
    window_press(window, "m", "Manage ·");
    for (const Topic *const *topic = topics; *topic; topic++) {
        window_press(window, venue_text(venue, "%c", (*topic)->key),
                     venue_text(venue, "%s ·", (*topic)->title));
        window_press(window, "Escape", "Manage ·");
    }
    window_press(window, "e", "Country");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(the_readmes_commands_lead_to_a_sale),
        SCENE(a_bare_site_leads_its_manager_to_a_hall_and_a_show),
        SCENE(every_topic_opens_and_a_single_row_shows_its_last_term),
        SCENE(a_slow_answer_shows_its_time_so_far),
        SCENE(a_long_dry_run_still_shows_its_warning),
        SCENE(the_grid_sets_one_price_at_a_time),
        SCENE(a_manager_opens_a_room_and_watches_its_queue_move),
        SCENE(a_pin_is_typed_twice_and_never_shown),
        SCENE(a_new_terminals_link_is_shown_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
