/* Shifts: a till's cash drawer from its float to its count.
 *
 * A till's own steps are facts, which reach the server in the order of its queue. So each of its
 * sales finds the shift that was open when it was made, also one whose outcome the till never
 * heard. What the drawer should hold is not stored: see cashup.h. */
#pragma once

#include "tickets/payment.h"

enum { SHIFT_MAX_MOVES = 200 };

/* Cash that went into the drawer, or below 0 out of it, for something other than tickets. */
typedef struct {
    Money amount;
    const char *reason;
    Time at;
    Id by;
} CashMove;

typedef struct {
    Row row;
    Id terminal;
    Time opened_at, closed_at;
    Id opened_by, closed_by; /* as ticket_clerk() */
    Money opening_float;
    List moves;    /* of CashMove */
    Money counted; /* or INT_NONE */
    bool forced;   /* closed from elsewhere, so the till may still have sales to send */
} Shift;

typedef struct {
    Id id;
    Money counted; /* or INT_NONE */
} ForceArgs;

extern const Shape shift_shape;
extern const Table shift_table;
extern const Index shifts_by_start;

/* These take a Shift's `opening_float`, a CashMove's `amount` and `reason`, and a Shift's
 * `counted`. Closing answers with a CashUp. */
extern const MutationType shift_open, shift_pay_in, shift_pay_out, shift_close;

/* For a till that cannot close its own. Its allotments are recalled, as it may have sold them. */
extern const MutationType shift_force;

extern const Domain takings_domain;

/* A terminal's latest shift, open or closed; or NULL. */
const Shift *shift_latest(Txn *txn, Id terminal);
