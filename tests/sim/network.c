#include "tests/sim/network.h"

#include "tests/sim/sim.h"

#include <string.h>

enum { CATCH_UP_ROUNDS = 50 };

/* A push that is still on its way, whatever its till has done since. Nobody gets its reply. */
typedef struct {
    const RigTill *till;
    const char *request;
} Straggler;

static Straggler stragglers[8];

static void deliver(Straggler *straggler)
{
    if (!straggler->request)
        return;
    node_enter(&sim.server);
    rig_reply_to(straggler->till, LANE_PUSH, straggler->request);
    node_leave(&sim.server);
    straggler->request = NULL;
}

static Straggler *any_straggler(void)
{
    return &stragglers[sim_roll(G_N_ELEMENTS(stragglers))];
}

static void deliver_late(Node *node G_GNUC_UNUSED)
{
    deliver(any_straggler());
}

static void repeat(Node *node)
{
    const char *request = node->till->lanes[LANE_PUSH].request;
    if (request)
        *any_straggler() = (Straggler){node->till, request};
}

static void drop(Node *node)
{
    if (sim_roll(2))
        repeat(node);
    node_enter(node);
    rig_cut(node->till);
    node_leave(node);
}

/* True when that leaves the lane idle. */
static bool carry_leg(Node *node, Lane lane)
{
    const RigLane *on_way = &node->till->lanes[lane];
    Node *actor = on_way->request && !on_way->reply.status ? &sim.server : node;
    bool lost = on_way->request && sim.now < node->cut_off_until;
    if (!lost) {
        node_enter(actor);
        rig_advance(node->till, lane);
        lost = !node_leave(actor) && actor != node;
    }
    if (lost)
        drop(node);
    return !on_way->request;
}

static void carry_rest(Node *node, Lane lane)
{
    while (!carry_leg(node, lane))
        continue;
}

void network_sync(Node *till)
{
    carry_rest(till, LANE_PUSH);
    carry_rest(till, LANE_PULL);
}

/* Without this a till seldom keeps up for long enough to be stocked. */
static void catch_up(Node *node)
{
    for (int round = 0; round < CATCH_UP_ROUNDS; round++) {
        network_sync(node);
        if (client_is_level(node->till->client) || client_link(node->till->client) == LINK_OFFLINE)
            return;
    }
}

static void creep(Node *node)
{
    carry_leg(node, (Lane)sim_roll(LANES));
}

static void push(Node *node)
{
    carry_rest(node, LANE_PUSH);
}

static void partition(Node *node)
{
    node->cut_off_until = sim.now + sim_roll(MINUTES(5));
}

static void open_links(void)
{
    memset(stragglers, 0, sizeof stragglers);
}

static void heal(void)
{
    for (int i = 0; i < sim.terminal_count; i++)
        sim.tills[i].cut_off_until = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(stragglers); i++)
        deliver(&stragglers[i]);
}

static const Move moves[] = {
    {.name = "sync", .make = network_sync, .weight = 30, .at_kiosk = true},
    {.name = "catch up", .make = catch_up, .weight = 50, .at_kiosk = true},
    {.name = "push", .make = push, .weight = 60, .optional = true, .at_kiosk = true},
    {.name = "carry one leg", .make = creep, .weight = 180, .at_kiosk = true},
    {.name = "drop", .make = drop, .weight = 6, .optional = true, .at_kiosk = true},
    {.name = "repeat a push", .make = repeat, .weight = 20, .optional = true, .at_kiosk = true},
    {.name = "deliver late", .make = deliver_late, .weight = 15},
    {.name = "partition", .make = partition, .weight = 2, .optional = true, .at_kiosk = true},
    {0},
};

const Part network_part = {.open = open_links, .moves = moves, .heal = heal};
