#include "tickets/best.h"

#include "tickets/best_stretch.h"

/* Odd gaps on both sides end as two single seats when the rest goes in pairs. */
enum { ODD_GAPS_COST = 2 * PLAN_SEAT_COST };

typedef struct {
    BestStretch seats;
    int32_t cost;
} Choice;

static int32_t leftover_cost(int32_t before, int32_t after)
{
    return BEST_SINGLE_COST * ((before == 1) + (after == 1)) + ODD_GAPS_COST * (before & after & 1);
}

/* A place costs what its middle does, so never less than its bench's best seat. */
static void try_places(const int32_t *costs, BestStretch open, int32_t count, Choice *best)
{
    for (int32_t before = 0; before + count <= open.count; before++) {
        int32_t first = open.first + before;
        int32_t cost = (costs[first + (count - 1) / 2] + costs[first + count / 2]) / 2 +
                       leftover_cost(before, open.count - count - before);
        if (cost < best->cost)
            *best = (Choice){{first, count}, cost};
    }
}

static BestStretch best_together(const BestHall *hall, int32_t count)
{
    const PlanRanking *ranking = hall->plan->ranking;
    const PlanBench *end = ranking->benches + ranking->bench_count;
    Choice best = {.cost = INT32_MAX};
    for (const PlanBench *bench = ranking->benches; bench < end && bench->least_cost < best.cost;
         bench++)
        for (BestStretch open = {bench->first, 0}; best_next_stretch(hall, bench, count, &open);)
            try_places(ranking->costs, open, count, &best);
    return best.seats;
}

bool best_pick(const Plan *plan, const Time *free_at, Time now, size_t count, int32_t *seats)
{
    if (count == 0 || count > plan->seat_count)
        return count == 0;
    BestHall hall = {plan, free_at, now};
    BestStretch together = best_together(&hall, (int32_t)count);
    best_write(together, seats);
    return together.count > 0 || (count > 1 && best_split(&hall, (int32_t)count, seats));
}

/* A block lies at an end of its stretch, so that the rest stays in one piece. */
static void try_ends(const int32_t *costs, BestStretch spare, int32_t most, Choice *best)
{
    int32_t count = MIN(spare.count, most);
    int32_t firsts[] = {spare.first, spare.first + spare.count - count};
    for (size_t i = 0; i < G_N_ELEMENTS(firsts); i++) {
        int32_t cost = costs[firsts[i] + count / 2] + leftover_cost(0, spare.count - count);
        if (count > best->seats.count || (count == best->seats.count && cost < best->cost))
            *best = (Choice){{firsts[i], count}, cost};
    }
}

static void try_spares(const PlanRanking *ranking, BestStretch open, int32_t most, Choice *best)
{
    int32_t first = open.first, end = open.first + open.count;
    for (int32_t seat = first; seat <= end; seat++) {
        if (seat < end && ranking->costs[seat] > ranking->prime_cost)
            continue;
        if (seat > first)
            try_ends(ranking->costs, (BestStretch){first, seat - first}, most, best);
        first = seat + 1;
    }
}

size_t best_spare(const Plan *plan, const Time *free_at, Time now, size_t count, int32_t *seats)
{
    const PlanRanking *ranking = plan->ranking;
    BestHall hall = {plan, free_at, now};
    int32_t most = (int32_t)MIN(count, plan->seat_count);
    Choice best = {0};
    for (size_t i = 0; i < ranking->bench_count; i++) {
        const PlanBench *bench = &ranking->benches[i];
        if (best.seats.count == most && bench->least_cost >= best.cost)
            break;
        for (BestStretch open = {bench->first, 0}; best_next_stretch(&hall, bench, 1, &open);)
            try_spares(ranking, open, most, &best);
    }
    best_write(best.seats, seats);
    return (size_t)best.seats.count;
}
