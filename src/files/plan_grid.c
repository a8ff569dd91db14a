#include "files/plan_grid.h"

#include "files/plan_cells.h"
#include "files/plan_layout.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_CELL = 100000000, /* keeps sums of places within 32 bits */
    MAX_GAP = 12,         /* empty lines or columns in a row, away from the stage */
    MAX_STAGE = 200,      /* cells on a side */
    MAX_STAGE_TRIM = 3,
    MAX_CELLS_PER_SEAT = 100,
    SMALL_GRID = 250000,
};

/* Halves do not round by the noise in their last digits. */
static int32_t cell_of(double value)
{
    return (int32_t)floor(CLAMP(value, -MAX_CELL, MAX_CELL) + 0.5 + 1e-4);
}

/* Rounding each neighbour by itself would open false aisles and stack seats, so a bench advances
 * one cell at a time along the axis that it mostly follows. */
static void trace_bench(PlanSeat *seats, const PlanPoint *points, int32_t count)
{
    seats[0].x = cell_of(points[0].x);
    seats[0].y = cell_of(points[0].y);
    for (int32_t i = 1; i < count; i++) {
        double dx = points[i].x - points[i - 1].x, dy = points[i].y - points[i - 1].y;
        bool level = fabs(dx) + 1e-4 >= fabs(dy);
        int32_t across = level ? cell_of(points[i].y) - cell_of(points[i - 1].y)
                               : cell_of(points[i].x) - cell_of(points[i - 1].x);
        int32_t along = (level ? dx : dy) < 0 ? -1 : 1;
        across = CLAMP(across, -1, 1);
        seats[i].x = seats[i - 1].x + (level ? along : across);
        seats[i].y = seats[i - 1].y + (level ? across : along);
    }
    int32_t middle = count / 2;
    plan_cells_shift(seats, count, cell_of(points[middle].x) - seats[middle].x,
                     cell_of(points[middle].y) - seats[middle].y);
}

/* Rounding may close a narrow aisle. This opens it again before the bench at `seats`. */
static void keep_aisle(PlanSeat *seats, const PlanPoint *points, int32_t count)
{
    int32_t dx = seats[0].x - seats[-1].x, dy = seats[0].y - seats[-1].y;
    double drawn_x = points[0].x - points[-1].x, drawn_y = points[0].y - points[-1].y;
    bool level = fabs(drawn_x) >= fabs(drawn_y);
    int32_t direction = (level ? drawn_x : drawn_y) < 0 ? -1 : 1;
    int32_t lacking = 2 - direction * (level ? dx : dy);
    if (lacking > 0)
        plan_cells_shift(seats, count, level ? direction * lacking : 0,
                         level ? 0 : direction * lacking);
}

static void trace_rows(Plan *plan, const PlanPoint *points)
{
    for (int32_t first = 0, last = 0; last < (int32_t)plan->seat_count; last++) {
        if (plan->seats[last].joined)
            continue;
        trace_bench(plan->seats + first, points + first, last - first + 1);
        if (first > plan->rows[plan->seats[first].row].first)
            keep_aisle(plan->seats + first, points + first, last - first + 1);
        first = last + 1;
    }
}

static PlanBox stage_box(const PlanArea *area)
{
    int32_t x = cell_of(area->low.x), y = cell_of(area->low.y);
    int32_t width = cell_of(area->high.x) - x, height = cell_of(area->high.y) - y;
    if (width > MAX_STAGE || height > MAX_STAGE)
        return (PlanBox){0};
    return (PlanBox){x, y, MAX(width, 1), MAX(height, 1)};
}

static bool covers_seat(const Plan *plan, PlanBox box)
{
    for (size_t i = 0; i < plan->seat_count; i++)
        if (plan_box_holds(box, plan->seats[i].x, plan->seats[i].y))
            return true;
    return false;
}

/* The box less as much of its rim as frees it of seats, or nothing. */
static PlanBox clear_of_seats(const Plan *plan, PlanBox box)
{
    for (int trim = 0; trim <= MAX_STAGE_TRIM; trim++) {
        if (!covers_seat(plan, box))
            return box;
        bool wide = box.width > 2, high = box.height > 2;
        box = (PlanBox){box.x + wide, box.y + (high ? 1 : -1), box.width - 2 * wide,
                        box.height - 2 * high};
    }
    return (PlanBox){0};
}

static int compare_places(const void *left, const void *right)
{
    int32_t a = **(int32_t *const *)left, b = **(int32_t *const *)right;
    return (a > b) - (a < b);
}

/* Makes the values start at `start` and cuts long gaps short, other than those within the stage,
 * whose two edges are the last two values. Lines in `spaced` get an empty one before them. */
static int32_t squeeze(int32_t **values, size_t count, int32_t start, GHashTable *spaced)
{
    int32_t stage_from = *values[count - 2], stage_to = *values[count - 1];
    qsort(values, count, sizeof *values, compare_places);
    int32_t old = *values[0], new = start;
    for (size_t i = 0; i < count; i++) {
        int32_t step = *values[i] - old;
        bool in_stage = old >= stage_from && *values[i] <= stage_to;
        old = *values[i];
        if (step == 1 && spaced && g_hash_table_contains(spaced, GINT_TO_POINTER(old)))
            step = 2;
        new += in_stage ? step : MIN(step, MAX_GAP + 1);
        *values[i] = new;
    }
    return new + 1;
}

/* Moves everything next to the origin, and sets the plan's size. A missing stage stays missing. */
static void squeeze_plan(Plan *plan, GHashTable *title_lines)
{
    size_t count = plan->seat_count;
    bool staged = plan->stage.width > 0;
    PlanBox box = staged ? plan->stage : (PlanBox){plan->seats[0].x, plan->seats[0].y, 1, 1};
    int32_t right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    g_autofree int32_t **xs = g_new(int32_t *, count + 2);
    g_autofree int32_t **ys = g_new(int32_t *, count + 2);
    for (size_t i = 0; i < count; i++) {
        xs[i] = &plan->seats[i].x;
        ys[i] = &plan->seats[i].y;
    }
    xs[count] = &box.x;
    xs[count + 1] = &right;
    ys[count] = &box.y;
    ys[count + 1] = &bottom;
    plan->width = squeeze(xs, count + 2, PLAN_MARGIN, NULL);
    plan->height = squeeze(ys, count + 2, 1, title_lines);
    if (staged)
        plan->stage = (PlanBox){box.x, box.y, right - box.x + 1, bottom - box.y + 1};
}

static void add_stage(Plan *plan)
{
    int32_t lines = plan_layout_stage(plan, plan->width - PLAN_MARGIN) + 1;
    plan_cells_shift(plan->seats, (int32_t)plan->seat_count, 0, lines);
    plan->height += lines;
}

static bool is_compact(const Plan *plan)
{
    int64_t cells = (int64_t)plan->width * plan->height;
    return plan_grid_fits(plan->width, plan->height) &&
           cells <= MAX(SMALL_GRID, (int64_t)plan->seat_count * MAX_CELLS_PER_SEAT);
}

static bool follow_drawing(PlanDraft *draft, PlanDrawing *drawing)
{
    Plan *plan = &draft->plan;
    if (!plan_drawing_scale(drawing, plan))
        return false;
    const PlanArea *stage = plan_drawing_face_stage(drawing, plan->seat_count);
    trace_rows(plan, drawing->points);
    if (stage && plan_draft_label(draft, *stage->text ? stage->text : "PITCH", "stage's label",
                                  &plan->stage_label, NULL))
        plan->stage = stage_box(stage);
    squeeze_plan(plan, NULL);
    if (!is_compact(plan))
        return false;
    g_autoptr(GHashTable) title_lines = g_hash_table_new(NULL, NULL);
    plan_cells_part(plan, title_lines);
    plan->stage = clear_of_seats(plan, plan->stage);
    squeeze_plan(plan, title_lines);
    if (!plan->stage.width)
        add_stage(plan);
    return is_compact(plan);
}

bool plan_grid(PlanDraft *draft, PlanDrawing *drawing, GError **error)
{
    if (follow_drawing(draft, drawing))
        return true;
    if (draft->plan.seat_count > 1)
        plan_draft_warn(draft,
                        "the seats' positions make no hall, so the rows are laid out in order");
    return plan_layout(&draft->plan, error);
}
