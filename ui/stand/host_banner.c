/* What the host must not miss: work that was overruled, and timers that are held up. */
#include "site/inbox.h"
#include "ui/stand/host.h"
#include "ui/widgets/tile.h"

enum { MOST_LINES = 3, TILE_WIDTH = 11 };

/* The newest word on this terminal's own work, or NULL. */
static const InboxItem *overruling(App *app)
{
    List items = app->status.inbox ? inbox_open_items(app->txn) : (List){0};
    for (size_t i = items.count; i > 0; i--)
        if (id_equal(((const InboxItem *)items.items[i - 1])->terminal, txn_actor(app->txn)->id))
            return items.items[i - 1];
    return NULL;
}

/* This one is about to check in, if it is online. */
static const char *missing_stand(App *app, Host *host)
{
    const Terminal *stand = host_board(app, host)->missing_stand;
    if (stand && id_equal(stand->row.id, txn_actor(app->txn)->id))
        return app_is_online(app) ? NULL : "this stand";
    return stand ? stand->name : NULL;
}

int host_banner_draw(App *app, Host *host, Canvas *canvas, Rect area)
{
    const InboxItem *item = overruling(app);
    const char *missing = missing_stand(app, host);
    int bottom = area.y + area.height;
    if (!item) {
        if (missing)
            canvas_printf(canvas, 1, bottom - 1, area.width - 2, STYLE_WARNING,
                          "Timers wait for %s, which is out of reach.", missing);
        return missing != NULL;
    }
    /* Undoing what was overruled would take back the other host's work. */
    if (!id_equal(item->row.id, host->overruled))
        deeds_clear(&host->deeds);
    host->overruled = item->row.id;
    Rect text = {.x = 1, .width = area.width - TILE_WIDTH - 3};
    int lines = canvas_paragraph(canvas, text, STYLE_PLAIN, item->message);
    text.height = CLAMP(lines, 2, MOST_LINES);
    text.y = bottom - text.height;
    canvas_fill(canvas, (Rect){0, text.y, text.width + 2, text.height}, STYLE_BADGE_BAD, " ");
    canvas_paragraph(canvas, text, STYLE_BADGE_BAD, item->message);
    tile_draw(app, canvas, (Rect){area.width - TILE_WIDTH, text.y, TILE_WIDTH, text.height},
              STYLE_BADGE_WARNING, "k Got it", 'k');
    return text.height;
}

void host_banner_settle(App *app, void *host, Press press G_GNUC_UNUSED)
{
    const InboxItem *item = overruling(app);
    if (item && id_equal(item->row.id, ((Host *)host)->overruled))
        app_request(app, &inbox_settle, &(ById){item->row.id});
}
