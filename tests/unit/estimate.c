#include "waitlist/estimate.h"
#include "tests/support/evening.h"
#include "tests/support/rig_test.h"
#include "waitlist/dining.h"
#include "waitlist/guests.h"
#include "waitlist/party.h"
#include "waitlist/settings.h"

#define assert_same(a, b) assert_memory_equal(&(a), &(b), sizeof(Estimate))

static const char *made(Answer answer)
{
    assert_accepted(answer);
    return rig_text(answer, "id");
}

static const char *add_table(int capacity, const char *more)
{
    return made(rig_call(&dining_create, "{'name':'T','capacity':%d%s}", capacity, more));
}

static const char *join(int size)
{
    return made(rig_call(&party_join, "{'name':'Kim','size':%d}", size));
}

static const char *sit(const char *table, int size)
{
    return made(rig_call(&party_join, "{'name':'Kim','size':%d,'table':'%s'}", size, table));
}

static void step(const MutationType *type, const char *party)
{
    assert_accepted(rig_call(type, "{'party':'%s'}", party));
}

static void turn(const MutationType *type, const char *table)
{
    assert_accepted(rig_call(type, "{'table':'%s'}", table));
}

static const char *dine(const char *table, int size, int minutes)
{
    const char *party = sit(table, size);
    rig.now += MINUTES(minutes);
    turn(&dining_free, table);
    return party;
}

static Estimate newcomer(int size, const char *wish)
{
    Estimate estimate = estimate_newcomer(rig_begin(ACTOR_OWNER), size, wish);
    rig_end(rig.server);
    return estimate;
}

static Guests expected(void)
{
    Guests guests = guests_expect(rig_begin(ACTOR_OWNER));
    rig_end(rig.server);
    return guests;
}

static int usual_stay(int size)
{
    Guests guests = expected();
    return (int)(guests_usual_stay(&guests, size) + 0.5F);
}

static void assert_learnt_nothing(void)
{
    Habits habits = habit_read(rig_begin(ACTOR_OWNER)), none = {0};
    rig_end(rig.server);
    assert_memory_equal(&habits, &none, sizeof none);
}

/* Past the rules, and only until the batch ends. */
static Txn *begin_with_crowd(guint tables, guint parties)
{
    Txn *txn = rig_begin(ACTOR_OWNER);
    const Floor *floor = floor_get(txn);
    for (guint i = 0; floor->tables->len < tables; i++) {
        DiningTable table = {
            .row.id = store_new_id(rig.server), .capacity = i % 2 ? 2 : 4, .state = DINING_FREE};
        txn_put(txn, &dining_table, txn_edit(txn, &dining_table, &table));
    }
    for (guint i = 0; i < parties; i++) {
        Party party = {.row.id = store_new_id(rig.server),
                       .size = i % 2 ? 2 : 4,
                       .rank = i,
                       .joined_at = rig.now};
        txn_put(txn, &party_table, txn_edit(txn, &party_table, &party));
    }
    return txn;
}

static void a_site_with_no_tables_quotes_by_the_gap(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_call(&settings_change, "{'gap_minutes':7}"));
    join(2);
    join(9);
    assert_string_equal(estimate_text(newcomer(2, NULL), rig.pool), "15-30 min");
    assert_int_equal(newcomer(2, NULL).minutes, 21);
}

static void a_free_table_means_no_wait_and_padding_only_lengthens_one(void **state G_GNUC_UNUSED)
{
    add_table(2, "");
    sit(add_table(4, ""), 4);
    Estimate plain = newcomer(4, NULL);
    assert_accepted(rig_call(&settings_change, "{'pad_minutes':10}"));
    assert_int_equal(newcomer(2, NULL).high, 0);
    assert_int_equal(newcomer(4, NULL).minutes, plain.minutes + 10);
    assert_int_equal(newcomer(4, NULL).low, plain.low + 10);
}

static void a_party_that_no_table_fits_has_no_estimate_and_delays_none(void **state G_GNUC_UNUSED)
{
    add_table(4, "");
    turn(&dining_block, add_table(6, ""));
    assert_int_equal(newcomer(5, NULL).minutes, INT_NONE);
    join(5);
    assert_int_equal(newcomer(4, NULL).minutes, 0);
}

static void the_wait_falls_as_a_table_sits_but_never_to_nothing(void **state G_GNUC_UNUSED)
{
    sit(add_table(2, ""), 2);
    Estimate fresh = newcomer(2, NULL);
    assert_in_range(fresh.minutes, 58, 68);
    assert_true(fresh.low < fresh.minutes && fresh.minutes < fresh.high);
    assert_true(fresh.low % 5 == 0 && fresh.high % 5 == 0);
    rig.now += MINUTES(40);
    assert_in_range(newcomer(2, NULL).minutes, 20, 40);
    rig.now += MINUTES(80);
    assert_in_range(newcomer(2, NULL).minutes, 8, 40);
}

static void a_paged_party_waits_no_more_and_keeps_its_table(void **state G_GNUC_UNUSED)
{
    add_table(2, "");
    const char *party = join(2);
    step(&party_page, party);
    assert_field(rig_call(&party_page_again, "{'party':'%s'}", party), "estimate_high", "0");
    assert_in_range(newcomer(2, NULL).minutes, 58, 70);
}

static void only_tables_that_suit_a_party_count(void **state G_GNUC_UNUSED)
{
    add_table(4, ",'joins':'a'");
    const char *outside = add_table(4, ",'joins':'a','section':'terrace'");
    assert_int_equal(newcomer(7, NULL).minutes, 0);
    sit(outside, 2);
    assert_int_equal(newcomer(2, NULL).minutes, 0);
    assert_int_equal(newcomer(2, "by the moon").minutes, 0);
    assert_in_range(newcomer(2, "Terrace").minutes, 58, 68);
    assert_in_range(newcomer(7, NULL).minutes, 58, 68);
}

static void a_party_gets_the_same_numbers_however_they_are_asked_for(void **state G_GNUC_UNUSED)
{
    enum { PARTIES = 12 };
    for (int capacity = 2; capacity <= 6; capacity++, rig.now += MINUTES(9))
        sit(add_table(capacity, ""), capacity);
    Estimate quotes[PARTIES];
    for (int i = 0; i < PARTIES; i++) {
        quotes[i] = newcomer(1 + i % 6, NULL);
        join(1 + i % 6);
    }
    Txn *txn = rig_begin(ACTOR_OWNER);
    const Estimate *all = estimate_queue(txn, PARTIES);
    for (guint i = 0; i < PARTIES; i++) {
        Estimate alone = estimate_party(txn, FLOOR_PARTY(floor_get(txn), i));
        assert_same(all[i], quotes[i]);
        assert_same(alone, quotes[i]);
    }
    rig_end(rig.server);
}

static void an_estimate_drifts_with_the_clock_and_does_not_jump(void **state G_GNUC_UNUSED)
{
    for (int i = 0; i < 4; i++, rig.now += MINUTES(7))
        sit(add_table(2, ""), 2);
    for (int i = 0; i < 5; i++)
        join(2);
    for (int i = 0; i < 100; i++) {
        int64_t before = newcomer(2, NULL).minutes;
        rig.now += SECONDS(20);
        assert_in_range(newcomer(2, NULL).minutes, before - 1, before + 1);
    }
}

static void the_longest_list_is_quoted_in_order_and_at_the_floors_pace(void **state G_GNUC_UNUSED)
{
    static const guint floors[] = {20, FLOOR_MAX_TABLES};
    for (size_t at = 0; at < G_N_ELEMENTS(floors); at++) {
        guint tables = floors[at], last = FLOOR_MAX_QUEUE - 1;
        Txn *txn = begin_with_crowd(tables, FLOOR_MAX_QUEUE);
        const Estimate *all = estimate_queue(txn, FLOOR_MAX_QUEUE);
        for (guint i = 2; i <= last; i++)
            assert_true(all[i].minutes >= all[i - 2].minutes && all[i].low <= all[i].minutes &&
                        all[i].minutes <= all[i].high);
        assert_int_equal(all[tables / 2].minutes, 0);
        guint rounds = last / tables;
        assert_in_range(all[last].minutes, rounds * 60, rounds * 90);
        Estimate alone = estimate_party(txn, FLOOR_PARTY(floor_get(txn), last));
        assert_same(alone, all[last]);
        rig_end(rig.server);
    }
}

static void stays_start_from_the_settings_and_sizes_learn_together(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_call(&settings_change, "{'stay_minutes':80,'stay_extra_minutes':10}"));
    assert_int_equal(usual_stay(2), 80);
    assert_int_equal(usual_stay(4), 100);
    const char *table = add_table(4, "");
    for (int i = 0; i < 12; i++)
        dine(table, 2, 40);
    assert_in_range(usual_stay(2), 40, 43);
    assert_in_range(usual_stay(4), 50, 60);
    for (int i = 0; i < 12; i++)
        dine(table, 4, 80);
    assert_in_range(usual_stay(4), 68, 80);
}

static void the_first_stays_to_end_are_not_taken_for_the_usual(void **state G_GNUC_UNUSED)
{
    for (int i = 0; i < 10; i++)
        sit(add_table(2, ""), 2);
    dine(add_table(2, ""), 2, 40);
    assert_in_range(usual_stay(2), 55, 70);
    rig.now += MINUTES(50);
    assert_in_range(usual_stay(2), 90, 130);
}

static void walk_aways_and_no_shows_are_learnt(void **state G_GNUC_UNUSED)
{
    const char *table = add_table(2, "");
    for (int i = 0; i < 6; i++) {
        const char *party = join(2);
        step(&party_page, party);
        rig.now += MINUTES(4);
        step(i % 2 ? &party_seat : &party_no_show, party);
        turn(&dining_free, table);
    }
    assert_float_equal(expected().no_show_share, 0.4, 0.1);
    assert_float_equal(expected().arrival, 3, 1);
    for (int i = 0; i < 10; i++) {
        const char *party = join(9);
        rig.now += MINUTES(10);
        step(&party_leave, party);
    }
    sit(table, 2);
    for (int i = 0; i < 3; i++)
        join(2);
    assert_in_range(newcomer(2, NULL).minutes, 58, 110);
}

static void undoing_a_step_takes_back_what_it_taught(void **state G_GNUC_UNUSED)
{
    const char *table = add_table(2, "");
    dine(table, 2, 50);
    int before = usual_stay(2);
    const char *party = dine(table, 2, 15);
    assert_true(usual_stay(2) < before - 10);
    step(&party_undo, party);
    step(&party_undo, party);
    assert_int_equal(usual_stay(2), before);

    party = join(9);
    rig.now += MINUTES(20);
    step(&party_leave, party);
    assert_true(expected().leaving[1] > 0);
    step(&party_undo, party);
    assert_true(expected().leaving[1] == 0);
}

static void cancelled_and_expired_parties_teach_nothing(void **state G_GNUC_UNUSED)
{
    sit(add_table(2, ""), 2);
    join(2);
    const char *slip = join(2);
    rig.now += MINUTES(20);
    step(&party_undo, slip);
    rig.now += DAYS(1);
    assert_learnt_nothing();
    assert_int_equal(usual_stay(2), 60);
    rig_fire_deadlines(10);
    assert_int_equal(newcomer(2, NULL).minutes, 0);
    assert_learnt_nothing();
}

static void quotes_beat_the_textbook_formula_and_ranges_mostly_hold(void **state G_GNUC_UNUSED)
{
    static const Restaurant restaurant = {
        .tables = {{.count = 6, .capacity = 2}, {.count = 5, .capacity = 4}},
        .sizes = {0.05, 0.5, 0.2, 0.25},
        .shape = STAYS_GAMMA,
        .stay = 50,
        .stay_extra = 5,
        .lingering = 0.1,
        .rush = 2,
        .patience = 70,
        .no_shows = 0.05,
        .cleaning = 4};
    EveningScore score = {0};
    evening_furnish(&restaurant);
    for (guint32 seed = 1; seed <= 3; seed++)
        evening_run(&restaurant, seed, &score);
    assert_true(score.parties > 50);
    assert_in_range(100 * score.error / score.textbook_error, 20, 70);
    assert_in_range(100 * score.within_range / score.parties, 70, 97);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_site_with_no_tables_quotes_by_the_gap),
        RIG_TEST(a_free_table_means_no_wait_and_padding_only_lengthens_one),
        RIG_TEST(a_party_that_no_table_fits_has_no_estimate_and_delays_none),
        RIG_TEST(the_wait_falls_as_a_table_sits_but_never_to_nothing),
        RIG_TEST(a_paged_party_waits_no_more_and_keeps_its_table),
        RIG_TEST(only_tables_that_suit_a_party_count),
        RIG_TEST(a_party_gets_the_same_numbers_however_they_are_asked_for),
        RIG_TEST(an_estimate_drifts_with_the_clock_and_does_not_jump),
        RIG_TEST(the_longest_list_is_quoted_in_order_and_at_the_floors_pace),
        RIG_TEST(stays_start_from_the_settings_and_sizes_learn_together),
        RIG_TEST(the_first_stays_to_end_are_not_taken_for_the_usual),
        RIG_TEST(walk_aways_and_no_shows_are_learnt),
        RIG_TEST(undoing_a_step_takes_back_what_it_taught),
        RIG_TEST(cancelled_and_expired_parties_teach_nothing),
        RIG_TEST(quotes_beat_the_textbook_formula_and_ranges_mostly_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
