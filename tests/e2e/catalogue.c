/* The public catalogue, over several sites. */
#include "tests/support/fetch.h"

#define HEADER "title,starts at,price,capacity,rating,minutes\n"

static void open_cinema(Venue *venue, const char *slug, const char *city, const char *csv)
{
    venue_site(venue, slug);
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = venue_text(venue, "/v1/sites/%s", slug),
                 .body = scene_json(venue, "{'city':'%s','name':'%s','timezone':'Europe/Zurich'}",
                                    city, slug));
    if (csv)
        VENUE_EXPECT(venue, 201, .path = "/schedule-imports", .body = csv);
}

static void open_chain(Venue *venue)
{
    open_cinema(venue, "rex", "ZURICH",
                HEADER "AMELIE,2040-03-05 18:00,9,50,,\nUp,2040-03-06 01:00,9,50,U,96\n");
    open_cinema(venue, "abaton", "Zürich",
                HEADER "Amélie,2040-03-05 20:00,9,50,15,122\nAmélie,2040-03-06 20:00,9,50,,\n");
    open_cinema(venue, "bistro", "Bern", NULL);
    open_cinema(venue, "charlie", "Łódź", HEADER "Amelie!,2040-03-05 19:00,9,50,,\n");
}

static json_t *look(Venue *venue, const char *path)
{
    return VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/v1/catalogue/%s", path),
                        .token = "");
}

static json_t *first(Venue *venue, const char *path)
{
    return json_array_get(json_object_get(look(venue, path), "items"), 0);
}

/* One member of each item, fetched a page of one at a time. */
static const char *walk(Venue *venue, const char *path, const char *member)
{
    const char *found = "", *cursor = "";
    for (;;) {
        json_t *page = look(venue, venue_text(venue, "%s&limit=1%s", path, cursor));
        json_t *item = json_array_get(json_object_get(page, "items"), 0);
        if (item)
            found = venue_text(venue, "%s%s;", found, venue_string(item, member));
        if (json_is_null(json_object_get(page, "next")))
            return found;
        cursor = venue_text(venue, "&cursor=%s", venue_string(page, "next"));
    }
}

static void anyone_goes_from_a_city_to_a_films_times(void **state)
{
    Venue *venue = *state;
    open_chain(venue);
    assert_string_equal(walk(venue, "cities?q=", "name"), "Łódź;Zürich;");
    assert_string_equal(walk(venue, "cities?q=LODZ", "name"), "Łódź;");
    assert_string_equal(walk(venue, "productions?city=zurich", "title"), "Amélie;Up;");
    json_t *film = first(venue, "productions?city=zurich&q=amel");
    assert_int_equal(venue_number(film, "cinemas"), 2);
    assert_int_equal(venue_number(film, "minutes"), 122);
    const char *id = venue_string(film, "id");
    assert_string_equal(venue_string(first(venue, "productions?city=lodz"), "id"), id);

    const char *which = venue_text(venue, "city=Z%%C3%%BCrich&production=%s", id);
    assert_string_equal(walk(venue, venue_text(venue, "cinemas?%s", which), "id"), "abaton;rex;");
    assert_string_equal(walk(venue, venue_text(venue, "shows?%s", which), "local_time"),
                        "2040-03-05 18:00;2040-03-05 20:00;2040-03-06 20:00;");
    assert_string_equal(walk(venue, "shows?city=zurich&date=2040-03-05", "title"),
                        "AMELIE;Amélie;Up;");
    assert_string_equal(walk(venue, "shows?cinema=rex&q=UP", "rating"), "U;");
    assert_null(json_object_get(first(venue, "shows?cinema=rex"), "sold"));
    assert_problem(VENUE_CALL(venue, .path = "/v1/catalogue/shows", .token = ""), 422, "invalid",
                   "city");
    assert_problem(
        VENUE_CALL(venue, .path = "/v1/catalogue/shows?city=bern&date=2040-02-30", .token = ""),
        422, "invalid", "date");
    VENUE_EXPECT(venue, 401, .path = "/productions", .token = "");
    assert_contains(fetch(venue, "GET", "/v1/catalogue/cities", "").head, "s-maxage=5");
    assert_contains(fetch(venue, "GET", "/v1/catalogue/shows", "").head, "no-store");
    assert_contains(fetch(venue, "GET", "/v1/sites/rex/join", "").head, "no-store");
}

static void what_is_unlisted_deleted_or_cancelled_leaves_every_list(void **state)
{
    Venue *venue = *state;
    open_chain(venue);
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "/v1/sites/rex",
                 .body = "{\"listing\":\"hidden\"}");
    assert_string_equal(walk(venue, "productions?city=zurich", "title"), "Amélie;");
    assert_string_equal(walk(venue, "shows?cinema=rex", "title"), "");
    assert_string_equal(walk(venue, "cinemas?cinema=bistro", "id"), "");
    VENUE_EXPECT(venue, 200, .method = "DELETE",
                 .path = venue_text(venue, "/shows/%s",
                                    venue_string(first(venue, "shows?city=lodz"), "id")));
    assert_string_equal(walk(venue, "cities?q=", "name"), "Zürich;");
    for (int i = 0; i < 2; i++)
        VENUE_EXPECT(venue, 200, .body = "{}",
                     .path = venue_text(venue, "/v1/sites/abaton/shows/%s/cancel",
                                        venue_string(first(venue, "shows?city=zurich"), "id")));
    assert_string_equal(walk(venue, "cities?q=", "name"), "");
}

static void a_manager_imports_a_hall_its_schedule_and_a_new_plan(void **state)
{
    Venue *venue = *state;
    Till desk = venue_enrol(venue, "Office", "manager", 0);
    const char *plan = venue_write(venue, "Studio.csv", "row;start;end\nA;1;8\n");
    assert_contains(
        VENUE_USHER(venue, desk, "hall", "add", "Studio", "--file", plan, "--dry-run")->out,
        "Would have added Studio, with 8 seats");
    assert_contains(VENUE_USHER(venue, desk, "hall", "add", "Studio", "--file", plan)->out,
                    "Added Studio");
    assert_exit(VENUE_USHER(venue, desk, "hall", "add", "studio", "--file", plan), 1,
                "there already");
    assert_exit(VENUE_USHER(venue, desk, "hall", "change", "Studio", "--name=Studio"), 0, "");

    const char *week = venue_write(venue, "week.csv", "Film,Date,Time\nUp,5 Mar 2040,7pm\n");
    assert_contains(VENUE_USHER(venue, desk, "show", "import", week, "--price=9")->out,
                    "Imported 1 show: 5 Mar 2040.");
    assert_contains(VENUE_USHER(venue, desk, "show", "import", week, "--price=9")->out,
                    "Left out 1 that is there already.");

    plan = venue_write(venue, "new.csv", "row;start;end\nA;2;12\n");
    assert_contains(VENUE_USHER(venue, desk, "hall", "plan", "studio", "--file", plan)->out,
                    "leaves out row A seat 1");
    assert_int_equal(scene_stored(venue, "SELECT capacity FROM shows"), 11);
    assert_string_equal(walk(venue, "shows?cinema=kino", "screen"), "Studio;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(anyone_goes_from_a_city_to_a_films_times),
        SCENE(what_is_unlisted_deleted_or_cancelled_leaves_every_list),
        SCENE(a_manager_imports_a_hall_its_schedule_and_a_new_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
