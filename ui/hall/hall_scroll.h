/* Which part of a map an area shows, and the bars that tell where the rest lies. */
#pragma once

#include "ui/hall/hall_map.h"

/* The cells of an area that the map takes: centred, and without those of the bars. */
Rect hall_scroll_frame(const HallMap *map, Rect area);

/* Moves a window of the map as little as keeps the spot clear of its edges. A spot that was out of
 * sight comes to the middle. */
Rect hall_scroll_follow(const HallMap *map, Rect window, Point spot);

void hall_scroll_draw_bars(const HallMap *map, Rect window, Canvas *canvas, Rect area);
