/* What the public may see of a show's seats at one moment; docs/seat-map.md has the formats. */
#pragma once

#include "model/txn.h"
#include "server/crowd/asset.h"

typedef struct {
    Asset *map;
    Asset *layout; /* NULL for general admission */
    Id hall;       /* that the layout was made from */
    int64_t hall_version;
} Snapshot;

/* Brings a snapshot, which may be empty, up to date, and keeps those of its assets that are still
 * right. Refuses a show that is not on sale to the public. */
bool snapshot_renew(Txn *txn, Id show, Snapshot *snapshot);

Snapshot snapshot_copy(const Snapshot *snapshot);
void snapshot_clear(Snapshot *snapshot);
size_t snapshot_memory(const Snapshot *snapshot);
