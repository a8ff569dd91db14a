/* What must hold of a sale. */
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"

/* Each state of a lot, and each bid, with the site's version when it was first `seen`. All that one
 * step of the server writes happens at one time. */
static void open_records(void)
{
    ledger_row("CREATE TABLE states (lot, seen, ends_at, latest_end, outcome, winner, price,"
               " PRIMARY KEY (lot, seen))");
    ledger_row("CREATE INDEX states_in_order ON states (seen)");
    ledger_row("CREATE TABLE arrivals (bid PRIMARY KEY, lot, seen, at)");
    ledger_row("CREATE TABLE last_closer (at)");
}

#define FRESH " WHERE site = '" RIG_SITE "' AND version > (SELECT ifnull(max(seen), 0) FROM states)"
#define SEEN "(" SITE_VERSION ")"

static void watch(void)
{
    ledger_row("INSERT OR IGNORE INTO arrivals SELECT id, lot, " SEEN ", now() FROM bids" FRESH);
    ledger_row("INSERT INTO states SELECT id, " SEEN ", ends_at, latest_end, outcome, winner, price"
               " FROM lots" FRESH);
}

/* After the queues have drained, since a terminal may yet bring back a lot. */
static void finish(void)
{
    machines_fire_deadlines(SIZE_MAX / 2);
    ledger_row("INSERT INTO last_closer VALUES (now())");
}

/* Each state beside the one before it. */
#define CHANGES                                                                                    \
    "(SELECT *, lag(ends_at) OVER w AS old_end, lag(latest_end) OVER w AS old_latest,"             \
    " lag(outcome) OVER w AS old_outcome FROM states WINDOW w AS (PARTITION BY lot ORDER BY "      \
    "seen))"

#define STEP                                                                                       \
    "CASE WHEN increments = 'none' THEN 1 WHEN rival < 2500 THEN 50 WHEN rival < 10000 THEN 100"   \
    " WHEN rival < 25000 THEN 250 WHEN rival < 50000 THEN 500 ELSE 1000 END"

#define LIVE_BIDS " FROM bids b WHERE b.site = l.site AND b.lot = l.id AND b.state = 'placed'"

/* Each lot with its top bidder, their amount and the best of anyone else. */
#define RANKED                                                                                     \
    "(SELECT *, (SELECT max(amount)" LIVE_BIDS " AND bidder != top) AS rival FROM"                 \
    " (SELECT *, (SELECT max(amount)" LIVE_BIDS ") AS most,"                                       \
    "     (SELECT bidder" LIVE_BIDS " ORDER BY amount DESC, b.number) AS top FROM lots l) l)"

#define POSTED(topic)                                                                              \
    "(SELECT count(*) FROM posted WHERE subject = lots.id AND topic = '" topic "')"

static const Check checks[] = {
    {.claim = "every bid that led is in the history",
     .sql = "SELECT work, body FROM decided WHERE name = 'lot.bid' AND accepted"
            " AND (id(body ->> 'id'), body ->> 'amount') NOT IN (SELECT id, amount FROM bids)"},
    {.claim = "the history has each recorded bid once, and no other",
     .sql = "SELECT lot, bidder, amount FROM (SELECT lot, bidder, amount, 1 AS n FROM bids"
            "     UNION ALL SELECT id(args ->> 'lot'), id(args ->> 'bidder'), args ->> 'amount', -1"
            "     FROM asked JOIN decided USING (work, name)"
            "     WHERE name = 'lot.bid' AND (accepted OR body ->> 'code' = 'outbid'))"
            " GROUP BY lot, bidder, amount HAVING sum(n) != 0"},
    {.claim = "a queued bid is shown as pending",
     .sql = "SELECT work, body FROM asked JOIN told USING (work) WHERE name = 'lot.bid'"
            " AND kind = 'queued' AND (body ->> 'state' != 'pending' OR body ->> 'took_lead')"},
    {.claim = "straight bids rise",
     .sql = "SELECT l.id, b.number FROM (SELECT *, lag(amount) OVER (PARTITION BY lot ORDER BY"
            "     number) AS before FROM bids WHERE state = 'placed') b JOIN lots l ON l.id = lot"
            " WHERE bidding = 'straight' AND amount <= before"},
    {.claim = "no bid comes at or after the end that then held",
     .sql = "SELECT bid, at, old_end FROM arrivals JOIN " CHANGES " USING (lot, seen)"
            " WHERE at >= old_end OR old_outcome NOT NULL"},
    {.claim = "a late bid moves the end",
     .sql = "SELECT bid, at, c.ends_at FROM arrivals JOIN " CHANGES " c USING (lot, seen)"
            " JOIN lots ON id = lot"
            " WHERE c.ends_at < min(at + 1000 * soft_close_seconds, old_latest)"},
    {.claim = "an end never moves back, and a closed lot never changes",
     .sql = "SELECT lot, seen FROM " CHANGES " WHERE ends_at < old_end OR old_outcome NOT NULL"},
    {.claim = "an end never moves past its cap",
     .sql = "WITH postponed AS MATERIALIZED (SELECT args ->> 'from' AS low, args ->> 'to' AS high"
            "     FROM asked JOIN decided USING (work) WHERE asked.name = 'lot.postpone'"
            "     AND accepted)"
            " SELECT lots.id, ends_at FROM decided JOIN lots ON lots.id = id(body ->> 'id')"
            " WHERE name = 'lot.create' AND ends_at > (1000 * unixepoch(body ->> 'ends_at')"
            "     + substr(body ->> 'ends_at', 21, 3))"
            "     + 1000 * soft_close_cap_seconds * (soft_close_seconds > 0)"
            "     + 60000 * (SELECT count(*) FROM postponed WHERE number BETWEEN low AND high)"},
    {.claim = "the top bidder leads, at the price that the rules state",
     .sql = "SELECT id, leader, top, price, most, rival FROM " RANKED
            " WHERE leader IS NOT top OR top = seller OR price != CASE"
            "     WHEN top IS NULL THEN starting_price WHEN bidding = 'straight' THEN most"
            "     ELSE max(ifnull(min(most, rival + " STEP "), starting_price),"
            "              iif(most >= reserve, reserve, 0)) END",
     .throughout = true},
    {.claim = "the winner is the top bidder of a lot that ran out and met its reserve",
     .sql = "SELECT id, outcome, winner, top FROM " RANKED
            " WHERE winner IS NOT iif(outcome != 'withdrawn' AND most >= ifnull(reserve, 0), top,"
            "     NULL) OR (outcome IS 'sold') != (winner NOT NULL)"
            " OR outcome != 'withdrawn' AND closed_at < ends_at"},
    {.claim = "a leader is shown under their own paddle",
     .sql = "SELECT l.id, leader_paddle, paddle FROM lots l"
            " JOIN bidders b ON b.site = l.site AND b.id = leader"
            " WHERE state = 'open' AND leader_paddle != paddle",
     .always = true},
    {.claim = "every lot that has ended is closed",
     .sql = "SELECT id FROM lots, last_closer WHERE state = 'open' AND ends_at <= at"},
    {.claim = "a close queues its notices and its event once",
     .sql = "WITH posted AS MATERIALIZED (SELECT subject, topic FROM messages"
            "     WHERE topic IN ('auction.closed', 'auction.won', 'auction.sold'))"
            " SELECT id, outcome FROM lots"
            " WHERE " POSTED(
                "auction.closed") " != (state = 'closed')"
                                  " OR " POSTED(
                                      "auction.won") " != (winner NOT NULL)"
                                                     " OR " POSTED(
                                                         "auction.sold") " != (winner NOT NULL AND "
                                                                         "seller NOT NULL)",
     .throughout = true},
    {.claim = "no bidder is told a reserve or a maximum, and no receipt holds a contact",
     .sql = "SELECT id, body FROM receipts WHERE body GLOB '*040 [0-9]*'"
            " OR actor IN (SELECT id FROM bidders)"
            "     AND (body GLOB '*\"reserve\"*' OR body GLOB '*_maximum\"*')"},
    {0},
};

const Part auction_checks_part = {
    .venues = VENUE_SALE, .open = open_records, .watch = watch, .finish = finish, .checks = checks};
