/* Lays out each section by itself, as lines of rows. */
#pragma once

#include "base/pool.h"
#include "files/plan_words.h"
#include "tickets/plan.h"

typedef struct {
    const char *stem; /* of the section's name */
    PlanSide side;
    int32_t width, height;
    const char *last_line; /* the stem of its label */
    int32_t x, y;          /* left at 0 for the caller */
} PlanBlock;

/* Returns a block for each section, from the pool, and places the seats within their blocks. */
PlanBlock *plan_blocks(Plan *plan, Pool *pool);
