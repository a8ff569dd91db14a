/* Signals must reach the screen thread, whose poll() they interrupt. */
#pragma once

#include <signal.h>

/* Keeps all of them from this thread and from those that it starts. Returns the mask that it had.
 */
sigset_t signals_block_all(void);
