/* Places seats that come without coordinates, going by the names of their sections and rows. */
#pragma once

#include "tickets/plan.h"

enum {
    PLAN_MARGIN = 2,      /* cells beside a row, for its label */
    PLAN_TITLE_LINES = 2, /* above a section: a blank line and the title */
};

/* Sets the stage and every seat's place. Fails with ERROR_TOO_LARGE when the grid would be. */
bool plan_layout(Plan *plan, GError **error);

/* Puts a stage at the top of a hall whose seats span this width, between margins. It takes the
 * lines above the one returned. */
int32_t plan_layout_stage(Plan *plan, int32_t width);

/* The width at which pieces with this total area fill a screen's shape. */
int32_t plan_layout_screen_width(double area);
