/* A machine of the simulation, with its own clock and disk. Whatever it does goes between
 * node_enter() and node_leave(). */
#pragma once

#include "tests/sim/disk.h"
#include "tests/support/rig_till.h"

typedef struct {
    Disk disk; /* first, so that a disk leads to its node */
    const char *name;
    RigTill *till; /* NULL for the server */
    Time skew;
    bool doomed;      /* the disk's next fault is the moment at which the process dies */
    guint last_words; /* how many answers it had passed on by then */
    Time cut_off_until;
    const char *backup;
    int backup_step;
} Node;

/* Its store must be the one that was opened last. */
void node_open(Node *node, const char *name, RigTill *till);

void node_enter(Node *node);

/* Writes what a till heard in the ledger. False when the node died meanwhile: it has been started
 * again, and the caller must discard what it returned. */
bool node_leave(Node *node);

/* Ends the process without warning, and starts it on this file, or on its own for NULL. */
void node_restart(Node *node, const char *path);
