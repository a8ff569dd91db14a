/* What to expect of a site's guests: the settings, corrected by its habits and by those who are
 * seated now. Times are in minutes. */
#pragma once

#include "waitlist/habit.h"

typedef struct {
    /* The log of a stay is logistic, which gives lingering tables their long tail. */
    float usual_stays[HABIT_SIZES]; /* the medians; see guests_usual_stay() */
    float stay_scale;
    float tempo_scale; /* the same for how far all stays may be off tonight */

    float leaving[HABIT_BANDS]; /* the share of waiting parties that walk away each minute */
    float no_show_share;        /* of those paged */
    float no_show, arrival;     /* from the page until the table is given up, or taken */
    float cleaning;
} Guests;

Guests guests_expect(Txn *txn);

float guests_usual_stay(const Guests *guests, int64_t size);
