/* The settings under [backup]. */
#pragma once

#include "base/clock.h"
#include "base/pool.h"

typedef struct {
    Time period; /* 0 for no scheduled backups */
    const char *folder;
    int64_t keep_latest, keep_days;
    int64_t spare_bytes; /* that a backup leaves free on its disk */
} BackupSettings;

bool backup_settings_read(GKeyFile *file, const char *server_folder, Pool *pool,
                          BackupSettings *settings, GError **error);
