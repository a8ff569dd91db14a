#include "files/plan_drawing.h"

#include "files/plan_words.h"

#include <math.h>

#define AISLE_STEP 1.45 /* times the usual step between neighbours */
#define TINY 1e-6
enum { MAX_PITCH_TRIES = 64, MIN_PITCH_SIDE = 3 };

void plan_area_widen(PlanArea *area, PlanPoint point)
{
    area->low = (PlanPoint){fmin(area->low.x, point.x), fmin(area->low.y, point.y)};
    area->high = (PlanPoint){fmax(area->high.x, point.x), fmax(area->high.y, point.y)};
}

static double distance(PlanPoint a, PlanPoint b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static int compare_lengths(gconstpointer left, gconstpointer right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void add_length(GArray *lengths, double length)
{
    if (length > TINY)
        g_array_append_val(lengths, length);
}

/* The lower one of an even count, or 0 of none. */
static double median(GArray *lengths)
{
    g_array_sort(lengths, compare_lengths);
    return lengths->len ? g_array_index(lengths, double, (lengths->len - 1) / 2) : 0;
}

static double usual_step(const PlanPoint *points, size_t count, const PlanSeat *only_joined)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i + 1 < count; i++)
        if (!only_joined || only_joined[i].joined)
            add_length(steps, distance(points[i], points[i + 1]));
    return median(steps);
}

/* How far apart level rows are. It is the seats' pitch when most seats are in other rows. */
static double line_pitch(const Plan *plan, const PlanPoint *points, double pitch)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(double));
    const PlanPoint *before = NULL;
    size_t level_seats = 0;
    for (const PlanRow *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        const PlanPoint *first = &points[row->first], *last = first + row->count - 1;
        if (fabs(last->y - first->y) * 4 > fabs(last->x - first->x))
            continue;
        const PlanPoint *middle = first + row->count / 2;
        if (before && fabs(middle->y - before->y) > pitch / 2)
            add_length(steps, fabs(middle->y - before->y));
        level_seats += (size_t)row->count;
        before = middle;
    }
    return steps->len && level_seats * 2 > plan->seat_count ? fmin(median(steps), 3 * pitch)
                                                            : pitch;
}

/* A row may be roomier than the hall, as in a box, without every step in it being an aisle. */
static void find_aisles(Plan *plan, const PlanRow *row, const PlanPoint *points, double pitch)
{
    double own = row->count > 2 ? usual_step(points + row->first, (size_t)row->count, NULL) : 0;
    double step = own > 0 && own < 1.9 * pitch ? own : pitch;
    for (int32_t i = row->first; i + 1 < row->first + row->count; i++)
        plan->seats[i].joined = distance(points[i], points[i + 1]) < AISLE_STEP * step;
}

static void divide(PlanPoint *point, PlanPoint by)
{
    *point = (PlanPoint){point->x / by.x, point->y / by.y};
}

static void rescale(PlanDrawing *drawing, size_t seat_count, PlanPoint unit)
{
    for (size_t i = 0; i < seat_count; i++)
        divide(&drawing->points[i], unit);
    for (size_t i = 0; i < drawing->area_count; i++) {
        PlanArea *area = &drawing->areas[i];
        PlanPoint corner = area->high;
        divide(&corner, unit);
        divide(&area->low, unit);
        area->high = area->low;
        plan_area_widen(area, corner);
    }
}

bool plan_drawing_scale(PlanDrawing *drawing, Plan *plan)
{
    double pitch = usual_step(drawing->points, plan->seat_count, plan->seats);
    if (pitch == 0 && plan->row_count == plan->seat_count)
        pitch = usual_step(drawing->points, plan->seat_count, NULL);
    if (pitch == 0)
        return false;
    for (size_t i = 0; i < plan->row_count; i++)
        find_aisles(plan, &plan->rows[i], drawing->points, pitch);
    rescale(drawing, plan->seat_count,
            (PlanPoint){pitch, line_pitch(plan, drawing->points, pitch)});
    return true;
}

static double size_of(const PlanArea *area)
{
    return (area->high.x - area->low.x) * (area->high.y - area->low.y);
}

/* Whether it holds the middle of the hall and no seat. */
static bool is_pitch(const PlanArea *area, const PlanArea *all, const PlanPoint *points,
                     size_t count)
{
    for (const PlanPoint *at = points; at < points + count; at++)
        if (at->x > area->low.x && at->x < area->high.x && at->y > area->low.y &&
            at->y < area->high.y)
            return false;
    PlanPoint middle = {(all->low.x + all->high.x) / 2, (all->low.y + all->high.y) / 2};
    return area->low.x <= middle.x && middle.x <= area->high.x && area->low.y <= middle.y &&
           middle.y <= area->high.y;
}

static const PlanArea *find_stage(const PlanDrawing *drawing, const PlanArea *all,
                                  size_t seat_count)
{
    const PlanArea *named = NULL, *pitch = NULL;
    int tries = 0;
    for (size_t i = 0; i < drawing->area_count; i++) {
        const PlanArea *area = &drawing->areas[i];
        double narrow_side = fmin(area->high.x - area->low.x, area->high.y - area->low.y);
        if (plan_words_is_stage(area->text) && (!named || size_of(area) > size_of(named)))
            named = area;
        if (narrow_side >= MIN_PITCH_SIDE && (!pitch || size_of(area) > size_of(pitch)) &&
            tries++ < MAX_PITCH_TRIES && is_pitch(area, all, drawing->points, seat_count))
            pitch = area;
    }
    return named ? named : pitch;
}

const PlanArea *plan_drawing_face_stage(PlanDrawing *drawing, size_t seat_count)
{
    PlanArea all = {.low = drawing->points[0], .high = drawing->points[0]};
    for (size_t i = 1; i < seat_count; i++)
        plan_area_widen(&all, drawing->points[i]);
    const PlanArea *stage = find_stage(drawing, &all, seat_count);
    if (stage && (stage->low.y + stage->high.y) / 2 > all.high.y)
        rescale(drawing, seat_count, (PlanPoint){-1, -1});
    return stage;
}
