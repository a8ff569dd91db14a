/* Chooses seats. A seat is open when free_at[seat] <= now. The choice depends on nothing else. */
#pragma once

#include "base/clock.h"
#include "tickets/plan.h"

/* Best available: writes `count` open seats to `seats`, ascending. It keeps the party together near
 * the best spot and avoids leaving single seats, and fails only when too few seats are open. */
bool best_pick(const Plan *plan, const Time *free_at, Time now, size_t count, int32_t *seats);

/* A block for a till to sell offline: up to `count` open neighbours, ascending, decent but outside
 * the best seats. Returns how many it wrote, which is 0 when there is no such seat. */
size_t best_spare(const Plan *plan, const Time *free_at, Time now, size_t count, int32_t *seats);
