/* What the clerk is selling, and the hold behind it.
 *
 * The clerk may run ahead of the server: changes pile up in `asked` while one request is out, and a
 * payment waits for the last of them. A refusal goes back to `granted` and drops the payment, so
 * money is never taken for other seats than those asked for. Seats of the till's own allotment need
 * no hold. */
#pragma once

#include "sync/submit.h"
#include "tickets/order.h"
#include "ui/screen.h"

/* Seats, or with none a quantity: general admission, or best seats that are not chosen yet. */
typedef struct {
    Id show;
    GArray *seats; /* of int32_t, ascending */
    int64_t count;
} Choice;

typedef enum { BASKET_IDLE, BASKET_HOLDING, BASKET_PAYING } BasketState;

typedef struct {
    Choice asked, granted;
    bool changed; /* since the last request was sent */
    BasketState state;
    unsigned request;

    Id order; /* that holds `granted`, or none */
    Time expires_at;
    GArray *dropped; /* ids of holds to release once the replica has them */

    bool pay_asked;
    Money given;
    unsigned setbacks; /* rises whenever it loses what the clerk asked for */
} Basket;

Basket *basket_new(void);
void basket_free(Basket *basket);

bool basket_has(const Basket *basket, int32_t seat);
Seats basket_seats(const Basket *basket);
Money basket_total(App *app);

/* What stands in the way of payment, or NULL. */
const char *basket_why_unpayable(const App *app);

/* These must not be called once payment has been asked for. */
void basket_toggle(App *app, Id show, int32_t seat);
void basket_ask_best(App *app, Id show, int64_t count); /* 0 empties it */
void basket_pay(App *app, Money given);

/* Takes the answer to a request, and says whether it was the basket's. */
bool basket_hear(App *app, unsigned request, Answer answer);

/* Once a turn: notices a hold that has run out, and releases those that were dropped. */
void basket_tick(App *app);
