#include "base/error.h"
#include "tests/support/halls.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static const char theatre[] = "section,row,start,end\n"
                              "Stalls,F,1,10\nStalls,G,1,10\n"
                              "Balcony,1,1,14\nBalcony,2,1,14\nBalcony,11,1,14\n"
                              "Élysée,F,1,10\nÉlysée,9 vasen,1,4\nÉlysée,B3,95,99\n";

static void assert_described(const Plan *plan, const int32_t *seats, size_t count,
                             const char *expected)
{
    g_autofree char *text = plan_describe(plan, seats, count);
    assert_string_equal(text, expected);
}

static void assert_found(const Plan *plan, const char *typed, const char *expected)
{
    int32_t seat = plan_find(plan, typed, -1);
    assert_true(seat >= 0);
    assert_described(plan, &seat, 1, expected);
}

static void seats_are_described_as_a_clerk_says_them(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_read(PLAN_FILE_CSV, theatre);
    assert_described(plan, (int32_t[]){12, 7, 6}, 3, "Stalls row F seats 7-8, row G seat 3");
    assert_described(plan, (int32_t[]){0, 2, 20}, 3,
                     "Stalls row F seats 1, 3, Balcony row 1 seat 1");
    assert_described(plan, NULL, 0, "");
}

static void a_long_list_is_cut_short(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_plan(1, 1, 40);
    assert_described(plan, (int32_t[]){0, 2, 4, 6, 8, 10, 12, 14}, 8,
                     "Block 1 row 1 seats 1, 3, 5, 7, 9, 11 and 2 more");
}

static void a_range_never_implies_a_missing_number(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_read(PLAN_FILE_CSV, "row,seat\nA,10\nA,11\nA,13\nB,2-1\nB,2-2\n");
    assert_described(plan, (int32_t[]){0, 1, 2, 3, 4}, 5,
                     "row A seats 10-11, 13, row B seats 2-1 to 2-2");
}

static void a_seat_is_found_however_it_is_typed(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_read(PLAN_FILE_CSV, theatre);
    assert_found(plan, "F7", "Stalls row F seat 7");
    assert_found(plan, " f 07", "Stalls row F seat 7");
    assert_found(plan, "balcony 2 14", "Balcony row 2 seat 14");
    assert_found(plan, "bal 11 2", "Balcony row 11 seat 2");
    assert_found(plan, "1 12", "Balcony row 1 seat 12");
    assert_found(plan, "elysee f7", "Élysée row F seat 7");
    assert_found(plan, "9 vasen 3", "Élysée row 9 vasen seat 3");
    assert_found(plan, "b3 97", "Élysée row B3 seat 97");
    assert_found(plan, "98", "Élysée row B3 seat 98");
    const char *nowhere[] = {"", "  ", "F11", "Z1", "pit F7", "\xff"};
    for (size_t i = 0; i < G_N_ELEMENTS(nowhere); i++)
        assert_int_equal(plan_find(plan, nowhere[i], -1), -1);
}

static void asking_again_visits_every_match(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_read(PLAN_FILE_CSV, theatre);
    assert_int_equal(plan_find(plan, "F7", 6), 68);
    assert_int_equal(plan_find(plan, "F7", 68), 6);
    assert_int_equal(plan_find(plan, "G1", 10), 10);
}

static void every_seat_is_found_by_its_description(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_plan(12, 12, 12);
    for (int32_t seat = 0; seat < (int32_t)plan->seat_count; seat += 7) {
        g_autofree char *text = plan_describe(plan, &seat, 1);
        assert_int_equal(plan_find(plan, text, -1), seat);
    }
}

static void packing_keeps_every_kind_of_number(void **state G_GNUC_UNUSED)
{
    const char *numbers[] = {"0",  "00",          "007",         "008",   "09", "10",
                             "7a", "W",           "13-9",        "13-10", "5",  "3",
                             "1",  "12345678901", "12345678902", "ä1"};
    g_autoptr(GString) csv = g_string_new("row,seat\n");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_string_append_printf(csv, "A,%s\n", numbers[i]);
    g_autoptr(Plan) plan = halls_read(PLAN_FILE_CSV, csv->str);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        assert_string_equal(plan->seats[i].number, numbers[i]);
        assert_int_equal(plan->seats[i].joined, i + 1 < G_N_ELEMENTS(numbers));
    }
}

static Plan *unpack_rows(const char *rows, GError **error)
{
    g_autofree char *packed = g_strdup_printf(
        "{\"stage\":[0,0,2,1,\"\"],\"categories\":[\"\"],\"sections\":[\"\"],\"rows\":[%s]}", rows);
    return plan_unpack(g_strdelimit(packed, "'", '"'), error);
}

static void an_unsound_packed_plan_is_refused(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) sound = unpack_rows("[0,'A',[2,0,2,'',1]]", NULL);
    assert_non_null(sound);
    const char *unsound[] = {
        "",
        "[",
        "[0,'A']",
        "[1,'A',[2,0,2,'',1]]",
        "[0,'\\u001b',[2,0,2,'',1]]",
        "[0,'A',[100001,0,2,'',1]]",
        "[0,'A',[2,0,0,'',1]]",
        "[0,'A',[2,0,2,'',1,1]]",
        "[0,'A',[2,0,2,'',1,0,0,0]]",
        "[0,'A',[2,0,2,'',1,0,-1]]",
        "[0,'A',[2,0,2,'',0,0,1,0,-1]]",
        "[0,'A',[2,0,2,'',1,0,1,0,1,1]]",
        "[0,'A',[1,99999,99999,'',1]]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(unsound); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(unpack_rows(unsound[i], &error));
        assert_true(g_error_matches(error, USHER_ERROR, ERROR_INPUT));
    }
}

static void a_damaged_packed_plan_is_refused_or_usable(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) original = halls_read(PLAN_FILE_CSV, theatre);
    g_autofree char *packed = plan_pack(original);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 3000; round++) {
        g_autofree char *damaged = halls_damage(packed, random);
        g_autoptr(Plan) plan = plan_unpack(damaged, NULL);
        if (plan)
            g_free(plan_describe(plan, &(int32_t){(int32_t)plan->seat_count - 1}, 1));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seats_are_described_as_a_clerk_says_them),
        cmocka_unit_test(a_long_list_is_cut_short),
        cmocka_unit_test(a_range_never_implies_a_missing_number),
        cmocka_unit_test(a_seat_is_found_however_it_is_typed),
        cmocka_unit_test(asking_again_visits_every_match),
        cmocka_unit_test(every_seat_is_found_by_its_description),
        cmocka_unit_test(packing_keeps_every_kind_of_number),
        cmocka_unit_test(an_unsound_packed_plan_is_refused),
        cmocka_unit_test(a_damaged_packed_plan_is_refused_or_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
