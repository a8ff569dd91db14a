/* What must hold of the box office's reports. */
#pragma once

#include "tests/support/rig.h"

/* On the server, over the weeks before and after now: by either date, each grouping adds
 * up to the same totals, and those are the orders' and the payments'. The shifts and what was taken
 * outside them have all the cash. Returns NULL, or says what is wrong. */
const char *rig_check_takings(void);
