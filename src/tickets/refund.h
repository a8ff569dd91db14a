/* Taking tickets back. */
#pragma once

#include "tickets/order.h"
#include "tickets/payback.h"

/* Some of an order's tickets, as texts that are each an id or a code. None means all that stand. */
typedef struct {
    Id order;
    List tickets;
} Picked;

#define PICKED_FIELDS(Type)                                                                        \
    {.name = "order",                                                                              \
     .kind = FIELD_ID,                                                                             \
     .offset = offsetof(Type, picked.order),                                                       \
     .required = true,                                                                             \
     .names_row_of = &order_table},                                                                \
    {                                                                                              \
        .name = "tickets", .kind = FIELD_LIST, .offset = offsetof(Type, picked.tickets), .min = 1, \
        .max = ORDER_MAX_SEATS                                                                     \
    }

typedef struct {
    Picked picked;
    bool even_admitted;
} RefundArgs;

/* The answer wherever money may go back. */
typedef struct {
    Sale sale;
    List returned; /* of Share: what went back in this step, by each tender */
} Settlement;

extern const Shape settlement_shape;

/* These need the server, and a refund needs a supervisor. A pay-out hands over what is owed. */
extern const MutationType order_refund, order_pay_out;

/* A fact: a till takes back the whole of a sale from its own stock. Takes a ById. */
extern const MutationType order_void;

/* Why the actor cannot void the order now, or NULL. */
const char *void_why_not(Txn *txn, const Order *order, bool online);

/* The order's tickets that are not refunded. */
List refund_standing(Txn *txn, const Order *order);

/* The sold order, and those of its tickets that are meant; or NULL after refusing. */
const Order *refund_pick(Txn *txn, Picked picked, List *tickets);

/* Refuses if any of the tickets has been used at the door. */
bool refund_check_unused(Txn *txn, List tickets, const char *advice);

/* Ends standing tickets and frees their places. Returns their price, for the caller to give back.
 */
Money refund_end_tickets(Txn *txn, const Order *order, List tickets, Ending ending, Id by);

/* With the order as the store now has it. */
const Settlement *refund_settlement(Txn *txn, Id order, const Payback *payback);

/* For the inbox and the audit. With `what` as "void of": "The void of Ada's order ...". The second
 * takes a bare noun: "The refund of 2 tickets in Ada's order ...". */
const char *refund_describe(Txn *txn, const char *what, Id order);
const char *refund_describe_picked(Txn *txn, const char *what, Picked picked);
