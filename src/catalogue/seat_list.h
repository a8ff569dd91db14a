/* Seats as a manager lists them: "A1-A4, Balcony 2 14, Wheelchair, #17". */
#pragma once

#include "tickets/hall.h"

/* Reads labels, ranges in a row, categories and indexes after "#"; "" and "none" are no seats.
 * Gives them in order, or returns false after refusing what is unknown or could be two seats. */
bool seat_list_read(Txn *txn, const Plan *plan, const char *text, Seats *seats);

/* Those seats, of `count`, that are `chosen`. */
Seats seat_list_of(Txn *txn, const bool *chosen, size_t count);
