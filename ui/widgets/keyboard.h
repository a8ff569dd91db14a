/* On-screen keys for typing text by touch. A tap comes back as the press of that character. */
#pragma once

#include "ui/app.h"

enum { KEYBOARD_ROWS = 4, KEYBOARD_COLUMNS = 11 };

/* That suits tiles of a height. */
#define KEYBOARD_WIDTH(tile_height) (KEYBOARD_COLUMNS * ((tile_height)*3 + 1))

typedef struct {
    bool shifted, signs;
} Keyboard;

/* Must see every press, and says whether it was one of its own two shift keys. */
bool keyboard_type(Keyboard *keyboard, Press press);

/* With `capital`, the next letter is one unless Shift is tapped. */
void keyboard_draw(App *app, const Keyboard *keyboard, Canvas *canvas, Rect area, bool capital);
