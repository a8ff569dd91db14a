/* Replacing an order's link. A link's token signs an id: at first the order's own, with no row, and
 * after each replacement a new one. */
#pragma once

#include "tickets/order.h"

extern const Table order_link_table;

/* Takes a ById. Ends the link, the collection code and the tickets' codes, sends the new link to
 * the buyer, and answers with a Sale. */
extern const MutationType order_relink;

/* The order that a link with this id leads to, or NULL after refusing. */
const Order *order_link_follow(Txn *txn, Id link);
