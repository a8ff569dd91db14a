/* What a site's own history says of its guests, as sums that fade. guests.h draws the conclusions.
 */
#pragma once

#include "waitlist/rows.h"

/* Larger parties count as HABIT_SIZES. A wait falls into bands, since patience wears thin. */
enum { HABIT_SIZES = 8, HABIT_BANDS = 4 };

/* The minute of a wait at which each band begins, and at which the last one ends. */
extern const float habit_bands[HABIT_BANDS + 1];

typedef struct {
    double weight, total, squares;
} Sums;

typedef struct {
    Sums stays[HABIT_SIZES]; /* by size, from 1: parties, the log of their minutes, its square */
    Sums waits[HABIT_BANDS]; /* parties that reached the band, that left in it, their minutes in it
                              */
    Sums arrivals;           /* paged parties that came, and the minutes that they took */
    Sums no_shows;           /* those that did not, and the minutes that their tables were kept */
} Habits;

extern const Table habit_table;

/* Includes what the live parties have shown so far, but for their stays. Those who leave end an
 * hour before those who sit down, and would otherwise count for too much. */
Habits habit_read(Txn *txn);

/* The minutes between two times, or -1 when that is too long to be anything but an oversight. */
double habit_minutes(Time from, Time to);

/* Takes in a party that has ended, or takes it out again before that is undone. */
void habit_learn(Txn *txn, const Party *party);
void habit_unlearn(Txn *txn, const Party *party);
