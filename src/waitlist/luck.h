/* What a party does in each play of the evening. Times are minutes from now.
 *
 * Nothing is random. A party is dealt each of PLAYS equally likely outcomes once, in an order that
 * follows from its id, so it has the same luck from one estimate to the next. */
#pragma once

#include "waitlist/guests.h"

enum { PLAYS = 32 };

typedef struct {
    Guests guests;
    Time now;
    float tempos[PLAYS];  /* of each play, rising: a factor on all stays */
    float stays[PLAYS];   /* the outcomes, as factors on the usual stay, */
    float resolve[PLAYS]; /* and as how much of the urge to leave a party withstands */
} Luck;

Luck luck_new(Txn *txn);

/* Each of these fills in one number for each play. */

/* When a seated party's table is ready for the next. */
void luck_seated(const Luck *luck, const Party *party, float *free_in);

/* How long a queued party has its table: from the page, or from now if it has been paged, until
 * the table is ready for the next. */
void luck_turn(const Luck *luck, const Party *party, float *minutes);

/* When a queued party walks away if it has not been paged. */
void luck_patience(const Luck *luck, const Party *party, float *leaves_in);

/* The mean of luck_turn() for a party that comes. */
float luck_mean_turn(const Luck *luck, int64_t size);

/* When a table that is being cleaned is ready, in every play. */
float luck_cleaning(const Luck *luck, const DiningTable *table);
