/* The server is put back to a backup and reopened, or its clock jumps wildly. */
#include "recovery/recovery.h"

#include "sync/timekeeper.h"
#include "tests/sim/ledger.h"
#include "tests/sim/network.h"
#include "tests/sim/sim.h"

enum { RUNS_PER_RESTORE = 4, RUNS_PER_JUMPY_CLOCK = 4, SYNC_ROUNDS = 30 };

static struct {
    bool restores;
    const char *backup;
    Time backup_at;
    Timekeeper keeper;
} world;

static Time steady(void)
{
    return rig.now - DAYS(1);
}

static void open_part(void)
{
    world.restores = sim_roll(RUNS_PER_RESTORE) == 0;
    world.backup = NULL;
    world.keeper = (Timekeeper){.steady = steady};
    ledger_row("CREATE TABLE witnessed (id PRIMARY KEY, ended)");
    ledger_row("CREATE TABLE bounds (earliest, latest)");
    ledger_row("INSERT INTO bounds VALUES (now() - 3600000, NULL)");
    if (sim_roll(RUNS_PER_JUMPY_CLOCK))
        return;
    rig.keeper = &world.keeper;
    node_restart(&sim.server, NULL);
    timekeeper_watch(rig.keeper, rig.server);
}

static void jump(Node *till G_GNUC_UNUSED)
{
    if (rig.keeper)
        rig.jump = rig.jump ? 0 : (sim_roll(2) ? 1 : -1) * DAYS(1 + sim_roll(4000));
}

static bool gets_level(Node *till)
{
    for (int round = 0; round < SYNC_ROUNDS; round++) {
        int64_t before = ledger_number(SITE_VERSION);
        network_sync(till);
        if (round > 1 && client_is_level(till->till->client) &&
            before == ledger_number(SITE_VERSION))
            return true;
    }
    return false;
}

static void back_up_or_restore(Node *till)
{
    if (!world.restores || sim.restored || rig.jump || sim_roll(3))
        return;
    if (!world.backup) {
        world.backup = rig_backup(rig.path);
        world.backup_at = sim.now;
        return;
    }
    if (gets_level(till) && !sim.disturbed)
        ledger_row("INSERT OR IGNORE INTO witnessed SELECT id, state = 'refunded' FROM tickets"
                   " UNION ALL SELECT id, 0 FROM payments UNION ALL SELECT id, 0 FROM bids"
                   " UNION ALL SELECT id, 0 FROM parties");
    sim_trace("  the server is restored");
    sim.restored = true;
    sim.now += SECONDS(sim_roll(600));
    rig.now = sim.now + sim.server.skew;
    rig_restore_server(world.backup, world.backup_at);
    disk_attach(&sim.server.disk);
    ledger_follow(rig.path);
    sim.watched = 0;
    ledger_row("CREATE TABLE at_pause AS SELECT version FROM heads WHERE site = '" RIG_SITE "'");
}

static bool is_paused(void)
{
    return sim.restored && ledger_number("SELECT count(*) FROM pauses WHERE reopened_at IS NULL");
}

static void reopen(void)
{
    node_enter(&sim.server);
    rig_call(&recovery_reopen, sim_roll(3) ? "{'lot_minutes':2}" : "{'close_lots':true}");
    node_leave(&sim.server);
}

static void perhaps_reopen(Node *till G_GNUC_UNUSED)
{
    if (is_paused() && sim_roll(3) == 0)
        reopen();
}

#define SINCE " WHERE site = '" RIG_SITE "' AND version > (SELECT version FROM at_pause)"

static void watch(void)
{
    const char *row =
        is_paused() ? ledger_row("SELECT name, id FROM receipts" SINCE " AND status < 300"
                                 "     AND body != '{}' AND name IN ('order.hold', 'order.sell',"
                                 "     'order.pay', 'order.refund', 'lot.bid', 'shop.hold')"
                                 " UNION ALL SELECT 'a message', id FROM messages"
                                 "     WHERE due_at NOT NULL AND NOT only_reads"
                                 " UNION ALL SELECT 'a close', id FROM messages" SINCE
                                 "     AND topic = 'auction.won' AND state = 'queued'")
                    : NULL;
    if (row)
        sim.wrong = pool_printf(rig.pool, "\"a paused site stands still\" fails for %s", row);
}

static void heal(void)
{
    rig.jump = 0;
    for (int i = 0; is_paused() && i < sim.terminal_count; i++)
        gets_level(&sim.tills[i]);
    if (is_paused())
        reopen();
}

static const Move moves[] = {
    {.name = "back up or restore the server", .make = back_up_or_restore, .weight = 5},
    {.name = "reopen", .make = perhaps_reopen, .weight = 10},
    {.name = "jump the server's clock", .make = jump, .weight = 3},
    {0},
};

static const Check checks[] = {
    {.claim = "what a terminal had seen survives a restore, or is in the inbox",
     .sql = "SELECT id, ended FROM witnessed WHERE NOT EXISTS (SELECT 1 FROM inbox"
            "     WHERE message LIKE 'Bringing back %' OR kind = 'copied') AND id NOT IN"
            " (SELECT id FROM tickets WHERE state = 'refunded' OR id NOT IN"
            "      (SELECT id FROM witnessed WHERE ended)"
            "  UNION ALL SELECT id FROM payments UNION ALL SELECT id FROM bids"
            "  UNION ALL SELECT id FROM parties)",
     .unless_rough = true},
    {.claim = "nothing is done at a wild time",
     .sql =
         "SELECT id, at FROM (SELECT id, at FROM receipts UNION ALL SELECT id, closed_at FROM lots"
         "     UNION ALL SELECT id, sent_at FROM messages), bounds"
         " WHERE at < earliest OR at > now() + 3600000 AND at > earliest + 86400000"},
    {0},
};

const Part recovery_part = {
    .open = open_part, .moves = moves, .watch = watch, .heal = heal, .checks = checks};
