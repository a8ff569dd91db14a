#include "tests/sim/sim.h"

#include "site/site.h"
#include "tests/sim/ledger.h"
#include "tests/sim/network.h"
#include "tests/support/rig_check.h"
#include "tickets/refund.h"

#include <stdio.h>

enum { STEPS = 3000, STEPS_PER_CHECK = 250, MAX_HEALING_ROUNDS = 3000 };
enum { SEEDS_PER_RESTAURANT = 4, SEEDS_PER_SALE = 5, SEEDS_PER_AGEING = 3 };

static const Part *const all_parts[] = {
    &network_part,  &machines_part, &recovery_part,   &callers_part, &inbox_part,
    &tickets_part,  &door_part,     &after_sale_part, &cards_part,   &shop_part,
    &waitlist_part, &paging_part,   &courier_part,    &auction_part, &auction_checks_part,
    &prices_part,   &takings_part,  &programme_part,  &kiosk_part};

/* Those of this run, ending in NULL. */
static const Part *parts[G_N_ELEMENTS(all_parts) + 1];

Sim sim;

int sim_roll(int sides)
{
    return g_rand_int_range(rig.random, 0, sides);
}

void sim_trace(const char *format, ...)
{
    if (!sim.tracing)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    printf("%4d %s\n", sim.step, line);
}

static void choose_parts(VenueKind venue)
{
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(all_parts); i++)
        if (!all_parts[i]->venues || all_parts[i]->venues & venue)
            parts[count++] = all_parts[i];
    parts[count] = NULL;
}

static VenueKind venue_of(guint32 seed)
{
    if (seed % SEEDS_PER_SALE == 0)
        return VENUE_SALE;
    return seed % SEEDS_PER_RESTAURANT ? VENUE_CINEMA : VENUE_RESTAURANT;
}

static void open_world(guint32 seed, bool tracing)
{
    static const size_t page_rows[] = {3, 10, 40, PULL_PAGE_ROWS};
    static const Role roles[] = {[VENUE_CINEMA] = ROLE_BOX_OFFICE,
                                 [VENUE_RESTAURANT] = ROLE_HOST,
                                 [VENUE_SALE] = ROLE_AUCTION};
    VenueKind venue = venue_of(seed);
    choose_parts(venue);
    rig_open(seed);
    sim = (Sim){.now = rig.now, .tracing = tracing, .till_count = 2 + sim_roll(SIM_MAX_TILLS - 1)};
    node_open(&sim.server, "the server", NULL);
    for (int i = 0; i < sim.till_count; i++)
        node_open(&sim.tills[i], pool_printf(rig.pool, "till %d", i + 1),
                  rig_enrol(i == 2 ? ROLE_MANAGER : roles[venue]));
    sim.terminal_count = sim.till_count;
    if (venue == VENUE_CINEMA) {
        sim.kiosk = &sim.tills[sim.terminal_count++];
        node_open(sim.kiosk, "the kiosk", rig_enrol(ROLE_KIOSK));
    }
    rig.page_rows = page_rows[sim_roll(G_N_ELEMENTS(page_rows))];
    ledger_open(rig.path);
    for (const Part *const *part = parts; *part; part++)
        if ((*part)->open)
            (*part)->open();
}

/* Each move as often as its weight. Seeds differ in their mix, since one kind of trouble can keep
 * another from ever getting far. */
static GPtrArray *deal_moves(void)
{
    static const int factors[] = {0, 1, 1, 3};
    GPtrArray *deck = g_ptr_array_new();
    bool rough = sim_roll(3) == 0;
    for (const Part *const *part = parts; *part; part++)
        for (const Move *move = (*part)->moves; move && move->name; move++) {
            int factor = move->optional ? factors[sim_roll(G_N_ELEMENTS(factors))] : 1;
            for (int i = 0; (rough || !move->rough) && i < move->weight * factor; i++)
                g_ptr_array_add(deck, (void *)move);
        }
    return deck;
}

typedef enum { AFTER_A_WRITE, NOW_AND_THEN, AFTER_HEALING } Moment;

static bool applies(const Check *check, Moment moment)
{
    if (sim.restored && check->lags && moment != AFTER_HEALING)
        return false;
    if (sim.disturbed && (check->calm || check->unless_rough))
        return false;
    return !sim.restored || !(check->calm || ledger_is_read_by(check->sql));
}

static const char *run_checks(Moment moment)
{
    for (const Part *const *part = parts; *part; part++)
        for (const Check *check = (*part)->checks; check && check->claim; check++) {
            Moment first = check->always       ? AFTER_A_WRITE
                           : check->throughout ? NOW_AND_THEN
                                               : AFTER_HEALING;
            bool due = moment >= first && applies(check, moment);
            const char *row = due ? ledger_row("%s", check->sql) : NULL;
            if (row)
                return pool_printf(rig.pool, "\"%s\" fails for %s", check->claim, row);
        }
    return NULL;
}

void sim_watch(void)
{
    int64_t version = ledger_number(SITE_VERSION);
    if (version == sim.watched || sim.wrong)
        return;
    sim.watched = version;
    for (const Part *const *part = parts; *part; part++)
        if ((*part)->watch)
            (*part)->watch();
    sim.wrong = sim.wrong ? sim.wrong : run_checks(AFTER_A_WRITE);
}

static const char *make_moves(void)
{
    g_autoptr(GPtrArray) deck = deal_moves();
    while (!sim.wrong && sim.step < STEPS) {
        const Move *move = deck->pdata[sim_roll((int)deck->len)];
        Node *till = &sim.tills[sim_roll(move->at_kiosk ? sim.terminal_count : sim.till_count)];
        sim.step++;
        sim.now += sim_roll(SECONDS(2));
        rig.now = sim.now;
        sim.disturbed |= move->rough;
        sim_trace("%s (%s)", move->name, till->name);
        move->make(till);
        if (!sim.wrong && sim.step % STEPS_PER_CHECK == 0)
            sim.wrong = run_checks(NOW_AND_THEN);
    }
    return sim.wrong;
}

static const char *drain(void)
{
    /* A round's first pull may be an old one, and its last push is news to the tills before. */
    for (int round = 0, quiet = 0; quiet < 3; round++) {
        if (round == MAX_HEALING_ROUNDS)
            return "\"queues drain\" fails: a till never gets level";
        sim.now += SECONDS(1);
        int64_t before = ledger_number(SITE_VERSION);
        bool level = true;
        for (int i = 0; i < sim.terminal_count; i++) {
            network_sync(&sim.tills[i]);
            const Refusal *trouble = client_trouble(sim.tills[i].till->client);
            if (trouble)
                sim_trace("  %s is offline: %s", sim.tills[i].name, trouble->detail);
            level &= client_is_level(sim.tills[i].till->client);
        }
        quiet = level && before == ledger_number(SITE_VERSION) ? quiet + 1 : 0;
    }
    return sim.wrong;
}

static const char *heal(void)
{
    for (const Part *const *part = parts; *part; part++)
        if ((*part)->heal)
            (*part)->heal();
    const char *wrong = drain();
    for (const Part *const *part = parts; *part && !wrong; part++)
        if ((*part)->finish) {
            (*part)->finish();
            wrong = drain();
        }
    return wrong;
}

static const char *check_replicas(void)
{
    for (int i = 0; i < sim.terminal_count; i++) {
        RigTill *till = sim.tills[i].till;
        const char *wrong = rig_status(till).queued ? "work is queued" : rig_check_replica(till);
        if (wrong)
            return pool_printf(rig.pool, "\"a replica equals the server\" fails for %s: %s",
                               sim.tills[i].name, wrong);
    }
    return NULL;
}

static const char *level_replicas(void)
{
    const char *wrong = drain();
    return wrong ? wrong : check_replicas();
}

static void refund_late(void)
{
    List orders = txn_list(rig_begin(ACTOR_OWNER), (Scan){.index = &order_table.changes});
    Id picked[5] = {0};
    for (size_t i = 0; orders.count && i < G_N_ELEMENTS(picked); i++)
        picked[i] = ((const Row *)orders.items[sim_roll((int)orders.count)])->id;
    rig_end(rig.server);
    for (size_t i = 0; orders.count && i < G_N_ELEMENTS(picked); i++)
        rig_call(&order_refund, "{'order':'%s'}", id_text(picked[i]).text);
}

/* The run grows old and leaves the replicas, some of it is used again, and all of it comes back. */
static const char *grow_old(void)
{
    const char *wrong = NULL;
    rig_call(&site_change, "{'replica_days':%d}", SITE_MIN_REPLICA_DAYS);
    for (int round = 0; round < 2 && !wrong; round++) {
        rig.now = sim.now += DAYS(SITE_MIN_REPLICA_DAYS + sim_roll(4));
        wrong = level_replicas();
        refund_late();
        wrong = wrong ? wrong : level_replicas();
    }
    rig_call(&site_change, "{'replica_days':100}");
    return wrong ? wrong : level_replicas();
}

/* A false alarm would fail every backup, so the product's check meets unhealed stores too. */
static const char *check_as_backup(void)
{
    RigFaults none = {0};
    rig.now = sim.now;
    g_autoptr(Store) store = rig_open_store(rig.path, rig.key, &none);
    return rig_check_rows(store);
}

Outcome sim_run(guint32 seed, bool tracing)
{
    open_world(seed, tracing);
    const char *wrong = make_moves();
    wrong = wrong ? wrong : check_as_backup();
    wrong = wrong ? wrong : heal();
    wrong = wrong ? wrong : check_as_backup();
    ledger_close_books();
    wrong = wrong ? wrong : run_checks(AFTER_HEALING);
    wrong = wrong ? wrong : check_replicas();
    Outcome outcome = {.mutations = ledger_number("SELECT count(*) FROM decided"),
                       .digest = ledger_digest()};
    if (!wrong && seed % SEEDS_PER_AGEING == 0)
        wrong = grow_old();
    if (wrong)
        g_snprintf(outcome.failure, sizeof outcome.failure, "step %d: %s", sim.step, wrong);
    ledger_close();
    rig_close();
    return outcome;
}
