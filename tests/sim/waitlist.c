/* A restaurant: what hosts do at their stands, and callers through the API. */
#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "waitlist/dining.h"
#include "waitlist/floor.h"
#include "waitlist/party.h"
#include "waitlist/settings.h"

enum { LONGEST_QUEUE = 12 };

static void open_floor(void)
{
    static const char *const tables[] = {
        "'capacity':2,'joins':'wall'", "'capacity':2,'joins':'wall'",
        "'capacity':4,'joins':'wall'", "'capacity':2",
        "'capacity':4,'min_size':2",   "'capacity':6,'section':'outside'"};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        rig_call(&dining_create, "{'name':'%zu',%s}", i + 1, tables[i]);
    int repage = 2 + sim_roll(12);
    rig_call(&settings_change, "{'repage_seconds':%d,'no_show_seconds':%d}", repage, 2 * repage);
}

static const char *id_of(const GPtrArray *rows)
{
    const Row *row = rows->len ? rows->pdata[sim_roll((int)rows->len)] : NULL;
    return row ? pool_text(rig.pool, id_text(row->id).text) : NULL;
}

/* Drawn from the floor as a stand has it, or the server. A party may be NULL. */
typedef struct {
    Node *stand;
    const char *queued, *seated, *table, *free_table;
    guint queue_length;
} Glance;

static Glance glance(Node *till)
{
    Node *stand = callers_either(till);
    Txn *txn = stand ? replica_begin(&stand->till->replica, DB_READ) : rig_begin(ACTOR_OWNER);
    const Floor *floor = floor_get(txn);
    g_autoptr(GPtrArray) free_tables = g_ptr_array_new();
    for (guint i = 0; i < floor->tables->len; i++)
        if (FLOOR_TABLE(floor, i)->state == DINING_FREE)
            g_ptr_array_add(free_tables, floor->tables->pdata[i]);
    Glance seen = {.stand = stand, .queue_length = floor->queue->len};
    seen.queued = id_of(floor->queue);
    seen.seated = id_of(floor->seated);
    seen.table = id_of(floor->tables);
    seen.free_table = id_of(free_tables->len ? free_tables : floor->tables);
    rig_end(stand ? stand->till->replica.store : rig.server);
    if (!seen.table)
        seen.table = seen.free_table = ledger_draw("SELECT id FROM dining_tables");
    return seen;
}

static const char *table_members(Glance seen)
{
    const char *take = sim_roll(3) ? "false" : "true";
    if (sim_roll(5))
        return pool_printf(rig.pool, ",'table':'%s','take':%s", seen.free_table, take);
    return pool_printf(rig.pool, ",'tables':['%s','%s'],'take':%s", seen.free_table, seen.table,
                       take);
}

static int any_size(void)
{
    return 1 + sim_roll(sim_roll(4) ? 4 : 9);
}

/* Each join has a name of its own. */
static void join_with(Glance seen, const char *members)
{
    callers_ask(seen.stand, &party_join, "{'name':'Guest %d','size':%d%s}", sim.step, any_size(),
                members);
}

static void join(Node *till)
{
    static const char *const details[] = {"", ",'phone':'040 1234567'", ",'phone':'040 1234568'",
                                          ",'phone':'040 1234569','wish':'outside'"};
    Glance seen = glance(till);
    if (seen.queue_length < LONGEST_QUEUE)
        join_with(seen, details[sim_roll(G_N_ELEMENTS(details))]);
}

static void walk_in(Node *till)
{
    Glance seen = glance(till);
    join_with(seen, table_members(seen));
}

static void step(Node *stand, const MutationType *type, const char *party, const char *members)
{
    if (party)
        callers_ask(stand, type, "{'party':'%s'%s}", party, members);
}

static void give_table(Node *till, const MutationType *type)
{
    Glance seen = glance(till);
    step(seen.stand, type, type == &party_move ? seen.seated : seen.queued,
         sim_roll(3) ? table_members(seen) : "");
}

static void seat(Node *till)
{
    give_table(till, &party_seat);
}

static void page(Node *till)
{
    give_table(till, &party_page);
}

static void move(Node *till)
{
    give_table(till, &party_move);
}

static void tend_queue(Node *till)
{
    static const struct {
        const MutationType *type;
        const char *members;
    } steps[] = {
        {&party_leave, ""},
        {&party_no_show, ""},
        {&party_page_again, ""},
        {&party_answer, ",'answer':'coming'"},
        {&party_answer, ",'answer':'leaving'"},
        {&party_place, ""},
        {&party_place, ",'position':1"},
        {&party_place, ",'position':4"},
        {&party_edit, ",'size':2"},
        {&party_edit, ",'size':5"},
        {&party_edit, ",'phone':'040 7654321'"},
    };
    Glance seen = glance(till);
    int drawn = sim_roll(G_N_ELEMENTS(steps));
    step(seen.stand, steps[drawn].type, seen.queued, steps[drawn].members);
}

static void undo(Node *till)
{
    const char *party = ledger_draw("SELECT id FROM " LATEST("parties", 8));
    step(callers_either(till), &party_undo, party, "");
}

static void turn_table(Node *till)
{
    static const MutationType *const turns[] = {&dining_free,  &dining_free, &dining_free,
                                                &dining_free,  &dining_free, &dining_clean,
                                                &dining_clean, &dining_block};
    Glance seen = glance(till);
    callers_ask(seen.stand, turns[sim_roll(G_N_ELEMENTS(turns))], "{'table':'%s'}", seen.table);
}

static void resize_table(Node *till)
{
    Glance seen = glance(till);
    callers_ask(seen.stand, &dining_change, "{'id':'%s','capacity':%d}", seen.table,
                2 + sim_roll(4));
}

static void switch_paging(Node *till)
{
    till = callers_either(till);
    callers_ask(till, &settings_change, "{'paging':'%s'}", sim_roll(4) ? "automatic" : "confirm");
}

static void skip_hours(Node *till G_GNUC_UNUSED)
{
    sim.now += HOURS(sim_roll(12));
}

static const Move moves[] = {
    {.name = "join", .make = join, .weight = 60},
    {.name = "walk in", .make = walk_in, .weight = 12, .optional = true},
    {.name = "seat", .make = seat, .weight = 35},
    {.name = "page", .make = page, .weight = 15, .optional = true},
    {.name = "move", .make = move, .weight = 10, .optional = true},
    {.name = "tend the queue", .make = tend_queue, .weight = 35, .optional = true},
    {.name = "undo", .make = undo, .weight = 20, .optional = true},
    {.name = "turn a table", .make = turn_table, .weight = 60},
    {.name = "resize a table", .make = resize_table, .weight = 2, .optional = true},
    {.name = "switch paging", .make = switch_paging, .weight = 2, .optional = true},
    {.name = "skip hours", .make = skip_hours, .weight = 1, .optional = true},
    {0},
};

#define LIVE "(SELECT * FROM parties WHERE site = '" RIG_SITE "' AND ended_at IS NULL)"

static const Check checks[] = {
    {.claim = "a join makes one entry",
     .sql = "SELECT name FROM parties GROUP BY name HAVING count(*) > 1"
            " AND NOT EXISTS (SELECT 1 FROM pauses)"},
    {.claim = "no acknowledged party is lost",
     .sql = "SELECT work, args FROM asked JOIN told USING (work)"
            " WHERE name = 'party.join' AND status < 300 AND (kind = 'final' OR NOT forfeit)"
            " AND id(body ->> 'id') NOT IN (SELECT id FROM parties)"},
    {.claim = "a join that a stand refused did not happen",
     .sql = "SELECT id, name FROM parties"
            " WHERE name NOT IN (SELECT args ->> 'name' FROM asked WHERE name = 'party.join')"},
    {.claim = "no party is seated twice without an undo between",
     .sql = "SELECT party FROM (SELECT body ->> 'id' AS party, name,"
            "     body ->> 'state' AS state FROM decided WHERE accepted"
            "     AND name IN ('party.join', 'party.seat', 'party.undo'))"
            " GROUP BY party HAVING sum(state = 'seated' AND name != 'party.undo')"
            "     > 1 + sum(state != 'seated' AND name = 'party.undo')"},
    {.claim = "no table has two parties",
     .sql = "SELECT t.name FROM dining_tables t JOIN " LIVE " p ON instr(p.table_names, t.name)"
            " GROUP BY t.id HAVING count(*) > 1",
     .always = true},
    {.claim = "tables and parties agree",
     .sql = "SELECT t.name, t.state, p.name, p.state FROM dining_tables t"
            " LEFT JOIN " LIVE " p ON instr(p.table_names, t.name) WHERE t.party IS NOT p.id"
            " OR (t.state = 'occupied') != (p.state IS 'seated')"
            " OR p.state = 'waiting' OR p.state = 'paged' AND t.state != 'free'"
            " UNION ALL SELECT id, name, state, step FROM " LIVE
            " WHERE state IN ('left', 'no_show') OR state = 'seated' AND table_names IS NULL",
     .always = true},
    {.claim = "ranks are distinct",
     .sql = "SELECT rank FROM " LIVE " WHERE state != 'seated' GROUP BY rank HAVING count(*) > 1",
     .always = true},
    {.claim = "a free table that someone fits is about to be offered",
     .sql = "SELECT t.name, p.name FROM dining_tables t JOIN " LIVE " p"
            "     ON p.size BETWEEN t.min_size AND t.capacity"
            " WHERE t.state = 'free' AND t.party IS NULL AND t.joins IS NULL"
            " AND p.state = 'waiting' AND p.wish IS NULL"
            " AND NOT EXISTS (SELECT 1 FROM waitlists WHERE paging = 'confirm')"
            " AND NOT EXISTS (SELECT 1 FROM " LIVE " WHERE state = 'waiting' AND wake_at NOT NULL)",
     .always = true},
    {.claim = "a stand's refused step is in the inbox",
     .sql =
         "SELECT work, name, body FROM decided WHERE NOT accepted AND terminal NOT NULL"
         " AND name LIKE 'party.%' AND inbox_item(terminal, work) NOT IN (SELECT id FROM inbox)"},
    {.claim = "no receipt holds a phone number",
     .sql = "SELECT work, body FROM decided WHERE body GLOB '*040 [0-9]*'"},
    {0},
};

const Part waitlist_part = {
    .venues = VENUE_RESTAURANT, .open = open_floor, .moves = moves, .checks = checks};
