/* Money that has changed hands. Rows are only ever added, and an order's add up to the price of its
 * tickets that are not refunded. */
#pragma once

#include "tickets/rows.h"

enum { PAYMENT_MAX_SHARES = 20 };

/* Only the first two can be named by a caller. */
typedef enum {
    TENDER_NONE,
    TENDER_CASH,
    TENDER_CARD, /* a stand-alone card machine, which Usher only records */
    TENDER_STRIPE,
    TENDER_EXCHANGE, /* value that moves from one order to another */
    TENDER_OWED,     /* due back to a guest, who has yet to fetch it */
} Tender;

extern const char *const tender_names[], *const given_tender_names[];

typedef struct {
    Tender tender;
    Money amount;          /* below 0 when it goes back */
    const char *reference; /* the card machine's slip number, or the provider's id; or NULL */
} Share;

/* One tender for the whole, or a list of Share. Neither is needed when there is nothing to pay. */
typedef struct {
    Tender tender;
    List payments;
} Paying;

#define PAYING_FIELDS(Type)                                                                        \
    {.name = "tender",                                                                             \
     .kind = FIELD_ENUM,                                                                           \
     .offset = offsetof(Type, paying.tender),                                                      \
     .names = given_tender_names},                                                                 \
    {                                                                                              \
        .name = "payments", .kind = FIELD_LIST, .offset = offsetof(Type, paying.payments),         \
        .shape = &share_shape, .max = PAYMENT_MAX_SHARES                                           \
    }

typedef struct {
    Row row;
    Id order_id;
    Share share;
    Time at;
    Id terminal, staff, shift; /* each may be none */
    Time due_at;               /* of a refund by Stripe, until a card row has taken it up */
} Payment;

/* The shift that a terminal's payments go to. The id is the terminal's. */
typedef struct {
    Row row;
    Id shift;       /* after a manager has closed it, only for what was paid before */
    Id latest;      /* the same, but it stays when the till cashes up */
    Time closed_at; /* of that one; the till takes no stock while this is set */
} Drawer;

extern const Shape share_shape, payment_shape;
extern const Table payment_table, drawer_table;
extern const Index payments_due; /* of all sites */

/* Whether it changes hands, and is not only an entry in the books. */
bool payment_is_money(Tender tender);

/* The text may be NULL. */
bool payment_may_be_card_number(const char *text);

/* Gives the list of Share that a caller means, or refuses. */
bool payment_shares(Txn *txn, Paying paying, Money total, List *shares);

/* Refuses shares that do not add up to the total. */
bool payment_check(Txn *txn, List shares, Money total);

/* For an order's `tender`. */
const char *payment_tender_name(List shares);

/* The actor's at that time, or none. */
Id payment_shift(Txn *txn, Time at);

/* As the actor's, in the actor's shift. */
const Payment *payment_record(Txn *txn, Id order, Share share, Time at);
List payment_record_all(Txn *txn, const Order *sold, List shares);

List payment_list(Txn *txn, Id order);

/* Gives back an amount by the tenders that paid for the order, cash last, and never more by one
 * than it has paid. Stripe's part is then refunded there, by the share's `reference`. */
void payment_return(Txn *txn, Id order, Money amount);
