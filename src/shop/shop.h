/* Selling to guests on their own devices. A pass holds seats, and from then on the order's own
 * token does the rest. Every answer has a shape of its own, with only what a guest needs. */
#pragma once

#include "cards/card.h"

enum {
    SHOP_HOLDS_OF_PASS = 20,    /* one after another */
    SHOP_HOLDS_OF_ORIGIN = 100, /* open at once in a site */
    SHOP_CHECKOUTS_OF_ORDER = 5,
};

extern const MutationType shop_hold;              /* for a visitor */
extern const MutationType shop_pay, shop_release; /* for a buyer */
extern const Action shop_order_query;             /* for a buyer */
extern const Action shop_offer_query;             /* for anyone */

extern const Domain shop_domain;

/* An Order as those three mutations answer it. */
extern const Shape shop_order_shape;

/* The buyer's own order, or NULL after refusing. */
const Order *shop_own_order(Txn *txn);

/* Refuses a contact that is neither a phone number nor an e-mail address. */
bool shop_check_buyer(Txn *txn, Buyer buyer);

/* Checkout needs an account, and an address for the guest to come back to. */
bool shop_takes_cards(const Txn *txn);

/* The order's open Checkout, or else the last to begin; NULL if it has had none. */
const Card *shop_checkout(Txn *txn, Id order, size_t *count);

/* What a guest is told of a show. */
typedef struct {
    const char *title, *cinema_name, *screen, *timezone, *currency;
    Time starts_at;
    bool cancelled, takes_cards;
    bool sends_texts, sends_mail; /* with the link to the tickets */
} Billing;

extern const Shape billing_shape;

Billing shop_billing(Txn *txn, const Show *show);
