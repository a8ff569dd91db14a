/* The tills whose takings a report may lack. */
#pragma once

#include "model/txn.h"

typedef struct {
    Id terminal;
    const char *name;
    Time seen_at;
    bool silent;     /* it may have sold offline since then */
    bool shift_open; /* one that began before the end */
} Unreported;

extern const Shape unreported_shape;

/* Of Unreported, for a period that ends at `end`, which may be still to come. */
List unreported_tills(Txn *txn, Time end);

/* "Till 2 has not reported since Sat 2 Jan 19:30." */
const char *unreported_text(Txn *txn, const Unreported *till);
