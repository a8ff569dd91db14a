/* An order as the holder of its link sees it. That may be a friend, so it has no contact. */
#include "kiosk/code.h"
#include "shop/shop.h"

#include <qrencode.h>

typedef struct {
    const char *label, *type, *code, *qr;
    Money price;
    bool is_valid, is_used;
    int64_t qr_width;
    Bytes qr_modules; /* a bit each, row by row, the high bit first; 1 is dark */
} MyTicket;

static const Field ticket_fields[] = {
    FIELD(MyTicket, label, TEXT),       FIELD(MyTicket, type, TEXT),
    FIELD(MyTicket, price, INT),        FIELD(MyTicket, is_valid, BOOL),
    FIELD(MyTicket, is_used, BOOL),     FIELD(MyTicket, code, TEXT),
    FIELD(MyTicket, qr, TEXT),          FIELD(MyTicket, qr_width, INT),
    FIELD(MyTicket, qr_modules, BYTES),
};
static const Shape my_ticket_shape = SHAPE(MyTicket, ticket_fields);

typedef enum { PAYMENT_NONE, PAYMENT_OPEN, PAYMENT_FAILED, PAYMENT_PAID } PaymentState;

typedef struct {
    Billing billing;
    Id id, show;
    OrderState state;
    Seats seats;
    const char *seat_names, *checkout_url, *collection_code;
    int64_t quantity;
    Money total;
    Time expires_at;
    PaymentState payment;
    List lines, tickets;
} MyOrder;

static const Field order_fields[] = {
    FIELD(MyOrder, id, ID),
    FIELD(MyOrder, show, ID),
    FIELD(MyOrder, state, ENUM, .names = order_state_names),
    FIELD(MyOrder, seats, SEATS),
    FIELD(MyOrder, seat_names, TEXT),
    FIELD(MyOrder, quantity, INT),
    FIELD(MyOrder, lines, LIST, .shape = &order_line_shape),
    FIELD(MyOrder, total, INT),
    FIELD(MyOrder, expires_at, TIME),
    FIELD(MyOrder, payment, ENUM,
          .names = (const char *const[]){"", "open", "failed", "paid", NULL}),
    FIELD(MyOrder, checkout_url, TEXT),
    FIELD(MyOrder, collection_code, TEXT),
    FIELD(MyOrder, tickets, LIST, .shape = &my_ticket_shape),
};
static const Shape my_order_shape = SHAPE(MyOrder, order_fields, .base = &billing_shape);

static void draw_qr(MyTicket *ticket, Pool *pool)
{
    QRcode *code = QRcode_encodeString(ticket->qr, 0, QR_ECLEVEL_M, QR_MODE_8, 1);
    if (!code)
        g_error("out of memory for a QR code");
    size_t count = (size_t)code->width * (size_t)code->width, size = (count + 7) / 8;
    uint8_t *bits = POOL_NEW(pool, uint8_t, size);
    for (size_t i = 0; i < count; i++)
        bits[i / 8] |= (uint8_t)((code->data[i] & 1) << (7 - i % 8));
    ticket->qr_width = code->width;
    ticket->qr_modules = (Bytes){bits, size};
    QRcode_free(code);
}

static const MyTicket *my_ticket(Txn *txn, const LabelledTicket *labelled)
{
    const Ticket *ticket = &labelled->ticket;
    MyTicket *mine = TXN_NEW(txn, MyTicket);
    *mine = (MyTicket){.label = labelled->label,
                       .type = ticket->charge.type,
                       .price = ticket->charge.price,
                       .is_valid = labelled->qr != NULL,
                       .is_used = ticket->admitted_at != 0,
                       .code = labelled->qr ? ticket->code : NULL,
                       .qr = labelled->qr,
                       .qr_width = INT_NONE};
    if (mine->qr)
        draw_qr(mine, txn_pool(txn));
    return mine;
}

static void add_payment(Txn *txn, MyOrder *mine)
{
    size_t count;
    const Card *card = shop_checkout(txn, mine->id, &count);
    bool is_open = card && card_is_open(card) && mine->state == ORDER_HELD;
    mine->payment = is_open ? PAYMENT_OPEN : card ? PAYMENT_FAILED : PAYMENT_NONE;
    mine->checkout_url = is_open ? card->url : NULL;
}

static const void *get(Txn *txn, const void *args G_GNUC_UNUSED)
{
    const Order *order = shop_own_order(txn);
    const Show *show = order ? txn_need(txn, &show_table, order->show) : NULL;
    if (!show)
        return NULL;
    MyOrder *mine = TXN_NEW(txn, MyOrder);
    *mine = (MyOrder){
        .billing = shop_billing(txn, show),
        .id = order->row.id,
        .show = order->show,
        .state = order_as_now(txn, order).state,
        .seats = order->seats,
        .seat_names = order->seats.count ? hall_seat_names(txn, show->hall, order->seats) : NULL,
        .quantity = order->quantity,
        .lines = price_lines_of(txn, order),
        .total = order->total,
        .expires_at = order->expires_at,
        .payment = PAYMENT_PAID,
        .tickets = ticket_stored_sale(txn, order)->tickets};
    if (order->state == ORDER_SOLD)
        mine->collection_code = code_of_order(txn, order->row.id);
    if (!order->sold_at)
        add_payment(txn, mine);
    for (size_t i = 0; i < mine->tickets.count; i++)
        mine->tickets.items[i] = my_ticket(txn, mine->tickets.items[i]);
    return mine;
}

const Action shop_order_query = {.name = "shop.order",
                                 .method = "GET",
                                 .route = "/my/order",
                                 .roles = ROLE_SET(ROLE_BUYER),
                                 .args = &shape_empty,
                                 .result = &my_order_shape,
                                 .server_only = true,
                                 .run = get};
