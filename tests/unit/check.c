/* The check finds each kind of damage, and the folder of backups keeps what it should. */
#include "check/check.h"

#include "base/folder.h"
#include "db/migrations.h"
#include "server/upkeep/backup_shelf.h"
#include "tests/support/database.h"
#include "tests/support/rig_auction.h"
#include "tests/support/rig_waitlist.h"

#include <unistd.h>

static void collect(const char *finding, void *findings)
{
    g_string_append_printf(findings, "%s\n", finding);
}

static const char *findings(void)
{
    GString *lines = g_string_new(NULL);
    Check check = {.report = collect, .context = lines};
    g_autoptr(GError) error = NULL;
    Db *db = database_is_uri(rig.path) ? db_open_postgres(rig.path, DB_OPEN_READER, NULL)
                                       : db_open_sqlite(rig.path, DB_OPEN_READER, NULL);
    if (!check_store(&check, db, &error))
        collect(error->message, lines);
    return pool_adopt(rig.pool, g_string_free(lines, FALSE));
}

static const char *findings_after(const char *table, const char *damage)
{
    rig_db_execute(rig.path, pool_printf(rig.pool, "CREATE TABLE kept AS SELECT * FROM %s; %s",
                                         table, damage));
    const char *found = findings();
    rig_db_execute(rig.path,
                   pool_printf(rig.pool,
                               "DELETE FROM %s; INSERT INTO %s SELECT * FROM kept; DROP TABLE kept",
                               table, table));
    return found;
}

static const char *seated_show;

static int open_site(void **state)
{
    rig_setup_sale(state);
    const char *won = rig_lot(1000, "");
    assert_accepted(rig_bid(won, ann, 1000));
    assert_accepted(rig_bid(won, bob, 1500));
    rig_run_out(won);
    const char *running = rig_lot(1000, PROXY);
    assert_accepted(rig_bid(running, ann, 2000));
    assert_accepted(rig_bid(running, bob, 5000));
    rig_lot(1000, "");

    seated_show = rig_show(0);
    assert_accepted(rig_sell(seated_show, "'seats':[0,1]"));
    assert_accepted(rig_hold(seated_show, rig_seat(2)));
    RigTill *till = rig_till_with(seated_show, "'seats':[10,11]", NULL);
    assert_accepted(rig_call(&allotment_create, "{'show':'%s','terminal':'%s','seats':[20,21]}",
                             seated_show, till->id));
    assert_accepted(rig_sell(rig_show(5), "'quantity':3"));

    rig_taken_table("1", 2);
    rig_taken_table("2", 2);
    assert_accepted(rig_call(&party_join, "{'name':'Ann','size':2}"));
    assert_accepted(rig_call(&party_join, "{'name':'Bob','size':2}"));
    return 0;
}

static void each_kind_of_damage_is_found(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *table, *change, *says;
    } damages[] = {
        {"tickets", "seat = 100 WHERE seat = 1", "has a seat that the show lacks"},
        {"tickets", "state = 'clash' WHERE seat = 1", "counts 2 sold, but has 1 valid"},
        {"tickets", "state = 'refunded'", "has 0 tickets that are not refunded"},
        {"tickets", "show = id WHERE seat = 1", "a ticket for another show"},
        {"tickets", "order_id = id WHERE seat = 1", "is not in orders"},
        {"tickets", "price = 9223372036854775807", "but its tickets cost"},
        {"tickets", "state = 'lost'", "has a damaged \"state\""},
        {"tickets", "version = 99999", "but tickets has a row of 99999"},
        {"tickets", "site = 'gone'", "site gone: it is not in sites, but has 5 rows in tickets"},
        {"shows", "capacity = 2 WHERE hall IS NULL", "more than its capacity of 2"},
        {"shows", "capacity = -1", "its capacity is impossible"},
        {"shows", "hall = id WHERE hall IS NOT NULL", "is not in halls"},
        {"orders", "state = 'held' WHERE quantity = 3", "is held with a quantity of 3, but has 3"},
        {"orders", "state = 'sold' WHERE state = 'held'", "but has 0 tickets"},
        {"orders", "total = total + 1", "but its tickets cost"},
        {"payments", "amount = amount - 1", "its payments come to"},
        {"allotments", "seats = '[10,11]'", "seat 10 is in two open allotments"},
        {"allotments", "seats = '[500]'", "has a seat that the show lacks"},
        {"allotments", "quantity = 60", "120 allotted are more than"},
        {"allotments", "terminal = id", "is not in terminals"},
        {"dining_tables", "party = NULL", "occupied by nobody"},
        {"dining_tables", "party = (SELECT party FROM kept WHERE name = '1')", "does not name it"},
        {"dining_tables", "state = 'free'", "it is free, but its party is seated"},
        {"dining_tables", "party = id", "is not in parties"},
        {"parties", "state = 'seated' WHERE name = 'Ann'", "it has lost its table"},
        {"parties", "ended_at = 1 WHERE name = 'Sam'", "it or its party is gone"},
        {"parties", "ended_at = 1 WHERE name = 'Ann'", "it is waiting, but has ended"},
        {"parties", "rank = 7 WHERE state = 'waiting'", "another party has its place"},
        {"parties", "wake_at = 1", "a timer runs for it"},
        {"waitlists", "sweep_at = NULL", "no nightly sweep"},
        {"lots", "price = price + 1 WHERE leader_maximum = 5000", "but its bids make it 2050"},
        {"lots", "leader = NULL", "its top bid does not lead"},
        {"lots", "winner = id WHERE state = 'closed'", "its winner is not the leader"},
        {"lots", "winner = leader", "its winner is not the leader"},
        {"lots", "closed_at = 1 WHERE state = 'closed'", "it closed early"},
        {"lots", "state = 'open'", "its state differs from its outcome"},
        {"lots", "bid_count = 9", "its counts differ"},
        {"lots", "number = 1", "another open lot has its number"},
        {"lots", "latest_end = 1", "past its cap"},
        {"bidders", "retired = 1", "does not have the leading paddle"},
        {"bids", "number = 3 WHERE number = 2", "has a gap"},
        {"bids", "at = at * 2", "is late"},
        {"bids", "bidder = id", "is not in bidders"},
    };
    assert_string_equal(findings(), "");
    for (size_t i = 0; i < G_N_ELEMENTS(damages); i++) {
        const char *sql =
            pool_printf(rig.pool, "UPDATE %s SET %s", damages[i].table, damages[i].change);
        assert_string_equal(rig_find(findings_after(damages[i].table, sql), damages[i].says),
                            damages[i].says);
    }
}

static void a_seat_sold_twice_is_named_with_its_site_and_show(void **state G_GNUC_UNUSED)
{
    const char *found = findings_after(
        "tickets", "DROP INDEX tickets_seated; UPDATE tickets SET seat = 0 WHERE seat = 1");
    rig_db_execute(rig.path, "CREATE UNIQUE INDEX tickets_seated ON tickets (site, show, seat)"
                             " WHERE state = 'valid' AND seat IS NOT NULL");
    const char *line =
        pool_printf(rig.pool, "site kino: shows %s: seat 0 has two valid tickets", seated_show);
    assert_string_equal(rig_find(found, line), line);
}

static void rows_beyond_one_page_are_all_counted(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_sell(rig_show(1001), "'quantity':1001"));
    assert_string_equal(findings(), "");
}

static void every_table_of_the_store_is_known(void **state G_GNUC_UNUSED)
{
    g_auto(GStrv) tables = migrations_tables();
    g_autofree char *all = g_strjoinv("", (char **)migrations);
    g_auto(GStrv) parts = g_regex_split_simple("create\\s+table", all, G_REGEX_CASELESS, 0);
    assert_int_equal(g_strv_length(tables), g_strv_length(parts) - 1);
}

/* Of backups that are from 0 to 99 hours old, the ages of those that stay. */
static const char *kept_hours(BackupSettings settings, Time later)
{
    Time now = DAYS(20000) + HOURS(12);
    Config config = {.backup = settings}, neighbour = {.key = {{1}}};
    const char *folder = config.backup.folder = rig.folder;
    const char *theirs = shelf_name(&neighbour, now - DAYS(99), rig.pool);
    assert_true(g_file_set_contents(pool_printf(rig.pool, "%s/%s", folder, theirs), "", 0, NULL));
    const char *paths[100], *kept = "";
    for (size_t age = 0; age < G_N_ELEMENTS(paths); age++) {
        paths[age] =
            pool_printf(rig.pool, "%s/%s", folder, shelf_name(&config, now - HOURS(age), rig.pool));
        assert_true(g_file_set_contents_full(paths[age], "", 0, 0, 0600, NULL));
    }
    shelf_thin(&config, now + later, 0);
    for (size_t age = 0; age < G_N_ELEMENTS(paths); age++)
        if (unlink(paths[age]) == 0)
            kept = pool_printf(rig.pool, "%s %zu", kept, age);
    assert_true(folder_has(folder, theirs));
    return kept;
}

static void thinning_keeps_the_latest_and_the_last_of_each_day(void **state G_GNUC_UNUSED)
{
    BackupSettings settings = {.keep_latest = 3, .keep_days = 3};
    assert_string_equal(kept_hours(settings, 0), " 0 1 2 13 37 61");
    assert_string_equal(kept_hours(settings, DAYS(400)), " 0");
    settings.spare_bytes = INT64_MAX / 2;
    assert_string_equal(kept_hours(settings, 0), " 0 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SALE_TEST(each_kind_of_damage_is_found),
        SALE_TEST(a_seat_sold_twice_is_named_with_its_site_and_show),
        SALE_TEST(rows_beyond_one_page_are_all_counted),
        SALE_TEST(every_table_of_the_store_is_known),
        SALE_TEST(thinning_keeps_the_latest_and_the_last_of_each_day),
    };
    return cmocka_run_group_tests(tests, open_site, rig_teardown);
}
