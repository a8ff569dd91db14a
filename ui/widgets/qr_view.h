/* A QR code on the screen. */
#pragma once

#include "ui/paint/canvas.h"

/* The size that it needs, at the origin. Empty if this canvas cannot show it. */
Rect qr_view_size(const Canvas *canvas, const char *text);

void qr_view_draw(Canvas *canvas, Rect box, const char *text);
