/* Which tables a party gets. Paging and the estimate both go by this.
 *
 * Parties choose in the order of the list. Each takes the table that fits it and is free first, the
 * smallest of equals. One that no single table fits gathers tables that join, as they come free. */
#pragma once

#include "waitlist/floor.h"

/* The tables that may serve a party, as places in the floor's array, smallest first. */
typedef struct {
    const guint *tables;
    guint count; /* 0 when nothing can take it */
    bool joined; /* it needs several of them, which are then in groups by `joins` */
    const guint *group_ends;
    guint group_count;
} Choice;

/* Remembers the choices for one state of the floor. It lives in the pool. */
typedef struct Seating Seating;

Seating *seating_new(const Floor *floor, Pool *pool);

/* Leaves out blocked tables. A wish binds only if some table of the site meets it. */
const Choice *seating_choice(Seating *seating, int64_t size, const char *wish);

/* What the choices so far have cost to work out, in looks at a table. */
size_t seating_work(const Seating *seating);

/* Given when each table is free, from 0 in any unit, writes the places of those that the party
 * takes, in the order in which they come free, and returns how many. The choice must not be empty.
 */
guint seating_pick(const Seating *seating, const Choice *choice, int64_t size, const float *free_at,
                   guint *picked);

typedef struct {
    const Party *party;
    List tables; /* of DiningTable: free, and kept for nobody */
    bool ready;  /* or else they are only some of those that it needs */
} Offer;

/* Who should get the free tables, as a list of Offer in the order of the list. */
List seating_offers(Txn *txn);

/* The tables of a party's offer if that is ready, or none. */
List seating_suggestion(Txn *txn, const Party *party);
