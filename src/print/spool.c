#include "print/spool.h"

#include "base/folder.h"
#include "base/text.h"
#include "print/port.h"
#include "print/render.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file is TIME-NUMBER-ID with one of these endings, and then an empty done/ID. */
static const char waiting[] = ".waiting", in_doubt[] = ".doubt";
enum { ID_LENGTH = sizeof(IdText) - 1, DOUBTS_NAMED = 3 };

static const Time remembered_for = DAYS(31);

struct Spool {
    Pool *pool;
    const char *folder, *done;
    int fd;
};

Spool *spool_open(const char *folder, GError **error)
{
    g_autoptr(Spool) spool = g_new(Spool, 1);
    *spool = (Spool){.pool = pool_new(), .fd = -1};
    spool->folder = pool_printf(spool->pool, "%s/spool", folder);
    spool->done = pool_printf(spool->pool, "%s/done", spool->folder);
    if (!folder_make(spool->done, error))
        return NULL;
    spool->fd = open(spool->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (spool->fd >= 0 && TEMP_FAILURE_RETRY(flock(spool->fd, LOCK_EX)) == 0)
        return g_steal_pointer(&spool);
    error_set_errno(error, "cannot open %s", spool->folder);
    return NULL;
}

void spool_close(Spool *spool)
{
    if (spool->fd >= 0)
        close(spool->fd);
    pool_free(spool->pool);
    g_free(spool);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The names of the files with this ending, without it, oldest first. */
static List list(Spool *spool, const char *ending)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GDir) dir = g_dir_open(spool->folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_str_has_suffix(name, ending) && strlen(name) > ID_LENGTH + strlen(ending))
            g_ptr_array_add(names, pool_printf(spool->pool, "%.*s",
                                               (int)(strlen(name) - strlen(ending)), name));
    g_ptr_array_sort(names, by_name);
    return shape_list(names, spool->pool);
}

static const char *id_in(const char *name)
{
    return name + strlen(name) - ID_LENGTH;
}

static const char *path_of(Spool *spool, const char *name, const char *ending)
{
    return pool_printf(spool->pool, "%s/%s%s", spool->folder, name, ending);
}

static bool move(Spool *spool, const char *from, const char *to, GError **error)
{
    return (rename(from, to) == 0 && fsync(spool->fd) == 0) ||
           error_set_errno(error, "cannot move %s", from);
}

static bool finish(Spool *spool, const char *name, const char *ending, GError **error)
{
    const char *done = pool_printf(spool->pool, "%s/%s", spool->done, id_in(name));
    return move(spool, path_of(spool, name, ending), done, error) &&
           (truncate(done, 0) == 0 || error_set_errno(error, "cannot empty %s", done));
}

bool spool_add(Spool *spool, const Printer *printer, const GPtrArray *slips, size_t *added,
               GError **error)
{
    g_autoptr(GHashTable) pending = g_hash_table_new(g_str_hash, g_str_equal);
    List lists[] = {list(spool, waiting), list(spool, in_doubt)};
    for (size_t which = 0; which < G_N_ELEMENTS(lists); which++)
        for (size_t i = 0; i < lists[which].count; i++)
            g_hash_table_add(pending, (char *)id_in(lists[which].items[i]));
    for (guint i = 0; i < slips->len; i++) {
        const Printout *slip = slips->pdata[i];
        IdText id = id_text(slip->id);
        if ((slip->is_receipt && printer_is(printer, PRINTER_RECEIPT, "no")) ||
            g_hash_table_contains(pending, id.text) || folder_has(spool->done, id.text))
            continue;
        g_autofree char *name =
            g_strdup_printf("%015" PRId64 "-%05u-%s%s", clock_now(), i, id.text, waiting);
        if (!folder_write(spool->folder, name, slip->lines->str, error))
            return false;
        ++*added;
    }
    return true;
}

static bool send_one(Spool *spool, const Printer *printer, Port *port, const char *name,
                     GError **error)
{
    g_autofree char *lines = NULL;
    if (!g_file_get_contents(path_of(spool, name, waiting), &lines, NULL, error))
        return false;
    g_autofree char *valid = g_utf8_make_valid(lines, -1);
    g_autoptr(GString) bytes = g_string_new(NULL);
    render_slip(bytes, printer, valid,
                ABS(clock_now() - g_ascii_strtoll(name, NULL, 10)) < SPOOL_FRESH_FOR);
    return move(spool, path_of(spool, name, waiting), path_of(spool, name, in_doubt), error) &&
           port_send(port, bytes, error) && finish(spool, name, in_doubt, error);
}

bool spool_run(Spool *spool, const Printer *printer, const gint *stop, GError **error)
{
    List names = list(spool, waiting);
    if (!names.count)
        return true;
    g_autoptr(Port) port = port_open(printer, error);
    bool sound = port && port_is_ready(port, error);
    for (size_t i = 0; sound && i < names.count && !(stop && g_atomic_int_get(stop)); i++)
        sound = send_one(spool, printer, port, names.items[i], error);
    return sound;
}

bool spool_again(Spool *spool, GError **error)
{
    List names = list(spool, in_doubt);
    for (size_t i = 0; i < names.count; i++)
        if (!move(spool, path_of(spool, names.items[i], in_doubt),
                  path_of(spool, names.items[i], waiting), error))
            return false;
    return true;
}

bool spool_drop(Spool *spool, GError **error)
{
    const char *ending = list(spool, in_doubt).count ? in_doubt : waiting;
    List names = list(spool, ending);
    for (size_t i = 0; i < names.count; i++)
        if (!finish(spool, names.items[i], ending, error))
            return false;
    return true;
}

void spool_tidy(Spool *spool)
{
    g_autoptr(GDir) dir = g_dir_open(spool->done, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(spool->done, name, NULL);
        struct stat about;
        if (stat(path, &about) == 0 && SECONDS(about.st_mtime) < clock_now() - remembered_for)
            unlink(path);
    }
}

static const char *title_of(Spool *spool, const char *name)
{
    g_autofree char *lines = NULL;
    if (!g_file_get_contents(path_of(spool, name, in_doubt), &lines, NULL, NULL) ||
        lines[0] != PRINTOUT_NAME)
        return "a slip";
    lines[strcspn(lines, "\n")] = '\0';
    return pool_adopt(spool->pool, text_printable(lines + 1));
}

SpoolState spool_state(Spool *spool, const GError *fault, Pool *pool)
{
    List doubts = list(spool, in_doubt);
    SpoolState state = {list(spool, waiting).count, doubts.count, NULL};
    g_autoptr(GString) text = g_string_new(NULL);
    if (fault)
        g_string_append_printf(text, "%s%s ", fault->message,
                               g_str_has_suffix(fault->message, ".") ? "" : ".");
    for (size_t i = 0; i < MIN(doubts.count, DOUBTS_NAMED); i++)
        g_string_append_printf(text, "%s %s", i ? "," : "Check whether this came out:",
                               title_of(spool, doubts.items[i]));
    if (doubts.count)
        g_string_append(text, doubts.count > DOUBTS_NAMED ? " and more. " : ". ");
    if (state.waiting)
        g_string_append_printf(text, "%zu slip%s waiting.", state.waiting,
                               state.waiting == 1 ? " is" : "s are");
    state.summary = text->len ? pool_text(pool, g_strchomp(text->str)) : NULL;
    return state;
}
