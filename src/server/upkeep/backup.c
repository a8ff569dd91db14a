#include "server/upkeep/backup.h"

#include "base/error.h"
#include "base/folder.h"
#include "db/backup_file.h"
#include "server/settings.h"
#include "server/upkeep/backup_shelf.h"
#include "server/upkeep/backup_status.h"
#include "server/upkeep/custody.h"

#include <stdio.h>
#include <unistd.h>

/* The log cannot start over while a copy reads. It may grow by this, or by the store's size. */
static const int64_t log_allowance = 1000000000;

typedef struct {
    const Config *config;
    BackupJob *job;
    Pool *pool;
    const char *store, *folder;
    int64_t longest_log;
    BackupLabel label;
} Making;

/* The operator's certificate goes in only when it lies in the server's folder. */
static bool gather_items(Making *self, GError **error)
{
    const Config *config = self->config;
    const char *names[6] = {CONFIG_KEY, CONFIG_CERTIFICATE, CONFIG_PRIVATE_KEY, SETTINGS_FILE};
    const char *operators[] = {config->certificate, config->private_key};
    size_t count = 4;
    for (size_t i = 0; i < G_N_ELEMENTS(operators) && operators[i]; i++) {
        const char *name = pool_adopt(self->pool, g_path_get_basename(operators[i]));
        g_autofree char *inside =
            g_canonicalize_filename(pool_printf(self->pool, "%s/%s", config->folder, name), NULL);
        g_autofree char *given = g_canonicalize_filename(operators[i], NULL);
        if (g_str_equal(inside, given) && name[0] != '.' && folder_has(config->folder, name))
            names[count++] = name;
    }
    BackupItem *items = POOL_NEW(self->pool, BackupItem, count);
    for (size_t i = 0; i < count; i++) {
        char *content;
        gsize size;
        if (!g_file_get_contents(pool_printf(self->pool, "%s/%s", config->folder, names[i]),
                                 &content, &size, error))
            return false;
        items[i] = (BackupItem){names[i], {pool_adopt(self->pool, content), size}};
    }
    self->label.items = items;
    self->label.count = count;
    return true;
}

static bool may_go_on(void *context, GError **error)
{
    const Making *self = context;
    if (self->job->stop && *self->job->stop)
        return error_set(error, ERROR_SYSTEM, "it was stopped");
    if (config_file_size(self->config, CONFIG_STORE_LOG) > self->longest_log)
        return error_set(error, ERROR_SYSTEM,
                         "%s is too slow: the store's log grew too long during the copy",
                         self->folder);
    return shelf_has_room(self->config, self->folder, 0, error);
}

bool backup_check_file(Check *check, const char *path, GError **error)
{
    return check_integrity(check, path, error) &&
           (check->findings ||
            check_store(check, db_open_sqlite(path, DB_OPEN_READER, error), error));
}

static void keep_first(const char *finding, void *first)
{
    if (!*(char **)first)
        *(char **)first = g_strdup(finding);
}

static bool put_in_place(const Making *self, const char *partial, const char *path, GError **error)
{
    return (rename(partial, path) == 0 || error_set_errno(error, "cannot make %s", path)) &&
           folder_sync(self->folder, error);
}

/* A copy of a store with faults may still be the best that there is, but it replaces no good one.
 */
static bool verify(Making *self, const char *partial, const char *path, GError **error)
{
    g_autofree char *first = NULL;
    g_autoptr(GError) failure = NULL;
    Check check = {.report = keep_first, .context = &first, .stop = self->job->stop};
    if (backup_check_file(&check, partial, &failure) && !check.findings)
        return put_in_place(self, partial, path, error);
    if (self->job->stop && *self->job->stop)
        return error_set(error, ERROR_SYSTEM, "it was stopped");
    const char *suspect = self->job->target ? pool_printf(self->pool, "%s.suspect", path)
                                            : shelf_suspect(self->config, self->pool);
    return put_in_place(self, partial, suspect, error) &&
           error_set(error, ERROR_STORE,
                     "the copy failed its check, and is kept as %s; run \"usherd check\": %s",
                     suspect, first ? first : failure->message);
}

static void remove_partial(const Making *self, const char *partial)
{
    unlink(pool_printf(self->pool, "%s-wal", partial));
    unlink(pool_printf(self->pool, "%s-shm", partial));
    unlink(partial);
}

static bool write_file(Making *self, const char *partial, const char *path, GError **error)
{
    int64_t size = config_file_size(self->config, CONFIG_STORE);
    int64_t log_size = config_file_size(self->config, CONFIG_STORE_LOG);
    self->longest_log = log_size + MAX(size, log_allowance);
    remove_partial(self, partial);
    bool done = shelf_has_room(self->config, self->folder, size + log_size, error) &&
                backup_file_write(self->store, partial, &self->label, may_go_on, self, error) &&
                verify(self, partial, path, error);
    remove_partial(self, partial);
    self->job->made = done ? path : NULL;
    return done;
}

/* The state is read before the copy, so it may ask for one backup too many but never too few. */
static bool label(Making *self, GError **error)
{
    self->label.taken_at = clock_now();
    if (!shelf_need_store(self->config, error) || !gather_items(self, error))
        return false;
    self->label.state = backup_file_state(self->store, &self->label, self->pool, error);
    return self->label.state || shelf_advise(self->config, error);
}

static bool is_unchanged(const Making *self)
{
    BackupLabel last;
    const char *newest = shelf_newest(self->config, self->label.taken_at, self->pool);
    return newest && backup_file_read(newest, self->pool, &last, NULL) &&
           g_strcmp0(last.state, self->label.state) == 0;
}

static const char *dated_path(const Making *self)
{
    return pool_printf(self->pool, "%s/%s", self->folder,
                       shelf_name(self->config, self->label.taken_at, self->pool));
}

static bool shelve(Making *self, GError **error)
{
    if (!folder_make(self->folder, error))
        return false;
    g_auto(Custody) custody = custody_wait(self->folder, "backup.lock", self->job->stop, error);
    if (custody < 0 || !label(self, error))
        return false;
    const char *partial = pool_printf(self->pool, "%s/backup.partial", self->folder);
    if (!(self->job->only_if_changed && is_unchanged(self)) &&
        !write_file(self, partial, dated_path(self), error))
        return false;
    unlink(shelf_suspect(self->config, self->pool));
    int64_t size = config_file_size(self->config, CONFIG_STORE) +
                   config_file_size(self->config, CONFIG_STORE_LOG);
    shelf_thin(self->config, self->label.taken_at, size + size / 4);
    return true;
}

static bool write_target(Making *self, const char *target, GError **error)
{
    bool is_folder = g_file_test(target, G_FILE_TEST_IS_DIR);
    self->folder = is_folder ? target : pool_adopt(self->pool, g_path_get_dirname(target));
    if (!label(self, error))
        return false;
    const char *path = is_folder ? dated_path(self) : target;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return error_set(error, ERROR_INPUT, "%s is there already; nothing was changed", path);
    return write_file(self, pool_printf(self->pool, "%s.partial", path), path, error);
}

bool backup_run(const Config *config, BackupJob *job, Pool *pool, GError **error)
{
    if (config->store)
        return error_set(error, ERROR_INPUT,
                         "this store is in PostgreSQL: back it up with pg_dump or pg_basebackup, "
                         "and keep a copy of %s for its keys and settings",
                         config->folder);
    Making self = {.config = config,
                   .job = job,
                   .pool = pool,
                   .store = pool_printf(pool, "%s/" CONFIG_STORE, config->folder),
                   .folder = config->backup.folder};
    if (job->target)
        return write_target(&self, job->target, error);
    Time began = clock_now();
    GError *failure = NULL;
    bool done = shelve(&self, &failure);
    if (done || !job->stop || !*job->stop)
        backup_status_note(config, began, failure);
    if (failure)
        g_propagate_error(error, failure);
    return done;
}
