/* A kiosk that sells, hands over and reserves, and tills that take its slips. */
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/network.h"
#include "tests/sim/sim.h"
#include "tests/support/rig_kiosk.h"
#include "tickets/allotment.h"

static void name_till(Node *till)
{
    callers_ask(NULL, &kiosk_set_till, "{'id':'%s','till':'%s'}", sim.kiosk->till->id,
                till->till->id);
}

static void open_kiosk(void)
{
    ledger_row("CREATE TABLE slips (work PRIMARY KEY, id, till, text)");
    ledger_row("CREATE TABLE handed (work PRIMARY KEY, order_id, code, issue)");
    ledger_row("CREATE TABLE kiosk_orders (id PRIMARY KEY)");
    name_till(&sim.tills[0]);
}

/* Another till may pay for the hold, and is then its seller. */
static void note_orders(void)
{
    ledger_row("INSERT OR IGNORE INTO kiosk_orders SELECT id FROM orders WHERE site = '" RIG_SITE
               "' AND version >= (" SITE_VERSION ") - 2 AND seller = id('%s')",
               sim.kiosk->till->id);
}

/* A show that the kiosk has stock for, or else a recent one. */
static const char *wish(void)
{
    static const char *const extras[] = {"", "", ",'standing':1", ",'types':['child']"};
    const char *show = ledger_draw(pool_printf(
        rig.pool, "SELECT show FROM allotments WHERE state = 'open' AND terminal = id('%s')",
        sim.kiosk->till->id));
    show = show ? show : ledger_draw("SELECT id FROM " LATEST("shows", 3));
    const char *extra = extras[sim_roll(G_N_ELEMENTS(extras))];
    return show ? pool_printf(rig.pool, "'show':'%s','quantity':%d%s", show, 1 + sim_roll(3), extra)
                : NULL;
}

static void allot(Node *till G_GNUC_UNUSED)
{
    const char *show = ledger_draw("SELECT id FROM " LATEST("shows", 3));
    if (show)
        callers_ask(NULL, &allotment_create, "{'show':'%s','quantity':%d,'terminal':'%s'}", show,
                    1 + sim_roll(6), sim.kiosk->till->id);
}

static void buy(Node *till G_GNUC_UNUSED)
{
    const char *places = wish();
    Key guest = rig_new_key();
    if (!places)
        return;
    callers_ask(sim.kiosk, &kiosk_hold, "{%s,%s}", places, rig_kiosk_lock(&guest));
    network_sync(sim.kiosk);
    const char *held = ledger_row("SELECT body ->> 'id' FROM told CROSS JOIN asked USING (work)"
                                  " WHERE name = 'kiosk.hold' AND status = 201"
                                  " ORDER BY told.rowid DESC");
    if (held)
        callers_ask(sim.kiosk, sim_roll(3) ? &kiosk_pay : &kiosk_release, "{'id':'%s'}", held);
}

/* The body of the answer that the kiosk gave at once in this step, or NULL. */
static const char *just_told(const char *column)
{
    return ledger_row("SELECT %s FROM asked CROSS JOIN told USING (work) WHERE step = %d"
                      " AND asked.rowid = (SELECT max(rowid) FROM asked) AND kind = 'queued'",
                      column, sim.step);
}

/* Reading is the screen's work, which the disk's faults are not aimed at. */
static bool can_read(void)
{
    return sim.kiosk->disk.fault == DISK_SOUND && sim.server.disk.fault == DISK_SOUND;
}

static void collect(Node *till G_GNUC_UNUSED)
{
    const char *order = ledger_draw("SELECT id FROM " LATEST("orders", 40) " WHERE sold_at");
    const Pickup *pickup =
        order && can_read() ? rig_kiosk_open(sim.kiosk->till, rig_code(order)) : NULL;
    if (!pickup || pickup->state != PICKUP_READY)
        return;
    callers_ask(sim.kiosk, &pickup_collect, "%s", rig_kiosk_collect_args(pickup));
    const char *work = just_told("work");
    const Ticket *first = pickup->sale.tickets.items[0];
    if (work)
        ledger_row("INSERT INTO handed VALUES (id('%s'), id('%s'), '%s', %d)", work, order,
                   first->code, (int)first->issue);
}

static void reserve(Node *till G_GNUC_UNUSED)
{
    const char *places = can_read() ? wish() : NULL;
    if (!places)
        return;
    callers_ask(sim.kiosk, &slip_reserve, "{%s}", places);
    const char *body = just_told("body"),
               *text = body ? rig_slip_text(sim.kiosk->till, body, sim_roll(2)) : NULL;
    if (text)
        ledger_row("INSERT INTO slips VALUES (id('%s'), id('%s'), id('%s'), '%s')",
                   just_told("work"), just_told("body ->> 'id'"), just_told("body ->> 'till'"),
                   text);
}

/* Mostly a recent slip at its own till; else any, however old or often paid, at any till. */
static void pay_slip(Node *till)
{
    const char *text = sim_roll(4)
                           ? ledger_draw(pool_printf(rig.pool,
                                                     "SELECT text FROM slips WHERE till = id('%s')"
                                                     " ORDER BY rowid DESC LIMIT 3",
                                                     till->till->id))
                           : ledger_draw("SELECT text FROM slips");
    if (text)
        callers_ask(till, &slip_sell, "{'slip':'%s','tender':'cash'}", text);
}

static void let_slips_lapse(void)
{
    sim.now += SLIP_KEPT_FOR + MINUTES(5);
}

static const Move moves[] = {
    {.name = "name the kiosk's till", .make = name_till, .weight = 2, .optional = true},
    {.name = "allot to the kiosk", .make = allot, .weight = 6, .optional = true},
    {.name = "buy at the kiosk", .make = buy, .weight = 10, .optional = true},
    {.name = "collect at the kiosk", .make = collect, .weight = 15},
    {.name = "reserve with a slip", .make = reserve, .weight = 25},
    {.name = "pay a slip", .make = pay_slip, .weight = 50},
    {0},
};

#define PAID_SLIPS                                                                                 \
    "slips JOIN asked ON args ->> 'slip' = text JOIN decided ON decided.work = asked.work"

static const Check checks[] = {
    {.claim = "a kiosk has one hold at most",
     .sql = "SELECT seller FROM orders WHERE state = 'held' AND seller IN"
            " (SELECT id FROM terminals WHERE role = 'kiosk') GROUP BY seller HAVING count(*) > 1",
     .throughout = true},
    {.claim = "each of a kiosk's holds made one order",
     .sql = "SELECT count(*) FROM kiosk_orders HAVING count(*) !="
            " (SELECT count(*) FROM decided WHERE name = 'kiosk.hold' AND accepted)"},
    {.claim = "a kiosk's and a slip's facts are recorded",
     .sql = "SELECT work, body FROM decided"
            " WHERE name IN ('kiosk.collect', 'slip.issue', 'slip.record') AND NOT accepted"},
    {.claim = "a slip is sold once at most, and by the till that it names",
     .sql = "SELECT id FROM " PAID_SLIPS " GROUP BY id"
            " HAVING count(*) > 1 OR asked.terminal != till",
     .calm = true},
    {.claim = "a slip is sold for the places that it names",
     .sql = "SELECT id, told.body, decided.body FROM " PAID_SLIPS
            " JOIN told ON told.work = slips.work"
            " WHERE told.body ->> 'quantity' != decided.body ->> 'quantity'"
            " OR told.body -> 'seats' != decided.body -> 'seats'",
     .calm = true},
    {.claim = "a slip ends as sold or as given back",
     .sql = "SELECT id, state FROM slips LEFT JOIN allotments USING (id) WHERE state IS NULL"
            " OR state NOT IN ('spent', 'returned')"
            " OR state = 'returned' AND id IN (SELECT id FROM " PAID_SLIPS ")",
     .calm = true},
    {.claim = "a kiosk hands over the tickets of the order whose code it was given",
     .sql =
         "SELECT work, code FROM handed WHERE NOT EXISTS (SELECT 1 FROM tickets"
         "     WHERE order_id = handed.order_id AND (code = handed.code OR issue > handed.issue))"},
    {.claim = "a collection marks its order, and only one is not in the inbox",
     .sql = "SELECT order_id FROM handed JOIN decided USING (work) JOIN orders ON id = order_id"
            " WHERE inbox_item(terminal, work) NOT IN (SELECT id FROM inbox)"
            " GROUP BY order_id HAVING count(*) > 1 OR collected_at IS NULL"},
    {.claim = "no answer to a kiosk has a ticket",
     .sql =
         "SELECT work, body FROM decided WHERE (body LIKE '%\"qr\"%' OR body LIKE '%\"tickets\"%')"
         " AND terminal IN (SELECT id FROM terminals WHERE role = 'kiosk')"},
    {0},
};

const Part kiosk_part = {.venues = VENUE_CINEMA,
                         .open = open_kiosk,
                         .moves = moves,
                         .watch = note_orders,
                         .finish = let_slips_lapse,
                         .checks = checks};
