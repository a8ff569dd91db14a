/* The rest of the evening, played PLAYS times side by side. The list is seated party by party, so
 * what a party is told depends only on those ahead of it. Times are minutes from now. */
#pragma once

#include "waitlist/luck.h"
#include "waitlist/seating.h"

/* The median of the plays, and the ends of their middle 80%. */
typedef struct {
    float middle, low, high;
} Wait;

typedef struct {
    Luck luck;
    Seating *seating;
    guint tables;
    float *free_in[PLAYS]; /* for each table */
    guint *turns;          /* how often each table was taken, in all plays together */
    guint parties;         /* that have been seated */
    size_t work;           /* that this took, in looks at a table */
    size_t choosing;       /* the part of that which went into working out choices */
    guint *picked;
} Play;

/* From the floor as it stands, in the Txn's pool. */
Play *play_new(Txn *txn);

/* Seats the next party of the list. Does nothing, and says so, once the play has cost enough. */
bool play_seat(Play *play, const Party *party);

/* For a party that is next. The choice must not be empty. */
Wait play_wait(const Play *play, const Choice *choice, int64_t size);
