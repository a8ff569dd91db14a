#include "tests/sim/node.h"

#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"

static void struck(Disk *disk)
{
    Node *node = (Node *)disk;
    sim_trace("  %s %s", node->name, node->doomed ? "dies" : "meets the fault");
    disk->frozen = node->doomed;
    node->last_words = node->till ? node->till->heard->len : 0;
}

void node_open(Node *node, const char *name, RigTill *till)
{
    *node = (Node){.disk.struck = struck, .name = name, .till = till};
    disk_attach(&node->disk);
}

void node_enter(Node *node)
{
    rig.now = sim.now + node->skew;
    node->disk.exposed = true;
}

bool node_leave(Node *node)
{
    bool died = node->disk.frozen;
    node->disk.exposed = node->disk.frozen = false;
    if (node->till) {
        GArray *heard = node->till->heard;
        for (guint i = 0; i < (died ? node->last_words : heard->len); i++)
            ledger_tell(g_array_index(heard, Answer, i));
        g_array_set_size(heard, 0);
    }
    if (!node->till)
        sim_watch();
    if (died)
        node_restart(node, NULL);
    return !died;
}

void node_restart(Node *node, const char *path)
{
    rig.now = sim.now + node->skew;
    if (node->till) {
        ledger_abandon(node->till);
        rig_restart(node->till, path ? path : node->till->path);
    } else {
        rig_restart_server(path ? path : rig.path);
    }
    disk_attach(&node->disk);
}
