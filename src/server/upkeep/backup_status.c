#include "server/upkeep/backup_status.h"

#include "base/folder.h"

static const char status_file[] = "backup.status", group[] = "backup";

BackupStatus backup_status(const Config *config, Pool *pool)
{
    BackupStatus status = {.is_scheduled = !config->store && config->backup.period};
    g_autoptr(GKeyFile) file =
        config->store ? NULL : folder_read_settings(config->folder, status_file, NULL);
    if (!file)
        return status;
    status.good_at = g_key_file_get_int64(file, group, "good_at", NULL);
    status.failed_at = g_key_file_get_int64(file, group, "failed_at", NULL);
    status.failure = pool_adopt(pool, g_key_file_get_string(file, group, "failure", NULL));
    status.is_overdue = status.is_scheduled && status.good_at &&
                        clock_now() - status.good_at > 2 * config->backup.period;
    return status;
}

void backup_status_note(const Config *config, Time at, const GError *failure)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_int64(file, group, "good_at",
                         failure ? backup_status(config, pool).good_at : at);
    if (failure) {
        g_key_file_set_int64(file, group, "failed_at", at);
        g_key_file_set_string(file, group, "failure", failure->message);
    }
    /* On a disk too full even for this, the old status grows overdue. */
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    folder_write(config->folder, status_file, text, NULL);
}
