/* Making tickets, and telling of an order with its tickets. */
#pragma once

#include "tickets/rows.h"

typedef struct {
    Ticket ticket;
    const char *label; /* the seat as it is printed */
    const char *qr;    /* see qr.h; NULL once it is refunded */
} LabelledTicket;

/* What the mutations and queries on an order answer. */
typedef struct {
    Order order;
    List tickets;  /* of LabelledTicket, by seat */
    List payments; /* of Payment */
} Sale;

extern const Shape sale_shape;

/* New valid tickets for all of an order, not yet stored. Only this program could know the codes. */
List ticket_make_all(Txn *txn, const Order *order);

/* Gives a ticket that is being edited the code of its `issue`, or one that a till has made. */
void ticket_set_code(Txn *txn, Ticket *ticket, const char *code_or_null);

/* For qsort() on a list of tickets. */
int ticket_by_seat(const void *a, const void *b);

/* The ticket that has this code now, in any case and with any spaces or hyphens; or NULL. */
const Ticket *ticket_find(Txn *txn, const char *typed);

/* Whom reports credit with the running step. */
Id ticket_clerk(const Txn *txn);

/* Its seat as it is printed. Never NULL. */
const char *ticket_label(Txn *txn, const Show *show, const Ticket *ticket);

/* Keeps the show's count of valid tickets. */
void ticket_count_sold(Txn *txn, Id show, int64_t change);

const Sale *ticket_sale(Txn *txn, const Order *order, List tickets, List payments);

/* The same, with the tickets and payments that the store has. */
const Sale *ticket_stored_sale(Txn *txn, const Order *order);

/* "The sale of 2 tickets for Hamlet (Sat 2 Jan 19:30)". */
const char *ticket_describe_sale(Txn *txn, Id show, int64_t count);
