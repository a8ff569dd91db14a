/* What becomes of the orders that tickets.c makes, and what must hold of their money. */
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "tickets/buyer.h"
#include "tickets/cancel.h"
#include "tickets/exchange.h"
#include "tickets/handover.h"

#define RECENT_SALE "SELECT id FROM " LATEST("orders", 12) " WHERE sold_at"

/* An order as JSON members, mostly with one or two of its tickets; or NULL. */
static const char *some_tickets(void)
{
    const char *order = ledger_draw(RECENT_SALE), *tickets = "";
    for (int i = 0, count = order ? sim_roll(3) : 0; i < count; i++) {
        const char *code = ledger_row("SELECT code FROM tickets WHERE site = '" RIG_SITE "' AND"
                                      " order_id = id('%s') ORDER BY id LIMIT 1 OFFSET %d",
                                      order, i);
        if (code)
            tickets = pool_printf(rig.pool, "%s%s'%s'", tickets, i ? "," : "", code);
    }
    return !order     ? NULL
           : *tickets ? pool_printf(rig.pool, "'order':'%s','tickets':[%s]", order, tickets)
                      : pool_printf(rig.pool, "'order':'%s'", order);
}

static void act_on_tickets(Node *till, const MutationType *type, const char *more)
{
    const char *tickets = some_tickets();
    if (tickets)
        callers_ask(callers_either(till), type, "{%s%s}", tickets, more);
}

static void act_on_order(Node *till, const MutationType *type, const char *order, const char *more)
{
    if (order)
        callers_ask(till, type, "{'order':'%s'%s}", order, more);
}

static void refund(Node *till)
{
    act_on_tickets(till, &order_refund, "");
}

static void reprint(Node *till)
{
    act_on_tickets(till, &order_reprint, "");
}

static const char *recent_show(void)
{
    return ledger_draw("SELECT id FROM " LATEST("shows", 3));
}

static void exchange(Node *till)
{
    const char *show = recent_show();
    if (show)
        act_on_tickets(till, &order_exchange,
                       pool_printf(rig.pool, ",'show':'%s','tender':'card'", show));
}

static void void_own(Node *till)
{
    const char *order =
        ledger_row("SELECT body ->> 'id' FROM told CROSS JOIN asked USING (work)"
                   " WHERE kind = 'queued' AND name = 'order.sell' AND terminal = id('%s')"
                   " AND args ->> 'id' IS NULL ORDER BY told.rowid DESC",
                   till->till->id);
    act_on_order(till, &order_void, order, "");
}

static void collect(Node *till)
{
    act_on_order(callers_either(till), &order_collect, ledger_draw(RECENT_SALE), "");
}

static void rename_one(Node *till)
{
    act_on_order(callers_either(till), &order_edit, ledger_draw(RECENT_SALE),
                 sim_roll(2) ? ",'name':'Ada Lee'" : ",'name':'Bo'");
}

static void cancel(Node *till G_GNUC_UNUSED)
{
    const char *show = recent_show();
    if (show)
        callers_ask(NULL, &show_cancel, "{'show':'%s'}", show);
}

static void pay_out(Node *till)
{
    act_on_order(
        callers_either(till), &order_pay_out,
        ledger_draw("SELECT order_id FROM " LATEST("payments", 40) " WHERE tender = 'owed'"), "");
}

static const Move moves[] = {
    {.name = "refund tickets", .make = refund, .weight = 12, .optional = true},
    {.name = "reprint", .make = reprint, .weight = 6, .optional = true},
    {.name = "exchange", .make = exchange, .weight = 15, .optional = true},
    {.name = "void", .make = void_own, .weight = 12, .optional = true},
    {.name = "collect", .make = collect, .weight = 3, .optional = true},
    {.name = "name an order", .make = rename_one, .weight = 3, .optional = true},
    {.name = "cancel a show", .make = cancel, .weight = 1, .optional = true},
    {.name = "pay out", .make = pay_out, .weight = 5, .optional = true},
    {0},
};

static const Check checks[] = {
    {.claim = "an order's payments are the price of its tickets that stand",
     .sql = "SELECT order_id, sum(amount) FROM (SELECT order_id, amount FROM payments UNION ALL"
            "     SELECT order_id, -price FROM tickets WHERE state != 'refunded')"
            " GROUP BY order_id HAVING sum(amount) != 0",
     .throughout = true},
    {.claim = "an order is sold for as long as it has a ticket that stands",
     .sql = "SELECT id, state FROM orders WHERE (state = 'sold') !="
            "     (id IN (SELECT order_id FROM tickets WHERE state != 'refunded'))"},
    {.claim = "no tender gives back more than it paid, and nobody gets more than is owed",
     .sql = "SELECT order_id, tender FROM payments WHERE tender != 'exchange'"
            " GROUP BY order_id, tender HAVING iif(tender = 'owed', -1, 1) * sum(amount) < 0"},
    {.claim = "exchanges make no money",
     .sql = "SELECT sum(amount) FROM payments WHERE tender = 'exchange' HAVING sum(amount) != 0"},
    {.claim = "each tender holds what clerks were told to take, less what they were told to return",
     .sql = "SELECT tender, sum(amount) FROM (SELECT tender, -amount AS amount FROM payments"
            "     WHERE amount < 0 OR order_id NOT IN"
            "         (SELECT order_id FROM cards WHERE sold_at NOT NULL)"
            "     UNION ALL SELECT value ->> 'tender', value ->> 'amount' FROM decided,"
            "         json_each(body, '$.payments') WHERE accepted AND name IN"
            "         ('order.pay', 'order.sell', 'order.record', 'slip.record', 'order.exchange')"
            "     UNION ALL SELECT value ->> 'tender', -(value ->> 'amount') FROM decided,"
            "         json_each(body, '$.returned') WHERE accepted)"
            " WHERE tender IN ('cash', 'card') GROUP BY tender HAVING sum(amount) != 0"},
    {.claim = "a refund, however often it is sent, takes back the tickets that it names",
     .sql = "SELECT work, args FROM asked JOIN decided USING (work)"
            " WHERE decided.name = 'order.refund' AND accepted AND args ->> 'tickets' NOT NULL AND"
            "     (SELECT total(value ->> 'amount') FROM json_each(body, '$.returned')) !="
            "     (SELECT total(value ->> 'price') FROM json_each(body, '$.tickets') WHERE"
            "         value ->> 'code' IN (SELECT value FROM json_each(args, '$.tickets')))"},
    {.claim = "a cancelled show has no ticket left, or is still being refunded",
     .sql = "SELECT tickets.id FROM tickets JOIN cancellations ON cancellations.id = show"
            " WHERE state != 'refunded' AND due_at IS NULL"},
    {0},
};

const Part after_sale_part = {.venues = VENUE_CINEMA, .moves = moves, .checks = checks};
