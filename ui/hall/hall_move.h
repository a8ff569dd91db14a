/* Where an arrow key leads on a map. A step returns the seat it began at when there is no way on.
 *
 * Every seat with a spot of its own can be reached: sideways steps visit a whole line, and two
 * successive lines are always linked where they come closest. */
#pragma once

#include "ui/hall/hall_map.h"

/* `direction` is -1 or +1. */
int32_t hall_move_across(const HallMap *map, const Plan *plan, int32_t seat, int direction);

/* Keeps as near as it can to the column `aim`. */
int32_t hall_move_down(const HallMap *map, const Plan *plan, int32_t seat, int direction, int aim);

/* The seat nearest to the middle of a box, from one section or, with -1, from any. */
int32_t hall_move_nearest(const Plan *plan, PlanBox box, int32_t section);
