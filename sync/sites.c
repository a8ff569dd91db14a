#include "sync/sites.h"

#include "base/error.h"
#include "recovery/recovery.h"
#include "site/site.h"
#include "sync/engine.h"
#include "sync/timekeeper.h"

enum { SITES_AT_ONCE = 500, MAX_TRIES = 100 };

/* Leaves in the array those whose site another node had locked. */
static bool run_once(Store *store, GPtrArray *mutations, size_t *accepted, GError **error)
{
    engine_run(store, (Mutation *const *)mutations->pdata, mutations->len);
    for (guint i = mutations->len; i > 0; i--) {
        const Mutation *mutation = mutations->pdata[i - 1];
        if (mutation->verdict.status == reason_unavailable.status)
            return error_set(error, ERROR_STORE, "The store failed at the site \"%s\".",
                             mutation->site);
        *accepted += verdict_is_accepted(mutation->verdict);
        if (mutation->verdict.status)
            g_ptr_array_remove_index_fast(mutations, i - 1);
    }
    return true;
}

bool sites_run(Store *store, const MutationType *type, const void *args, size_t *accepted,
               GError **error)
{
    size_t count = 0;
    for (Scan scan = {.index = &sites_all, .limit = SITES_AT_ONCE};;) {
        g_autoptr(Pool) pool = pool_new();
        g_autoptr(GPtrArray) mutations = g_ptr_array_new();
        store_begin(store, DB_READ);
        List sites = txn_list(store_txn(store, ""), scan);
        for (size_t i = 0; i < sites.count; i++) {
            Mutation mutation = {.site = pool_text(pool, ((const Row *)sites.items[i])->site),
                                 .actor = ACTOR_OWNER,
                                 .name = type->action.name,
                                 .type = type,
                                 .args = args,
                                 .id = store_new_id(store),
                                 .pool = pool};
            g_ptr_array_add(mutations, pool_copy(pool, &mutation, sizeof mutation));
            scan.after = table_place(scan.index, sites.items[i]);
        }
        if (!store_end(store, error))
            return false;
        if (!mutations->len)
            break;
        for (int tries = 0; mutations->len; tries++) {
            if (tries == MAX_TRIES)
                return error_set(error, ERROR_STORE, "Another node keeps a site locked.");
            if (!run_once(store, mutations, &count, error))
                return false;
        }
    }
    if (accepted)
        *accepted = count;
    return true;
}

bool sites_pause(Store *store, Time backup_at, size_t *paused, GError **error)
{
    /* Or else the versions that this writes would pass for those that were lost. */
    store_keep_history(store);
    PauseArgs args = {backup_at ? backup_at : timekeeper_last_served(store)};
    /* An old backup is no jump of the clock. */
    return sites_run(store, &recovery_pause, &args, paused, error) &&
           timekeeper_confirm(store, error);
}
