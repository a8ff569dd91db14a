/* A show with a changing price list and standing room, sold by type and paid in parts. */
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "tests/support/rig_prices.h"
#include "tickets/order.h"
#include "tickets/show.h"

static const char *show, *list;

static const char *new_prices(void)
{
    int child = sim_roll(900), standing = sim_roll(900), fee = sim_roll(3) * 50,
        rate = sim_roll(30000);
    return pool_printf(rig.pool,
                       "{'id':'%s','name':'Gig','prices':[{'type':'child','price':%d},"
                       "{'type':'adult','category':'Standing','price':%d}],"
                       "'fee':%d,'tax_rate':%d,'tax':'%s'}",
                       list, child, standing, fee, rate, sim_roll(2) ? "added" : "included");
}

static void open_gig(void)
{
    char start[TIME_TEXT_SIZE];
    clock_format(sim.now - sim_roll(MINUTES(25)), start);
    const char *hall = rig_mixed_hall(20 + sim_roll(60));
    rig_mark_seats(hall, "'wheelchair':[90],'companion':[91],'house':[44,45]");
    list = pool_text(rig.pool, id_text(store_new_id(rig.server)).text);
    rig_call(&price_list_create, "%s", new_prices());
    show = rig_text(rig_call(&show_create,
                             "{'title':'Gig','starts_at':'%s','price':1500,'hold_seconds':60,"
                             "'hall':'%s','price_list':'%s'}",
                             start, hall, list),
                    "id");
}

static void reprice(Node *till G_GNUC_UNUSED)
{
    callers_ask(NULL, &price_list_change, "%s", new_prices());
}

static const char *wish(void)
{
    static const char *const places[] = {"'standing':2", "'quantity':2",
                                         "'quantity':1,'standing':1"},
                             *const terms[] = {"'types':['child']", "'types':['adult','comp']",
                                               "'discount':200"};
    const char *place = places[sim_roll(3)];
    return pool_printf(rig.pool, "'show':'%s',%s,%s", show, place, terms[sim_roll(3)]);
}

static void sell(Node *till)
{
    till = callers_either(till);
    callers_ask(till, &order_sell, "{%s,'tender':'card'}", wish());
}

static void hold(Node *till)
{
    till = callers_either(till);
    callers_ask(till, &order_hold, "{%s}", wish());
}

/* Now and then a cent too much. */
static void split(Node *till)
{
    const char *order = ledger_draw("SELECT id FROM orders WHERE state = 'held' AND total > 1");
    if (!order)
        return;
    int total = (int)ledger_number(
        pool_printf(rig.pool, "SELECT total FROM orders WHERE id = id('%s')", order));
    int cash = 1 + sim_roll(total - 1), card = total - cash + !sim_roll(5);
    callers_ask(callers_either(till), &order_pay,
                "{'order':'%s','payments':[{'tender':'cash','amount':%d},"
                "{'tender':'card','amount':%d}]}",
                order, cash, card);
}

static const Move moves[] = {
    {.name = "change the prices", .make = reprice, .weight = 5, .optional = true},
    {.name = "sell by type", .make = sell, .weight = 35},
    {.name = "hold by type", .make = hold, .weight = 15},
    {.name = "pay in parts", .make = split, .weight = 20},
    {0},
};

static const Check checks[] = {
    {.claim = "an order's payments are the prices of its live tickets",
     .sql = "SELECT order_id, sum(money) FROM (SELECT order_id, amount AS money FROM payments"
            "     UNION ALL SELECT order_id, -price FROM tickets WHERE state != 'refunded')"
            " GROUP BY order_id HAVING sum(money) != 0",
     .throughout = true},
    {.claim = "an order's lines add up to its total",
     .sql = "SELECT orders.id, total, lines FROM orders, json_each(lines) GROUP BY orders.id"
            " HAVING sum((value ->> 'price') * (value ->> 'count')) != total"},
    {.claim = "nobody gets a special seat unasked",
     .sql = "SELECT show, value FROM (SELECT show, seats FROM orders UNION ALL"
            "     SELECT show, seats FROM allotments), json_each(seats)"
            " WHERE value IN (44, 45, 90, 91)"
            " AND show IN (SELECT id FROM shows WHERE title = 'Gig')"},
    {0},
};

const Part prices_part = {
    .venues = VENUE_CINEMA, .open = open_gig, .moves = moves, .checks = checks};
