#include "tests/support/evening_guests.h"

#include <math.h>

enum { OPEN_MINUTES = 270, LEAST_LINGER = 20, MOST_LINGER = 70, RUSH_HALF_MINUTES = 45 };

static const double quiet_load = 0.6, tempo_swing = 0.1;

static double between(GRand *random, double low, double high)
{
    return g_rand_double_range(random, low, high);
}

static double exponential(GRand *random)
{
    return -log(1 - g_rand_double(random));
}

/* With a mean of 1, as are the stays' factors. */
static double erlang(GRand *random, int shape)
{
    double total = 0;
    for (int i = 0; i < shape; i++)
        total += exponential(random);
    return total / shape;
}

static double stay_factor(GRand *random, StayShape shape)
{
    switch (shape) {
    case STAYS_GAMMA:
        return erlang(random, 12);
    case STAYS_WEIBULL:
        return pow(exponential(random), 0.25) / tgamma(1.25);
    case STAYS_UNIFORM:
        return between(random, 0.55, 1.45);
    default:
        return (g_rand_boolean(random) ? 0.75 : 1.25) * erlang(random, 40);
    }
}

static double plain_stay(const Restaurant *restaurant, int size)
{
    return restaurant->stay + restaurant->stay_extra * (size - 2);
}

double evening_mean_stay(const Restaurant *restaurant, int size)
{
    return plain_stay(restaurant, size) + restaurant->lingering * (LEAST_LINGER + MOST_LINGER) / 2;
}

static Time as_time(double minutes)
{
    return (Time)(minutes * MINUTES(1));
}

static Visit draw_visit(const Restaurant *restaurant, GRand *random, double minute, double tempo)
{
    Visit visit = {.size = 1, .comes_after = as_time(minute)};
    double share = g_rand_double(random);
    while (visit.size < EVENING_SIZES && (share -= restaurant->sizes[visit.size - 1]) >= 0)
        visit.size++;
    visit.wishes = g_rand_double(random) < restaurant->wishing;
    visit.shows = g_rand_double(random) >= restaurant->no_shows;
    visit.patience = as_time(restaurant->patience * erlang(random, 3));
    visit.walk = as_time(visit.shows ? between(random, 0.3, 4) : between(random, 5, 9));
    visit.cleaning = as_time(restaurant->cleaning * erlang(random, 4));
    visit.stay = as_time(plain_stay(restaurant, visit.size) * tempo *
                         stay_factor(random, restaurant->shape));
    if (g_rand_double(random) < restaurant->lingering)
        visit.stay += as_time(between(random, LEAST_LINGER, MOST_LINGER));
    return visit;
}

static double hump(double minute, double peak)
{
    return exp(-pow((minute - peak) / RUSH_HALF_MINUTES, 2));
}

GArray *evening_visits(const Restaurant *restaurant, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    double tables = 0;
    for (int i = 0; i < EVENING_TABLE_KINDS; i++)
        tables += restaurant->tables[i].count;
    double tempo = between(random, 1 - tempo_swing, 1 + tempo_swing);
    double rush = restaurant->rush * between(random, 0.8, 1.2);
    double first_peak = between(random, 50, 100), second_peak = between(random, 150, 220);
    double gap = (evening_mean_stay(restaurant, 3) + restaurant->cleaning) / tables / rush;
    GArray *visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    for (double minute = 0; (minute += gap * exponential(random)) < OPEN_MINUTES;) {
        double height = MAX(hump(minute, first_peak), 0.7 * hump(minute, second_peak));
        if (g_rand_double(random) * rush > quiet_load + (rush - quiet_load) * height)
            continue;
        Visit visit = draw_visit(restaurant, random, minute, tempo);
        g_array_append_val(visits, visit);
    }
    return visits;
}
