#include "server/upkeep/vitals.h"

#include "site/pause.h"
#include "sync/registry.h"
#include "sync/skim.h"
#include "sync/timekeeper.h"

#include <sys/statvfs.h>

static Time lag_of(Txn *txn, Time due_at)
{
    return MAX(txn_now(txn) - due_at, 0);
}

static void add_lane(Txn *txn, Channel channel, List pending, StoreVitals *vitals)
{
    Time lag = pending.count ? lag_of(txn, ((const Message *)pending.items[0])->due_at) : 0;
    vitals->backlog[channel] += pending.count;
    vitals->outbox_lag[channel] = MAX(vitals->outbox_lag[channel], lag);
}

static Time deadline_lag(Txn *txn)
{
    Time worst = 0;
    for (const Domain *const *domain = registry_domains(); *domain; domain++)
        for (const Deadline *const *deadline = (*domain)->deadlines; *deadline; deadline++) {
            const Index *index = (*deadline)->index;
            List first = skim_due(store_behind(txn), index, 1, &(Time){0});
            Time lag = first.count ? lag_of(txn, table_place(index, first.items[0]).order) : 0;
            worst = MAX(worst, lag);
        }
    return worst;
}

StoreVitals vitals_of_store(Txn *txn)
{
    StoreVitals vitals = {.deadline_lag = deadline_lag(txn),
                          .paused_sites = pause_count(txn),
                          .is_clock_doubted = timekeeper_is_doubted(txn)};
    for (Channel channel = 0; (int)channel < CHANNEL_COUNT; channel++) {
        add_lane(txn, channel, delivery_pending(txn, channel, VITALS_MAX_MESSAGES), &vitals);
        add_lane(txn, channel, delivery_pending_later(txn, channel, VITALS_MAX_MESSAGES), &vitals);
    }
    return vitals;
}

DiskVitals vitals_of_disk(const Config *config, Pool *pool)
{
    struct statvfs disk;
    if (statvfs(config->folder, &disk) != 0)
        disk = (struct statvfs){0};
    return (DiskVitals){.store_bytes = (uint64_t)config_file_size(config, CONFIG_STORE),
                        .wal_bytes = (uint64_t)config_file_size(config, CONFIG_STORE_LOG),
                        .free_bytes = disk.f_bavail * disk.f_frsize,
                        .disk_bytes = disk.f_blocks * disk.f_frsize,
                        .backup = backup_status(config, pool)};
}
