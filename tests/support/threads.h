/* Which of a server's threads does a piece of work, as the kernel has seen it. */
#pragma once

#include "tests/support/venue.h"

/* How often the threads of this name have gone to sleep. An idle reader's count stands still. */
gint64 threads_sleeps(Venue *venue, const char *name);
