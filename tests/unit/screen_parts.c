/* The key bar's rule, and finding a pane that has scrolled. */
#include "ui/key_bar.h"
#include "ui/paint/slide.h"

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
        g_array_append_vals(keys,
                            &(BoundKey){&bindings[i], bindings[i].keys[0] == '?' ? NULL : keys}, 1);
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
            canvas_printf(canvas, x, y, 1, STYLE_PLAIN, "%c",
                          'a' + (int)((mixed ^ mixed >> 15) % 26));
        }
    canvas_box(canvas, (Rect){PANE, 0, WIDTH - PANE, HEIGHT}, STYLE_DIM, NULL);
    return canvas;
}

static void assert_slide(int left, int up, Slide expected)
{
    g_autoptr(Canvas) before = pane_at(9, 9);
    g_autoptr(Canvas) after = pane_at(9 + left, 9 + up);
    Slide found = slide_find(before, after);
    assert_int_equal(found.up, expected.up);
    assert_int_equal(found.left, expected.left);
    assert_memory_equal(&found.area, &expected.area, sizeof(Rect));
}

static void a_pane_that_scrolls_down_takes_whole_lines_along(void **state G_GNUC_UNUSED)
{
    assert_slide(0, 2, (Slide){{0, 0, WIDTH, HEIGHT}, 2, 0});
    assert_slide(0, -1, (Slide){{0, 0, WIDTH, HEIGHT}, -1, 0});
}

static void a_pane_that_scrolls_sideways_leaves_its_panel(void **state G_GNUC_UNUSED)
{
    assert_slide(3, 0, (Slide){{0, 0, PANE, HEIGHT}, 0, 3});
    assert_slide(-4, 0, (Slide){{0, 0, PANE, HEIGHT}, 0, -4});
}

static void the_same_picture_or_quite_another_has_no_slide(void **state G_GNUC_UNUSED)
{
    assert_slide(0, 0, (Slide){0});
    assert_slide(200, 200, (Slide){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_keys_that_the_help_has_leave_a_full_bar_first),
        cmocka_unit_test(a_pane_that_scrolls_down_takes_whole_lines_along),
        cmocka_unit_test(a_pane_that_scrolls_sideways_leaves_its_panel),
        cmocka_unit_test(the_same_picture_or_quite_another_has_no_slide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
