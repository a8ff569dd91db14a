/* For whole rows that come from another machine, and that no rule has checked. */
#pragma once

#include "model/shape.h"

/* Whether no number is so far from 0 that adding it up could overflow. Keys that only sort may be
 * beyond `largest`. */
bool bounds_hold(const Shape *shape, const void *row, int64_t largest);
