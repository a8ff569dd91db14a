/* What each role's real pull contains, held to tests/access/columns.txt. */
#pragma once

#include "tests/support/tour.h"

/* All that a terminal of the tour may see, which must fit one page. */
Reply pulls_whole(Tour *tour, json_t *terminal);

/* Prints each difference from the file, and returns how many there are. */
int pulls_check_columns(Tour *tour);
