#include "ui/kiosk/kiosk_view.h"

#include "ui/widgets/selection.h"

#include <string.h>

enum { WIDEST = 110, TALL = 40, NOTICE_LINES = 2, FOOT_PLACES = 3 };

int kiosk_view_tile_height(const Canvas *canvas)
{
    return canvas->height >= TALL ? 5 : 3;
}

Rect kiosk_view_take(Rect *room, int lines)
{
    Rect taken = {room->x, room->y, room->width, CLAMP(lines, 0, room->height)};
    room->y += taken.height;
    room->height -= taken.height;
    return taken;
}

void kiosk_view_say(Canvas *canvas, Rect *room, Style style, const char *text, int gap)
{
    int lines = 1;
    if (canvas_text_width(text) > room->width)
        lines = canvas_paragraph(canvas, *room, style, text);
    else if (room->height)
        frame_text_centre(canvas, *room, style, text);
    kiosk_view_take(room, lines + gap);
}

/* Each button keeps its place when others are hidden. Enter's is at the right edge, and KIOSK_YES's
 * alone in the middle. */
static void draw_foot(App *app, Canvas *canvas, Rect row)
{
    Layer top = app_top(app);
    int count = 0, index = 0, least = FOOT_PLACES;
    for (const Binding *binding = top.screen->bindings; binding->keys[0]; binding++) {
        count += binding->tile != NULL;
        least += binding->keys[0] == KIOSK_YES;
    }
    int places = MAX(count, least);
    for (const Binding *binding = top.screen->bindings; binding->keys[0]; binding++) {
        if (!binding->tile)
            continue;
        bool is_main = binding->keys[0] == PRESS_ENTER, is_yes = binding->keys[0] == KIOSK_YES;
        Rect area = is_yes ? tile_part(row, 1, FOOT_PLACES)
                           : tile_part(row, is_main ? places - 1 : index++, places);
        const char *why = binding->unavailable ? binding->unavailable(app, top.self) : NULL;
        Style style = why ? STYLE_DIM : is_main || is_yes ? STYLE_BADGE_GOOD : STYLE_KEY;
        if (!why || *why)
            tile_draw(app, canvas, area, style, binding->tile, binding->keys[0]);
    }
}

static void draw_title(App *app, Canvas *canvas, const char *title)
{
    canvas_fill(canvas, (Rect){0, 0, canvas->width, 1}, STYLE_BAR, " ");
    int end = frame_text_right(canvas, canvas->width - 1, 0, STYLE_BAR,
                               app_time(app, txn_now(app->txn), "%H:%M"));
    if (app->link == LINK_OFFLINE)
        end = frame_text_right(canvas, end - 1, 0, STYLE_BADGE_WARNING, " Offline ");
    canvas_text(canvas, 1, 0, end - 2, STYLE_BAR, title);
}

Rect kiosk_view_frame(App *app, Canvas *canvas, const char *title)
{
    int width = MIN(canvas->width - 2, WIDEST), foot = kiosk_view_tile_height(canvas);
    Rect room = {(canvas->width - width) / 2, 2, width, canvas->height - 2 - foot};
    draw_title(app, canvas, title);
    draw_foot(app, canvas, (Rect){room.x, room.y + room.height, width + 1, foot});
    int lines = canvas->height >= TALL ? NOTICE_LINES + 1 : NOTICE_LINES;
    room.height -= lines;
    if (app->notice)
        kiosk_view_say(canvas, &(Rect){room.x, room.y + room.height, width, lines},
                       app->notice_style, app->notice, 0);
    return room;
}

void kiosk_view_overlay(App *app, Canvas *canvas)
{
    Rect all = {0, 0, canvas->width, canvas->height};
    if (app->kiosk->awaited) {
        Rect room = frame_dialog(canvas, all, 30, 3, NULL);
        kiosk_view_take(&room, 1);
        kiosk_view_say(canvas, &room, STYLE_STRONG, "One moment, please", 0);
    } else if (app->kiosk->idle_left) {
        Rect room = frame_dialog(canvas, all, 40, 9, NULL);
        kiosk_view_take(&room, 1);
        kiosk_view_say(canvas, &room, STYLE_WARNING, "Are you still there?", 1);
        kiosk_view_say(
            canvas, &room, STYLE_PLAIN,
            APP_TEXT(app, "Starting over in %d s", (int)(app->kiosk->idle_left / SECONDS(1)) + 1),
            1);
        tile_draw(app, canvas, kiosk_view_take(&room, 3), STYLE_BADGE_GOOD, "I am here",
                  PRESS_ENTER);
    }
}

void kiosk_list_draw(App *app, KioskList *list, List rows,
                     KioskLine (*line_of)(App *app, const void *row), Canvas *canvas, Rect room)
{
    int height = kiosk_view_tile_height(canvas);
    list->shown = (size_t)CLAMP(room.height / height, 1, KIOSK_LIST_ROWS);
    list->first = list->first < rows.count ? list->first : 0;
    list->has_more = list->first + list->shown < rows.count;
    memset(list->ids, 0, sizeof list->ids);
    room.width++;
    for (size_t i = 0; i < list->shown && list->first + i < rows.count; i++) {
        const Row *row = rows.items[list->first + i];
        KioskLine line = line_of(app, row);
        Style style = line.is_dim ? STYLE_DIM : STYLE_KEY;
        Rect area = kiosk_view_take(&room, height);
        tile_draw(app, canvas, area, style, "", '1' + (gunichar)i);
        int y = area.y + height / 2;
        int end = frame_text_right(canvas, area.x + area.width - 3, y, style, line.right);
        canvas_text(canvas, area.x + 2, y, end - area.x - 4, style, line.left);
        list->ids[i] = row->id;
    }
}

Id kiosk_list_chosen(const KioskList *list, Press press)
{
    return list->ids[press.key - '1'];
}

void kiosk_list_turn(App *app G_GNUC_UNUSED, void *self, Press press)
{
    KioskList *list = self;
    bool goes_back = selection_goes_up(press);
    list->first =
        goes_back ? list->first - MIN(list->first, list->shown) : list->first + list->shown;
}

const char *kiosk_list_at_start(App *app G_GNUC_UNUSED, void *self)
{
    return ((const KioskList *)self)->first ? NULL : KIOSK_HIDDEN;
}

const char *kiosk_list_at_end(App *app G_GNUC_UNUSED, void *self)
{
    return ((const KioskList *)self)->has_more ? NULL : KIOSK_HIDDEN;
}
