/* The line of keys above the status line.
 *
 * One rule fits it to any width. Keys stand two spaces apart, in the order of their table. Those
 * that do not fit are left to the help, the last of the screen's own first. The way back, the keys
 * of every screen, and a key that the help does not have, go only after all the others. */
#pragma once

#include "ui/app.h"

/* Takes those that have no name or no room out of an array of BoundKey. `own` is the screen's. */
void key_bar_fit(GArray *keys, const void *own, int width);

void key_bar_draw(App *app, Canvas *canvas, int y);
