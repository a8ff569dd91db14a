/* A backup of a SQLite store: one file that is such a store itself, with no log, and with two more
 * tables. They say when it was made, and hold the files that the store is of no use without. */
#pragma once

#include "base/secret.h"

typedef struct {
    const char *name;
    Bytes content;
} BackupItem;

typedef struct {
    Time taken_at;     /* it has all that was committed before this */
    const char *state; /* see backup_file_state() */
    const BackupItem *items;
    size_t count;
} BackupLabel;

/* A digest that changes when any site of the store or any of the items does. */
const char *backup_file_state(const char *store, const BackupLabel *label, Pool *pool,
                              GError **error);

/* Asked after each few megabytes whether the copying may go on. */
typedef bool BackupWatch(void *context, GError **error);

/* Copies one snapshot of a store that may be in use into a new file of mode 0600, and syncs it.
 * After a failure the caller removes the file. */
bool backup_file_write(const char *store, const char *path, const BackupLabel *label,
                       BackupWatch *watch, void *context, GError **error);

/* Fails for a file that is no backup. The label points into the pool. */
bool backup_file_read(const char *path, Pool *pool, BackupLabel *label, GError **error);

/* Copies the store that is in a backup into a new file, without the label. */
bool backup_file_unpack(const char *path, const char *store, GError **error);
