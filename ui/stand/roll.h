/* A stand's live parties, kept between turns, so that a change reads only the rows that it touched.
 */
#pragma once

#include "model/txn.h"

/* Whole rows by rank, for the turn. The Txn must only read. */
List roll_parties(Txn *txn);
