/* What a shift's drawer should hold, and how far the count is from that. It is added up from the
 * payments each time, so a sale that becomes known after the count corrects the variance. */
#pragma once

#include "takings/period.h"
#include "takings/shift.h"

/* The last stands for what a till, or the API, took while it had no shift open. */
typedef enum { CASHUP_OPEN, CASHUP_CLOSED, CASHUP_FORCED, CASHUP_NO_SHIFT } CashUpState;

typedef struct {
    Shift shift; /* without a shift: no id, and the time of the first payment */
    CashUpState state;
    const char *till, *clerk;
    Money cash_sales, cash_refunds, paid_in, paid_out;
    Money card, stripe; /* taken less given back */
    Money expected;     /* in the drawer */
    Money variance;     /* counted less expected, or INT_NONE */
} CashUp;

typedef struct {
    Period period;
    List shifts; /* of CashUp: those opened in the period, and any still open from before it */
} CashUps;

extern const char *const cashup_state_names[];
extern const Shape cashup_shape;

/* Takes PeriodArgs. */
extern const Action cashups_query;

const CashUp *cashup_of(Txn *txn, const Shift *shift);

/* A line of a cash-up, as the screen, the paper and the command line all give it. */
typedef struct {
    const char *label, *text;
    enum { FIGURE_PART, FIGURE_SUM, FIGURE_VARIANCE, FIGURE_ASIDE } kind;
} CashFigure;

/* Of CashFigure, in the Txn's pool. */
List cashup_figures(Txn *txn, const CashUp *up);

/* "2.00 short", "0.50 over" or "exact". */
const char *cashup_variance(Txn *txn, Money variance);
