#include "waitlist/estimate.h"

#include "waitlist/habit.h"
#include "waitlist/seating.h"
#include "waitlist/settings.h"

#include <inttypes.h>
#include <math.h>

/* The floor is played once, with every party staying its usual time. */
static float usual_stay(const Habits *habits, const Party *party)
{
    return (float)exp(habits->stay_log[MIN(party->size, HABIT_SIZES)]);
}

static float first_free(Txn *txn, const Habits *habits, const DiningTable *table, float cleaning)
{
    const Party *party = id_is_none(table->party) ? NULL : txn_get(txn, &party_table, table->party);
    if (!party)
        return table->state == DINING_CLEANING ? cleaning : 0;
    float stayed = party->seated_at ? (float)(txn_now(txn) - party->seated_at) / MINUTES(1) : 0;
    return MAX(usual_stay(habits, party) - stayed, 5) + cleaning;
}

static Estimate *play(Txn *txn, const Party *const *parties, guint count)
{
    const Floor *floor = floor_get(txn);
    const WaitlistSettings *settings = settings_get(txn);
    Pool *pool = txn_pool(txn);
    Habits habits = habit_read(txn);
    Seating *seating = seating_new(floor, pool);
    Estimate *estimates = POOL_NEW(pool, Estimate, count);
    float *free_at = POOL_NEW(pool, float, floor->tables->len);
    float cleaning = (float)settings->cleaning_minutes;
    guint *picked = POOL_NEW(pool, guint, floor->tables->len);
    for (guint i = 0; i < floor->tables->len; i++)
        free_at[i] = first_free(txn, &habits, FLOOR_TABLE(floor, i), cleaning);
    for (guint i = 0; i < count; i++) {
        const Party *party = parties[i];
        const Choice *choice = seating_choice(seating, party->size, party->wish);
        if (party->state == PARTY_PAGED)
            continue;
        estimates[i] = (Estimate){INT_NONE, INT_NONE, INT_NONE};
        if (floor->tables->len && !choice->count)
            continue;
        guint taken =
            choice->count ? seating_pick(seating, choice, party->size, free_at, picked) : 0;
        float wait = taken ? free_at[picked[taken - 1]] : (float)(settings->gap_minutes * (i + 1));
        for (guint at = 0; at < taken; at++)
            free_at[picked[at]] = wait + usual_stay(&habits, party) + cleaning;
        int64_t pad = wait > 0 ? settings->pad_minutes : 0;
        estimates[i] = (Estimate){lroundf(wait) + pad, lroundf(wait * 0.75F) + pad,
                                  lroundf(wait * 1.25F) + pad};
    }
    return estimates;
}

const Estimate *estimate_queue(Txn *txn, guint count)
{
    return play(txn, (const Party *const *)floor_get(txn)->queue->pdata, count);
}

Estimate estimate_party(Txn *txn, const Party *party)
{
    const Floor *floor = floor_get(txn);
    guint ahead = floor_place(floor, party);
    const Party **parties = POOL_NEW(txn_pool(txn), const Party *, ahead + 1);
    for (guint i = 0; i < ahead; i++)
        parties[i] = FLOOR_PARTY(floor, i);
    parties[ahead] = party;
    return play(txn, parties, ahead + 1)[ahead];
}

Estimate estimate_newcomer(Txn *txn, int64_t size, const char *wish)
{
    return estimate_party(txn, &(Party){.size = size, .wish = wish, .rank = INT64_MAX});
}

const char *estimate_text(Estimate estimate, Pool *pool)
{
    if (estimate.minutes == INT_NONE)
        return NULL;
    if (estimate.high <= 5)
        return "under 5 min";
    if (estimate.low == estimate.high)
        return pool_printf(pool, "about %" PRId64 " min", estimate.high);
    return pool_printf(pool, "%" PRId64 "-%" PRId64 " min", estimate.low, estimate.high);
}
