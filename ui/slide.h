/* Scrolling in few bytes. ncurses has the terminal shift what it already shows only where whole
 * lines, or their ends, match. A pane beside a panel never does, so it is shown in two steps. */
#pragma once

#include "ui/canvas.h"

/* A picture to show between two of one size: `before` with whole lines scrolled, or lines that lack what
 * leaves or enters a pane. NULL when that would save nothing. The caller frees it. */
Canvas *slide_between(const Canvas *before, const Canvas *after);
