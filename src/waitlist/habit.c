#include "waitlist/habit.h"

#include "waitlist/floor.h"

#include <math.h>

typedef enum { HABIT_STAY, HABIT_WAIT, HABIT_ARRIVAL, HABIT_NO_SHOW, HABIT_KINDS } HabitKind;

/* One of the Sums, in thousandths. Each new observation fades those before it. */
typedef struct {
    Row row;
    HabitKind kind;
    int64_t size; /* of the party, or the number of the band; from 1 */
    int64_t weight, total, squares;
} Habit;

enum { LONGEST_MINUTES = 8 * 60, SHORTEST_STAY_MINUTES = 3 };

const float habit_bands[HABIT_BANDS + 1] = {0, 15, 30, 50, LONGEST_MINUTES};

static const double fading = 1 - 1.0 / 300;
static const int64_t rows_of_kind[HABIT_KINDS] = {HABIT_SIZES, HABIT_BANDS, 1, 1};
static const char *const kind_names[] = {"stay", "wait", "arrival", "no_show", NULL};

static const Field habit_fields[] = {
    ROW_ID,
    FIELD(Habit, kind, ENUM, .names = kind_names),
    FIELD(Habit, size, INT),
    FIELD(Habit, weight, INT),
    FIELD(Habit, total, INT),
    FIELD(Habit, squares, INT),
};
static const Shape habit_shape = SHAPE(Habit, habit_fields);

const Table habit_table = {
    .name = "habits",
    .noun = "habit",
    .shape = &habit_shape,
    .pulled_by = ROLES_HOSTS,
    .changes = TABLE_CHANGES(habit_table, "habits"),
};

static Sums *sums_of(Habits *habits, HabitKind kind, int64_t size)
{
    Sums *first[] = {habits->stays, habits->waits, &habits->arrivals, &habits->no_shows};
    return first[kind] + CLAMP(size, 1, rows_of_kind[kind]) - 1;
}

static void note(void *view, const Table *table G_GNUC_UNUSED, const void *row, bool present)
{
    const Habit *habit = row;
    double unit = present && habit->weight > 0 ? 1e-3 : 0;
    *sums_of(view, habit->kind, habit->size) = (Sums){
        (double)habit->weight * unit, (double)habit->total * unit, (double)habit->squares * unit};
}

static void load(const Table *table, const void *row, void *view)
{
    note(view, table, row, true);
}

static void *build(Txn *txn, Id key G_GNUC_UNUSED)
{
    static const Index all_habits = {.table = &habit_table};
    Habits *habits = g_new0(Habits, 1);
    txn_scan(txn, (Scan){.index = &all_habits}, load, habits);
    return habits;
}

static Id key_of(const Table *table G_GNUC_UNUSED, const void *row G_GNUC_UNUSED)
{
    return ID_NONE;
}

/* So that the joins of a batch share one read. */
static const ViewType habits_view = {
    .build = build,
    .free = g_free,
    .tables = (const Table *const[]){&habit_table, NULL},
    .key_of = key_of,
    .note = note,
    .ends_with_batch = true,
};

double habit_minutes(Time from, Time to)
{
    return to - from > MINUTES(LONGEST_MINUTES) ? -1 : (double)MAX(to - from, 0) / MINUTES(1);
}

static void add(Sums *sums, double total, double squares)
{
    *sums = (Sums){sums->weight + 1, sums->total + total, sums->squares + squares};
}

static void observe_wait(Habits *habits, const Party *party, Time until)
{
    Time called_at = party->paged_at ? party->paged_at : party->seated_at;
    double waited = habit_minutes(party->joined_at, called_at ? called_at : until);
    bool left = party->ended_at && !called_at;
    for (int band = 0; band < HABIT_BANDS && waited > habit_bands[band]; band++) {
        double end = habit_bands[band + 1];
        add(&habits->waits[band], left && waited <= end, MIN(waited, end) - habit_bands[band]);
    }
}

static void observe_page(Habits *habits, const Party *party)
{
    Time settled_at = party->seated_at ? party->seated_at : party->ended_at;
    double kept = party->paged_at && settled_at ? habit_minutes(party->paged_at, settled_at) : -1;
    if (kept >= 0)
        add(party->seated_at ? &habits->arrivals : &habits->no_shows, kept, 0);
}

static void observe(Habits *habits, const Party *party, Time until)
{
    if (habit_minutes(party->joined_at, until) < 0)
        return;
    observe_wait(habits, party, until);
    observe_page(habits, party);
    double stay = party->step == STEP_FINISH ? habit_minutes(party->seated_at, until) : 0;
    if (stay >= SHORTEST_STAY_MINUTES)
        add(sums_of(habits, HABIT_STAY, party->size), log(stay), log(stay) * log(stay));
}

Habits habit_read(Txn *txn)
{
    Habits habits = *(const Habits *)txn_view(txn, &habits_view, ID_NONE);
    const Floor *floor = floor_get(txn);
    Time now = txn_now(txn);
    for (guint i = 0; i < floor->seated->len; i++)
        observe(&habits, floor->seated->pdata[i], now);
    for (guint i = 0; i < floor->queue->len; i++)
        observe(&habits, FLOOR_PARTY(floor, i), now);
    return habits;
}

static int64_t update(int64_t sum, double value, bool adds)
{
    int64_t thousandths = llround(value * 1000);
    return adds ? llround((double)sum * fading) + thousandths
                : llround((double)(sum - thousandths) / fading);
}

static void store(Txn *txn, HabitKind kind, int64_t size, const Sums *seen, bool adds)
{
    Habit fresh = {.kind = kind, .size = size};
    fresh.row.id.bytes[14] = (uint8_t)kind;
    fresh.row.id.bytes[15] = (uint8_t)size;
    const Habit *old = txn_get(txn, &habit_table, fresh.row.id);
    Habit *habit = txn_edit(txn, &habit_table, old ? old : &fresh);
    habit->weight = update(habit->weight, seen->weight, adds);
    habit->total = update(habit->total, seen->total, adds);
    habit->squares = update(habit->squares, seen->squares, adds);
    /* Undoing out of order leaves crumbs, since the sums have faded meanwhile. */
    txn_put(txn, &habit_table, habit->weight < 500 ? txn_edit(txn, &habit_table, &fresh) : habit);
}

static void count(Txn *txn, const Party *party, bool adds)
{
    if (party->step == STEP_CANCEL || party->step == STEP_EXPIRE)
        return;
    Habits seen = {0};
    observe(&seen, party, party->ended_at);
    for (HabitKind kind = 0; kind < HABIT_KINDS; kind++)
        for (int64_t size = 1; size <= rows_of_kind[kind]; size++)
            if (sums_of(&seen, kind, size)->weight > 0)
                store(txn, kind, size, sums_of(&seen, kind, size), adds);
}

void habit_learn(Txn *txn, const Party *party)
{
    count(txn, party, true);
}

void habit_unlearn(Txn *txn, const Party *party)
{
    count(txn, party, false);
}
