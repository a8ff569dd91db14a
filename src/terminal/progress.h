/* A line on standard error that shows a long job going on, if that is a terminal. */
#pragma once

#include <glib.h>

typedef struct Progress Progress;

/* Nothing shows for the first half second. The words are not copied. */
Progress *progress_start(const char *words);

/* Wipes the line. */
void progress_end(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_end)
