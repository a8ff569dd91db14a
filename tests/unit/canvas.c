#include "ui/paint/canvas.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static void assert_shows(const Canvas *canvas, const char *expected)
{
    g_autofree char *text = canvas_to_text(canvas);
    assert_string_equal(text, expected);
}

static void drawing_is_clipped_at_every_edge(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) canvas = canvas_new(4, 3, false);
    canvas_fill(canvas, (Rect){-5, -5, 20, 20}, STYLE_PLAIN, ".");
    canvas_text(canvas, -2, 0, 10, STYLE_PLAIN, "abcd");
    canvas_text(canvas, 2, 2, 10, STYLE_PLAIN, "abcd");
    canvas_text(canvas, 0, -1, 10, STYLE_PLAIN, "above");
    canvas_text(canvas, 0, 3, 10, STYLE_PLAIN, "below");
    assert_shows(canvas, "cd..\n....\n..ab\n");
}

static void text_that_is_cut_ends_in_an_ellipsis(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) canvas = canvas_new(8, 3, false);
    assert_int_equal(canvas_text(canvas, 0, 0, 6, STYLE_PLAIN, "Stalls"), 6);
    assert_int_equal(canvas_text(canvas, 0, 1, 6, STYLE_PLAIN, "Balcony"), 6);
    canvas->ascii = true;
    canvas_text(canvas, 0, 2, 6, STYLE_PLAIN, "Balcony");
    assert_shows(canvas, "Stalls\nBalco…\nBalco~\n");
}

static void a_wide_character_takes_two_columns_or_none(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) canvas = canvas_new(5, 2, false);
    assert_int_equal(canvas_text_width("一階席"), 6);
    assert_int_equal(canvas_text(canvas, 0, 0, 4, STYLE_PLAIN, "一階席"), 3);
    canvas_text(canvas, 0, 1, 10, STYLE_PLAIN, "一階席");
    assert_shows(canvas, "一…\n一階\n");
}

static void covering_half_a_wide_character_blanks_the_other(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) canvas = canvas_new(6, 1, false);
    canvas_text(canvas, 0, 0, 6, STYLE_PLAIN, "一階席");
    canvas_text(canvas, 1, 0, 2, STYLE_PLAIN, "ab");
    assert_shows(canvas, " ab 席\n");
}

static void a_combining_mark_shares_its_letters_cell(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) canvas = canvas_new(3, 1, false);
    assert_int_equal(canvas_text(canvas, 0, 0, 3, STYLE_PLAIN, "e\u0301te\u0301"), 3);
    assert_shows(canvas, "e\u0301te\u0301\n");
}

static void control_characters_stay_text(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) canvas = canvas_new(20, 1, false);
    canvas_text(canvas, 0, 0, 20, STYLE_PLAIN, "a\033[2J\n\t\177\302\233b");
    assert_shows(canvas, "a?[2J????b\n");
}

static void a_paragraph_breaks_at_spaces_and_counts_all_its_lines(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) canvas = canvas_new(9, 2, false);
    Rect area = {0, 0, 9, 2};
    assert_int_equal(canvas_paragraph(canvas, area, STYLE_PLAIN, "the hold ran out at noon"), 3);
    assert_shows(canvas, "the hold\nran out …\n");
}

static void a_box_clears_what_it_covers(void **state G_GNUC_UNUSED)
{
    g_autoptr(Canvas) canvas = canvas_new(10, 3, true);
    canvas_fill(canvas, (Rect){0, 0, 10, 3}, STYLE_PLAIN, ".");
    canvas_box(canvas, (Rect){0, 0, 9, 3}, STYLE_PLAIN, "Pay");
    assert_shows(canvas, "+- Pay -+.\n|       |.\n+-------+.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_is_clipped_at_every_edge),
        cmocka_unit_test(text_that_is_cut_ends_in_an_ellipsis),
        cmocka_unit_test(a_wide_character_takes_two_columns_or_none),
        cmocka_unit_test(covering_half_a_wide_character_blanks_the_other),
        cmocka_unit_test(a_combining_mark_shares_its_letters_cell),
        cmocka_unit_test(control_characters_stay_text),
        cmocka_unit_test(a_paragraph_breaks_at_spaces_and_counts_all_its_lines),
        cmocka_unit_test(a_box_clears_what_it_covers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
