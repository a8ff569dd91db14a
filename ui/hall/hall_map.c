#include "ui/hall/hall_map.h"

#include "ui/hall/hall_signs.h"

#include <string.h>

enum {
    NUMBER_MAX_WIDTH = 6,
    PLAN_MARGIN_CELLS = 2, /* that imports leave beside a row */
    OVERVIEW_STEP = 3,     /* how many times larger each closer overview is */
    THIN_STAGE_LINES = 3,
    TITLED_LINES = 3, /* a block of an overview this tall can spare one for its title */
    SPACED_COLUMNS = 4,
    RING_TITLE_COLUMNS = 5,
};

HallShape hall_map_shape(const Plan *plan)
{
    HallShape shape = {.grid = {plan->width, plan->height},
                       .seat_count = (int32_t)plan->seat_count,
                       .number_width = 1};
    for (size_t i = 0; i < plan->seat_count; i++) {
        const char *number = plan->seats[i].number;
        if (strlen(number) > (size_t)shape.number_width) {
            int width = MIN(canvas_text_width(hall_signs_number(number)), NUMBER_MAX_WIDTH);
            shape.number_width = MAX(shape.number_width, width);
        }
    }
    for (size_t i = 0; i < plan->row_count && shape.label_width < HALL_LABEL_WIDTH; i++) {
        char label[HALL_NAME_SIZE];
        int width = canvas_text_width(hall_signs_row_label(plan->rows[i].label, label));
        shape.label_width = CLAMP(width, shape.label_width, HALL_LABEL_WIDTH);
    }
    return shape;
}

static int seat_width(const HallShape *shape, int level)
{
    if (level == HALL_NUMBERS)
        return shape->number_width + 2;
    return level == HALL_WIDE ? 2 : 1;
}

/* Columns added on the left where the plan's margin is too narrow for the row labels. */
static int indent(const HallShape *shape, int level)
{
    int width = seat_width(shape, level);
    return MAX(0, shape->label_width + 1 - PLAN_MARGIN_CELLS * width);
}

static Size seated_size(const HallShape *shape, int level)
{
    int width = seat_width(shape, level);
    /* The cursor's closing bracket stands after the last seat. */
    return (Size){indent(shape, level) + shape->grid.width * width + (width > 1),
                  shape->grid.height};
}

static Size larger(Size size)
{
    return (Size){size.width * OVERVIEW_STEP, size.height * OVERVIEW_STEP};
}

static Size at_least_a_cell(Size room)
{
    return (Size){MAX(room.width, 1), MAX(room.height, 1)};
}

static bool is_within(Size size, Size room)
{
    return size.width <= room.width && size.height <= room.height;
}

int hall_map_last_level(const HallShape *shape, Size room)
{
    if (is_within(seated_size(shape, HALL_NARROW), room))
        return HALL_NARROW;
    /* An overview that is over half the size of the hall would add nothing to HALL_NARROW. */
    Size half = {shape->grid.width / 2, shape->grid.height / 2};
    int level = HALL_OVERVIEW;
    for (Size size = larger(at_least_a_cell(room)); !is_within(half, size); size = larger(size))
        level++;
    return level;
}

static Size picture_size(const HallShape *shape, int level, Size room)
{
    if (level < HALL_OVERVIEW)
        return seated_size(shape, level);
    Size size = at_least_a_cell(room);
    for (int closer = hall_map_last_level(shape, room); closer > level; closer--)
        size = larger(size);
    return (Size){MIN(size.width, shape->grid.width), MIN(size.height, shape->grid.height)};
}

bool hall_map_fits(const HallShape *shape, int level, Size room)
{
    return is_within(picture_size(shape, level, room), room);
}

static Rect stretch(const HallMap *map, int left, PlanBox box)
{
    return (Rect){left + box.x * map->seat_width, box.y, box.width * map->seat_width, box.height};
}

static void place_seats(HallMap *map, const Plan *plan, int left)
{
    map->stage = stretch(map, left, plan->stage);
    for (size_t i = 0; i < plan->section_count; i++) {
        Rect seats = stretch(map, left, plan->sections[i].box);
        map->blocks[i] = (HallBlock){seats, seats.y - 1};
    }
    for (size_t i = 0; i < plan->seat_count; i++)
        map->spots[i] = (Point){left + plan->seats[i].x * map->seat_width, plan->seats[i].y};
}

static int scale(int value, int from, int to)
{
    return (int)((int64_t)value * to / from);
}

/* A thin stage at the top keeps a line to itself, however little its share would be. */
static int shrink_y(const HallMap *map, const Plan *plan, int y)
{
    int stage = plan->stage.height;
    if (plan->stage.y > 0 || stage > THIN_STAGE_LINES || stage >= plan->height ||
        map->size.height < 2 || map->size.height == plan->height)
        return scale(y, plan->height, map->size.height);
    return y < stage ? 0 : 1 + scale(y - stage, plan->height - stage, map->size.height - 1);
}

static Rect shrink(const HallMap *map, const Plan *plan, PlanBox box)
{
    int x = scale(box.x, plan->width, map->size.width), y = shrink_y(map, plan, box.y);
    int right = scale(box.x + box.width, plan->width, map->size.width);
    return (Rect){x, y, MAX(right - x, 1), MAX(shrink_y(map, plan, box.y + box.height) - y, 1)};
}

/* Aisles and title lines would vanish in the shrinking, so a block gives up cells for them. */
static HallBlock shrink_section(const HallMap *map, const Plan *plan, PlanBox box)
{
    int above = box.y > 0;
    Rect seats = shrink(map, plan, (PlanBox){box.x, box.y - above, box.width, box.height + above});
    int title_y = seats.y;
    /* A theatre's few sections have long names; a stadium's many have numbers that fit on them. */
    bool few = plan->section_count <= (size_t)map->size.height;
    if (seats.height >= TITLED_LINES - few || seats.height > box.height) {
        seats.y++;
        seats.height--;
    }
    if (seats.width >= SPACED_COLUMNS && map->size.width * PLAN_MARGIN_CELLS < plan->width)
        seats.width--;
    return (HallBlock){seats, title_y};
}

static void place_blocks(HallMap *map, const Plan *plan)
{
    for (size_t i = 0; i < plan->section_count; i++)
        map->blocks[i] = shrink_section(map, plan, plan->sections[i].box);
    for (const PlanRow *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        PlanBox box = plan->sections[row->section].box;
        Rect block = map->blocks[row->section].seats;
        double across = (double)block.width / box.width, down = (double)block.height / box.height;
        for (int32_t i = row->first; i < row->first + row->count; i++)
            map->spots[i] = (Point){block.x + (int)((plan->seats[i].x - box.x + 0.5) * across),
                                    block.y + (int)((plan->seats[i].y - box.y + 0.5) * down)};
    }
}

/* Wedges of a ring have overlapping boxes, which say little about where their seats are. */
static bool has_rings(const Plan *plan)
{
    for (size_t i = 1; i < plan->section_count; i++) {
        PlanBox a = plan->sections[i - 1].box, b = plan->sections[i].box;
        PlanBox both = plan_box_join(a, b);
        if (both.width < a.width + b.width && both.height < a.height + b.height)
            return true;
    }
    return false;
}

/* Each title goes on the middle seat of its section. */
static void place_ring_titles(HallMap *map, const Plan *plan)
{
    g_autofree int32_t *halves_left = g_new0(int32_t, plan->section_count);
    const PlanRow *end = plan->rows + plan->row_count;
    for (const PlanRow *row = plan->rows; row < end; row++)
        halves_left[row->section] += row->count;
    for (const PlanRow *row = plan->rows; row < end; row++) {
        if (halves_left[row->section] <= 0)
            continue;
        halves_left[row->section] -= 2 * row->count;
        Point middle = map->spots[row->first + row->count / 2];
        int width = shrink(map, plan, plan->sections[row->section].box).width;
        width = MAX(width / 2, RING_TITLE_COLUMNS);
        map->blocks[row->section] =
            (HallBlock){{middle.x - width / 2, middle.y, width, 1}, middle.y};
    }
}

static void place_rings(HallMap *map, const Plan *plan)
{
    for (size_t i = 0; i < plan->seat_count; i++)
        map->spots[i] = (Point){scale(plan->seats[i].x, plan->width, map->size.width),
                                shrink_y(map, plan, plan->seats[i].y)};
    place_ring_titles(map, plan);
}

static void place_overview(HallMap *map, const Plan *plan)
{
    map->stage = shrink(map, plan, plan->stage);
    /* The seats just above a pitch may land on its first line. */
    if (map->stage.height > THIN_STAGE_LINES) {
        map->stage.y++;
        map->stage.height--;
    }
    if (has_rings(plan))
        place_rings(map, plan);
    else
        place_blocks(map, plan);
}

HallMap *hall_map_new(const Plan *plan, const HallShape *shape, int level, Size room)
{
    HallMap *map = g_new(HallMap, 1);
    *map = (HallMap){
        .level = level,
        .size = picture_size(shape, level, room),
        .seat_width = seat_width(shape, level),
        .gutter = level < HALL_OVERVIEW && shape->label_width ? shape->label_width + 1 : 0,
        .blocks = g_new(HallBlock, plan->section_count),
        .spots = g_new0(Point, plan->seat_count),
    };
    if (level < HALL_OVERVIEW)
        place_seats(map, plan, indent(shape, level));
    else
        place_overview(map, plan);
    return map;
}

void hall_map_free(HallMap *map)
{
    if (!map)
        return;
    g_free(map->blocks);
    g_free(map->spots);
    g_free(map);
}
