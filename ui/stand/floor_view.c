#include "ui/stand/floor_view.h"

#include "sync/prediction.h"
#include "ui/frame.h"
#include "ui/stand/party_text.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { NARROWEST = 9, WIDEST = 22, LOWEST = 3, HIGHEST = 7, PAN_HEIGHT = 2 };

typedef struct {
    int columns, lines, labels; /* labels: the lines in which a section opens */
} Extent;

int floor_view_find_pick(const GArray *picked, Id table)
{
    for (guint i = 0; picked && i < picked->len; i++)
        if (id_equal(g_array_index(picked, Id, i), table))
            return (int)i;
    return -1;
}

static const BoardTable *table_at(const Board *board, size_t index)
{
    return board->tables.items[index];
}

/* Where the line of the grid ends that starts at this table. */
static size_t line_end(const Board *board, size_t first, bool *has_label)
{
    size_t end = first;
    *has_label = false;
    for (; end < board->tables.count &&
           table_at(board, end)->table.y == table_at(board, first)->table.y;
         end++)
        *has_label |= table_at(board, end)->opens_section;
    return end;
}

static void draw_table(App *app, Canvas *canvas, Rect box, const BoardTable *spot, Style mark)
{
    static const struct {
        const char *word;
        Style style;
    } looks[] = {
        [DINING_ANY] = {"", STYLE_DIM},
        [DINING_FREE] = {"free", STYLE_TABLE_FREE},
        [DINING_OCCUPIED] = {"", STYLE_DIM},
        [DINING_CLEANING] = {"cleanup", STYLE_TABLE_CLEANING},
        [DINING_BLOCKED] = {"blocked", STYLE_DIM},
    };
    const DiningTable *table = &spot->table;
    const char *text = looks[table->state].word, *foot = "";
    Style style = looks[table->state].style;
    Time since = table->since;
    if (spot->party && table->state == DINING_OCCUPIED) {
        text = spot->party->name;
        since = spot->party->seated_at;
    } else if (spot->party) {
        text = spot->party->name;
        foot = "kept";
        style = STYLE_TABLE_KEPT;
    } else if (spot->suggested) {
        text = APP_TEXT(app, "%s%s", canvas_sign(canvas, "→", ">"),
                        spot->suggested->standing.party.name);
        foot = "free";
    }
    if (table->state == DINING_OCCUPIED || table->state == DINING_CLEANING)
        foot = party_text_span(app, txn_now(app->txn) - since);

    int inner = box.width - 2, right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    Style ink = mark ? mark : table->state == DINING_OCCUPIED ? STYLE_PLAIN : style;
    canvas_box(canvas, box, mark ? theme_look(mark)->edge : style, NULL);
    canvas_fill(canvas, (Rect){box.x + 1, box.y + 1, inner, box.height - 2}, ink, " ");
    int end = frame_text_right(canvas, right, box.y, style,
                               APP_TEXT(app, "%" PRId64 "p", table->capacity));
    canvas_text(canvas, box.x + 1, box.y, end - box.x - 2, STYLE_STRONG, table->name);
    int y = box.y + (box.height - 1) / 2;
    canvas_text(canvas, box.x + 1 + MAX(0, inner - canvas_text_width(text)) / 2, y, inner, ink,
                text);
    if (spot->party && y + 1 < bottom) {
        const char *size =
            APP_TEXT(app, "%s%" PRId64, canvas_sign(canvas, "×", "x"), spot->party->size);
        canvas_text(canvas, box.x + 1 + (inner - canvas_text_width(size)) / 2, y + 1, inner,
                    mark ? mark : STYLE_DIM, size);
    }
    frame_text_right(canvas, right, bottom, style, foot);
    if (prediction_touches(app->txn, &dining_table, table->row.id))
        canvas_text(canvas, box.x + 1, bottom, 1, STYLE_WARNING, "?");
    if (mark == STYLE_BADGE_GOOD)
        canvas_text(canvas, box.x, y, 1, mark, canvas_sign(canvas, "✓", "*"));
    app_button_for(app, box, PRESS_TABLE, table->row.id);
}

/* Also gives the line of the cursor. */
static Extent measure(const FloorView *view, const Board *board, int *cursor_line)
{
    Extent extent = {0};
    bool has_label;
    for (size_t first = 0, end; first < board->tables.count; first = end, extent.lines++) {
        end = line_end(board, first, &has_label);
        extent.labels += has_label;
        extent.columns = MAX(extent.columns, (int)table_at(board, end - 1)->table.x + 1);
        if (first <= view->cursor.index)
            *cursor_line = extent.lines;
    }
    return extent;
}

static void draw_panning(App *app, const FloorView *view, Extent extent, Canvas *canvas)
{
    static const char *const arrows[][2] = {{"◀", "<"}, {"▲", "^"}, {"▼", "v"}, {"▶", ">"}};
    Rect sight = view->sight, foot = view->area;
    bool more[] = {sight.x > 0, sight.y > 0, sight.y + sight.height < extent.lines,
                   sight.x + sight.width < extent.columns};
    foot.y += foot.height - PAN_HEIGHT;
    foot.height = PAN_HEIGHT;
    for (int i = 0; i < 4; i++)
        tile_draw(app, canvas, tile_part(foot, i, 4), more[i] ? STYLE_KEY : STYLE_DIM,
                  canvas_sign(canvas, arrows[i][0], arrows[i][1]), PRESS_PAN_LEFT + (gunichar)i);
}

/* Settles what is in sight, and returns the size of a place. */
static Rect lay_out(App *app, FloorView *view, const Board *board, Canvas *canvas)
{
    const BoardTable *cursor = selection_find(&view->cursor, board->tables);
    int cursor_line = 0;
    Extent extent = measure(view, board, &cursor_line);
    Rect area = view->area, *sight = &view->sight;
    Rect cell = {.width = CLAMP(area.width / MAX(extent.columns, 1), NARROWEST, WIDEST)};
    cell.height = CLAMP((area.height - extent.labels) / MAX(extent.lines, 1), LOWEST,
                        CLAMP(cell.width / 3, LOWEST, HIGHEST));
    bool scrolls = extent.columns * cell.width > area.width ||
                   extent.lines * cell.height + extent.labels > area.height;
    int room = area.height - (scrolls ? PAN_HEIGHT : 0);
    sight->width = area.width / cell.width;
    sight->height = MAX(1, MAX((room - extent.labels) / cell.height, room / (cell.height + 1)));
    sight->x = selection_scroll(sight->x, sight->width, extent.columns,
                                view->follows_cursor ? (int)cursor->table.x : -1);
    sight->y = selection_scroll(sight->y, sight->height, extent.lines,
                                view->follows_cursor ? cursor_line : -1);
    if (scrolls)
        draw_panning(app, view, extent, canvas);
    return cell;
}

void floor_view_draw(App *app, FloorView *view, const Board *board, Canvas *canvas, bool has_focus,
                     const GArray *picked)
{
    if (!board->tables.count)
        return;
    Rect box = lay_out(app, view, board, canvas), sight = view->sight;
    int step = box.width, right = view->area.x + view->area.width;
    box.width -= step > NARROWEST + 1;
    box.y = view->area.y;
    bool has_label;
    size_t first = 0;
    for (int line = 0; first < board->tables.count && line < sight.y + sight.height; line++) {
        size_t end = line_end(board, first, &has_label);
        box.y += line >= sight.y && has_label;
        for (size_t i = first; line >= sight.y && i < end; i++) {
            const BoardTable *spot = table_at(board, i);
            int column = (int)spot->table.x - sight.x;
            if (column < 0 || column >= sight.width)
                continue;
            box.x = view->area.x + column * step;
            bool is_cursor = has_focus && i == view->cursor.index;
            if (spot->opens_section)
                canvas_printf(canvas, box.x, box.y - 1, right - box.x, STYLE_ACCENT, " %s ",
                              spot->table.section ? spot->table.section : "Other tables");
            draw_table(app, canvas, box, spot,
                       floor_view_find_pick(picked, spot->table.row.id) >= 0 ? STYLE_BADGE_GOOD
                       : is_cursor                                           ? STYLE_SELECTED
                                                                             : STYLE_PLAIN);
        }
        box.y += line >= sight.y ? box.height : 0;
        first = end;
    }
}

/* The nearest table in a direction; one straight ahead beats a nearer one to the side. */
static bool step_cursor(FloorView *view, const Board *board, int dx, int dy)
{
    const DiningTable *from = selection_find(&view->cursor, board->tables);
    int64_t least = INT64_MAX;
    for (size_t i = 0; from && i < board->tables.count; i++) {
        const DiningTable *to = board->tables.items[i];
        int64_t ahead = (to->x - from->x) * dx + (to->y - from->y) * dy;
        int64_t aside = ABS((to->x - from->x) * dy + (to->y - from->y) * dx);
        if (ahead > 0 && ahead + 3 * aside < least) {
            least = ahead + 3 * aside;
            selection_choose(&view->cursor, board->tables, i);
        }
    }
    return least < INT64_MAX;
}

bool floor_view_move(FloorView *view, const Board *board, Press press)
{
    gunichar key = press.key;
    int dx = (key == PRESS_RIGHT || key == PRESS_PAN_RIGHT) -
             (key == PRESS_LEFT || key == PRESS_PAN_LEFT);
    int dy = dx ? 0
             : key == PRESS_UP || key == PRESS_PAN_UP || key == PRESS_WHEEL_UP ||
                     key == PRESS_PAGE_UP || key == PRESS_HOME
                 ? -1
                 : 1;
    view->follows_cursor = key >= PRESS_UP && key <= PRESS_RIGHT;
    if (view->follows_cursor)
        return step_cursor(view, board, dx, dy);
    bool is_wheel = key == PRESS_WHEEL_UP || key == PRESS_WHEEL_DOWN;
    view->sight.x += dx * MAX(1, view->sight.width - 1);
    view->sight.y += dy * (is_wheel ? 1 : MAX(1, view->sight.height - 1));
    return true;
}
