/* Halls and shows with more than one kind of place or price. */
#pragma once

#include "tests/support/rig.h"

/* Seats 0 to 19 are in the category "A+", 20 to 99 in "A", and the standing places follow. */
const char *rig_mixed_hall(int standing);

/* `marks` is JSON members, such as "'house':[1,2]". */
void rig_mark_seats(const char *hall, const char *marks);
