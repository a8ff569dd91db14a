/* A sale that a till has already made from its allotment. The server records it as it happened,
 * and reports any ticket that clashes with another. */
#pragma once

#include "tickets/order.h"

typedef struct {
    Id id, show;
    List payments; /* of Share */
    Buyer buyer;
    Time sold_at;
    List tickets; /* of Ticket */
    Id hall;      /* whose plan numbers their seats; none for the show's present one */
} RecordArgs;

extern const MutationType order_record;
extern const Shape record_shape;

/* What order_record does once the places have left their allotment. NULL after refusing. */
const Sale *record_sale(Txn *txn, const RecordArgs *args);

/* Stores tickets that are being edited, each as valid or as a clash, and reports the clashes. */
void record_place(Txn *txn, House house, const Order *order, List tickets);

/* Of a ticket that came as a row. Only a door's are stored without these amounts. */
bool record_is_priced(const Ticket *ticket);
