/* Cancelling a show. Its sales stop at once; its holds and orders are then worked off a batch at a
 * time. An order leaves the index of sold ones as it is refunded, so a crash loses no place. */
#pragma once

#include "tickets/rows.h"

typedef struct {
    Id show;
    const char *note; /* added to the text that buyers get; may be NULL */
} CancelArgs;

extern const Table cancellation_table;
extern const MutationType show_cancel;
extern const Action cancellation_query;
extern const Deadline cancellation_deadline;

/* Has a sale that a till reports refunded too, if its show is cancelled. */
void cancel_note_sale(Txn *txn, const Show *show);
