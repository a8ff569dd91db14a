/* The signs and short names of the seat map, and the legend that explains them. */
#pragma once

#include "tickets/plan.h"
#include "tickets/seat.h"
#include "ui/paint/canvas.h"

/* How to paint the seats: one byte for each, a SeatState or one of these. The last three are for
 * seats that are free. */
enum { HALL_CHOSEN = SEAT_STATES, HALL_WHEELCHAIR, HALL_COMPANION, HALL_HOUSE, HALL_PAINTS };

enum {
    HALL_LABEL_WIDTH = 4, /* columns of a row label, at most */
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

/* The same for those of the last three paints that are in use; 0 when none is. */
int hall_signs_special_legend(const uint8_t *paint, size_t count, Canvas *canvas, Rect area);
