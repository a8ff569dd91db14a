/* A sale: what staff do at their desks, and bidders with their own tokens. */
#include "auction/bid.h"
#include "auction/bidder.h"
#include "auction/close.h"
#include "auction/lot.h"
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "tests/support/rig_outbox.h"

#include <inttypes.h>

enum { BIDDERS = 5, MOST_RUNNING = 4 };

#define RUNNING                                                                                    \
    "(SELECT * FROM lots WHERE site = '" RIG_SITE "' AND state = 'open' AND ends_at > now())"
#define OF_LOT(column) "SELECT " column " FROM lots WHERE site = '" RIG_SITE "' AND id = id('%s')"

static Actor bidders[BIDDERS];

static void open_sale(void)
{
    rig.channels |= CHANNEL_SET(CHANNEL_EVENTS);
    node_restart(&sim.server, NULL);
    for (int i = 0; i < BIDDERS; i++) {
        Answer made =
            rig_call(&bidder_create, "{'name':'Bidder %d','contact':'040 123456%d'}", i, i);
        bidders[i] = *rig_authenticate(rig_revealed(made));
    }
}

static int64_t number_in(const char *text)
{
    return g_ascii_strtoll(text, NULL, 10);
}

static const char *any_terms(void)
{
    const char *bidding = sim_roll(2) ? "proxy" : "straight";
    const char *increments = sim_roll(2) ? "standard" : "none";
    int reserve = sim_roll(3) ? 0 : 2000 + 50 * sim_roll(40);
    return pool_printf(rig.pool,
                       "'bidding':'%s','increments':'%s','reserve':%d,'starting_price':%d", bidding,
                       increments, reserve, 2000 + 50 * sim_roll(10));
}

static void list(Node *till)
{
    if (ledger_number("SELECT count(*) FROM " RUNNING) >= MOST_RUNNING)
        return;
    char end[TIME_TEXT_SIZE];
    clock_format(sim.now + sim.server.skew + SECONDS(30) + sim_roll(MINUTES(4)), end);
    int soft = sim_roll(2) * (5 + sim_roll(40)), cap = sim_roll(60);
    const char *terms = pool_printf(rig.pool,
                                    "'title':'Lot of step %d','ends_at':'%s',%s,"
                                    "'soft_close_seconds':%d,'soft_close_cap_seconds':%d",
                                    sim.step, end, any_terms(), soft, cap);
    if (sim_roll(3))
        callers_ask(callers_either(till), &lot_create, "{%s}", terms);
    else
        callers_ask_as(bidders[sim_roll(BIDDERS)], &lot_create, "{%s}", terms);
}

static const char *any_lot(void)
{
    return ledger_draw(sim_roll(8) ? "SELECT id FROM " RUNNING
                                   : "SELECT id FROM " LATEST("lots", 8));
}

/* Amounts fall on a grid, so that many are equal. */
static void bid_on(Node *desk, const char *lot)
{
    const char *around = sim_roll(3) ? ledger_row(OF_LOT("minimum"), lot)
                                     : ledger_row(OF_LOT("ifnull(leader_maximum, price)"), lot);
    Money amount = (number_in(around) / 50 + sim_roll(sim_roll(2) ? 3 : 12)) * 50;
    Actor bidder = bidders[sim_roll(BIDDERS)];
    const char *args = pool_printf(rig.pool, "{'lot':'%s','bidder':'%s','amount':%" PRId64 "}", lot,
                                   id_text(bidder.id).text, amount);
    if (desk)
        callers_ask(desk, &lot_bid, "%s", args);
    else
        callers_ask_as(sim_roll(5) ? bidder : ACTOR_OWNER, &lot_bid, "%s", args);
}

static void bid(Node *till)
{
    const char *lot = any_lot();
    if (lot)
        bid_on(sim_roll(2) ? till : NULL, lot);
}

/* Lets time pass until the server's clock is at, or just short of, an end that is near. */
static void snipe(Node *till G_GNUC_UNUSED)
{
    static const Time margins[] = {0, 1, 1, SECONDS(2)};
    const char *lot = ledger_draw("SELECT id FROM " RUNNING " WHERE ends_at < now() + 30000");
    if (!lot)
        return;
    Time end = number_in(ledger_row(OF_LOT("ends_at"), lot)) - sim.server.skew;
    Time moment = end - margins[sim_roll(G_N_ELEMENTS(margins))];
    sim.now = MAX(sim.now, moment);
    for (int bids = 1 + sim_roll(3); bids > 0; bids--)
        bid_on(NULL, lot);
    callers_serve();
}

static void void_bid(Node *till)
{
    const char *mistake = ledger_draw("SELECT id FROM " LATEST("bids", 8));
    if (mistake)
        callers_ask(callers_either(till), &bid_void, "{'bid':'%s','reason':'Misheard'}", mistake);
}

static void change_terms(Node *till)
{
    const char *lot = any_lot(), *terms = any_terms();
    if (lot)
        callers_ask(callers_either(till), &lot_change, "{'id':'%s',%s}", lot, terms);
}

static void postpone(Node *till)
{
    const char *lot = any_lot();
    int64_t from = lot ? number_in(ledger_row(OF_LOT("number"), lot)) : 1, to = from + sim_roll(3);
    callers_ask(callers_either(till), &lot_postpone,
                "{'minutes':1,'from':%" PRId64 ",'to':%" PRId64 "}", from, to);
}

static void withdraw(Node *till)
{
    const char *lot = any_lot();
    if (lot)
        callers_ask(callers_either(till), &lot_withdraw, "{'id':'%s'}", lot);
}

static void change_paddle(Node *till)
{
    Actor bidder = bidders[sim_roll(BIDDERS)];
    int paddle = 1 + sim_roll(2 * BIDDERS);
    callers_ask(callers_either(till), &bidder_change, "{'id':'%s','paddle':%d}",
                id_text(bidder.id).text, paddle);
}

static void run_closer(Node *till G_GNUC_UNUSED)
{
    machines_fire_deadlines(20);
}

/* As a node would that read the lot before another moved its end or closed it. */
static void fire_old_timer(Node *till G_GNUC_UNUSED)
{
    const char *lot = ledger_draw("SELECT id FROM " LATEST("lots", 8));
    ById args;
    if (!lot || !id_parse(lot, &args.id))
        return;
    node_enter(&sim.server);
    rig_outbox_run(&lot_close, &args);
    node_leave(&sim.server);
}

static const Move moves[] = {
    {.name = "list a lot", .make = list, .weight = 30},
    {.name = "bid", .make = bid, .weight = 180},
    {.name = "bid at the end", .make = snipe, .weight = 30},
    {.name = "void a bid", .make = void_bid, .weight = 15, .optional = true},
    {.name = "change terms", .make = change_terms, .weight = 6, .optional = true},
    {.name = "postpone", .make = postpone, .weight = 3, .optional = true},
    {.name = "withdraw", .make = withdraw, .weight = 2, .optional = true},
    {.name = "change a paddle", .make = change_paddle, .weight = 20, .optional = true},
    {.name = "run the closer", .make = run_closer, .weight = 20},
    {.name = "fire an old timer", .make = fire_old_timer, .weight = 10},
    {0},
};

const Part auction_part = {.venues = VENUE_SALE, .open = open_sale, .moves = moves};
