#include "server/serving.h"

#include "server/loop.h"
#include "server/upkeep/backup_shelf.h"
#include "server/upkeep/backup_timer.h"
#include "server/upkeep/custody.h"

#include <signal.h>

static const struct timespec retry_pause = {.tv_nsec = 500000000};

/* False when a signal to stop came first. */
static bool await_postgres(const char *uri)
{
    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    bool is_stopped = false;
    for (bool has_said = false; !is_stopped && db_postgres_is_away(uri); has_said = true) {
        if (!has_said)
            g_message("waiting for PostgreSQL: no host of the setting \"store\" takes writes");
        is_stopped = sigtimedwait(&stops, NULL, &retry_pause) > 0;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return !is_stopped;
}

bool serving_run(Config *config, GError **error)
{
    g_auto(Custody) custody = custody_take(config->folder, config->store, error);
    if (custody < 0 || (!config->store && !shelf_need_store(config, error)))
        return false;
    if (config->store && !await_postgres(config->store)) {
        g_message("stopped");
        return true;
    }
    g_autoptr(BackupTimer) timer G_GNUC_UNUSED = backup_timer_start(config);
    return loop_serve(config, error);
}
