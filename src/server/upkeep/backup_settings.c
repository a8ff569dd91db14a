#include "server/upkeep/backup_settings.h"

#include "server/settings.h"

enum { MOST_SECONDS = 7 * 24 * 3600, MOST_KEPT = 1000, MOST_DAYS = 3650, MOST_MEGABYTES = 1 << 30 };

bool backup_settings_read(GKeyFile *file, const char *server_folder, Pool *pool,
                          BackupSettings *settings, GError **error)
{
    const char *folder = settings_path(file, "backup", "folder", server_folder, pool);
    *settings = (BackupSettings){
        .folder =
            folder ? folder : pool_adopt(pool, g_build_filename(server_folder, "backups", NULL)),
        .keep_latest = 12,
        .keep_days = 7};
    int64_t seconds = 3600, megabytes = 500;
    bool read =
        settings_number(file, "backup", "every_seconds", 0, MOST_SECONDS, &seconds, error) &&
        settings_number(file, "backup", "keep_latest", 1, MOST_KEPT, &settings->keep_latest,
                        error) &&
        settings_number(file, "backup", "keep_days", 1, MOST_DAYS, &settings->keep_days, error) &&
        settings_number(file, "backup", "spare_megabytes", 0, MOST_MEGABYTES, &megabytes, error);
    settings->period = SECONDS(seconds);
    settings->spare_bytes = megabytes * 1000000;
    return read;
}
