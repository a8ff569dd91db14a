/* Finding orders and reservations by what a guest can tell or show. */
#pragma once

#include "tickets/rows.h"

enum { FIND_MAX_TYPED = 254 };

typedef struct {
    /* A name, contact, ticket code, order id or seat; none lists the show's orders. */
    const char *q;
    Id show; /* whose seats are meant, and whose orders come first; may be none */
    int64_t limit;
} FindArgs;

typedef struct {
    Order order;
    const char *title;
    Time starts_at;
    Money owed;
} Found;

typedef struct {
    List items; /* of Found: exact hits, then by how near their shows are */
    bool more;  /* others may match too */
} Findings;

const Findings *find_orders(Txn *txn, const FindArgs *args);

extern const Action orders_query;
