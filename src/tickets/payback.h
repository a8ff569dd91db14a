/* Money on its way back to a guest.
 *
 * An exchange leaves the money with the order that first took it, and moves only its value. What
 * goes back is therefore followed from order to order, until it finds the tender that paid it. */
#pragma once

#include "tickets/payment.h"

/* What has gone back in one step. */
typedef struct {
    Money by_tender[TENDER_STRIPE + 1];
} Payback;

/* With the guest at the window. */
void payback_now(Txn *txn, const Order *order, Money amount, Payback *payback);

/* With nobody there: what the provider cannot return becomes owed, and leaves no drawer. Returns
 * how much that is. */
Money payback_later(Txn *txn, const Order *order, Money amount);

Money payback_owed(Txn *txn, const Order *order);

/* Hands back all that is owed, and returns how much that was. */
Money payback_settle(Txn *txn, const Order *order, Payback *payback);

/* As a list of Share, with amounts above 0. */
List payback_shares(Txn *txn, const Payback *payback);
