/* The one way for a rule to delete a row. */
#pragma once

#include "model/txn.h"

/* Only for a table that no terminal pulls, since a pull would not tell of it. */
void txn_remove(Txn *txn, const Table *table, Id id);
