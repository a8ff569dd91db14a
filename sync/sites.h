/* What is done to all sites of a store, a few hundred to a commit. */
#pragma once

#include "sync/store.h"

/* Runs one of the server's own mutations on each site, and counts those that accepted it. After a
 * failure it may be called again. `accepted` may be NULL. */
bool sites_run(Store *store, const MutationType *type, const void *args, size_t *accepted,
               GError **error);

/* Pauses every site of a store that has been put back to its state at `backup_at`, or for 0 to
 * when it last served. The store must be a writer's, with the server's key. */
bool sites_pause(Store *store, Time backup_at, size_t *paused, GError **error);
