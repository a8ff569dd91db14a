#include "server/upkeep/commands_recovery.h"

#include "base/error.h"
#include "recovery/recovery.h"
#include "server/config.h"
#include "sync/sites.h"
#include "sync/timekeeper.h"

#include <stdio.h>

static int lot_minutes;
static gboolean close_lots;

static Store *open_store(const char *folder, Pool *pool, GError **error)
{
    Config config;
    return config_load(folder, pool, &config, error)
               ? config_new_store(&config, DB_OPEN_WRITER, error)
               : NULL;
}

static bool reopen(const char *folder, char **operands G_GNUC_UNUSED, GError **error)
{
    if (lot_minutes < 0 || lot_minutes > 30 * 24 * 60 || (lot_minutes && close_lots))
        return error_set(error, ERROR_USAGE,
                         "give either --lot-minutes, from 1 to 43200, or --close-lots");
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(Store) store = open_store(folder, pool, error);
    size_t count;
    if (!store ||
        !sites_run(store, &recovery_reopen, &(ReopenArgs){lot_minutes, close_lots}, &count, error))
        return false;
    printf("Sites reopened: %zu.\n", count);
    fflush(stdout);
    store_begin(store, DB_READ);
    size_t left = pause_count(store_txn(store, ""));
    return store_end(store, error) &&
           (!left || error_set(error, ERROR_INPUT,
                               "sites that stay paused, since lots have run out there: %zu; give "
                               "--lot-minutes or --close-lots",
                               left));
}

const Command reopen_command = {
    .name = "reopen",
    .operands = "",
    .summary = "Reopen every site that a restore has paused",
    .options = (const GOptionEntry[]){{"lot-minutes", 0, 0, G_OPTION_ARG_INT, &lot_minutes,
                                       "Give every open lot at least this long", "N"},
                                      {"close-lots", 0, 0, G_OPTION_ARG_NONE, &close_lots,
                                       "Close the lots that have run out", NULL},
                                      {0}},
    .run = reopen,
};

static bool confirm_clock(const char *folder, char **operands G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(Store) store = open_store(folder, pool, error);
    if (!store || !timekeeper_confirm(store, error))
        return false;
    char now[TIME_TEXT_SIZE];
    clock_format(store_clock(store), now);
    printf("Confirmed that the time is %s. Deadlines that have passed by it will fire.\n", now);
    return true;
}

const Command confirm_clock_command = {
    .name = "confirm-clock",
    .operands = "",
    .summary = "Say that a clock that has jumped is right",
    .run = confirm_clock,
};
