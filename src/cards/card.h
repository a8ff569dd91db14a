/* Payments and refunds through a card provider, one row each.
 *
 * A payment is authorised first. The step that learns of it either sells the hold and goes on to
 * capture, or goes on to cancel, so none ends as both or neither. A row has one call in the outbox,
 * under its own id, and only that call's report chooses the next. All else merely hastens it. */
#pragma once

#include "tickets/order.h"

typedef enum { CARD_READER, CARD_CHECKOUT, CARD_REFUND } CardKind;

typedef enum {
    CARD_STARTING,
    CARD_WAITING,  /* for the guest; or a refund for the bank */
    CARD_DECLINED, /* another card may be tried */
    CARD_CANCELLING,
    CARD_APPROVED, /* the tickets are issued, and the money is still to be captured */
    CARD_PAID,
    CARD_CANCELLED, /* nothing was taken, or it is being refunded */
    CARD_REFUNDED,
    CARD_FAILED,
} CardState;

typedef enum {
    CALL_NONE,
    CALL_CREATE,  /* the intent, or the Checkout session */
    CALL_PRESENT, /* hand the intent to the reader */
    CALL_WATCH,   /* fetch the reader, or the session */
    CALL_CLEAR,   /* cancel the reader's action, or expire the session */
    CALL_LOOK,    /* fetch the intent */
    CALL_CAPTURE,
    CALL_CANCEL,
    CALL_LIST, /* seek the refund among the intent's */
    CALL_REFUND,
} CardCall;

typedef struct {
    Row row;
    CardKind kind;
    CardState state;
    Id order_id;
    Money amount;
    const char *currency;
    List payments;       /* of Share: the rest of a split */
    const char *reason;  /* why it was declined, was cancelled or failed */
    const char *trouble; /* why its outcome is not known yet */
    const char *intent;
    const char *reader; /* until it is sold or has ended */
    const char *url;    /* of Checkout, while the guest can pay there */
    Time at, sold_at;
    Id seller, terminal, staff, shift; /* who began it */
    bool unseen;                       /* its till has not shown how it ended */

    /* The server's own. */
    CardCall step;
    int64_t serial; /* is part of the idempotency key */
    Time keyed_at, doubted_at;
    int64_t setbacks; /* in a row */
    bool on_reader;
    const char *title, *success_url, *cancel_url, *session;
    const char *cursor; /* in the list of refunds */
} Card;

/* The id is the terminal's. */
typedef struct {
    Row row;
    const char *reader;
} Reader;

typedef struct {
    Id order;
    List payments; /* of Share; the card pays what they leave */
    Buyer buyer;
    const char *success_url, *cancel_url; /* Checkout's */
} CardArgs;

typedef struct {
    Id id;
    const char *reader; /* "" takes it away */
} ReaderArgs;

extern const char *const card_step_names[];
extern const Shape card_shape;
extern const Table card_table, reader_table;
extern const Index cards_of_order, cards_at_readers, cards_unseen;

extern const MutationType card_charge, card_checkout;        /* CardArgs */
extern const MutationType card_retry, card_cancel, card_see; /* ById */
extern const MutationType reader_set;
extern const Action card_query, order_cards_query, readers_query;

extern const Reason reason_no_cards;
extern const Domain cards_domain;

/* The terminal's reader, or NULL. */
const char *reader_of(Txn *txn, Id terminal);

/* Whether a payment can still end in a sale. */
bool card_is_open(const Card *card);

/* The amount in Stripe's unit of the currency, or 0 when it has no such amount. */
int64_t card_units(Money amount, const char *currency);
