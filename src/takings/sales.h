/* Sales, added up from the tickets.
 *
 * By sale date, a ticket counts on the day that it was sold, and against the day that it was given
 * back. By show date both count on the show's day. Voids, exchanges and cancellations are refunds.
 */
#pragma once

#include "base/money.h"
#include "takings/period.h"

typedef enum { BASIS_SALE, BASIS_SHOW } Basis;
typedef enum { BY_FILM, BY_SHOW, BY_DAY, BY_TYPE, BY_TENDER, BY_CLERK, GROUPINGS } Grouping;

typedef struct {
    PeriodArgs period;
    Basis date;
    Grouping by;
} SalesArgs;

/* A tender pays for an order and not for a ticket, so its line has INT_NONE for what needs one. */
typedef struct {
    const char *name;
    Id id; /* of the show, the production or the clerk; or none */
    int64_t tickets, refunded;
    Money gross, refunds, net;
    Money tax, fees; /* that are in `net` */
} SalesLine;

typedef struct {
    Period period;
    Basis date;
    Grouping by;
    SalesLine total;
    int64_t exchanged; /* the part of the total's `refunded` that went in exchanges */
    Money exchanges;   /* and of its `refunds` */
    List lines;        /* days and shows by time, and the rest with the highest net first */
} Sales;

extern const char *const basis_names[], *const grouping_names[];
extern const Shape sales_args_shape;
extern const Action sales_query;
