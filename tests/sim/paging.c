/* Pages, their timers, and guests who answer. A prompt provider works beside the couriers, or else
 * few pages would go out in time for a no-show. */
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "tests/support/rig_outbox.h"
#include "waitlist/party.h"

static Id drawn_id(const char *sql)
{
    const char *text = ledger_draw(sql);
    Id id;
    return text && id_parse(text, &id) ? id : ID_NONE;
}

static void run(const MutationType *type, const void *args)
{
    node_enter(&sim.server);
    rig_outbox_run(type, args);
    node_leave(&sim.server);
}

static void report(Id message, OutcomeKind kind)
{
    const char *text =
        ledger_row("SELECT claim FROM messages WHERE site = '" RIG_SITE "' AND id = id('%s')",
                   id_text(message).text);
    Id claim;
    if (text && id_parse(text, &claim))
        run(&message_report, &(OutcomeArgs){.id = message, .claim = claim, .kind = kind});
}

static void send_text(Node *till G_GNUC_UNUSED)
{
    static const OutcomeKind kinds[] = {OUTCOME_SENT,      OUTCOME_SENT,      OUTCOME_SENT,
                                        OUTCOME_DELIVERED, OUTCOME_DELIVERED, OUTCOME_RETRY,
                                        OUTCOME_UNKNOWN,   OUTCOME_FAILED};
    Id message = drawn_id("SELECT id FROM messages WHERE due_at NOT NULL AND channel = 'sms'"
                          " AND state = 'queued' AND subject NOT NULL AND claim IS NULL");
    if (id_is_none(message))
        return;
    run(&message_claim, &(ClaimArgs){.id = message, .lease = RIG_LEASE});
    report(message, kinds[sim_roll(G_N_ELEMENTS(kinds))]);
}

/* In any order, and more than once. */
static void call_back(Node *till G_GNUC_UNUSED)
{
    static const OutcomeKind kinds[] = {OUTCOME_SENT, OUTCOME_DELIVERED, OUTCOME_FAILED};
    Id message = drawn_id(
        "SELECT id FROM " LATEST("messages", 8) " WHERE subject NOT NULL AND attempt NOT NULL");
    if (!id_is_none(message))
        report(message, kinds[sim_roll(G_N_ELEMENTS(kinds))]);
}

static void reply(Node *till G_GNUC_UNUSED)
{
    static const char *const texts[] = {"1", "1", "2", "2", "On our way"};
    const char *party =
        ledger_draw("SELECT subject FROM " LATEST("messages", 12) " WHERE subject NOT NULL");
    const char *text = texts[sim_roll(G_N_ELEMENTS(texts))];
    for (int times = party ? 1 + sim_roll(2) : 0; times > 0; times--)
        callers_ask(NULL, &party_reply, "{'subject':'%s','text':'%s'}", party, text);
}

static void fire_timers(Node *till G_GNUC_UNUSED)
{
    machines_fire_deadlines(20);
}

static const Move moves[] = {
    {.name = "send a text", .make = send_text, .weight = 80},
    {.name = "call back", .make = call_back, .weight = 10, .optional = true},
    {.name = "reply", .make = reply, .weight = 10, .optional = true},
    {.name = "fire timers", .make = fire_timers, .weight = 50},
    {0},
};

/* Each no-show by a timer, as it was when it happened, and each message that was delivered. */
static void open_records(void)
{
    ledger_row("CREATE TABLE no_shows (party, stepped_at, version, at, topic, state,"
               " PRIMARY KEY (party, stepped_at))");
    ledger_row("CREATE TABLE delivered (id PRIMARY KEY)");
}

/* A new number in the same commit takes the page off the party. */
#define LAST_PAGE                                                                                  \
    "coalesce(p.message, (SELECT id FROM messages WHERE site = p.site AND subject = p.id"          \
    " AND topic LIKE 'party.paged%%' ORDER BY stale_at DESC LIMIT 1))"
#define LATEST_PARTIES LATEST("parties", 20)

static void watch(void)
{
    ledger_row("INSERT OR IGNORE INTO no_shows SELECT p.id, stepped_at, p.version, now(), topic,"
               " m.state FROM " LATEST_PARTIES " p"
               " LEFT JOIN messages m ON m.site = p.site AND m.id = " LAST_PAGE
               " WHERE p.state = 'no_show' AND automatic");
    ledger_row("INSERT OR IGNORE INTO delivered SELECT id FROM " LATEST(
        "messages", 1) " WHERE state = 'delivered'");
}

/* With those that a restore took away. */
#define EVER(table) "(SELECT * FROM " table " UNION ALL SELECT * FROM lost_" table ")"

#define UNTRIED                                                                                    \
    "(SELECT * FROM messages WHERE due_at NOT NULL AND channel = 'sms' AND claim IS NULL"          \
    " AND subject NOT NULL)"

static const Check checks[] = {
    {.claim = "no timer makes a no-show unless both pages were sent",
     .sql = "SELECT party, topic, state FROM no_shows WHERE topic IS NOT 'party.paged-again'"
            " OR state NOT IN ('sent', 'delivered') OR party NOT IN"
            "     (SELECT subject FROM " EVER(
                "messages") " WHERE topic = 'party.paged' AND sent_at NOT NULL)"},
    {.claim = "no timer makes a no-show while a stand is out of reach",
     .sql = "SELECT party, t.name FROM no_shows n JOIN terminals t ON role = 'host'"
            " WHERE NOT EXISTS (SELECT 1 FROM " EVER(
                "receipts") " r WHERE r.site = t.site AND actor = t.id"
                            "     AND pushed = 1 AND r.version <= n.version AND r.name = "
                            "'stand.check-in'"
                            "     AND r.at >= n.at - 60000)"},
    {.claim = "a party is paged once, and only while it is called",
     .sql = "SELECT p.name, p.state, topic FROM " UNTRIED " m"
            " JOIN parties p ON p.site = m.site AND p.id = subject"
            " WHERE p.message IS NOT m.id OR topic LIKE 'party.paged%' AND p.state != 'paged'",
     .always = true},
    {.claim = "what was delivered stays delivered",
     .sql = "SELECT id, state FROM messages WHERE id IN delivered AND state != 'delivered'"},
    {0},
};

const Part paging_part = {.venues = VENUE_RESTAURANT,
                          .open = open_records,
                          .moves = moves,
                          .watch = watch,
                          .checks = checks};
