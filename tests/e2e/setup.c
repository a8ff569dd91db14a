/* The set-up subcommands, against the real server. */
#include "setup/task.h"
#include "tests/support/scene.h"
#include "ui/paint/canvas.h"

static Till boss;

#define BOSS(...) VENUE_USHER(venue, boss, __VA_ARGS__)
#define DONE(...) done(BOSS(__VA_ARGS__))
#define MADE(...) assert_exit(BOSS(__VA_ARGS__, "--json"), 0, "")
#define OWNER(...)                                                                                 \
    VENUE_RUN(venue, "usher", "site", __VA_ARGS__, "--server", venue->data, "--address",           \
              venue_text(venue, "127.0.0.1:%d", venue->port))

static const char *done(const Run *run)
{
    assert_exit(run, 0, "");
    return run->out;
}

static Venue *with_boss(void **state)
{
    boss = venue_enrol(*state, "Office", "manager", 0);
    return *state;
}

static void check_terms(const Topic *topic, const Shape *shape, const char *names, bool are_typed)
{
    g_autoptr(Pool) pool = pool_new();
    List terms = term_list(topic, shape, names, pool);
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        bool is_reference = term->field && term->field->kind == FIELD_ID;
        if (are_typed ? !term->notation->read || canvas_text_width(term->label) > 11 ||
                            canvas_text_width(term->hint) > 76
                      : !term->column && (!term->field || !term->notation->write))
            fail_msg("%s's \"%s\" does not fit a form or a list", topic->noun, term->name);
        assert_true(!is_reference || term->refers_to || term->notation == &notation_id);
    }
}

static void every_topic_fits_its_shapes_and_the_manual(void **state G_GNUC_UNUSED)
{
    g_autofree char *manual = NULL;
    assert_true(g_file_get_contents("man/usher.1", &manual, NULL, NULL));
    for (const Topic *const *each = topics; *each; each++) {
        const Topic *topic = *each;
        check_terms(topic, topic_shape(topic), topic->columns, false);
        g_autoptr(GString) row = g_string_new(NULL), keys = g_string_new("pil");
        g_string_printf(row, ".It Cm %s Ta Cm %s", topic->noun, topic->is_single ? "show" : "list");
        for (const Task *task = topic->tasks; task->verb; task++) {
            check_terms(topic, task->type->action.args, task->terms, true);
            assert_true(!task->subject || shape_field(task->type->action.args, task->subject));
            assert_null(strchr(keys->str, task->key));
            g_string_append_c(keys, task->key);
            g_string_append_printf(row, " %s", task->verb);
        }
        assert_contains(manual, g_string_append_c(row, '\n')->str);
    }
}

static void the_owner_opens_a_chain_and_each_site_gets_a_manager(void **state)
{
    Venue *venue = *state;
    boss = (Till){.folder = venue_text(venue, "%s/boss", venue->folder)};
    assert_exit(OWNER("add", "Café Rex", "--data", boss.folder), 2, "--currency");
    done(OWNER("add", "Café Rex", "--data", boss.folder, "--currency", "jpy", "--timezone",
               "Asia/Tokyo"));
    json_t *show = MADE("show", "add", "Ran", "--at", "2040-03-05 19:30", "--price", "9,899",
                        "--capacity", "9");
    assert_int_equal(venue_number(show, "price"), 9899);
    assert_string_equal(venue_string(show, "starts_at"), "2040-03-05T10:30:00.000Z");

    const char *link = done(OWNER("add", "Bio", "--data", boss.folder, "--currency", "EUR"));
    Till other = {.folder = venue_text(venue, "%s/other", venue->folder)};
    done(VENUE_USHER(venue, other, "enrol", link));
    assert_contains(done(VENUE_USHER(venue, other, "site", "show")), "Bio");
    assert_contains(DONE("site", "show"), "Café Rex");
    assert_contains(done(OWNER("list")), "cafe-rex  Café Rex");
    assert_true(g_str_has_prefix(done(OWNER("link", "Café Rex")), "usher://"));
    assert_exit(OWNER("add", "Bio", "--data", boss.folder, "--currency", "EUR"), 1, "already");
}

static void a_name_means_one_row_or_is_refused(void **state)
{
    Venue *venue = with_boss(state);
    DONE("hall", "add", "Screen 12", "--seats", "2x3");
    assert_exit(
        BOSS("show", "add", "Ran", "--at", "tomorrow 19:30", "--price", "9", "--hall", "Screen 1"),
        1, "--hall: \"Screen 1\" is none of the halls: Screen 12.");
    const char *twin = venue_string(MADE("table", "add", "Window", "--capacity", "2"), "id");
    DONE("table", "add", "window", "--capacity", "4");
    const char *tag = venue_text(venue, "#%s", twin + 28);
    assert_exit(BOSS("table", "remove", "window", "--yes"), 1, tag);
    assert_exit(BOSS("table", "remove", tag), 2, "--yes");
    DONE("table", "remove", tag, "--yes");
    json_t *left = json_object_get(MADE("table", "list"), "items");
    assert_int_equal(json_array_size(left), 1);
    assert_int_equal(venue_number(json_array_get(left, 0), "capacity"), 4);
}

static void a_day_is_not_taken_from_a_shows_time_or_hall(void **state)
{
    Venue *venue = with_boss(state);
    DONE("hall", "add", "Screen 1", "--seats", "2x3");
    DONE("show", "add", "Amélie", "--at", "2040-03-15 20:00", "--price", "9", "--hall", "screen");
    assert_exit(BOSS("show", "cancel", "amelie 20 mar", "--yes"), 1, "none of the shows");
    assert_exit(BOSS("show", "cancel", "amelie 1 mar", "--yes"), 1, "none of the shows");
    assert_contains(DONE("show", "repeat", "amelie mar 15 20:00", "--weeks", "2"),
                    "Added 2 shows: 22 Mar 2040 to 29 Mar 2040.");
    assert_contains(DONE("show", "cancel", "amelie 22 mar", "--yes"),
                    "Cancelled Amélie (Thu 22 Mar");
}

static void a_change_keeps_what_it_does_not_name(void **state)
{
    Venue *venue = with_boss(state);
    DONE("hall", "add", "Main", "--seats", "2x3", "--standing", "5");
    assert_exit(BOSS("prices", "add", "Usual", "--set", "Balcony: adult 9"), 1,
                "no hall's seat category");
    assert_exit(BOSS("prices", "add", "Usual", "--set", "adult 9,child 5"), 1, "between prices");
    DONE("prices", "add", "Usual", "--set", "Child 8,50, senior citizen 9; standing: adult 6",
         "--tax-rate", "8.875%", "--default", "yes");
    json_t *list = MADE("prices", "change", "usual", "--fee", "0.5");
    assert_int_equal(venue_number(list, "tax_rate"), 8875);
    assert_int_equal(venue_number(list, "fee"), 50);
    assert_true(json_is_true(json_object_get(list, "is_default")));
    assert_contains(DONE("prices", "list"),
                    "child 8.50, senior citizen 9.00; standing: adult 6.00");
}

static void commands_are_found_by_the_words_that_people_guess(void **state)
{
    Venue *venue = with_boss(state);
    DONE("screen", "new", "Main", "--seats", "2x3");
    assert_contains(DONE("halls"), "Main");
    assert_contains(DONE("hall", "ls", "--json"), "\"items\"");
    assert_contains(done(VENUE_RUN(venue, "usher", "help", "hall", "add")), "--seats");
    assert_string_equal(venue_string(MADE("till", "add", "One", "--role", "till"), "role"),
                        "box-office");
    assert_exit(BOSS("hlal", "list"), 2, "did you mean \"hall\"?");
    assert_exit(BOSS("import", "lots"), 2, "mean \"show import\" or \"lot import\" or \"bidder");
    assert_exit(BOSS("show", "cancle", "x"), 2, "did you mean \"show cancel\"?");
    assert_exit(BOSS("terminal", "remove", "One"), 2, "there is no command \"terminal remove\"");
    assert_exit(BOSS("hall", "add", "Side", "2x3"), 2, "see \"usher hall add --help\"");
}

static void a_cinemas_show_has_a_screen_and_its_lists_price(void **state)
{
    Venue *venue = with_boss(state);
    DONE("hall", "add", "Screen 1", "--seats", "2x12");
    DONE("hall", "add", "Ring", "--seats", "2x12", "--front", "PODIUM");
    assert_exit(BOSS("show", "add", "Ran", "--at", "tomorrow 19:30", "--hall", "1"), 1, "price");
    DONE("prices", "add", "Usual", "--set", "adult 11", "--default", "yes");
    assert_int_equal(
        venue_number(MADE("show", "add", "Ran", "--at", "tomorrow 19:30", "--hall", "1"), "price"),
        1100);
    assert_contains(
        DONE("show", "add", "Talk", "--at", "tomorrow 19:30", "--hall", "ring", "--price", "15"),
        "11.00 EUR applies, and not 15.00");
    DONE("hall", "plan", "ring", "--seats", "3x12");
    assert_contains(DONE("map", "ran"), " SCREEN ");
    assert_contains(DONE("map", "talk"), " PODIUM ");
}

static void orders_are_listed_and_found_by_words(void **state)
{
    Venue *venue = with_boss(state);
    const char *show = venue_seated_show(venue, 1, 2, 4);
    venue_expect(venue, 201, scene_sale(venue, show, "'quantity':2,'name':'Zoë Müller'"));
    scene_sync(venue, boss);
    assert_contains(DONE("orders", "list", "hamlet"), "24.00 EUR  paid");
    assert_contains(DONE("order", "find", "mull"), "Zoë Müller");
    assert_contains(DONE("order", "find", "nobody"), "No order matches.");
    assert_contains(DONE("inbox"), "Nothing to settle.");
    assert_exit(VENUE_USHER(venue, venue_enrol(venue, "Door", "door", 0), "order", "find", "mull"),
                1, "needs a till");
}

static void bad_input_names_its_option(void **state)
{
    Venue *venue = with_boss(state);
    assert_exit(BOSS("show", "add", "Ran", "--price", "9"), 1, "--at: It is missing.");
    assert_exit(BOSS("show", "add", "Ran", "--price", "9.999"), 1, "--price: \"9.999\"");
    assert_exit(BOSS("hall", "add", "Big", "--seats", "1000x1000"), 1, "100000 seats");
    assert_exit(BOSS("hall", "add", "Big"), 1, "--seats: It is missing.");
    assert_exit(BOSS("hall", "add", "\xff", "--seats", "1x1"), 1, "not UTF-8");
    assert_exit(BOSS("hall", "paint"), 2, "usher hall add");
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    assert_exit(VENUE_USHER(venue, till, "hall", "add", "Mine", "--seats", "1x1"), 1, "manager");
}

static void a_lost_tills_seats_are_stranded_until_they_are_seized(void **state)
{
    Venue *venue = with_boss(state);
    DONE("site", "change", "--allotment-seats", "0");
    const char *show = venue_seated_show(venue, 1, 10, 10);
    Till till = {.folder = venue_text(venue, "%s/till", venue->folder)};
    done(VENUE_USHER(venue, till, "enrol",
                     DONE("terminal", "add", "Till 1", "--role", "box-office")));
    for (int i = 0; i < 2; i++)
        DONE("allotment", "add", show, "--terminal", "till", "--quantity", "3");
    DONE("terminal", "recall", "Till 1");
    scene_sync(venue, till);
    assert_int_equal(scene_count(venue, show, "allotted"), 0);

    DONE("allotment", "add", show, "--terminal", "till", "--quantity", "7");
    DONE("terminal", "revoke", "Till 1", "--yes");
    assert_contains(DONE("terminal", "list"), "7 stranded");
    DONE("terminal", "seize", "Till 1", "--yes");
    assert_int_equal(scene_count(venue, show, "available"), 100);
    assert_null(strstr(DONE("terminal", "list"), "Till 1"));
}

static void a_token_works_until_it_is_revoked_by_name(void **state)
{
    Venue *venue = with_boss(state);
    g_autofree char *token =
        g_strchomp(g_strdup(DONE("token", "add", "Web shop", "--role", "box-office")));
    VENUE_EXPECT(venue, 200, .path = "/shows", .token = token);
    assert_int_equal(json_array_size(json_object_get(MADE("token", "list"), "items")), 1);
    DONE("token", "revoke", "web shop", "--yes");
    VENUE_EXPECT(venue, 401, .path = "/shows", .token = token);
}

static void with_staff_a_change_needs_a_supervisors_pin(void **state)
{
    Venue *venue = with_boss(state);
    g_setenv("USHER_NEW_PIN", "739182", TRUE);
    g_setenv("USHER_PIN", "739182", TRUE);
    DONE("staff", "add", "Aino", "--is-supervisor", "yes");
    assert_exit(BOSS("table", "add", "1", "--capacity", "2"), 1, "--staff");
    json_t *aino = MADE("staff", "change", "aino", "--name", "Aino K", "--staff", "Aino");
    assert_true(json_is_true(json_object_get(aino, "supervisor")));
    g_unsetenv("USHER_NEW_PIN");
    g_unsetenv("USHER_PIN");
}

static void offline_a_list_says_that_it_is_old_and_a_change_waits_for_nothing(void **state)
{
    Venue *venue = with_boss(state);
    DONE("hall", "add", "Main", "--seats", "2x3");
    scene_sync(venue, boss);
    venue_stop(venue, SIGTERM);
    Run *list = BOSS("hall", "list");
    assert_exit(list, 0, "last copy");
    assert_contains(list->out, "Main");
    assert_exit(BOSS("hall", "add", "Other", "--seats", "2x3"), 75, "cannot be reached");
}

static Run *onto_a_full_disk(Venue *venue, const char *words)
{
    return VENUE_RUN(venue, "/bin/sh", "-c",
                     venue_text(venue, "exec \"$0\" --data \"$1\" %s >/dev/full", words),
                     venue_program(venue, "usher"), boss.folder);
}

static void output_that_is_lost_fails_a_list_and_is_told_of_a_change(void **state)
{
    Venue *venue = with_boss(state);
    assert_exit(onto_a_full_disk(venue, "table add Bar --capacity 2 --json"), 0,
                "done, but cannot write the output");
    assert_exit(onto_a_full_disk(venue, "table list"), 1, "cannot write the output");
    assert_contains(DONE("table", "list"), "Bar");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_topic_fits_its_shapes_and_the_manual),
        SCENE(the_owner_opens_a_chain_and_each_site_gets_a_manager),
        SCENE(a_name_means_one_row_or_is_refused),
        SCENE(a_day_is_not_taken_from_a_shows_time_or_hall),
        SCENE(a_change_keeps_what_it_does_not_name),
        SCENE(commands_are_found_by_the_words_that_people_guess),
        SCENE(a_cinemas_show_has_a_screen_and_its_lists_price),
        SCENE(orders_are_listed_and_found_by_words),
        SCENE(bad_input_names_its_option),
        SCENE(output_that_is_lost_fails_a_list_and_is_told_of_a_change),
        SCENE(a_lost_tills_seats_are_stranded_until_they_are_seized),
        SCENE(a_token_works_until_it_is_revoked_by_name),
        SCENE(with_staff_a_change_needs_a_supervisors_pin),
        SCENE(offline_a_list_says_that_it_is_old_and_a_change_waits_for_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
