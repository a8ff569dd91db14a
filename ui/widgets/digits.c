#include "ui/widgets/digits.h"

#include "ui/frame.h"

#include <string.h>

static const struct {
    const char *characters, *rows[DIGITS_HEIGHT];
} fonts[] = {
    {"0123456789.:",
     {"### ##  ### ### # # ### ### ### ### ###         ",
      "# #  #    #   # # # #   #     # # # # #     #   ",
      "# #  #  ### ### ### ### ###   # ### ###         ",
      "# #  #  #     #   #   # # #   # # #   #     #   ",
      "### ### ### ###   # ### ###   # ### ### #       "}},
    {"ABCDEFGHIJKLM",
     {" #  ##  ### ##  ### ### ### # # ###   # # # #   # # ",
      "# # # # #   # # #   #   #   # #  #    # # # #   ### ",
      "### ##  #   # # ##  ##  # # ###  #    # ##  #   ### ",
      "# # # # #   # # #   #   # # # #  #  # # # # #   # # ",
      "# # ##  ### ##  ### #   ### # # ### ### # # ### # # "}},
    {"NOPQRSTUVXYZW",
     {"### ### ### ### ##  ### ### # # # # # # # # ### #   #",
      "# # # # # # # # # # #    #  # # # # # # # #   # #   #",
      "# # # # ### # # ##  ###  #  # # # #  #   #   #  # # #",
      "# # # # #   ### # #   #  #  # # # # # #  #  #   # # #",
      "# # ### #     # # # ###  #  ###  #  # #  #  ###  # # "}},
};
enum { PITCH = 4 };

/* In dots. W is last in its font, since it is wider than the pitch. */
static int width_of(char character)
{
    return character == 'W' ? 5 : g_ascii_isalnum(character) ? 3 : 1;
}

static void draw_character(Canvas *canvas, Rect dot, Style style, char character)
{
    size_t font = !g_ascii_isupper(character) ? 0 : character < 'N' ? 1 : 2;
    const char *found = strchr(fonts[font].characters, character);
    if (!found)
        return;
    ptrdiff_t first = (found - fonts[font].characters) * PITCH;
    for (int y = 0; y < DIGITS_HEIGHT; y++)
        for (int x = 0; x < width_of(character); x++)
            if (fonts[font].rows[y][first + x] == '#')
                canvas_fill(
                    canvas,
                    (Rect){dot.x + x * dot.width, dot.y + y * dot.height, dot.width, dot.height},
                    style, canvas_sign(canvas, "█", "#"));
}

/* The gap between characters is in half dots. */
static void draw(Canvas *canvas, Rect area, Style style, const char *text, const char *characters,
                 int gap)
{
    int halves = -gap;
    for (const char *at = text; *at; at++)
        halves += 2 * width_of(*at) + gap;
    /* A cell is about twice as high as it is wide. */
    Rect dot = {.width = MIN(area.height / DIGITS_HEIGHT * 2, 2 * area.width / MAX(halves, 1))};
    dot.width -= dot.width > 1 && gap * dot.width % 2;
    dot.height = (dot.width + 1) / 2;
    if (!dot.width || text[strspn(text, characters)]) {
        area.y += area.height / 2;
        frame_text_centre(canvas, area, style, text);
        return;
    }
    int space = (gap * dot.width + 1) / 2;
    dot.x = area.x + (area.width - halves * dot.width / 2) / 2;
    dot.y = area.y + (area.height - DIGITS_HEIGHT * dot.height) / 2;
    for (const char *at = text; *at; dot.x += width_of(*at++) * dot.width + space)
        draw_character(canvas, dot, style, *at);
}

void digits_draw(Canvas *canvas, Rect area, Style style, const char *text)
{
    draw(canvas, area, style, text, fonts[0].characters, 2);
}

void digits_draw_word(Canvas *canvas, Rect area, Style style, const char *text)
{
    g_autofree char *capitals = g_ascii_strup(text, -1);
    draw(canvas, area, style, capitals, G_CSET_A_2_Z " ", 1);
}
