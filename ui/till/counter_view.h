/* What stands in for the seat map of a general-admission show. */
#pragma once

#include "tickets/seatmap.h"
#include "ui/app.h"

void counter_view_draw(App *app, House house, Canvas *canvas, Rect area);
