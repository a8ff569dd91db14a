/* What surrounds every screen: the title bar, the notice, the key bar and the status line. */
#pragma once

#include "ui/app.h"

/* Draws the whole window, with the top screen and any dialogs over it. */
void frame_draw(App *app, Canvas *canvas);

/* Writes text that ends at column `right`, and returns where it starts. */
int frame_text_right(Canvas *canvas, int right, int y, Style style, const char *text);

/* Draws a dialog's box in the middle of the area, which fades, and returns its inside. */
Rect frame_dialog(Canvas *canvas, Rect area, int width, int height, const char *title);

/* Draws a button for a key, and returns its width. */
int frame_button(App *app, Canvas *canvas, int x, int y, const char *text, gunichar key);
