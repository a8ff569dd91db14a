#include "ui/hall/hall_sheet.h"

#include "ui/hall/hall_signs.h"

#include <string.h>

/* A smaller window has no cells to spare for labels. */
enum { ROOMY_WIDTH = 30, ROOMY_HEIGHT = 5 };

Point hall_sheet_point(const HallSheet *sheet, Point spot)
{
    return (Point){spot.x - sheet->window.x, spot.y - sheet->window.y};
}

Rect hall_sheet_rect(const HallSheet *sheet, Rect rect)
{
    rect.x -= sheet->window.x;
    rect.y -= sheet->window.y;
    return canvas_rect_overlap(rect, sheet->body);
}

int32_t hall_sheet_seat_at(const HallSheet *sheet, int x, int y)
{
    return canvas_rect_has(sheet->body, x, y) ? sheet->seats[y * sheet->window.width + x] : -1;
}

static void draw_stage(HallSheet *sheet, const HallMap *map, const char *label)
{
    Rect stage = hall_sheet_rect(sheet, map->stage);
    if (!stage.width)
        return;
    Canvas *canvas = sheet->canvas;
    canvas_fill(canvas, stage, STYLE_STAGE, canvas_sign(canvas, "━", "="));
    if (stage.height > 1) {
        Point corner = hall_sheet_point(sheet, (Point){map->stage.x, map->stage.y});
        canvas_box(canvas, (Rect){corner.x, corner.y, map->stage.width, map->stage.height},
                   STYLE_STAGE, NULL);
        canvas_fill(canvas, (Rect){0, 0, sheet->body.x, canvas->height}, STYLE_PLAIN, " ");
        canvas_fill(canvas, (Rect){0, 0, canvas->width, sheet->body.y}, STYLE_PLAIN, " ");
    }
    int width = canvas_text_width(label) + 2;
    if (*label && width <= stage.width)
        canvas_printf(canvas, stage.x + (stage.width - width) / 2, stage.y + (stage.height - 1) / 2,
                      width, STYLE_STAGE, " %s ", label);
}

static void draw_sign(Canvas *canvas, int x, int y, const HallSign *sign, Style style)
{
    canvas_text(canvas, x, y, 1, style, canvas_sign(canvas, sign->unicode, sign->ascii));
}

/* A free seat is its number and a sold one its sign, so that they differ at a glance. */
static void draw_number(Canvas *canvas, Rect cells, const char *number, uint8_t paint, Style style)
{
    number = paint == SEAT_SOLD ? "" : hall_signs_number(number);
    int width = MIN(canvas_text_width(number), cells.width - 1), x = cells.x + cells.width - width;
    canvas_text(canvas, x, cells.y, width, style, number);
    if (paint != SEAT_FREE || !width)
        draw_sign(canvas, x - 1, cells.y, hall_signs_seat(paint), style);
}

static void draw_seat(Canvas *canvas, const HallMap *map, Point at, const PlanSeat *seat,
                      uint8_t paint, Style style)
{
    if (map->level == HALL_NUMBERS)
        draw_number(canvas, (Rect){at.x + 1, at.y, map->seat_width - 1, 1}, seat->number, paint,
                    style);
    else
        draw_sign(canvas, at.x + map->seat_width - 1, at.y, hall_signs_seat(paint), style);
}

static bool shows_whole(const HallSheet *sheet, Point at, int width)
{
    return canvas_rect_has(sheet->body, at.x, at.y) && at.x + width <= sheet->window.width;
}

static void draw_seats(HallSheet *sheet, const HallMap *map, const Plan *plan, const uint8_t *paint)
{
    for (size_t i = 0; i < plan->seat_count; i++) {
        Point at = hall_sheet_point(sheet, map->spots[i]);
        if (!shows_whole(sheet, at, map->seat_width))
            continue;
        for (int x = at.x; x < at.x + map->seat_width; x++)
            sheet->seats[at.y * sheet->window.width + x] = (int32_t)i;
        draw_seat(sheet->canvas, map, at, &plan->seats[i], paint[i],
                  hall_signs_seat(paint[i])->style);
    }
}

static void draw_crowds(HallSheet *sheet, const HallMap *map, const Plan *plan,
                        const uint8_t *paint)
{
    int width = sheet->window.width, count = width * sheet->window.height;
    g_autofree HallTally *tallies = g_new0(HallTally, (size_t)count);
    for (size_t i = 0; i < plan->seat_count; i++) {
        Point at = hall_sheet_point(sheet, map->spots[i]);
        if (!shows_whole(sheet, at, 1))
            continue;
        g_assert(paint[i] < HALL_PAINTS);
        int cell = at.y * width + at.x;
        tallies[cell].seats[paint[i]]++;
        /* A click on the cell should lead to a seat that can be had. */
        if (sheet->seats[cell] < 0 || paint[i] == SEAT_FREE ||
            (paint[i] >= SEAT_OURS && paint[i] != HALL_HOUSE))
            sheet->seats[cell] = (int32_t)i;
    }
    for (int cell = 0; cell < count; cell++)
        if (sheet->seats[cell] >= 0) {
            const HallSign *sign = hall_signs_crowd(&tallies[cell]);
            draw_sign(sheet->canvas, cell % width, cell / width, sign, sign->style);
        }
}

static void draw_cursor(HallSheet *sheet, const HallMap *map, const Plan *plan, int32_t seat,
                        uint8_t paint)
{
    Canvas *canvas = sheet->canvas;
    Point at = hall_sheet_point(sheet, map->spots[seat]);
    if (map->level >= HALL_OVERVIEW) {
        /* A shade in reverse video would only look like another shade. */
        bool chosen = canvas_cell(canvas, at.x, at.y)->style == STYLE_SEAT_CHOSEN;
        static const HallSign mark = {.unicode = "◎", .ascii = "@"};
        draw_sign(canvas, at.x, at.y, chosen ? hall_signs_seat(HALL_CHOSEN) : &mark, STYLE_CURSOR);
        return;
    }
    if (map->seat_width > 1)
        canvas_printf(canvas, at.x, at.y, map->seat_width + 1, STYLE_CURSOR, "[%*s]",
                      map->seat_width - 1, "");
    draw_seat(canvas, map, at, &plan->seats[seat], paint, STYLE_CURSOR);
}

static Rect body_of(const HallMap *map, Rect window)
{
    int left = window.x > 0 && window.width >= ROOMY_WIDTH ? map->gutter : 0;
    int top = window.y > 0 && window.height >= ROOMY_HEIGHT;
    return (Rect){left, top, window.width - left, window.height - top};
}

HallSheet *hall_sheet_new(const HallMap *map, const Plan *plan, const uint8_t *paint, Rect window,
                          int32_t cursor, bool ascii)
{
    size_t count = (size_t)window.width * (size_t)window.height;
    HallSheet *sheet = g_new(HallSheet, 1);
    *sheet = (HallSheet){
        .canvas = canvas_new(window.width, window.height, ascii),
        .window = window,
        .body = body_of(map, window),
        .seats = g_new(int32_t, count),
    };
    memset(sheet->seats, -1, count * sizeof *sheet->seats);
    draw_stage(sheet, map, plan->stage_label);
    if (map->level < HALL_OVERVIEW)
        draw_seats(sheet, map, plan, paint);
    else
        draw_crowds(sheet, map, plan, paint);
    if (cursor >= 0)
        draw_cursor(sheet, map, plan, cursor, paint[cursor]);
    return sheet;
}

void hall_sheet_free(HallSheet *sheet)
{
    if (!sheet)
        return;
    canvas_free(sheet->canvas);
    g_free(sheet->seats);
    g_free(sheet);
}
