/* How the backups of a SQLite store are going. It is a small file in the server's folder, so that
 * other processes can tell too. */
#pragma once

#include "server/config.h"

typedef struct {
    bool is_scheduled;   /* false on PostgreSQL, and when the settings turn it off */
    Time good_at;        /* when the newest backup last matched the store; 0 for never */
    Time failed_at;      /* 0 unless the latest try failed */
    const char *failure; /* why it did, in the pool */
    bool is_overdue;     /* scheduled, and `good_at` is set but more than two periods old */
} BackupStatus;

BackupStatus backup_status(const Config *config, Pool *pool);

/* Records a try that began at this time. `failure` is NULL for a good one. */
void backup_status_note(const Config *config, Time at, const GError *failure);
