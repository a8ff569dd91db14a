#include "ui/export.h"

#include "site/horizon.h"
#include "sync/txn.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_COPIES = 1000 };

typedef struct {
    const Action *query;
    const void *args;
    const char *label;
} Export;

/* Under a name that no file has. NULL leaves the cause in errno. */
static FILE *create_file(Txn *txn, const char *label, const char **path)
{
    Pool *pool = txn_pool(txn);
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *shown = g_filename_display_name(folder);
    for (int copy = 1; copy <= MOST_COPIES; copy++) {
        const char *name = pool_printf(pool, "%s-%s%s.csv", txn_site(txn), label,
                                       copy > 1 ? pool_printf(pool, "-%d", copy) : "");
        *path = pool_printf(pool, "%s/%s", shown, name);
        FILE *file = fopen(name, "wxe");
        if (file || errno != EEXIST)
            return file;
    }
    return NULL;
}

static const void *save(Txn *txn, const void *given, Pool *pool)
{
    const Export *export = given;
    Verdict csv = txn_run(txn, export->query, 200, export->args, txn_pool(txn));
    if (!verdict_is_accepted(csv))
        return txn_refuse(txn, &reason_unavailable, "%s",
                          verdict_refusal(csv, txn_pool(txn))->detail);
    const char *path, *note = horizon_note(txn);
    FILE *file = create_file(txn, export->label, &path);
    bool written = file && fputs(csv.body, file) >= 0;
    if (file && fclose(file) == 0 && written)
        return pool_printf(pool, "Saved as %s%s%s", path, note ? ". " : "", note ? note : "");
    const char *cause = g_strerror(errno);
    /* A part of the file could be taken for all of it. */
    if (file)
        unlink(strrchr(path, '/') + 1);
    return txn_refuse(txn, &reason_unavailable, "Cannot write %s: %s", path, cause);
}

static void tell(App *app, const void *saved, const char *refusal)
{
    app_notice(app, saved ? STYLE_GOOD : STYLE_BAD, "%s", saved ? (const char *)saved : refusal);
}

void export_csv(App *app, const Action *query, const void *args, const char *label)
{
    Pool *pool = pool_new();
    Export export = {query, shape_copy(query->args, args, pool), pool_text(pool, label)};
    app_notice(app, STYLE_DIM, "Saving...");
    study_errand(app, save, pool_copy(pool, &export, sizeof export), pool, tell);
}
