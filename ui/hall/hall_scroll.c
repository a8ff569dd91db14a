#include "ui/hall/hall_scroll.h"

enum { MARGIN_SEATS = 2, MARGIN_LINES = 2, SHORTEST_BAR = 3 };

typedef struct {
    const char *back[2], *on[2], *track[2], *thumb[2]; /* Unicode and ASCII */
} BarSigns;

static const BarSigns upright = {{"▲", "^"}, {"▼", "v"}, {"│", ":"}, {"┃", "|"}};
static const BarSigns level = {{"◄", "<"}, {"►", ">"}, {"─", "-"}, {"━", "="}};

/* The area without the bars. One bar can make the other necessary. */
static Size inner_size(const HallMap *map, Rect area)
{
    Size inner = {area.width, area.height};
    if (area.width < SHORTEST_BAR || area.height < SHORTEST_BAR)
        return inner;
    for (int pass = 0; pass < 2; pass++) {
        inner.width = area.width - (map->size.height > inner.height);
        inner.height = area.height - (map->size.width > inner.width);
    }
    return inner;
}

Rect hall_scroll_frame(const HallMap *map, Rect area)
{
    Size inner = inner_size(map, area);
    int width = MIN(map->size.width, inner.width), height = MIN(map->size.height, inner.height);
    return (Rect){area.x + (inner.width - width) / 2, area.y + (inner.height - height) / 2, width,
                  height};
}

static int follow(int start, int length, int total, int spot, int margin)
{
    margin = MIN(margin, (length - 1) / 2);
    if (spot < start - margin || spot >= start + length + margin)
        start = spot - length / 2;
    start = CLAMP(start, spot + margin + 1 - length, spot - margin);
    return CLAMP(start, 0, total - length);
}

Rect hall_scroll_follow(const HallMap *map, Rect window, Point spot)
{
    window.x = follow(window.x, window.width, map->size.width, spot.x + map->seat_width / 2,
                      map->gutter + MARGIN_SEATS * map->seat_width);
    window.y = follow(window.y, window.height, map->size.height, spot.y, MARGIN_LINES);
    return window;
}

/* An arrow shows only at an end where more lies. */
static void draw_bar(Canvas *canvas, Rect bar, const BarSigns *signs, int start, int shown,
                     int total)
{
    int length = MAX(bar.width, bar.height), track = length - 2;
    int thumb = MAX((int)((int64_t)track * shown / total), 1);
    int first = 1 + (int)((int64_t)(track - thumb) * start / (total - shown));
    for (int i = 0; i < length; i++) {
        const char *const *sign = i >= first && i < first + thumb ? signs->thumb : signs->track;
        Style style = sign == signs->thumb ? STYLE_PLAIN : STYLE_DIM;
        if (i == 0 ? start > 0 : i == length - 1 && start + shown < total) {
            sign = i ? signs->on : signs->back;
            style = STYLE_ACCENT;
        }
        canvas_text(canvas, bar.x + MIN(i, bar.width - 1), bar.y + MIN(i, bar.height - 1), 1, style,
                    canvas_sign(canvas, sign[0], sign[1]));
    }
}

void hall_scroll_draw_bars(const HallMap *map, Rect window, Canvas *canvas, Rect area)
{
    Size inner = inner_size(map, area);
    if (inner.width < area.width)
        draw_bar(canvas, (Rect){area.x + inner.width, area.y, 1, inner.height}, &upright, window.y,
                 window.height, map->size.height);
    if (inner.height < area.height)
        draw_bar(canvas, (Rect){area.x, area.y + inner.height, inner.width, 1}, &level, window.x,
                 window.width, map->size.width);
}
