#include "ui/hall/hall_view.h"

#include "tests/support/halls.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    Plan *plan;
    HallView *view;
    uint8_t *paint;
    Canvas *canvas;
    Rect area;
} Till;

static void till_clear(Till *till)
{
    plan_free(till->plan);
    hall_view_free(till->view);
    g_free(till->paint);
    canvas_free(till->canvas);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Till, till_clear)

static void draw(Till *till)
{
    hall_view_draw(till->view, till->plan, till->paint, till->canvas, till->area);
}

/* Takes over the plan. The area lies off the canvas's corner, as it does on a screen. */
static Till till_open(Plan *plan)
{
    Till till = {plan, hall_view_new(plan), g_malloc0(plan->seat_count), canvas_new(84, 21, false),
                 (Rect){2, 2, 80, 17}};
    draw(&till);
    return till;
}

static bool zoom(Till *till, int direction)
{
    bool zoomed = hall_view_zoom(till->view, direction);
    draw(till);
    return zoomed;
}

static void zoom_fully(Till *till, int direction)
{
    while (zoom(till, direction))
        continue;
}

static void go_to(Till *till, int32_t seat)
{
    hall_view_go_to(till->view, seat);
    draw(till);
}

static int32_t moved(Till *till, int dx, int dy)
{
    hall_view_move(till->view, till->plan, dx, dy);
    return hall_view_cursor(till->view);
}

static bool shows(const Till *till, const char *part)
{
    g_autofree char *text = canvas_to_text(till->canvas);
    return strstr(text, part) != NULL;
}

/* Round the cells of a style, on the canvas. */
static PlanBox styled(const Till *till, Style style)
{
    PlanBox box = {0};
    for (int y = 0; y < till->canvas->height; y++)
        for (int x = 0; x < till->canvas->width; x++)
            if (canvas_cell(till->canvas, x, y)->style == style)
                box = plan_box_join(box, (PlanBox){x, y, 1, 1});
    return box;
}

/* One row whose seats are strewn over 40 by 30 cells. */
static Plan *scattered_plan(GRand *random)
{
    enum { SEATS = 60, STRETCH = 20, WIDTH = 40, HEIGHT = 30 };
    Plan *plan = halls_plan(1, 1, SEATS);
    for (int i = 0; i < SEATS; i++) {
        int cell = i * STRETCH + g_rand_int_range(random, 0, STRETCH);
        plan->seats[i].x = cell / HEIGHT;
        plan->seats[i].y = cell % HEIGHT;
    }
    plan->width = WIDTH;
    plan->height = HEIGHT;
    plan->sections[0].box = (PlanBox){0, 0, WIDTH, HEIGHT};
    return plan;
}

static size_t count_reachable(Till *till)
{
    static const int arrows[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    g_autofree bool *seen = g_new0(bool, till->plan->seat_count);
    g_autofree int32_t *queue = g_new(int32_t, till->plan->seat_count);
    size_t count = 1;
    queue[0] = hall_view_cursor(till->view);
    seen[queue[0]] = true;
    for (size_t i = 0; i < count; i++)
        for (size_t key = 0; key < G_N_ELEMENTS(arrows); key++) {
            hall_view_go_to(till->view, queue[i]);
            int32_t seat = moved(till, arrows[key][0], arrows[key][1]);
            if (!seen[seat])
                queue[count++] = seat;
            seen[seat] = true;
        }
    return count;
}

static void arrow_keys_reach_every_seat(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        g_auto(Till) till = till_open(round ? scattered_plan(random) : halls_plan(5, 6, 9));
        zoom_fully(&till, +1);
        do
            assert_int_equal(count_reachable(&till), till.plan->seat_count);
        while (zoom(&till, -1) && !hall_view_is_overview(till.view));
    }
}

static void the_cursor_stops_at_the_walls(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(1, 5, 10));
    assert_int_equal(moved(&till, -99, -99), 0);
    assert_int_equal(moved(&till, 99, 99), 49);
}

static void the_cursor_regains_its_column_after_a_short_row(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till =
        till_open(halls_read(PLAN_FILE_CSV, "section,row,start,end\nS,A,1,9\nS,B,1,3\nS,C,1,9\n"));
    go_to(&till, 0);
    assert_int_equal(moved(&till, 0, 1), 9);
    assert_int_equal(moved(&till, 0, 1), 12);
}

static void the_next_section_wraps_round(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(3, 3, 3));
    go_to(&till, 0);
    hall_view_next_section(till.view, till.plan, -1);
    assert_int_equal(hall_view_cursor(till.view), 22);
    hall_view_next_section(till.view, till.plan, +1);
    assert_int_equal(hall_view_cursor(till.view), 4);
}

static void a_small_hall_opens_whole_and_centred_with_numbers(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(1, 5, 10));
    assert_true(shows(&till, "STAGE") && shows(&till, "Block 1") && shows(&till, "8   9  10"));
    PlanBox seats = styled(&till, STYLE_SEAT_FREE);
    assert_in_range(seats.x + seats.width / 2, 38, 47);
    assert_false(hall_view_zoom(till.view, +1));
}

static void a_theatre_opens_with_single_seats_and_a_stadium_whole(void **state G_GNUC_UNUSED)
{
    g_auto(Till) theatre = till_open(halls_plan(1, 60, 30));
    assert_false(hall_view_is_overview(theatre.view));
    g_auto(Till) stadium = till_open(halls_plan(100, 25, 40));
    assert_true(hall_view_is_overview(stadium.view));
    assert_false(shows(&stadium, "▼") || shows(&stadium, "►"));
    assert_false(hall_view_zoom(stadium.view, -1));
}

static void arrows_show_only_where_more_lies(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(1, 40, 100));
    go_to(&till, 0);
    assert_true(shows(&till, "▼") && shows(&till, "►"));
    assert_false(shows(&till, "▲") || shows(&till, "◄"));
    go_to(&till, 3999);
    assert_true(shows(&till, "▲") && shows(&till, "◄"));
    assert_false(shows(&till, "▼") || shows(&till, "►"));
}

static void the_title_and_row_labels_stay_in_sight(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(1, 40, 100));
    go_to(&till, 3999);
    assert_true(shows(&till, "Block 1") && shows(&till, " 39 ○○○"));
}

static void the_map_scrolls_only_near_its_edge(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(1, 40, 100));
    go_to(&till, 2050);
    int32_t corner = hall_view_seat_at(till.view, 20, 5);
    assert_true(corner >= 0);
    moved(&till, 10, 3);
    draw(&till);
    assert_int_equal(hall_view_seat_at(till.view, 20, 5), corner);
    moved(&till, 0, 4);
    draw(&till);
    assert_int_not_equal(hall_view_seat_at(till.view, 20, 5), corner);
}

static void a_click_on_the_cursor_finds_its_seat_at_every_level(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(20, 25, 40));
    zoom_fully(&till, +1);
    do
        for (int32_t seat = 0; seat < 20000; seat += 2857) {
            go_to(&till, seat);
            PlanBox cursor = styled(&till, STYLE_CURSOR);
            int32_t clicked = hall_view_seat_at(till.view, cursor.x, cursor.y);
            assert_true(hall_view_is_overview(till.view) ? clicked >= 0 : clicked == seat);
        }
    while (zoom(&till, -1));
    assert_int_equal(hall_view_seat_at(till.view, 0, 0), -1);
}

static void one_chosen_seat_shows_in_a_stadium(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(100, 25, 40));
    for (size_t seat = 50000; seat < 51000; seat += 37) {
        memset(till.paint, SEAT_SOLD, till.plan->seat_count);
        till.paint[seat] = HALL_CHOSEN;
        draw(&till);
        assert_true(shows(&till, "✓"));
    }
}

static void overlapping_sections_are_each_named_in_an_overview(void **state G_GNUC_UNUSED)
{
    Plan *plan = halls_plan(3, 60, 60);
    for (size_t i = 0; i < plan->section_count; i++)
        plan->sections[i].box = (PlanBox){0, 0, plan->width, plan->height};
    g_auto(Till) till = till_open(plan);
    assert_true(shows(&till, "Block 1") && shows(&till, "Block 2") && shows(&till, "Block 3"));
}

static void every_state_has_its_own_sign_without_colour(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_plan(1, 1, 6);
    const uint8_t paint[] = {SEAT_FREE,     SEAT_HELD, SEAT_SOLD,
                             SEAT_ALLOTTED, SEAT_OURS, HALL_CHOSEN};
    g_autofree char *numbers = hall_view_text(plan, paint, 80, false);
    g_autofree char *unicode = hall_view_text(plan, paint, 22, false);
    g_autofree char *ascii = hall_view_text(plan, paint, 22, true);
    assert_non_null(strstr(numbers, " 1 ◐2  · ×4 ◆5 ✓6"));
    assert_non_null(strstr(unicode, "○ ◐ · × ◆ ✓"));
    assert_non_null(strstr(ascii, "o h . x + *"));
    assert_non_null(strstr(ascii, "* basket"));
}

static void ascii_mode_and_a_78_column_legend_hold_at_every_level(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(20, 25, 40));
    till.canvas->ascii = true;
    zoom_fully(&till, +1);
    do {
        canvas_fill(till.canvas, (Rect){0, 20, 84, 1}, STYLE_PLAIN, " ");
        hall_view_draw_legend(till.view, till.canvas, (Rect){0, 20, 78, 1});
        g_autofree char *text = canvas_to_text(till.canvas);
        assert_true(g_str_is_ascii(text));
        assert_true(shows(&till, " free ") && shows(&till, "* basket"));
    } while (zoom(&till, -1));
}

static void any_area_shows_the_cursor_and_nothing_outside(void **state G_GNUC_UNUSED)
{
    g_auto(Till) till = till_open(halls_plan(4, 8, 12));
    for (int size = 0; size < 40 * 8; size++) {
        till.area = (Rect){2, 2, size % 40, size / 40};
        canvas_fill(till.canvas, (Rect){0, 0, 84, 21}, STYLE_BAR, " ");
        go_to(&till, size);
        zoom_fully(&till, size % 3 ? +1 : -1);
        assert_true(styled(&till, STYLE_CURSOR).width || !till.area.width || !till.area.height);
        for (int i = 0; i < 84 * 21; i++)
            assert_int_equal(till.canvas->cells[i].style != STYLE_BAR,
                             canvas_rect_has(till.area, i % 84, i / 84));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrow_keys_reach_every_seat),
        cmocka_unit_test(the_cursor_stops_at_the_walls),
        cmocka_unit_test(the_cursor_regains_its_column_after_a_short_row),
        cmocka_unit_test(the_next_section_wraps_round),
        cmocka_unit_test(a_small_hall_opens_whole_and_centred_with_numbers),
        cmocka_unit_test(a_theatre_opens_with_single_seats_and_a_stadium_whole),
        cmocka_unit_test(arrows_show_only_where_more_lies),
        cmocka_unit_test(the_title_and_row_labels_stay_in_sight),
        cmocka_unit_test(the_map_scrolls_only_near_its_edge),
        cmocka_unit_test(a_click_on_the_cursor_finds_its_seat_at_every_level),
        cmocka_unit_test(one_chosen_seat_shows_in_a_stadium),
        cmocka_unit_test(overlapping_sections_are_each_named_in_an_overview),
        cmocka_unit_test(every_state_has_its_own_sign_without_colour),
        cmocka_unit_test(ascii_mode_and_a_78_column_legend_hold_at_every_level),
        cmocka_unit_test(any_area_shows_the_cursor_and_nothing_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
