#include "tests/support/trial.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SECONDS = 60, MAX_CONNECTIONS = 1000 };

Trial trial_read(int argc, char **argv)
{
    gint64 seconds, connections;
    if (argc < 4 || argc > 5 ||
        !g_ascii_string_to_signed(argv[1], 10, 1, MAX_SECONDS, &seconds, NULL) ||
        !g_ascii_string_to_signed(argv[2], 10, 1, MAX_CONNECTIONS, &connections, NULL) ||
        !g_strv_contains((const char *[]){"sqlite", "postgresql", NULL}, argv[3])) {
        g_printerr("usage: %s SECONDS CONNECTIONS sqlite|postgresql [ROLE]\n", argv[0]);
        exit(2);
    }
    return (Trial){seconds, (size_t)connections, g_str_equal(argv[3], "postgresql"), argv[4]};
}

void trial_print(LoadResult result)
{
    printf("%.0f %.1f %.1f\n", (double)result.created / result.seconds, result.p99_ms,
           result.server_cpu_seconds * 1e6 / (double)result.created);
}
