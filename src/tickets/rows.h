/* The rows that say who has a show's seats. */
#pragma once

#include "base/money.h"
#include "model/action.h"

/* The most seats that one order can have. */
enum { ORDER_MAX_SEATS = 10000 };

typedef struct {
    Row row;
    const char *title;
    Time starts_at;
    Money price;
    Id hall; /* none for general admission */
    int64_t capacity, hold_seconds;
    int64_t sold; /* valid tickets */
} Show;

typedef enum { ORDER_HELD, ORDER_SOLD, ORDER_RELEASED, ORDER_EXPIRED, ORDER_REFUNDED } OrderState;

/* An order's seats never change. One that is "held" has lapsed once now >= expires_at. */
typedef struct {
    Row row;
    Id show;
    OrderState state;
    Seats seats;
    int64_t quantity;
    Money total;
    const char *tender;
    Id seller;
    Time expires_at, sold_at;
} Order;

typedef enum { TICKET_VALID, TICKET_CLASH, TICKET_REFUNDED } TicketState;

typedef struct {
    Row row;
    Id order_id, show;
    int64_t seat; /* INT_NONE for general admission */
    TicketState state;
    Money price;
    const char *code;
    Bytes signature; /* by the till that sold it from its allotment */
} Ticket;

typedef enum {
    ALLOTMENT_OPEN,
    ALLOTMENT_SPENT,
    ALLOTMENT_RETURNED,
    ALLOTMENT_REVOKED
} AllotmentState;

/* While it is open, only its terminal may sell it. Seats stay listed when they are sold, whereas a
 * general-admission quantity counts down. */
typedef struct {
    Row row;
    Id show, terminal;
    AllotmentState state;
    Seats seats;
    int64_t quantity;
    bool automatic; /* the till's usual stock, and not a manager's choice */
    bool recalled;  /* the server has asked for it back */
} Allotment;

extern const Shape show_shape, order_shape, ticket_shape, allotment_shape;
extern const Table show_table, order_table, ticket_table, allotment_table;

extern const Index shows_by_start;
extern const Index orders_held;         /* of all sites, by expiry */
extern const Index orders_held_of_show; /* by expiry */
extern const Index tickets_of_order, tickets_seated_of_show;
extern const Index allotments_of_show, allotments_open;

extern const Domain tickets_domain;
