/* A lot's end, its close, and who is told. */
#include "tests/support/rig_auction.h"

#define SOFT ",'soft_close_seconds':60,'soft_close_cap_seconds':100"

static void a_bid_at_the_end_is_refused_although_the_closer_is_late(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, "");
    rig.now = rig_end_of(lot) - 1;
    assert_accepted(rig_bid(lot, ann, 1000));
    rig_run_closer();
    rig.now++;
    Answer late = rig_bid(lot, bob, 2000);
    assert_refused(late, "lot_closed");
    assert_field(late, "price", "1000");
    assert_lot(lot, "state", "open");
    rig_run_closer();
    assert_lot(lot, "winner", ann.id);
}

static void a_late_bid_moves_the_end_up_to_the_cap(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, SOFT);
    Time end = rig_end_of(lot);
    rig.now = end - SECONDS(61);
    assert_field(rig_bid(lot, ann, 1000), "ends_at", rig_time(end));
    rig.now = end - 1;
    assert_refused(rig_bid(lot, bob, 1000), "bid_too_low");
    assert_int_equal(rig_end_of(lot), end);
    assert_field(rig_bid(lot, bob, 1100), "ends_at", rig_time(end - 1 + SECONDS(60)));
    rig.now = end + SECONDS(50);
    assert_field(rig_bid(lot, ann, 1200), "ends_at", rig_time(end + SECONDS(100)));
    assert_field(rig_void(lot, 2), "ends_at", rig_time(end + SECONDS(100)));
    assert_accepted(rig_void(lot, 1));
    assert_accepted(rig_void(lot, 0));
    assert_field(rig_call(&lot_change, "{'id':'%s','title':'Urn'}", lot), "latest_end",
                 rig_time(end + SECONDS(100)));
    rig.now = end + SECONDS(100);
    assert_refused(rig_bid(lot, cy, 9000), "lot_closed");
}

static void a_losing_bid_a_raise_and_a_pushed_bid_all_move_the_end(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, PROXY ",'soft_close_seconds':60");
    RigTill *desk = rig_enrol(ROLE_AUCTION);
    assert_accepted(rig_bid(lot, ann, 9000));
    rig.now = rig_end_of(lot) - 1;
    assert_field(rig_bid(lot, bob, 2000), "ends_at", rig_time(rig.now + SECONDS(60)));
    assert_int_equal(rig_end_of(lot), rig.now + SECONDS(60));
    rig.now = rig_end_of(lot) - 1;
    assert_accepted(rig_bid(lot, ann, 9500));
    assert_int_equal(rig_end_of(lot), rig.now + SECONDS(60));
    assert_accepted(rig_desk_bid(desk, lot, cy, 20000));
    rig.now = rig_end_of(lot) - 1;
    rig_sync(desk);
    assert_int_equal(rig_end_of(lot), rig.now + SECONDS(60));
}

static Answer fire_timer(const char *lot)
{
    ById args;
    assert_true(id_parse(lot, &args.id));
    return rig_outbox_run(&lot_close, &args);
}

static void the_old_timer_does_nothing_after_an_extension(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, SOFT);
    rig.now = rig_end_of(lot) - 1;
    assert_accepted(rig_bid(lot, ann, 1000));
    rig.now++;
    assert_accepted(fire_timer(lot));
    assert_lot(lot, "state", "open");
    assert_notices(lot, "");
    rig_run_out(lot);
    assert_lot(lot, "outcome", "sold");
}

static void a_close_tells_winner_seller_and_webhook_once(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, rig_sold_by(sam));
    assert_accepted(rig_bid(lot, ann, 1250));
    rig_run_out(lot);
    Answer closed = rig_get_lot(lot);
    rig.now += SECONDS(1);
    assert_accepted(fire_timer(lot));
    assert_string_equal(rig_get_lot(lot).verdict.body, closed.verdict.body);
    assert_notices(lot, "closed sold:Sam won:Ann");
    assert_non_null(
        strstr(rig_notice(lot, "auction.won"), "(Vase): you have won it for 12.50 EUR"));
    assert_field((Answer){.verdict.body = rig_notice(lot, "auction.closed")}, "winner", ann.id);
}

static void a_lot_without_a_bid_that_meets_the_reserve_has_no_winner(void **state G_GNUC_UNUSED)
{
    const char *unbid = rig_lot(1000, rig_sold_by(sam));
    const char *under = rig_lot(1000, ",'reserve':2000"), *met = rig_lot(1000, ",'reserve':2000");
    assert_accepted(rig_bid(under, ann, 1999));
    assert_accepted(rig_bid(met, ann, 2000));
    rig_run_out(met);
    assert_lot(unbid, "outcome", "unsold");
    assert_notices(unbid, "closed unsold:Sam");
    assert_lot(under, "winner", "null");
    assert_notices(under, "closed unsold:Ann");
    assert_lot(met, "winner", ann.id);
}

static const char *due_lot(void)
{
    const char *lot = rig_lot(1000, rig_sold_by(sam));
    assert_accepted(rig_bid(lot, ann, 1000));
    rig.now = rig_end_of(lot) - 1;
    rig_run_closer();
    rig.now++;
    return lot;
}

static void a_close_that_dies_at_any_step_leaves_nothing_half_done(void **state G_GNUC_UNUSED)
{
    const char *lot = due_lot();
    int step = 1;
    for (;; step++) {
        rig.faults.fatal_step = step;
        rig_run_closer();
        rig.faults.fatal_step = 0;
        if (g_str_equal(rig_text(rig_get_lot(lot), "state"), "closed"))
            break;
        assert_notices(lot, "");
        assert_in_range(step, 1, 100);
    }
    assert_true(step > 10);
    rig_restart_server(rig.path);
    rig_run_closer();
    assert_lot(lot, "winner", ann.id);
    assert_notices(lot, "closed sold:Sam won:Ann");
}

static void a_close_whose_commit_gets_no_answer_happens_once(void **state G_GNUC_UNUSED)
{
    const char *lot = due_lot();
    rig.faults.denied_commits = 1;
    rig_run_closer();
    assert_int_equal(rig.faults.denied_commits, 0);
    assert_notices(lot, "closed sold:Sam won:Ann");
}

static void whoever_loses_the_lead_is_told_unless_they_take_it_back(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, PROXY);
    assert_accepted(rig_bid(lot, ann, 2000));
    assert_refused(rig_bid(lot, cy, 1500), "outbid");
    assert_notices(lot, "");
    assert_accepted(rig_bid(lot, bob, 3000));
    assert_notices(lot, "outbid:Ann");
    assert_non_null(strstr(rig_notice(lot, "auction.outbid"), "The price is now 20.50 EUR."));
    assert_accepted(rig_bid(lot, ann, 4000));
    assert_notices(lot, "outbid:Bob");
    rig_run_out(lot);
    assert_notices(lot, "closed won:Ann");
}

static void a_void_tells_who_no_longer_leads_and_who_does_again(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, "");
    assert_accepted(rig_bid(lot, ann, 2000));
    assert_accepted(rig_bid(lot, bob, 30000));
    rig_outbox_mark_queued(OUTCOME_DELIVERED);
    assert_accepted(rig_void(lot, 1));
    assert_notices(lot, "leading:Ann voided:Bob");
    assert_accepted(rig_bid(lot, bob, 3000));
    assert_notices(lot, "outbid:Ann");
}

static void a_withdrawn_lot_has_no_winner_and_takes_no_bids(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, rig_sold_by(sam));
    assert_accepted(rig_bid(lot, ann, 2000));
    assert_refused(rig_call_as(sam.actor, &lot_withdraw, "{'id':'%s'}", lot), "forbidden");
    for (int time = 0; time < 2; time++)
        assert_field(rig_call(&lot_withdraw, "{'id':'%s'}", lot), "outcome", "withdrawn");
    assert_says(rig_bid(lot, bob, 3000), "detail", "was withdrawn");
    rig_run_out(lot);
    assert_lot(lot, "winner", "null");
    assert_notices(lot, "closed withdrawn:Ann withdrawn:Sam");
}

static void a_lot_that_has_ended_cannot_be_withdrawn_or_postponed(void **state G_GNUC_UNUSED)
{
    const char *lot = due_lot(), *running = rig_lot(1000, "");
    Time end = rig_end_of(running);
    assert_refused(rig_call(&lot_withdraw, "{'id':'%s'}", lot), "lot_closed");
    assert_refused(rig_call(&lot_postpone, "{'minutes':5,'lots':['%s','%s']}", running, lot),
                   "lot_closed");
    assert_int_equal(rig_end_of(running), end);
    assert_refused(rig_call(&lot_postpone, "{'minutes':5,'lots':[]}"), "invalid");
    assert_field(rig_call(&lot_postpone, "{'minutes':5,'all':true}"), "postponed", "1");
    rig_run_closer();
    assert_lot(lot, "winner", ann.id);
}

static void postponing_moves_the_chosen_ends_and_their_caps(void **state G_GNUC_UNUSED)
{
    const char *first = rig_lot(1000, ",'number':501"), *last = rig_lot(1000, ",'number':503");
    const char *lot = rig_lot(1000, ",'number':502" SOFT);
    Time end = rig_end_of(lot);
    assert_accepted(rig_bid(lot, ann, 1000));
    assert_field(rig_call(&lot_postpone, "{'minutes':20,'from':502,'to':503}"), "postponed", "2");
    assert_field(rig_call(&lot_postpone, "{'minutes':1,'lots':['%s','%s']}", last, last),
                 "postponed", "1");
    assert_refused(rig_call(&lot_postpone, "{'minutes':1,'to':9,'lots':['%s']}", lot), "invalid");
    assert_refused(rig_call(&lot_postpone, "{'minutes':1,'lots':['502']}"), "invalid");
    assert_int_equal(rig_end_of(last), end + MINUTES(21));
    assert_lot(lot, "latest_end", rig_time(end + MINUTES(20) + SECONDS(100)));
    rig_run_out(first);
    assert_int_equal(rig.now, end);
    assert_accepted(rig_bid(lot, bob, 2000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SALE_TEST(a_bid_at_the_end_is_refused_although_the_closer_is_late),
        SALE_TEST(a_late_bid_moves_the_end_up_to_the_cap),
        SALE_TEST(a_losing_bid_a_raise_and_a_pushed_bid_all_move_the_end),
        SALE_TEST(the_old_timer_does_nothing_after_an_extension),
        SALE_TEST(a_close_tells_winner_seller_and_webhook_once),
        SALE_TEST(a_lot_without_a_bid_that_meets_the_reserve_has_no_winner),
        SALE_TEST(a_close_that_dies_at_any_step_leaves_nothing_half_done),
        SALE_TEST(a_close_whose_commit_gets_no_answer_happens_once),
        SALE_TEST(whoever_loses_the_lead_is_told_unless_they_take_it_back),
        SALE_TEST(a_void_tells_who_no_longer_leads_and_who_does_again),
        SALE_TEST(a_withdrawn_lot_has_no_winner_and_takes_no_bids),
        SALE_TEST(a_lot_that_has_ended_cannot_be_withdrawn_or_postponed),
        SALE_TEST(postponing_moves_the_chosen_ends_and_their_caps),
    };
    return RIG_SALE(tests);
}
