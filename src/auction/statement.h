/* What each bidder owes and is owed, and the results of a sale. */
#pragma once

#include "auction/rows.h"

typedef struct {
    Id id;      /* the bidder; the results take none */
    Time since; /* leaves out lots that closed before it; may be 0 */
} StatementArgs;

typedef struct {
    Bidder bidder;
    const char *currency;
    List won, leading, selling; /* of Lot, by number; `selling` has the open and the closed */
    Money total;                /* of the lots that it won */
    Money proceeds;             /* of the lots that it sold */
} Statement;

#define STATEMENT_FIELDS                                                                           \
    FIELD(Statement, currency, TEXT), FIELD(Statement, total, INT),                                \
        FIELD(Statement, proceeds, INT), FIELD(Statement, won, LIST, .shape = &lot_outline_shape), \
        FIELD(Statement, leading, LIST, .shape = &lot_outline_shape),                              \
        FIELD(Statement, selling, LIST, .shape = &lot_outline_shape)

/* The `since` for all that this store has, or for the present business day alone. */
Time statement_since(Txn *txn, bool today_only);

extern const Shape statement_since_shape; /* StatementArgs without the bidder */

/* All take StatementArgs. The last two are CSV with a line for each lot, in major units. */
extern const Action statement_query, statement_csv_query, results_csv_query;
