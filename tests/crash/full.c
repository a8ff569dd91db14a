/* The server's disk fills up, and is freed. */
#include "tests/crash/crash.h"
#include "tests/support/full_disk.h"
#include "tests/support/scene.h"

enum { REFUSALS = 20 };

static int open_armed(void **state)
{
    full_disk_arm();
    return scene_open(state);
}

static int close_armed(void **state)
{
    full_disk_disarm();
    return scene_close(state);
}

static int count_in_log(Venue *venue, const char *words)
{
    int count = 0;
    for (const char *at = venue_read(venue, venue->server->err_path); (at = strstr(at, words));
         at++)
        count++;
    return count;
}

static void a_full_server_refuses_clearly_and_recovers_without_a_restart(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 10, 10);
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    Till host = venue_enrol(venue, "Stand", "host", 0);
    Request before = scene_sale(venue, show, "'quantity':1"), sale = before;
    before.key = "before";
    sale.key = "during";
    venue_expect(venue, 201, before);
    json_int_t available = scene_count(venue, show, "available");

    full_disk_fill(venue->data);
    for (int i = 0; i < REFUSALS; i++)
        assert_problem(venue_call(venue, sale), 503, "disk_full", "The server's disk is full");
    VENUE_EXPECT(venue, 200, .path = "/healthz");
    assert_int_equal(scene_count(venue, show, "sold"), 1);
    assert_int_equal(scene_count(venue, show, "available"), available);
    scene_sync(venue, host);

    /* The sale that meets the refusal is not made. The next ones come from the till's own seats. */
    assert_exit(scene_sell(venue, till, show, "'quantity':1"), 75, "The server's disk is full");
    json_t *queued = assert_exit(scene_sell(venue, till, show, "'quantity':2"), 0, "");
    assert_string_equal(venue_string(queued, "sync"), "queued");
    json_int_t waiting = scene_status(venue, till, "queued");
    assert_exit(VENUE_USHER(venue, till, "sync"), 75, "The server's disk is full");
    assert_int_equal(scene_status(venue, till, "queued"), waiting);
    assert_int_equal(count_in_log(venue, "the disk is full"), 1);

    full_disk_free(venue->data);
    venue_expect(venue, 201, sale);
    venue_expect(venue, 201, before);
    scene_sync(venue, till);
    assert_int_equal(scene_status(venue, till, "queued"), 0);
    assert_int_equal(scene_count(venue, show, "sold"), 4);
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM orders"), 3);
    assert_int_equal(count_in_log(venue, "the store takes writes again"), 1);
}

static void a_server_that_cannot_start_on_a_full_disk_says_so(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":5");
    assert_int_equal(venue_stop(venue, SIGTERM), 0);
    full_disk_fill(venue->data);
    assert_exit(
        VENUE_RUN(venue, "usherd", "serve", "--data", venue->data, "--listen", "127.0.0.1:0"), 1,
        "the disk is full");
    full_disk_free(venue->data);
    venue_start(venue);
    assert_int_equal(scene_count(venue, show, "available"), 5);
}

int full_run(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_full_server_refuses_clearly_and_recovers_without_a_restart, open_armed, close_armed),
        cmocka_unit_test_setup_teardown(a_server_that_cannot_start_on_a_full_disk_says_so,
                                        open_armed, close_armed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
