/* The places in a basket, and on what terms. */
#pragma once

#include "tickets/order.h"

/* Its places are the seats of the plan, and then the standing places. With no seats but a quantity,
 * they are general admission, or best seats that are not chosen yet. */
typedef struct {
    Id show, hall;
    GArray *seats; /* of int32_t, ascending */
    int64_t count; /* of all places */
    int64_t standing;
    GPtrArray *types; /* of interned texts, one for each place */
    Money discount;
} Choice;

/* A Choice that is all zero may be reset, copied to or cleared. */
void basket_choice_reset(Choice *choice, Id show);
void basket_choice_copy(Choice *to, const Choice *from);
void basket_choice_clear(Choice *choice);

Seats basket_choice_seats(const Choice *choice);
bool basket_choice_has(const Choice *choice, int32_t seat);

/* These point into the Choice. */
Wish basket_choice_wish(const Choice *choice);
Terms basket_choice_terms(const Choice *choice);

/* New places are for adults. */
void basket_choice_toggle(Choice *choice, int32_t seat);
void basket_choice_set_quantity(Choice *choice, int64_t quantity);
void basket_choice_set_standing(Choice *choice, int64_t standing);

/* Takes the seats that were granted for its wish, with or without the standing places. */
void basket_choice_settle(Choice *choice, Seats granted);
