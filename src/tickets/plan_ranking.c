#include "tickets/plan_ranking.h"

#include <math.h>

enum { BEST_DEPTH = 8 }; /* lines behind the front row, in a hall that is deep enough */
#define LINE_WEIGHT 1.5F /* a row further back is worse than a seat further aside */

/* The best spot is a point on the hall's axis, or one on each side of a pitch. */
typedef struct {
    float x, front_y, back_y;
} Spot;

/* A choir behind the stage does not make it a pitch. */
static bool surrounds_stage(const Plan *plan)
{
    size_t beyond = 0;
    for (size_t i = 0; i < plan->seat_count; i++)
        beyond += plan->seats[i].y < plan->stage.y;
    return beyond * 5 > plan->seat_count;
}

static float middle(int32_t start, int32_t size)
{
    return (float)start + (float)(size - 1) / 2;
}

static int32_t best_depth(int32_t depth)
{
    return MIN(depth / 3, BEST_DEPTH);
}

static Spot best_spot(const Plan *plan)
{
    PlanBox stage = plan->stage, seats = {0};
    for (size_t i = 0; i < plan->section_count; i++)
        seats = plan_box_join(seats, plan->sections[i].box);
    float x = middle(stage.x, stage.width), y = middle(stage.y, stage.height);
    int32_t right = seats.x + seats.width - 1, below = stage.y + stage.height;
    if (below > seats.y && stage.x + stage.width <= seats.x)
        return (Spot){(float)(seats.x + best_depth(seats.width)), y, y};
    if (below > seats.y && stage.x > right)
        return (Spot){(float)(right - best_depth(seats.width)), y, y};
    if (surrounds_stage(plan))
        return (Spot){x, (float)(stage.y - 1), (float)below};
    int32_t front = MAX(seats.y, below);
    y = (float)(front + best_depth(seats.y + seats.height - front));
    return (Spot){x, y, y};
}

static int32_t seat_cost(const PlanSeat *seat, Spot spot)
{
    float dx = (float)seat->x - spot.x;
    float before = fabsf((float)seat->y - spot.front_y);
    float behind = fabsf((float)seat->y - spot.back_y);
    float dy = LINE_WEIGHT * MIN(before, behind);
    return (int32_t)(PLAN_SEAT_COST * sqrtf(dx * dx + dy * dy));
}

static int32_t first_quartile(const int32_t *costs, size_t count)
{
    int32_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = MAX(highest, costs[i]);
    g_autofree uint32_t *seats_at = g_new0(uint32_t, (size_t)highest + 1);
    for (size_t i = 0; i < count; i++)
        seats_at[costs[i]]++;
    int32_t cost = 0;
    for (size_t seen = seats_at[0]; seen * 4 < count;)
        seen += seats_at[++cost];
    return cost;
}

static int compare_benches(const void *left, const void *right)
{
    const PlanBench *a = left, *b = right;
    return a->least_cost != b->least_cost ? a->least_cost - b->least_cost : a->first - b->first;
}

static void list_benches(PlanRanking *ranking, const Plan *plan)
{
    GArray *benches = g_array_new(FALSE, FALSE, sizeof(PlanBench));
    PlanBench bench = {.least_cost = INT32_MAX};
    for (int32_t i = 0; i < (int32_t)plan->seat_count; i++) {
        bench.count++;
        bench.least_cost = MIN(bench.least_cost, ranking->costs[i]);
        if (!plan->seats[i].joined) {
            g_array_append_val(benches, bench);
            bench = (PlanBench){.first = i + 1, .least_cost = INT32_MAX};
        }
    }
    g_array_sort(benches, compare_benches);
    ranking->bench_count = benches->len;
    ranking->benches = (PlanBench *)g_array_free(benches, FALSE);
}

PlanRanking *plan_ranking_new(const Plan *plan)
{
    PlanRanking *ranking = g_new0(PlanRanking, 1);
    Spot spot = best_spot(plan);
    ranking->costs = g_new(int32_t, plan->seat_count);
    for (size_t i = 0; i < plan->seat_count; i++)
        ranking->costs[i] = seat_cost(&plan->seats[i], spot);
    ranking->prime_cost = first_quartile(ranking->costs, plan->seat_count);
    list_benches(ranking, plan);
    return ranking;
}

void plan_ranking_free(PlanRanking *ranking)
{
    if (!ranking)
        return;
    g_free(ranking->costs);
    g_free(ranking->benches);
    g_free(ranking);
}
