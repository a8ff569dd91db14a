#include "waitlist/horizon.h"

#include <stdlib.h>

struct Horizon {
    Wait first;
    float *gaps; /* from the first table that comes free to each, rising, and at most one turn */
    guint tables;
    float turn;
    float demand; /* for these tables, from each party of the list */
    float slow, fast;
};

static int compare_minutes(const void *a, const void *b)
{
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

const Horizon *horizon_new(const Play *play, const Choice *choice, int64_t size, Pool *pool)
{
    Horizon horizon = {.first = play_wait(play, choice, size),
                       .gaps = POOL_NEW(pool, float, choice->count),
                       .tables = choice->count,
                       .turn = luck_mean_turn(&play->luck, size),
                       .fast = play->luck.tempos[PLAYS / 10],
                       .slow = play->luck.tempos[PLAYS - 1 - PLAYS / 10]};
    /* One party more, spread over the floor, stands for those that the play has not met. */
    float turns = (float)choice->count / (float)play->tables;
    for (guint i = 0; i < choice->count; i++) {
        horizon.gaps[i] = play->free_in[PLAYS / 2][choice->tables[i]];
        turns += (float)play->turns[choice->tables[i]] / PLAYS;
    }
    horizon.demand = turns / (float)(play->parties + 1);
    qsort(horizon.gaps, choice->count, sizeof(float), compare_minutes);
    float earliest = horizon.gaps[0];
    for (guint i = 0; i < choice->count; i++)
        horizon.gaps[i] = MIN(horizon.gaps[i] - earliest, horizon.turn);
    return pool_copy(pool, &horizon, sizeof horizon);
}

Wait horizon_wait(const Horizon *horizon, guint unplayed)
{
    guint taken = (guint)((float)unplayed * horizon->demand), rounds = taken / horizon->tables;
    float more = (float)rounds * horizon->turn + horizon->gaps[taken % horizon->tables];
    return (Wait){horizon->first.middle + more, horizon->first.low + more * horizon->fast,
                  horizon->first.high + more * horizon->slow};
}
