/* Bids that wait in a desk's queue. */
#include "tests/support/rig_auction.h"

static Answer inbox_of(RigTill *desk)
{
    return rig_ask(desk, &inbox_query, "{}");
}

static void a_queued_bid_is_pending_and_never_leads(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, "");
    RigTill *desk = rig_enrol(ROLE_AUCTION);
    Answer queued = rig_desk_bid(desk, lot, ann, 5000);
    assert_int_equal(queued.kind, ANSWER_QUEUED);
    assert_field(queued, "state", "pending");
    assert_field(queued, "took_lead", "false");
    assert_field(rig_ask(desk, &lot_query, "{'id':'%s'}", lot), "leader", "null");

    assert_accepted(rig_bid(lot, bob, 1200));
    rig_exchange(desk, LANE_PULL);
    assert_string_equal(rig_history(desk, lot), "1200 5000?");
    assert_field(rig_ask(desk, &lot_query, "{'id':'%s'}", lot), "leader", bob.id);
    rig_sync(desk);
    assert_field(rig_heard(desk, queued), "id", rig_text(queued, "id"));
    assert_string_equal(rig_history(desk, lot), "1200 5000");
    assert_sound(rig_check_replica(desk));
}

static void a_desk_refuses_at_once_what_it_knows_to_be_wrong(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, rig_sold_by(sam));
    RigTill *desk = rig_enrol(ROLE_AUCTION);
    assert_refused(rig_desk_bid(desk, lot, ann, 999), "bid_too_low");
    assert_refused(rig_desk_bid(desk, lot, sam, 1000), "own_lot");
    rig_run_out(lot);
    rig_sync(desk);
    assert_refused(rig_desk_bid(desk, lot, ann, 1000), "lot_closed");
    rig_cut(desk);
    assert_refused(rig_do(desk, &lot_postpone, "{'minutes':5,'all':true}"), "offline");
    assert_int_equal(rig_status(desk).queued, 0);
}

static void bid_with_clock_off(RigTill *desk, const char *lot, Time skew)
{
    rig.now += skew;
    assert_int_equal(rig_desk_bid(desk, lot, ann, 1000).kind, ANSWER_QUEUED);
    rig.now -= skew;
    rig_sync(desk);
}

static void
only_the_servers_clock_counts_when_a_desks_is_ten_minutes_off(void **state G_GNUC_UNUSED)
{
    const char *in_time = rig_lot(1000, ""), *too_late = rig_lot(1000, "");
    RigTill *desk = rig_enrol(ROLE_AUCTION);
    rig.now = rig_end_of(in_time) - 1;
    bid_with_clock_off(desk, in_time, MINUTES(10));
    assert_standing(in_time, "Ann 1000");
    assert_lot(in_time, "last_bid_at", rig_time(rig.now));
    rig.now++;
    bid_with_clock_off(desk, too_late, -MINUTES(10));
    assert_history(too_late, "");
    assert_int_equal(rig_count(inbox_of(desk), "items"), 1);
}

static void an_offline_bid_that_arrives_after_the_close_is_in_the_inbox(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, "");
    RigTill *desk = rig_enrol(ROLE_AUCTION);
    rig_cut(desk);
    assert_accepted(rig_desk_bid(desk, lot, ann, 5000));
    assert_accepted(rig_bid(lot, bob, 1200));
    rig_run_out(lot);
    rig_sync(desk);
    assert_lot(lot, "winner", bob.id);
    assert_says(inbox_of(desk), "items.0.message", "The bid of 50.00 EUR by paddle 1 (Ann)");
    assert_says(inbox_of(desk), "items.0.message", "ended at");
    assert_string_equal(rig_history(desk, lot), "1200");
    assert_sound(rig_check_replica(desk));
}

static void a_push_that_is_repeated_bids_once(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, PROXY);
    RigTill *desk = rig_enrol(ROLE_AUCTION);
    assert_accepted(rig_desk_bid(desk, lot, ann, 5000));
    assert_accepted(rig_desk_bid(desk, lot, bob, 2000));
    assert_true(rig_send(desk, LANE_PUSH));
    rig_serve(desk, LANE_PUSH);
    rig_cut(desk);
    rig_sync(desk);
    assert_history(lot, "5000 2000");
    assert_int_equal(rig_count(inbox_of(desk), "items"), 1);
    assert_says(inbox_of(desk), "items.0.message", "It is on record");
    assert_sound(rig_check_replica(desk));
}

static void a_restored_server_gets_recorded_bids_again_or_says_why_not(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, PROXY);
    RigTill *desk = rig_enrol(ROLE_AUCTION);
    const char *backup = rig_backup(rig.path);
    assert_accepted(rig_desk_bid(desk, lot, ann, 5000));
    assert_accepted(rig_desk_bid(desk, lot, bob, 2000));
    assert_accepted(rig_desk_bid(desk, lot, cy, 1500));
    rig_sync(desk);
    assert_history(lot, "5000 2000");

    rig_restart_server(rig_backup(backup));
    rig_sync(desk);
    assert_history(lot, "5000 2000");
    assert_standing(lot, "Ann 2050");
    assert_int_equal(rig_count(inbox_of(desk), "items"), 0);
    assert_sound(rig_check_replica(desk));

    rig_restart_server(backup);
    rig_run_out(lot);
    rig_sync(desk);
    assert_history(lot, "");
    assert_int_equal(rig_count(inbox_of(desk), "items"), 1);
    assert_says(inbox_of(desk), "items.0.message", "so its lost ones stay out");
    assert_sound(rig_check_replica(desk));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SALE_TEST(a_queued_bid_is_pending_and_never_leads),
        SALE_TEST(a_desk_refuses_at_once_what_it_knows_to_be_wrong),
        SALE_TEST(only_the_servers_clock_counts_when_a_desks_is_ten_minutes_off),
        SALE_TEST(an_offline_bid_that_arrives_after_the_close_is_in_the_inbox),
        SALE_TEST(a_push_that_is_repeated_bids_once),
        SALE_TEST(a_restored_server_gets_recorded_bids_again_or_says_why_not),
    };
    return RIG_SALE(tests);
}
