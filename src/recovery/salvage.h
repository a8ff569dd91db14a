/* Rows that a restored store lacks, sent back from a terminal's replica. A bundle is one order
 * (with those that exchanges tie to it), one lot, one floor or one piece of set-up, and is taken
 * whole or not at all. Each merge only moves forwards, so bundles may come from any terminals, in
 * any order and more than once. */
#pragma once

#include "site/pause.h"

typedef struct {
    const char *what; /* for the inbox */
    const char *rows; /* a JSON object: each table's name, and a list of its rows */
} SalvageArgs;

extern const MutationType salvage_rows;

/* Whether any table that comes back has a row of this id. */
bool salvage_has_row(Txn *txn, Id id);

typedef struct Bundle Bundle;

/* Its rows of one table, which may be changed and put. */
List bundle_rows(const Bundle *bundle, const Table *table);

/* Each takes the bundle's rows of its tables. False after refusing. */
bool salvage_set_up(Txn *txn, const Bundle *bundle);
bool salvage_orders(Txn *txn, const Bundle *bundle);
bool salvage_lots(Txn *txn, const Bundle *bundle);
bool salvage_floor(Txn *txn, const Bundle *bundle);

G_GNUC_PRINTF(2, 3) bool salvage_refuse(Txn *txn, const char *format, ...);
