/* The part of a map that is in sight, drawn on a canvas of its own. */
#pragma once

#include "ui/hall/hall_map.h"

typedef struct {
    Canvas *canvas;
    Rect window; /* of the map */
    /* The cells that show seats. When scrolled, those to the left and above are kept for the row
     * labels and titles that would be out of sight. */
    Rect body;
    int32_t *seats; /* for each cell, the seat that it shows, or -1 */
} HallSheet;

/* Draws the stage and the seats, with the cursor unless that is -1. */
HallSheet *hall_sheet_new(const HallMap *map, const Plan *plan, const uint8_t *paint, Rect window,
                          int32_t cursor, bool ascii);
void hall_sheet_free(HallSheet *sheet); /* takes NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HallSheet, hall_sheet_free)

/* These turn places on the map into places on the sheet. A rectangle is clipped to the body. */
Point hall_sheet_point(const HallSheet *sheet, Point spot);
Rect hall_sheet_rect(const HallSheet *sheet, Rect rect);

/* The seat at a cell of the sheet, or -1, also off the sheet. */
int32_t hall_sheet_seat_at(const HallSheet *sheet, int x, int y);
