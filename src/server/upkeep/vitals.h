/* The state of a server's store and folder, for the metrics and the doctor. */
#pragma once

#include "server/upkeep/backup_status.h"

enum { VITALS_MAX_MESSAGES = 1000 }; /* counted in each of a channel's two lanes */

typedef struct {
    size_t backlog[CHANNEL_COUNT];  /* messages that are not finished */
    Time outbox_lag[CHANNEL_COUNT]; /* how long the first has been due */
    Time deadline_lag;              /* of the sites that are not paused */
    size_t paused_sites;
    bool is_clock_doubted;
} StoreVitals;

/* Takes the Txn of the site "". */
StoreVitals vitals_of_store(Txn *txn);

typedef struct {
    uint64_t store_bytes, wal_bytes; /* of SQLite */
    uint64_t free_bytes, disk_bytes;
    BackupStatus backup;
} DiskVitals;

DiskVitals vitals_of_disk(const Config *config, Pool *pool);
