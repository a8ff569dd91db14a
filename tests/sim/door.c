/* Scans at terminals that may not have heard of a sale, a refund or each other. */
#include "door/scan.h"
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"

static void scan(Node *till)
{
    const char *code = ledger_draw(
        pool_printf(rig.pool,
                    "SELECT code FROM (SELECT body ->> '$.tickets[0].%s' AS code FROM"
                    " (SELECT body FROM told ORDER BY rowid DESC LIMIT 60)) WHERE code IS NOT NULL",
                    sim_roll(5) ? "qr" : "code"));
    if (code)
        callers_ask(sim_roll(6) ? till : NULL, &ticket_scan, "{'code':'%s'}", code);
}

static const Move moves[] = {
    {.name = "scan", .make = scan, .weight = 50, .optional = true},
    {0},
};

#define ADMISSIONS                                                                                 \
    "(SELECT id(body ->> 'ticket') AS ticket, version, name, name = 'scan.record' AND"             \
    "     inbox_item(actor, mutation) IN (SELECT id FROM inbox) AS reported FROM receipts"         \
    " WHERE name IN ('scan.record', 'ticket.scan') AND status = 201)"

static const Check checks[] = {
    {.claim = "what a door decided is recorded",
     .sql = "SELECT work, body FROM decided WHERE name = 'scan.record' AND NOT accepted"},
    {.claim = "a ticket is let in once, or the inbox hears of it",
     .sql = "SELECT ticket FROM " ADMISSIONS " GROUP BY ticket HAVING sum(NOT reported) > 1"},
    {.claim = "a refunded ticket that was let in is in the inbox",
     .sql = "WITH refunds AS MATERIALIZED (SELECT id(value ->> 'id') AS ticket, version AS refunded"
            "     FROM receipts, json_each(body, '$.tickets') WHERE name = 'order.refund'"
            "     AND status = 200 AND value ->> 'state' = 'refunded')"
            " SELECT ticket FROM " ADMISSIONS " JOIN refunds USING (ticket)"
            " WHERE refunded < version AND NOT reported"},
    {.claim = "a ticket is marked as admitted when it was, and only then",
     .sql = "SELECT id, admitted_at FROM tickets"
            " WHERE (admitted_at IS NOT NULL) != (id IN (SELECT ticket FROM " ADMISSIONS "))"},
    {.claim = "the shows count each ticket that was let in once",
     .sql = "SELECT counted FROM (SELECT total(admitted) AS counted FROM turnouts)"
            " WHERE counted != (SELECT count(DISTINCT ticket) FROM " ADMISSIONS ")"},
    {0},
};

const Part door_part = {.venues = VENUE_CINEMA, .moves = moves, .checks = checks};
