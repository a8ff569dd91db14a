/* The signs and short names of the seat map, and the legend that explains them. */
#pragma once

#include "tickets/plan.h"
#include "tickets/seat.h"
#include "ui/canvas.h"

enum {
    HALL_PAINTS = SEAT_STATES + 1, /* the last one is the basket */
    HALL_LABEL_WIDTH = 4,          /* columns of a row label, at most */
    HALL_NAME_SIZE = PLAN_MAX_LABEL + 1,
};

typedef struct {
    const char *unicode, *ascii, *meaning;
    Style style;
} HallSign;

/* The seats in one cell of an overview, by paint. */
typedef struct {
    int32_t seats[HALL_PAINTS];
} HallTally;

const HallSign *hall_signs_seat(uint8_t paint);
const HallSign *hall_signs_crowd(const HallTally *tally);

/* The end of a seat's number that tells it from its neighbours: "10" of "13-10". */
const char *hall_signs_number(const char *number);

/* Writes and returns the word that tells a name from its like: "112" of "Block 112". It is empty
 * when there is none. */
const char *hall_signs_key_word(const char *name, char word[HALL_NAME_SIZE]);

/* The label itself, or its key word, written to `word`, when it is too long. */
const char *hall_signs_row_label(const char *label, char word[HALL_NAME_SIZE]);

/* Draws what fits of a zoom level's legend, and returns the lines that all of it needs. */
int hall_signs_legend(int level, Canvas *canvas, Rect area);
