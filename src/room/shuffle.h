#pragma once

#include "base/id.h"

/* Where `index` lands in the permutation of 0 to count - 1 that the seed picks. It needs no table.
 */
int64_t shuffle(Id seed, int64_t count, int64_t index);
