/* An order's name and contact. The contact is erased the site's `phone_days` after the show. */
#pragma once

#include "tickets/order.h"

typedef struct {
    Id order;
    Buyer buyer;
} BuyerArgs;

/* Works offline, and answers with a Sale. */
extern const MutationType order_edit;

/* Sends the link to the tickets of a sold order, if it began online. `link_id` is the order's own
 * until the link is replaced; see order_link.h. */
void buyer_send_link(Txn *txn, const Order *sold, Id link_id);

extern const Table erasure_table;
extern const Deadline erasure_deadline;

/* Erases the contacts for the shows that began before this time. */
void buyer_forget(Txn *txn, Time before);
