/* A grid of character cells. Screens draw here, and only tty*.c know the terminal. Drawing is
 * clipped, counts columns and not bytes, and shows control characters as '?'. */
#pragma once

#include "ui/paint/theme.h"

#include <glib.h>

typedef struct {
    int x, y, width, height;
} Rect;

enum { CELL_CHARACTERS = 3 };

typedef struct {
    gunichar text[CELL_CHARACTERS]; /* with its combining marks; 0 in a wide one's right half */
    Style style;
} Cell;

typedef struct {
    int width, height;
    bool ascii; /* draw signs and lines with ASCII alone; users' text is left as it is */
    Cell *cells;
} Canvas;

Canvas *canvas_new(int width, int height, bool ascii);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

/* Chooses between a sign and its stand-in for ASCII mode. */
const char *canvas_sign(const Canvas *canvas, const char *unicode, const char *ascii);

int canvas_text_width(const char *text);

/* These write at most `width` columns, end in an ellipsis when cut, and return the columns used. */
int canvas_text(Canvas *canvas, int x, int y, int width, Style style, const char *text);
G_GNUC_PRINTF(6, 7)
int canvas_printf(Canvas *canvas, int x, int y, int width, Style style, const char *format, ...);

/* Breaks text at spaces to fit the area, and returns the lines that all of it needs. */
int canvas_paragraph(Canvas *canvas, Rect area, Style style, const char *text);

/* Covers the area with a one-column sign. */
void canvas_fill(Canvas *canvas, Rect area, Style style, const char *sign);

void canvas_restyle(Canvas *canvas, Rect area, Style style);

/* Clears the area and draws a frame round its edge. The title may be NULL. */
void canvas_box(Canvas *canvas, Rect area, Style style, const char *title);

/* A bar of a chart, so many eighths of a line high, that stands on the foot of the room. */
void canvas_bar(Canvas *canvas, Rect room, int eighths);

/* The lines of the canvas without styles or trailing spaces. The caller frees the text. */
char *canvas_to_text(const Canvas *canvas);

/* Copies all of `source` so that its top left cell lands at (x, y). */
void canvas_paste(Canvas *canvas, int x, int y, const Canvas *source);

/* The cell at a place that must be on the canvas. */
const Cell *canvas_cell(const Canvas *canvas, int x, int y);

static inline bool canvas_rect_has(Rect area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/* What two rectangles have in common; all zero when that is nothing. */
Rect canvas_rect_overlap(Rect a, Rect b);
