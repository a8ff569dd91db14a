/* Replacing the store in a server's folder. The caller has custody of the folder.
 *
 * The new store is unpacked, checked and paused in a folder of its own. The old one leaves before
 * its log does, and the new one comes last, so a restore that is cut short leaves the old store
 * whole, the new one paused, or none, with which no server starts. */
#pragma once

#include "check/check.h"
#include "server/config.h"

typedef struct {
    const char *file;
    Check *check;
    bool despite_findings; /* about rows; a damaged file is always refused */

    /* Afterwards. */
    Time taken_at;
    size_t paused;
    const char *displaced; /* the folder that has the old store, or NULL */
    bool brought_settings;
} Restore;

/* Keys and settings that the folder has stay as they are; the rest come from the backup. */
bool restore_run(const char *folder, Restore *restore, Pool *pool, GError **error);

/* Pauses the sites of a store that is in place. `backup_at` is 0 when it is not known. */
bool restore_pause(const Config *config, Time backup_at, size_t *paused, GError **error);

/* Moves the SQLite store, if there is one, and its log into a new folder, and gives its path. */
bool restore_displace(const char *folder, const char **displaced, Pool *pool, GError **error);
