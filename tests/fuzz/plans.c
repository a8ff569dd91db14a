/* Seat plans: pretix's JSON, the packed form, or else CSV. A first line that starts with "?" is a
 * seat as a clerk types it. */
#include "base/text.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/halls.h"

#include <string.h>

static void check_text(const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_assert_cmpstr(text, ==, printable);
}

static void check_plan(const Plan *plan, const char *typed)
{
    g_autofree char *packed = plan_pack(plan);
    GError *error = NULL;
    g_autoptr(Plan) again = plan_unpack(packed, &error);
    g_assert_no_error(error);
    g_autofree char *repacked = plan_pack(again);
    g_assert_cmpstr(packed, ==, repacked);

    int32_t ends[] = {0, (int32_t)plan->seat_count - 1};
    g_autofree int32_t *matches = plan_match(plan, again);
    g_assert(matches[ends[0]] == ends[0] && matches[ends[1]] == ends[1]);
    g_autofree char *label = plan_describe(plan, ends, ends[1] ? 2 : 1);
    check_text(label);
    if (g_utf8_validate(typed, -1, NULL))
        g_assert(plan_find(plan, typed, -1) <= ends[1]);
}

static void run(char *text, size_t size)
{
    const char *start = text, *typed = *text == '?' ? fuzz_cut(&text, '\n') + 1 : "A1";
    size -= (size_t)(text - start);
    g_autoptr(Plan) plan = plan_unpack(text, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *packed = plan ? NULL
                                   : plan_file_read(*text == '{' ? PLAN_FILE_PRETIX : PLAN_FILE_CSV,
                                                    text, size, warnings, &error);
    if (error) {
        check_text(error->message);
        return;
    }
    for (guint i = 0; i < warnings->len; i++)
        check_text(warnings->pdata[i]);
    plan = plan ? plan : plan_unpack(packed, &error);
    g_assert_no_error(error);
    check_plan(plan, typed);
}

static void sow(GPtrArray *seeds)
{
    g_autoptr(Plan) plan = halls_plan(2, 2, 3);
    g_ptr_array_add(seeds, plan_pack(plan));
    g_ptr_array_add(seeds, halls_pretix(2, 2, 3));
}

const FuzzTarget fuzz_plans = {"plans", sow, run, .takes_steps = false};
