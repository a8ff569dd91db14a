/* The packed form:
 *   {"stage": [x, y, width, height, label], "categories": [name...], "sections": [name...],
 *    "rows": [[section, label, run...]...]}
 * A run is [count, x, y, prefix, number, category, dx, dy, step, joined]: `count` neighbours, each
 * (dx, dy) from the last and numbered `step` higher. `joined` says that the next run goes on
 * without a gap. Values at the end are left out where they are the usual ones. */
#include "tickets/plan_run.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Splits "13-10" into a prefix of three bytes and 10. Leading zeros stay in the prefix. */
static int32_t split_number(const char *text, size_t *prefix_size)
{
    size_t size = strlen(text), at = size;
    while (at > 0 && size - at < PLAN_RUN_MAX_DIGITS && g_ascii_isdigit(text[at - 1]))
        at--;
    while (at + 1 < size && text[at] == '0')
        at++;
    *prefix_size = at;
    return at == size ? PLAN_RUN_NO_NUMBER : (int32_t)strtol(text + at, NULL, 10);
}

/* Adds the seat after `last` to the run if it keeps the pattern, which the second seat sets. */
static bool extend(PlanRun *run, const PlanSeat *last)
{
    const PlanSeat *next = last + 1;
    if (!last->joined || next->category != run->category || run->number == PLAN_RUN_NO_NUMBER)
        return false;
    size_t prefix_size;
    int32_t number = split_number(next->number, &prefix_size);
    if (number == PLAN_RUN_NO_NUMBER || prefix_size != run->prefix_size ||
        memcmp(next->number, run->prefix, prefix_size) != 0)
        return false;
    if (run->count == 1) {
        run->dx = next->x - last->x;
        run->dy = next->y - last->y;
        run->step = number - run->number;
    }
    if (next->x - last->x != run->dx || next->y - last->y != run->dy ||
        number != run->number + (int64_t)run->step * run->count)
        return false;
    run->count++;
    return true;
}

static PlanRun run_from(const PlanSeat *seat)
{
    PlanRun run = PLAN_RUN_USUAL;
    run.x = seat->x;
    run.y = seat->y;
    run.category = seat->category;
    run.prefix = seat->number;
    run.number = split_number(seat->number, &run.prefix_size);
    while (extend(&run, seat))
        seat++;
    run.joined = seat->joined;
    return run;
}

static json_t *pack_run(const PlanRun *run)
{
    PlanRun usual = PLAN_RUN_USUAL;
    json_t *packed = json_pack("[iiis%i]", run->count, run->x, run->y, run->prefix,
                               run->prefix_size, run->number);
    bool steps_as_usual = run->dx == usual.dx && run->dy == usual.dy && run->step == usual.step &&
                          run->joined == usual.joined;
    int32_t rest[] = {run->category, run->dx, run->dy, run->step, run->joined};
    size_t count = steps_as_usual ? run->category != usual.category : G_N_ELEMENTS(rest);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(packed, json_integer(rest[i]));
    return packed;
}

static json_t *pack_row(const Plan *plan, const PlanRow *row)
{
    json_t *packed = json_pack("[is]", row->section, row->label);
    for (int32_t done = 0; done < row->count;) {
        PlanRun run = run_from(&plan->seats[row->first + done]);
        json_array_append_new(packed, pack_run(&run));
        done += run.count;
    }
    return packed;
}

char *plan_pack(const Plan *plan)
{
    json_t *categories = json_array(), *sections = json_array(), *rows = json_array();
    for (size_t i = 0; i < plan->category_count; i++)
        json_array_append_new(categories, json_string(plan->categories[i]));
    for (size_t i = 0; i < plan->section_count; i++)
        json_array_append_new(sections, json_string(plan->sections[i].name));
    for (size_t i = 0; i < plan->row_count; i++)
        json_array_append_new(rows, pack_row(plan, &plan->rows[i]));
    PlanBox stage = plan->stage;
    json_auto_t *root =
        json_pack("{s[iiiis]sososo}", "stage", stage.x, stage.y, stage.width, stage.height,
                  plan->stage_label, "categories", categories, "sections", sections, "rows", rows);
    char *text = json_dumps(root, JSON_COMPACT);
    g_assert(text);
    return text;
}
