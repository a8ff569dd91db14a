/* Provokes the race that db/sqlite_checkpoint.h argues against, between two writers on one store,
 * as when `usher do` runs beside the screens:
 *
 * 1. The first one's checkpoint is about to begin.
 * 2. The second commits, and copies the whole log if it may.
 * 3. The checkpoint reads the log's length.
 * 4. The second commits again, which starts the log over if all of it is copied.
 * 5. The checkpoint goes on, and an old SQLite marks pages as copied that are yet to be written. */
#include "tests/crash/crash.h"
#include "tests/crash/vfs.h"
#include "tests/support/rig_test.h"

#include "sync/receipt.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

enum { PAGE_BYTES = 4096, LONG_LOG_PAGES = 1200 };

static uint32_t written;

/* One that fails counts as lost. */
static void commit_pages(Db *db, size_t pages)
{
    g_autofree char *text = g_strnfill(pages * PAGE_BYTES, 'x');
    Id id = id_derive(ID_NONE, ID_NONE, ++written);
    Receipt receipt = {.row = {.site = "filler", .id = id},
                       .mutation = id,
                       .digest = id,
                       .at = rig.now,
                       .status = 200,
                       .name = "filler",
                       .body = text};
    if (!db->driver->begin(db, DB_WRITE, NULL) ||
        !db->driver->change(db, DB_INSERT, &receipt_table, &receipt.row, NULL) ||
        !db->driver->commit(db, NULL))
        db->driver->rollback(db);
}

static Db *open_writer(const char *path)
{
    Db *db = db_open_sqlite(path, DB_OPEN_CREATE, NULL);
    assert_non_null(db);
    return db;
}

/* Closing waits for its checkpoint. */
static void commit_as_another(const char *path, size_t pages)
{
    Db *db = db_open_sqlite(path, DB_OPEN_WRITER, NULL);
    if (!db)
        return;
    commit_pages(db, pages);
    db->driver->close(db);
}

static void count_row(const Table *table G_GNUC_UNUSED, const void *row G_GNUC_UNUSED, void *count)
{
    ++*(int *)count;
}

static int count_lost(const char *path)
{
    int found = 0;
    Db *db = db_open_sqlite(path, DB_OPEN_WRITER, NULL);
    for (uint32_t i = 1; db && i <= written; i++)
        db->driver->get(db, "filler", &receipt_table, id_derive(ID_NONE, ID_NONE, i), count_row,
                        &found, NULL);
    if (db)
        db->driver->close(db);
    return (int)written - found;
}

/* Returns how many commits are lost. */
static int race(bool shares_lock)
{
    const char *path = rig_new_path();
    written = 0;
    Db *first = open_writer(path);
    if (!shares_lock)
        assert_int_equal(g_unlink(pool_printf(rig.pool, "%s-checkpoint", path)), 0);
    vfs_hold_checkpoint(STOP_BEFORE_CHECKPOINT);
    commit_pages(first, LONG_LOG_PAGES);
    vfs_await_checkpoint();
    commit_as_another(path, 1);
    vfs_hold_checkpoint(STOP_AFTER_HEADER);
    vfs_await_checkpoint();
    commit_as_another(path, 1);

    /* This one keeps the log from being folded in when the first closes. */
    Db *second = open_writer(path);
    vfs_hold_checkpoint(STOP_NOWHERE);
    first->driver->close(first);
    for (int i = 0; i < 3; i++)
        commit_pages(second, LONG_LOG_PAGES / 2);
    second->driver->close(second);
    return count_lost(path);
}

static void the_log_cannot_start_over_under_a_checkpoint(void **state G_GNUC_UNUSED)
{
    assert_int_equal(race(true), 0);
    /* Not asserted, since SQLite 3.51.3 is mended, and so may a distribution's older one be. */
    print_message("Without the lock, SQLite %s loses %d commits to the same steps\n",
                  sqlite3_libversion(), race(false));
}

int log_reset_run(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_log_cannot_start_over_under_a_checkpoint),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    vfs_forget();
    return failed;
}
