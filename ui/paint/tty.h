/* The terminal: shows canvases and reads keys and the mouse. No other code knows ncurses.
 * The program calls setlocale() first, and handles SIGTERM, SIGINT and SIGHUP itself. SIGWINCH is
 * handled here; other threads should block it, so that it interrupts the caller's poll(). */
#pragma once

#include "ui/paint/canvas.h"

typedef enum {
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_ENTER,
    PRESS_ESCAPE,
    PRESS_BACKSPACE,
    PRESS_TAB,
    PRESS_BACK_TAB,
    PRESS_F1,
    PRESS_F2,
    PRESS_F3,
    PRESS_F4,
    PRESS_F5,
    PRESS_F8,
    PRESS_CLICK,
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_RESIZE,
    PRESS_INTERRUPT,
    PRESS_SHIFT, /* this and the next are on the on-screen keyboard */
    PRESS_SIGNS,
    PRESS_OWN /* the first of the keys that a screen makes up for its buttons */
} Special;

typedef struct {
    gunichar key; /* a character or a Special */
    int x, y;     /* of a click or wheel */
} Press;

/* Takes over the terminal. Fails, leaving it as it was, when stdin or stdout is no terminal or
 * TERM is of no use. */
bool tty_open(bool ascii, GError **error);

/* Asks the terminal to put text on the clipboard, which not all of them do. */
void tty_copy(const char *text);

/* Gives the terminal back. Does nothing when it is not open. */
void tty_close(void);

/* A blank canvas of the window's size. The caller frees it. */
Canvas *tty_canvas(void);

/* Takes over the canvas. */
void tty_show(Canvas *canvas);

void tty_bell(void);

/* False when nothing is pending. It does not wait for a press, only some milliseconds for the rest
 * of one that has begun. The caller polls stdin, and after every wake-up, EINTR included, calls
 * this until it gives false. */
bool tty_read(Press *press);

/* Whether TERM is linux or the locale is not UTF-8. tty_open() then uses ASCII unasked. */
bool tty_wants_ascii(void);
