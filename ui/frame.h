/* What surrounds every screen: the title bar, the notice, the key bar and the status line. */
#pragma once

#include "ui/app.h"

/* Draws the whole window, with the top screen and any dialogs over it. */
void frame_draw(App *app, Canvas *canvas);

/* Writes text that ends at column `right`, and returns where it starts. */
int frame_text_right(Canvas *canvas, int right, int y, Style style, const char *text);

void frame_text_centre(Canvas *canvas, Rect row, Style style, const char *text);

/* A label at the left of the row, cut to leave room for a figure at its right. */
void frame_figure(Canvas *canvas, Rect row, Style style, const char *label, const char *figure);

/* Marks a row of a list that has been drawn, if it is the chosen one. */
void frame_row(Canvas *canvas, Rect row, bool chosen);

/* Of the replica, such as "12 s old". */
const char *frame_age(const App *app);

/* Draws a dialog's box in the middle of the area, which fades, and returns its inside. */
Rect frame_dialog(Canvas *canvas, Rect area, int width, int height, const char *title);

/* Draws a button for a key, and returns its width. */
int frame_button(App *app, Canvas *canvas, int x, int y, const char *text, gunichar key);
