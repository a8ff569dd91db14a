/* Finding the pane that has scrolled between two pictures, so that the terminal can shift what it
 * already shows. ncurses sees that only where whole lines match, which beside a panel they never
 * do. */
#pragma once

#include "ui/paint/canvas.h"

/* What is in the area moves `up` lines or `left` columns, either of which may be negative. An area
 * that moves up is as wide as the canvas, and one that moves left has no wide character beside it.
 */
typedef struct {
    Rect area;
    int up, left;
} Slide;

/* Both canvases have one size. All zero when nothing would be saved. */
Slide slide_find(const Canvas *before, const Canvas *after);
