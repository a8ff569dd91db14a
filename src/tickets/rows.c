#include "tickets/rows.h"

static const Field show_fields[] = {
    ROW_ID,
    FIELD(Show, title, TEXT, .required = true),
    FIELD(Show, starts_at, TIME),
    FIELD(Show, price, INT),
    FIELD(Show, hall, ID),
    FIELD(Show, capacity, INT),
    FIELD(Show, hold_seconds, INT),
    FIELD(Show, sold, INT),
    FIELD(Show, price_list, ID),
    FIELD(Show, production, ID),
    FIELD(Show, cancelled_at, TIME),
    FIELD(Show, deleted, BOOL),
    FIELD(Show, layout, INT),
    FIELD(Show, unstocked_until, TIME),
};
const Shape show_shape = SHAPE(Show, show_fields);
const Table show_table = {
    .name = "shows",
    .noun = "show",
    .shape = &show_shape,
    .pulled_by = ROLES_USHERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(show_table, "shows"),
};
const Index shows_by_start = {.table = &show_table, .name = "shows_by_start", .order = "starts_at"};

static const Field line_fields[] = {CHARGE_FIELDS(OrderLine), FIELD(OrderLine, count, INT)};
const Shape order_line_shape = SHAPE(OrderLine, line_fields);

const char *const order_state_names[] = {"held", "sold", "released", "expired", "refunded", NULL};
static const Field order_fields[] = {
    ROW_ID,
    FIELD(Order, show, ID),
    FIELD(Order, state, ENUM, .names = order_state_names),
    FIELD(Order, seats, SEATS),
    FIELD(Order, quantity, INT),
    FIELD(Order, total, INT),
    FIELD(Order, tender, TEXT),
    FIELD(Order, seller, ID),
    FIELD(Order, expires_at, TIME),
    FIELD(Order, sold_at, TIME),
    FIELD(Order, lines, LIST, .shape = &order_line_shape),
    FIELD(Order, name, TEXT),
    FIELD(Order, from_stock, BOOL),
    FIELD(Order, exchanged_from, ID),
    FIELD(Order, collected_at, TIME),

    FIELD(Order, contact, TEXT, PERSONAL),
    FIELD(Order, pass, ID),
    FIELD(Order, origin, ID, .hidden_from = ROLES_BUT_OWNER),
};
enum { FIELDS_PAST_OUTLINE = 3 };
const Shape order_outline_shape = {.size = sizeof(Order),
                                   .fields = order_fields,
                                   .count = G_N_ELEMENTS(order_fields) - FIELDS_PAST_OUTLINE};
const Shape order_shape = SHAPE(Order, order_fields);
const Table order_table = {
    .name = "orders",
    .noun = "order",
    .shape = &order_shape,
    .pulled_by = ROLES_SELLERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(order_table, "orders"),
};

#define ORDERS_HELD .table = &order_table, .where = "state = 'held'", .order = "expires_at"
const Index orders_held = {ORDERS_HELD, .name = "orders_held", .all_sites = true};
const Index orders_held_of_show = {ORDERS_HELD, .name = "orders_held_by_show", .match = "show"};
const Index orders_sold_of_show = {
    .table = &order_table, .name = "orders_sold", .match = "show", .where = "state = 'sold'"};
const Index orders_of_pass = {
    .table = &order_table, .name = "orders_by_pass", .match = "pass", .where = "pass IS NOT NULL"};
const Index orders_held_from = {.table = &order_table,
                                .name = "orders_by_origin",
                                .match = "origin",
                                .where = "origin IS NOT NULL",
                                .order = "expires_at"};

#define NOT_AT_DOOR .hidden_from = ROLE_SET(ROLE_DOOR)

static const char *const ticket_states[] = {"valid", "clash", "refunded", NULL};
const char *const ending_names[] = {"", "refund", "void", "exchange", "cancelled", NULL};
static const Field ticket_fields[] = {
    ROW_ID,
    FIELD(Ticket, order_id, ID),
    FIELD(Ticket, show, ID),
    FIELD(Ticket, seat, INT),
    FIELD(Ticket, state, ENUM, .names = ticket_states),
    CHARGE_FIELD(Ticket, type, TEXT, .required = true),
    CHARGE_FIELD(Ticket, category, TEXT, NOT_AT_DOOR),
    CHARGE_FIELD(Ticket, price, INT, NOT_AT_DOOR),
    CHARGE_FIELD(Ticket, tax, INT, NOT_AT_DOOR),
    CHARGE_FIELD(Ticket, fee, INT, NOT_AT_DOOR),
    FIELD(Ticket, code, TEXT, .required = true),
    FIELD(Ticket, code_key, INT),
    FIELD(Ticket, issue, INT),
    FIELD(Ticket, sold_at, TIME),
    FIELD(Ticket, sold_by, ID, NOT_AT_DOOR),
    FIELD(Ticket, refunded_at, TIME),
    FIELD(Ticket, refunded_by, ID, NOT_AT_DOOR),
    FIELD(Ticket, ending, ENUM, .names = ending_names),
    FIELD(Ticket, admitted_at, TIME),
};
const Shape ticket_shape = SHAPE(Ticket, ticket_fields);
const Table ticket_table = {
    .name = "tickets",
    .noun = "ticket",
    .shape = &ticket_shape,
    .pulled_by = ROLES_USHERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(ticket_table, "tickets"),
};
const Index tickets_of_order = {
    .table = &ticket_table, .name = "tickets_by_order", .match = "order_id"};
const Index tickets_by_code = {
    .table = &ticket_table, .name = "tickets_by_code", .order = "code_key"};
#define TICKETS_SEATED                                                                             \
    .name = "tickets_seated", .match = "show", .where = "state = 'valid' AND seat IS NOT NULL",    \
    .order = "seat"
const Index tickets_seated_of_show = {.table = &ticket_table, TICKETS_SEATED};

static const Field seat_sketch_fields[] = {ROW_ID, FIELD(Ticket, seat, INT)};
static const Shape seat_sketch_shape = SHAPE(Ticket, seat_sketch_fields);
static const Table seat_sketch_table = {
    .name = "tickets", .shape = &seat_sketch_shape, .sketch_of = &ticket_table};
const Index tickets_seat_sketches = {.table = &seat_sketch_table, TICKETS_SEATED};

static const char *const allotment_states[] = {"open", "spent", "returned", "revoked", NULL};
static const Field allotment_fields[] = {
    ROW_ID,
    FIELD(Allotment, show, ID),
    FIELD(Allotment, terminal, ID),
    FIELD(Allotment, state, ENUM, .names = allotment_states),
    FIELD(Allotment, seats, SEATS),
    FIELD(Allotment, quantity, INT),
    FIELD(Allotment, automatic, BOOL),
    FIELD(Allotment, recalled, BOOL),
    FIELD(Allotment, slip_until, TIME),
};
const Shape allotment_shape = SHAPE(Allotment, allotment_fields);
const Table allotment_table = {
    .name = "allotments",
    .noun = "allotment",
    .shape = &allotment_shape,
    .pulled_by = ROLES_SELLERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(allotment_table, "allotments"),
};
const Index allotments_of_show = {
    .table = &allotment_table, .name = "allotments_by_show", .match = "show"};
const Index allotments_open = {
    .table = &allotment_table, .name = "allotments_open", .where = "state = 'open'"};
