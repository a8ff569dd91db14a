#include "terminal/demo_restaurant.h"

#include "base/error.h"
#include "model/json.h"
#include "sync/push.h"
#include "waitlist/dining.h"
#include "waitlist/party.h"
#include "waitlist/settings.h"

#include <sodium.h>

enum { COLUMNS = 4, EVENING_MINUTES = 240, STIRS_A_TABLE = 5 };
enum { JUST_FREED = -1, CLEANING = -2, FREE = -3 };

static const struct {
    const char *name, *section, *features, *joins;
    int capacity;
    int seated_minutes; /* or one of the states above */
} tables[] = {
    {"1", "Window", NULL, NULL, 2, 52},
    {"2", "Window", NULL, NULL, 2, 18},
    {"3", "Window", NULL, NULL, 4, JUST_FREED},
    {"4", "Window", NULL, NULL, 4, 41},
    {"5", "Main", "step-free", "middle", 4, 58},
    {"6", "Main", "step-free", "middle", 4, 49},
    {"7", "Main", "step-free", "middle", 4, 63},
    {"8", "Main", "step-free", NULL, 6, 77},
    {"9", "Main", "step-free", NULL, 2, 44},
    {"10", "Main", NULL, NULL, 2, 7},
    {"11", "Main", NULL, NULL, 4, CLEANING},
    {"12", "Main", NULL, NULL, 6, 26},
    {"T1", "Terrace", "outside", NULL, 2, FREE},
    {"T2", "Terrace", "outside", "terrace", 4, 56},
    {"T3", "Terrace", "outside", "terrace", 4, 12},
    {"T4", "Terrace", "outside", NULL, 2, 33},
};

/* The tables whose parties finish while the demo runs, in turn. */
static const size_t finishing[] = {7, 0, 13, 8, 6, 4, 5, 3, 15, 11, 1, 14};

static const struct {
    const char *name, *wish, *notes;
    int size, waited, quoted;
} queue[] = {
    {"Okafor", NULL, NULL, 4, 24, 25},
    {"Lindqvist", "Window", "anniversary", 2, 21, 15},
    {"Haddad", NULL, "high chair", 6, 17, 25},
    {"Moreau", NULL, "birthday, cake at the bar", 8, 12, 30},
    {"Nováková", "step-free", "wheelchair", 2, 8, 20},
    {"田中", "outside", NULL, 3, 3, 20},
};

/* The first of them sit at the tables. */
static const char *const names[] = {
    "Silva",  "Kim",    "Müller", "Patel", "Rossi",   "Nguyen", "Cohen",  "García",
    "Mäkelä", "Diallo", "Walsh",  "Chen",  "Kovács",  "Aydın",  "Jansen", "Sato",
    "Mensah", "Petrov", "Costa",  "Singh", "Berg",    "Reyes",  "Nowak",  "Farah",
    "Dubois", "Ito",    "Evans",  "Khan",  "Popescu", "Olsen",  "Tembo",  "Ortiz",
    "Wong",   "Bauer",  "Lopes",  "Amini", "Doyle"};

/* Mutations that are pushed together. */
typedef struct {
    DemoRestaurant *restaurant;
    Pool *pool;
    GPtrArray *pushed;
    Time now;
} Script;

static Script begin(DemoRestaurant *restaurant)
{
    return (Script){restaurant, pool_new(), g_ptr_array_new(), clock_now()};
}

static void add(Script *script, int minutes_ago, const MutationType *type, const void *args)
{
    Pushed pushed = {.id = id_new(randombytes_buf, script->now),
                     .name = type->action.name,
                     .args = json_text(type->action.args, args, ROLE_OWNER, script->pool),
                     .made_at = script->now - MINUTES(minutes_ago)};
    g_ptr_array_add(script->pushed, pool_copy(script->pool, &pushed, sizeof pushed));
}

/* Ends the script. */
static bool push(Script *script, GError **error)
{
    g_autoptr(Pool) pool = script->pool;
    const Identity *manager = script->restaurant->manager;
    HttpsPost post = {.path = pool_printf(pool, "/v1/sites/%s/push", manager->site),
                      .body = push_write_request(manager->actor.id, NULL,
                                                 shape_list(script->pushed, pool), pool)};
    const char *reply = https_post(script->restaurant->https, post, error);
    List verdicts;
    if (!reply || !push_read_reply(reply, pool, &verdicts, error))
        return false;
    for (size_t i = 0; i < verdicts.count; i++) {
        const PushVerdict *answer = verdicts.items[i];
        Verdict verdict = {answer->status, answer->body};
        if (!verdict_is_accepted(verdict))
            return error_set(error, ERROR_INPUT, "%s", verdict_refusal(verdict, pool)->detail);
    }
    return true;
}

static int roll(Script *script, int least, int most)
{
    return g_rand_int_range(script->restaurant->dice, least, most + 1);
}

static Id table_id(size_t table)
{
    return id_of_text(ID_NONE, tables[table].name);
}

/* Of the party that sits there when the demo starts. */
static Id sitting_id(size_t table)
{
    return id_of_text(table_id(table), "party");
}

/* With `quoted` as 0 the server works out the quote. */
static JoinArgs party(Script *script, int size, int quoted)
{
    size_t others = G_N_ELEMENTS(names) - G_N_ELEMENTS(tables);
    return (JoinArgs){.id = id_new(randombytes_buf, script->now),
                      .name =
                          names[G_N_ELEMENTS(tables) + script->restaurant->names_used++ % others],
                      .size = size,
                      .quote_minutes = quoted ? quoted : INT_NONE,
                      .quote_low = quoted ? MAX(quoted - 5, 0) : INT_NONE,
                      .quote_high = quoted ? quoted + 5 : INT_NONE};
}

/* The later in the evening, the longer it waited. */
static void add_sitting(Script *script, size_t table, int minutes_ago, bool stays)
{
    int waited = (EVENING_MINUTES - minutes_ago) / 12 + roll(script, 0, 8);
    JoinArgs join = party(script, tables[table].capacity - (roll(script, 0, 3) == 0),
                          MAX(5, (waited + roll(script, -5, 9)) / 5 * 5));
    if (stays) {
        join.id = sitting_id(table);
        join.name = names[table];
    }
    join.walk_in = waited < 7;
    add(script, minutes_ago + (join.walk_in ? 0 : waited), &party_join, &join);
    add(script, minutes_ago, &party_seat, &(SeatArgs){{.table = table_id(table)}, join.id});
}

static void add_table(Script *script, size_t table)
{
    Id id = table_id(table);
    add(script, 0, &dining_create,
        &(DiningTable){.row.id = id,
                       .name = tables[table].name,
                       .capacity = tables[table].capacity,
                       .min_size = INT_NONE,
                       .section = tables[table].section,
                       .features = tables[table].features,
                       .joins = tables[table].joins,
                       .x = (int64_t)table % COLUMNS,
                       .y = (int64_t)table / COLUMNS});
    int seated = tables[table].seated_minutes,
        turn = 52 + 6 * tables[table].capacity + roll(script, 0, 12), last = MAX(seated, 0);
    for (int ago = last + (EVENING_MINUTES - last) / turn * turn; ago > last; ago -= turn) {
        bool lingers = ago - turn == last && seated < 0 && seated != FREE;
        add_sitting(script, table, ago, false);
        add(script, ago - turn + (lingers ? 2 : 4), lingers ? &dining_clean : &dining_free,
            &(TurnArgs){.table = id});
    }
    if (seated >= 0)
        add_sitting(script, table, seated, true);
}

static void add_lost(Script *script, int minutes_ago, const MutationType *how)
{
    JoinArgs join = party(script, roll(script, 2, 4), 20);
    add(script, minutes_ago + roll(script, 12, 28), &party_join, &join);
    add(script, minutes_ago, how, &(PartyArgs){join.id});
}

static void set_paging(Script *script, PagingMode mode)
{
    WaitlistSettings settings = settings_blank();
    settings.paging = mode;
    add(script, 0, &settings_change, &settings);
}

bool demo_restaurant_open(DemoRestaurant *restaurant, Identity *manager, GError **error)
{
    *restaurant = (DemoRestaurant){
        .manager = manager, .https = https_new(&manager->link), .dice = g_rand_new_with_seed(1)};
    Script script = begin(restaurant);
    set_paging(&script, PAGING_CONFIRM);
    for (size_t table = 0; table < G_N_ELEMENTS(tables); table++)
        add_table(&script, table);
    add_lost(&script, 70, &party_leave);
    add_lost(&script, 38, &party_leave);
    add_lost(&script, 4, &party_no_show);
    for (size_t i = 0; i < G_N_ELEMENTS(queue); i++) {
        JoinArgs join = party(&script, queue[i].size, queue[i].quoted);
        join.name = queue[i].name;
        join.wish = queue[i].wish;
        join.notes = queue[i].notes;
        add(&script, queue[i].waited, &party_join, &join);
    }
    set_paging(&script, PAGING_AUTOMATIC);
    for (size_t table = 0; table < G_N_ELEMENTS(tables); table++)
        if (tables[table].seated_minutes == JUST_FREED)
            add(&script, 0, &dining_free, &(TurnArgs){.table = table_id(table)});
    return push(&script, error);
}

void demo_restaurant_close(DemoRestaurant *restaurant)
{
    g_clear_pointer(&restaurant->https, https_free);
    g_clear_pointer(&restaurant->manager, identity_free);
    g_clear_pointer(&restaurant->dice, g_rand_free);
}

void demo_restaurant_stir(DemoRestaurant *restaurant)
{
    unsigned stir = restaurant->stirs++, phase = stir % STIRS_A_TABLE;
    if (phase % 2 || stir / STIRS_A_TABLE >= G_N_ELEMENTS(finishing))
        return;
    size_t table = finishing[stir / STIRS_A_TABLE];
    Script script = begin(restaurant);
    if (phase == STIRS_A_TABLE - 1) {
        JoinArgs join = party(&script, roll(&script, 2, 5), 0);
        add(&script, 0, &party_join, &join);
    } else {
        add(&script, 0, phase ? &dining_free : &dining_clean,
            &(TurnArgs){.table = table_id(table), .party = sitting_id(table)});
    }
    /* The host may have got there first. */
    push(&script, NULL);
}
