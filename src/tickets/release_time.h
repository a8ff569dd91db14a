/* When a reservation gives its seats back, as a clerk types it. */
#pragma once

#include "base/clock.h"
#include "base/pool.h"

/* Reads "30" (minutes before the start), "18:45" (the last such time up to an hour after the start)
 * or "2027-03-01 18:45", in the named zone. Returns what is wrong with it, or NULL. */
const char *release_time_read(const char *text, Time starts_at, Time now, const char *zone_name,
                              Time *until);

/* The usual answer, which is nearer the start when little time is left, and empty when none is. */
const char *release_time_offer(Time starts_at, Time now, Pool *pool);
