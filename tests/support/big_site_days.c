/* A big site's other trade, made by the real rules with the clock set back. */
#include "auction/close.h"
#include "model/json.h"
#include "site/audit.h"
#include "site/site.h"
#include "sync/registry.h"
#include "sync/txn.h"
#include "tests/support/big_site.h"

enum { MOST_STEPS = 8, STEP_SECONDS = 20, DAYS_A_COMMIT = 10 };

/* Each step is a mutation's name and arguments, and "+" before the name keeps the answer's id as
 * $id. $bidder is the newest, $n counts all steps, and $i the times today. $soon comes before the
 * sixth step from now, and $ahead is as far in the future as the day is from the site's first. */
typedef struct {
    int times_a_day;
    const char *steps[MOST_STEPS + 1];
} Habit;

#define TILL "00000000-0000-4000-8000-0000000000a1"
#define TABLE "00000000-0000-4000-8000-0000000000a2"
#define BID(bidder) "lot.bid {'lot':'$id','bidder':'" bidder "','amount':$n}"
#define NEW_LOT(number, end)                                                                       \
    "+lot.create {'number':" number ",'title':'Vase $n','starting_price':1,'ends_at':'" end "'}"

static const Habit founding = {
    1,
    {"terminal.create {'id':'" TILL "','name':'Old till','role':'box-office'}",
     "table.create {'id':'" TABLE "','name':'Old table','capacity':4}",
     "bidder.create {'id':'" BIG_SITE_REGULAR "','name':'Regular','paddle':1000}"}};

static const Habit habits[] = {
    {1,
     {"+show.create {'title':'Talk $n','starts_at':'$soon','price':500,'capacity':80}",
      "room.set {'id':'$id','admit_per_second':10}",
      "+allotment.create {'show':'$id','terminal':'" TILL "','quantity':12}",
      "allotment.revoke {'id':'$id'}"}},
    {1,
     {"+show.create {'title':'Tour $n','starts_at':'$ahead','price':500,'capacity':80}",
      "room.set {'id':'$id','admit_per_second':10}"}},
    {4, {"shift.open {'opening_float':5000}", "shift.close {'counted':5000}"}},
    {100,
     {"party.join {'name':'Party $n','size':2,'table':'" TABLE "'}",
      "table.free {'table':'" TABLE "'}"}},
    {20,
     {NEW_LOT("$i", "$soon"), "bidder.create {'name':'Bidder $n'}", BID("$bidder"), BID("$bidder"),
      BID("$bidder"), BID("$bidder"), "lot.close {'id':'$id'}"}},
    {1,
     {NEW_LOT("21", "$soon"), BID(BIG_SITE_REGULAR), BID("$bidder"), BID(BIG_SITE_REGULAR),
      BID("$bidder"), BID(BIG_SITE_REGULAR), "lot.close {'id':'$id'}"}},
    {2, {NEW_LOT("$n", "$ahead")}},
    {1, {"+token.create {'name':'Script $n','role':'door'}", "token.revoke {'id':'$id'}"}},
};

typedef struct {
    Store *store;
    Txn *txn;
    Time now, span;
    int64_t n, i;
    IdText id, bidder;
} Life;

static const char *fill_in(const Life *life, const char *json)
{
    char soon[TIME_TEXT_SIZE], ahead[TIME_TEXT_SIZE];
    Pool *pool = txn_pool(life->txn);
    clock_format(life->now + SECONDS(6 * STEP_SECONDS - 1), soon);
    clock_format(life->now + life->span + DAYS(4), ahead);
    const char *const values[][2] = {{"$id", life->id.text},
                                     {"$bidder", life->bidder.text},
                                     {"$soon", soon},
                                     {"$ahead", ahead},
                                     {"$n", pool_printf(pool, "%ld", (long)life->n)},
                                     {"$i", pool_printf(pool, "%ld", (long)life->i)}};
    GString *text = g_string_new(json);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        g_string_replace(text, values[i][0], values[i][1], 0);
    return pool_adopt(pool, g_strdelimit(g_string_free(text, FALSE), "'", '"'));
}

static void take_step(Life *life, const char *step)
{
    g_autoptr(GError) error = NULL;
    Pool *pool = txn_pool(life->txn);
    g_auto(GStrv) words = g_strsplit(step + (*step == '+'), " ", 2);
    const MutationType *type =
        g_str_equal(words[0], lot_close.action.name) ? &lot_close : registry_mutation(words[0]);
    life->now += SECONDS(STEP_SECONDS);
    life->n++;
    const void *args =
        json_read_text(type->action.args, fill_in(life, words[1]), JSON_CHECKED, pool, &error);
    if (!args)
        g_error("%s: %s", step, error->message);
    Actor actor = ACTOR_OWNER;
    if (g_str_has_prefix(step, "shift.")) {
        actor = (Actor){.role = ROLE_BOX_OFFICE, .is_terminal = true};
        id_parse(TILL, &actor.id);
    }
    Id mutation = id_stamp(store_new_id(life->store), life->now);
    txn_start_step(life->txn, actor, mutation, life->now);
    Verdict verdict = txn_run(life->txn, &type->action, 200, args, pool);
    if (!verdict_is_accepted(verdict))
        g_error("%s: %s", step, verdict.body);
    audit_step(life->txn, mutation, type, args, verdict);
    IdText *kept = *step == '+'                              ? &life->id
                   : g_str_has_prefix(step, "bidder.create") ? &life->bidder
                                                             : NULL;
    if (kept)
        *kept = id_text(
            ((const ById *)json_read_text(&shape_by_id, verdict.body, JSON_LENIENT, pool, NULL))
                ->id);
}

static void follow(Life *life, const Habit *habit)
{
    for (life->i = 1; life->i <= habit->times_a_day; life->i++)
        for (const char *const *step = habit->steps; *step; step++)
            take_step(life, *step);
}

static void found(Life *life)
{
    Site *site = txn_edit(life->txn, &site_table, site_get(life->txn));
    site->founded_at = life->now;
    txn_put(life->txn, &site_table, site);
    follow(life, &founding);
}

void big_site_days(Store *store, const char *site, int days, Time now)
{
    g_autoptr(GError) error = NULL;
    Life life = {.store = store, .span = DAYS(days)};
    for (int day = 0; day < days && !error; store_commit(store, &error)) {
        store_begin(store, DB_WRITE);
        life.txn = store_txn(store, site);
        for (int end = MIN(days, day + DAYS_A_COMMIT); day < end; day++) {
            life.now = now - DAYS(days - day);
            if (!day)
                found(&life);
            for (size_t i = 0; i < G_N_ELEMENTS(habits); i++)
                follow(&life, &habits[i]);
        }
    }
    g_assert_no_error(error);
}
