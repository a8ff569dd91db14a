/* Drawing a report's lines. Names are cut to fit, and figures never are: where they do not all fit,
 * the last columns are left out. */
#include "ui/frame.h"
#include "ui/till/books.h"

enum { DETAIL_LINES = 2, GAP = 2, LEAST_TEXT = 12, FAIR_TEXT = 30, LEAST_BAR = 20, FAIR_BAR = 40 };

static int width_of(const int *widths, int gap)
{
    int all = -gap;
    for (int i = 0; i < BOOK_COLUMNS; i++)
        all += widths[i] ? widths[i] + gap : 0;
    return all;
}

int books_width(const Book *book)
{
    return width_of(book->widths, GAP) + (book->has_bars ? GAP + FAIR_BAR : 0);
}

/* Returns the gap. */
static int fit(const Book *book, int room, int *widths)
{
    for (int i = 0; i < BOOK_COLUMNS; i++)
        widths[i] = book->widths[i];
    for (int last = BOOK_COLUMNS - 1, gap = GAP;;) {
        int *widest = book->text_columns > 1 && widths[1] > widths[0] ? &widths[1] : &widths[0];
        if (width_of(widths, gap) <= room || !last)
            return gap;
        if (*widest > (gap > 1 ? FAIR_TEXT : LEAST_TEXT))
            --*widest;
        else if (gap > 1)
            gap--;
        else
            widths[last--] = 0;
    }
}

static void draw_bar(Canvas *canvas, Rect room, int percent)
{
    int filled = percent ? MAX(room.width * MIN(percent, 100) / 100, 1) : 0;
    canvas_fill(canvas, room, STYLE_DIM, canvas_sign(canvas, "┄", "."));
    room.width = filled;
    canvas_fill(canvas, room, STYLE_ACCENT, canvas_sign(canvas, "▇", "#"));
}

void books_draw_line(const Book *book, const BookLine *line, Canvas *canvas, Rect row)
{
    Style style = line == &book->heading ? STYLE_DIM
                  : line == &book->total ? STYLE_STRONG
                  : line->is_amiss       ? STYLE_WARNING
                                         : STYLE_PLAIN;
    int widths[BOOK_COLUMNS], x = row.x;
    int gap = fit(book, row.width - (book->has_bars ? GAP + LEAST_BAR : 0), widths);
    for (int i = 0; i < BOOK_COLUMNS && widths[i] && line->cells[i]; x += widths[i++] + gap)
        if (i < book->text_columns)
            canvas_text(canvas, x, row.y, widths[i], style, line->cells[i]);
        else
            frame_text_right(canvas, x + widths[i], row.y, style, line->cells[i]);
    if (book->has_bars && line != &book->heading)
        draw_bar(canvas, (Rect){x, row.y, row.x + row.width - x, 1}, line->percent);
}

/* Returns the lines that they take at the foot of the area. */
static int draw_warnings(App *app, const Book *book, Canvas *canvas, Rect area)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!app_is_online(app))
        g_string_printf(text, "Offline: others' sales are %s. ", frame_age(app));
    for (size_t i = 0; i < book->warnings.count; i++)
        g_string_append_printf(text, "%s ", (const char *)book->warnings.items[i]);
    int lines = text->len
                    ? canvas_paragraph(canvas, (Rect){.width = area.width}, STYLE_PLAIN, text->str)
                    : 0;
    lines = MIN(lines, area.height / 3);
    canvas_paragraph(canvas, (Rect){area.x, area.y + area.height - lines, area.width, lines},
                     STYLE_WARNING, text->str);
    return lines;
}

void books_draw(App *app, const Book *book, Selection *selection, Canvas *canvas, Rect area)
{
    area.height -= draw_warnings(app, book, canvas, area) + DETAIL_LINES;
    Rect row = {area.x, area.y, area.width, 1};
    books_draw_line(book, &book->heading, canvas, row);
    const BookLine *chosen = selection_find(selection, book->lines);
    if (!chosen) {
        canvas_text(canvas, area.x, area.y + 2, area.width, STYLE_PLAIN, "Nothing on these days.");
        return;
    }
    size_t end = selection_reveal(selection, book->lines, (size_t)area.height - 2);
    for (size_t i = selection->top; i < end; i++) {
        const BookLine *line = book->lines.items[i];
        row.y++;
        books_draw_line(book, line, canvas, row);
        frame_row(canvas, (Rect){0, row.y, canvas->width, 1}, line == chosen);
        app_button_for(app, row, PRESS_OWN, line->row.id);
    }
    row.y++;
    books_draw_line(book, &book->total, canvas, row);
    canvas_paragraph(canvas, (Rect){area.x, area.y + area.height, area.width, DETAIL_LINES},
                     STYLE_DIM,
                     APP_TEXT(app, "%zu of %zu: %s", selection->index + 1, book->lines.count,
                              chosen->detail ? chosen->detail : chosen->cells[0]));
}
