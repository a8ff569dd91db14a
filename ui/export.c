#include "ui/export.h"

#include "site/horizon.h"

#include <errno.h>
#include <stdio.h>

enum { MOST_COPIES = 1000 };

/* Under a name that no file has. NULL leaves the cause in errno. */
static FILE *create_file(App *app, const char *label, const char **path)
{
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *shown = g_filename_display_name(folder);
    for (int copy = 1; copy <= MOST_COPIES; copy++) {
        const char *name = APP_TEXT(app, "%s-%s%s.csv", txn_site(app->txn), label,
                                    copy > 1 ? APP_TEXT(app, "-%d", copy) : "");
        *path = APP_TEXT(app, "%s/%s", shown, name);
        FILE *file = fopen(name, "wxe");
        if (file || errno != EEXIST)
            return file;
    }
    return NULL;
}

void export_csv(App *app, const Action *query, const void *args, const char *label)
{
    Verdict csv = txn_run(app->txn, query, 200, args, txn_pool(app->txn));
    if (!verdict_is_accepted(csv)) {
        app_notice(app, STYLE_BAD, "%s", verdict_refusal(csv, txn_pool(app->txn))->detail);
        return;
    }
    const char *path, *note = horizon_note(app->txn);
    FILE *file = create_file(app, label, &path);
    bool written = file && fputs(csv.body, file) >= 0;
    if (file && fclose(file) == 0 && written)
        app_notice(app, STYLE_GOOD, "Saved as %s%s%s", path, note ? ". " : "", note ? note : "");
    else
        app_notice(app, STYLE_BAD, "Cannot write %s: %s", path, g_strerror(errno));
}
