#include "tickets/best.h"
#include "tests/support/halls.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

enum { NOW = 1000 };

/* A sign for each seat: '.' is open, 'x' is taken, 'o' is open and must be picked. */
static void assert_picks(int rows, const char *signs)
{
    size_t size = strlen(signs), count = 0;
    g_autoptr(Plan) plan = halls_plan(1, rows, (int)size / rows);
    g_autofree Time *free_at = g_new(Time, size);
    g_autofree int32_t *seats = g_new(int32_t, size);
    g_autofree char *result = g_strdelimit(g_strdup(signs), "o", '.');
    for (size_t i = 0; i < size; i++) {
        free_at[i] = signs[i] == 'x' ? NOW + 1 : NOW;
        count += signs[i] == 'o';
    }
    assert_true(best_pick(plan, free_at, NOW, count, seats));
    for (size_t i = 0; i < count; i++)
        result[seats[i]] = 'o';
    assert_string_equal(result, signs);
}

static void the_first_party_sits_in_the_middle_a_third_back(void **state G_GNUC_UNUSED)
{
    assert_picks(3, "......"
                    "..oo.."
                    "......");
}

static void a_party_stays_together_rather_than_sit_better(void **state G_GNUC_UNUSED)
{
    assert_picks(3, "xxxxxxxx"
                    "xx..x.xx"
                    "oooxxxxx");
}

static void a_single_seat_is_not_left_when_that_can_be_helped(void **state G_GNUC_UNUSED)
{
    assert_picks(1, "ooxx...xxxx");
}

static void the_last_seats_are_sold_even_if_one_is_left(void **state G_GNUC_UNUSED)
{
    assert_picks(1, "xxoo.xx");
}

static void a_split_party_gets_the_closest_pieces(void **state G_GNUC_UNUSED)
{
    assert_picks(3, "xxxxxxxxxxxxxxoo"
                    "xxxxxxx..xxxxxoo"
                    "..xxxxxxxxxxxxxx");
}

static size_t count_pieces(const Plan *plan, const int32_t *seats, size_t count)
{
    size_t pieces = 1;
    for (size_t i = 1; i < count; i++)
        pieces += seats[i] != seats[i - 1] + 1 || !plan->seats[seats[i - 1]].joined;
    return pieces;
}

/* 0 when too few seats are open. */
static size_t fewest_pieces(const Plan *plan, const Time *free_at, size_t count)
{
    g_autofree size_t *stretches = g_new0(size_t, plan->seat_count + 1);
    for (size_t i = 0, length = 0; i < plan->seat_count; i++) {
        length += free_at[i] <= NOW;
        if (free_at[i] > NOW || !plan->seats[i].joined) {
            stretches[length]++;
            length = 0;
        }
    }
    size_t pieces = 0, seated = 0;
    for (size_t length = plan->seat_count; length > 0; length--)
        for (; stretches[length] > 0 && seated < count; stretches[length]--, pieces++)
            seated += length;
    return seated >= count ? pieces : 0;
}

static void assert_open_and_ascending(const Time *free_at, const int32_t *seats, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_true(free_at[seats[i]] <= NOW && (i == 0 || seats[i] > seats[i - 1]));
}

static Time *random_fill(const Plan *plan, GRand *random)
{
    Time *free_at = g_new(Time, plan->seat_count);
    double share = g_rand_double(random);
    for (size_t i = 0; i < plan->seat_count; i++)
        free_at[i] = g_rand_double(random) < share ? TIME_MAX : 0;
    return free_at;
}

static void any_party_that_fits_is_seated_in_the_fewest_pieces(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(Plan) small = halls_plan(2, 4, 9);
    g_autoptr(Plan) large = halls_plan(12, 15, 14);
    for (int round = 0; round < 2000; round++) {
        const Plan *plan = round % 4 ? small : large;
        g_autofree Time *free_at = random_fill(plan, random);
        size_t count = (size_t)g_rand_int_range(random, 1, round % 3 ? 12 : (int)plan->seat_count);
        g_autofree int32_t *seats = g_new(int32_t, count);
        g_autofree int32_t *again = g_new(int32_t, count);
        size_t pieces = fewest_pieces(plan, free_at, count);
        assert_int_equal(best_pick(plan, free_at, NOW, count, seats), pieces > 0);
        if (!pieces)
            continue;
        assert_open_and_ascending(free_at, seats, count);
        assert_int_equal(count_pieces(plan, seats, count), pieces);
        assert_true(best_pick(plan, free_at, NOW, count, again));
        assert_memory_equal(seats, again, count * sizeof *seats);
    }
}

static void pairs_fill_a_hall_without_being_parted(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_plan(2, 10, 20);
    g_autofree Time *free_at = g_new0(Time, plan->seat_count);
    int32_t pair[2];
    for (size_t sold = 0; sold < plan->seat_count; sold += 2) {
        assert_true(best_pick(plan, free_at, NOW, 2, pair));
        assert_int_equal(count_pieces(plan, pair, 2), 1);
        free_at[pair[0]] = free_at[pair[1]] = TIME_MAX;
    }
    assert_false(best_pick(plan, free_at, NOW, 1, pair));
}

static void spare_blocks_are_neighbours_and_leave_the_best_seats(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_plan(1, 12, 20);
    g_autofree Time *free_at = g_new0(Time, plan->seat_count);
    int32_t best[4], block[8];
    assert_true(best_pick(plan, free_at, NOW, 4, best));
    assert_int_equal(best_spare(plan, free_at, NOW, 0, block), 0);
    assert_int_equal(best_spare(plan, free_at, NOW, 8, block), 8);
    size_t given = 0;
    for (size_t count; (count = best_spare(plan, free_at, NOW, 8, block)) > 0; given += count) {
        assert_open_and_ascending(free_at, block, count);
        assert_int_equal(count_pieces(plan, block, count), 1);
        for (size_t i = 0; i < count; i++)
            free_at[block[i]] = TIME_MAX;
    }
    assert_open_and_ascending(free_at, best, 4);
    assert_in_range(given, plan->seat_count * 2 / 3, plan->seat_count * 3 / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_party_sits_in_the_middle_a_third_back),
        cmocka_unit_test(a_party_stays_together_rather_than_sit_better),
        cmocka_unit_test(a_single_seat_is_not_left_when_that_can_be_helped),
        cmocka_unit_test(the_last_seats_are_sold_even_if_one_is_left),
        cmocka_unit_test(a_split_party_gets_the_closest_pieces),
        cmocka_unit_test(any_party_that_fits_is_seated_in_the_fewest_pieces),
        cmocka_unit_test(pairs_fill_a_hall_without_being_parted),
        cmocka_unit_test(spare_blocks_are_neighbours_and_leave_the_best_seats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
