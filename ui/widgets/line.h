/* A line of text that is being typed. */
#pragma once

#include "ui/app.h"

typedef struct {
    char text[2048];
} Line;

/* Starts it afresh with a text, which may be NULL. */
void line_set(Line *line, const char *text);

/* Takes a character or Backspace, and says whether it did. `allowed` may be NULL for all. */
bool line_type(Line *line, Press press, const char *allowed);

/* Draws it with a caret. A long one shows its end. */
void line_draw(const Line *line, Canvas *canvas, int x, int y, int width);

enum { LINE_PAD_WIDTH = 17, LINE_PAD_HEIGHT = 7 };

/* On-screen keys for typing a number by touch. */
void line_draw_pad(App *app, Canvas *canvas, int x, int y, bool has_point);

/* The same to fill an area, with 1 to 9 in this order, and a sign unless that is 0. */
void line_draw_keys(App *app, Canvas *canvas, Rect area, const char *digits, char sign);
