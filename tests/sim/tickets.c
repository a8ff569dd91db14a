/* The box office: shows that sell out, and what must hold of their seats and money. */
#include "site/site.h"
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "tickets/allotment.h"
#include "tickets/refund.h"
#include "tickets/show.h"

enum { SHOWS_ON_SALE = 3 };

typedef struct {
    const char *id;
    bool seated;
} OnSale;

static OnSale shows[SHOWS_ON_SALE];

/* Shows have begun, so that the time for returning their stock comes within a run. */
static void put_on_sale(OnSale *show)
{
    char start[TIME_TEXT_SIZE];
    clock_format(sim.now - sim_roll(MINUTES(25)), start);
    show->id = pool_text(rig.pool, id_text(store_new_id(rig.server)).text);
    show->seated = sim_roll(3);
    const char *room = show->seated ? pool_printf(rig.pool, "'hall':'%s'", rig.hall)
                                    : pool_printf(rig.pool, "'capacity':%d", 5 + sim_roll(80));
    int price = sim_roll(3000);
    callers_ask(NULL, &show_create,
                "{'id':'%s','title':'Hamlet','starts_at':'%s','price':%d,'hold_seconds':%d,%s}",
                show->id, start, price, 5 + sim_roll(120), room);
}

static void open_shows(void)
{
    for (int i = 0; i < SHOWS_ON_SALE; i++)
        put_on_sale(&shows[i]);
}

static void replace_show(Node *till G_GNUC_UNUSED)
{
    put_on_sale(&shows[sim_roll(SHOWS_ON_SALE)]);
}

/* A show with seats or a quantity, as JSON members. Clerks lean to their till's own seats. */
static const char *wish(Node *till)
{
    const OnSale *show = &shows[sim_roll(SHOWS_ON_SALE)];
    if (!show->seated || sim_roll(2))
        return pool_printf(rig.pool, "'show':'%s','quantity':%d", show->id, 1 + sim_roll(4));
    int seat = till && sim_roll(3) ? rig_own_seat(till->till, show->id, sim_roll(2)) : -1;
    seat = seat < 0 || seat >= RIG_SEATS ? sim_roll(RIG_SEATS) : seat;
    const char *next = sim_roll(3) ? "" : pool_printf(rig.pool, ",%d", (seat + 1) % RIG_SEATS);
    return pool_printf(rig.pool, "'show':'%s','seats':[%d%s]", show->id, seat, next);
}

static const char *recent_order(void)
{
    return ledger_draw("SELECT id FROM " LATEST("orders", 12));
}

/* Mostly one that the server has as held, lapsed or not. */
static const char *recent_hold(void)
{
    const char *held =
        sim_roll(5) ? ledger_draw("SELECT id FROM orders WHERE state = 'held'") : NULL;
    return held ? held : recent_order();
}

static void sell(Node *till)
{
    till = callers_either(till);
    callers_ask(till, &order_sell, "{%s,'tender':'cash'}", wish(till));
}

/* The one way to have a fact refused: a till may not know yet that the id is taken. */
static void sell_under_taken_id(Node *till)
{
    const char *order = recent_order();
    if (order)
        callers_ask(till, &order_sell, "{'id':'%s',%s,'tender':'cash'}", order, wish(till));
}

static void look_up_last_fact(Node *till)
{
    const char *order =
        ledger_row("SELECT body ->> 'id' FROM told CROSS JOIN asked USING (work)"
                   " WHERE kind = 'queued' AND name = 'order.sell' AND terminal = id('%s')"
                   " AND NOT forfeit AND args ->> 'id' IS NULL ORDER BY told.rowid DESC",
                   till->till->id);
    if (order &&
        !verdict_is_accepted(rig_ask(till->till, &order_query, "{'order':'%s'}", order).verdict))
        sim.wrong = pool_printf(rig.pool, "\"a till knows what it sold\" fails for %s", order);
}

static void hold(Node *till)
{
    till = callers_either(till);
    const char *old = sim_roll(5) ? NULL : recent_hold();
    const char *replaces = old ? pool_printf(rig.pool, ",'replaces':'%s'", old) : "";
    callers_ask(till, &order_hold, "{%s%s}", wish(till), replaces);
}

static void act_on_order(Node *till, const MutationType *type, const char *order)
{
    if (order)
        callers_ask(callers_either(till), type, "{'order':'%s'%s}", order,
                    type == &order_pay ? ",'tender':'cash'" : "");
}

static void pay(Node *till)
{
    act_on_order(till, &order_pay, recent_hold());
}

static void release(Node *till)
{
    act_on_order(till, &order_release, recent_hold());
}

static void refund(Node *till)
{
    act_on_order(till, &order_refund, recent_order());
}

static void allot(Node *till)
{
    callers_ask(NULL, &allotment_create, "{%s,'terminal':'%s'}", wish(NULL), till->till->id);
}

static void act_on_allotment(const MutationType *type)
{
    const char *allotment = ledger_draw("SELECT id FROM allotments WHERE state = 'open'");
    if (allotment)
        callers_ask(NULL, type, "{'id':'%s'}", allotment);
}

static void restock(Node *till G_GNUC_UNUSED)
{
    callers_ask(NULL, &site_change, "{'allotment_seats':%d}", sim_roll(30));
}

static void recall(Node *till G_GNUC_UNUSED)
{
    act_on_allotment(&allotment_recall);
}

static void revoke_one(Node *till G_GNUC_UNUSED)
{
    act_on_allotment(&allotment_revoke);
}

static const Move moves[] = {
    {.name = "new show", .make = replace_show, .weight = 4},
    {.name = "sell", .make = sell, .weight = 140},
    {.name = "sell under a taken id", .make = sell_under_taken_id, .weight = 3, .rough = true},
    {.name = "look up a sale", .make = look_up_last_fact, .weight = 60},
    {.name = "hold", .make = hold, .weight = 80},
    {.name = "pay", .make = pay, .weight = 50},
    {.name = "release", .make = release, .weight = 25, .optional = true},
    {.name = "refund", .make = refund, .weight = 25, .optional = true},
    {.name = "allot", .make = allot, .weight = 12, .optional = true},
    {.name = "change the stock", .make = restock, .weight = 1, .optional = true},
    {.name = "recall", .make = recall, .weight = 6, .optional = true},
    {.name = "revoke", .make = revoke_one, .weight = 6, .optional = true, .rough = true},
    {0},
};

#define MAKES_ORDER                                                                                \
    "accepted AND name IN ('order.hold', 'shop.hold', 'order.sell', 'order.record',"               \
    " 'slip.record', 'order.exchange')"
#define TAKES_MONEY                                                                                \
    "accepted AND (name IN ('order.pay', 'order.sell', 'order.record', 'order.exchange')"          \
    " OR name = 'slip.record' OR name = 'shop.pay' AND decided.body ->> 'state' = 'sold')"

/* No answer gives the id of a kiosk's order, so kiosk.c notes them. */
#define KIOSK_ORDERS "(SELECT id FROM kiosk_orders)"
#define FREE_AT_KIOSK                                                                              \
    "(SELECT orders.id FROM orders JOIN terminals ON terminals.id = seller"                        \
    " WHERE role = 'kiosk' AND sold_at AND total = 0)"

static const Check checks[] = {
    {.claim = "no seat has two valid tickets",
     .sql = "SELECT show, seat FROM tickets NOT INDEXED WHERE state = 'valid' AND seat NOT NULL"
            " GROUP BY show, seat HAVING count(*) > 1",
     .throughout = true},
    {.claim = "a show counts its valid tickets, and has room for them and its allotted places",
     .sql = "SELECT id, capacity, sold, valid FROM shows LEFT JOIN (SELECT show AS id, count(*)"
            "     AS valid FROM tickets WHERE state = 'valid' GROUP BY show) USING (id)"
            " WHERE sold != ifnull(valid, 0) OR capacity < sold + (SELECT total(quantity)"
            "     FROM allotments WHERE show = shows.id AND state = 'open' AND hall IS NULL)",
     .throughout = true},
    {.claim = "no seat is in two open allotments",
     .sql = "SELECT show, value FROM allotments, json_each(seats) WHERE state = 'open'"
            " GROUP BY show, value HAVING count(*) > 1",
     .throughout = true},
    {.claim = "nothing clashes without a revocation or a restore",
     .sql = "SELECT show, seat, order_id FROM tickets WHERE state = 'clash'"
            " UNION ALL SELECT id, kind, message FROM inbox WHERE kind = 'clash'"
            " AND message NOT LIKE '% voided %' AND message NOT LIKE '% handed over %'"
            " AND message NOT LIKE '% admitted a ticket %'",
     .throughout = true,
     .calm = true},
    {.claim = "a clash is in the inbox",
     .sql = "SELECT work, body FROM decided WHERE name LIKE '%.record'"
            " AND body LIKE '%\"clash\"%'"
            " AND inbox_item(terminal, work) NOT IN (SELECT id FROM inbox WHERE kind = 'clash')"},
    {.claim = "each order was made by one mutation",
     .sql = "SELECT id, sum(made), sum(kept) FROM (SELECT id, 0 AS made, 1 AS kept FROM orders"
            "     WHERE id NOT IN " KIOSK_ORDERS
            "     UNION ALL SELECT id(body ->> 'id'), 1, 0 FROM decided WHERE " MAKES_ORDER ")"
            " GROUP BY id HAVING sum(made) != 1 OR sum(kept) != 1"},
    {.claim = "what a till refused did not happen",
     .sql = "SELECT work, name, body FROM decided"
            " WHERE name LIKE 'order.%' AND work NOT IN (SELECT work FROM asked)"},
    {.claim = "an order is for what was asked",
     .sql = "SELECT work, args, body FROM asked JOIN (SELECT * FROM decided WHERE " MAKES_ORDER ")"
            " USING (work) CROSS JOIN orders ON site = '" RIG_SITE "' AND id = id(body ->> 'id')"
            " WHERE show != id(args ->> 'show') OR json(seats) != args -> 'seats' OR quantity !="
            "     ifnull(args ->> 'quantity', json_array_length(args, '$.seats'))"
            "     + ifnull(args ->> 'standing', 0)"},
    {.claim = "a fact is recorded",
     .sql = "SELECT work, body FROM decided LEFT JOIN asked USING (work)"
            " WHERE decided.name IN ('order.record', 'allotment.return') AND NOT accepted"
            " AND args ->> 'id' IS NULL"},
    {.claim = "a printed ticket is the one recorded",
     .sql = "SELECT work, value FROM told JOIN decided USING (work)"
            " CROSS JOIN json_each(told.body, '$.tickets') LEFT JOIN tickets"
            "     ON site = '" RIG_SITE "' AND tickets.id = id(value ->> 'id')"
            " WHERE " TAKES_MONEY " AND (iif(issue > 1, value ->> 'code', code),"
            "      iif(show IN (SELECT id FROM shows WHERE layout), value ->> 'seat', seat),"
            "      price, show, order_id) IS NOT"
            "     (value ->> 'code', value ->> 'seat', value ->> 'price',"
            "      id(told.body ->> 'show'), id(told.body ->> 'id'))"},
    {.claim = "no two tickets have one code",
     .sql = "SELECT code FROM tickets GROUP BY code HAVING count(*) > 1"},
    {.claim = "an order's total is its places at the price that was set",
     .sql = "WITH prices AS MATERIALIZED (SELECT id(args ->> 'id') AS show,"
            "     args ->> 'price' AS price FROM asked WHERE name = 'show.create')"
            " SELECT id, total, quantity, price FROM orders LEFT JOIN prices USING (show)"
            " WHERE total IS NOT quantity * price"
            " AND show IN (SELECT id FROM shows WHERE price_list IS NULL)"
            " AND lines NOT LIKE '%\"comp\"%'"},
    {.claim = "an order is paid for once, as its state says",
     .sql = "SELECT id, sum(paid) FROM (SELECT id, -(state IN ('sold', 'refunded')) AS paid"
            "     FROM orders WHERE id NOT IN " FREE_AT_KIOSK
            " UNION ALL SELECT id(body ->> 'id'), " TAKES_MONEY " FROM decided"
            "     UNION ALL SELECT order_id, 1 FROM cards WHERE sold_at NOT NULL)"
            " GROUP BY id HAVING sum(paid) != 0"},
    {.claim = "a sale has a ticket for each place, and they add up to its total",
     .sql =
         "SELECT id, sum(money), sum(places) FROM (SELECT order_id AS id, -price AS money,"
         "     -1 AS places FROM tickets UNION ALL SELECT id(body ->> 'id'), body ->> 'total',"
         "     body ->> 'quantity' FROM decided WHERE " TAKES_MONEY " UNION ALL"
         "     SELECT id, total, quantity FROM orders WHERE id IN"
         "         (SELECT order_id FROM cards WHERE sold_at NOT NULL) OR id IN " FREE_AT_KIOSK ")"
         " GROUP BY id HAVING sum(money) != 0 OR sum(places) != 0"},
    {0},
};

const Part tickets_part = {
    .venues = VENUE_CINEMA, .open = open_shows, .moves = moves, .checks = checks};
