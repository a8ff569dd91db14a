#include "ui/hall/hall_move.h"

#include <stdlib.h>

/* Going straight over an aisle of some lines beats going a few seats sideways. */
enum { SIDEWAYS_COST = 2 };

/* A row of the same section that is shorter by this many seats is not passed by. */
enum { SHORT_ROW_SEATS = 4 };

typedef struct {
    int32_t seat;
    int64_t cost;
} Best;

static Best stay_at(int32_t seat)
{
    return (Best){seat, INT64_MAX};
}

static void consider(Best *best, size_t seat, int64_t cost)
{
    if (cost < best->cost)
        *best = (Best){(int32_t)seat, cost};
}

/* Where a line ends, a curved row goes on. */
static int32_t along_row(const HallMap *map, const Plan *plan, int32_t seat, int direction)
{
    const PlanRow *row = &plan->rows[plan->seats[seat].row];
    for (int32_t next = seat - 1; next <= seat + 1; next += 2)
        if (next >= row->first && next < row->first + row->count &&
            (map->spots[next].x - map->spots[seat].x) * direction > 0)
            return next;
    return seat;
}

int32_t hall_move_across(const HallMap *map, const Plan *plan, int32_t seat, int direction)
{
    Point from = map->spots[seat];
    Best best = stay_at(along_row(map, plan, seat, direction));
    for (size_t i = 0; i < plan->seat_count; i++) {
        int ahead = (map->spots[i].x - from.x) * direction;
        if (map->spots[i].y == from.y && ahead > 0)
            consider(&best, i, ahead);
    }
    return best.seat;
}

static bool is_closest_on_its_line(const HallMap *map, const Plan *plan, Point spot, int x)
{
    for (size_t i = 0; i < plan->seat_count; i++)
        if (map->spots[i].y == spot.y && abs(map->spots[i].x - x) < abs(spot.x - x))
            return false;
    return true;
}

int32_t hall_move_down(const HallMap *map, const Plan *plan, int32_t seat, int direction, int aim)
{
    Point from = map->spots[seat];
    Best next_line = stay_at(seat), straight = stay_at(seat);
    for (size_t i = 0; i < plan->seat_count; i++) {
        int64_t ahead = (int64_t)(map->spots[i].y - from.y) * direction;
        int64_t aside = abs(map->spots[i].x - aim);
        if (ahead > 0) {
            consider(&next_line, i, ahead * map->size.width + aside);
            consider(&straight, i, ahead * map->seat_width + aside * SIDEWAYS_COST);
        }
    }
    int x = map->spots[next_line.seat].x;
    bool near = abs(x - from.x) <= SHORT_ROW_SEATS * map->seat_width &&
                hall_map_section(plan, next_line.seat) == hall_map_section(plan, seat);
    return near || is_closest_on_its_line(map, plan, from, x) ? next_line.seat : straight.seat;
}

int32_t hall_move_nearest(const Plan *plan, PlanBox box, int32_t section)
{
    Point middle = {box.x + box.width / 2, box.y + box.height / 2};
    Best best = stay_at(0);
    for (size_t i = 0; i < plan->seat_count; i++) {
        const PlanSeat *seat = &plan->seats[i];
        int64_t x = seat->x - middle.x, y = seat->y - middle.y;
        if (section < 0 || hall_map_section(plan, (int32_t)i) == section)
            consider(&best, i, x * x + y * y);
    }
    return best.seat;
}
