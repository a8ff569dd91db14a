/* After a restore: what Stripe has done since the backup, beside what the store knows of it. */
#pragma once

#include "cards/card.h"

#define STRAY_TOPIC "search"

/* A payment or a refund that Stripe has under this site's name. */
typedef struct {
    Row row;
    const char *reference; /* Stripe's id */
    bool is_refund;
    Id card, order_id;
    Money amount;
    Time at;
} Stray;

/* The body of the call that lists them: first the payments, and then the refunds. */
typedef struct {
    Time since;
    bool of_refunds;
    const char *cursor;
} StraySearch;

typedef struct {
    Id id, claim;
    const char *trouble; /* why there is no page, or NULL */
    List found;          /* of Stray, with amounts in Stripe's units */
    const char *cursor;  /* NULL on the last page */
} StrayNews;

extern const Shape stray_search_shape;
extern const Table stray_table;
extern const MutationType stray_report; /* the server's own */
extern const Action strays_query;

void stray_start_search(Txn *txn);

/* Those that no payment on record stands for. */
List stray_list(Txn *txn);

/* Stops every payment that the backup has as under way, so that none asks for a card again. */
void card_stop_all(Txn *txn);

/* Has a payment that came back from a terminal followed up at Stripe, as one that was approved. */
void card_adopt(Txn *txn, const Payment *payment);
