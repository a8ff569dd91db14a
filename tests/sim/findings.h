/* Faults that the simulation found, each cut down to a test that does not depend on a seed. */
#pragma once

/* Prints a cmocka report, and returns how many failed. */
int findings_run(void);
