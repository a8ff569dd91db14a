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
    int64_t sold;  /* valid tickets */
    Id price_list; /* without one, every ticket but a comp costs `price` */
    Id production;
    Time cancelled_at;
    bool deleted;         /* cancelled while unsold, and in no list */
    int64_t layout;       /* rises when its seats are numbered afresh */
    Time unstocked_until; /* tills get no new stock before this */
} Show;

enum { CHARGE_MAX_TYPE = 40 }; /* characters */

/* What one ticket costs. `price` is all that the guest pays, with the tax and the fee in it. */
typedef struct {
    const char *type, *category; /* the category is NULL unless a price list went by it */
    Money price, tax, fee;
} Charge;

/* So many of an order's tickets in a row. */
typedef struct {
    Charge charge;
    int64_t count;
} OrderLine;

/* "Refunded" is for an order with no ticket left. */
typedef enum { ORDER_HELD, ORDER_SOLD, ORDER_RELEASED, ORDER_EXPIRED, ORDER_REFUNDED } OrderState;

extern const char *const order_state_names[];

/* An order's seats change only with the show's plan. One that is "held" has lapsed once now >=
 * expires_at. */
typedef struct {
    Row row;
    Id show;
    OrderState state;
    Seats seats;
    int64_t quantity;
    Money total;
    const char *tender; /* its name, or "split" */
    Id seller;
    Time expires_at, sold_at;
    List lines; /* of OrderLine, seat by seat; empty when all are plain adult tickets */
    const char *name, *contact;
    bool from_stock; /* its seller sold it from an allotment */
    Id exchanged_from;
    Time collected_at;
    Id pass;   /* with which a guest held it online; an exchange hands it on */
    Id origin; /* that guest's Actor.origin, while it is held */
} Order;

typedef enum { TICKET_VALID, TICKET_CLASH, TICKET_REFUNDED } TicketState;

/* Why a ticket is "refunded". */
typedef enum { ENDING_NONE, ENDING_REFUND, ENDING_VOID, ENDING_EXCHANGE, ENDING_CANCELLED } Ending;

extern const char *const ending_names[];

typedef struct {
    Row row;
    Id order_id, show;
    int64_t seat; /* INT_NONE for general admission */
    TicketState state;
    Charge charge;
    const char *code;
    int64_t code_key; /* see ticket_find() */
    int64_t issue;    /* from 1; each reprint raises it and changes the code */
    Time sold_at, refunded_at, admitted_at;
    Id sold_by, refunded_by; /* the member of staff, or else the terminal or token */
    Ending ending;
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
    bool automatic;  /* the till's usual stock, and not a manager's choice */
    bool recalled;   /* the server has asked for it back */
    Time slip_until; /* it is no stock, but kept for a kiosk's slip; see kiosk/slip.h */
} Allotment;

#define CHARGE_FIELD(Type, member, KIND, ...)                                                      \
    {                                                                                              \
        .name = #member, .kind = FIELD_##KIND, .offset = offsetof(Type, charge.member),            \
        __VA_ARGS__                                                                                \
    }
#define CHARGE_FIELDS(Type)                                                                        \
    CHARGE_FIELD(Type, type, TEXT, .required = true, .min = 1, .max = CHARGE_MAX_TYPE),            \
        CHARGE_FIELD(Type, category, TEXT, .max = 200),                                            \
        CHARGE_FIELD(Type, price, INT, .required = true, .max = 4 * MONEY_MAX_PRICE),              \
        CHARGE_FIELD(Type, tax, INT, .required = true, .max = 2 * MONEY_MAX_PRICE),                \
        CHARGE_FIELD(Type, fee, INT, .required = true, .max = MONEY_MAX_PRICE)

/* An order without its contact, as a receipt may keep it. */
extern const Shape order_outline_shape;
extern const Shape order_line_shape;
extern const Shape show_shape, order_shape, ticket_shape, allotment_shape;
extern const Table show_table, order_table, ticket_table, allotment_table;

extern const Index shows_by_start;
extern const Index orders_held;         /* of all sites, by expiry */
extern const Index orders_held_of_show; /* by expiry */
extern const Index orders_sold_of_show;
extern const Index orders_of_pass;
extern const Index orders_held_from; /* one origin, by expiry */
extern const Index tickets_of_order, tickets_seated_of_show, tickets_by_code;

/* The same as tickets_seated_of_show, with only each id and seat. */
extern const Index tickets_seat_sketches;
extern const Index allotments_of_show, allotments_open;

extern const Domain tickets_domain;
