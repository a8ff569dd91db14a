/* The automatic allotments: how much each till gets, and when it is asked back.
 *
 * A till asks to be stocked and the server decides, so no seats go to a till that is switched off.
 */
#pragma once

#include "tickets/seatmap.h"

/* Latecomers still buy tickets. */
#define STOCK_SOLD_AFTER_START MINUTES(30)

extern const MutationType stock_refill;

/* These ask for automatic allotments back. The first says whether all of the seats are in one. */
bool stock_recall_seats(Txn *txn, House house, Seats seats);
void stock_recall_all(Txn *txn, House house);
void stock_recall_if_low(Txn *txn, House house);

/* A terminal's upkeep: returns what is recalled or no longer needed, and asks for a refill. */
void stock_chores(Txn *txn);
