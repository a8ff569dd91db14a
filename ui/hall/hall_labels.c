#include "ui/hall/hall_labels.h"

#include "ui/hall/hall_signs.h"

#include <stdlib.h>

enum { SHORTEST_CUT_TITLE = 5 };

/* What a cell is good for. A title first claims the cells over its own section, so that a long
 * neighbour cannot spread into them. */
typedef enum { CELL_FREE, CELL_CLAIMED, CELL_CROWD, CELL_TAKEN } CellUse;

typedef struct {
    HallSheet *sheet;
    const HallMap *map;
    const Plan *plan;
    int32_t cursor_row;
    uint8_t *uses;
} Labels;

static CellUse use_at(const Labels *labels, int x, int y)
{
    Rect window = labels->sheet->window;
    bool inside = canvas_rect_has((Rect){0, 0, window.width, window.height}, x, y);
    return inside ? labels->uses[y * window.width + x] : CELL_TAKEN;
}

static void mark(Labels *labels, Rect line, CellUse use)
{
    for (int x = line.x; x < line.x + line.width; x++)
        if (use_at(labels, x, line.y) < use)
            labels->uses[line.y * labels->sheet->window.width + x] = (uint8_t)use;
}

static CellUse first_use(const Labels *labels, int x, int y)
{
    Style style = canvas_cell(labels->sheet->canvas, x, y)->style;
    if (style == STYLE_CURSOR || style == STYLE_SEAT_CHOSEN || style == STYLE_STAGE)
        return CELL_TAKEN;
    if (hall_sheet_seat_at(labels->sheet, x, y) < 0)
        return CELL_FREE;
    return labels->map->level >= HALL_OVERVIEW ? CELL_CROWD : CELL_TAKEN;
}

/* The line over what is in sight of a section; without width when nothing is. */
static Rect title_line(const Labels *labels, size_t section)
{
    const HallBlock *block = &labels->map->blocks[section];
    Rect seats = hall_sheet_rect(labels->sheet, block->seats);
    return (Rect){seats.x, MAX(block->title_y - labels->sheet->window.y, 0), seats.width, 1};
}

/* The longest stretch of a line that is not taken. */
static Rect longest_gap(const Labels *labels, Rect line)
{
    Rect best = {line.x, line.y, 0, 1};
    for (int x = line.x, start = x; x < line.x + line.width; x++)
        if (use_at(labels, x, line.y) == CELL_TAKEN)
            start = x + 1;
        else if (x + 1 - start > best.width)
            best = (Rect){start, line.y, x + 1 - start, 1};
    return best;
}

static bool can_spread(const Labels *labels, int x, int y, int direction)
{
    return use_at(labels, x, y) == CELL_FREE && use_at(labels, x + direction, y) != CELL_CLAIMED;
}

static Rect spread(const Labels *labels, Rect room, int wanted)
{
    for (int before = 0; room.width < wanted && room.width > before;) {
        before = room.width;
        if (can_spread(labels, room.x + room.width, room.y, +1))
            room.width++;
        if (room.width < wanted && can_spread(labels, room.x - 1, room.y, -1)) {
            room.x--;
            room.width++;
        }
    }
    return room;
}

static bool is_free(const Labels *labels, Rect line)
{
    for (int x = line.x; x < line.x + line.width; x++)
        if (use_at(labels, x, line.y) != CELL_FREE)
            return false;
    return true;
}

/* For a block without a line for its title: beside it, or else on it, leaving some in sight. */
static Rect room_by_crowd(const Labels *labels, Rect line, int wanted)
{
    const int starts[] = {line.x - wanted - 1, line.x + line.width + 1};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (is_free(labels, (Rect){starts[i], line.y, wanted, 1}))
            return (Rect){starts[i], line.y, wanted, 1};
    Rect gap = longest_gap(labels, line);
    int width = MIN(gap.width, line.width * 2 / 3);
    return (Rect){gap.x + (gap.width - width + 1) / 2, gap.y, width, 1};
}

static Rect title_room(const Labels *labels, Rect line, int wanted)
{
    for (int x = line.x; x < line.x + line.width; x++)
        if (use_at(labels, x, line.y) == CELL_CROWD)
            return room_by_crowd(labels, line, wanted);
    return spread(labels, longest_gap(labels, line), wanted);
}

static void draw_title(Labels *labels, size_t section)
{
    Rect line = title_line(labels, section);
    if (!line.width)
        return;
    const char *name = labels->plan->sections[section].name;
    Rect room = title_room(labels, line, canvas_text_width(name));
    char word[HALL_NAME_SIZE];
    if (canvas_text_width(name) > room.width && *hall_signs_key_word(name, word))
        name = word;
    int width = canvas_text_width(name);
    if (!width || room.width < MIN(width, SHORTEST_CUT_TITLE))
        return;
    width = MIN(width, room.width);
    int x = room.x + (room.width - width) / 2;
    bool current = labels->cursor_row >= 0 &&
                   labels->plan->rows[labels->cursor_row].section == (int32_t)section;
    canvas_text(labels->sheet->canvas, x, room.y, width, current ? STYLE_ACCENT : STYLE_STRONG,
                name);
    mark(labels, (Rect){x - 1, room.y, width + 2, 1}, CELL_TAKEN);
}

static void draw_titles(Labels *labels)
{
    for (size_t i = 0; i < labels->plan->section_count; i++)
        mark(labels, title_line(labels, i), CELL_CLAIMED);
    for (size_t i = 0; i < labels->plan->section_count; i++)
        draw_title(labels, i);
}

/* Writes a row's label so that it ends before `end`, if those cells are free. */
static void draw_row_label(Labels *labels, int32_t row, Point end)
{
    char word[HALL_NAME_SIZE];
    const char *label = hall_signs_row_label(labels->plan->rows[row].label, word);
    int width = MIN(canvas_text_width(label), HALL_LABEL_WIDTH);
    Rect line = {end.x - width, end.y, width, 1};
    /* In a tight aisle, the row that matters most does without its gap. */
    if (row == labels->cursor_row && longest_gap(labels, line).width < width)
        line.x++;
    if (longest_gap(labels, line).width < width)
        return;
    canvas_text(labels->sheet->canvas, line.x, line.y, width,
                row == labels->cursor_row ? STYLE_ACCENT : STYLE_DIM, label);
    mark(labels, (Rect){line.x - 1, line.y, width + 2, 1}, CELL_TAKEN);
}

/* A label stands left of its row, or in the gutter when that end is scrolled away. A row that runs
 * down the screen has it on top. */
static void label_seat(Labels *labels, int32_t seat, bool first_on_line)
{
    const HallMap *map = labels->map;
    const HallSheet *sheet = labels->sheet;
    int32_t index = labels->plan->seats[seat].row;
    const PlanRow *row = &labels->plan->rows[index];
    Point at = hall_sheet_point(sheet, map->spots[seat]);
    Point a = hall_sheet_point(sheet, map->spots[row->first]);
    Point b = hall_sheet_point(sheet, map->spots[row->first + row->count - 1]);
    if (abs(a.y - b.y) * map->seat_width > abs(a.x - b.x)) {
        if (at.y == MIN(a.y, b.y))
            draw_row_label(labels, index, (Point){at.x + map->seat_width, at.y - 1});
    } else if (at.x == MIN(a.x, b.x)) {
        draw_row_label(labels, index, (Point){at.x - (map->seat_width == 1), at.y});
    } else if (first_on_line && MIN(a.x, b.x) < sheet->body.x) {
        draw_row_label(labels, index, (Point){sheet->body.x - 1, at.y});
    }
}

static void draw_row_labels(Labels *labels)
{
    Rect window = labels->sheet->window;
    for (int y = 0; y < window.height; y++)
        for (int x = 0, previous = -1; x < window.width; x++) {
            int32_t seat = hall_sheet_seat_at(labels->sheet, x, y);
            if (seat >= 0 && seat != previous) {
                label_seat(labels, seat, previous < 0);
                previous = seat;
            }
        }
}

void hall_labels_draw(HallSheet *sheet, const HallMap *map, const Plan *plan, int32_t cursor)
{
    int width = sheet->window.width, count = width * sheet->window.height;
    g_autofree uint8_t *uses = g_malloc0((size_t)count);
    Labels labels = {sheet, map, plan, cursor < 0 ? -1 : plan->seats[cursor].row, uses};
    for (int cell = 0; cell < count; cell++)
        uses[cell] = (uint8_t)first_use(&labels, cell % width, cell / width);
    draw_titles(&labels);
    if (map->gutter)
        draw_row_labels(&labels);
}
