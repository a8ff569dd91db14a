#include "ui/paint/canvas.h"

#include "base/text.h"

#include <string.h>

Canvas *canvas_new(int width, int height, bool ascii)
{
    Canvas *canvas = g_new(Canvas, 1);
    size_t count = (size_t)width * (size_t)height;
    *canvas =
        (Canvas){.width = width, .height = height, .ascii = ascii, .cells = g_new(Cell, count)};
    for (size_t i = 0; i < count; i++)
        canvas->cells[i] = (Cell){.text = {' '}};
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    g_free(canvas->cells);
    g_free(canvas);
}

const char *canvas_sign(const Canvas *canvas, const char *unicode, const char *ascii)
{
    return canvas->ascii ? ascii : unicode;
}

static gunichar shown(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return text_is_control(character) ? '?' : character;
}

static int columns(gunichar character)
{
    if (character < 0x300)
        return 1;
    return g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
}

int canvas_text_width(const char *text)
{
    int width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += columns(shown(at));
    return width;
}

/* Returns the cell written, or NULL off the canvas. Half a wide character becomes a space. */
static Cell *put(Canvas *canvas, int x, int y, Style style, gunichar character)
{
    int width = columns(character);
    if (x < 0 || y < 0 || x + width > canvas->width || y >= canvas->height)
        return NULL;
    Cell *cell = &canvas->cells[y * canvas->width + x];
    if (!cell->text[0])
        cell[-1] = (Cell){.text = {' '}, .style = cell[-1].style};
    if (x + width < canvas->width && !cell[width].text[0])
        cell[width].text[0] = ' ';
    cell[0] = (Cell){.text = {character}, .style = style};
    if (width == 2)
        cell[1] = (Cell){.style = style};
    return cell;
}

static void add_mark(Cell *cell, gunichar mark)
{
    for (size_t i = 1; cell && i < CELL_CHARACTERS; i++)
        if (!cell->text[i]) {
            cell->text[i] = mark;
            return;
        }
}

int canvas_text(Canvas *canvas, int x, int y, int width, Style style, const char *text)
{
    if (width <= 0)
        return 0;
    bool cut = canvas_text_width(text) > width;
    int used = 0;
    Cell *last = NULL;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = shown(at);
        int needed = columns(character);
        if (used + needed > width - cut)
            break;
        if (needed)
            last = put(canvas, x + used, y, style, character);
        else if (g_unichar_ismark(character))
            add_mark(last, character);
        used += needed;
    }
    if (cut)
        put(canvas, x + used++, y, style, g_utf8_get_char(canvas_sign(canvas, "…", "~")));
    return used;
}

int canvas_printf(Canvas *canvas, int x, int y, int width, Style style, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return canvas_text(canvas, x, y, width, style, text);
}

/* Where a line that starts at `text` ends: at the last space that fits, or else in mid-word. */
static const char *line_end(const char *text, int width)
{
    const char *space = NULL, *at = text;
    for (int used = 0; *at && *at != '\n'; at = g_utf8_next_char(at)) {
        if (*at == ' ')
            space = at;
        used += columns(shown(at));
        if (used > width && at > text)
            return space ? space : at;
    }
    return at;
}

int canvas_paragraph(Canvas *canvas, Rect area, Style style, const char *text)
{
    int lines = 0;
    for (const char *at = text; *at; lines++) {
        const char *end = line_end(at, area.width);
        g_autofree char *line = g_strndup(at, (size_t)(end - at));
        if (lines < area.height)
            canvas_text(canvas, area.x, area.y + lines, area.width, style,
                        lines == area.height - 1 ? at : line);
        at = end + strspn(end, " \n");
    }
    return lines;
}

void canvas_fill(Canvas *canvas, Rect area, Style style, const char *sign)
{
    gunichar character = g_utf8_get_char(sign);
    area = canvas_rect_overlap(area, (Rect){0, 0, canvas->width, canvas->height});
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            put(canvas, x, y, style, character);
}

void canvas_restyle(Canvas *canvas, Rect area, Style style)
{
    area = canvas_rect_overlap(area, (Rect){0, 0, canvas->width, canvas->height});
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            canvas->cells[y * canvas->width + x].style = style;
}

void canvas_box(Canvas *canvas, Rect area, Style style, const char *title)
{
    static const char *const corners[] = {"╭", "╮", "╰", "╯"};
    int right = area.x + area.width - 1, bottom = area.y + area.height - 1;
    canvas_fill(canvas, area, style, canvas_sign(canvas, "─", "-"));
    canvas_fill(canvas, (Rect){area.x, area.y + 1, area.width, area.height - 2}, style,
                canvas_sign(canvas, "│", "|"));
    canvas_fill(canvas, (Rect){area.x + 1, area.y + 1, area.width - 2, area.height - 2},
                STYLE_PLAIN, " ");
    for (int i = 0; i < 4; i++)
        canvas_text(canvas, i % 2 ? right : area.x, i / 2 ? bottom : area.y, 1, style,
                    canvas_sign(canvas, corners[i], "+"));
    if (title)
        canvas_printf(canvas, area.x + 2, area.y, area.width - 4, STYLE_STRONG, " %s ", title);
}

void canvas_bar(Canvas *canvas, Rect room, int eighths)
{
    static const char *const tops[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    int whole = eighths / 8, y = room.y + room.height - whole;
    canvas_fill(canvas, (Rect){room.x, y, room.width, whole}, STYLE_EDGE_CYAN,
                canvas_sign(canvas, "█", "#"));
    if (eighths % 8)
        canvas_fill(canvas, (Rect){room.x, y - 1, room.width, 1}, STYLE_EDGE_CYAN,
                    canvas_sign(canvas, tops[eighths % 8], "_"));
}

char *canvas_to_text(const Canvas *canvas)
{
    GString *out = g_string_new(NULL);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const Cell *cell = canvas_cell(canvas, x, y);
            for (size_t i = 0; i < CELL_CHARACTERS && cell->text[i]; i++)
                g_string_append_unichar(out, cell->text[i]);
        }
        while (out->len && out->str[out->len - 1] == ' ')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

void canvas_paste(Canvas *canvas, int x, int y, const Canvas *source)
{
    for (int line = 0; line < source->height; line++)
        for (int column = 0; column < source->width; column++) {
            const Cell *from = canvas_cell(source, column, line);
            Cell *to = from->text[0] ? put(canvas, x + column, y + line, from->style, from->text[0])
                                     : NULL;
            if (to)
                *to = *from;
        }
}

const Cell *canvas_cell(const Canvas *canvas, int x, int y)
{
    g_assert(canvas_rect_has((Rect){0, 0, canvas->width, canvas->height}, x, y));
    return &canvas->cells[y * canvas->width + x];
}

Rect canvas_rect_overlap(Rect a, Rect b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    int width = MIN(a.x + a.width, b.x + b.width) - x;
    int height = MIN(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? (Rect){x, y, width, height} : (Rect){0};
}
