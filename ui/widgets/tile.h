/* Buttons that are big enough for a finger. A tile is two or more lines high, and its last column
 * is the gap to the next. */
#pragma once

#include "ui/app.h"

/* How high a tile should be in a screen of this size. */
int tile_height(Rect screen);

/* A style without paper gives a flat tile, for what cannot be used now. */
void tile_draw(App *app, Canvas *canvas, Rect area, Style style, const char *text, gunichar key);

/* One of `count` equal parts of a row. */
Rect tile_part(Rect row, int index, int count);

/* The bindings that have a `tile`, so many to a row. More rows go below the first. With 0 columns
 * they share one row. */
void tile_grid(App *app, Canvas *canvas, Rect first_row, int columns, const Binding *bindings,
               void *self);

/* Draws them along the foot of a screen, and returns what is left above. */
Rect tile_bar(App *app, Canvas *canvas, Rect screen, const Binding *bindings, void *self);

#define TILE_BACK                                                                                  \
    {                                                                                              \
        .keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Back", .tile = "Back", .help = "Go back", \
        .run = app_close                                                                           \
    }
