#include "tests/support/rig_test.h"

static const char nobody[] = "01890000-0000-7000-8000-000000000000";

static Answer refund(Answer order)
{
    return rig_call(&order_refund, "{'order':'%s'}", rig_text(order, "id"));
}

static Answer replace(const char *show, Answer old, const char *seats)
{
    return rig_call(&order_hold, "{'show':'%s','replaces':'%s','seats':%s}", show,
                    rig_text(old, "id"), seats);
}

static void a_hold_takes_all_its_seats_or_none_and_names_those_gone(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    assert_field(rig_hold(show, "'seats':[1]"), "state", "held");
    assert_field(rig_sell(show, "'seats':[3]"), "state", "sold");
    Answer refused = rig_hold(show, "'seats':[0,1,2,3]");
    assert_refused(refused, "seats_gone");
    assert_field(refused, "seats", "[1,3]");
    assert_counts(show, "98 1 1 0");
    assert_field(rig_hold(show, "'seats':[0,2]"), "seats", "[0,2]");
}

static void of_200_holds_on_one_seat_in_one_batch_one_wins(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Mutation *holds[200];
    for (size_t i = 0; i < G_N_ELEMENTS(holds); i++)
        holds[i] = rig_mutation(&order_hold, "{'show':'%s','seats':[7]}", show);
    engine_run(rig.server, holds, G_N_ELEMENTS(holds));
    assert_accepted(rig_answer(holds[0]));
    for (size_t i = 1; i < G_N_ELEMENTS(holds); i++)
        assert_refused(rig_answer(holds[i]), "seats_gone");
}

static void a_hold_lasts_eight_minutes_unless_its_show_says_otherwise(void **state G_GNUC_UNUSED)
{
    assert_field(rig_hold(rig_show(0), "'quantity':1"), "expires_at", "2027-03-01T12:08:00.000Z");
    Answer brisk = rig_call(&show_create, "{'title':'Brisk','starts_at':'2027-03-02T19:00:00Z',"
                                          "'price':0,'capacity':5,'hold_seconds':45}");
    assert_field(rig_hold(rig_text(brisk, "id"), "'quantity':1"), "expires_at",
                 "2027-03-01T12:00:45.000Z");
}

static void seats_can_be_held_again_at_the_instant_of_expiry(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer first = rig_hold(show, "'seats':[4,5]");
    rig.now += MINUTES(8) - 1;
    assert_refused(rig_hold(show, "'seats':[5]"), "seats_gone");
    rig.now++;
    assert_counts(show, "100 0 0 0");
    assert_field(rig_order(first), "state", "expired");
    Answer second = rig_hold(show, "'seats':[5]");
    rig_fire_deadlines(10);
    assert_refused(rig_hold(show, "'seats':[5]"), "seats_gone");
    assert_field(rig_pay(second), "state", "sold");
}

static void payment_is_taken_until_a_millisecond_before_expiry(void **state G_GNUC_UNUSED)
{
    const char *shows[] = {rig_show(0), rig_show(10)};
    for (size_t i = 0; i < G_N_ELEMENTS(shows); i++) {
        Answer before = rig_hold(shows[i], "'quantity':1"), at = rig_hold(shows[i], "'quantity':1"),
               after = rig_hold(shows[i], "'quantity':1");
        rig.now += MINUTES(8) - 1;
        assert_field(rig_pay(before), "state", "sold");
        rig.now++;
        assert_refused(rig_pay(at), "hold_expired");
        rig.now++;
        assert_refused(rig_pay(after), "hold_expired");
    }
}

static void payment_gives_a_ticket_for_each_seat_once(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer sale = rig_pay(rig_hold(show, "'seats':[12,11]"));
    assert_field(sale, "total", "2500");
    assert_int_equal(rig_count(sale, "tickets"), 2);
    assert_field(sale, "tickets.0.seat", "11");
    assert_string_not_equal(rig_text(sale, "tickets.0.code"), rig_text(sale, "tickets.1.code"));
    assert_refused(rig_pay(sale), "wrong_state");
    rig.now += HOURS(1);
    rig_fire_deadlines(10);
    assert_counts(show, "98 0 2 0");
}

static void
a_lapsed_hold_cannot_take_back_its_place_after_the_clock_is_set_back(void **state G_GNUC_UNUSED)
{
    const char *shows[] = {rig_show(0), rig_show(RIG_SEATS)};
    for (size_t i = 0; i < G_N_ELEMENTS(shows); i++) {
        Answer lapsed = rig_hold(shows[i], "'quantity':100");
        rig.now += MINUTES(8);
        Answer live = rig_hold(shows[i], "'quantity':1");
        rig.now -= MINUTES(1);
        assert_refused(rig_pay(lapsed), "hold_expired");
        rig_restart_server(rig.path);
        assert_refused(rig_pay(lapsed), "hold_expired");
        assert_field(rig_pay(live), "state", "sold");
        rig.now += MINUTES(1);
    }
}

static void
a_hold_once_called_expired_stays_so_after_the_clock_is_set_back(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer refused = rig_hold(show, "'seats':[1]"), recorded = rig_hold(show, "'seats':[2]");
    rig.now += MINUTES(8);
    assert_refused(rig_pay(refused), "hold_expired");
    rig.now -= MINUTES(1);
    assert_refused(rig_pay(refused), "hold_expired");
    rig.now += MINUTES(1);
    rig_fire_deadlines(10);
    rig.now -= MINUTES(1);
    assert_refused(rig_pay(recorded), "hold_expired");
}

static void the_eleventh_single_ticket_of_ten_is_refused(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(10);
    for (int i = 0; i < 10; i++)
        assert_field(rig_sell(show, "'quantity':1"), "tickets.0.label", "General admission");
    assert_refused(rig_sell(show, "'quantity':1"), "not_enough_seats");
    assert_counts(show, "0 0 10 0");
}

static void general_admission_holds_count_until_they_expire(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(10);
    assert_accepted(rig_hold(show, "'quantity':7"));
    rig.now += MINUTES(8) - 1;
    assert_says(rig_hold(show, "'quantity':4"), "detail", "Only 3 seats left");
    Answer later = rig_hold(show, "'quantity':3");
    assert_counts(show, "0 10 0 0");
    rig.now++;
    assert_accepted(rig_sell(show, "'quantity':7"));
    assert_accepted(rig_pay(later));
    assert_counts(show, "0 0 10 0");
}

static void a_wish_that_no_show_could_meet_is_refused_with_its_cause(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    assert_says(rig_hold(show, "'seats':[0,100]"), "detail", "no seat 100");
    assert_refused(rig_hold(show, "'seats':[1],'quantity':1"), "invalid");
    assert_refused(rig_hold(show, "'seats':[]"), "invalid");
    assert_says(rig_hold(rig_show(5), "'seats':[1]"), "detail", "no numbered seats");
    assert_counts(show, "100 0 0 0");
}

static void unknown_ids_are_named(void **state G_GNUC_UNUSED)
{
    Answer answers[] = {
        rig_hold(nobody, "'quantity':1"),
        rig_call(&order_hold, "{'show':'%s','quantity':1,'replaces':'%s'}", rig_show(5), nobody),
        rig_call(&order_pay, "{'order':'%s','tender':'cash'}", nobody),
        rig_call(&order_refund, "{'order':'%s'}", nobody),
        rig_call(&order_release, "{'order':'%s'}", nobody),
        rig_call(&allotment_revoke, "{'id':'%s'}", nobody),
        rig_call(&allotment_create, "{'show':'%s','quantity':1,'terminal':'%s'}", rig_show(5),
                 nobody),
        rig_call(&show_create,
                 "{'title':'X','starts_at':'2027-03-02T19:00:00Z','price':1,'hall':'%s'}", nobody),
        rig_query(&show_query, "{'id':'%s'}", nobody),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        assert_refused(answers[i], "not_found");
        assert_says(answers[i], "detail", nobody);
    }
}

static void an_order_may_bring_its_own_id_once(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(5), *what = pool_printf(rig.pool, "'quantity':1,'id':'%s'", nobody);
    assert_field(rig_hold(show, what), "id", nobody);
    assert_refused(rig_hold(show, what), "exists");
}

static void a_hold_replaces_another_in_one_step_or_not_at_all(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    assert_accepted(rig_sell(show, "'seats':[9]"));
    Answer first = rig_hold(show, "'seats':[1,2]"), second = replace(show, first, "[2,3]");
    assert_field(rig_order(first), "state", "released");
    assert_refused(replace(show, second, "[3,9]"), "seats_gone");
    assert_counts(show, "97 2 1 0");
    assert_field(rig_pay(second), "seats", "[2,3]");
    assert_refused(replace(show, second, "[2]"), "seats_gone");
}

static void a_release_frees_a_hold_but_not_a_sale(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer held = rig_hold(show, "'seats':[1]");
    assert_accepted(rig_call(&order_release, "{'order':'%s'}", rig_text(held, "id")));
    assert_refused(rig_pay(held), "wrong_state");
    Answer sold = rig_sell(show, "'seats':[1]");
    assert_refused(rig_call(&order_release, "{'order':'%s'}", rig_text(sold, "id")), "wrong_state");
}

static void a_refund_voids_the_tickets_and_frees_their_places_once(void **state G_GNUC_UNUSED)
{
    const char *shows[] = {rig_show(0), rig_show(RIG_SEATS)};
    for (size_t i = 0; i < G_N_ELEMENTS(shows); i++) {
        Answer order = rig_hold(shows[i], "'quantity':100");
        assert_refused(refund(order), "wrong_state");
        assert_accepted(rig_pay(order));
        assert_field(refund(order), "tickets.99.state", "refunded");
        assert_accepted(rig_sell(shows[i], "'quantity':60"));
        assert_refused(refund(order), "wrong_state");
        assert_counts(shows[i], "40 0 60 0");
    }
}

static void the_scheduler_records_what_is_due_and_says_when_to_come_back(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    assert_true(rig_fire_deadlines(2) == TIME_MAX);
    Time start = rig.now;
    for (int seat = 0; seat < 3; seat++)
        assert_accepted(rig_hold(show, rig_seat(seat)));
    rig.now += MINUTES(1);
    assert_accepted(rig_hold(show, "'seats':[3]"));
    assert_int_equal(rig_fire_deadlines(2), start + MINUTES(8));
    rig.now = start + MINUTES(8);
    assert_int_equal(rig_fire_deadlines(2), rig.now);
    assert_int_equal(rig_fire_deadlines(2), start + MINUTES(9));
    rig.now = start;
    assert_counts(show, "99 1 0 0");
}

static void the_scheduler_tries_again_after_a_failure(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_hold(rig_show(0), "'seats':[1]"));
    rig.now += MINUTES(8);
    rig.faults.failing_commits = RIG_COMMIT_TRIES;
    assert_int_equal(rig_fire_deadlines(10), rig.now + SECONDS(1));
    int commits = rig.faults.commits;
    assert_true(rig_fire_deadlines(10) == TIME_MAX);
    assert_int_equal(rig.faults.commits, commits + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_hold_takes_all_its_seats_or_none_and_names_those_gone),
        RIG_TEST(of_200_holds_on_one_seat_in_one_batch_one_wins),
        RIG_TEST(a_hold_lasts_eight_minutes_unless_its_show_says_otherwise),
        RIG_TEST(seats_can_be_held_again_at_the_instant_of_expiry),
        RIG_TEST(payment_is_taken_until_a_millisecond_before_expiry),
        RIG_TEST(payment_gives_a_ticket_for_each_seat_once),
        RIG_TEST(a_lapsed_hold_cannot_take_back_its_place_after_the_clock_is_set_back),
        RIG_TEST(a_hold_once_called_expired_stays_so_after_the_clock_is_set_back),
        RIG_TEST(the_eleventh_single_ticket_of_ten_is_refused),
        RIG_TEST(general_admission_holds_count_until_they_expire),
        RIG_TEST(a_wish_that_no_show_could_meet_is_refused_with_its_cause),
        RIG_TEST(unknown_ids_are_named),
        RIG_TEST(an_order_may_bring_its_own_id_once),
        RIG_TEST(a_hold_replaces_another_in_one_step_or_not_at_all),
        RIG_TEST(a_release_frees_a_hold_but_not_a_sale),
        RIG_TEST(a_refund_voids_the_tickets_and_frees_their_places_once),
        RIG_TEST(the_scheduler_records_what_is_due_and_says_when_to_come_back),
        RIG_TEST(the_scheduler_tries_again_after_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
