/* Holds, and what becomes of them. */
#pragma once

#include "tickets/ticket.h"
#include "tickets/wish.h"

typedef struct {
    Wish wish;
    Id replaces; /* a hold to give up in the same step; it stays if the new one is refused */
} HoldArgs;

typedef enum { TENDER_CASH } Tender;

extern const char *const tender_names[];

typedef struct {
    Wish wish;
    Tender tender;
} SellArgs;

typedef struct {
    Id order;
    Tender tender;
} PayArgs;

/* All but order_expire answer with a Sale. */
extern const MutationType order_hold, order_pay, order_sell, order_release, order_refund,
    order_expire;
extern const Action order_query;

/* Ends the order's hold, if it has one, and returns the order as it then is. */
const Order *order_end_hold(Txn *txn, const Order *old, OrderState state);
