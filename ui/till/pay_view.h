/* The payment dialog's state, and how it is drawn. */
#pragma once

#include "ui/till/tenders.h"
#include "ui/widgets/line.h"

enum { PAY_SLIP_SIZE = 41 };

typedef struct {
    const TenderKind *kind;
    Line amount;
    Checkout checkout; /* the total that the clerk has seen, and the parts taken so far */
    char slips[PAYMENT_MAX_SHARES][PAY_SLIP_SIZE]; /* of those parts, and of the next */
    unsigned setbacks;                             /* the basket's count when the dialog opened */
} Pay;

/* What the parts so far leave to pay. */
Money pay_view_due(const Pay *self);

/* Nothing typed is all that is due. False when it is no amount. */
bool pay_view_amount(const App *app, const Pay *self, Money *amount);

void pay_view_draw(App *app, void *state, Canvas *canvas, Rect area);
