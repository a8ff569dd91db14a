/* The folder of a server's backups: their names, and which of them stay. A name has a tag that
 * follows from the server's key, so that servers can share a folder. Texts go in the pool. */
#pragma once

#include "server/config.h"

/* The file's name, without a folder, for a backup of this time. */
const char *shelf_name(const Config *config, Time taken_at, Pool *pool);

/* The path of the one backup that is kept although it failed its check. */
const char *shelf_suspect(const Config *config, Pool *pool);

/* The path of the backup that is nearest to `now`, or NULL. */
const char *shelf_newest(const Config *config, Time now, Pool *pool);

/* Removes those that the settings do not keep, and never the newest. Then, while two are left, it
 * removes the oldest until there is room for another of `next_size` bytes. */
void shelf_thin(const Config *config, Time now, int64_t next_size);

/* Whether so many bytes can go in a folder, and leave the spare room of the settings. */
bool shelf_has_room(const Config *config, const char *folder, int64_t size, GError **error);

/* Fails, and names the backup to restore, when the SQLite store's file is missing or empty. */
bool shelf_need_store(const Config *config, GError **error);

/* Names that backup in an error that says that the store is damaged. Returns false. */
bool shelf_advise(const Config *config, GError **error);
