/* Who comes to a simulated evening and what they will do, all drawn before it starts. */
#pragma once

#include "tests/support/evening.h"

typedef struct {
    int size;
    bool wishes, shows;
    Time comes_after, patience, walk, stay, cleaning;
} Visit;

/* Of Visit, in the order in which they come. */
GArray *evening_visits(const Restaurant *restaurant, guint32 seed);

/* In minutes, with the lingering. */
double evening_mean_stay(const Restaurant *restaurant, int size);
