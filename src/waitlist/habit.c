#include "waitlist/habit.h"

#include "waitlist/settings.h"

#include <math.h>

typedef enum { HABIT_STAY } HabitKind;

/* Sums over observations, in thousandths. Each new one fades those before it. */
typedef struct {
    Row row;
    HabitKind kind;
    int64_t size, weight, total, squares;
} Habit;

static const double fading = 1 - 1.0 / 300, prior_weight = 5, prior_spread = 0.3;
static const Time shortest_stay = MINUTES(3), longest_stay = HOURS(8);

static const char *const kind_names[] = {"stay", NULL};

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

static const Index all_habits = {.table = &habit_table};

Habits habit_read(Txn *txn)
{
    const WaitlistSettings *settings = settings_get(txn);
    Habits habits;
    for (int size = 0; size <= HABIT_SIZES; size++)
        habits.stay_log[size] =
            log((double)(settings->stay_minutes + settings->stay_extra_minutes * MAX(size - 2, 0)));
    double weights = prior_weight, scatter = prior_weight * prior_spread * prior_spread;
    List rows = txn_list(txn, (Scan){.index = &all_habits});
    for (size_t i = 0; i < rows.count; i++) {
        const Habit *habit = rows.items[i];
        double weight = (double)habit->weight / 1000, total = (double)habit->total / 1000;
        if (weight <= 0)
            continue;
        double *mean = &habits.stay_log[CLAMP(habit->size, 1, HABIT_SIZES)];
        *mean = (*mean * prior_weight + total) / (prior_weight + weight);
        scatter += MAX(0, (double)habit->squares / 1000 - total * total / weight);
        weights += weight;
    }
    habits.stay_spread = sqrt(scatter / weights);
    return habits;
}

static int64_t update(int64_t sum, double value, bool adds)
{
    return llround(adds ? (double)sum * fading + value * 1000
                        : ((double)sum - value * 1000) / fading);
}

static void count(Txn *txn, const Party *party, bool adds)
{
    Time stay = party->ended_at - party->seated_at;
    if (party->step != STEP_FINISH || stay < shortest_stay || stay > longest_stay)
        return;
    Habit fresh = {.kind = HABIT_STAY, .size = MIN(party->size, HABIT_SIZES)};
    fresh.row.id.bytes[15] = (uint8_t)fresh.size;
    const Habit *old = txn_get(txn, &habit_table, fresh.row.id);
    Habit *habit = txn_edit(txn, &habit_table, old ? old : &fresh);
    double value = log((double)stay / MINUTES(1));
    habit->weight = update(habit->weight, 1, adds);
    habit->total = update(habit->total, value, adds);
    habit->squares = update(habit->squares, value * value, adds);
    txn_put(txn, &habit_table, habit);
}

void habit_learn(Txn *txn, const Party *party)
{
    count(txn, party, true);
}

void habit_unlearn(Txn *txn, const Party *party)
{
    count(txn, party, false);
}
