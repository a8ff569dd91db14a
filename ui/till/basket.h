/* What the clerk is selling, and the hold behind it.
 *
 * The clerk may run ahead of the server: changes pile up in `asked` while one request is out, and a
 * payment waits for the last of them. A refusal goes back to `granted` and drops the payment, as
 * does another total than the one that was shown. So money is never taken for other seats or
 * prices than those asked for. Seats of the till's own allotment need no hold. */
#pragma once

#include "kiosk/slip.h"
#include "sync/submit.h"
#include "ui/screen.h"
#include "ui/till/basket_choice.h"

typedef enum { BASKET_IDLE, BASKET_HOLDING, BASKET_PAYING } BasketState;

/* How a basket is to end: paid by `shares`, unless `until` or `hand_over` is set. */
typedef struct {
    Money total; /* as it was shown */
    Share shares[PAYMENT_MAX_SHARES];
    size_t share_count;
    Money given; /* the total and the change, or INT_NONE when no cash is handed over */
    Time until;  /* reserves it */

    /* For a tender that pays a hold by itself: is called once the server holds the basket at
     * `total`. The basket stays until basket_forget(), so another tender can follow a decline. */
    void (*hand_over)(App *app, Id order);
} Checkout;

typedef struct {
    Choice asked, sent, granted;
    GArray *guess; /* of int32_t: the best seats by the replica, to price them until they come */
    bool changed;  /* since the last request was sent */
    BasketState state;
    unsigned request;

    Id order;          /* that holds `granted`, or none */
    const Order *held; /* a copy of it, in `pool` */
    Pool *pool;
    bool is_resumed; /* the hold is older than the basket, and outlives it */
    GArray *dropped; /* ids of holds to release once the replica has them */

    Buyer buyer;      /* these and the references last as long as `texts` */
    const char *slip; /* the text of the kiosk's slip that it stands for, or NULL */
    Pool *texts;
    bool pay_asked; /* `checkout` waits or is under way */
    Checkout checkout;
    unsigned setbacks; /* rises whenever it loses what the clerk asked for */
} Basket;

Basket *basket_new(void);
void basket_free(Basket *basket);

bool basket_has(const Basket *basket, int32_t seat);
Seats basket_seats(const Basket *basket); /* without the standing places */

/* What stands in the way of payment, or NULL. */
const char *basket_why_unpayable(App *app);

/* These must not be called once payment has been asked for. */
void basket_toggle(App *app, Id show, int32_t seat);
void basket_ask_best(App *app, Id show, int64_t count); /* 0 empties it */
void basket_ask_standing(App *app, Id show, int64_t count);
void basket_ask(App *app, const Choice *choice);
void basket_set_buyer(Basket *basket, Buyer buyer);
void basket_check_out(App *app, const Checkout *checkout);

/* Opens payment for a held order, such as a reservation, or says why not. The order stays held if
 * the clerk backs out. */
void basket_resume(App *app, Id order);

/* The same for a slip that slip_check() has read from this text. The basket must be empty. */
void basket_take_slip(App *app, const KioskSlip *slip, const char *text);

/* Empties it, and leaves its hold alone. */
void basket_forget(Basket *basket);

/* Takes the answer to a request, and says whether it was the basket's. */
bool basket_hear(App *app, unsigned request, Answer answer);

/* Once a turn: notices a hold that has run out, and releases those that were dropped. */
void basket_tick(App *app);
