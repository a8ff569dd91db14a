#include "tickets/plan.h"

#include "base/error.h"
#include "base/text.h"
#include "model/json.h"
#include "tickets/plan_ranking.h"
#include "tickets/plan_run.h"

#include <jansson.h>
#include <string.h>

enum { ROW_RUNS_FROM = 2 };

PlanBox plan_box_join(PlanBox a, PlanBox b)
{
    if (!a.width || !b.width)
        return a.width ? a : b;
    int32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (PlanBox){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

bool plan_grid_fits(int64_t width, int64_t height)
{
    return width <= PLAN_MAX_SIDE && height <= PLAN_MAX_SIDE && width * height <= PLAN_MAX_CELLS;
}

static bool within(int64_t value, int64_t low, int64_t high)
{
    return value >= low && value <= high;
}

static bool read_int(const json_t *array, size_t at, int64_t low, int64_t high, int32_t *value)
{
    const json_t *item = json_array_get(array, at);
    *value = (int32_t)json_integer_value(item);
    return json_is_integer(item) && within(json_integer_value(item), low, high);
}

static bool read_optional(const json_t *array, size_t at, int64_t low, int64_t high, int32_t *value)
{
    return at >= json_array_size(array) || read_int(array, at, low, high, value);
}

/* Borrowed from the array; NULL unless it is fit to print. */
static const char *label_at(const json_t *array, size_t at)
{
    const char *text = json_string_value(json_array_get(array, at));
    if (!text || strlen(text) > PLAN_MAX_LABEL)
        return NULL;
    for (const char *rest = text; *rest; rest = g_utf8_next_char(rest))
        if (text_is_control(g_utf8_get_char(rest)))
            return NULL;
    return text;
}

static bool read_label(Plan *plan, const json_t *array, size_t at, const char **label)
{
    const char *text = label_at(array, at);
    if (text)
        *label = g_string_chunk_insert(plan->texts, text);
    return text != NULL;
}

static bool read_stage(Plan *plan, const json_t *stage)
{
    return read_int(stage, 0, 0, PLAN_MAX_SIDE, &plan->stage.x) &&
           read_int(stage, 1, 0, PLAN_MAX_SIDE, &plan->stage.y) &&
           read_int(stage, 2, 1, PLAN_MAX_SIDE, &plan->stage.width) &&
           read_int(stage, 3, 1, PLAN_MAX_SIDE, &plan->stage.height) &&
           read_label(plan, stage, 4, &plan->stage_label);
}

static bool read_names(Plan *plan, const json_t *categories, const json_t *sections)
{
    plan->category_count = json_array_size(categories);
    plan->section_count = json_array_size(sections);
    if (plan->category_count > PLAN_MAX_CATEGORIES || plan->section_count > PLAN_MAX_SECTIONS)
        return false;
    plan->categories = g_new0(const char *, plan->category_count);
    plan->sections = g_new0(PlanSection, plan->section_count);
    for (size_t i = 0; i < plan->category_count; i++)
        if (!read_label(plan, categories, i, &plan->categories[i]))
            return false;
    for (size_t i = 0; i < plan->section_count; i++)
        if (!read_label(plan, sections, i, &plan->sections[i].name))
            return false;
    return true;
}

static bool ends_in_range(const PlanRun *run)
{
    int64_t steps = run->count - 1;
    bool numbers_fit = run->number == PLAN_RUN_NO_NUMBER
                           ? steps == 0
                           : within(run->number + steps * run->step, 0, PLAN_RUN_MAX_NUMBER);
    return numbers_fit && within(run->x + steps * run->dx, 0, PLAN_MAX_SIDE) &&
           within(run->y + steps * run->dy, 0, PLAN_MAX_SIDE);
}

static bool read_run(const Plan *plan, const json_t *packed, PlanRun *run)
{
    *run = PLAN_RUN_USUAL;
    run->prefix = label_at(packed, 3);
    if (!run->prefix || !plan->category_count)
        return false;
    run->prefix_size = strlen(run->prefix);
    return read_int(packed, 0, 1, PLAN_MAX_SEATS, &run->count) &&
           read_int(packed, 1, 0, PLAN_MAX_SIDE, &run->x) &&
           read_int(packed, 2, 0, PLAN_MAX_SIDE, &run->y) &&
           read_int(packed, 4, PLAN_RUN_NO_NUMBER, PLAN_RUN_MAX_NUMBER, &run->number) &&
           read_optional(packed, 5, 0, (int64_t)plan->category_count - 1, &run->category) &&
           read_optional(packed, 6, -PLAN_MAX_SIDE, PLAN_MAX_SIDE, &run->dx) &&
           read_optional(packed, 7, -PLAN_MAX_SIDE, PLAN_MAX_SIDE, &run->dy) &&
           read_optional(packed, 8, -PLAN_RUN_MAX_NUMBER, PLAN_RUN_MAX_NUMBER, &run->step) &&
           read_optional(packed, 9, 0, 1, &run->joined) && ends_in_range(run);
}

/* NULL when it is too long. With printf() this would be most of the time that unpacking takes. */
static const char *number_text(Plan *plan, const PlanRun *run, int32_t number)
{
    char text[PLAN_MAX_LABEL + PLAN_RUN_MAX_DIGITS];
    char *end = text + sizeof text, *at = end;
    for (; number > 0 || (number == 0 && at == end); number /= 10)
        *--at = (char)('0' + number % 10);
    at -= run->prefix_size;
    memcpy(at, run->prefix, run->prefix_size);
    return end - at > PLAN_MAX_LABEL ? NULL : g_string_chunk_insert_len(plan->texts, at, end - at);
}

static bool add_run(Plan *plan, const PlanRun *run, int32_t row)
{
    PlanSeat *seats = plan->seats + plan->seat_count;
    for (int32_t i = 0; i < run->count; i++) {
        seats[i] = (PlanSeat){
            .number = number_text(plan, run, run->number + i * run->step),
            .x = run->x + i * run->dx,
            .y = run->y + i * run->dy,
            .row = row,
            .category = (int16_t)run->category,
            .joined = i + 1 < run->count || run->joined,
        };
        if (!seats[i].number)
            return false;
    }
    const PlanSeat *last = &seats[run->count - 1];
    PlanBox *box = &plan->sections[plan->rows[row].section].box;
    *box = plan_box_join(*box, (PlanBox){run->x, run->y, 1, 1});
    *box = plan_box_join(*box, (PlanBox){last->x, last->y, 1, 1});
    plan->rows[row].count += run->count;
    plan->seat_count += (size_t)run->count;
    return true;
}

static bool read_row(Plan *plan, const json_t *packed, int32_t index)
{
    PlanRow *row = &plan->rows[index];
    row->first = (int32_t)plan->seat_count;
    if (!read_int(packed, 0, 0, (int64_t)plan->section_count - 1, &row->section) ||
        !read_label(plan, packed, 1, &row->label))
        return false;
    for (size_t i = ROW_RUNS_FROM; i < json_array_size(packed); i++) {
        PlanRun run;
        if (!read_run(plan, json_array_get(packed, i), &run) || !add_run(plan, &run, index))
            return false;
    }
    return row->count > 0 && !plan->seats[plan->seat_count - 1].joined;
}

/* 0 when a count is unsound or there are too many. */
static size_t count_seats(const json_t *rows)
{
    int32_t total = 0, count;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        for (size_t run = ROW_RUNS_FROM; run < json_array_size(row); run++) {
            if (!read_int(json_array_get(row, run), 0, 1, PLAN_MAX_SEATS - total, &count))
                return 0;
            total += count;
        }
    }
    return (size_t)total;
}

static bool read_rows(Plan *plan, const json_t *rows)
{
    size_t seat_count = count_seats(rows);
    plan->row_count = json_array_size(rows);
    if (!seat_count || plan->row_count > seat_count)
        return false;
    plan->seats = g_new(PlanSeat, seat_count);
    plan->rows = g_new0(PlanRow, plan->row_count);
    for (size_t i = 0; i < plan->row_count; i++)
        if (!read_row(plan, json_array_get(rows, i), (int32_t)i))
            return false;
    return true;
}

static bool measure(Plan *plan)
{
    PlanBox all = plan->stage;
    for (size_t i = 0; i < plan->section_count; i++) {
        if (!plan->sections[i].box.width)
            return false;
        all = plan_box_join(all, plan->sections[i].box);
    }
    plan->width = all.x + all.width;
    plan->height = all.y + all.height;
    return plan_grid_fits(plan->width, plan->height);
}

static bool seats_stand_apart(const Plan *plan)
{
    g_autofree uint8_t *taken = g_malloc0((size_t)(plan->width * plan->height / 8) + 1);
    for (size_t i = 0; i < plan->seat_count; i++) {
        const PlanSeat *seat = &plan->seats[i];
        int32_t cell = seat->y * plan->width + seat->x;
        uint8_t bit = (uint8_t)(1 << (cell % 8));
        if ((taken[cell / 8] & bit) || plan_box_holds(plan->stage, seat->x, seat->y))
            return false;
        taken[cell / 8] |= bit;
    }
    return true;
}

/* Fills the plan, and returns what is wrong with it or NULL. */
static const char *read_plan(Plan *plan, const json_t *root)
{
    if (!read_stage(plan, json_object_get(root, "stage")))
        return "it has no sound stage";
    if (!read_names(plan, json_object_get(root, "categories"), json_object_get(root, "sections")))
        return "its sections or categories are unsound";
    if (!read_rows(plan, json_object_get(root, "rows")))
        return "its rows are unsound";
    if (!measure(plan))
        return "a section is empty or the grid is too large";
    return seats_stand_apart(plan) ? NULL : "a seat shares its place";
}

Plan *plan_unpack(const char *packed, GError **error)
{
    json_auto_t *root = json_parse(packed, strlen(packed), NULL);
    g_autoptr(Plan) plan = g_new0(Plan, 1);
    plan->texts = g_string_chunk_new(16384);
    const char *fault = root ? read_plan(plan, root) : "it is not JSON";
    if (fault) {
        error_set(error, ERROR_INPUT, "the seat plan is damaged: %s", fault);
        return NULL;
    }
    plan->ranking = plan_ranking_new(plan);
    return g_steal_pointer(&plan);
}

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    plan_ranking_free(plan->ranking);
    g_string_chunk_free(plan->texts);
    g_free(plan->seats);
    g_free(plan->rows);
    g_free(plan->sections);
    g_free(plan->categories);
    g_free(plan);
}
