#include "takings/sketch.h"

static const Field ticket_fields[] = {
    ROW_ID,
    FIELD(Ticket, order_id, ID),
    FIELD(Ticket, show, ID),
    CHARGE_FIELDS(Ticket),
    FIELD(Ticket, sold_at, TIME),
    FIELD(Ticket, sold_by, ID),
    FIELD(Ticket, refunded_at, TIME),
    FIELD(Ticket, refunded_by, ID),
    FIELD(Ticket, ending, ENUM, .names = ending_names),
};
static const Shape ticket_sketch = SHAPE(Ticket, ticket_fields);
static const Table tickets = {
    .name = "tickets", .shape = &ticket_sketch, .sketch_of = &ticket_table};

const Index sketch_tickets_sold = {.table = &tickets, .name = "tickets_sold", .order = "sold_at"};
const Index sketch_tickets_refunded = {.table = &tickets,
                                       .name = "tickets_refunded",
                                       .where = "refunded_at IS NOT NULL",
                                       .order = "refunded_at"};
const Index sketch_tickets_of_show = {
    .table = &tickets, .name = "tickets_by_show", .match = "show"};

static const Field payment_fields[] = {
    ROW_ID,
    FIELD(Payment, order_id, ID),
    {.name = "tender",
     .kind = FIELD_ENUM,
     .offset = offsetof(Payment, share.tender),
     .names = tender_names},
    {.name = "amount", .kind = FIELD_INT, .offset = offsetof(Payment, share.amount)},
    FIELD(Payment, at, TIME),
    FIELD(Payment, terminal, ID),
    FIELD(Payment, shift, ID),
};
static const Shape payment_sketch = SHAPE(Payment, payment_fields);
static const Table payments = {
    .name = "payments", .shape = &payment_sketch, .sketch_of = &payment_table};

const Index sketch_payments_by_time = {
    .table = &payments, .name = "payments_by_time", .order = "at"};
const Index sketch_payments_of_shift = {.table = &payments,
                                        .name = "payments_by_shift",
                                        .match = "shift",
                                        .where = "shift IS NOT NULL"};
