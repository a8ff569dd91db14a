/* A site's tables and live parties. It follows the Txn's edits, so an edit moves the arrays' items.
 * Its parties may be sketches, with only the fields that seating and the estimate need. */
#pragma once

#include "waitlist/rows.h"

typedef struct {
    GPtrArray *tables; /* of DiningTable, by id */
    GPtrArray *queue;  /* of Party: waiting and paged, the head first */
    GPtrArray *seated; /* of Party */
    bool has_parties;  /* they are read only when they are first wanted */
} Floor;

#define FLOOR_TABLE(floor, i) ((const DiningTable *)(floor)->tables->pdata[i])
#define FLOOR_PARTY(floor, i) ((const Party *)(floor)->queue->pdata[i])

/* Valid until the Txn ends. Never NULL. */
const Floor *floor_get(Txn *txn);

/* Spares floor_get() the reading, for a caller that has the live parties by rank. They must last as
 * long as the Txn. */
void floor_take_parties(Txn *txn, List live);

/* Where a queued party stands, or would stand, from 0. */
guint floor_place(const Floor *floor, const Party *party);

/* The tables that a party occupies or that are kept for it. */
List floor_tables_of(Txn *txn, Id party);

/* "4+5", in the Txn's pool; NULL for none. */
const char *floor_names(Txn *txn, List tables);

int64_t floor_capacity(List tables);

/* The whole row of one of the floor's parties. Never NULL. */
const Party *floor_whole(Txn *txn, const Party *sketch);

/* Whole rows by rank, the seated among them, in a list that edits leave alone. */
List floor_live_parties(Txn *txn);
