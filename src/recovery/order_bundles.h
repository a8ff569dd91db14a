/* Which lost orders a terminal sends back together, and in what sequence. Both orders of an
 * exchange share a bundle, and a place is given up no later than it is sold again. */
#pragma once

#include "model/txn.h"

typedef struct {
    List shows, orders, tickets, payments;
} OrderRows;

/* Sorts the array of Order, and visits each bundle. */
void order_bundles_visit(Txn *txn, GPtrArray *orders,
                         void (*visit)(const OrderRows *rows, void *context), void *context);
