/* Allotments: seats, or a number of places, that only one terminal may sell.
 *
 * The server never sells from one, not even to its own till, and it never lapses: the till may have
 * sold it already. It comes back when the till returns it, or when a manager revokes it. */
#pragma once

#include "tickets/seatmap.h"

typedef struct {
    Id id;
    Seats seats; /* none for all that is left */
} ReturnArgs;

extern const MutationType allotment_create, allotment_return, allotment_recall, allotment_revoke;
extern const Action allotments_query;

/* A terminal's open allotments. Its stock is those that are not kept for a slip. */
List allotment_list_open(Txn *txn, Id terminal);
List allotment_list_stock(Txn *txn, Id terminal);

/* In the Txn's pool. */
Seats allotment_seats_without(Txn *txn, Seats all, Seats returned);

/* Takes up to `quantity` places out of the actor's allotments, and returns how many there were. */
int64_t allotment_draw(Txn *txn, const SeatMap *map, int64_t quantity);

/* Puts general-admission places back, if the terminal still has an allotment for the show. */
void allotment_restore(Txn *txn, Id show, Id terminal, int64_t quantity);

/* How many of its places are unsold. */
int64_t allotment_left(const SeatMap *map, const Allotment *allotment);

/* The same, for one whose map is not at hand. */
int64_t allotment_unsold(Txn *txn, const Allotment *allotment);
