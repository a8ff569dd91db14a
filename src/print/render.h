/* A slip as the bytes for one printer. */
#pragma once

#include "print/printer.h"

/* Appends ESC/POS commands or UTF-8 text. The drawer opens only if `is_fresh`. */
void render_slip(GString *out, const Printer *printer, const char *lines, bool is_fresh);

/* Appends the command that opens the cash drawer, or nothing if the printer is not set to. */
void render_drawer(GString *out, const Printer *printer);

/* Lines of half blocks that make as small a QR code as will scan from a screen, dark on light. The
 * caller frees them. */
char *render_screen_code(const char *text);
