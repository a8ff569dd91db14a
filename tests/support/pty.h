/* The real usher on a pseudo-terminal of 160x50, for timing what it draws. */
#pragma once

#include "tests/support/venue.h"

typedef struct {
    int terminal;
    GPid child;
} Pty;

Pty pty_open(Venue *venue, Till till);
void pty_close(Pty pty);

/* Reads until the output pauses, and returns when its last byte came, as load_clock() has it. */
double pty_read(int terminal, int first_wait_ms, int quiet_ms, GString *seen);
