/* Backups of a SQLite store, made while it serves. Each holds the server's keys and settings too.
 * It is written beside its place, synced and checked, and only then gets its name. */
#pragma once

#include "check/check.h"
#include "server/config.h"

typedef struct {
    /* A new file, or a folder to put one in. NULL is the folder of the settings, where older ones
     * are then thinned, and the outcome goes in backup_status(). */
    const char *target;
    bool only_if_changed;    /* since the newest in that folder */
    const atomic_bool *stop; /* may be NULL */

    const char *made; /* afterwards: its path, in the pool; NULL when there was no need */
} BackupJob;

bool backup_run(const Config *config, BackupJob *job, Pool *pool, GError **error);

/* A file's structure and then, if that is sound, its rows. */
bool backup_check_file(Check *check, const char *path, GError **error);
