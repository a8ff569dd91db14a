/* Gives each seat a cell of its own. */
#pragma once

#include "tickets/plan.h"

void plan_cells_shift(PlanSeat *seats, int32_t count, int32_t dx, int32_t dy);

/* Nudges rows that touch, and moves a section that lies on an earlier one to the back of the hall.
 * Needs the plan's size. Adds to `title_lines` each y at which a section begins without room for
 * its title. */
void plan_cells_part(Plan *plan, GHashTable *title_lines);
