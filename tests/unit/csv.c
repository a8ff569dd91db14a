/* Structs as CSV. */
#include "model/csv.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    const char *text;
    int64_t number;
    Time time;
    bool truth;
} Item;

static const Field item_fields[] = {FIELD(Item, text, TEXT), FIELD(Item, number, INT),
                                    FIELD(Item, time, TIME), FIELD(Item, truth, BOOL)};
static const Shape item_shape = SHAPE(Item, item_fields);

#define HEADER "\uFEFFtext,number,time,truth"

static void assert_line(Item item, const char *line)
{
    g_autoptr(Pool) pool = pool_new();
    List items = {(const void *[]){&item}, 1};
    assert_string_equal(csv_text(&item_shape, items, "Europe/Helsinki", pool),
                        pool_printf(pool, HEADER "\n%s", line));
}

static void an_empty_list_is_a_header(void **state G_GNUC_UNUSED)
{
    g_autoptr(Pool) pool = pool_new();
    assert_string_equal(csv_text(&item_shape, (List){0}, "UTC", pool), HEADER);
}

static void text_is_quoted_times_are_local_and_nulls_are_empty(void **state G_GNUC_UNUSED)
{
    assert_line((Item){"Zoë \"Z\", Jr", -3, DAYS(1), true},
                "\"Zoë \"\"Z\"\", Jr\",-3,1970-01-02 02:00:00,yes");
    assert_line((Item){.number = INT_NONE}, ",,,no");
}

static void text_never_runs_as_a_formula(void **state G_GNUC_UNUSED)
{
    const char *const formulas[] = {"=A1", "+1", "-1", "@SUM(A1)", "  =A1"};
    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++) {
        g_autofree char *line = g_strdup_printf("\"'%s\",0,,no", formulas[i]);
        assert_line((Item){.text = formulas[i]}, line);
    }
    assert_line((Item){.text = "A; =1;B"}, "\"A;' =1;B\",0,,no");
    assert_line((Item){.text = "\t=A1\n=A2\033"}, "\"?=A1?=A2?\",0,,no");
    assert_line((Item){.text = "A=1"}, "\"A=1\",0,,no");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_list_is_a_header),
        cmocka_unit_test(text_is_quoted_times_are_local_and_nulls_are_empty),
        cmocka_unit_test(text_never_runs_as_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
