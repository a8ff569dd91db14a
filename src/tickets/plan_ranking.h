/* How good each seat of a plan is, worked out once so that choosing seats is quick. */
#pragma once

#include "tickets/plan.h"

/* What being one seat further from the best spot costs. */
enum { PLAN_SEAT_COST = 4 };

/* Neighbours from one aisle to the next. */
typedef struct {
    int32_t first, count;
    int32_t least_cost;
} PlanBench;

typedef struct PlanRanking {
    int32_t *costs;     /* for each seat; lower is better */
    int32_t prime_cost; /* up to this cost, a seat is among the best quarter */
    PlanBench *benches; /* by least_cost, ascending */
    size_t bench_count;
} PlanRanking;

PlanRanking *plan_ranking_new(const Plan *plan);
void plan_ranking_free(PlanRanking *ranking);
