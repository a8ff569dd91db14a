/* Where a read is a round trip, a batch reads for all of its sites at once: the rows that it has
 * been told to expect, and whatever one site wants that is the same for every site, such as its
 * settings or the whole of an index. With another store these do nothing. */
#pragma once

#include "model/prefetch.h"
#include "sync/txn.h"

/* Before a row of this table is read from the store. */
void prefetch_rows(Txn *txn, const Table *table);

/* The rows of a scan if they have been or can be read ahead, and otherwise NULL. */
const GPtrArray *prefetch_list(Txn *txn, const Scan *scan);

/* Before a row of this table changes. */
void prefetch_forget(Txn *txn, const Table *table);
