/* What basket.c and basket_checkout.c need of each other. */
#pragma once

#include "ui/app.h"

/* Sends whatever is next, unless a request is out. */
void basket_advance(App *app);

/* Asks the server to hold what is asked for; until its own time, if that is not 0. */
void basket_send_hold(App *app, Time until);

/* Makes the order the basket's hold; NULL for none. */
void basket_keep_hold(Basket *basket, const Order *order);

/* Starts the checkout of a basket that is granted as it was asked for. */
void basket_start_checkout(App *app);

/* With neither a sale nor a refusal, the outcome is unknown. */
void basket_hear_checkout(App *app, const Sale *sale, const Refusal *refusal, bool is_queued);
