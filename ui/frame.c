#include "ui/frame.h"

#include "site/pause.h"
#include "site/terminal.h"
#include "ui/guard.h"
#include "ui/key_bar.h"
#include "ui/kiosk/kiosk_view.h"
#include "ui/pin_pad.h"

#include <inttypes.h>

enum { MIN_WIDTH = 80, MIN_HEIGHT = 24, NOTICE_LINES = 3, BADGE_WIDTH = 16, WIDEST_SCRAP = 8 };

int frame_text_right(Canvas *canvas, int right, int y, Style style, const char *text)
{
    int width = canvas_text_width(text);
    canvas_text(canvas, right - width, y, width, style, text);
    return right - width;
}

void frame_text_centre(Canvas *canvas, Rect row, Style style, const char *text)
{
    int margin = MAX(0, row.width - canvas_text_width(text)) / 2;
    canvas_text(canvas, row.x + margin, row.y, row.width, style, text);
}

void frame_figure(Canvas *canvas, Rect row, Style style, const char *label, const char *figure)
{
    int end = frame_text_right(canvas, row.x + row.width, row.y, style, figure);
    canvas_text(canvas, row.x, row.y, end - row.x - 1, style, label);
}

void frame_row(Canvas *canvas, Rect row, bool chosen)
{
    if (!chosen)
        return;
    canvas_restyle(canvas, row, STYLE_SELECTED);
    canvas_text(canvas, row.x, row.y, 1, STYLE_SELECTED, canvas_sign(canvas, "▸", ">"));
}

Rect frame_dialog(Canvas *canvas, Rect area, int width, int height, const char *title)
{
    Rect box = {.width = MIN(width + 6, area.width), .height = MIN(height + 2, area.height)};
    box.x = area.x + (area.width - box.width) / 2;
    box.y = area.y + (area.height - box.height) / 2;
    canvas_restyle(canvas, area, STYLE_DIM);
    /* A narrow strip beside it would show only scraps of words. */
    int margin = (area.width - box.width + 1) / 2;
    margin = margin <= WIDEST_SCRAP ? margin : 1;
    canvas_fill(canvas, (Rect){box.x - margin, box.y, box.width + 2 * margin, box.height},
                STYLE_PLAIN, " ");
    canvas_box(canvas, box, STYLE_ACCENT, title);
    return (Rect){box.x + 3, box.y + 1, box.width - 6, box.height - 2};
}

int frame_button(App *app, Canvas *canvas, int x, int y, const char *text, gunichar key)
{
    int width = canvas_printf(canvas, x, y, canvas->width - x, STYLE_KEY, " %s ", text);
    app_button(app, (Rect){x, y, width, 1}, key);
    return width;
}

/* Returns the place of the name of whoever is signed in. */
static Rect draw_title(App *app, Canvas *canvas, const Screen *screen)
{
    const char *dot = canvas_sign(canvas, "·", "-");
    canvas_fill(canvas, (Rect){0, 0, canvas->width, 1}, STYLE_BAR, " ");
    int end = frame_text_right(canvas, canvas->width - 1, 0, STYLE_BAR,
                               app_time(app, txn_now(app->txn), "%a %-d %b %H:%M"));
    const char *name = guard_is_locked(app) ? NULL : guard_signed_in(app);
    Rect badge = {.width = name ? MIN(canvas_text_width(name), BADGE_WIDTH) + 2 : 0, .height = 1};
    if (name) {
        badge.x = end = end - badge.width - 1;
        canvas_fill(canvas, badge, STYLE_BADGE_GOOD, " ");
        canvas_text(canvas, badge.x + 1, 0, BADGE_WIDTH, STYLE_BADGE_GOOD, name);
    }
    if (app->status.synced_at)
        canvas_printf(canvas, 1, 0, end - 3, STYLE_BAR, "%s %s %s %s %s", screen->title, dot,
                      app->site->name, dot, terminal_name(app->txn, txn_actor(app->txn)->id));
    else
        canvas_text(canvas, 1, 0, end - 3, STYLE_BAR, screen->title);
    return badge;
}

const char *frame_age(const App *app)
{
    Pool *pool = txn_pool(app->txn);
    Time age = MAX(0, txn_now(app->txn) - app->status.synced_at);
    if (age < MINUTES(2))
        return pool_printf(pool, "%" PRId64 " s old", age / SECONDS(1));
    if (age < HOURS(2))
        return pool_printf(pool, "%" PRId64 " min old", age / MINUTES(1));
    return pool_printf(pool, "%" PRId64 " h old", age / HOURS(1));
}

static void draw_status(App *app, Canvas *canvas, int y)
{
    static const struct {
        const char *word;
        Style style;
    } badges[] = {
        [LINK_OFFLINE] = {"OFFLINE", STYLE_BADGE_BAD},
        [LINK_CONNECTING] = {"CONNECTING", STYLE_BADGE_WARNING},
        [LINK_CATCHING_UP] = {"SENDING", STYLE_BADGE_WARNING},
        [LINK_ONLINE] = {"ONLINE", STYLE_BADGE_GOOD},
    };
    int width = canvas->width;
    int x = canvas_printf(canvas, 0, y, width, badges[app->link].style, " %s ",
                          app->turned_away ? "SHUT OUT"
                          : app->disk_full ? "DISK FULL"
                                           : badges[app->link].word);
    if (pause_is_on(app->txn))
        x += canvas_text(canvas, x, y, width, STYLE_BADGE_BAD, " PAUSED AFTER A RESTORE ");
    bool waiting = app->status.queued && !app_is_online(app);
    x += canvas_printf(canvas, x, y, width, waiting ? STYLE_WARNING : STYLE_PLAIN,
                       "  queue %" PRId64, app->status.queued);
    x += canvas_printf(
        canvas, x, y, width, app_is_online(app) ? STYLE_DIM : STYLE_WARNING, "  %s  ",
        app->status.synced_at ? APP_TEXT(app, "data %s", frame_age(app)) : "no data yet");

    const char *inbox = APP_TEXT(
        app, app->status.inbox ? " i Inbox: %" PRId64 " to settle " : " i Inbox %" PRId64 " ",
        app->status.inbox);
    int end = frame_text_right(canvas, width, y,
                               app->status.inbox ? STYLE_BADGE_WARNING : STYLE_DIM, inbox);
    if (!guard_front(app).screen->is_dialog)
        app_button(app, (Rect){end, y, width - end, 1}, 'i');
    if (app_printer(app).needs_clerk) {
        int start = frame_text_right(canvas, end - 1, y, STYLE_BADGE_BAD, " F4 Printer ");
        app_button(app, (Rect){start, y, end - start, 1}, PRESS_F4);
        end = start;
    }
    if (app->trouble && (app->turned_away || canvas_text_width(app->trouble) < end - x))
        canvas_text(canvas, x, y, end - x - 1, app->turned_away ? STYLE_BAD : STYLE_DIM,
                    app->trouble);
}

/* The screen leaves one line for it. A longer notice covers more, until the next key. */
static void draw_notice(App *app, Canvas *canvas, int y)
{
    if (!app->notice)
        return;
    int lines =
        canvas_paragraph(canvas, (Rect){.width = canvas->width - 2}, STYLE_PLAIN, app->notice);
    lines = MIN(lines, NOTICE_LINES);
    canvas_fill(canvas, (Rect){0, y - lines + 1, canvas->width, lines}, STYLE_PLAIN, " ");
    canvas_paragraph(canvas, (Rect){1, y - lines + 1, canvas->width - 2, lines}, app->notice_style,
                     app->notice);
}

static void draw_layer(App *app, Canvas *canvas, Layer layer)
{
    g_array_set_size(app->buttons, 0);
    layer.screen->draw(app, layer.self, canvas, (Rect){0, 1, canvas->width, canvas->height - 4});
}

static void draw_window(App *app, Canvas *canvas)
{
    g_array_set_size(app->buttons, 0);
    int min_width = app->kiosk ? KIOSK_MIN_WIDTH : MIN_WIDTH;
    if (canvas->width < min_width || canvas->height < MIN_HEIGHT) {
        g_autofree char *text =
            g_strdup_printf("The window is too small: it is %dx%d, and Usher needs %dx%d.",
                            canvas->width, canvas->height, min_width, MIN_HEIGHT);
        canvas_paragraph(canvas, (Rect){0, 0, canvas->width, canvas->height}, STYLE_WARNING, text);
        return;
    }
    Layer top = guard_front(app);
    if (top.screen->is_bare) {
        top.screen->draw(app, top.self, canvas, (Rect){0, 0, canvas->width, canvas->height});
        return;
    }
    guint first = app->layers->len - 1;
    while (g_array_index(app->layers, Layer, first).screen->is_dialog)
        first--;
    bool locked = guard_is_locked(app), has_pad = top.screen != app_top(app).screen;
    Rect badge = draw_title(
        app, canvas, locked ? &pin_pad_sign_in : g_array_index(app->layers, Layer, first).screen);
    for (guint i = first; !locked && i < app->layers->len; i++)
        draw_layer(app, canvas, g_array_index(app->layers, Layer, i));
    if (has_pad)
        draw_layer(app, canvas, top);
    app_button(app, badge, GUARD_LOCK_KEY);
    draw_notice(app, canvas, canvas->height - 3);
    key_bar_draw(app, canvas, canvas->height - 2);
    draw_status(app, canvas, canvas->height - 1);
}

void frame_draw(App *app, Canvas *canvas)
{
    draw_window(app, canvas);
    if (app->kiosk)
        kiosk_view_overlay(app, canvas);
}
