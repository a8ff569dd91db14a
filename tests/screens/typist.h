/* Someone at the real usher, on a pseudo-terminal whose screen libvterm keeps. Whatever does not
 * come as expected prints the screen and ends the program. */
#pragma once

#include "tests/support/pty.h"

typedef struct Typist Typist;

typedef struct {
    double redraw_ms; /* until the last byte of the first redraw */
    double done_ms;   /* until the cue showed, or the same */
    double cpu_ms;    /* that the thread which draws had used by that redraw */
    double bytes;     /* of that redraw */
} Stroke;

Typist *typist_start(Venue *venue, Till terminal);
void typist_stop(Typist *self);

GPid typist_process(const Typist *self);

/* Reads what is drawn in this long. */
void typist_watch(Typist *self, int milliseconds);

/* Waits until the screen has the text, or with a leading '!' until it does not. */
void typist_await(Typist *self, const char *cue);

/* The key is a character or has tmux's name, and must change the screen. The cue may be NULL. */
Stroke typist_press(Typist *self, const char *key, const char *cue);

/* For a key that may change nothing. */
void typist_send(Typist *self, const char *key);
