/* What befalls a terminal: damaged files, a full disk, and links that lead elsewhere. */
#include "tests/support/full_disk.h"
#include "tests/support/portal.h"
#include "tests/support/scene.h"
#include "tests/support/window.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

enum { PAGE = 4096 };

typedef struct {
    Venue *venue;
    Relay *relay;
    const char *show;
    Till till;
} Office;

/* The till has twelve seats in stock, and has sold two of them offline. */
static int set_up(void **state)
{
    Office *at = *state = g_new0(Office, 1);
    at->venue = venue_new();
    at->relay = relay_new(at->venue->port);
    venue_site(at->venue, "kino");
    at->show = venue_seated_show(at->venue, 1, 10, 10);
    at->till = venue_enrol(at->venue, "Till", "box-office", relay_port(at->relay));
    relay_set(at->relay, RELAY_REFUSE);
    assert_exit(scene_sell(at->venue, at->till, at->show, "'quantity':2"), 0, "");
    return 0;
}

static int tear_down(void **state)
{
    g_autofree Office *at = *state;
    relay_free(at->relay);
    venue_free(at->venue);
    return 0;
}

static const char *file(const Office *at, const char *name)
{
    return venue_text(at->venue, "%s/%s", at->till.folder, name);
}

static void scribble(const char *path, long offset, size_t size)
{
    FILE *out = fopen(path, "r+e");
    assert_int_equal(fseek(out, offset, SEEK_SET), 0);
    while (size--)
        fputc('x', out);
    fclose(out);
}

static void spoil_table(const Office *at, const char *table)
{
    sqlite3 *replica;
    sqlite3_stmt *root;
    sqlite3_open(file(at, "replica.db"), &replica);
    sqlite3_prepare_v2(replica, "SELECT rootpage FROM sqlite_schema WHERE name = ?", -1, &root,
                       NULL);
    sqlite3_bind_text(root, 1, table, -1, SQLITE_STATIC);
    assert_int_equal(sqlite3_step(root), SQLITE_ROW);
    long page = sqlite3_column_int(root, 0);
    sqlite3_finalize(root);
    sqlite3_close(replica);
    scribble(file(at, "replica.db"), (page - 1) * PAGE, PAGE);
}

static Window *open_screens(const Office *at)
{
    Window *window =
        window_open(at->venue, 120, 30, "", venue_text(at->venue, "--data %s", at->till.folder));
    window_expect(window, "queue 1");
    return window;
}

static void reconnect(const Office *at)
{
    relay_set(at->relay, RELAY_PASS);
    scene_sync(at->venue, at->till);
}

static const char *inbox(const Office *at)
{
    return VENUE_CALL(at->venue, .path = "/inbox").text;
}

static void assert_nothing_lost(const Office *at)
{
    assert_contains(venue_read(at->venue, file(at, "damaged-1/queue.jsonl")), "order.record");
    assert_int_equal(scene_count(at->venue, at->show, "sold"), 2);
    assert_int_equal(scene_count(at->venue, at->show, "allotted"), 10);
    assert_contains(inbox(at), "Nothing is lost.");
    assert_false(g_file_test(file(at, "damaged-2"), G_FILE_TEST_EXISTS));
}

static void overwritten_pages_lose_no_sale(void **state)
{
    const Office *at = *state;
    spoil_table(at, "tickets");
    reconnect(at);
    assert_nothing_lost(at);
    assert_contains(venue_read(at->venue, file(at, "damaged-1/replica.db")), "SQLite format");
}

static void a_file_that_is_cut_short_gives_up_its_queue(void **state)
{
    const Office *at = *state;
    GStatBuf whole;
    g_stat(file(at, "replica.db"), &whole);
    assert_int_equal(truncate(file(at, "replica.db"), whole.st_size - PAGE), 0);
    assert_exit(VENUE_USHER(at->venue, at->till, "status"), 0, "the replica was damaged");
    reconnect(at);
    assert_nothing_lost(at);
}

static void a_file_that_is_removed_under_the_screens_loses_no_sale(void **state)
{
    const Office *at = *state;
    g_autoptr(Window) window = open_screens(at);
    g_unlink(file(at, "replica.db"));
    window_expect(window, "The replica was damaged");
    relay_set(at->relay, RELAY_PASS);
    window_expect(window, "ONLINE");
    window_press(window, "i", "Nothing is lost");
    assert_nothing_lost(at);
}

/* The twelve stay off sale, and the till gets others. */
static void assert_stock_frozen(const Office *at, const char *seats)
{
    reconnect(at);
    assert_contains(inbox(at), seats);
    const char *states = venue_string(VENUE_USHER(at->venue, at->till, "query", "seats",
                                                  scene_json(at->venue, "{'id':'%s'}", at->show))
                                          ->json,
                                      "seats");
    size_t frozen = 0;
    for (const char *state = states; *state; state++)
        frozen += *state == 'a';
    assert_int_equal(frozen + (size_t)scene_count(at->venue, at->show, "sold"), 12);
    assert_non_null(strchr(states, 'o'));
}

static void a_till_that_lost_its_file_never_sells_its_old_stock(void **state)
{
    const Office *at = *state;
    g_unlink(file(at, "replica.db"));
    assert_exit(scene_sell(at->venue, at->till, at->show, "'quantity':1"), 75, "was damaged");
    assert_stock_frozen(at, "may have sold 12 allotted seats");
}

static void a_bad_log_that_hides_a_sale_is_noticed(void **state)
{
    const Office *at = *state;
    g_autoptr(Window) window = open_screens(at);
    assert_exit(scene_sell(at->venue, at->till, at->show, "'quantity':1"), 0, "");
    kill(window_pid(window), SIGKILL);
    window_expect(window, "ended with");
    scribble(file(at, "replica.db-wal"), 100, 100);
    assert_stock_frozen(at, "may have sold 10 allotted seats");
}

static void a_revoked_tills_unsent_work_can_be_read(void **state)
{
    const Office *at = *state;
    VENUE_EXPECT(at->venue, 200, .method = "DELETE",
                 .path = venue_text(at->venue, "/terminals/%s", at->till.id));
    relay_set(at->relay, RELAY_PASS);
    assert_exit(VENUE_USHER(at->venue, at->till, "sync"), 1, "");
    assert_string_equal(venue_string(VENUE_USHER(at->venue, at->till, "queue")->json, "name"),
                        "order.record");
}

static void a_full_disk_refuses_whole_and_recovers_without_a_restart(void **state)
{
    const Office *at = *state;
    full_disk_arm();
    full_disk_fill(at->till.folder);
    assert_exit(scene_sell(at->venue, at->till, at->show, "'quantity':1"), 1, "disk is full");
    full_disk_free(at->till.folder);
    g_autoptr(Window) window = open_screens(at);
    full_disk_fill(at->till.folder);
    assert_exit(scene_sell(at->venue, at->till, at->show, "'quantity':1"), 1,
                "Nothing was done. This terminal's disk is full.");
    full_disk_disarm();
    relay_set(at->relay, RELAY_PASS);
    window_expect(window, "DISK FULL");
    window_press(window, "Enter", "on this till");
    window_press(window, "1", "in the basket");
    window_press(window, "c Enter", "Nothing was done");
    full_disk_free(at->till.folder);
    window_expect(window, "ONLINE");
    window_expect(window, "queue 0");
    assert_int_equal(scene_count(at->venue, at->show, "sold"), 2);
    assert_int_equal(scene_count(at->venue, at->show, "held"), 0);
}

#define OK "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n"
#define PAGE_OF(status) "HTTP/1.1 " status "\r\nConnection: close\r\n\r\n<html>Sign in</html>"

static void no_link_that_hangs_or_leads_elsewhere_touches_the_queue(void **state)
{
    const Office *at = *state;
    Venue *venue = at->venue;
    const char *own = at->venue->data, *other = venue_text(venue, "%s/other", venue->folder);
    assert_exit(VENUE_RUN(venue, "usherd", "init", "--data", other), 0, "");
    const struct {
        PortalPlan plan;
        const char *words;
    } cases[] = {
        {{.reply = PAGE_OF("200 OK")}, "may want a sign-in"},
        {{other, .reply = PAGE_OF("200 OK")}, "another key"},
        {{own, .reply = PAGE_OF("200 OK")}, "may not be the server's"},
        {{own, .reply = PAGE_OF("302 Found\r\nLocation: /login")}, "with status 302"},
        {{own, .reply = PAGE_OF("401 Unauthorized")}, "with status 401"},
        {{own, .reply = OK "{\"ok\":true}"}, "may not be the server's"},
        {{own, .reply = OK
               "{\"cursor\":\"\",\"more\":false,\"reset\":true,\"now\":\"2100-01-01T00:00:00Z\"}"},
         "\"tables\""},
        /* A pull that works, and then a verdict on something else. */
        {{own, .reply = OK
               "{\"tables\":[],\"cursor\":\"\",\"more\":false,\"now\":\"2100-01-01T00:00:00Z\","
               "\"verdicts\":[{\"id\":\"" SCENE_NO_SUCH_ID "\",\"status\":200,\"body\":{}}]}"},
         "another request"},
        {{.reply = "", .then = PORTAL_HANGS}, "does not answer"},
        {{.reply = "\x16\x03\x03\x10\x10", .then = PORTAL_DRIBBLES}, "does not answer"},
        {{own, .reply = "", .then = PORTAL_HANGS}, "does not answer"},
        {{own, .reply = OK "{\"tables\":[", .then = PORTAL_HANGS}, "does not answer"},
        {{own, .reply = OK, .then = PORTAL_DRIBBLES}, "does not answer"},
    };
    const char *queued = VENUE_USHER(venue, at->till, "queue")->out;
    assert_contains(queued, "\"answered\":false");
    Portal *portals[G_N_ELEMENTS(cases)];
    Till copies[G_N_ELEMENTS(cases)];
    Run *runs[G_N_ELEMENTS(cases)];
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        portals[i] = portal_new(cases[i].plan);
        copies[i] = (Till){.folder = venue_copy_folder(venue, at->till.folder)};
        scene_set(venue, copies[i].folder, "usher.conf", "address",
                  venue_text(venue, "127.0.0.1:%d", portal_port(portals[i])));
        runs[i] = VENUE_SPAWN(venue, "usher", "--data", copies[i].folder, "sync");
    }
    g_autoptr(Window) window = window_open(
        venue, 120, 30, "", venue_text(venue, "--data %s", copies[G_N_ELEMENTS(cases) - 1].folder));
    window_expect(window, "queue 1");
    window_press(window, "Enter", "10 on this till");
    window_expect(window, "OFFLINE");
    window_press(window, "?", "does not answer");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_exit(venue_finish(venue, runs[i], 0), 75, cases[i].words);
        assert_string_equal(VENUE_USHER(venue, copies[i], "queue")->out, queued);
        portal_free(portals[i]);
    }
    relay_set(at->relay, RELAY_PASS);
    scene_set(venue, copies[0].folder, "usher.conf", "address",
              venue_text(venue, "127.0.0.1:%d", venue->port));
    scene_sync(venue, copies[0]);
    assert_int_equal(scene_count(venue, at->show, "sold"), 2);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(overwritten_pages_lose_no_sale),
        TEST(a_file_that_is_cut_short_gives_up_its_queue),
        TEST(a_file_that_is_removed_under_the_screens_loses_no_sale),
        TEST(a_till_that_lost_its_file_never_sells_its_old_stock),
        TEST(a_bad_log_that_hides_a_sale_is_noticed),
        TEST(a_revoked_tills_unsent_work_can_be_read),
        TEST(a_full_disk_refuses_whole_and_recovers_without_a_restart),
        TEST(no_link_that_hangs_or_leads_elsewhere_touches_the_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
