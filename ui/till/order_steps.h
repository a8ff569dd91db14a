/* What can be done with an open order. A step applies to the marked tickets, or else to all. */
#pragma once

#include "ui/asking.h"
#include "ui/till/order_view.h"

typedef struct {
    Id order;
    Pool *pool;
    const OrderDetail *detail; /* as of `version`; NULL until the replica has the order */
    int64_t version;
    Selection selection;
    GHashTable *marked;
    Asking asking;
    const MutationType *step; /* the last that was proposed or sent */
    bool even_admitted;
} Opened;

/* NULL until the replica has the order. */
const OrderDetail *order_steps_detail(App *app, Opened *self);

/* These serve as bindings, once the order is there. Taking back is a release for 'x' and else a
 * void; an edit is of the name for 'n' and else of the contact. */
void order_steps_collect(App *app, void *state, Press press);
void order_steps_pay(App *app, void *state, Press press);
void order_steps_refund(App *app, void *state, Press press);
void order_steps_reprint(App *app, void *self, Press press);
void order_steps_relink(App *app, void *self, Press press);
void order_steps_exchange(App *app, void *state, Press press);
void order_steps_take_back(App *app, void *state, Press press);
void order_steps_edit(App *app, void *state, Press press);

void order_steps_hear(App *app, void *state, unsigned request, Answer answer);
