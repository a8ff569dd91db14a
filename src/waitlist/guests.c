#include "waitlist/guests.h"

#include "waitlist/floor.h"
#include "waitlist/settings.h"

#include <math.h>

/* Standard deviations of the log of a stay, as believed before there is any history: of a site from
 * its settings, of one size from its site, of one evening from others, and of one party. */
static const double site_spread = 0.3, size_spread = 0.08, night_spread = 0.07, party_spread = 0.3;

/* How much history weighs as much as what is believed without it. */
static const double prior_stays = 15, prior_pages = 3, prior_wait_minutes = 100;

/* Until seen otherwise, parties walk away this many times as fast in each band as in the last. */
static const double impatience = 2;

static const double logistic_scale = 0.5513; /* over the standard deviation: sqrt(3) / pi */

enum { FITTING_ROUNDS = 4 };

/* What is known of how far one size's stays are from the settings, in logs: the inverse of the
 * variance, and that times the distance. */
typedef struct {
    double precision, pull;
} Evidence;

/* A party that is still seated, whose stay is therefore at least this far from the settings. */
typedef struct {
    int size;
    double distance;
} Sitting;

static int size_index(int64_t size)
{
    return (int)CLAMP(size, 1, HABIT_SIZES) - 1;
}

static double stay_spread(const Habits *habits)
{
    double weight = prior_stays, scatter = prior_stays * party_spread * party_spread;
    for (int size = 0; size < HABIT_SIZES; size++) {
        const Sums *stays = &habits->stays[size];
        if (stays->weight <= 1)
            continue;
        scatter += MAX(0, stays->squares - stays->total * stays->total / stays->weight);
        weight += stays->weight - 1;
    }
    return sqrt(scatter / weight);
}

/* Each size gets the site's distance, and its own as far as its evidence goes. Returns the variance
 * of the site's. */
static double share_evidence(const Evidence *evidence, double *distances)
{
    double precision = 1 / (site_spread * site_spread), pull = 0, own = size_spread * size_spread;
    for (int size = 0; size < HABIT_SIZES; size++) {
        precision += evidence[size].precision / (1 + evidence[size].precision * own);
        pull += evidence[size].pull / (1 + evidence[size].precision * own);
    }
    for (int size = 0; size < HABIT_SIZES; size++)
        distances[size] =
            (pull / precision + evidence[size].pull * own) / (1 + evidence[size].precision * own);
    return 1 / precision;
}

/* A step of Newton's method on the likelihood of having stayed so long. It is damped where the
 * likelihood is flat, so that a table that nobody cleared counts as one long stay and no more. */
static void weigh_sitting(Evidence *evidence, double sat, double distance, double scale)
{
    double gone = 1 / (1 + exp((distance - sat) / scale));
    double precision = gone * (1 - gone * 2 / 3) / (scale * scale);
    evidence->precision += precision;
    evidence->pull += precision * distance + gone / scale;
}

/* Early in an evening only the short stays have ended, so those that go on must count too. */
static void fit_stays(Txn *txn, const Habits *habits, const WaitlistSettings *settings,
                      Guests *guests)
{
    double set[HABIT_SIZES], distances[HABIT_SIZES] = {0}, variance = 0;
    for (int size = 0; size < HABIT_SIZES; size++)
        set[size] =
            log((double)(settings->stay_minutes + settings->stay_extra_minutes * MAX(size - 1, 0)));
    const GPtrArray *seated = floor_get(txn)->seated;
    g_autofree Sitting *sittings = g_new(Sitting, seated->len);
    guint count = 0;
    for (guint i = 0; i < seated->len; i++) {
        const Party *party = seated->pdata[i];
        double sat = habit_minutes(party->seated_at, txn_now(txn));
        int size = size_index(party->size);
        if (sat > 0)
            sittings[count++] = (Sitting){size, log(sat) - set[size]};
    }
    double spread = stay_spread(habits), scale = spread * logistic_scale;
    for (int round = 0; round <= FITTING_ROUNDS; round++) {
        Evidence evidence[HABIT_SIZES];
        for (int size = 0; size < HABIT_SIZES; size++) {
            const Sums *stays = &habits->stays[size];
            evidence[size] =
                (Evidence){stays->weight / (spread * spread),
                           (stays->total - stays->weight * set[size]) / (spread * spread)};
        }
        for (guint i = 0; round && i < count; i++)
            weigh_sitting(&evidence[sittings[i].size], sittings[i].distance,
                          distances[sittings[i].size], scale);
        variance = share_evidence(evidence, distances);
    }
    for (int size = 0; size < HABIT_SIZES; size++)
        guests->usual_stays[size] = (float)exp(set[size] + distances[size]);
    guests->stay_scale = (float)scale;
    guests->tempo_scale = (float)(sqrt(variance + night_spread * night_spread) * logistic_scale);
}

static double blend(double total, double weight, double prior, double prior_weight)
{
    return (MAX(total, 0) + prior * prior_weight) / (MAX(weight, 0) + prior_weight);
}

/* Nobody is expected to walk away until some have. */
static void fit_leaving(const Habits *habits, Guests *guests)
{
    double rate = 0;
    for (int band = 0; band < HABIT_BANDS; band++) {
        const Sums *waits = &habits->waits[band];
        rate = blend(waits->total, waits->squares, rate * impatience, prior_wait_minutes);
        guests->leaving[band] = (float)rate;
    }
}

static void fit_pages(const Habits *habits, const WaitlistSettings *settings, Guests *guests)
{
    const Sums *came = &habits->arrivals, *missed = &habits->no_shows;
    guests->no_show_share =
        (float)blend(missed->weight, missed->weight + came->weight, 0, prior_pages);
    guests->no_show = (float)blend(missed->total, missed->weight,
                                   (double)settings->no_show_seconds / 60, prior_pages);
    guests->arrival = (float)blend(came->total, came->weight, 1, prior_pages);
}

Guests guests_expect(Txn *txn)
{
    const WaitlistSettings *settings = settings_get(txn);
    Habits habits = habit_read(txn);
    Guests guests = {.cleaning = (float)settings->cleaning_minutes};
    fit_stays(txn, &habits, settings, &guests);
    fit_leaving(&habits, &guests);
    fit_pages(&habits, settings, &guests);
    return guests;
}

float guests_usual_stay(const Guests *guests, int64_t size)
{
    return guests->usual_stays[size_index(size)];
}
