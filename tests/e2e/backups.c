/* Backing up, restoring, checking and moving a store, as an operator does. */
#include "db/migrations.h"
#include "db/sqlite_file.h"
#include "tests/support/database.h"
#include "tests/support/full_disk.h"
#include "tests/support/rig_db.h"
#include "tests/support/scene.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#define USHERD(venue, ...) VENUE_RUN(venue, "usherd", "--data", (venue)->data, __VA_ARGS__)

static int open_on_sqlite(void **state)
{
    *state = venue_new_on(NULL);
    venue_site(*state, "kino");
    return 0;
}

#define ON_SQLITE(test) cmocka_unit_test_setup_teardown(test, open_on_sqlite, scene_close)

static const char *inside(Venue *venue, const char *name)
{
    return venue_text(venue, "%s/%s", venue->data, name);
}

static const char *store_of(Venue *venue)
{
    return venue->store ? venue->store : inside(venue, "usherd.db");
}

/* The last path that matches, or NULL. */
static const char *find(Venue *venue, const char *pattern)
{
    glob_t found;
    const char *last = glob(inside(venue, pattern), 0, NULL, &found) == 0
                           ? venue_text(venue, "%s", found.gl_pathv[found.gl_pathc - 1])
                           : NULL;
    globfree(&found);
    return last;
}

static const char *digest(Venue *venue, const char *path)
{
    g_autofree char *bytes = NULL;
    gsize size;
    return g_file_get_contents(path, &bytes, &size, NULL)
               ? venue_keep(venue,
                            g_compute_checksum_for_string(G_CHECKSUM_SHA1, bytes, (gssize)size))
               : "none";
}

static const char *back_up(Venue *venue, const char *name)
{
    const char *file = venue_text(venue, "%s/%s", venue->folder, name);
    assert_exit(USHERD(venue, "backup", file), 0, "");
    return file;
}

static void set_backups(Venue *venue, const char *lines)
{
    const char *settings = venue_read(venue, inside(venue, "usherd.conf"));
    venue_write(venue, "server/usherd.conf",
                venue_text(venue, "%s[backup]\n%s\n", settings, lines));
}

static const char *show_with_a_sale(Venue *venue)
{
    const char *show = venue_seated_show(venue, 1, 10, 10);
    venue_expect(venue, 201, scene_sale(venue, show, "'seats':[0]"));
    return show;
}

static void assert_paused(Venue *venue, const char *show)
{
    assert_problem(venue_call(venue, scene_sale(venue, show, "'seats':[5]")), 409, "site_paused",
                   "");
}

static void one_file_replaces_a_dead_machine_and_terminals_go_on(void **state)
{
    Venue *venue = *state;
    const char *show = show_with_a_sale(venue);
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    const char *file = back_up(venue, "copy.db");
    struct stat status;
    assert_int_equal(stat(file, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_exit(USHERD(venue, "backup", file), 1, "is there already");
    assert_contains(USHERD(venue, "check", file)->out, "of 1 site, and found nothing wrong");
    assert_null(find(venue, "../copy.db?*"));

    venue_stop(venue, SIGKILL);
    venue_remove_folder(venue->data);
    assert_contains(USHERD(venue, "restore", file)->out, "Paused 1 site.");
    venue_start(venue);
    assert_int_equal(scene_count(venue, show, "sold"), 1);
    assert_paused(venue, show);
    scene_sync(venue, till);
    assert_int_equal(
        scene_stored(venue, "SELECT count(*) FROM sqlite_schema WHERE name LIKE 'backup%'"), 0);
}

static void a_restore_keeps_the_store_that_it_displaces_with_its_log(void **state)
{
    Venue *venue = *state;
    const char *show = show_with_a_sale(venue), *file = back_up(venue, "copy.db");
    venue_expect(venue, 201, scene_sale(venue, show, "'seats':[1]"));
    assert_exit(USHERD(venue, "restore", file), 1, "stop it first");
    assert_exit(USHERD(venue, "serve", "--listen", "127.0.0.1:0"), 1, "another usherd is running");
    venue_stop(venue, SIGKILL);
    const char *log = digest(venue, inside(venue, "usherd.db-wal"));
    assert_exit(USHERD(venue, "restore", file), 0, "");
    assert_string_equal(digest(venue, find(venue, "displaced-*/usherd.db-wal")), log);
    assert_exit(USHERD(venue, "check", find(venue, "displaced-*/usherd.db")), 0, "");

    /* As one that was cut short between the old store and the new leaves it. */
    assert_int_equal(unlink(store_of(venue)), 0);
    venue_write(venue, "server/usherd.db-wal", "of the old store");
    assert_int_equal(mkdir(inside(venue, "restore.partial"), 0700), 0);
    venue_write(venue, "server/restore.partial/usherd.db", "half");
    assert_exit(USHERD(venue, "serve", "--listen", "127.0.0.1:0"), 1, "usherd restore FILE");
    assert_exit(USHERD(venue, "restore", file), 0, "");
    venue_start(venue);
    assert_int_equal(scene_count(venue, show, "sold"), 1);
    assert_paused(venue, show);
}

static void wipe_first_page_of(const char *path, const char *index)
{
    static const char zeros[4096];
    g_autoptr(sqlite3) handle = sqlite_file_open(path, SQLITE_OPEN_READONLY, NULL);
    g_autofree char *sql =
        g_strdup_printf("SELECT rootpage - 1 FROM sqlite_schema WHERE name = '%s'", index);
    int64_t page = 0;
    assert_true(sqlite_file_number(handle, sql, &page, NULL));
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    assert_int_equal(pwrite(fd, zeros, sizeof zeros, page * (off_t)sizeof zeros), sizeof zeros);
    close(fd);
}

static void a_bad_backup_is_refused_and_the_store_stays(void **state)
{
    Venue *venue = *state;
    show_with_a_sale(venue);
    const char *file = back_up(venue, "copy.db");
    venue_stop(venue, SIGTERM);
    const char *before = digest(venue, store_of(venue));
    assert_exit(USHERD(venue, "restore", venue_write(venue, "notes", "Dear diary")), 1,
                "not a database");
    assert_exit(USHERD(venue, "restore", store_of(venue)), 1, "not a backup");

    const char *other = venue_text(venue, "%s/other", venue->folder);
    assert_exit(VENUE_RUN(venue, "usherd", "init", "--data", other), 0, "");
    assert_exit(VENUE_RUN(venue, "usherd", "restore", "--data", other, file), 1, "another key");

    rig_db_execute(file, "UPDATE shows SET sold = 7");
    assert_exit(USHERD(venue, "restore", file), 1, "--force");
    const char *empty = venue_text(venue, "%s/empty", venue->folder);
    assert_exit(VENUE_RUN(venue, "usherd", "restore", "--data", empty, "--force", file), 0, "");

    wipe_first_page_of(file, "tickets_sold");
    assert_contains(USHERD(venue, "check", file)->out, "the file is damaged");
    assert_exit(USHERD(venue, "restore", "--force", file), 1, "is damaged");
    assert_string_equal(digest(venue, store_of(venue)), before);
    assert_null(find(venue, "*.partial"));
}

static void a_failed_backup_is_recorded_and_displaces_no_good_one(void **state)
{
    Venue *venue = *state;
    show_with_a_sale(venue);
    set_backups(venue, "keep_latest=1");
    assert_exit(USHERD(venue, "backup"), 0, "");
    const char *good = find(venue, "backups/*Z.db"), *before = digest(venue, good);

    full_disk_fill(inside(venue, "backups"));
    full_disk_arm();
    const Run *full = USHERD(venue, "backup");
    full_disk_disarm();
    full_disk_free(inside(venue, "backups"));
    assert_exit(full, 1, "full");
    assert_null(find(venue, "backups/*partial*"));

    rig_db_execute(store_of(venue), "UPDATE shows SET sold = 7");
    assert_exit(USHERD(venue, "backup"), 1, "it counts 7 sold");
    assert_non_null(find(venue, "backups/*-suspect.db"));

    set_backups(venue, "spare_megabytes=1000000000");
    assert_exit(USHERD(venue, "backup"), 1, "MB free");
    assert_contains(venue_read(venue, inside(venue, "backup.status")), "MB free");
    assert_string_equal(find(venue, "backups/*Z.db"), good);
    assert_string_equal(digest(venue, good), before);
}

static void the_server_backs_up_by_itself_when_something_has_changed(void **state)
{
    Venue *venue = *state;
    venue_stop(venue, SIGTERM);
    set_backups(venue, "every_seconds=1");
    assert_exit(USHERD(venue, "backup"), 0, "");
    const char *status = inside(venue, "backup.status"), *before = venue_read(venue, status);
    venue_start(venue);
    VENUE_WAIT(!g_str_equal(venue_read(venue, status), before));
    assert_null(strstr(venue_read(venue, venue->server->err_path), "back"));
    venue_site(venue, "rex");
    VENUE_WAIT(strstr(venue_read(venue, venue->server->err_path), "backed up to"));
    assert_contains(USHERD(venue, "check", find(venue, "backups/*Z.db"))->out, "2 sites");
}

static void a_store_that_was_put_back_otherwise_is_paused_and_checked(void **state)
{
    Venue *venue = *state;
    const char *show = show_with_a_sale(venue);
    assert_exit(USHERD(venue, "check"), 0, "");
    venue_stop(venue, SIGTERM);
    assert_contains(USHERD(venue, "restore")->out, "Paused 1 site.");
    venue_start(venue);
    assert_paused(venue, show);
    rig_db_execute(store_of(venue), "UPDATE shows SET sold = 7");
    const Run *check = USHERD(venue, "check");
    assert_exit(check, 1, "found 1 fault");
    assert_contains(check->out, venue_text(venue, "site kino: shows %s: it counts 7 sold", show));
    if (venue->store)
        assert_exit(USHERD(venue, "backup"), 1, "pg_dump");
}

static const char *bytes_of(Venue *venue, const char *store)
{
    if (database_is_uri(store))
        return venue_text(venue, "%d",
                          (int)database_number(store,
                                               "SELECT (SELECT sum(version) FROM heads) + (SELECT "
                                               "sum(migrations) FROM usher_schema)"));
    return venue_text(venue, "%s %s", digest(venue, store),
                      digest(venue, venue_text(venue, "%s-wal", store)));
}

/* The new version is then in the log alone, as after a crash. */
static void make_newer(const char *store, bool keeps_log)
{
    if (database_is_uri(store)) {
        database_execute(store, "UPDATE usher_schema SET migrations = 9999");
        return;
    }
    g_autoptr(sqlite3) handle = NULL;
    assert_int_equal(sqlite3_open(store, &handle), SQLITE_OK);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keeps_log, NULL);
    assert_true(sqlite_file_execute(handle, "PRAGMA user_version = 9999", NULL));
}

static void every_command_leaves_a_newer_store_or_replica_untouched(void **state)
{
    Venue *venue = *state;
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    const char *file = venue->store ? NULL : back_up(venue, "copy.db");
    const char *replica = venue_text(venue, "%s/replica.db", till.folder);
    venue_stop(venue, SIGTERM);
    for (int keeps_log = 1; keeps_log >= (venue->store != NULL); keeps_log--) {
        make_newer(store_of(venue), keeps_log);
        make_newer(replica, keeps_log);
        const char *before[] = {bytes_of(venue, store_of(venue)), bytes_of(venue, replica)};
        assert_exit(USHERD(venue, "serve", "--listen", "127.0.0.1:0"), 1, "newer Usher");
        assert_exit(USHERD(venue, "check"), 1, "newer Usher");
        assert_exit(USHERD(venue, "restore"), 1, "newer Usher");
        if (file) {
            assert_exit(USHERD(venue, "backup"), 1, "newer Usher");
            assert_exit(USHERD(venue, "restore", file), 1, "newer Usher");
            assert_exit(USHERD(venue, "move", "postgresql://127.0.0.1:1/none"), 1, "newer Usher");
        }
        assert_exit(VENUE_USHER(venue, till, "status"), 1, "newer Usher");
        assert_exit(VENUE_USHER(venue, till, "sync"), 1, "newer Usher");
        assert_string_equal(bytes_of(venue, store_of(venue)), before[0]);
        assert_string_equal(bytes_of(venue, replica), before[1]);
    }
}

static void assert_same_counts(Venue *venue, const char *file, const char *uri)
{
    g_autoptr(sqlite3) from = sqlite_file_open(file, SQLITE_OPEN_READONLY, NULL);
    g_autoptr(PGconn) to = database_connect(uri);
    g_auto(GStrv) tables = migrations_tables();
    for (char **table = tables; *table; table++) {
        const char *sql = venue_text(venue, "SELECT count(*) FROM %s", *table);
        int64_t count = -1;
        assert_true(sqlite_file_number(from, sql, &count, NULL));
        assert_int_equal(database_ask(to, sql), count);
    }
}

static void after_a_move_terminals_go_on_and_repeats_find_their_receipts(void **state)
{
    Venue *venue = *state;
    const char *show = show_with_a_sale(venue);
    Request sale = scene_sale(venue, show, "'seats':[1],'name':'\\\\N \\\\. Åsa \\u0022'");
    sale.key = "once";
    json_t *sold = venue_expect(venue, 201, sale);
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    scene_sync(venue, till);
    const char *uri = venue_keep(venue, database_create(database_shared_cluster()));
    assert_exit(USHERD(venue, "move", uri), 1, "stop it first");
    venue_stop(venue, SIGKILL);
    assert_exit(scene_sell(venue, till, show, "'quantity':1"), 0, "");
    assert_true(scene_status(venue, till, "queued") > 0);

    database_execute(uri, "CREATE TABLE guests (name text)");
    assert_exit(USHERD(venue, "move", uri), 1, "not empty");
    database_execute(uri, "DROP TABLE guests");
    rig_db_execute(store_of(venue), "CREATE TABLE unheard_of (site text)");
    assert_exit(USHERD(venue, "move", uri), 1, "while copying unheard_of");
    assert_null(strstr(venue_read(venue, inside(venue, "usherd.conf")), uri));
    rig_db_execute(store_of(venue), "DROP TABLE unheard_of");

    assert_exit(USHERD(venue, "move", uri), 0, "");
    assert_null(find(venue, "usherd.db"));
    assert_same_counts(venue, find(venue, "displaced-*/usherd.db"), uri);
    venue->store = uri;
    venue_start(venue);
    assert_true(json_equal(venue_expect(venue, 201, sale), sold));
    json_t *order =
        VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/orders/%s", venue_string(sold, "id")));
    assert_string_equal(venue_string(order, "name"), "\\N \\. Åsa \"");
    scene_sync(venue, till);
    assert_int_equal(scene_count(venue, show, "sold"), 3);
    assert_int_equal(scene_status(venue, till, "inbox"), 0);
}

static void a_till_that_the_backup_lacks_is_readmitted_with_its_unsent_sales(void **state)
{
    Venue *venue = *state;
    const char *show = show_with_a_sale(venue);
    Till manager = venue_enrol(venue, "Office", "manager", 0);
    Till invited = venue_invite(venue, "Till 1", "box-office", 0);
    const char *file = back_up(venue, "copy.db");
    assert_exit(VENUE_USHER(venue, invited, "enrol", invited.link), 0, "");
    const Till tills[] = {invited, venue_enrol(venue, "Till 2", "box-office", 0)};
    venue_stop(venue, SIGKILL);
    for (size_t i = 0; i < G_N_ELEMENTS(tills); i++)
        assert_contains(scene_sell(venue, tills[i], show, "'quantity':2")->out, "queued");
    assert_exit(USHERD(venue, "restore", file), 0, "");
    venue_start(venue);

    Till other = venue_invite(venue, "Till 3", "box-office", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(tills); i++) {
        assert_exit(VENUE_USHER(venue, tills[i], "sync"), 1, "not known");
        assert_exit(VENUE_USHER(venue, tills[i], "enrol", other.link), 1,
                    venue_text(venue, "readmit NAME --role box-office --id %s", tills[i].id));
        const Run *link = VENUE_USHER(venue, manager, "terminal", "readmit", "Till", "--role",
                                      "box-office", "--id", tills[i].id);
        assert_exit(link, 0, "");
        assert_exit(VENUE_USHER(venue, tills[i], "enrol",
                                venue_keep(venue, g_strchomp(g_strdup(link->out)))),
                    0, "");
        assert_int_equal(scene_count(venue, show, "sold"), 3 + 2 * i);
    }
    assert_exit(VENUE_USHER(venue, manager, "terminal", "readmit", "Till", "--role", "box-office",
                            "--id", invited.id),
                1, "");
    assert_exit(VENUE_USHER(venue, other, "enrol", other.link), 0, "");
    assert_exit(USHERD(venue, "check"), 0, "");
}

static void every_command_names_the_backup_for_a_store_that_is_lost(void **state)
{
    Venue *venue = *state;
    assert_exit(USHERD(venue, "backup"), 0, "");
    const char *newest = find(venue, "backups/usherd-*.db");
    venue_stop(venue, SIGTERM);
    static const char *const commands[] = {"check", "backup", "restore", "reopen", "serve"};
    static const char *const contents[] = {"", "What is left of it is no database any more."};
    for (size_t c = 0; c < G_N_ELEMENTS(contents); c++) {
        const char *before = digest(venue, venue_write(venue, "server/usherd.db", contents[c]));
        for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
            assert_exit(USHERD(venue, commands[i]), 1, newest);
        assert_string_equal(digest(venue, store_of(venue)), before);
    }
    assert_exit(USHERD(venue, "restore", inside(venue, "backups")), 1, "is a folder");
    assert_exit(USHERD(venue, "restore", inside(venue, "typo.db")), 1, g_strerror(ENOENT));
    assert_exit(USHERD(venue, "restor", newest), 2, "\"restor\" is none of these commands");
    assert_exit(USHERD(venue, "restore", newest), 0, "");
}

int main(void)
{
    const struct CMUnitTest on_sqlite[] = {
        SCENE(one_file_replaces_a_dead_machine_and_terminals_go_on),
        SCENE(a_restore_keeps_the_store_that_it_displaces_with_its_log),
        SCENE(a_bad_backup_is_refused_and_the_store_stays),
        SCENE(a_failed_backup_is_recorded_and_displaces_no_good_one),
        SCENE(the_server_backs_up_by_itself_when_something_has_changed),
        SCENE(a_store_that_was_put_back_otherwise_is_paused_and_checked),
        SCENE(every_command_leaves_a_newer_store_or_replica_untouched),
        ON_SQLITE(a_till_that_the_backup_lacks_is_readmitted_with_its_unsent_sales),
        ON_SQLITE(every_command_names_the_backup_for_a_store_that_is_lost),
    };
    const struct CMUnitTest on_postgres[] = {
        SCENE(a_store_that_was_put_back_otherwise_is_paused_and_checked),
        SCENE(every_command_leaves_a_newer_store_or_replica_untouched),
        ON_SQLITE(after_a_move_terminals_go_on_and_repeats_find_their_receipts),
    };
    return database_shared_cluster() ? cmocka_run_group_tests(on_postgres, NULL, NULL)
                                     : cmocka_run_group_tests(on_sqlite, NULL, NULL);
}
