#include "waitlist/estimate.h"

#include "waitlist/horizon.h"
#include "waitlist/settings.h"

#include <inttypes.h>
#include <math.h>

/* At a site with no tables there is nothing to play, so the range is a share of the quote. */
static const float gap_doubt = 0.25F;

/* Goes down the list once. */
typedef struct {
    Pool *pool;
    const Floor *floor;
    const WaitlistSettings *settings;
    Play *play;           /* NULL at a site with no tables */
    GHashTable *horizons; /* by Choice */
} Walk;

static void walk_clear(Walk *walk)
{
    g_clear_pointer(&walk->horizons, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static Walk walk_start(Txn *txn)
{
    const Floor *floor = floor_get(txn);
    return (Walk){.pool = txn_pool(txn),
                  .floor = floor,
                  .settings = settings_get(txn),
                  .play = floor->tables->len ? play_new(txn) : NULL};
}

/* People say 3, 25 or 130 minutes, but not 23 or 135. */
static int64_t round_step(int64_t minutes)
{
    return minutes < 5 ? 1 : minutes < 120 ? 5 : 10;
}

static Estimate quote(const Walk *walk, Wait wait)
{
    if (wait.high <= 0)
        return (Estimate){0};
    int64_t pad = walk->settings->pad_minutes;
    int64_t minutes = MAX(llroundf(wait.middle), 1) + pad;
    int64_t low = MIN((int64_t)wait.low + pad, minutes);
    int64_t high = MAX((int64_t)ceilf(wait.high) + pad, minutes), step = round_step(high);
    return (Estimate){minutes, low - low % round_step(low), (high + step - 1) / step * step};
}

static Wait wait_past_horizon(Walk *walk, const Choice *choice, int64_t size, guint unplayed)
{
    if (!walk->horizons)
        walk->horizons = g_hash_table_new(NULL, NULL);
    const Horizon *horizon = g_hash_table_lookup(walk->horizons, choice);
    if (!horizon) {
        horizon = horizon_new(walk->play, choice, size, walk->pool);
        g_hash_table_insert(walk->horizons, (void *)choice, (void *)horizon);
    }
    return horizon_wait(horizon, unplayed);
}

/* Places must not fall from one call to the next. */
static Estimate walk_to(Walk *walk, const Party *party, guint place)
{
    Play *play = walk->play;
    if (party->state == PARTY_PAGED)
        return (Estimate){0};
    if (!play) {
        float wait = (float)(walk->settings->gap_minutes * (place + 1));
        return quote(walk, (Wait){wait, wait * (1 - gap_doubt), wait * (1 + gap_doubt)});
    }
    while (play->parties < place && play_seat(play, FLOOR_PARTY(walk->floor, play->parties)))
        continue;
    const Choice *choice = seating_choice(play->seating, party->size, party->wish);
    if (!choice->count)
        return ESTIMATE_NONE;
    guint unplayed = place - play->parties;
    return quote(walk, unplayed ? wait_past_horizon(walk, choice, party->size, unplayed)
                                : play_wait(play, choice, party->size));
}

const Estimate *estimate_queue(Txn *txn, guint count)
{
    g_auto(Walk) walk = walk_start(txn);
    Estimate *estimates = POOL_NEW(walk.pool, Estimate, count);
    for (guint i = 0; i < count; i++)
        estimates[i] = walk_to(&walk, FLOOR_PARTY(walk.floor, i), i);
    return estimates;
}

Estimate estimate_party(Txn *txn, const Party *party)
{
    g_auto(Walk) walk = walk_start(txn);
    return walk_to(&walk, party, floor_place(walk.floor, party));
}

Estimate estimate_newcomer(Txn *txn, int64_t size, const char *wish)
{
    return estimate_party(txn, &(Party){.size = size, .wish = wish, .rank = INT64_MAX});
}

const char *estimate_text(Estimate estimate, Pool *pool)
{
    if (estimate.minutes == INT_NONE)
        return NULL;
    if (estimate.high <= ESTIMATE_LEAST_QUOTE)
        return "under " G_STRINGIFY(ESTIMATE_LEAST_QUOTE) " min";
    if (estimate.low == estimate.high)
        return pool_printf(pool, "about %" PRId64 " min", estimate.high);
    return pool_printf(pool, "%" PRId64 "-%" PRId64 " min", estimate.low, estimate.high);
}
