/* What a kiosk pulls in place of the rows that tell of guests.
 *
 * An order goes by its alias, with its show, its state and whether it was collected, and while it
 * is held its places. A ticket has an id of its own, its order's alias, its seat and its state. Its
 * `code` is what to print, locked with the order's code_key(), or empty if there is nothing to hand
 * over. All this is made as the row is pulled, so it costs a sale nothing and is never out of step.
 */
#pragma once

#include "tickets/ticket.h"

/* What is locked in a ticket: of the LabelledTicket only its order, charge, code, issue and `qr`.
 */
typedef struct {
    LabelledTicket labelled;
    Id veiled;
} Parcel;

extern const Shape parcel_shape;

/* On the server, for the acting kiosk: the row itself, one in the Txn's pool, or NULL for none. */
const void *sight_of(Txn *txn, const Table *table, const void *row);
