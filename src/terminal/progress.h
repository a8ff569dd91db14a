/* A line on standard error that shows a long job going on, if that is a terminal. */
#pragma once

#include <glib.h>

typedef struct Progress Progress;

/* Nothing shows for the first half second. */
Progress *progress_start(void);

/* What is being done now, such as "Reading lots.csv". */
G_GNUC_PRINTF(2, 3) void progress_say(Progress *progress, const char *format, ...);

/* Wipes the line. */
void progress_end(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_end)
