/* The key bar's rule, and the steps by which a pane scrolls. */
#include "ui/key_bar.h"
#include "ui/slide.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static void assert_bar(int width, const char *expected)
{
    static const Binding bindings[] = {
        {.keys = {'c'}, .label = "c", .name = "Cash", .help = "Take cash"},
        {.keys = {'m'}, .label = "m", .help = "Take a card"},
        {.keys = {'r'}, .label = "r", .name = "Reserve", .help = "Keep them"},
        {.keys = {'t'}, .label = "t", .name = "Types", .help = "Choose types"},
        {.keys = {'u'}, .label = "u", .name = "Untold"},
        {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Back", .help = "Go back"},
        {.keys = {'?'}, .label = "?", .name = "Help", .help = "Show the help"},
    };
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(BoundKey));
    for (size_t i = 0; i < G_N_ELEMENTS(bindings); i++)
        g_array_append_vals(keys, &(BoundKey){&bindings[i], bindings[i].keys[0] == '?' ? NULL : keys}, 1);
    key_bar_fit(keys, keys, width);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (guint i = 0; i < keys->len; i++)
        g_string_append(kept, g_array_index(keys, BoundKey, i).binding->label);
    assert_string_equal(kept->str, expected);
}

static void the_last_keys_that_the_help_has_leave_a_full_bar_first(void **state G_GNUC_UNUSED)
{
    assert_bar(56, "crtuEsc?");
    assert_bar(55, "cruEsc?");
    assert_bar(46, "cuEsc?");
    assert_bar(28, "uEsc?");
    assert_bar(10, "Esc");
}

enum { WIDTH = 60, HEIGHT = 20, PANE = 40 };

/* Signs without a pattern, seen from (left, top), beside a panel that stays. */
static Canvas *pane_at(int left, int top)
{
    Canvas *canvas = canvas_new(WIDTH, HEIGHT, true);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < PANE; x++) {
            guint32 mixed = (guint32)((x + left) * 1000 + y + top) * 2654435761U;
            canvas_printf(canvas, x, y, 1, STYLE_PLAIN, "%c", 'a' + (int)((mixed ^ mixed >> 15) % 26));
        }
    canvas_box(canvas, (Rect){PANE, 0, WIDTH - PANE, HEIGHT}, STYLE_DIM, NULL);
    return canvas;
}

static void assert_same(const Canvas *one, int x, int y, const Canvas *other, int other_x,
                        int other_y, int count)
{
    assert_memory_equal(canvas_cell(one, x, y), canvas_cell(other, other_x, other_y),
                        (size_t)count * sizeof(Cell));
}

static void a_pane_that_scrolls_down_takes_whole_lines_along(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) before = pane_at(9, 9);
    g_autoptr(Canvas) after = pane_at(9, 11);
    g_autoptr(Canvas) step = slide_between(before, after);
    assert_same(step, 0, 5, before, 0, 7, WIDTH);
    g_autoptr(Canvas) back = slide_between(after, before);
    assert_same(back, 0, 7, after, 0, 5, WIDTH);
}

static void a_pane_that_scrolls_sideways_loses_cells_and_then_gains_some(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) left = pane_at(9, 9);
    g_autoptr(Canvas) right = pane_at(12, 9);
    g_autoptr(Canvas) step = slide_between(left, right);
    g_autoptr(Canvas) back = slide_between(right, left);
    assert_same(step, 5, 5, left, 8, 5, WIDTH - 8);
    assert_same(back, 5, 5, left, 8, 5, WIDTH - 8);
}

static void another_picture_is_shown_in_one_step(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) before = pane_at(9, 9);
    g_autoptr(Canvas) after = pane_at(200, 200);
    assert_null(slide_between(before, after));
    assert_null(slide_between(before, before));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_keys_that_the_help_has_leave_a_full_bar_first),
        cmocka_unit_test(a_pane_that_scrolls_down_takes_whole_lines_along),
        cmocka_unit_test(a_pane_that_scrolls_sideways_loses_cells_and_then_gains_some),
        cmocka_unit_test(another_picture_is_shown_in_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
