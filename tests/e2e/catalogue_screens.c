/* Browsing the programme on a terminal, and a plan that changes under a clerk. */
#include "tests/support/scene.h"
#include "tests/support/window.h"

static Window *open_till(Venue *venue)
{
    Till till = venue_enrol(venue, "Till", "manager", 0);
    Window *window = window_open(venue, 80, 24, "", venue_text(venue, "--data %s", till.folder));
    window_expect(window, "ONLINE");
    return window;
}

static void shows_are_browsed_by_day_and_by_film(void **state)
{
    Venue *venue = *state;
    VENUE_EXPECT(venue, 201, .path = "/halls?name=Screen+1", .media_type = "text/csv",
                 .body = "row,start,end\nA,1,8\n");
    VENUE_EXPECT(venue, 201, .path = "/schedule-imports?price=9",
                 .body = "title,date,times,rating,minutes\nDune,2040-03-05,14:00;19:00,12A,155\n"
                         "Up,2040-03-05,11:00,U,96\nDune,2040-03-07,19:00,,\n");
    g_autoptr(Window) window = open_till(venue);
    window_expect(window, "Up, U, 96 min, ends 12:36, in Screen 1");
    window_expect(window, "1 of 4");
    window_press(window, "]", "1 of 3");
    window_press(window, "o", "Showing: 5 Mar 2040");
    window_tap(window, "Dune", "1 of 2");
    window_press(window, "]", "1 of 1");
    window_expect(window, "7 Mar 2040");
    window_press(window, "Escape", "of 4");
}

static void a_new_plan_empties_the_basket_and_sells_by_its_own_labels(void **state)
{
    Venue *venue = *state;
    const char *hall = venue_hall(venue, 1, 8, 16);
    const char *show = venue_show(venue, scene_json(venue, "'hall':'%s'", hall));
    g_autoptr(Window) window = open_till(venue);
    window_press(window, "Enter", "Basket");
    window_keys(window, "2");
    VENUE_WAIT(scene_count(venue, show, "held") == 2);
    VENUE_EXPECT(venue, 201, .path = venue_text(venue, "/halls/%s/plans", hall),
                 .media_type = "text/csv",
                 .body = "section,row,start,end\nBlock 1,4,1,16\nBlock 1,3,1,16\nBlock 1,2,1,16\n");
    window_expect(window, "new seat plan");
    VENUE_WAIT(scene_count(venue, show, "available") == 48);
    window_keys(window, "3");
    VENUE_WAIT(scene_count(venue, show, "held") == 3);
}

static void lists_of_shows_give_what_an_adult_pays(void **state)
{
    Venue *venue = *state;
    VENUE_EXPECT(venue, 201, .path = "/price-lists",
                 .body = scene_json(venue, "{'name':'All','is_default':true,'fee':50,"
                                           "'prices':[{'type':'adult','price':1700}]}"));
    venue_seated_show(venue, 1, 8, 16);
    g_autoptr(Window) window = open_till(venue);
    window_expect(window, "17.50");
    window_press(window, "m s", "Adult pays");
    window_expect(window, "17.50");
}

static void help_that_does_not_fit_has_pages(void **state)
{
    Venue *venue = *state;
    venue_seated_show(venue, 1, 8, 16);
    g_autoptr(Window) window = open_till(venue);
    window_expect(window, "r Reports  q Quit  ? Help");
    window_press(window, "?", "page 1 of 2");
    window_press(window, "Space", "Open the auction desk");
    window_expect(window, "is out of reach");
    window_press(window, "Up", "page 1 of 2");
    window_press(window, "Space Space", "Unsold");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(shows_are_browsed_by_day_and_by_film),
        SCENE(lists_of_shows_give_what_an_adult_pays),
        SCENE(help_that_does_not_fit_has_pages),
        SCENE(a_new_plan_empties_the_basket_and_sells_by_its_own_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
