#include "db/backup_file.h"

#include "base/error.h"
#include "db/sqlite_file.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { PAGES_AT_ONCE = 1024 };

static void digest_text(GChecksum *digest, const void *text)
{
    if (text)
        g_checksum_update(digest, text, (gssize)strlen(text) + 1);
}

const char *backup_file_state(const char *store, const BackupLabel *label, Pool *pool,
                              GError **error)
{
    /* The site "" has only the server's notes of the time, which change while nothing else does. */
    static const char sql[] = "SELECT site || ' ' || version || ' ' || hex(history) FROM heads"
                              " WHERE site <> '' ORDER BY site";
    g_autoptr(sqlite3) handle = sqlite_file_open(store, SQLITE_OPEN_READONLY, error);
    g_autoptr(sqlite3_stmt) heads = handle ? sqlite_file_prepare(handle, sql, error) : NULL;
    if (!heads)
        return NULL;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    int result;
    while ((result = sqlite3_step(heads)) == SQLITE_ROW)
        digest_text(digest, sqlite3_column_text(heads, 0));
    if (result != SQLITE_DONE) {
        sqlite_file_fail(handle, error);
        return NULL;
    }
    for (size_t i = 0; i < label->count; i++) {
        digest_text(digest, label->items[i].name);
        g_checksum_update(digest, label->items[i].content.at, (gssize)label->items[i].content.size);
    }
    return pool_text(pool, g_checksum_get_string(digest));
}

typedef struct {
    const char *from, *to;
    int fd; /* of the copy */
    BackupWatch *watch;
    void *context;
} Copy;

/* Each step goes to the disk at once. One large sync at the end would hold up the store's own. */
static bool copy_pages(const Copy *copy, GError **error)
{
    g_autoptr(sqlite3) from = sqlite_file_open(copy->from, SQLITE_OPEN_READONLY, error);
    g_autoptr(sqlite3) to = from ? sqlite_file_open(copy->to, SQLITE_OPEN_READWRITE, error) : NULL;
    /* Without a snapshot of its own, the copy would start over after each commit. */
    if (!to || !sqlite_file_execute(from, "BEGIN; SELECT count(*) FROM sqlite_schema", error) ||
        !sqlite_file_execute(to, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", error))
        return false;
    sqlite3_backup *backup = sqlite3_backup_init(to, "main", from, "main");
    if (!backup)
        return sqlite_file_fail(to, error);
    int result;
    while ((result = sqlite3_backup_step(backup, PAGES_AT_ONCE)) == SQLITE_OK &&
           (!copy->watch || copy->watch(copy->context, error)))
        sync_file_range(copy->fd, 0, 0, SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE);
    sqlite3_backup_finish(backup);
    return result == SQLITE_DONE || (result != SQLITE_OK && sqlite_file_fail(to, error));
}

static bool insert(sqlite3 *handle, sqlite3_stmt *statement, GError **error)
{
    bool done = sqlite3_step(statement) == SQLITE_DONE || sqlite_file_fail(handle, error);
    sqlite3_reset(statement);
    return done;
}

static bool write_label(sqlite3 *handle, const BackupLabel *label, GError **error)
{
    g_autofree char *sql = g_strdup_printf(
        "CREATE TABLE backup AS SELECT %" G_GINT64_FORMAT " AS taken_at, '%s' AS state;"
        "CREATE TABLE backup_files (name text NOT NULL, content blob NOT NULL)",
        label->taken_at, label->state);
    g_autoptr(sqlite3_stmt) add =
        sqlite_file_execute(handle, sql, error)
            ? sqlite_file_prepare(handle, "INSERT INTO backup_files VALUES (?, ?)", error)
            : NULL;
    bool done = add;
    for (size_t i = 0; done && i < label->count; i++) {
        const BackupItem *item = &label->items[i];
        sqlite3_bind_text(add, 1, item->name, -1, SQLITE_STATIC);
        sqlite3_bind_blob64(add, 2, item->content.at, item->content.size, SQLITE_STATIC);
        done = insert(handle, add, error);
    }
    return done;
}

/* Takes off any label that came with the pages, and puts on this one, if there is one. */
static bool relabel(const char *path, const BackupLabel *label, GError **error)
{
    static const char sql[] =
        "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA secure_delete = ON;"
        "DROP TABLE IF EXISTS backup; DROP TABLE IF EXISTS backup_files";
    g_autoptr(sqlite3) handle = sqlite_file_open(path, SQLITE_OPEN_READWRITE, error);
    return handle && sqlite_file_execute(handle, sql, error) &&
           (!label || write_label(handle, label, error));
}

static bool copy_file(Copy copy, const BackupLabel *label, GError **error)
{
    copy.fd = open(copy.to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (copy.fd < 0)
        return error_set_errno(error, "cannot make %s", copy.to);
    bool done = copy_pages(&copy, error) && relabel(copy.to, label, error) &&
                (fsync(copy.fd) == 0 || error_set_errno(error, "cannot write %s", copy.to));
    close(copy.fd);
    return done;
}

bool backup_file_write(const char *store, const char *path, const BackupLabel *label,
                       BackupWatch *watch, void *context, GError **error)
{
    return copy_file((Copy){.from = store, .to = path, .watch = watch, .context = context}, label,
                     error);
}

bool backup_file_unpack(const char *path, const char *store, GError **error)
{
    return copy_file((Copy){.from = path, .to = store}, NULL, error);
}

static bool is_plain_name(const char *name)
{
    return name && name[0] && name[0] != '.' && !strchr(name, '/');
}

bool backup_file_read(const char *path, Pool *pool, BackupLabel *label, GError **error)
{
    g_autoptr(sqlite3) handle = sqlite_file_open(path, SQLITE_OPEN_READONLY, error);
    if (!handle)
        return false;
    g_autoptr(sqlite3_stmt) rows = sqlite_file_prepare(
        handle, "SELECT taken_at, state, name, content FROM backup, backup_files", NULL);
    if (!rows && sqlite3_errcode(handle) != SQLITE_ERROR)
        return sqlite_file_fail(handle, error);
    GArray *items = g_array_new(FALSE, FALSE, sizeof(BackupItem));
    *label = (BackupLabel){0};
    int result = SQLITE_ERROR;
    while (rows && (result = sqlite3_step(rows)) == SQLITE_ROW) {
        label->taken_at = sqlite3_column_int64(rows, 0);
        label->state = pool_text(pool, (const char *)sqlite3_column_text(rows, 1));
        const void *content = sqlite3_column_text(rows, 3);
        size_t size = (size_t)sqlite3_column_bytes(rows, 3);
        BackupItem item = {pool_text(pool, (const char *)sqlite3_column_text(rows, 2)),
                           {content ? pool_copy(pool, content, size + 1) : NULL, size}};
        if (!content || !is_plain_name(item.name))
            break;
        g_array_append_val(items, item);
    }
    label->count = items->len;
    label->items = pool_adopt(pool, g_array_free(items, FALSE));
    return (result == SQLITE_DONE && label->count) ||
           error_set(error, ERROR_INPUT, "%s is not a backup that usherd made", path);
}
