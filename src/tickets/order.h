/* Holds, and what becomes of them. */
#pragma once

#include "tickets/payment.h"
#include "tickets/price.h"
#include "tickets/ticket.h"
#include "tickets/wish.h"

typedef struct {
    const char *name, *contact;
} Buyer;

#define BUYER_FIELDS(Type)                                                                         \
    {.name = "name", .kind = FIELD_TEXT, .offset = offsetof(Type, buyer.name), .max = 200},        \
    {                                                                                              \
        .name = "contact", .kind = FIELD_TEXT, .offset = offsetof(Type, buyer.contact),            \
        .max = 254, PERSONAL                                                                       \
    }

typedef struct {
    Wish wish;
    Id replaces; /* a hold to give up in the same step; it stays if the new one is refused */
    Terms terms;
    Buyer buyer;
    Time until; /* makes it a reservation, which needs a name */
} HoldArgs;

typedef struct {
    Wish wish;
    Paying paying;
    Terms terms;
    Buyer buyer;
} SellArgs;

typedef struct {
    Id order;
    Paying paying;
    Buyer buyer; /* where given, in place of the hold's */
} PayArgs;

/* All but order_expire answer with a Sale. */
extern const MutationType order_hold, order_pay, order_sell, order_release, order_expire;
extern const Action order_query;

/* Ends the order's hold, if it has one, and returns the order as it then is. */
const Order *order_end_hold(Txn *txn, const Order *old, OrderState state);

extern const Reason reason_hold_expired;
extern const Shape order_id_shape; /* a ById whose member is called "order" */

/* What only a reading query may give, since it has the contact. */
typedef struct {
    Sale sale;
    Money owed; /* to the guest, after a cancellation */
} OrderDetail;

const OrderDetail *order_detail(Txn *txn, const Order *stored);

/* A hold that has lapsed is "expired", whether or not that is recorded yet. */
Order order_as_now(const Txn *txn, const Order *stored);

/* For the inbox, in the Txn's pool: "Ada's order (row F seats 7-8, ticket 7KQ2MX90RD4TBHC1)". It
 * has something to find the order by, which is the id only if there is no name and no ticket. */
const char *order_name(Txn *txn, const Order *order);

/* These add "for Hamlet (Sat 2 Jan 19:30)". The audit is exported, so its form has the id in place
 * of a code that admits. */
const char *order_name_with_show(Txn *txn, Id id);
const char *order_name_for_audit(Txn *txn, Id id);

/* Says what state the order is in. Returns NULL. */
const void *order_refuse_state(Txn *txn, const Order *order);

/* Sets those of an order's name and contact that are given; "" clears one. The order must have
 * its id and show, by which it is indexed. */
void order_set_buyer(Txn *txn, Order *order, Buyer buyer);

/* Holds open seats at their prices, or returns NULL after refusing. */
const Order *order_take(Txn *txn, const Wish *wish, Terms terms, Buyer buyer);

/* Whether the order is held, and its places are still its own. */
bool order_is_live(Txn *txn, const Order *order);

/* Sells a live hold for a list of Share that add up to its total, or returns NULL after refusing.
 */
const Sale *order_complete(Txn *txn, const Order *held, List shares);
