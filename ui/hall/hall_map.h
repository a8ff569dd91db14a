/* Where everything in a hall lands at one zoom level, in the cells of a picture of the whole. */
#pragma once

#include "tickets/plan.h"
#include "ui/paint/canvas.h"

/* Zoom levels from the closest. Overviews count on from HALL_OVERVIEW until one fits the room. */
enum { HALL_NUMBERS, HALL_WIDE, HALL_NARROW, HALL_OVERVIEW };

typedef struct {
    int x, y;
} Point;

typedef struct {
    int width, height;
} Size;

/* What is needed of a plan to tell the size of its pictures. */
typedef struct {
    Size grid;
    int32_t seat_count;
    int number_width, label_width; /* columns of the longest seat number and row label */
} HallShape;

typedef struct {
    Rect seats; /* what the title names: in an overview of rings, only their middle */
    int title_y;
} HallBlock;

typedef struct {
    int level;
    Size size;
    int seat_width; /* columns; of several, the first is a gap */
    int gutter;     /* columns that a row label and its gap need; 0 in an overview */
    Rect stage;
    HallBlock *blocks; /* for each section */
    Point *spots;      /* for each seat, its first cell; shared only in an overview */
} HallMap;

static inline int32_t hall_map_section(const Plan *plan, int32_t seat)
{
    return plan->rows[plan->seats[seat].row].section;
}

HallShape hall_map_shape(const Plan *plan);

/* The furthest level: the first from HALL_NARROW on that fits the room. */
int hall_map_last_level(const HallShape *shape, Size room);
bool hall_map_fits(const HallShape *shape, int level, Size room);

HallMap *hall_map_new(const Plan *plan, const HallShape *shape, int level, Size room);
void hall_map_free(HallMap *map); /* takes NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HallMap, hall_map_free)
