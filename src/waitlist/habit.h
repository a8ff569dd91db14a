/* What a site's own history says of its guests. The settings stand in until it says enough. */
#pragma once

#include "waitlist/rows.h"

/* Larger parties count as this size. */
enum { HABIT_SIZES = 8 };

typedef struct {
    /* Stays are log-normal: the mean of the log of the minutes, by size, and its spread. */
    double stay_log[HABIT_SIZES + 1], stay_spread;
} Habits;

extern const Table habit_table;

Habits habit_read(Txn *txn);

/* Takes in a party that has ended, or takes it out again before that is undone. */
void habit_learn(Txn *txn, const Party *party);
void habit_unlearn(Txn *txn, const Party *party);
