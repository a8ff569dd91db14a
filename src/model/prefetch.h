/* For a rule that is about to get many rows. Where a read is a round trip, all that are expected of
 * a table come with the first. */
#pragma once

#include "model/txn.h"

void prefetch_expect(Txn *txn, const Table *table, Id id);
