/* The ways to pay that the payment dialog offers. */
#pragma once

#include "ui/app.h"

typedef struct {
    gunichar key; /* a small letter */
    const char *name;
    Tender tender;
    bool gives_change;
    bool has_slip;      /* takes a number that finds the payment again */
    const char *advice; /* what to do before Enter, or NULL */

    /* Whether this terminal has it; NULL for always. */
    bool (*is_offered)(App *app);

    /* For one that the clerk does not merely record, and which takes all that is due; see Checkout.
     */
    void (*hand_over)(App *app, Id order);
} TenderKind;

/* The one with this key, if it is offered; or NULL. */
const TenderKind *tenders_find(App *app, gunichar key);

/* Of TenderKind, for the turn. */
List tenders_offered(App *app);
