#include "files/plan_cells.h"

#include "files/plan_layout.h"

enum { TITLE_CELLS = 40, OVERLAP_SHARE = 5 /* a fifth of a section's seats */ };

static const struct {
    int32_t dx, dy;
} nudges[] = {{0, 0}, {0, 1}, {1, 0},  {-1, 0}, {0, -1}, {1, 1}, {-1, 1},
              {0, 2}, {2, 0}, {-2, 0}, {0, -2}, {0, 3},  {3, 0}, {-3, 0}};

/* A seat serves as the key of its cell, so it must not move while it is in a set. */
static guint cell_hash(gconstpointer key)
{
    const PlanSeat *seat = key;
    return (guint)seat->x * 2654435761U + (guint)seat->y * 40503U;
}

static gboolean cell_equal(gconstpointer left, gconstpointer right)
{
    const PlanSeat *a = left, *b = right;
    return a->x == b->x && a->y == b->y;
}

void plan_cells_shift(PlanSeat *seats, int32_t count, int32_t dx, int32_t dy)
{
    for (int32_t i = 0; i < count; i++) {
        seats[i].x += dx;
        seats[i].y += dy;
    }
}

static bool is_taken(GHashTable *cells, int32_t x, int32_t y)
{
    return g_hash_table_contains(cells, &(PlanSeat){.x = x, .y = y});
}

/* Takes all the seats' cells, or none. */
static bool take(GHashTable *cells, PlanSeat *seats, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (is_taken(cells, seats[i].x, seats[i].y)) {
            while (i-- > 0)
                g_hash_table_remove(cells, &seats[i]);
            return false;
        }
        g_hash_table_add(cells, &seats[i]);
    }
    return true;
}

static bool take_nearby(GHashTable *cells, PlanSeat *seats, int32_t count)
{
    for (size_t i = 0; i < G_N_ELEMENTS(nudges); i++) {
        plan_cells_shift(seats, count, nudges[i].dx, nudges[i].dy);
        if (take(cells, seats, count))
            return true;
        plan_cells_shift(seats, count, -nudges[i].dx, -nudges[i].dy);
    }
    return false;
}

static PlanBox box_of(const Plan *plan, const GPtrArray *rows)
{
    PlanBox box = {0};
    for (guint i = 0; i < rows->len; i++) {
        const PlanRow *row = rows->pdata[i];
        for (int32_t n = row->first; n < row->first + row->count; n++)
            box = plan_box_join(box, (PlanBox){plan->seats[n].x, plan->seats[n].y, 1, 1});
    }
    return box;
}

static void straighten(PlanSeat *seats, int32_t count, int32_t x, int32_t y)
{
    for (int32_t i = 0; i < count; i++) {
        seats[i].x = x;
        seats[i].y = y;
        x += seats[i].joined ? 1 : 2;
    }
}

/* A row with no room near its place gets a line of its own from `free_y` on. */
static void settle(Plan *plan, const GPtrArray *rows, GHashTable *cells, int32_t *free_y)
{
    int32_t left = box_of(plan, rows).x;
    for (guint i = 0; i < rows->len; i++) {
        const PlanRow *row = rows->pdata[i];
        PlanSeat *seats = plan->seats + row->first;
        if (take_nearby(cells, seats, row->count))
            continue;
        do
            straighten(seats, row->count, left, (*free_y)++);
        while (!take(cells, seats, row->count));
    }
}

static bool overlaps(const Plan *plan, const GPtrArray *rows, GHashTable *cells)
{
    int32_t seats = 0, covered = 0;
    for (guint i = 0; i < rows->len; i++) {
        const PlanRow *row = rows->pdata[i];
        seats += row->count;
        for (int32_t n = row->first; n < row->first + row->count; n++)
            covered += g_hash_table_contains(cells, &plan->seats[n]);
    }
    return covered * OVERLAP_SHARE >= seats;
}

static void shift_rows(Plan *plan, const GPtrArray *rows, int32_t dx, int32_t dy)
{
    for (guint i = 0; i < rows->len; i++) {
        const PlanRow *row = rows->pdata[i];
        plan_cells_shift(plan->seats + row->first, row->count, dx, dy);
    }
}

static int32_t shelf_width(const Plan *plan, const GPtrArray *sections)
{
    double area = (double)plan->width * plan->height;
    for (guint i = 0; i < sections->len; i++) {
        PlanBox box = box_of(plan, sections->pdata[i]);
        area += (double)(box.width + 2 * PLAN_MARGIN) * (box.height + PLAN_TITLE_LINES);
    }
    return sections->len > 3 ? MAX(plan->width, plan_layout_screen_width(area)) : 0;
}

/* A few sections keep their x, as floors above each other do. Many are set side by side. */
static void move_to_back(Plan *plan, const GPtrArray *sections, GHashTable *cells, int32_t free_y)
{
    int32_t width = shelf_width(plan, sections), x = width, y = 0;
    for (guint i = 0; i < sections->len; i++) {
        const GPtrArray *rows = sections->pdata[i];
        PlanBox box = box_of(plan, rows);
        if (x + box.width > width) {
            x = width ? PLAN_MARGIN : box.x;
            y = free_y + PLAN_TITLE_LINES;
        }
        shift_rows(plan, rows, x - box.x, y - box.y);
        free_y = MAX(free_y, y + box.height);
        settle(plan, rows, cells, &free_y);
        box = box_of(plan, rows);
        free_y = MAX(free_y, box.y + box.height);
        x += box.width + 2 * PLAN_MARGIN;
    }
}

static bool title_fits(const Plan *plan, PlanBox box, GHashTable *cells)
{
    for (int32_t x = box.x; x < box.x + box.width; x += 1 + box.width / TITLE_CELLS)
        if (is_taken(cells, x, box.y - 1) || plan_box_holds(plan->stage, x, box.y - 1))
            return false;
    return true;
}

/* An array of rows for each section. */
static GPtrArray *group_rows(const Plan *plan)
{
    GPtrArray *sections = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < plan->section_count; i++)
        g_ptr_array_add(sections, g_ptr_array_new());
    for (size_t i = 0; i < plan->row_count; i++)
        g_ptr_array_add(sections->pdata[plan->rows[i].section], &plan->rows[i]);
    return sections;
}

void plan_cells_part(Plan *plan, GHashTable *title_lines)
{
    g_autoptr(GHashTable) cells = g_hash_table_new(cell_hash, cell_equal);
    g_autoptr(GPtrArray) sections = group_rows(plan);
    g_autoptr(GPtrArray) displaced = g_ptr_array_new();
    int32_t free_y = plan->height;
    for (guint i = 0; i < sections->len; i++) {
        if (overlaps(plan, sections->pdata[i], cells))
            g_ptr_array_add(displaced, sections->pdata[i]);
        else
            settle(plan, sections->pdata[i], cells, &free_y);
    }
    move_to_back(plan, displaced, cells, free_y);
    for (guint i = 0; i < sections->len; i++) {
        PlanBox box = box_of(plan, sections->pdata[i]);
        if (!title_fits(plan, box, cells))
            g_hash_table_add(title_lines, GINT_TO_POINTER(box.y));
    }
}
