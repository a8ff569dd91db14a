/* A card's call in the outbox, whose body is the Card, and what comes back from it. */
#pragma once

#include "cards/card.h"

/* What a call found of the intent, reader, session or refund that it was about. */
typedef enum {
    FOUND_SILENCE, /* the same call, with the same key, can be made again */
    FOUND_BARRED,  /* the same, once someone has mended the settings */
    FOUND_DOUBT,   /* it may have been carried out, and its key is spent */
    FOUND_REFUSED,
    FOUND_OPEN,
    FOUND_APPROVED,
    FOUND_DONE,
    FOUND_ENDED,  /* cancelled, expired or failed */
    FOUND_ABSENT, /* from this page of refunds; with a `cursor` there are more */
} CardFinding;

typedef struct {
    Id id, claim;
    CardCall step;
    CardFinding found;
    const char *words; /* our own, for staff; or NULL */
    const char *intent, *session, *url, *cursor;
    Time pause; /* the least time before the next call */
} CardNews;

/* The server's own. The first may come late and twice. */
extern const MutationType card_report; /* CardNews */
extern const MutationType card_hasten; /* ById: the provider says that something has changed */
extern const Deadline card_refund_deadline;

/* The call to make now. A refund whose key the provider may have forgotten is sought first. */
CardCall card_step_at(const Card *card, Time now);

/* Each of these stores an edited card. The first posts its next call under a new key, the second
 * the same after a pause that grows, and the third its last call again. */
const Card *card_go(Txn *txn, Card *card, CardCall step, Time pause);
const Card *card_back_off(Txn *txn, Card *card, CardCall step, const CardNews *news);
const Card *card_repeat(Txn *txn, Card *card, const CardNews *news);
const Card *card_end(Txn *txn, Card *card, CardState state);

/* Puts an item in the managers' inbox. `what` goes on from "The card payment of 9.00 EUR". */
void card_tell(Txn *txn, const Card *card, const char *what);

/* The two machines, which card_report runs. */
const Card *card_advance_payment(Txn *txn, Card *card, const CardNews *news);
const Card *card_advance_refund(Txn *txn, Card *card, const CardNews *news);

void card_open_refund(Txn *txn, Id id, Id order, Money amount, const char *intent);
