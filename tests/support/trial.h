/* One run of a workload beside the baseline, as tests/bench/run asks for it and reads it. */
#pragma once

#include "tests/support/load.h"

typedef struct {
    int64_t seconds;
    size_t connections;
    bool on_postgres;
    const char *role; /* of the token, or NULL for the owner's */
} Trial;

/* SECONDS CONNECTIONS sqlite|postgresql [ROLE]. Ends the program on wrong usage. */
Trial trial_read(int argc, char **argv);

/* Those accepted a second, p99 in ms, and the server's CPU time for each in microseconds. */
void trial_print(LoadResult result);
