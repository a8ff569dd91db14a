#include "db/sqlite_checkpoint.h"

#include "base/clock.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <unistd.h>

/* In pages of the log: when copying starts, how many the writer will copy itself, and past which it
 * does so however many are left. */
enum { START_AT = 1000, LAST_FEW = 200, LONGEST_LOG = 30000 };

/* A log that fills quickly has the same pages many times over, so it pays to let it grow. */
enum { START_IN_RUSH_AT = 8000 };
static const Time rush_time = SECONDS(1);

struct Checkpointer {
    sqlite3 *writer, *own;
    int lock;
    bool has_lock; /* for the commit in progress */
    int log_pages; /* after that commit, or 0 if it wrote nothing */
    Time short_at; /* when the log was last under START_AT, on the steady clock */

    /* The thread's while it is running. */
    GThread *thread;
    atomic_bool running;
    int copied;
};

static int note_commit(void *context, sqlite3 *handle G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                       int log_pages)
{
    ((Checkpointer *)context)->log_pages = log_pages;
    return SQLITE_OK;
}

Checkpointer *checkpointer_new(sqlite3 *writer, GError **error)
{
    g_autofree char *path = g_strconcat(sqlite3_db_filename(writer, "main"), "-checkpoint", NULL);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) {
        error_set(error, ERROR_STORE, "cannot open %s: %s", path, g_strerror(errno));
        return NULL;
    }
    Checkpointer *self = g_new(Checkpointer, 1);
    *self = (Checkpointer){.writer = writer, .lock = lock};
    sqlite3_wal_hook(writer, note_commit, self);
    return self;
}

void checkpointer_free(Checkpointer *self)
{
    g_clear_pointer(&self->thread, g_thread_join);
    sqlite3_wal_hook(self->writer, NULL, NULL);
    sqlite3_close(self->own);
    close(self->lock);
    g_free(self);
}

/* One that fails has lost nothing, and a later one does its work. */
static void copy_log(Checkpointer *self, sqlite3 *handle)
{
    sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_PASSIVE, NULL, &self->copied);
}

static void *run_round(void *context)
{
    Checkpointer *self = context;
    copy_log(self, self->own);
    flock(self->lock, LOCK_UN);
    self->running = false;
    return NULL;
}

/* A connection knows of the log only once it has read. */
static bool open_own(Checkpointer *self)
{
    if (!self->own &&
        (sqlite3_open_v2(sqlite3_db_filename(self->writer, "main"), &self->own,
                         SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK ||
         sqlite3_exec(self->own, "PRAGMA synchronous = FULL; PRAGMA user_version", NULL, NULL,
                      NULL) != SQLITE_OK))
        g_clear_pointer(&self->own, sqlite3_close);
    return self->own;
}

void checkpointer_before_commit(Checkpointer *self)
{
    self->has_lock = !self->running && flock(self->lock, LOCK_EX | LOCK_NB) == 0;
    self->log_pages = 0;
}

void checkpointer_after_commit(Checkpointer *self)
{
    if (!self->has_lock)
        return;
    g_clear_pointer(&self->thread, g_thread_join);
    int pages = self->log_pages;
    if (pages && pages < START_AT)
        self->short_at = clock_steady();
    bool is_due =
        pages >= (clock_steady() - self->short_at < rush_time ? START_IN_RUSH_AT : START_AT);
    if (is_due && pages - self->copied > LAST_FEW && pages < LONGEST_LOG && open_own(self)) {
        self->running = true;
        self->thread = g_thread_new("checkpoint", run_round, self);
        return;
    }
    if (is_due)
        copy_log(self, self->writer);
    else if (pages)
        self->copied = 0;
    flock(self->lock, LOCK_UN);
}
