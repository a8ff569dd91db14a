#include "ui/line.h"

#include "base/text.h"
#include "ui/tile.h"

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

void line_draw_pad(App *app, Canvas *canvas, int x, int y, bool has_point)
{
    static const char keys[] = "789456123.0<";
    for (int i = 0; keys[i]; i++) {
        char text[] = {' ', keys[i], ' ', '\0'};
        if (keys[i] != '.' || has_point)
            tile_draw(app, canvas, (Rect){x + i % 3 * 6, y + i / 3 * 2, 6, 2}, STYLE_KEY,
                      keys[i] == '<' ? "Del" : text,
                      keys[i] == '<' ? PRESS_BACKSPACE : (gunichar)keys[i]);
    }
}
