/* Each card payment ends as tickets or as money returned, once. The trips and the provider are the
 * real ones; couriers race, die and report late, Stripe fails, and other parts take the holds. */
#include "providers/stripe.h"
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/network.h"
#include "tests/sim/rider.h"
#include "tests/sim/sim.h"
#include "tests/support/fake_stripe.h"
#include "tests/support/rig_outbox.h"

enum { MAX_HEALING_CALLS = 5000 };

static struct {
    Riders riders;
    json_t *stripe;
    bool healed;
} world;

static Response ask_stripe(const Job *job G_GNUC_UNUSED, Post post)
{
    static const Response silence = {.left = true, .body = ""};
    int luck = world.healed ? -1 : sim_roll(24);
    if (luck == 0)
        return silence;
    Spoil spoils = luck == 1 ? SPOIL_BEFORE : luck == 2 ? SPOIL_AFTER : SPOIL_NOTHING;
    Response response = fake_stripe_call(world.stripe, post, spoils, rig.pool);
    return luck == 3 ? silence : response;
}

static const char *reader_at(const Node *till)
{
    return pool_printf(rig.pool, "tmr_%d", (int)(till - sim.tills));
}

static void open_part(void)
{
    static const char *const sites[] = {"*", NULL};
    static const StripeAccount account = {"", FAKE_STRIPE_KEY, NULL, sites};
    static const void *accounts[] = {&account};
    rig.channels |= CHANNEL_SET(CHANNEL_CARDS);
    node_restart(&sim.server, NULL);
    riders_open(&world.riders, CHANNEL_CARDS, &stripe_new((List){accounts, 1}, rig.pool)->provider,
                ask_stripe);
    world.healed = false;
    world.stripe = json_object();
    g_ptr_array_add(rig.json, world.stripe);
    for (int i = 0; i < sim.terminal_count; i++)
        callers_ask(NULL, &reader_set, "{'id':'%s','reader':'%s'}", sim.tills[i].till->id,
                    reader_at(&sim.tills[i]));
}

#define UNSETTLED "FROM cards WHERE state NOT IN ('paid', 'cancelled', 'refunded')"

static bool has_work(void)
{
    return ledger_number("SELECT count(*) " UNSETTLED " AND state != 'failed'") ||
           ledger_number("SELECT count(*) FROM payments WHERE due_at NOT NULL") ||
           (sim.restored &&
            ledger_number("SELECT count(*) FROM pauses WHERE cards_listed_at IS NULL"));
}

static void ride(Node *till G_GNUC_UNUSED)
{
    for (int steps = has_work() ? sim_roll(24) : 0; steps > 0; steps--)
        riders_move(&world.riders);
}

static void pay(Node *till)
{
    const char *url = ledger_draw("SELECT url FROM cards WHERE url NOT NULL");
    if (!fake_stripe_present(world.stripe, reader_at(till),
                             (Guest)sim_roll(GUEST_PAYS_STUCK + 1)) &&
        url)
        fake_stripe_check_out(world.stripe, url);
}

/* The guest is often quick, or few holds would last until their card is approved. */
static void begin(Node *till)
{
    const char *order = ledger_draw("SELECT id FROM " LATEST("orders", 4) " WHERE state = 'held'");
    if (!order)
        return;
    if (sim_roll(2)) {
        callers_ask(till, &card_charge, "{'order':'%s'%s}", order,
                    sim_roll(3) ? "" : ",'payments':[{'tender':'cash','amount':100}]");
        network_sync(till);
    } else {
        callers_ask(NULL, &card_checkout, "{'order':'%s','success_url':'https://shop.invalid'}",
                    order);
        callers_serve();
    }
    for (int turns = sim_roll(5); turns > 0; turns--) {
        ride(till);
        pay(till);
        sim.now += SECONDS(1);
    }
}

static void meddle(Node *till)
{
    const char *card = ledger_draw("SELECT id FROM " LATEST("cards", 3));
    if (card)
        callers_ask(till, sim_roll(3) ? &card_retry : &card_cancel, "{'id':'%s'}", card);
}

static void hear_webhook(Node *till G_GNUC_UNUSED)
{
    const char *card = ledger_draw("SELECT id FROM " LATEST("cards", 3));
    ById args;
    if (!card || !id_parse(card, &args.id))
        return;
    node_enter(&sim.server);
    rig_outbox_run(&card_hasten, &args);
    node_leave(&sim.server);
}

/* A restored store has lost sales, which Stripe still has. */
static void compare_books(void)
{
    FakeBooks books = fake_stripe_books(world.stripe, NULL);
    int64_t taken = ledger_number(
        "SELECT ifnull(sum(amount), 0) FROM payments WHERE tender = 'stripe' AND amount > 0");
    int64_t given = ledger_number(
        "SELECT ifnull(-sum(amount), 0) FROM payments WHERE tender = 'stripe' AND amount < 0");
    int64_t listed = ledger_number(
        "SELECT (SELECT total(amount) FROM strays WHERE NOT is_refund) +"
        " (SELECT total(amount) FROM cards WHERE kind != 'refund' AND state = 'cancelled')");
    if (sim.restored && books.captured > taken + listed)
        sim.wrong = "\"after a restore each payment is on record or listed\" fails";
    if (!sim.disturbed && !sim.restored &&
        (books.authorised || books.captured != taken || books.refunded != given))
        sim.wrong = pool_printf(rig.pool,
                                "\"each payment ends as tickets or as money returned, once\" "
                                "fails: Stripe holds %d, took %d of %d and gave back %d of %d",
                                (int)books.authorised, (int)books.captured, (int)taken,
                                (int)books.refunded, (int)given);
}

static void finish(void)
{
    world.healed = true;
    for (int calls = 0; calls < MAX_HEALING_CALLS; calls++) {
        machines_fire_deadlines(SIZE_MAX / 2);
        if (!has_work() && !ledger_number("SELECT count(due_at) FROM cancellations"))
            break;
        sim.now += MINUTES(2);
        for (int steps = 0; steps < 12; steps++)
            riders_move(&world.riders);
    }
    compare_books();
}

static const Move moves[] = {
    {.name = "begin a card payment", .make = begin, .weight = 20},
    {.name = "call Stripe", .make = ride, .weight = 60},
    {.name = "present a card", .make = pay, .weight = 50, .at_kiosk = true},
    {.name = "retry or cancel a card", .make = meddle, .weight = 10, .optional = true},
    {.name = "hear from Stripe", .make = hear_webhook, .weight = 10, .optional = true},
    {0},
};

static const Check checks[] = {
    {.claim = "every card payment and refund ends",
     .sql = "SELECT id, kind, state, step, reason " UNSETTLED
            " AND reason IS NOT 'The amount is below Stripe''s least charge'"},
    {.claim = "a card has sold its order once, or not at all",
     .sql = "SELECT id, state FROM cards WHERE kind != 'refund' AND (sold_at NOT NULL) !="
            " (SELECT count(*) FROM payments WHERE site = cards.site AND order_id = cards.order_id"
            "     AND reference = intent AND amount = cards.amount)",
     .throughout = true},
    {0},
};

const Part cards_part = {
    .venues = VENUE_CINEMA, .open = open_part, .moves = moves, .finish = finish, .checks = checks};
