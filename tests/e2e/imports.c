/* Lots and bidders from CSV, over HTTP and from a terminal. */
#include "tests/support/scene.h"

#define LOTS "Lot;Title;Starting price\n1;Vase;12,50\n2;Rug;1 200 €\n"

static void a_file_is_tried_and_then_imported_once(void **state)
{
    Venue *venue = *state;
    Request upload = {.path = "/lot-imports?ends_at=2040-03-05+21:00&dry_run=true",
                      .body = LOTS,
                      .media_type = "text/csv"};
    assert_int_equal(venue_number(venue_expect(venue, 200, upload), "count"), 2);
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM lots"), 0);

    upload.path = "/lot-imports?ends_at=2040-03-05+21:00";
    upload.key = "spring";
    for (int sent = 0; sent < 2; sent++)
        assert_string_equal(venue_string(venue_expect(venue, 201, upload), "numbers"), "1-2");
    upload.key = NULL;
    assert_problem(venue_call(venue, upload), 409, "exists", "line 2");
    upload.token = venue_string(scene_token(venue, "host"), "token");
    venue_expect(venue, 403, upload);
    assert_int_equal(scene_stored(venue, "SELECT sum(starting_price) FROM lots"), 121250);
}

static void the_desk_imports_from_its_terminal(void **state)
{
    Venue *venue = *state;
    Till desk = venue_enrol(venue, "Desk", "auction", 0);
    const char *lots = venue_write(venue, "lots.csv", LOTS);
    assert_exit(VENUE_USHER(venue, desk, "lot", "import", lots), 1, "has no end");
    assert_contains(
        VENUE_USHER(venue, desk, "lot", "import", lots, "--ends=5.3.2040 21.00", "--dry-run")->out,
        "Would have imported 2 lots: 1-2.");
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM lots"), 0);

    const char *bidders = venue_write(venue, "bidders.csv", "name,email\nAnn,ann@example.com\n");
    assert_exit(VENUE_USHER(venue, desk, "bidder", "import", bidders, "--bidding=proxy"), 2,
                "--bidding");
    assert_contains(VENUE_USHER(venue, desk, "bidder", "import", bidders)->out,
                    "Imported 1 bidder: 1.");
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM receipts WHERE body LIKE '%@%'"), 0);
    assert_int_equal(scene_status(venue, desk, "inbox"), 0);

    venue_stop(venue, SIGTERM);
    assert_exit(VENUE_USHER(venue, desk, "bidder", "import", bidders), 75, "cannot be reached");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_file_is_tried_and_then_imported_once),
        SCENE(the_desk_imports_from_its_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
