/* Opening hours, such as "mon-fri 11:30-14:00 17-22; sat,sun 12:00-01:00". Times without days hold
 * for every day, and an end that is not after its start falls on the next day. */
#pragma once

#include "base/clock.h"

bool hours_are_valid(const char *hours);

/* When the opening that holds `time` ends: 0 if it is closed then, and TIME_MAX if it never closes
 * or `hours` is NULL. */
Time hours_closing(const char *hours, Time time, const char *zone_name);
