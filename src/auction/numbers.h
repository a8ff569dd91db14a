/* The numbers that people use for lots and bidders. One is free again when its lot has closed or
 * its bidder is retired, so each sale can count from 1. */
#pragma once

#include "auction/rows.h"

extern const Table counter_table;

/* The open lot with this number, or else the one that closed last; or NULL. */
const Lot *numbers_find_lot(Txn *txn, int64_t number);

/* The bidder who has this paddle now, or NULL. */
const Bidder *numbers_find_bidder(Txn *txn, int64_t paddle);

/* Of all that the site has given; 0 before the first. */
int64_t numbers_highest_lot(Txn *txn);
int64_t numbers_highest_paddle(Txn *txn);

/* Refuse a number that is in use. For INT_NONE they give one above all so far. */
bool numbers_claim_lot(Txn *txn, int64_t *number);
bool numbers_claim_paddle(Txn *txn, int64_t *paddle);
