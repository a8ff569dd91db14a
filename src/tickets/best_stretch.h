/* What the ways of choosing seats share. */
#pragma once

#include "base/clock.h"
#include "tickets/plan_ranking.h"

/* What it costs to leave a single seat, which is hard to sell. */
enum { BEST_SINGLE_COST = 12 * PLAN_SEAT_COST };

typedef struct {
    const Plan *plan;
    const Time *free_at;
    Time now;
} BestHall;

/* Open neighbours. */
typedef struct {
    int32_t first, count;
} BestStretch;

/* Moves `stretch` on to the bench's next one with at least `least` seats. Start with a stretch of
 * no seats at the bench's first. It is inline because a full hall spends its time here. */
static inline bool best_next_stretch(const BestHall *hall, const PlanBench *bench, int32_t least,
                                     BestStretch *stretch)
{
    const Time *free_at = hall->free_at;
    int32_t from = stretch->first + stretch->count, end = bench->first + bench->count;
    /* Such a stretch cannot hide between probes that are `least` apart. */
    for (int32_t probe = from + least - 1; probe < end; probe += least) {
        if (free_at[probe] > hall->now)
            continue;
        int32_t first = probe;
        while (first > from && free_at[first - 1] <= hall->now)
            first--;
        while (probe < end && free_at[probe] <= hall->now)
            probe++;
        if (probe - first >= least) {
            *stretch = (BestStretch){first, probe - first};
            return true;
        }
    }
    return false;
}

/* Writes the stretch's seats and returns the place after them. */
static inline int32_t *best_write(BestStretch stretch, int32_t *seats)
{
    for (int32_t i = 0; i < stretch.count; i++)
        *seats++ = stretch.first + i;
    return seats;
}

/* As best_pick(), for a party that no stretch holds. */
bool best_split(const BestHall *hall, int32_t count, int32_t *seats);
