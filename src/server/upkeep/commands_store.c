#include "server/upkeep/commands_store.h"

#include "base/folder.h"
#include "base/text.h"
#include "server/settings.h"
#include "server/upkeep/backup.h"
#include "server/upkeep/backup_shelf.h"
#include "server/upkeep/custody.h"
#include "server/upkeep/restore.h"

#include <inttypes.h>
#include <stdio.h>

static gboolean force;

static void print_finding(const char *finding, void *context G_GNUC_UNUSED)
{
    g_autofree char *line = text_printable(finding);
    puts(line);
}

static bool is_clean(const Check *check, GError **error)
{
    fflush(stdout);
    return !check->findings || error_set(error, ERROR_STORE, "the check found %" PRId64 " fault%s",
                                         check->findings, text_plural(check->findings));
}

static const char *extent(const Check *check, Pool *pool)
{
    return pool_printf(pool, "%" PRId64 " row%s of %" PRId64 " site%s", check->rows,
                       text_plural(check->rows), check->sites, text_plural(check->sites));
}

static const char *sqlite_path(const Config *config, Pool *pool)
{
    return pool_printf(pool, "%s/" CONFIG_STORE, config->folder);
}

static bool check_server(Check *check, const Config *config, Pool *pool, GError **error)
{
    if (config->store)
        return check_store(check, config_open_store(config, DB_OPEN_READER, error), error);
    return shelf_need_store(config, error) &&
           (backup_check_file(check, sqlite_path(config, pool), error) ||
            shelf_advise(config, error));
}

static bool run_check(const char *folder, char **operands, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    Config config;
    Check check = {.report = print_finding};
    bool finished = operands[0] ? backup_check_file(&check, operands[0], error)
                                : config_load(folder, pool, &config, error) &&
                                      check_server(&check, &config, pool, error);
    if (!finished || !is_clean(&check, error))
        return false;
    printf("Checked %s, and found nothing wrong.\n", extent(&check, pool));
    return true;
}

const Command check_command = {
    .name = "check",
    .operands = "[FILE]",
    .summary = "Check the store, or a backup, for damage and broken promises",
    .max_operands = 1,
    .run = run_check,
};

static bool run_backup(const char *folder, char **operands, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    Config config;
    BackupJob job = {.target = operands[0]};
    if (!config_load(folder, pool, &config, error) || !backup_run(&config, &job, pool, error))
        return false;
    puts(job.made);
    return true;
}

const Command backup_command = {
    .name = "backup",
    .operands = "[FILE]",
    .summary = "Back up the store, keys and settings, also while serving",
    .max_operands = 1,
    .run = run_backup,
};

static void print_displaced(const char *displaced)
{
    if (displaced)
        printf("The store that was here is in %s; remove it when all is well.\n", displaced);
}

static void print_paused(size_t count)
{
    printf("Paused %zu site%s. Start the server and let the terminals send their work again; then "
           "a manager\nreopens each site, or \"usherd reopen\" does.\n",
           count, text_plural((int64_t)count));
}

static bool restore_in_place(const char *folder, Pool *pool, GError **error)
{
    Config config;
    size_t paused;
    if (!config_load(folder, pool, &config, error))
        return false;
    g_auto(Custody) custody = custody_take(folder, false, error);
    if (custody < 0 || !restore_pause(&config, 0, &paused, error))
        return false;
    puts("No backup was named, so the store stays as it is.");
    print_paused(paused);
    return true;
}

static bool run_restore(const char *folder, char **operands, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    if (!operands[0])
        return restore_in_place(folder, pool, error);
    Check check = {.report = print_finding};
    Restore restore = {.file = operands[0], .check = &check, .despite_findings = force};
    g_auto(Custody) custody = folder_make(folder, error) ? custody_take(folder, false, error) : -1;
    if (custody < 0 || !restore_run(folder, &restore, pool, error))
        return false;
    char time[TIME_TEXT_SIZE];
    clock_format(restore.taken_at, time);
    printf("Restored %s, as of %s.\n", extent(&check, pool), time);
    if (restore.brought_settings)
        puts("The keys and settings are the backup's, and so is the owner's token.");
    print_displaced(restore.displaced);
    print_paused(restore.paused);
    return true;
}

const Command restore_command = {
    .name = "restore",
    .operands = "[FILE]",
    .summary = "Put a backup in the store's place, and pause every site",
    .max_operands = 1,
    .options = (const GOptionEntry[]){{"force", 0, 0, G_OPTION_ARG_NONE, &force,
                                       "Even if the check finds faults in its rows", NULL},
                                      {0}},
    .run = run_restore,
};

/* Opening it as a writer brings it up to the schema that the copy will have. */
static bool migrate(const Config *config, GError **error)
{
    g_autoptr(Store) store = config_new_store(config, DB_OPEN_WRITER, error);
    return store;
}

static bool copy_store(Config config, const char *uri, Check *after, Pool *pool, GError **error)
{
    Check before = {.report = print_finding};
    if (!migrate(&config, error) || !check_server(&before, &config, pool, error) ||
        !(force || is_clean(&before, error)) ||
        !db_copy_to_postgres(sqlite_path(&config, pool), uri, error))
        return false;
    config.store = uri;
    if (check_server(after, &config, pool, error) &&
        ((after->rows == before.rows && after->findings <= before.findings) ||
         error_set(error, ERROR_STORE, "the copy differs from the store")) &&
        settings_replace(config.folder, "server", "store", uri, error))
        return true;
    g_prefix_error(error, "empty the database before trying again: ");
    return false;
}

static bool run_move(const char *folder, char **operands, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    Config config;
    if (!settings_can_hold(operands[0]))
        return error_set(error, ERROR_USAGE, "move takes a URI, on one line");
    if (!config_load(folder, pool, &config, error))
        return false;
    if (config.store)
        return error_set(error, ERROR_INPUT, "the store of %s is in PostgreSQL already", folder);
    g_auto(Custody) custody = custody_take(folder, false, error);
    if (custody < 0)
        return false;
    Check check = {.report = print_finding};
    if (!copy_store(config, operands[0], &check, pool, error)) {
        g_prefix_error(error, "the store stays in SQLite: ");
        return false;
    }
    printf("Moved %s to PostgreSQL. From now on, back up with its own tools.\n",
           extent(&check, pool));
    const char *displaced;
    if (!restore_displace(folder, &displaced, pool, error))
        return false;
    print_displaced(displaced);
    return true;
}

const Command move_command = {
    .name = "move",
    .operands = "URI",
    .summary = "Move the store from SQLite to an empty PostgreSQL database",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const GOptionEntry[]){{"force", 0, 0, G_OPTION_ARG_NONE, &force,
                                       "Even if the check finds faults in its rows", NULL},
                                      {0}},
    .run = run_move,
};
