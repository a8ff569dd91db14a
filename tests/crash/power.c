/* Cuts the power of a server, a till or both while they sell, again and again on the same files. */
#include "tests/crash/crash.h"
#include "tests/crash/vfs.h"
#include "tests/support/rig_test.h"

#include <sqlite3.h>
#include <stdio.h>

enum { CUTS_A_RIG = 8, PLACES = 100000, MOST_CALLS = 1500, MOST_CHECKPOINT_CALLS = 120 };

typedef enum { SERVER = 1, TILL = 2, BOTH = SERVER | TILL } Side;

typedef struct {
    Side careless; /* syncs its log only at checkpoints: a planted fault */
    const char *show, *till_show;
    RigTill *till;
    GPtrArray *sold, *queued; /* the ids of the acknowledged sales of each side */
    int till_sales;           /* with those that were saved as the power went */
    Mutation *unanswered;
} Cinema;

static Ordeal given;
static sqlite3 *last_opened;
static GThread *tester;

static int note_opening(sqlite3 *handle, char **error G_GNUC_UNUSED, const void *api G_GNUC_UNUSED)
{
    if (g_thread_self() == tester)
        last_opened = handle;
    return SQLITE_OK;
}

static void plant_fault(const Cinema *cinema, Side side)
{
    if (cinema->careless & side)
        assert_int_equal(sqlite3_exec(last_opened, "PRAGMA synchronous = NORMAL", NULL, NULL, NULL),
                         SQLITE_OK);
}

static void start(Cinema *cinema, Side sides)
{
    if (sides & SERVER) {
        rig_restart_server(rig.path);
        plant_fault(cinema, SERVER);
    }
    if (sides & TILL) {
        rig_restart(cinema->till, cinema->till->path);
        plant_fault(cinema, TILL);
    }
    rig_cut(cinema->till);
}

static void sell_on_server(Cinema *cinema)
{
    Mutation *sale =
        rig_mutation(&order_sell, "{'show':'%s','quantity':1,'tender':'cash'}", cinema->show);
    Answer answer = rig_run(sale);
    assert_accepted(answer);
    if (vfs_is_cut())
        cinema->unanswered = sale;
    else
        g_ptr_array_add(cinema->sold, (void *)rig_text(answer, "id"));
}

static void sell_offline(Cinema *cinema)
{
    rig_cut(cinema->till);
    Answer answer = rig_till_sell(cinema->till, cinema->till_show, "'quantity':1");
    assert_accepted(answer);
    assert_int_equal(answer.kind, ANSWER_QUEUED);
    if (!vfs_is_cut())
        g_ptr_array_add(cinema->queued, (void *)rig_text(answer, "id"));
    cinema->till_sales += !vfs_is_cut();
}

/* No step both writes and tells the other side, so nothing that follows the cut gets out. */
static void work_until_cut(Cinema *cinema)
{
    for (int legs = 0; !vfs_is_cut(); rig.now += 10) {
        int choice = g_rand_int_range(rig.random, 0, 10);
        if (legs > 0)
            rig_advance(cinema->till, legs-- / 3 % 2 ? LANE_PULL : LANE_PUSH);
        else if (choice < 5)
            sell_on_server(cinema);
        else if (choice < 9)
            sell_offline(cinema);
        else
            legs = g_rand_int_range(rig.random, 1, 18);
    }
}

static Side cut_and_restart(Cinema *cinema)
{
    Side sides = cinema->careless ? cinema->careless : (Side)g_rand_int_range(rig.random, 1, 4);
    bool in_checkpoint = !cinema->careless && g_rand_int_range(rig.random, 0, 3) == 0;
    Cut cut = {.store = sides == BOTH     ? NULL
                        : sides == SERVER ? rig.path
                                          : cinema->till->path,
               .in_checkpoint = in_checkpoint};
    cut.countdown =
        g_rand_int_range(rig.random, 0, in_checkpoint ? MOST_CHECKPOINT_CALLS : MOST_CALLS);
    cut.fate = (Fate)g_rand_int_range(rig.random, 0, FATES);
    cut.seed = g_rand_int(rig.random);
    vfs_plan_cut(cut);
    work_until_cut(cinema);
    if (sides & SERVER)
        g_clear_pointer(&rig.server, store_free);
    if (sides & TILL)
        rig_stop(cinema->till);
    vfs_restore_power();
    start(cinema, sides);
    return sides;
}

static bool is_intact(const char *path)
{
    sqlite3 *handle;
    sqlite3_stmt *check = NULL;
    bool intact = sqlite3_open_v2(path, &handle, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
                  sqlite3_prepare_v2(handle, "PRAGMA integrity_check", -1, &check, NULL) == 0 &&
                  sqlite3_step(check) == SQLITE_ROW &&
                  g_str_equal(sqlite3_column_text(check, 0), "ok");
    sqlite3_finalize(check);
    sqlite3_close(handle);
    return intact;
}

/* In the till's replica, or without one on the server. */
static bool has_all(RigTill *till, const GPtrArray *orders)
{
    for (guint i = 0; i < orders->len; i++) {
        const char *id = orders->pdata[i];
        Answer order = till ? rig_ask(till, &order_query, "{'order':'%s'}", id)
                            : rig_query(&order_query, "{'order':'%s'}", id);
        if (!g_str_equal(rig_text(order, "state"), "sold"))
            return false;
    }
    return true;
}

static int64_t count_sold(RigTill *till, const char *show)
{
    return rig_number(till ? rig_ask(till, &show_query, "{'id':'%s'}", show)
                           : rig_query(&show_query, "{'id':'%s'}", show),
                      "sold");
}

static const char *check_after_cut(Cinema *cinema, Side sides)
{
    if ((sides & SERVER && !is_intact(rig.path)) ||
        (sides & TILL && !is_intact(cinema->till->path)))
        return "a file is damaged";
    if (!has_all(NULL, cinema->sold))
        return "the server lost an acknowledged sale";
    if (!has_all(cinema->till, cinema->queued))
        return "the till lost an acknowledged sale";
    if (cinema->unanswered) {
        Answer again = rig_run(g_steal_pointer(&cinema->unanswered));
        assert_accepted(again);
        g_ptr_array_add(cinema->sold, (void *)rig_text(again, "id"));
    }
    int64_t extra = count_sold(cinema->till, cinema->till_show) - cinema->till_sales;
    cinema->till_sales += extra == 1;
    if (count_sold(NULL, cinema->show) != cinema->sold->len || extra < 0 || extra > 1)
        return "a sale is not there exactly once";
    return rig_check_server();
}

static const char *check_at_closing(Cinema *cinema)
{
    rig_sync(cinema->till);
    if (!has_all(NULL, cinema->queued) || count_sold(NULL, cinema->till_show) != cinema->till_sales)
        return "the till's sales did not reach the server exactly once";
    if (rig_count(rig_inbox(), "items"))
        return "something is in the inbox";
    return rig_check_replica(cinema->till);
}

/* NULL, or what went wrong. */
static const char *run_cinema(guint32 seed, int cuts, Side careless)
{
    g_autoptr(GPtrArray) sold = g_ptr_array_new(), queued = g_ptr_array_new();
    rig_open(seed);
    Cinema cinema = {careless, .sold = sold, .queued = queued};
    cinema.show = rig_show(PLACES);
    cinema.till_show = rig_show(PLACES);
    cinema.till = rig_till_with(cinema.till_show, "'quantity':5000", NULL);
    start(&cinema, careless);
    const char *wrong = NULL;
    for (int i = 0; i < cuts && !wrong; i++)
        wrong = check_after_cut(&cinema, cut_and_restart(&cinema));
    wrong = g_intern_string(wrong ? wrong : check_at_closing(&cinema));
    rig_close();
    vfs_forget();
    return wrong;
}

static void a_power_cut_loses_nothing_acknowledged(void **state G_GNUC_UNUSED)
{
    guint32 seed = given.seed;
    for (int left = given.rounds; left > 0; left -= CUTS_A_RIG, seed++) {
        const char *wrong = run_cinema(seed, MIN(left, CUTS_A_RIG), 0);
        if (wrong)
            fail_msg("%s. To repeat: make power SEED=%u", wrong, seed);
    }
    if (given.is_long)
        printf("%d power cuts, and every check held\n", given.rounds);
}

static void a_side_that_does_not_sync_its_commits_is_caught(void **state G_GNUC_UNUSED)
{
    assert_string_equal(rig_or(run_cinema(1, CUTS_A_RIG, SERVER), "nothing"),
                        "the server lost an acknowledged sale");
    assert_string_equal(rig_or(run_cinema(1, CUTS_A_RIG, TILL), "nothing"),
                        "the till lost an acknowledged sale");
}

int power_run(Ordeal ordeal)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_cut_loses_nothing_acknowledged),
        cmocka_unit_test(a_side_that_does_not_sync_its_commits_is_caught),
    };
    given = ordeal;
    tester = g_thread_self();
    sqlite3_auto_extension((void (*)(void))note_opening);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
