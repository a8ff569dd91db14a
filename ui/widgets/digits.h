/* Figures that can be read across a room. */
#pragma once

#include "ui/paint/canvas.h"

enum { DIGITS_HEIGHT = 5 }; /* at the smallest */

/* Draws digits, '.' and ':' as large as fits, in the middle of the area. Any other text, and one
 * that does not fit, is written as it is. */
void digits_draw(Canvas *canvas, Rect area, Style style, const char *text);

/* The same for English letters and spaces, in capitals. */
void digits_draw_word(Canvas *canvas, Rect area, Style style, const char *text);
