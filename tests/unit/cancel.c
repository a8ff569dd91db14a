#include "tickets/cancel.h"
#include "tests/support/rig_outbox.h"
#include "tests/support/rig_test.h"

static Answer cancel(const char *show)
{
    return rig_call(&show_cancel, "{'show':'%s','note':'Sorry.'}", show);
}

static Answer progress(const char *show)
{
    return rig_query(&cancellation_query, "{'id':'%s'}", show);
}

static Money cash_at(Answer order, const RigTill *till)
{
    Money sum = 0;
    size_t i;
    json_t *payment;
    json_array_foreach(rig_json(rig_order(order), "payments"), i, payment) {
        if (!g_strcmp0(json_string_value(json_object_get(payment, "terminal")), till->id) &&
            g_str_equal(json_string_value(json_object_get(payment, "tender")), "cash"))
            sum += json_integer_value(json_object_get(payment, "amount"));
    }
    return sum;
}

static void cancelling_ends_sales_holds_and_stock_and_tells_buyers(void **state G_GNUC_UNUSED)
{
    rig_outbox_open(CHANNEL_SET(CHANNEL_SMS));
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'quantity':4", NULL);
    Answer held = rig_hold(show, "'quantity':2");
    assert_accepted(rig_sell(show, "'quantity':2,'contact':'+358 40 1234567'"));
    assert_accepted(rig_sell(show, "'quantity':1,'contact':'ada@example.com'"));
    assert_accepted(cancel(show));
    assert_refused(cancel(show), "show_cancelled");
    assert_refused(rig_sell(show, "'quantity':1"), "show_cancelled");
    assert_false(verdict_is_accepted(rig_pay(held).verdict));
    rig_sync(till);
    assert_counts(show, "100 0 0 0");
    assert_field(progress(show), "tickets", "3");
    assert_field(progress(show), "untold", "1");
    List texts = rig_outbox_queued();
    assert_int_equal(texts.count, 1);
    const char *body = ((const Message *)texts.items[0])->body;
    assert_string_equal(rig_find(body, "at the box office. Sorry."), "at the box office. Sorry.");
}

static void a_buyer_who_left_an_address_is_mailed(void **state G_GNUC_UNUSED)
{
    rig_outbox_open(CHANNEL_SET(CHANNEL_MAIL));
    const char *show = rig_show(10);
    assert_accepted(rig_sell(show, "'quantity':1,'contact':'ada@example.com'"));
    assert_accepted(cancel(show));
    rig_fire_deadlines(10);
    assert_field(progress(show), "untold", "0");
    const Message *mail = rig_outbox_queued().items[0];
    assert_string_equal(mail->recipient, "ada@example.com");
    assert_true(g_str_has_prefix(mail->title, "Cancelled: "));
}

static void cash_stays_in_the_drawer_until_the_guest_fetches_it(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(10);
    RigTill *till = rig_till_with(show, "'quantity':4", NULL), *other = rig_enrol(ROLE_MANAGER);
    rig_cut(till);
    assert_accepted(cancel(show));
    Answer sale = rig_till_sell(till, show, "'quantity':2");
    Money total = rig_number(sale, "total");
    rig_sync(till);
    rig_fire_deadlines(10);
    assert_field(rig_order(sale), "tickets.0.ending", "cancelled");
    assert_int_equal(rig_number(rig_order(sale), "owed"), total);
    assert_int_equal(cash_at(sale, till), total);

    Answer paid = rig_do(other, &order_pay_out, "{'order':'%s'}", rig_text(sale, "id"));
    rig_sync(other);
    assert_int_equal(rig_number(rig_heard(other, paid), "returned.0.amount"), total);
    assert_int_equal(cash_at(sale, other), -total);
    assert_refused(rig_call(&order_pay_out, "{'order':'%s'}", rig_text(sale, "id")),
                   "nothing_owed");
}

static void a_late_void_settles_what_the_cancellation_owes(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(10);
    RigTill *till = rig_till_with(show, "'quantity':4", NULL);
    rig_cut(till);
    Answer sale = rig_till_sell(till, show, "'quantity':2");
    rig_sync(till);
    rig_cut(till);
    assert_accepted(cancel(show));
    assert_accepted(rig_do(till, &order_void, "{'order':'%s'}", rig_text(sale, "id")));
    rig_sync(till);
    assert_field(rig_order(sale), "owed", "0");
    assert_int_equal(cash_at(sale, till), 0);
    assert_int_equal(rig_count(rig_inbox(), "items"), 0);
}

static void a_large_show_is_refunded_in_batches_across_a_crash(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(3000);
    for (int i = 0; i < 3; i++)
        assert_accepted(rig_sell(show, "'quantity':1000"));
    assert_accepted(cancel(show));
    assert_field(progress(show), "tickets", "2000");
    rig.faults.failing_commits = RIG_COMMIT_TRIES;
    rig_fire_deadlines(10);
    rig_restart_server(rig.path);
    assert_counts(show, "2000 0 1000 0");
    rig_fire_deadlines(10);
    assert_field(progress(show), "tickets", "3000");
    assert_field(progress(show), "due_at", "null");
}

static void the_scheduler_sweeps_one_cancelled_show_at_a_time(void **state G_GNUC_UNUSED)
{
    const char *shows[] = {rig_show(10), rig_show(10)};
    for (size_t i = 0; i < G_N_ELEMENTS(shows); i++) {
        RigTill *till = rig_till_with(shows[i], "'quantity':4", NULL);
        rig_cut(till);
        assert_accepted(cancel(shows[i]));
        assert_accepted(rig_till_sell(till, shows[i], "'quantity':1"));
        rig_sync(till);
        rig.now++;
    }
    assert_int_equal(rig_fire_deadlines(10), rig.now);
    assert_field(progress(shows[0]), "tickets", "1");
    assert_field(progress(shows[1]), "tickets", "0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(cancelling_ends_sales_holds_and_stock_and_tells_buyers),
        RIG_TEST(a_buyer_who_left_an_address_is_mailed),
        RIG_TEST(cash_stays_in_the_drawer_until_the_guest_fetches_it),
        RIG_TEST(a_late_void_settles_what_the_cancellation_owes),
        RIG_TEST(a_large_show_is_refunded_in_batches_across_a_crash),
        RIG_TEST(the_scheduler_sweeps_one_cancelled_show_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
