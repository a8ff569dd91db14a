/* Faults inside SQLite, so that the real driver meets them as it would a bad disk. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>

typedef enum {
    DISK_SOUND,
    DISK_FAILS_STATEMENT, /* a read or a write; a write takes its transaction with it */
    DISK_FAILS_COMMIT,
    DISK_DENIES_COMMIT, /* it goes through, and reports failure */
    DISK_FAULTS,
} DiskFault;

typedef struct Disk Disk;

struct Disk {
    DiskFault fault;            /* strikes once */
    int spared;                 /* how many chances it lets pass first */
    bool exposed;               /* faults wait while this is false */
    bool frozen;                /* no commit goes through */
    void (*struck)(Disk *disk); /* may be NULL */
};

/* Must come before the first connection that disk_attach() is to find. */
void disk_watch_openings(void);

/* Puts the disk under the connection that was opened last. */
void disk_attach(Disk *disk);
