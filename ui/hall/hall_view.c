#include "ui/hall/hall_view.h"

#include "ui/hall/hall_labels.h"
#include "ui/hall/hall_move.h"
#include "ui/hall/hall_scroll.h"
#include "ui/hall/hall_signs.h"

enum {
    SCROLLED_SEATS = 5000, /* a larger hall opens as an overview */
    TEXT_MAX_LINES = 2000,
    NO_AIM = -1,
};

struct HallView {
    HallShape shape;
    Size room; /* of the last draw */
    int level;
    bool level_picked;
    int32_t cursor;
    int aim;          /* the column that steps up and down return to after a short row */
    Point anchor;     /* where in the room the cursor was drawn, and stays through a zoom */
    HallMap *map;     /* NULL until needed after a change of level or room */
    bool map_drawn;   /* whether `sheet` is a part of `map` */
    HallSheet *sheet; /* as last drawn, or NULL */
    Rect frame;       /* where on the canvas that was */
};

HallView *hall_view_new(const Plan *plan)
{
    HallView *view = g_new(HallView, 1);
    *view = (HallView){
        .shape = hall_map_shape(plan),
        .room = {80, 17},
        .level = HALL_WIDE,
        .cursor = hall_move_nearest(plan, plan->stage, -1),
        .aim = NO_AIM,
    };
    return view;
}

void hall_view_free(HallView *view)
{
    if (!view)
        return;
    hall_map_free(view->map);
    hall_sheet_free(view->sheet);
    g_free(view);
}

static void set_level(HallView *view, int level)
{
    view->level = level;
    view->level_picked = true;
    view->aim = NO_AIM;
    view->map_drawn = false;
    hall_map_free(g_steal_pointer(&view->map));
}

static const HallMap *current_map(HallView *view, const Plan *plan)
{
    if (!view->map)
        view->map = hall_map_new(plan, &view->shape, view->level, view->room);
    return view->map;
}

static int closest_level_that_fits(const HallShape *shape, Size room)
{
    int level = HALL_NUMBERS, last = hall_map_last_level(shape, room);
    while (level < last && !hall_map_fits(shape, level, room))
        level++;
    return level;
}

static int first_level(const HallShape *shape, const Plan *plan, Size room)
{
    int level = closest_level_that_fits(shape, room);
    if (level < HALL_OVERVIEW || plan->seat_count > SCROLLED_SEATS)
        return level;
    Size column = {room.width - 1, shape->grid.height};
    return hall_map_fits(shape, HALL_WIDE, column) ? HALL_WIDE : HALL_NARROW;
}

/* An overview of the whole hall stays one. */
static void set_room(HallView *view, const Plan *plan, Size room)
{
    bool whole =
        hall_view_is_overview(view) && view->level == hall_map_last_level(&view->shape, view->room);
    int last = hall_map_last_level(&view->shape, room);
    view->room = room;
    if (!view->level_picked)
        set_level(view, first_level(&view->shape, plan, room));
    else
        set_level(view, whole ? last : MIN(view->level, last));
}

static HallSheet *draw_sheet(const HallMap *map, const Plan *plan, const uint8_t *paint,
                             Rect window, int32_t cursor, bool ascii)
{
    HallSheet *sheet = hall_sheet_new(map, plan, paint, window, cursor, ascii);
    hall_labels_draw(sheet, map, plan, cursor);
    return sheet;
}

static Rect next_window(const HallView *view, Rect area)
{
    Point spot = view->map->spots[view->cursor];
    Rect window = view->frame;
    if (view->map_drawn) {
        window = view->sheet->window;
    } else if (view->sheet) {
        window.x += spot.x - area.x - view->anchor.x;
        window.y += spot.y - area.y - view->anchor.y;
    } else {
        window.x = spot.x - window.width / 2;
        window.y = 0;
    }
    return hall_scroll_follow(view->map, window, spot);
}

void hall_view_draw(HallView *view, const Plan *plan, const uint8_t *paint, Canvas *canvas,
                    Rect area)
{
    if (area.width <= 0 || area.height <= 0) {
        view->frame = (Rect){0};
        return;
    }
    if (!view->level_picked || area.width != view->room.width || area.height != view->room.height)
        set_room(view, plan, (Size){area.width, area.height});
    const HallMap *map = current_map(view, plan);
    view->frame = hall_scroll_frame(map, area);
    Rect window = next_window(view, area);
    hall_sheet_free(view->sheet);
    view->sheet = draw_sheet(map, plan, paint, window, view->cursor, canvas->ascii);
    view->map_drawn = true;
    Point at = hall_sheet_point(view->sheet, map->spots[view->cursor]);
    view->anchor = (Point){view->frame.x - area.x + at.x, view->frame.y - area.y + at.y};

    canvas_fill(canvas, area, STYLE_PLAIN, " ");
    canvas_paste(canvas, view->frame.x, view->frame.y, view->sheet->canvas);
    hall_scroll_draw_bars(map, window, canvas, area);
}

void hall_view_draw_legend(const HallView *view, Canvas *canvas, Rect area)
{
    hall_signs_legend(view->level, canvas, area);
}

char *hall_view_text(const Plan *plan, const uint8_t *paint, int width, bool ascii)
{
    HallShape shape = hall_map_shape(plan);
    Size room = {MAX(width, 1), TEXT_MAX_LINES};
    /* Squeezed sideways alone, a hall would be drawn far too tall. */
    if (shape.grid.width > room.width)
        room.height = CLAMP((int)((int64_t)shape.grid.height * room.width / shape.grid.width), 2,
                            TEXT_MAX_LINES);
    int level = closest_level_that_fits(&shape, room);
    g_autoptr(HallMap) map = hall_map_new(plan, &shape, level, room);
    Rect all = {0, 0, map->size.width, map->size.height};
    g_autoptr(HallSheet) sheet = draw_sheet(map, plan, paint, all, -1, ascii);

    Rect legend = {0, all.height + 1, room.width, 0};
    legend.height = hall_signs_legend(level, sheet->canvas, legend);
    Rect special = {0, legend.y + legend.height, room.width, 0};
    special.height = hall_signs_special_legend(paint, plan->seat_count, sheet->canvas, special);
    g_autoptr(Canvas) page = canvas_new(room.width, special.y + special.height, ascii);
    hall_signs_special_legend(paint, plan->seat_count, page, special);
    canvas_paste(page, 0, 0, sheet->canvas);
    hall_signs_legend(level, page, legend);
    return canvas_to_text(page);
}

int32_t hall_view_cursor(const HallView *view)
{
    return view->cursor;
}

void hall_view_go_to(HallView *view, int32_t seat)
{
    if (seat < 0 || seat >= view->shape.seat_count)
        return;
    view->cursor = seat;
    view->aim = NO_AIM;
}

/* Returns whether the cursor moved. */
static bool step(HallView *view, const Plan *plan, int dx, int dy)
{
    const HallMap *map = current_map(view, plan);
    int32_t from = view->cursor;
    if (dx) {
        hall_view_go_to(view, hall_move_across(map, plan, from, dx));
    } else {
        if (view->aim == NO_AIM)
            view->aim = map->spots[from].x;
        view->cursor = hall_move_down(map, plan, from, dy, view->aim);
    }
    return view->cursor != from;
}

void hall_view_move(HallView *view, const Plan *plan, int dx, int dy)
{
    int across = dx > 0 ? 1 : -1, down = dy > 0 ? 1 : -1;
    while (dx && step(view, plan, across, 0))
        dx -= across;
    while (dy && step(view, plan, 0, down))
        dy -= down;
}

void hall_view_next_section(HallView *view, const Plan *plan, int direction)
{
    int32_t count = (int32_t)plan->section_count;
    int32_t section = hall_map_section(plan, view->cursor);
    section = (section + direction + count) % count;
    hall_view_go_to(view, hall_move_nearest(plan, plan->sections[section].box, section));
}

bool hall_view_zoom(HallView *view, int direction)
{
    int level = view->level - direction;
    if (level < HALL_NUMBERS || level > hall_map_last_level(&view->shape, view->room))
        return false;
    set_level(view, level);
    return true;
}

bool hall_view_is_overview(const HallView *view)
{
    return view->level >= HALL_OVERVIEW;
}

int32_t hall_view_seat_at(const HallView *view, int x, int y)
{
    if (!canvas_rect_has(view->frame, x, y))
        return -1;
    return hall_sheet_seat_at(view->sheet, x - view->frame.x, y - view->frame.y);
}
