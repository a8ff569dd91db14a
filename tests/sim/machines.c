/* What befalls a machine: crashes, bad disks, wrong clocks, timers and old copies. */
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"

static Node *or_server(Node *till)
{
    return sim_roll(3) ? till : &sim.server;
}

static void restart(Node *till)
{
    node_restart(or_server(till), NULL);
}

static void arm(Node *node, bool doomed)
{
    node->disk.fault = (DiskFault)(1 + sim_roll(DISK_FAULTS - 1));
    node->disk.spared = sim_roll(node->disk.fault == DISK_FAILS_STATEMENT ? 60 : 4);
    node->doomed = doomed;
    sim_trace("  %s will meet fault %d", node->name, node->disk.fault);
}

static void spoil_disk(Node *till)
{
    arm(or_server(till), false);
}

static void doom(Node *till)
{
    arm(or_server(till), true);
}

static void skew_clock(Node *till)
{
    Node *node = or_server(till);
    int reach = node->till && sim_roll(3) == 0 ? DAYS(10) : MINUTES(2);
    node->skew = sim_roll(2 * reach) - reach;
    sim_trace("  the clock of %s is off by %d ms", node->name, (int)node->skew);
}

void machines_fire_deadlines(size_t limit)
{
    node_enter(&sim.server);
    rig_fire_deadlines(limit);
    node_leave(&sim.server);
}

static void fire_deadlines(Node *till G_GNUC_UNUSED)
{
    machines_fire_deadlines(5);
}

static void back_up(Node *node)
{
    node->backup = rig_backup(node->till->path);
    node->backup_step = sim.step;
}

static void restore(Node *node)
{
    if (!node->backup) {
        back_up(node);
        return;
    }
    ledger_forfeit(node->till, node->backup_step);
    node_restart(node, node->backup);
    node->backup = NULL;
}

static void mend(Node *node)
{
    node->disk.fault = DISK_SOUND;
    node->skew = 0;
}

static void heal(void)
{
    mend(&sim.server);
    for (int i = 0; i < sim.terminal_count; i++)
        mend(&sim.tills[i]);
}

static const Move moves[] = {
    {.name = "crash between steps",
     .make = restart,
     .weight = 2,
     .optional = true,
     .at_kiosk = true},
    {.name = "crash within a step", .make = doom, .weight = 3, .optional = true, .at_kiosk = true},
    {.name = "spoil a disk", .make = spoil_disk, .weight = 10, .optional = true, .at_kiosk = true},
    {.name = "skew a clock", .make = skew_clock, .weight = 4, .optional = true, .at_kiosk = true},
    {.name = "fire deadlines", .make = fire_deadlines, .weight = 15, .optional = true},
    {.name = "copy or restore",
     .make = restore,
     .weight = 3,
     .optional = true,
     .rough = true,
     .at_kiosk = true},
    {0},
};

const Part machines_part = {.moves = moves, .heal = heal};
