#include "tests/support/rig_test.h"

static void lose_the_reply(RigTill *till)
{
    assert_true(rig_send(till, LANE_PUSH));
    rig_serve(till, LANE_PUSH);
    rig_cut(till);
}

static int64_t sold_as_seen_by(RigTill *till, const char *show)
{
    return rig_number(rig_ask(till, &show_query, "{'id':'%s'}", show), "sold");
}

static void offline_each_class_does_as_the_design_says(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer held = rig_hold(show, "'seats':[5]"), sold = rig_sell(show, "'seats':[6]");
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    rig_cut(till);
    assert_refused(rig_do(till, &order_hold, "{'show':'%s','seats':[9]}", show), "offline");
    assert_refused(rig_do(till, &order_refund, "{'order':'%s'}", rig_text(sold, "id")), "offline");
    assert_field(rig_till_sell(till, show, "'seats':[2,3]"), "seats", "[3]");
    assert_says(rig_till_sell(till, show, "'quantity':3"), "detail", "has 2 of its own");
    assert_int_equal(rig_status(till).queued, 0);

    Answer queued = rig_do(till, &order_release, "{'order':'%s'}", rig_text(held, "id"));
    assert_int_equal(queued.kind, ANSWER_QUEUED);
    assert_field(queued, "state", "released");
    Answer fact = rig_till_sell(till, show, "'seats':[1]");
    assert_int_equal(fact.kind, ANSWER_QUEUED);
    assert_refused(rig_till_sell(till, show, "'seats':[1]"), "seats_gone");
    assert_int_equal(rig_status(till).queued, 2);

    assert_accepted(rig_pay(held));
    rig_sync(till);
    assert_refused(rig_heard(till, queued), "wrong_state");
    assert_stored(fact);
    assert_sound(rig_check_replica(till));
}

static void a_till_is_online_only_once_its_backlog_is_answered(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(10);
    RigTill *till = rig_till_with(show, "'quantity':4", NULL);
    rig_cut(till);
    assert_accepted(rig_till_sell(till, show, "'quantity':1"));
    assert_false(rig_send(till, LANE_PUSH));
    rig_exchange(till, LANE_PULL);
    assert_int_equal(rig_till_sell(till, show, "'quantity':1").kind, ANSWER_QUEUED);
    rig_exchange(till, LANE_PUSH);
    assert_false(rig_send(till, LANE_PUSH));
    assert_int_equal(rig_till_sell(till, show, "'quantity':1").kind, ANSWER_AWAITED);
}

static void a_reply_lost_after_the_commit_is_resent_and_counts_once(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    Answer sale = rig_till_sell(till, show, "'seats':[1]");
    lose_the_reply(till);
    assert_counts(show, "98 0 1 1");
    rig_sync(till);
    assert_string_equal(rig_unsigned(rig_heard(till, sale)), rig_unsigned(sale));
    assert_int_equal(rig_heard(till, sale).kind, ANSWER_FINAL);
    assert_counts(show, "98 0 1 1");
    assert_field(rig_inbox(), "items", "[]");
}

static void a_push_acknowledged_and_cut_before_the_pull_still_shows(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    assert_accepted(rig_till_sell(till, show, "'seats':[1]"));
    rig_exchange(till, LANE_PUSH);
    rig_restart(till, till->path);
    assert_int_equal(rig_status(till).queued, 1);
    assert_refused(rig_till_sell(till, show, "'seats':[1]"), "seats_gone");
    rig_sync(till);
    assert_int_equal(rig_status(till).queued, 0);
    assert_int_equal(sold_as_seen_by(till, show), 1);
}

static void a_pull_older_than_an_acknowledged_push_does_not_undo_it(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(10);
    RigTill *till = rig_till_with(show, "'quantity':4", NULL);
    assert_accepted(rig_sell(show, "'quantity':6"));
    rig_sync(till);
    rig_show(5);
    assert_true(rig_send(till, LANE_PULL));
    rig_serve(till, LANE_PULL);
    assert_accepted(rig_till_sell(till, show, "'quantity':3"));
    rig_exchange(till, LANE_PUSH);
    rig_receive(till, LANE_PULL);
    assert_int_equal(sold_as_seen_by(till, show), 9);
    assert_false(rig_send(till, LANE_PUSH));
}

static void a_pull_that_comes_before_the_push_reply_does_not_count_twice(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    assert_accepted(rig_till_sell(till, show, "'seats':[1]"));
    assert_true(rig_send(till, LANE_PUSH));
    rig_serve(till, LANE_PUSH);
    rig_exchange(till, LANE_PULL);
    assert_sound(rig_check_replica(till));
    rig_receive(till, LANE_PUSH);
    assert_int_equal(rig_status(till).queued, 0);
    assert_true(client_is_level(till->client));
}

static void
an_unanswered_sale_that_ran_is_unknown_until_the_inbox_says_so(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    Answer sale = rig_till_sell(till, show, "'seats':[7]");
    assert_int_equal(sold_as_seen_by(till, show), 0);
    lose_the_reply(till);
    assert_int_equal(rig_heard(till, sale).kind, ANSWER_UNKNOWN);
    rig_sync(till);
    Answer inbox = rig_ask(till, &inbox_query, "{}");
    assert_says(inbox, "items.0.message", "did go through");
    assert_says(inbox, "items.0.message", rig_text(rig_heard(till, sale), "id"));
    assert_counts(show, "98 0 1 1");
}

static void
an_unanswered_sale_that_never_ran_is_cancelled_even_if_it_arrives_late(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    Answer sale = rig_till_sell(till, show, "'seats':[7]");
    assert_true(rig_send(till, LANE_PUSH));
    const char *straggler = till->lanes[LANE_PUSH].request;
    rig_cut(till);
    assert_int_equal(rig_heard(till, sale).kind, ANSWER_UNKNOWN);
    rig_sync(till);
    assert_says(rig_ask(till, &inbox_query, "{}"), "items.0.message", "did not go through");
    assert_non_null(strstr(rig_reply_to(till, LANE_PUSH, straggler).body, "cancelled"));
    assert_counts(show, "99 0 0 1");
    assert_int_equal(rig_count(rig_inbox(), "items"), 1);
}

static void a_sale_awaited_by_a_till_that_died_is_settled_in_the_inbox(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    rig_till_sell(till, show, "'seats':[7]");
    rig_restart(till, till->path);
    rig.now += MINUTES(1);
    rig_sync(till);
    assert_says(rig_inbox(), "items.0.message", "did not go through");
}

static void
a_till_is_not_level_by_a_pull_from_before_its_doubt_was_settled(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    rig_till_sell(till, show, "'seats':[7]");
    lose_the_reply(till);
    rig_exchange(till, LANE_PULL);
    assert_true(rig_send(till, LANE_PULL));
    rig_serve(till, LANE_PULL);
    rig_exchange(till, LANE_PUSH);
    rig_receive(till, LANE_PULL);
    assert_false(client_is_level(till->client));
    rig_sync(till);
    assert_int_equal(rig_status(till).inbox, 1);
}

static void
a_sale_that_another_process_on_the_folder_awaits_is_left_to_it(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL), *other = rig_clone(till, till->path);
    Answer sale = rig_till_sell(till, show, "'seats':[7]");
    rig_exchange(other, LANE_PULL);
    assert_false(rig_send(other, LANE_PUSH));
    rig_sync(till);
    assert_field(rig_heard(till, sale), "state", "sold");
    assert_field(rig_inbox(), "items", "[]");
}

static void a_sale_that_another_process_settled_is_not_awaited_for_ever(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL), *other = rig_clone(till, till->path);
    Answer sale = rig_till_sell(till, show, "'seats':[7]");
    rig.now += MINUTES(1);
    rig_sync(other);
    rig_sync(till);
    assert_int_equal(rig_heard(till, sale).kind, ANSWER_UNKNOWN);
    assert_int_equal(rig_status(till).inbox, 1);
}

static void a_push_stops_where_the_store_fails_and_keeps_its_order(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2,3]", NULL);
    assert_accepted(rig_till_sell(till, show, "'seats':[1]"));
    Answer second = rig_till_sell(till, show, "'seats':[2]");
    assert_accepted(rig_till_sell(till, show, "'seats':[3]"));
    assert_true(id_parse(rig_text(second, "id"), &rig.faults.unwritable));
    rig_exchange(till, LANE_PUSH);
    rig_exchange(till, LANE_PUSH);
    assert_int_equal(client_trouble(till->client)->status, 503);
    assert_counts(show, "97 0 1 2");
    rig.faults.unwritable = ID_NONE;
    rig_sync(till);
    assert_counts(show, "97 0 3 0");
}

static void a_sale_that_cannot_be_saved_is_refused_and_leaves_no_trace(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    till->faults.failing_commits = 1;
    assert_says(rig_till_sell(till, show, "'seats':[1]"), "detail", "cannot be saved");
    assert_int_equal(rig_status(till).queued, 0);
    assert_int_equal(rig_own_seat(till, show, 0), 1);
}

static void arguments_out_of_bounds_are_refused_by_the_till_itself(void **state G_GNUC_UNUSED)
{
    SellArgs args = {.wish.quantity = -1};
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    assert_true(id_parse(show, &args.wish.show));
    rig_cut(till);
    assert_says(client_submit(till->client, &order_sell, &args, rig.pool), "detail", "quantity");
}

static void
work_that_the_server_cannot_read_goes_to_the_inbox_and_holds_up_nothing(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    Txn *txn = replica_begin(&till->replica, DB_WRITE);
    queue_add(txn, (Entry){.row.id = store_new_id(till->replica.store),
                           .name = "from.the.future",
                           .args = "{}",
                           .made_at = rig.now});
    assert_true(store_commit(till->replica.store, NULL));
    assert_accepted(rig_till_sell(till, show, "'seats':[1]"));
    rig_sync(till);
    assert_field(rig_inbox(), "items.0.kind", "refused");
    assert_counts(show, "99 0 1 0");
}

enum { BACKLOG = PUSH_MAX_MUTATIONS / 2 + 150 };

/* Its show has a sale at the server that it has not pulled. */
static RigTill *till_with_backlog(const char *show)
{
    RigTill *till = rig_till_with(show, pool_printf(rig.pool, "'quantity':%d", BACKLOG), NULL);
    rig_cut(till);
    for (int i = 0; i < BACKLOG; i++)
        assert_accepted(rig_till_sell(till, show, "'quantity':1"));
    assert_accepted(rig_sell(show, "'quantity':1"));
    return till;
}

static void a_backlog_goes_ahead_of_the_news_unless_it_gets_nowhere(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(BACKLOG * 2);
    RigTill *till = till_with_backlog(show);
    rig_exchange(till, LANE_PULL);
    assert_int_equal(sold_as_seen_by(till, show), BACKLOG);
    assert_true(rig_send(till, LANE_PUSH));
    rig_cut(till);
    rig_exchange(till, LANE_PULL);
    assert_int_equal(sold_as_seen_by(till, show), BACKLOG + 1);

    /* The first verdicts are not saved yet when the rest is sent. */
    rig_exchange(till, LANE_PUSH);
    assert_true(rig_send(till, LANE_PUSH));
    assert_true(client_work_ahead(till->client));
    assert_false(client_work_ahead(till->client));
    rig_exchange(till, LANE_PUSH);
    assert_false(rig_send(till, LANE_PUSH));
    assert_int_equal(client_link(till->client), LINK_ONLINE);
    rig_sync(till);
    assert_int_equal(rig_status(till).queued, 0);
    assert_int_equal(sold_as_seen_by(till, show), BACKLOG + 1);
    assert_sound(rig_check_replica(till));
}

static void only_an_answer_that_may_be_awaited_has_a_body(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    Answer online = rig_till_sell(till, show, "'seats':[1]");
    rig_sync(till);
    rig_cut(till);
    Answer offline = rig_till_sell(till, show, "'seats':[2]");
    rig_sync(till);
    assert_true(json_is_string(rig_json(rig_heard(till, online), "tickets.0.qr")));
    assert_string_equal(rig_heard(till, offline).verdict.body, "{}");
    assert_stored(offline);
}

/* The writer would go through it once for each mutation. */
static void a_push_with_a_cursor_longer_than_any_real_one_is_refused(void **state G_GNUC_UNUSED)
{
    Actor till = {.id = {{1}}, .role = ROLE_BOX_OFFICE, .is_terminal = true};
    for (size_t length = 300; length <= 301; length++) {
        g_autofree char *cursor = g_strnfill(length, '1');
        g_autoptr(GPtrArray) mutations = g_ptr_array_new();
        const char *body = push_write_request(till.id, cursor, (List){0}, rig.pool);
        assert_int_equal(
            push_read_request(body, strlen(body), RIG_SITE, till, rig.pool, mutations, NULL),
            length == 300);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(offline_each_class_does_as_the_design_says),
        RIG_TEST(a_till_is_online_only_once_its_backlog_is_answered),
        RIG_TEST(a_reply_lost_after_the_commit_is_resent_and_counts_once),
        RIG_TEST(a_push_acknowledged_and_cut_before_the_pull_still_shows),
        RIG_TEST(a_pull_older_than_an_acknowledged_push_does_not_undo_it),
        RIG_TEST(a_pull_that_comes_before_the_push_reply_does_not_count_twice),
        RIG_TEST(an_unanswered_sale_that_ran_is_unknown_until_the_inbox_says_so),
        RIG_TEST(an_unanswered_sale_that_never_ran_is_cancelled_even_if_it_arrives_late),
        RIG_TEST(a_sale_awaited_by_a_till_that_died_is_settled_in_the_inbox),
        RIG_TEST(a_till_is_not_level_by_a_pull_from_before_its_doubt_was_settled),
        RIG_TEST(a_sale_that_another_process_on_the_folder_awaits_is_left_to_it),
        RIG_TEST(a_sale_that_another_process_settled_is_not_awaited_for_ever),
        RIG_TEST(a_push_stops_where_the_store_fails_and_keeps_its_order),
        RIG_TEST(a_sale_that_cannot_be_saved_is_refused_and_leaves_no_trace),
        RIG_TEST(arguments_out_of_bounds_are_refused_by_the_till_itself),
        RIG_TEST(work_that_the_server_cannot_read_goes_to_the_inbox_and_holds_up_nothing),
        RIG_TEST(a_backlog_goes_ahead_of_the_news_unless_it_gets_nowhere),
        RIG_TEST(only_an_answer_that_may_be_awaited_has_a_body),
        RIG_TEST(a_push_with_a_cursor_longer_than_any_real_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
