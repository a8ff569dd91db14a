#include "ui/digits.h"

#include "ui/frame.h"

#include <string.h>

static const char characters[] = "0123456789.:";
static const char *const font[DIGITS_HEIGHT] = {
    "### ##  ### ### # # ### ### ### ### ###         ",
    "# #  #    #   # # # #   #     # # # # #     #   ",
    "# #  #  ### ### ### ### ###   # ### ###         ",
    "# #  #  #     #   #   # # #   # # #   #     #   ",
    "### ### ### ###   # ### ###   # ### ### #       ",
};
enum { PITCH = 4 };

/* In dots, with the gap after it. */
static int advance(char character)
{
    return g_ascii_isdigit(character) ? PITCH : 2;
}

static void draw_character(Canvas *canvas, Rect dot, Style style, char character)
{
    ptrdiff_t first = (strchr(characters, character) - characters) * PITCH;
    for (int y = 0; y < DIGITS_HEIGHT; y++)
        for (int x = 0; x < PITCH; x++)
            if (font[y][first + x] == '#')
                canvas_fill(
                    canvas,
                    (Rect){dot.x + x * dot.width, dot.y + y * dot.height, dot.width, dot.height},
                    style, canvas_sign(canvas, "█", "#"));
}

void digits_draw(Canvas *canvas, Rect area, Style style, const char *text)
{
    int dots = -1;
    for (const char *at = text; *at; at++)
        dots += advance(*at);
    /* A cell is about twice as high as it is wide. */
    Rect dot = {.width = MIN(area.height / DIGITS_HEIGHT * 2, area.width / MAX(dots, 1))};
    dot.height = (dot.width + 1) / 2;
    if (!dot.width || text[strspn(text, characters)]) {
        area.y += area.height / 2;
        frame_text_centre(canvas, area, style, text);
        return;
    }
    dot.x = area.x + (area.width - dots * dot.width) / 2;
    dot.y = area.y + (area.height - DIGITS_HEIGHT * dot.height) / 2;
    for (const char *at = text; *at; dot.x += advance(*at++) * dot.width)
        draw_character(canvas, dot, style, *at);
}
