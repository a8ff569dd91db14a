#include "ui/widgets/keyboard.h"

#include "ui/widgets/tile.h"

/* Control characters stand for the keys that have names. */
static const char *const letters[KEYBOARD_ROWS] = {"1234567890\b", "qwertyuiop'", "asdfghjkl-+",
                                                   "\016zxcvbnm\017 "};
static const char *const signs[KEYBOARD_ROWS] = {".,:;!?(){}\b", "áàâäåãæçéèê", "ëíïñóôöøúüß",
                                                 "\016/&@#*\"_\017 "};

bool keyboard_type(Keyboard *keyboard, Press press)
{
    keyboard->shifted = press.key == PRESS_SHIFT && !keyboard->shifted;
    keyboard->signs ^= press.key == PRESS_SIGNS;
    return press.key == PRESS_SHIFT || press.key == PRESS_SIGNS;
}

static void draw_key(App *app, const Keyboard *keyboard, Canvas *canvas, Rect area, gunichar key)
{
    char text[8] = "";
    g_unichar_to_utf8(key, text);
    if (key == '\b')
        tile_draw(app, canvas, area, STYLE_KEY, "Del", PRESS_BACKSPACE);
    else if (key == '\016')
        tile_draw(app, canvas, area, keyboard->shifted ? STYLE_SELECTED : STYLE_KEY,
                  area.width > 5 ? "Shift" : "Aa", PRESS_SHIFT);
    else if (key == '\017')
        tile_draw(app, canvas, area, STYLE_KEY,
                  keyboard->signs ? "abc" : canvas_sign(canvas, ".,é", ".,?"), PRESS_SIGNS);
    else if (key < 128 || !canvas->ascii)
        tile_draw(app, canvas, area, STYLE_KEY, key == ' ' ? "Space" : text, key);
}

void keyboard_draw(App *app, const Keyboard *keyboard, Canvas *canvas, Rect area, bool capital)
{
    int height = area.height / KEYBOARD_ROWS, width = (area.width + 1) / KEYBOARD_COLUMNS;
    int left = area.x + (area.width + 1 - width * KEYBOARD_COLUMNS) / 2;
    for (int row = 0; row < KEYBOARD_ROWS; row++) {
        Rect place = {left, area.y + row * height, width, height};
        for (const char *at = (keyboard->signs ? signs : letters)[row]; *at;
             at = g_utf8_next_char(at), place.x += width) {
            gunichar key = g_utf8_get_char(at);
            place.width = key == ' ' ? 2 * width : width;
            draw_key(app, keyboard, canvas, place,
                     capital != keyboard->shifted ? g_unichar_toupper(key) : key);
        }
    }
}
