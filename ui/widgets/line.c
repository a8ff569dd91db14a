#include "ui/widgets/line.h"

#include "base/text.h"
#include "ui/widgets/tile.h"

#include <string.h>

enum { LONGEST_CHARACTER = 6 };

void line_set(Line *line, const char *text)
{
    const char *end;
    g_strlcpy(line->text, text ? text : "", sizeof line->text);
    g_utf8_validate(line->text, -1, &end);
    line->text[end - line->text] = '\0';
}

bool line_type(Line *line, Press press, const char *allowed)
{
    char *end = line->text + strlen(line->text);
    if (press.key == PRESS_BACKSPACE) {
        if (end > line->text)
            *g_utf8_prev_char(end) = '\0';
        return true;
    }
    if (!g_unichar_validate(press.key) || text_is_control(press.key) ||
        (allowed && !g_utf8_strchr(allowed, -1, press.key)))
        return false;
    if (end + LONGEST_CHARACTER < line->text + sizeof line->text)
        end[g_unichar_to_utf8(press.key, end)] = '\0';
    return true;
}

void line_draw(const Line *line, Canvas *canvas, int x, int y, int width)
{
    const char *shown = line->text + strlen(line->text);
    while (shown > line->text && canvas_text_width(g_utf8_prev_char(shown)) < width)
        shown = g_utf8_prev_char(shown);
    x += canvas_text(canvas, x, y, width, STYLE_STRONG, shown);
    canvas_text(canvas, x, y, 1, STYLE_ACCENT, canvas_sign(canvas, "▏", "_"));
}

void line_draw_keys(App *app, Canvas *canvas, Rect area, const char *digits, char sign)
{
    const char last_row[] = {sign, '0', '<'};
    for (int i = 0; i < 12; i++) {
        char key = *(i < 9 ? &digits[i] : &last_row[i - 9]), text[] = {' ', key, ' ', '\0'};
        Rect row = {area.x, area.y + i / 3 * (area.height / 4), area.width, area.height / 4};
        if (key)
            tile_draw(app, canvas, tile_part(row, i % 3, 3), STYLE_KEY, key == '<' ? "Del" : text,
                      key == '<' ? PRESS_BACKSPACE : (gunichar)key);
    }
}

void line_draw_pad(App *app, Canvas *canvas, int x, int y, bool has_point)
{
    line_draw_keys(app, canvas, (Rect){x, y, LINE_PAD_WIDTH + 1, LINE_PAD_HEIGHT + 1}, "789456123",
                   has_point ? '.' : '\0');
}
