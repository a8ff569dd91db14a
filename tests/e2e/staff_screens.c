/* Signing in on the screens and the command line, against the real server. */
#include "tests/support/scene.h"
#include "tests/support/window.h"

#define SAM_PIN "73915406"
#define ANA_PIN "28460173"

static int open_with_staff(void **state)
{
    scene_open(state);
    VENUE_EXPECT(*state, 201, .path = "/staff",
                 .body =
                     scene_json(*state, "{'name':'Sam','pin':'" SAM_PIN "','supervisor':true}"));
    VENUE_EXPECT(*state, 201, .path = "/staff",
                 .body = scene_json(*state, "{'name':'Ana','pin':'" ANA_PIN "'}"));
    return 0;
}

#define STAFFED(test) cmocka_unit_test_setup_teardown(test, open_with_staff, scene_close)

static Window *open_as(Venue *venue, const char *role)
{
    Till till = venue_enrol(venue, "Front", role, 0);
    Window *window = window_open(venue, 80, 24, "", venue_text(venue, "--data %s", till.folder));
    window_expect(window, "ONLINE");
    return window;
}

static void give_pin(Window *window, const char *typed, const char *outcome)
{
    window_type(window, typed);
    window_press(window, "Enter", outcome);
}

/* Without its quotes. */
static const char *audit_csv(Venue *venue)
{
    g_autoptr(GString) csv = g_string_new(VENUE_CALL(venue, .path = "/audit.csv").text);
    g_string_replace(csv, "\"", "", 0);
    return venue_text(venue, "%s", csv->str);
}

static void a_clerk_signs_in_by_taps_sells_and_hands_over(void **state)
{
    venue_show(*state, "\"capacity\":50");
    g_autoptr(Window) window = open_as(*state, "box-office");
    window_expect(window, "Choose your name");
    assert_null(strstr(window_text(window), "12.00"));
    window_tap(window, "Sam", "▸ Sam");
    window_tap(window, "Ana", "▸ Ana");
    for (const char *digit = ANA_PIN; *digit; digit++)
        window_click(window, venue_text(*state, "  %c    ", *digit), 2);
    window_expect(window, "PIN ••••••••");
    window_tap(window, "Enter Sign in", "12.00");
    window_press(window, "2 c Enter", "Sold 2 tickets");
    assert_contains(audit_csv(*state), "Front,Ana,,order.");

    window_keys(window, "Enter");
    window_tap(window, "Ana", "Choose your name");
    give_pin(window, "s" SAM_PIN, " Sam  ");
    window_expect_gone(window, "Locked");
    window_press(window, "l", "Locked");
}

static void a_supervisor_ends_a_lock_out_or_the_prompt_is_cancelled(void **state)
{
    g_autoptr(Window) window = open_as(*state, "host");
    for (int left = 4; left > 0; left--)
        give_pin(window, "0000", venue_text(*state, "Wrong PIN: %d tr", left));
    give_pin(window, "0000", "Enter asks a supervisor");
    window_press(window, "Enter", "Enter Allow");
    window_press(window, "Escape", "Enter asks a supervisor");
    window_expect(window, "Ending a lock-out needs a supervisor.");

    window_press(window, "Enter", "Enter Allow");
    give_pin(window, ANA_PIN, "Wrong PIN: 4 tries left.");
    give_pin(window, SAM_PIN, "Choose your name");
    give_pin(window, ANA_PIN, "Help");
    VENUE_WAIT(strstr(audit_csv(*state), "Front,,Sam,staff.unlock,Ending the lock-out of Ana"));
    window_press(window, "C-l", "Locked");
}

static void the_room_display_runs_on_but_leaving_it_needs_a_pin(void **state)
{
    g_autoptr(Window) window = open_as(*state, "auction");
    give_pin(window, ANA_PIN, "Help");
    window_keys(window, "d");
    window_expect_gone(window, "ONLINE");
    window_press(window, "Escape", "Choose your name");
}

static void a_clerks_set_up_waits_for_a_supervisor_and_shows_in_the_audit(void **state)
{
    venue_show(*state, "\"capacity\":50");
    for (int i = 0; i < 120; i++)
        scene_token(*state, "door");
    g_autoptr(Window) window = open_as(*state, "manager");
    give_pin(window, ANA_PIN, "Help");
    window_press(window, "m f a", "Add a member of staff");
    window_keys(window, "B o Tab Tab 5 0 6 1 7 2 8 4 Tab 5 0 6 1 7 2 8 4");
    window_expect(window, "Bo");
    assert_null(strstr(window_text(window), "5061"));
    window_press(window, "Enter", "A change to the set-up needs a supervisor.");
    give_pin(window, SAM_PIN, "Added");
    window_press(window, "Escape u", "Adding Bo as a clerk, by Ana, at Front, allowed by Sam.");
    window_press(window, "/ s i t e . c r Enter", "Create site: Theatre, by API: owner.");
    assert_null(strstr(window_text(window), "Adding Bo"));
}

static Run *run_with(Venue *venue, const char *variable, const char *pin, const char *const *words)
{
    g_setenv(variable, pin, TRUE);
    Run *run = venue_finish(venue, venue_spawn(venue, words), 0);
    g_unsetenv(variable);
    return run;
}

#define DO_WITH(venue, till, variable, pin, ...)                                                   \
    run_with(venue, variable, pin,                                                                 \
             (const char *const[]){"usher", "do", "--data", (till).folder, __VA_ARGS__, NULL})

static void commands_take_names_as_options_and_pins_from_the_environment(void **state)
{
    Venue *venue = *state;
    Till till = venue_enrol(venue, "Office", "manager", 0);
    const char *rename = "{\"name\":\"Rex\"}";
    assert_exit(VENUE_USHER(venue, till, "do", "site.change", rename), 1, "--staff NAME");
    assert_exit(DO_WITH(venue, till, "USHER_PIN", "1111", "--staff", "ana", "site.change", rename),
                1, "Wrong PIN: 4 tries left.");
    assert_exit(DO_WITH(venue, till, "USHER_PIN", ANA_PIN, "--staff", "ana", "site.change", rename),
                1, "--supervisor NAME");
    assert_exit(
        VENUE_USHER(venue, till, "do", "staff.create", "{\"name\":\"Bo\",\"pin\":\"1234\"}"), 2,
        "USHER_NEW_PIN");

    g_setenv("USHER_PIN", ANA_PIN, TRUE);
    g_setenv("USHER_NEW_PIN", "50617284", TRUE);
    Run *added = DO_WITH(venue, till, "USHER_SUPERVISOR_PIN", SAM_PIN, "--staff", "Ana",
                         "--supervisor", "Sam", "staff.create", "{\"name\":\"Bo\"}");
    g_unsetenv("USHER_NEW_PIN");
    assert_exit(added, 0, "");
    assert_contains(audit_csv(venue), "Office,Ana,Sam,staff.create,Adding Bo as a clerk");
    assert_exit(DO_WITH(venue, till, "USHER_PIN", "50617284", "--staff", "Bo", "party.join",
                        "{\"name\":\"Lee\",\"size\":2}"),
                0, "");

    g_setenv("USHER_PIN", SAM_PIN, TRUE);
    Run *report = VENUE_USHER(venue, till, "report", "--staff", "Sam");
    g_unsetenv("USHER_PIN");
    assert_exit(report, 0, "");
    assert_contains(report->out, "By film");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAFFED(a_clerk_signs_in_by_taps_sells_and_hands_over),
        STAFFED(a_supervisor_ends_a_lock_out_or_the_prompt_is_cancelled),
        STAFFED(the_room_display_runs_on_but_leaving_it_needs_a_pin),
        STAFFED(a_clerks_set_up_waits_for_a_supervisor_and_shows_in_the_audit),
        STAFFED(commands_take_names_as_options_and_pins_from_the_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
