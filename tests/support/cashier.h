/* A venue whose server has the fake Stripe, and a show there at 12.00 a ticket. */
#pragma once

#include "tests/support/fake_stripe.h"
#include "tests/support/scene.h"

typedef struct {
    Venue *venue;
    FakeServer *fake;
    json_t *stripe;
    const char *show;
} Cashier;

#define CASHIER(test) cmocka_unit_test_setup_teardown(test, cashier_open, cashier_close)
int cashier_open(void **state);
int cashier_close(void **state);

/* A box-office terminal with this reader. */
Till cashier_till(Cashier *cashier, const char *reader);

/* A webhook about the card, signed so many seconds ago. Returns all of the HTTP answer. */
const char *cashier_send_event(Venue *venue, const char *card, const char *secret, int age);

#define CASHIER_BOOKS(cashier) fake_stripe_books((cashier)->stripe, NULL)
