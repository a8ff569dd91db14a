/* A waiting room's rules, and what its visitors are told. */
#include "room/onsale.h"
#include "room/shuffle.h"
#include "room/spot.h"
#include "server/crowd/joiners.h"
#include "site/guest.h"
#include "tests/support/rig_test.h"
#include "tickets/cancel.h"

#include <inttypes.h>

static const char *time_text(Time time)
{
    char *text = POOL_NEW(rig.pool, char, TIME_TEXT_SIZE);
    clock_format(time, text);
    return text;
}

static void set_room(const char *show, Time opens_at, int rate)
{
    assert_accepted(rig_call(&room_set, "{'id':'%s','opens_at':'%s','admit_per_second':%d}", show,
                             time_text(opens_at), rate));
}

static const char *show_with_room(int capacity, Time opens_at, int rate)
{
    const char *show = rig_show(capacity);
    set_room(show, opens_at, rate);
    return show;
}

static Answer try_advance(const char *show, int joins)
{
    return rig_call(&line_advance, "{'show':'%s','joins':%d}", show, joins);
}

static const Outlook *advance(const char *show, Time later, int joins)
{
    rig.now += later;
    Answer answer = try_advance(show, joins);
    assert_accepted(answer);
    return json_read_text(&outlook_shape, answer.verdict.body, JSON_LENIENT, rig.pool, NULL);
}

static Spot spot_of(const Outlook *outlook, int64_t number)
{
    Id request = id_of_text(ID_NONE, pool_printf(rig.pool, "%" PRId64, number));
    return (Spot){RIG_SITE, outlook->line.row.id, number,
                  spot_pass_for(&rig.key, RIG_SITE, outlook->line.row.id, request)};
}

static Turn turn_of(const Outlook *outlook, int64_t number)
{
    return spot_turn(&rig.key, spot_of(outlook, number), outlook, rig.now, rig.pool);
}

static Id seed_of(int n)
{
    return id_of_text(ID_NONE, pool_printf(rig.pool, "seed %d", n));
}

static void a_shuffle_gives_each_place_to_exactly_one(void **state G_GNUC_UNUSED)
{
    static const int counts[] = {1, 2, 3, 63, 64, 65, 255, 256, 257, 1000, 70001};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree bool *taken = g_new0(bool, (size_t)counts[i]);
        Id seed = seed_of(counts[i]);
        for (int index = 0; index < counts[i]; index++) {
            int64_t place = shuffle(seed, counts[i], index);
            assert_in_range(place, 0, counts[i] - 1);
            assert_false(taken[place]);
            taken[place] = true;
        }
    }
}

static void every_order_of_four_is_about_as_likely(void **state G_GNUC_UNUSED)
{
    enum { ORDERS = 24, EACH = 400, SLACK = 80 }; /* four standard deviations */
    int seen[256] = {0}, orders = 0;
    for (int n = 0; n < ORDERS * EACH; n++) {
        Id seed = seed_of(n);
        int64_t order = 0;
        for (int index = 0; index < 4; index++)
            order = order * 4 + shuffle(seed, 4, index);
        orders += !seen[order]++;
    }
    assert_int_equal(orders, ORDERS);
    for (size_t i = 0; i < G_N_ELEMENTS(seen); i++)
        if (seen[i])
            assert_in_range(seen[i], EACH - SLACK, EACH + SLACK);
}

static void the_early_are_drawn_at_the_sale_and_the_late_follow_in_order(void **state G_GNUC_UNUSED)
{
    const char *show = show_with_room(10, rig.now + HOURS(1), 1);
    const Outlook *before = advance(show, HOURS(1) - 1, 1000);
    assert_int_equal(before->line.draws.count, 0);
    assert_int_equal(turn_of(before, 0).state, TURN_EARLY);
    assert_true(turn_of(before, 0).position == INT_NONE);

    const Outlook *after = advance(show, 1, 3);
    int64_t first_tenth = 0;
    for (int number = 0; number < 100; number++)
        first_tenth += turn_of(after, number).position;
    assert_in_range(first_tenth / 100, 400, 600);
    for (int number = 1000; number < 1003; number++)
        assert_int_equal(turn_of(after, number).position, number + 1);
}

static void an_idle_room_admits_a_seconds_worth_at_once_and_no_more(void **state G_GNUC_UNUSED)
{
    const char *show = show_with_room(10, rig.now, 50);
    assert_int_equal(advance(show, HOURS(2), 1000)->line.admitted, 51);
    assert_int_equal(advance(show, 0, 0)->line.admitted, 51);
    const Outlook *outlook = advance(show, 500, 0);
    assert_int_equal(outlook->line.admitted, 76);
    assert_int_equal(turn_of(outlook, 175).position, 100);
    assert_int_equal(turn_of(outlook, 175).estimate_seconds, 2);
}

static void the_rate_is_met_however_often_the_line_is_advanced(void **state G_GNUC_UNUSED)
{
    static const int rates[] = {1, 3, 700};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        Time start = rig.now;
        const char *show = show_with_room(10, start, rates[i]);
        const Outlook *outlook = advance(show, 0, 100000);
        while (rig.now < start + SECONDS(20))
            outlook = advance(show, g_rand_int_range(rig.random, 1, 1000), 0);
        int64_t due = (rig.now - start) * rates[i] / 1000;
        assert_in_range(outlook->line.admitted, due - 1, due);
    }
}

static void admissions_wait_while_the_last_seats_are_held(void **state G_GNUC_UNUSED)
{
    const char *show = show_with_room(2, rig.now, 10);
    rig_hold(show, "'quantity':2");
    const Outlook *outlook = advance(show, SECONDS(5), 100);
    assert_int_equal(outlook->line.admitted, 0);
    assert_int_equal(turn_of(outlook, 0).state, TURN_HELD);
    assert_int_equal(turn_of(outlook, 0).position, 1);

    assert_int_equal(advance(show, HOURS(1), 0)->line.admitted, 11);
    assert_accepted(rig_sell(show, "'quantity':2"));
    outlook = advance(show, SECONDS(1), 0);
    assert_int_equal(outlook->line.admitted, 11);
    assert_int_equal(turn_of(outlook, 0).state, TURN_SOLD_OUT);
    assert_int_equal(turn_of(outlook, 99).state, TURN_SOLD_OUT);
}

static void
a_pass_is_for_its_show_and_ends_however_often_it_is_asked_for(void **state G_GNUC_UNUSED)
{
    const char *show = show_with_room(10, rig.now, 10);
    const Outlook *outlook = advance(show, SECONDS(1), 2);
    Turn first = turn_of(outlook, 0);
    Guest guest, other;
    assert_true(guest_read(&rig.key, RIG_SITE, first.pass, &guest));
    assert_true(guest_read(&rig.key, RIG_SITE, turn_of(outlook, 1).pass, &other));
    assert_int_equal(guest.role, ROLE_VISITOR);
    assert_string_equal(id_text(guest.show).text, show);
    assert_false(id_equal(guest.id, other.id));
    assert_in_range(guest.expires_at - rig.now, SECONDS(600), SECONDS(640));

    assert_accepted(rig_call(&room_set, "{'id':'%s','pass_seconds':3600}", show));
    outlook = advance(show, guest.expires_at - rig.now - 1, 1);
    assert_string_equal(turn_of(outlook, 0).pass, first.pass);
    outlook = advance(show, 1, 1);
    assert_int_equal(turn_of(outlook, 0).state, TURN_EXPIRED);
    assert_null(turn_of(outlook, 0).pass);
}

static void a_token_is_good_only_unchanged_and_for_its_own_queue(void **state G_GNUC_UNUSED)
{
    Spot spot = spot_of(advance(show_with_room(10, rig.now, 1), 0, 8), 7), read = spot;
    char *token = pool_text(rig.pool, spot_token(&rig.key, spot, rig.pool));
    read.number = 0;
    assert_true(spot_read(&rig.key, token, &read));
    assert_int_equal(read.number, 7);
    Key other_key = rig_new_key();
    assert_false(spot_read(&other_key, token, &read));
    assert_false(spot_read(&rig.key, token, &(Spot){.site = "other", .show = spot.show}));
    assert_false(spot_read(&rig.key, token, &(Spot){.site = RIG_SITE, .show = seed_of(1)}));
    assert_false(spot_read(&rig.key, token + 4, &read));
    for (char *at = token; *at; at++) {
        char was = *at;
        *at = was == 'A' ? 'B' : 'A';
        assert_false(spot_read(&rig.key, token, &read));
        *at = was;
    }
}

static void the_back_of_a_long_queue_asks_seldom_but_misses_no_pass(void **state G_GNUC_UNUSED)
{
    const Outlook *few = advance(show_with_room(10, rig.now, 100), 0, 2000);
    const Outlook *many = advance(show_with_room(10, rig.now, 100), 0, 1000000);
    assert_int_equal(turn_of(many, 0).poll_ms, SECONDS(1));
    assert_true(turn_of(few, 1999).poll_ms > turn_of(few, 100).poll_ms);
    assert_true(turn_of(many, 1999).poll_ms > 2 * turn_of(few, 1999).poll_ms);
    assert_in_range(turn_of(many, 999999).poll_ms, SECONDS(45), SECONDS(ROOM_MIN_PASS_SECONDS / 2));
}

static void only_a_coming_show_that_was_opened_has_a_queue(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(10), *cancelled = rig_show(10);
    assert_refused(try_advance(show, 1), "not_on_sale");
    assert_refused(rig_call(&room_pause, "{'id':'%s'}", show), "not_on_sale");
    assert_accepted(rig_call(&site_change, "{'public_sales':'on'}"));
    assert_int_equal(turn_of(advance(show, 0, 1), 0).state, TURN_ADMITTED);
    assert_accepted(rig_call(&room_close, "{'id':'%s'}", show));
    assert_refused(try_advance(show, 1), "not_on_sale");
    assert_field(rig_query(&onsale_query, "{'id':'%s'}", show), "state", "closed");
    set_room(show, rig.now, 5);
    assert_int_equal(turn_of(advance(show, 0, 0), 0).state, TURN_ADMITTED);

    assert_accepted(rig_call(&show_cancel, "{'show':'%s'}", cancelled));
    assert_says(try_advance(cancelled, 1), "detail", "is cancelled");
    assert_says(
        rig_call(&room_set, "{'id':'%s','opens_at':'%s'}", show, time_text(rig.now + DAYS(2))),
        "detail", "before the show starts");
    rig.now += DAYS(1);
    assert_says(try_advance(show, 1), "detail", "has started");
}

static void an_advance_that_moves_nothing_writes_nothing(void **state G_GNUC_UNUSED)
{
    const char *show = show_with_room(10, rig.now + HOURS(1), 10);
    Id id = advance(show, 0, 5)->line.row.id;
    int64_t versions[2];
    for (int i = 0; i < 2; i++) {
        advance(show, SECONDS(1), 0);
        versions[i] = line_of(rig_begin(ACTOR_OWNER), id)->row.version;
        rig_end(rig.server);
    }
    assert_int_equal(versions[0], versions[1]);
}

enum { STEPS = 250, MOST_JOINS = 8, TOP_RATE = 20 };

static void meddle(const char *show)
{
    switch (g_rand_int_range(rig.random, 0, 25)) {
    case 0:
    case 1:
        set_room(show, rig.now + g_rand_int_range(rig.random, -20000, 20000),
                 g_rand_int_range(rig.random, 0, TOP_RATE + 1));
        break;
    case 2:
        assert_accepted(rig_call(&room_set, "{'id':'%s','pass_seconds':%d}", show,
                                 g_rand_int_range(rig.random, 120, 300)));
        break;
    case 3:
        assert_accepted(rig_call(&room_pause, "{'id':'%s'}", show));
        break;
    case 4:
    case 5:
    case 6:
        assert_accepted(rig_call(&room_resume, "{'id':'%s'}", show));
        break;
    case 7:
        rig.now += SECONDS(g_rand_int_range(rig.random, 0, 200));
        break;
    default:
        break;
    }
}

/* What a visitor has been told so far. */
typedef struct {
    bool has_rank;
    int64_t rank;
    Time pass_end;
} Told;

static void check_visitors(const Line *line, Told *told)
{
    g_autofree bool *taken = g_new0(bool, (size_t)line->joined + 1);
    for (int64_t number = 0; number < line->joined; number++) {
        Told *was = &told[number];
        int64_t rank = line_rank(line, number);
        assert_true(rank >= 0 || !was->has_rank);
        if (rank < 0)
            continue;
        assert_false(taken[rank]);
        taken[rank] = true;
        Time end = rank < line->admitted ? line_pass_end(line, rank) : 0;
        if (was->pass_end && was->pass_end <= rig.now) {
            assert_in_range(end, 1, rig.now);
            continue;
        }
        assert_true(!was->has_rank || was->rank == rank);
        assert_true(was->pass_end ? end == was->pass_end
                                  : !end || end >= rig.now + SECONDS(ROOM_MIN_PASS_SECONDS));
        *was = (Told){true, rank, end};
    }
}

static void no_change_moves_a_rank_renews_a_pass_or_beats_the_rate(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 1; seed <= 2; seed++) {
        g_rand_set_seed(rig.random, seed);
        const char *show = show_with_room(10, rig.now + SECONDS(10), TOP_RATE);
        g_autofree Told *told = g_new0(Told, (size_t)STEPS * MOST_JOINS);
        const Outlook *steps[STEPS];
        for (int i = 0; i < STEPS; i++) {
            meddle(show);
            if (i == STEPS / 2)
                rig_restart_server(rig.path);
            const Outlook *now = steps[i] = advance(show, g_rand_int_range(rig.random, 0, 1500),
                                                    g_rand_int_range(rig.random, 0, MOST_JOINS));
            check_visitors(&now->line, told);
            assert_true(now->line.waves.count < 40);
            if (i && (!now->admit_per_second || now->now < now->opens_at))
                assert_int_equal(now->line.admitted, steps[i - 1]->line.admitted);
            for (int k = 0; k < i; k++)
                assert_in_range(now->line.admitted - steps[k]->line.admitted, 0,
                                TOP_RATE * (now->now - steps[k]->now + 1000) / 1000 + 1);
        }
        assert_true(steps[STEPS - 1]->line.admitted > 100);
    }
}

static void a_node_remembers_its_latest_joiners_and_forgets_the_oldest(void **state G_GNUC_UNUSED)
{
    enum { COUNT = 2 * JOINERS_REMEMBERED + 1 };
    Joiners *joiners = joiners_new();
    g_autofree uint64_t *prints = g_new(uint64_t, COUNT);
    Id pass = ID_NONE;
    for (int i = 0; i < COUNT; i++) {
        prints[i] = (uint64_t)g_rand_int(rig.random) << 32 | g_rand_int(rig.random);
        memcpy(&pass, &prints[i], sizeof *prints);
        joiners_add(joiners, pass, i);
    }
    for (int i = 0; i < COUNT; i += 1000) {
        memcpy(&pass, &prints[i], sizeof *prints);
        assert_int_equal(joiners_find(joiners, pass), i < JOINERS_REMEMBERED ? -1 : i);
    }
    joiners_free(joiners);
}

static void entrants_are_forgotten_when_their_show_starts(void **state G_GNUC_UNUSED)
{
    const char *show = show_with_room(0, rig.now + HOURS(1), 10);
    Id passes[] = {store_new_id(rig.server), store_new_id(rig.server)};
    assert_accepted(rig_call(&line_advance,
                             "{'show':'%s','joins':2,'passes':[{'id':'%s'},{'id':'%s'}]}", show,
                             id_text(passes[0]).text, id_text(passes[1]).text));
    for (int is_over = 0; is_over <= 1; is_over++) {
        rig.now += is_over ? DAYS(1) : HOURS(2);
        rig_fire_deadlines(100);
        Txn *txn = rig_begin(ACTOR_OWNER);
        for (size_t i = 0; i < G_N_ELEMENTS(passes); i++)
            assert_int_equal(!txn_get(txn, &entrant_table, passes[i]), is_over);
        rig_end(rig.server);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_shuffle_gives_each_place_to_exactly_one),
        RIG_TEST(every_order_of_four_is_about_as_likely),
        RIG_TEST(the_early_are_drawn_at_the_sale_and_the_late_follow_in_order),
        RIG_TEST(an_idle_room_admits_a_seconds_worth_at_once_and_no_more),
        RIG_TEST(the_rate_is_met_however_often_the_line_is_advanced),
        RIG_TEST(admissions_wait_while_the_last_seats_are_held),
        RIG_TEST(a_pass_is_for_its_show_and_ends_however_often_it_is_asked_for),
        RIG_TEST(a_token_is_good_only_unchanged_and_for_its_own_queue),
        RIG_TEST(the_back_of_a_long_queue_asks_seldom_but_misses_no_pass),
        RIG_TEST(only_a_coming_show_that_was_opened_has_a_queue),
        RIG_TEST(an_advance_that_moves_nothing_writes_nothing),
        RIG_TEST(no_change_moves_a_rank_renews_a_pass_or_beats_the_rate),
        RIG_TEST(a_node_remembers_its_latest_joiners_and_forgets_the_oldest),
        RIG_TEST(entrants_are_forgotten_when_their_show_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
