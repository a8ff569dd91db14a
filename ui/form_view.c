#include "ui/form_view.h"

#include "base/text.h"
#include "ui/frame.h"
#include "ui/party_text.h"
#include "ui/tile.h"

#include <inttypes.h>

enum { SIZE_TILES = 8, FORM_ROWS = 5, LABEL_WIDTH = 7, WISH_WIDTH = 11 };

static const char *const labels[BLANKS] = {"Name", "Phone", "Size", "Wish", "Notes", "Buzzer"};

size_t form_view_wish(const Form *self, List wishes)
{
    for (size_t i = 0; i < wishes.count; i++)
        if (g_ascii_strcasecmp(wishes.items[i], self->lines[WISH].text) == 0)
            return i + 1;
    return 0;
}

/* Returns the room beside it. */
static Rect draw_label(const Form *self, Canvas *canvas, Rect row, Blank blank)
{
    canvas_text(canvas, row.x, row.y + row.height - 2, LABEL_WIDTH,
                self->focus == blank ? STYLE_SELECTED : STYLE_DIM, labels[blank]);
    return (Rect){row.x + LABEL_WIDTH, row.y, row.width - LABEL_WIDTH, row.height};
}

static void draw_text(App *app, const Form *self, Canvas *canvas, Rect row, Blank blank)
{
    Rect room = draw_label(self, canvas, row, blank);
    int y = row.y + row.height - 2, width = room.width - 2;
    bool focused = self->focus == blank;
    if (focused)
        line_draw(&self->lines[blank], canvas, room.x, y, width);
    else
        canvas_text(canvas, room.x, y, width, STYLE_STRONG, self->lines[blank].text);
    canvas_fill(canvas, (Rect){room.x, y + 1, width, 1}, focused ? STYLE_ACCENT : STYLE_DIM,
                focused ? canvas_sign(canvas, "━", "=") : canvas_sign(canvas, "─", "-"));
    app_button(app, row, PRESS_BLANK + blank);
}

static void draw_choice(App *app, Canvas *canvas, Rect area, const char *text, bool chosen,
                        gunichar key)
{
    tile_draw(app, canvas, area, chosen ? STYLE_SELECTED : STYLE_KEY,
              chosen ? APP_TEXT(app, "[%s]", text) : text, key);
}

/* The last tile shows a size that has none of its own. */
static void draw_sizes(App *app, const Form *self, Canvas *canvas, Rect row)
{
    for (int i = 0; i < SIZE_TILES; i++) {
        int64_t size = i + 1 < SIZE_TILES ? i + 1 : MAX(self->size, SIZE_TILES);
        draw_choice(app, canvas, tile_part(row, i, SIZE_TILES + 2), APP_TEXT(app, "%" PRId64, size),
                    size == self->size, PRESS_SIZE + (gunichar)size);
    }
    tile_draw(app, canvas, tile_part(row, SIZE_TILES, SIZE_TILES + 2), STYLE_KEY, "less",
              PRESS_SIZE + (gunichar)self->size - 1);
    tile_draw(app, canvas, tile_part(row, SIZE_TILES + 1, SIZE_TILES + 2), STYLE_KEY, "more",
              PRESS_SIZE + (gunichar)MIN(self->size + 1, PARTY_MAX_SIZE));
}

/* When they do not all fit, the last tile goes on to the next few. */
static void draw_wishes(App *app, const Form *self, Canvas *canvas, Rect row, List wishes)
{
    int count = (int)wishes.count + 1, chosen = (int)form_view_wish(self, wishes);
    int places = MAX(row.width / WISH_WIDTH, 2), shown = count > places ? places - 1 : places;
    int first = chosen / shown * shown, end = MIN(first + shown, count);
    for (int i = first; i < end; i++)
        draw_choice(app, canvas, tile_part(row, i - first, places),
                    i                                      ? wishes.items[i - 1]
                    : self->lines[WISH].text[0] && !chosen ? self->lines[WISH].text
                                                           : "Anywhere",
                    i == chosen, PRESS_WISH + (gunichar)i);
    if (count > places)
        tile_draw(app, canvas, tile_part(row, shown, places), STYLE_KEY, "others",
                  PRESS_WISH + (gunichar)end);
}

static void draw_quote(App *app, Form *self, Canvas *canvas, Rect row)
{
    const Board *board = host_board(app, self->host);
    if (self->quoted_board != board->made_at)
        self->quote = estimate_newcomer(app->txn, self->size, text_or_null(self->lines[WISH].text));
    self->quoted_board = board->made_at;
    int y = row.y + row.height - 2;
    canvas_text(canvas, row.x, y, LABEL_WIDTH, STYLE_DIM, "Quote");
    canvas_text(canvas, row.x + LABEL_WIDTH, y, row.width - LABEL_WIDTH,
                self->quote.minutes == INT_NONE ? STYLE_BAD : STYLE_GOOD,
                party_text_wait(app, self->quote, PROBLEM_NONE));
}

void form_view_draw(App *app, Form *self, Canvas *canvas, Rect area, const Binding *bindings)
{
    int unit = tile_height(area);
    Rect inside =
        frame_dialog(canvas, area, KEYBOARD_WIDTH(unit), (FORM_ROWS + KEYBOARD_ROWS) * unit,
                     id_is_none(self->party) ? "Add a party" : "Edit the party");
    Rect row = {inside.x - 1, inside.y, inside.width + 3, unit};
    draw_text(app, self, canvas, tile_part(row, 0, 2), NAME);
    draw_text(app, self, canvas, tile_part(row, 1, 2), PHONE);
    row.y += unit;
    draw_sizes(app, self, canvas, draw_label(self, canvas, row, SIZE));
    row.y += unit;
    draw_wishes(app, self, canvas, draw_label(self, canvas, row, WISH),
                host_board(app, self->host)->wishes);
    row.y += unit;
    draw_text(app, self, canvas, tile_part(row, 0, 2), NOTES);
    draw_text(app, self, canvas, tile_part(row, 1, 2), PAGER);
    row.y += unit;
    const char *name = self->lines[NAME].text;
    keyboard_draw(app, &self->keyboard, canvas,
                  (Rect){row.x, row.y, row.width - 1, KEYBOARD_ROWS * unit},
                  self->focus == NAME && (!name[0] || g_str_has_suffix(name, " ")));
    row.y += KEYBOARD_ROWS * unit;
    if (id_is_none(self->party))
        draw_quote(app, self, canvas, tile_part(row, 0, 2));
    tile_grid(app, canvas, tile_part(row, 1, 2), 0, bindings, self);
}
