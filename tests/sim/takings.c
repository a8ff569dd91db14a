/* Shifts, and reports that agree with the orders. */
#include "takings/shift.h"
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "tests/support/rig_takings.h"

static void open_shift(Node *till)
{
    callers_ask(till, &shift_open, "{'opening_float':%d}", sim_roll(20000));
}

static void move_cash(Node *till)
{
    callers_ask(till, sim_roll(2) ? &shift_pay_in : &shift_pay_out,
                "{'amount':%d,'reason':'Change'}", 1 + sim_roll(5000));
}

static void cash_up(Node *till)
{
    callers_ask(till, &shift_close, "{'counted':%d}", sim_roll(50000));
}

static void force(Node *till G_GNUC_UNUSED)
{
    const char *shift = ledger_draw("SELECT id FROM shifts WHERE closed_at IS NULL");
    if (shift)
        callers_ask(NULL, &shift_force, "{'id':'%s'}", shift);
}

static void audit(void)
{
    const char *wrong = sim.wrong ? NULL : rig_check_takings();
    if (wrong)
        sim.wrong = pool_printf(rig.pool, "\"reports agree with the orders\" fails: %s", wrong);
}

static const Move moves[] = {
    {.name = "open a shift", .make = open_shift, .weight = 30},
    {.name = "pay cash in or out", .make = move_cash, .weight = 6, .optional = true},
    {.name = "cash up", .make = cash_up, .weight = 6, .optional = true},
    {.name = "close a till's shift", .make = force, .weight = 2, .optional = true},
    {0},
};

static const Check checks[] = {
    {.claim = "a till has at most one shift open, and its drawer knows it",
     .sql = "SELECT shifts.id FROM shifts LEFT JOIN drawers ON drawers.id = terminal"
            " WHERE shifts.closed_at IS NULL AND shift IS NOT shifts.id",
     .throughout = true},
    {.claim = "a payment is in a shift of its own till",
     .lags = true,
     .sql = "SELECT payments.id FROM payments LEFT JOIN shifts ON shifts.id = shift"
            " WHERE shift IS NOT NULL AND shifts.terminal IS NOT payments.terminal",
     .throughout = true},
    {.claim = "a till that has cashed up has no automatic stock",
     .sql = "SELECT allotments.id FROM allotments JOIN drawers ON drawers.id = terminal"
            " WHERE state = 'open' AND automatic AND closed_at IS NOT NULL AND shift IS NULL",
     .throughout = true},
    {.claim = "a till's shift steps are recorded",
     .sql = "SELECT work, body FROM decided"
            " WHERE name LIKE 'shift.%' AND name != 'shift.force' AND NOT accepted",
     .calm = true},
    /* The cash part of a split is in the drawer already, but is recorded only with the card. */
    {.claim = "a cash-up stays as the server first gave it, but for cards that were in flight",
     .sql = "SELECT work, body FROM decided JOIN shifts ON shifts.id = id(body ->> 'id')"
            " WHERE decided.name = 'shift.close' AND accepted AND (SELECT total(amount)"
            "     FROM payments WHERE shift = shifts.id AND tender = 'cash')"
            " - (body ->> 'cash_sales' - body ->> 'cash_refunds') NOT BETWEEN 0 AND"
            " (SELECT total(amount) FROM payments WHERE shift = shifts.id AND tender = 'cash'"
            "     AND amount > 0 AND version >= shifts.version"
            "     AND order_id IN (SELECT order_id FROM payments WHERE tender = 'stripe'))",
     .calm = true},
    {0},
};

const Part takings_part = {.venues = VENUE_CINEMA, .moves = moves, .heal = audit, .checks = checks};
