/* Visitors who use a few passes over and over, while other parts pay, refund and exchange their
 * orders. */
#include "shop/shop.h"

#include "room/room.h"
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "tickets/show.h"

enum { PASSES = 3 };

static Id show;
static Actor visitors[PASSES];

static void open_part(void)
{
    char start[TIME_TEXT_SIZE];
    clock_format(sim.now + DAYS(2), start);
    show = store_new_id(rig.server);
    callers_ask(NULL, &show_create,
                "{'id':'%s','title':'Ran','starts_at':'%s','price':%d,'hold_seconds':90,"
                "'hall':'%s'}",
                id_text(show).text, start, 900 * sim_roll(2), rig.hall);
    callers_ask(NULL, &room_set, "{'id':'%s','ticket_limit':3}", id_text(show).text);
    for (int i = 0; i < PASSES; i++)
        visitors[i] = (Actor){.id = store_new_id(rig.server), .role = ROLE_VISITOR, .show = show};
}

static void hold(Node *till G_GNUC_UNUSED)
{
    Actor *visitor = &visitors[sim_roll(PASSES)];
    if (!sim_roll(6))
        visitor->id = store_new_id(rig.server);
    visitor->origin = show;
    for (int tabs = 1 + sim_roll(2); tabs > 0; tabs--)
        callers_ask_as(*visitor, &shop_hold, "{'show':'%s','quantity':%d}", id_text(show).text,
                       1 + sim_roll(4));
}

static void follow_link(Node *till G_GNUC_UNUSED)
{
    const char *order = ledger_draw("SELECT id FROM " LATEST("orders", 12) " WHERE pass NOT NULL");
    Actor buyer = {.role = ROLE_BUYER};
    if (order && id_parse(order, &buyer.id))
        callers_ask_as(buyer, sim_roll(4) ? &shop_pay : &shop_release, "{}");
}

static const Move moves[] = {
    {.name = "hold with a pass", .make = hold, .weight = 20, .optional = true},
    {.name = "follow an order's link", .make = follow_link, .weight = 20, .optional = true},
    {0},
};

static const Check checks[] = {
    {.claim = "a pass has one hold or one purchase",
     .sql = "SELECT pass FROM orders WHERE pass NOT NULL AND exchanged_from IS NULL"
            " AND (state = 'held' OR sold_at NOT NULL) AND id NOT IN (SELECT id(substr(message, "
            "21, 36))"
            "     FROM inbox WHERE message LIKE 'A guest whose order % was lost in the restore%')"
            " GROUP BY pass HAVING count(*) > 1",
     .throughout = true},
    {.claim = "only a hold keeps its guest's address",
     .sql = "SELECT id, state FROM orders WHERE origin NOT NULL AND state != 'held'"},
    {0},
};

const Part shop_part = {
    .venues = VENUE_CINEMA, .open = open_part, .moves = moves, .checks = checks};
