/* The real usher on a pseudo-terminal, for timing what it draws. */
#pragma once

#include "tests/support/venue.h"

enum { PTY_WIDTH = 160, PTY_HEIGHT = 50 };

typedef struct {
    int terminal;
    GPid child;
} Pty;

/* What it exports lands in the venue's folder. */
Pty pty_open(Venue *venue, Till till);
void pty_close(Pty pty);

/* Reads until the output pauses, and returns when its last byte came, as load_clock() has it. */
double pty_read(int terminal, int first_wait_ms, int quiet_ms, GString *seen);
