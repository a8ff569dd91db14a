/* The groups of tests/crash/main.c. Each returns how many of its tests failed. */
#pragma once

#include <glib.h>

typedef struct {
    guint32 seed;
    int rounds;
    gboolean is_long; /* tells of its progress */
} Ordeal;

int kills_run(Ordeal ordeal);

/* These need vfs_install(), and SQLite. */
int power_run(Ordeal ordeal);
int log_reset_run(void);

int full_run(void);
int folders_run(void);
