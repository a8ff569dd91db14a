#include "base/error.h"
#include "tests/support/halls.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#define RANGES "section,row,start,end\n"
#define STAGE_AT(y)                                                                                \
    "{'shape':'rectangle','position':{'x':0,'y':" #y                                               \
    "},'rectangle':{'width':100,'height':50},'text':{'text':'Bühne'}}"

typedef struct {
    double x, y, dx, dy;
    int count;
} Row;

static char *read_text(PlanFileFormat format, const char *text, GPtrArray *warnings, GError **error)
{
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(g_free);
    return plan_file_read(format, text, strlen(text), warnings ? warnings : dropped, error);
}

static void assert_refused(PlanFileFormat format, const char *text, ErrorCode code,
                           const char *message)
{
    g_autoptr(GError) error = NULL;
    assert_null(read_text(format, text, NULL, &error));
    assert_int_equal(error->code, code);
    if (!strstr(error->message, message))
        fail_msg("\"%s\" lacks \"%s\"", error->message, message);
}

/* From text with single quotes. */
static char *json(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

static void append_zone(GString *zones, const char *areas, const Row *rows, size_t count)
{
    size_t name = zones->len;
    g_string_append_printf(zones, "%s{'name':'Z%zu','areas':[%s],'rows':[", name ? "," : "", name,
                           areas);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(zones, "%s{'row_number':%zu,'position':{'x':%g,'y':%g},'seats':[",
                               i ? "," : "", i + 1, rows[i].x, rows[i].y);
        for (int n = 0; n < rows[i].count; n++)
            g_string_append_printf(
                zones, "%s{'seat_guid':'g','seat_number':'%d','position':{'x':%g,'y':%g}}",
                n ? "," : "", n + 1, n * rows[i].dx, n * rows[i].dy);
        g_string_append(zones, "]}");
    }
    g_string_append(zones, "]}");
}

static Plan *read_zones(const char *zones)
{
    g_autofree char *text = g_strdup_printf("{'zones':[%s]}", zones);
    return halls_read(PLAN_FILE_PRETIX, g_strdelimit(text, "'", '"'));
}

static Plan *read_rows(const char *areas, const Row *rows, size_t count)
{
    g_autoptr(GString) zones = g_string_new(NULL);
    append_zone(zones, areas, rows, count);
    return read_zones(zones->str);
}

static const PlanSeat *first_seat(const Plan *plan, int row)
{
    return &plan->seats[plan->rows[row].first];
}

static void csv_as_people_save_it_reads_like_a_clean_one(void **state G_GNUC_UNUSED)
{
    g_autofree char *clean = read_text(PLAN_FILE_CSV, RANGES "Pit,1,1,12\nPit,2,1,9\n", NULL, NULL);
    const char *saved[] = {
        "\uFEFFSection;Row;Start;End\r\nPit;1;1;12\r\nPit;2;1;9",
        "sep=|\nzone|row|start|end\nPit|1|1|12\nPit|2|1|9\n",
        "note\tend\tstart\trow\tblock\n\t12\t1\t1\tPit\n\t9\t1\t2\tPit\n",
        "Our hall, 2027\n\nsection,row,start,end\n,,,\n Pit , 1.0 ,1.0,12.0,,\n\n\"PIT\",2,1,9\n",
        "sector,row,start,end\rPit,1,1,5\rPit,1,6,12\rsector,row,start,end\rPit,2,1,9\r",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(saved); i++) {
        g_autofree char *packed = read_text(PLAN_FILE_CSV, saved[i], NULL, NULL);
        assert_non_null(packed);
        assert_string_equal(packed, clean);
    }
}

static void a_faulty_csv_is_refused_with_line_and_cause(void **state G_GNUC_UNUSED)
{
    const char *cases[][2] = {
        {"", "empty"},
        {RANGES, "no seats"},
        {"a,b\n1,2\n", "no header"},
        {"zone,start,end\nA,1,2\n", "line 1: the header has no column \"row\""},
        {"zone,row\nA,1\n", "needs a column \"seat\""},
        {"row,seat,Seat\nA,1,2\n", "line 1: two columns"},
        {RANGES "\r\nA,1,9,2\n", "line 3: the range ends"},
        {RANGES "A,1,1,1.000\n", "line 2: the end \"1.000\""},
        {RANGES "A,1,1,2\n,2,1,2\n", "line 3: the section is empty"},
        {RANGES "A, left,1,1,2\n", "line 2: 5 cells under 4"},
        {RANGES "\"A,1,1,2\nB,1,1,2\n", "line 2: a quote"},
        {RANGES "A,1,1,2\n\xe4,1,1,2\n", "line 3: not UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(PLAN_FILE_CSV, cases[i][0], ERROR_INPUT, cases[i][1]);
}

static void a_hall_past_a_limit_is_refused(void **state G_GNUC_UNUSED)
{
    assert_refused(PLAN_FILE_CSV, RANGES "A,1,1,2000000000\n", ERROR_TOO_LARGE, "100000 seats");
    g_autofree char *long_label = g_strdup_printf("row,seat\nA,%0201d\n", 1);
    assert_refused(PLAN_FILE_CSV, long_label, ERROR_TOO_LARGE, "line 2");
    g_autofree char *many = halls_csv(PLAN_MAX_SECTIONS + 1, 1, 1);
    assert_refused(PLAN_FILE_CSV, many, ERROR_TOO_LARGE, "sections");
}

static void twins_are_imported_with_a_bounded_number_of_warnings(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *packed =
        read_text(PLAN_FILE_CSV, RANGES "A,1,1,100\nA,1,1,100\n", warnings, NULL);
    g_autoptr(Plan) plan = plan_unpack(packed, NULL);
    assert_int_equal(plan->seat_count, 200);
    assert_int_equal(warnings->len, 21);
    assert_string_equal(warnings->pdata[0], "line 3: an earlier seat is also A row 1 seat 1");
    assert_string_equal(warnings->pdata[20], "and 80 more");
}

static void one_name_in_several_spellings_is_one_section(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_read(PLAN_FILE_CSV, RANGES "Café,1,1,2\nCAFE\u0301.,1,3,4\n");
    assert_int_equal(plan->section_count, 1);
    assert_int_equal(plan->row_count, 1);
}

static void a_seat_number_that_a_spreadsheet_changed_is_pointed_out(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_free(read_text(PLAN_FILE_CSV, "row;seat\nA;7a\nA;1.001\nA;1E+3\nA;#REF!\n", warnings, NULL));
    assert_int_equal(warnings->len, 3);
    assert_true(g_str_has_prefix(warnings->pdata[0], "line 3: "));
}

static void control_characters_do_not_survive(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan =
        halls_read(PLAN_FILE_CSV, "zone,row,seat,category\n\"a\nb\",\x1b[m,1\a,\xc2\x9b\n");
    assert_string_equal(plan->sections[0].name, "a b");
    assert_string_equal(plan->rows[0].label, "?[m");
    assert_string_equal(plan->seats[0].number, "1?");
    assert_string_equal(plan->categories[0], "?");
}

static void sections_stand_where_their_names_say(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan =
        halls_read(PLAN_FILE_CSV, RANGES "Balcony,1,1,9\nStalls right,1,1,5\nStalls left,1,1,5\n"
                                         "Aitio 1 (vasen),0,1,2\nAitio 2 (oikea),0,3,4\n");
    const PlanSection *at = plan->sections;
    assert_int_equal(at[1].box.y, at[2].box.y);
    assert_true(at[2].box.x + at[2].box.width + 4 <= at[1].box.x);
    assert_int_equal(at[3].box.y, at[4].box.y);
    assert_true(plan->stage.y < at[1].box.y && at[1].box.y < at[3].box.y &&
                at[3].box.y < at[0].box.y);
}

static void halves_of_a_row_share_a_line_across_an_aisle(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_read(
        PLAN_FILE_CSV, RANGES "K,9 oikea,1,3\nK,9 vasen,4,6\nK,A10,1,3\nK,B10,4,6\nK,A11,1,2\n");
    for (int row = 0; row < 4; row += 2)
        assert_int_equal(first_seat(plan, row)->y, first_seat(plan, row + 1)->y);
    assert_true(first_seat(plan, 1)->x + 3 < first_seat(plan, 0)->x);
    assert_false(plan->seats[2].joined);
    assert_int_equal(first_seat(plan, 4)->x, first_seat(plan, 2)->x + 3);
}

static void rows_listed_from_the_back_face_the_stage(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_read(PLAN_FILE_CSV, RANGES "K,10,1,3\nK,9,1,3\n");
    assert_true(first_seat(plan, 1)->y < first_seat(plan, 0)->y);
}

static void a_stadium_has_the_shape_of_a_screen(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_plan(200, 20, 25);
    assert_int_equal(plan->seat_count, PLAN_MAX_SEATS);
    assert_in_range(plan->width, plan->height, 2 * plan->height);
}

static void one_deep_section_does_not_widen_the_hall(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_plan(1, 2000, 2);
    assert_in_range(plan->width, 2, 6);
}

static void neighbours_follow_from_distance_and_not_from_numbers(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = read_zones(
        "{'name':'A','position':null,'odd':1,'rows':[{'row_number':'1','row_label':'Reihe %s',"
        "'seat_label':'Stool %s','seats':[{'seat_number':'10','position':{'x':-6.9e-13}},"
        "{'seat_number':13,'category':null,'position':{'x':24.6}},"
        "{'seat_number':'15','position':{'x':50}},{'seat_number':'16','position':{'x':90}}]}]}");
    const PlanSeat *seats = plan->seats;
    assert_true(seats[0].joined && seats[1].joined && !seats[2].joined);
    assert_int_equal(seats[2].x, seats[0].x + 2);
    assert_int_equal(seats[3].x, seats[2].x + 2);
    g_autofree char *label = plan_describe(plan, &(int32_t){1}, 1);
    assert_string_equal(label, "A row 1 Stool 13");
}

static void rows_keep_their_direction(void **state G_GNUC_UNUSED)
{
    Row rows[] = {{200, 0, -25, 0, 5}, {0, 100, 0, 25, 5}, {200, 100, 17.7, 17.7, 5}};
    int steps[][2] = {{-1, 0}, {0, 1}, {1, 1}};
    g_autoptr(Plan) plan = read_rows("", rows, 3);
    for (int i = 0; i < 3; i++) {
        const PlanSeat *seats = first_seat(plan, i);
        assert_int_equal(seats[4].x - seats[0].x, 4 * steps[i][0]);
        assert_int_equal(seats[4].y - seats[0].y, 4 * steps[i][1]);
        assert_true(seats[3].joined);
    }
}

static void zones_on_one_spot_are_moved_apart(void **state G_GNUC_UNUSED)
{
    Row rows[] = {{0, 0, 25, 0, 5}, {0, 25, 25, 0, 5}};
    g_autoptr(GString) zones = g_string_new(NULL);
    append_zone(zones, "", rows, 2);
    append_zone(zones, "", rows, 2);
    g_autoptr(Plan) plan = read_zones(zones->str);
    assert_true(plan->sections[1].box.y > plan->sections[0].box.y + 2);
    assert_int_equal(plan->sections[1].box.height, 2);
}

static void a_hall_drawn_with_its_stage_below_is_turned_round(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan =
        read_rows(STAGE_AT(100), (Row[]){{0, 0, 25, 0, 5}, {0, 25, 25, 0, 5}}, 2);
    assert_string_equal(plan->stage_label, "Bühne");
    assert_true(plan->stage.y < first_seat(plan, 1)->y);
    assert_true(first_seat(plan, 1)->y < first_seat(plan, 0)->y);
}

static void an_empty_area_in_the_middle_is_the_pitch(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = read_rows(
        "{'position':{'x':0,'y':75},'rectangle':{'width':200,'height':150}}",
        (Row[]){{0, 0, 25, 0, 9}, {0, 25, 25, 0, 9}, {0, 275, 25, 0, 9}, {0, 300, 25, 0, 9}}, 4);
    assert_string_equal(plan->stage_label, "PITCH");
    assert_in_range(plan->stage.y, first_seat(plan, 1)->y, first_seat(plan, 2)->y);
}

static void any_drawing_gives_every_seat_a_place_in_a_small_grid(void **state G_GNUC_UNUSED)
{
    const double spreads[] = {0, 100, 1000, 1e7, 1e300};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) zones = g_string_new(NULL);
        double spread = spreads[round % 5];
        size_t seats = 0;
        for (int zone = 0; zone <= round % 7; zone++) {
            Row rows[4];
            for (int i = 0; i < 4; i++) {
                double angle = g_rand_double(random) * 7, step = round % 11 ? 25 : spread;
                rows[i] = (Row){g_rand_double_range(random, -spread, spread),
                                g_rand_double_range(random, -spread, spread), step * cos(angle),
                                step * sin(angle), g_rand_int_range(random, 1, 9)};
                seats += (size_t)rows[i].count;
            }
            append_zone(zones, round % 2 ? STAGE_AT(0) : "", rows, 4);
        }
        g_autoptr(Plan) plan = read_zones(zones->str);
        assert_int_equal(plan->seat_count, seats);
        assert_true(plan->width * plan->height <= 250000);
    }
}

static void a_faulty_pretix_plan_is_refused_with_place_and_cause(void **state G_GNUC_UNUSED)
{
    const char *cases[][2] = {
        {"{\n'zones'", "line 2: not JSON"},
        {"[]", "no list \"zones\""},
        {"{'zones':[{'rows':[{'seats':[]}]}]}", "no seats"},
        {"{'zones':[{},{'rows':3}]}", "zone 2: \"rows\" is not a list"},
        {"{'zones':[{'rows':[{'seats':[{}]}]}]}", "zone 1, row 1, seat 1: \"seat_number\""},
        {"{'zones':[{'rows':[{'position':{'x':'1'}}]}]}", "zone 1, row 1: \"position\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = json(cases[i][0]);
        assert_refused(PLAN_FILE_PRETIX, text, ERROR_INPUT, cases[i][1]);
    }
}

static void a_damaged_file_gives_a_sound_plan_or_a_message(void **state G_GNUC_UNUSED)
{
    g_autofree char *csv = halls_csv(2, 2, 3);
    g_autofree char *pretix = halls_pretix(2, 2, 3);
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 4000; round++) {
        g_autofree char *text = halls_damage(round % 2 ? csv : pretix, random);
        g_autoptr(GError) error = NULL;
        g_autofree char *packed =
            read_text(round % 2 ? PLAN_FILE_CSV : PLAN_FILE_PRETIX, text, NULL, &error);
        g_autoptr(Plan) plan = packed ? plan_unpack(packed, NULL) : NULL;
        assert_true(plan || (error && g_utf8_validate(error->message, -1, NULL)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csv_as_people_save_it_reads_like_a_clean_one),
        cmocka_unit_test(a_faulty_csv_is_refused_with_line_and_cause),
        cmocka_unit_test(a_hall_past_a_limit_is_refused),
        cmocka_unit_test(twins_are_imported_with_a_bounded_number_of_warnings),
        cmocka_unit_test(one_name_in_several_spellings_is_one_section),
        cmocka_unit_test(a_seat_number_that_a_spreadsheet_changed_is_pointed_out),
        cmocka_unit_test(control_characters_do_not_survive),
        cmocka_unit_test(sections_stand_where_their_names_say),
        cmocka_unit_test(halves_of_a_row_share_a_line_across_an_aisle),
        cmocka_unit_test(rows_listed_from_the_back_face_the_stage),
        cmocka_unit_test(a_stadium_has_the_shape_of_a_screen),
        cmocka_unit_test(one_deep_section_does_not_widen_the_hall),
        cmocka_unit_test(neighbours_follow_from_distance_and_not_from_numbers),
        cmocka_unit_test(rows_keep_their_direction),
        cmocka_unit_test(zones_on_one_spot_are_moved_apart),
        cmocka_unit_test(a_hall_drawn_with_its_stage_below_is_turned_round),
        cmocka_unit_test(an_empty_area_in_the_middle_is_the_pitch),
        cmocka_unit_test(any_drawing_gives_every_seat_a_place_in_a_small_grid),
        cmocka_unit_test(a_faulty_pretix_plan_is_refused_with_place_and_cause),
        cmocka_unit_test(a_damaged_file_gives_a_sound_plan_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
