/* SQLite's default VFS for the whole process: the real files, and beside them a record of what a
 * disk would have if the power went. Real syncs are left out.
 *
 * A sync makes a file's earlier writes and truncations last. A file lasts from its first sync, and
 * a removal from the next sync of a folder. All else is at a cut's mercy, a sector at a time. */
#pragma once

#include <glib.h>
#include <stdbool.h>

void vfs_install(void);

/* Drops the record. No store may be open. */
void vfs_forget(void);

typedef enum { FATE_DROPPED, FATE_KEPT, FATE_SOME, FATE_TORN, FATES } Fate;

typedef struct {
    const char *store;  /* whose files are counted and hit; NULL for all */
    int countdown;      /* the power goes instead of this write, truncation or sync, from 0 */
    bool in_checkpoint; /* counts only those of the store itself, not of its log */
    Fate fate;          /* of what was not synced */
    guint32 seed;
} Cut;

void vfs_plan_cut(Cut cut);

/* The program runs on after the cut, but nothing that it does then may be believed. */
bool vfs_is_cut(void);

/* Once the stores that were hit are closed, replaces their files by what the disk had. */
void vfs_restore_power(void);

typedef enum {
    STOP_NOWHERE,
    STOP_BEFORE_CHECKPOINT, /* it has no lock of SQLite's yet */
    STOP_AFTER_HEADER,      /* it has read the log's length, and not yet how much is copied */
} Stop;

/* Holds the next thread, other than the caller's, that begins a checkpoint. Each further call lets
 * it run on to that stop. */
void vfs_hold_checkpoint(Stop stop);

/* Waits until it stands there. */
void vfs_await_checkpoint(void);
