/* Moving an order's tickets: first the show is chosen, and then the seats. */
#pragma once

#include "tickets/exchange.h"
#include "ui/asking.h"
#include "ui/till/show_list.h"

typedef struct {
    ShowList shows;
    Pool *pool;
    ExchangeArgs args;
    List tickets; /* of Ticket: those that move */
    Id *shown;
    Asking asking;
    Money due;
} Exchange;

/* `picked` is copied, and must name its tickets. `*shown` becomes the new order's id. */
void exchange_screen_open(App *app, Picked picked, Id show, Id *shown);

/* The map of a show that has one, with the best seats chosen. */
void exchange_seats_open(App *app, Exchange *exchange, const Show *show);

/* Such as "4.00 EUR to pay". The places are empty for general admission. */
const char *exchange_difference(App *app, const Exchange *self, const Show *show, Seats places);

/* Says what would happen, and sends it once the clerk agrees. */
void exchange_propose(App *app, Exchange *self, const Show *show, Seats places);
