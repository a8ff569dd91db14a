/* How full each show is. */
#pragma once

#include "takings/period.h"

typedef struct {
    Id show;
    const char *title, *hall; /* no hall for general admission */
    Time starts_at;
    int64_t sold, capacity;
    int64_t percent; /* rounded down, so that 100 is a full house */
} Filling;

typedef struct {
    Period period;
    int64_t sold, capacity, percent;
    List shows; /* of Filling, by time; cancelled ones are left out */
} Occupancy;

/* Takes PeriodArgs. */
extern const Action occupancy_query;
