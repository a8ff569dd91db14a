/* The ways through each role's screens and dialogs, on the large arena. */
#pragma once

#include "tests/screens/arena.h"

enum {
    LEG_MOVES = 1,   /* its keys only move a cursor, and perhaps scroll */
    LEG_ONLINE = 2,  /* it needs the server */
    LEG_OFFLINE = 4, /* it needs there to be none */
};

typedef struct {
    const char *name;

    /* Keys with spaces between. KEY=CUE also waits for a cue, in which '_' is a space; see
     * typist_await(). ~KEY is not timed, and may change nothing. */
    const char *keys;
    int times;
    unsigned flags;
} Leg;

/* Each ends in a zeroed leg, and leaves the terminal fit for the same tour again. */
extern const Leg *const tours[DUTIES];

/* For a till and a kiosk, online, once the site has the staff member Kim with the PIN 2468. */
extern const Leg tour_of_pin_pad[], tour_of_kiosk_staff[];

/* For a till that has a reader. */
extern const Leg tour_of_card_reader[];
