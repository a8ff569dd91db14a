/* The unit of the packed form, which plan_pack.c describes. */
#pragma once

#include "tickets/plan.h"

enum { PLAN_RUN_NO_NUMBER = -1, PLAN_RUN_MAX_DIGITS = 9, PLAN_RUN_MAX_NUMBER = 999999999 };

typedef struct {
    int32_t count, x, y;
    const char *prefix; /* borrowed */
    size_t prefix_size;
    int32_t number, category, dx, dy, step, joined;
} PlanRun;

#define PLAN_RUN_USUAL ((PlanRun){.count = 1, .dx = 1, .step = 1})
