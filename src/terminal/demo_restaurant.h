/* The demo's restaurant in mid-service. A manager's terminal pushes the evening so far, each step
 * with the time at which it was made, and then goes on working beside the stand. */
#pragma once

#include "terminal/https.h"
#include "terminal/identity.h"

typedef struct {
    Identity *manager;
    Https *https;
    GRand *dice;
    unsigned names_used, stirs;
} DemoRestaurant;

/* Takes over the manager's identity. The caller closes it even after a failure. */
bool demo_restaurant_open(DemoRestaurant *restaurant, Identity *manager, GError **error);
void demo_restaurant_close(DemoRestaurant *restaurant);

/* A party arrives, one finishes, or a table has been cleaned. */
void demo_restaurant_stir(DemoRestaurant *restaurant);
