#include "tests/sim/disk.h"

#include <glib.h>

enum { CHECKPOINT_PAGES = 500 };

static sqlite3 *last_opened;

static int note_opening(sqlite3 *handle, char **error G_GNUC_UNUSED, const void *api G_GNUC_UNUSED)
{
    last_opened = handle;
    return SQLITE_OK;
}

void disk_watch_openings(void)
{
    /* The driver asks for this too, but only a call before SQLite's first use counts. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3_auto_extension((void (*)(void))note_opening);
}

static bool strikes(Disk *disk, DiskFault chance)
{
    if (!disk->exposed || disk->fault != chance || disk->spared-- > 0)
        return false;
    disk->fault = DISK_SOUND;
    if (disk->struck)
        disk->struck(disk);
    return true;
}

static int before_statement(unsigned event G_GNUC_UNUSED, void *disk, void *statement, void *sql)
{
    bool touches_rows = !g_str_has_prefix(sql, "BEGIN") && !g_str_has_prefix(sql, "COMMIT") &&
                        !g_str_has_prefix(sql, "ROLLBACK");
    if (touches_rows && strikes(disk, DISK_FAILS_STATEMENT))
        sqlite3_interrupt(sqlite3_db_handle(statement));
    return 0;
}

static int before_commit(void *context)
{
    Disk *disk = context;
    return disk->frozen || strikes(disk, DISK_FAILS_COMMIT);
}

/* This hook takes the place of SQLite's own, which checkpoints. */
static int after_commit(void *disk, sqlite3 *handle, const char *name, int pages)
{
    if (pages > CHECKPOINT_PAGES)
        sqlite3_wal_checkpoint(handle, name);
    return strikes(disk, DISK_DENIES_COMMIT) ? SQLITE_IOERR : SQLITE_OK;
}

void disk_attach(Disk *disk)
{
    sqlite3_trace_v2(last_opened, SQLITE_TRACE_STMT, before_statement, disk);
    sqlite3_commit_hook(last_opened, before_commit, disk);
    sqlite3_wal_hook(last_opened, after_commit, disk);
}
