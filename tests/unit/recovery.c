#include "recovery/recovery.h"

#include "cards/stray.h"
#include "providers/stripe.h"
#include "recovery/salvage.h"
#include "room/room.h"
#include "server/post/trip.h"
#include "shop/shop.h"
#include "sync/timekeeper.h"
#include "takings/cashup.h"
#include "tests/support/fake_stripe.h"
#include "tests/support/rig_auction.h"
#include "tests/support/rig_takings.h"
#include "tests/support/rig_waitlist.h"
#include "tickets/cancel.h"
#include "tickets/exchange.h"
#include "tickets/order_link.h"

#define RECOVERY rig_query(&recovery_query, "{}")

static void restore(const char *backup)
{
    rig.now += MINUTES(1);
    rig_restore_server(backup, rig.now - HOURS(1));
}

static void reopen(const char *args)
{
    assert_accepted(rig_call(&recovery_reopen, "%s", args));
}

static void a_paused_site_sells_only_from_allotments_and_spends_no_key(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    restore(rig_backup(rig.path));
    Mutation *hold = rig_mutation(&order_hold, "{'show':'%s','seats':[5]}", show);
    assert_refused(rig_run(hold), "site_paused");
    assert_int_equal(rig_count(RECOVERY, "unheard"), 1);
    rig_sync(till);
    assert_int_equal(rig_count(RECOVERY, "unheard"), 0);
    assert_says(rig_till_sell(till, show, "'seats':[6]"), "detail", "paused");
    assert_accepted(rig_till_sell(till, show, "'seats':[1]"));
    rig_sync(till);
    reopen("{}");
    assert_accepted(rig_run(hold));
    assert_counts(show, "98 1 1 0");
}

static void sales_and_refunds_come_back_whichever_till_is_first(void **state G_GNUC_UNUSED)
{
    RigTill *tills[] = {rig_enrol(ROLE_BOX_OFFICE), rig_enrol(ROLE_BOX_OFFICE)};
    for (int first = 0; first < 2; first++) {
        const char *backup = rig_backup(rig.path), *show = rig_show(0);
        Answer refunded = rig_sell(show, "'seats':[50]");
        rig_sync(tills[0]);
        assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(refunded, "id")));
        Answer sale = rig_sell(show, "'seats':[50]");
        rig_sync(tills[1]);
        restore(backup);
        rig_sync(tills[first]);
        rig_sync(tills[!first]);
        reopen("{}");
        assert_stored(sale);
        assert_field(rig_order(refunded), "state", "refunded");
        assert_field(rig_inbox(), "items", "[]");
    }
}

static void a_seat_sold_again_before_its_till_returns_is_a_clash(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    const char *backup = rig_backup(rig.path);
    Answer lost = rig_sell(show, "'seats':[7]");
    rig_sync(till);
    restore(backup);
    assert_says(rig_call(&recovery_reopen, "{}"), "warnings.0", "has not sent its work again");
    assert_accepted(rig_sell(show, "'seats':[7]"));
    rig_sync(till);
    assert_field(rig_order(lost), "tickets.0.state", "clash");
    assert_field(rig_inbox(), "items.0.kind", "clash");
}

static void a_sale_whose_answer_was_lost_is_known_by_its_rows(void **state G_GNUC_UNUSED)
{
    for (int waited = 0; waited < 2; waited++) {
        const char *show = rig_show(0);
        RigTill *seller = rig_till_with(show, "'seats':[1]", NULL);
        RigTill *witness = rig_enrol(ROLE_BOX_OFFICE);
        const char *backup = rig_backup(rig.path);
        rig_till_sell(seller, show, "'quantity':2");
        assert_true(rig_send(seller, LANE_PUSH));
        rig_serve(seller, LANE_PUSH);
        rig_sync(witness);
        rig_cut(seller);
        if (waited)
            rig_stay_cut(seller, MINUTES(5));
        rig_restore_server(backup, rig.now - HOURS(1));
        rig_sync(witness);
        reopen("{}");
        rig_sync(seller);
        assert_int_equal(rig_status(seller).queued, 0);
        assert_counts(show, "97 0 2 1");
    }
    assert_says(rig_inbox(), "items", "did go through");
    assert_null(strstr(rig_text(rig_inbox(), "items"), "did not go through"));
}

static Answer exchange(Answer sale, const char *show, int seat)
{
    Answer made = rig_call(&order_exchange, "{'order':'%s','show':'%s',%s}", rig_text(sale, "id"),
                           show, rig_seat(seat));
    assert_accepted(made);
    return made;
}

static void an_exchange_comes_back_whole_or_not_at_all(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    const char *show = rig_show(0);
    Answer sale = rig_sell(show, "'seats':[50]");
    const char *backup = rig_backup(rig.path);
    Answer lost = exchange(sale, show, 51);
    rig_sync(till);
    restore(backup);
    reopen("{}");
    assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(sale, "id")));
    rig_sync(till);
    assert_refused(rig_order(lost), "not_found");
    assert_says(rig_inbox(), "items.0.message", "1 tied to it by exchanges");
}

static void guests_who_swapped_seats_come_back_without_a_clash(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    const char *show = rig_show(0);
    Answer first = rig_sell(show, "'seats':[50]"), second = rig_sell(show, "'seats':[51]");
    const char *backup = rig_backup(rig.path);
    first = exchange(first, show, 52);
    second = exchange(second, show, 50);
    first = exchange(first, show, 51);
    rig_sync(till);
    restore(backup);
    rig_sync(till);
    assert_field(rig_order(first), "tickets.0.state", "valid");
    assert_field(rig_order(second), "tickets.0.state", "valid");
    assert_field(rig_inbox(), "items", "[]");
}

static void cash_that_comes_back_before_its_shift_is_still_reported(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *seller = rig_till_with(show, "'seats':[1]", NULL), *other = rig_enrol(ROLE_BOX_OFFICE);
    const char *backup = rig_backup(rig.path);
    assert_accepted(rig_do(seller, &shift_open, "{'opening_float':0}"));
    assert_accepted(rig_till_sell(seller, show, "'seats':[1]"));
    rig_sync(seller);
    rig_sync(other);
    restore(backup);
    rig_sync(other);
    assert_field(rig_query(&cashups_query, "{}"), "shifts.0.cash_sales", "1250");
    rig_sync(seller);
    assert_sound(rig_check_takings());
}

static void a_sale_for_a_lost_show_waits_until_its_till_has_pulled(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    const char *backup = rig_backup(rig.path), *show = rig_show(0);
    assert_accepted(
        rig_call(&allotment_create, "{'show':'%s','terminal':'%s','seats':[1]}", show, till->id));
    rig_sync(till);
    Answer sale = rig_till_sell(till, show, "'seats':[1]");
    restore(backup);
    rig_exchange(till, LANE_PUSH);
    rig_sync(till);
    assert_field(rig_order(sale), "state", "sold");
}

static void a_wrong_clock_does_not_make_a_till_forget_its_work(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    const char *backup = rig_backup(rig.path);
    assert_accepted(rig_do(till, &shift_open, "{'opening_float':700}"));
    assert_true(rig_send(till, LANE_PUSH));
    rig_serve(till, LANE_PUSH);
    rig.now -= DAYS(9);
    rig_receive(till, LANE_PUSH);
    rig.now += DAYS(9);
    rig_sync(till);
    restore(backup);
    rig_sync(till);
    assert_field(rig_query(&cashups_query, "{}"), "shifts.0.opening_float", "700");
}

static void money_that_was_paid_out_again_is_not_recorded_twice(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    const char *show = rig_show(0), *order = rig_text(rig_sell(show, "'seats':[50]"), "id");
    assert_accepted(rig_call(&show_cancel, "{'show':'%s'}", show));
    rig_pass(MINUTES(1));
    const char *backup = rig_backup(rig.path);
    assert_accepted(rig_call(&order_pay_out, "{'order':'%s'}", order));
    rig_sync(till);
    restore(backup);
    reopen("{}");
    assert_accepted(rig_call(&order_pay_out, "{'order':'%s'}", order));
    rig_sync(till);
    assert_says(rig_inbox(), "items", "money changed hands twice");
}

static void a_hold_that_was_paid_again_keeps_one_set_of_tickets(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    const char *order =
        rig_text(rig_call(&order_hold, "{'show':'%s','seats':[50]}", rig_show(0)), "id");
    const char *backup = rig_backup(rig.path);
    assert_accepted(rig_call(&order_pay, "{'order':'%s','tender':'cash'}", order));
    rig_sync(till);
    restore(backup);
    reopen("{}");
    assert_accepted(rig_call(&order_pay, "{'order':'%s','tender':'card'}", order));
    rig_sync(till);
    assert_sound(rig_check_server());
    assert_says(rig_inbox(), "items", "money changed hands twice");
}

static void a_pass_that_was_used_again_is_in_the_inbox(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    const char *show = rig_show(0);
    assert_accepted(rig_call(&room_set, "{'id':'%s','ticket_limit':3}", show));
    const char *backup = rig_backup(rig.path);
    Actor guest = {.id = store_new_id(rig.server), .role = ROLE_VISITOR};
    assert_true(id_parse(show, &guest.show));
    Answer lost = rig_call_as(guest, &shop_hold, "{'show':'%s','seats':[50]}", show);
    assert_accepted(lost);
    assert_accepted(rig_call(&order_pay, "{'order':'%s','tender':'cash'}", rig_text(lost, "id")));
    rig_sync(till);
    restore(backup);
    reopen("{}");
    assert_accepted(rig_call_as(guest, &shop_hold, "{'show':'%s','seats':[60]}", show));
    rig_sync(till);
    assert_field(rig_order(lost), "state", "sold");
    assert_says(rig_inbox(), "items.0.message", "whether they want both");
}

static void only_staff_terminals_pause_a_site_that_has_gone_back(void **state G_GNUC_UNUSED)
{
    RigTill *kiosk = rig_enrol(ROLE_KIOSK), *door = rig_enrol(ROLE_DOOR);
    const char *backup = rig_backup(rig.path);
    rig_show(0);
    rig_sync(kiosk);
    rig_sync(door);
    rig_restart_server(backup);
    rig_sync(kiosk);
    assert_refused(rig_call_as(kiosk->replica.actor, &recovery_report_loss, "{'cursor':'x'}"),
                   "forbidden");
    static const char id[] = "00000000-0000-7000-8000-000000000001";
    rig_call_as(door->replica.actor, &recovery_report_loss, "{'cursor':'%s.9!%s'}", id, id);
    assert_field(RECOVERY, "paused", "false");
    rig_sync(door);
    assert_field(RECOVERY, "paused", "true");
}

static void rows_are_not_taken_by_a_site_that_was_not_restored(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    static const char id[] = "00000000-0000-7000-8000-000000000001";
    rig_call_as(till->replica.actor, &salvage_rows,
                "{'what':'it','rows':{'shows':[{'id':'%s','title':'X','price':1,'capacity':5,"
                "'hold_seconds':9,'layout':0,'starts_at':'2027-06-02T19:00:00Z'}]}}",
                id);
    assert_refused(rig_hold(id, "'quantity':1"), "not_found");
}

static void a_revocation_that_was_lost_is_made_again(void **state G_GNUC_UNUSED)
{
    RigTill *manager = rig_enrol(ROLE_MANAGER), *stolen = rig_enrol(ROLE_DOOR);
    const char *backup = rig_backup(rig.path);
    rig_do(manager, &terminal_revoke, "{'id':'%s'}", stolen->id);
    rig_sync(manager);
    restore(backup);
    rig_sync(manager);
    assert_int_equal(rig_count(RECOVERY, "unheard"), 0);
    assert_field(rig_inbox(), "items", "[]");
}

static void bids_come_back_in_order_and_lots_wait_for_the_manager(void **state G_GNUC_UNUSED)
{
    RigTill *desk = rig_enrol(ROLE_AUCTION);
    const char *backup = rig_backup(rig.path), *lot = rig_lot(1000, "");
    rig_bid(lot, ann, 1000);
    rig_bid(lot, bob, 1200);
    rig_sync(desk);
    restore(backup);
    rig_sync(desk);
    assert_history(lot, "1000 1200");
    assert_refused(rig_bid(lot, ann, 1500), "site_paused");
    rig.now += HOURS(2);
    assert_true(rig_fire_deadlines(10) > rig.now);
    assert_refused(rig_call(&recovery_reopen, "{}"), "lots_overdue");
    reopen("{'lot_minutes':10}");
    rig_run_closer();
    assert_lot(lot, "state", "open");
    assert_standing(lot, "Bob 1200");
    assert_notices(lot, "");
}

static void a_leader_whose_new_paddle_was_lost_is_shown_under_the_old(void **state G_GNUC_UNUSED)
{
    RigTill *desk = rig_enrol(ROLE_AUCTION);
    const char *lot = rig_lot(1000, ""), *backup = rig_backup(rig.path);
    assert_accepted(rig_call(&bidder_change, "{'id':'%s','paddle':77}", ann.id));
    rig_bid(lot, ann, 1000);
    rig_sync(desk);
    restore(backup);
    rig_sync(desk);
    assert_lot(lot, "leader_paddle", "1");
    assert_says(rig_inbox(), "items.0.message", "as paddle 77, but has 1");
}

static void a_winner_is_not_told_again(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, "");
    rig_bid(lot, ann, 1000);
    const char *backup = rig_backup(rig.path);
    rig_run_out(lot);
    restore(backup);
    reopen("{'close_lots':true}");
    rig_run_closer();
    assert_lot(lot, "outcome", "sold");
    assert_notices(lot, "closed");
}

static void a_paused_site_holds_up_no_other_sites_deadlines(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    for (int seat = 0; seat < 5; seat++)
        rig_hold(show, rig_seat(seat));
    restore(rig_backup(rig.path));
    Mutation *steps[] = {
        rig_mutation(&site_create, "{'id':'other','name':'O','timezone':'UTC','currency':'EUR'}"),
        rig_mutation(&lot_create, "{'title':'T','starting_price':1,'ends_at':'%s'}",
                     rig_time(rig.now + HOURS(1)))};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        steps[i]->site = "other";
        assert_accepted(rig_run(steps[i]));
    }
    rig.now += HOURS(2);
    g_autoptr(GHashTable) sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int looks = 0; engine_fire_deadlines(rig.server, 2, sites) <= rig.now; looks++)
        assert_true(looks < 3);
    assert_true(g_hash_table_contains(sites, "other"));
    assert_false(g_hash_table_contains(sites, RIG_SITE));
    reopen("{}");
    assert_counts(show, "95 5 0 0");
    rig.now += HOURS(1);
    engine_fire_deadlines(rig.server, 2, sites);
    assert_true(g_hash_table_contains(sites, RIG_SITE));
}

static void a_paged_party_comes_back_and_is_not_texted_again(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    const char *backup = rig_backup(rig.path);
    rig_table("1", 2, "");
    rig_join(NULL, "Ann", 2);
    rig_join(NULL, "Bob", 2);
    rig_pass(MINUTES(1));
    rig_sync(stand);
    assert_queue("Ann@1 Bob");
    rig_send_texts();
    rig_sync(stand);
    restore(backup);
    rig_sync(stand);
    reopen("{}");
    rig_pass(MINUTES(30));
    assert_queue("Ann@1 Bob");
    assert_sends("");
}

static void a_long_cancellation_is_finished_and_texts_nobody_again(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(900);
    for (int i = 0; i < 900; i++)
        assert_accepted(rig_sell(show, "'quantity':1,'contact':'+358 40 1234567'"));
    assert_accepted(rig_call(&show_cancel, "{'show':'%s'}", show));
    restore(rig_backup(rig.path));
    reopen("{}");
    for (int batch = 0; batch < 10; batch++)
        rig_fire_deadlines(10);
    assert_counts(show, "900 0 0 0");
    assert_int_equal(rig_outbox_queued().count, 0);
}

static void call_stripe(json_t *stripe)
{
    static const char *const sites[] = {"*", NULL};
    static const StripeAccount account = {"", FAKE_STRIPE_KEY, NULL, sites};
    static const void *accounts[] = {&account};
    const Provider *provider = &stripe_new((List){accounts, 1}, rig.pool)->provider;
    for (int calls = 0; calls < 20; calls++, rig.now += SECONDS(1)) {
        Txn *txn = rig_begin(ACTOR_OWNER);
        List due = delivery_pending(txn, CHANNEL_CARDS, 1);
        due = due.count ? due : delivery_pending_later(txn, CHANNEL_CARDS, 1);
        Trip trip = due.count ? trip_plan(rig.server, due.items[0], provider, &CAPS_DEFAULT, 1000)
                              : (Trip){0};
        rig_end(rig.server);
        if (!trip.call)
            return;
        Post post;
        rig_run(trip.call->mutations->pdata[0]);
        if (trip_claimed(&trip, rig.now, &post) == TRIP_POSTS) {
            trip_answered(&trip, fake_stripe_call(stripe, post, SPOIL_NOTHING, rig.pool));
            rig_run(trip.call->mutations->pdata[0]);
        }
        call_free(trip.call);
    }
}

static Answer sell_by_card(json_t *stripe, const char *show, int seat)
{
    Answer hold = rig_hold(show, rig_seat(seat));
    Answer card = rig_call(&card_checkout, "{'order':'%s','success_url':'https://shop.invalid'}",
                           rig_text(hold, "id"));
    call_stripe(stripe);
    assert_true(fake_stripe_check_out(
        stripe, rig_text(rig_query(&card_query, "{'id':'%s'}", rig_text(card, "id")), "url")));
    call_stripe(stripe);
    return hold;
}

static void a_card_sale_comes_back_or_is_listed_and_is_charged_once(void **state G_GNUC_UNUSED)
{
    g_autoptr(json_t) stripe = json_object();
    rig_outbox_open(CHANNEL_SET(CHANNEL_CARDS));
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    const char *backup = rig_backup(rig.path);
    Answer seen = sell_by_card(stripe, show, 5);
    sell_by_card(stripe, show, 6);
    rig_sync(till);
    Answer unseen = sell_by_card(stripe, show, 7);
    int64_t captured = fake_stripe_books(stripe, NULL).captured;
    restore(backup);
    call_stripe(stripe);
    assert_field(RECOVERY, "strays", "3");
    rig_sync(till);
    assert_field(RECOVERY, "strays", "1");
    assert_field(rig_query(&strays_query, "{}"), "items.0.order_id", rig_text(unseen, "id"));
    reopen("{}");
    call_stripe(stripe);
    assert_field(rig_order(seen), "tickets.0.state", "valid");
    assert_int_equal(fake_stripe_books(stripe, NULL).captured, captured);
    assert_int_equal(fake_stripe_books(stripe, NULL).refunded, 0);
}

static Time steady(void)
{
    return rig.now - DAYS(1);
}

static void start_with_clock(Time jump)
{
    static Timekeeper keeper;
    keeper = (Timekeeper){.steady = steady};
    rig.keeper = &keeper;
    rig.jump = jump;
    rig_restart_server(rig.path);
    rig_run_closer();
}

static void a_jump_closes_no_lot_and_ends_when_the_clock_is_back(void **state G_GNUC_UNUSED)
{
    start_with_clock(0);
    for (int sign = -1; sign <= 1; sign += 2) {
        const char *lot = rig_lot(1000, "");
        rig.jump = sign * DAYS(400);
        assert_accepted(rig_bid(lot, ann, 1000));
        rig_run_out(lot);
        assert_lot(lot, "state", "open");
        assert_field(rig_inbox(), "items.0.kind", "clock");
        rig.jump = 0;
        rig_run_closer();
        assert_lot(lot, "state", "closed");
        assert_field(rig_inbox(), "items", "[]");
    }
}

static void a_jump_across_a_restart_waits_to_be_confirmed(void **state G_GNUC_UNUSED)
{
    start_with_clock(0);
    const char *lot = rig_lot(1000, "");
    start_with_clock(DAYS(400));
    start_with_clock(DAYS(400));
    assert_lot(lot, "state", "open");
    assert_true(timekeeper_confirm(rig.server, NULL));
    rig_run_closer();
    assert_lot(lot, "state", "closed");
}

static void a_weekend_switched_off_is_no_jump(void **state G_GNUC_UNUSED)
{
    start_with_clock(0);
    const char *lot = rig_lot(1000, "");
    rig.now += DAYS(3);
    start_with_clock(0);
    assert_lot(lot, "state", "closed");
}

#define AUCTION_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup_sale, rig_teardown)

static void lost_set_up_is_in_the_inbox_by_its_name(void **state G_GNUC_UNUSED)
{
    RigTill *manager = rig_enrol(ROLE_MANAGER);
    const char *backup = rig_backup(rig.path);
    rig_do(manager, &terminal_create, "{'name':'Foyer','role':'box-office'}");
    rig_sync(manager);
    restore(backup);
    rig_sync(manager);
    assert_says(rig_inbox(), "items.0.message", "\"Create terminal: Foyer\" was confirmed");
    assert_says(rig_inbox(), "items.0.message", "readmit");
}

static void a_replaced_link_stays_dead_and_its_new_tickets_stay_good(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    Answer sale = rig_sell(show, "'seats':[50]");
    Actor buyer = {.role = ROLE_BUYER};
    assert_true(id_parse(rig_text(sale, "id"), &buyer.id));
    rig_sync(till);
    const char *backup = rig_backup(rig.path);
    rig_do(till, &order_relink, "{'order':'%s'}", rig_text(sale, "id"));
    rig_sync(till);
    const char *qr = rig_text(rig_order(sale), "tickets.0.qr");
    restore(backup);
    rig_sync(till);
    assert_refused(rig_query_as(buyer, &shop_order_query, "{}"), "link_replaced");
    assert_field(rig_order(sale), "tickets.0.issue", "2");
    assert_field(rig_order(sale), "tickets.0.qr", qr);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_paused_site_sells_only_from_allotments_and_spends_no_key),
        RIG_TEST(sales_and_refunds_come_back_whichever_till_is_first),
        RIG_TEST(a_seat_sold_again_before_its_till_returns_is_a_clash),
        RIG_TEST(a_sale_whose_answer_was_lost_is_known_by_its_rows),
        RIG_TEST(an_exchange_comes_back_whole_or_not_at_all),
        RIG_TEST(guests_who_swapped_seats_come_back_without_a_clash),
        RIG_TEST(cash_that_comes_back_before_its_shift_is_still_reported),
        RIG_TEST(a_sale_for_a_lost_show_waits_until_its_till_has_pulled),
        RIG_TEST(a_wrong_clock_does_not_make_a_till_forget_its_work),
        RIG_TEST(money_that_was_paid_out_again_is_not_recorded_twice),
        RIG_TEST(a_hold_that_was_paid_again_keeps_one_set_of_tickets),
        RIG_TEST(a_pass_that_was_used_again_is_in_the_inbox),
        RIG_TEST(only_staff_terminals_pause_a_site_that_has_gone_back),
        RIG_TEST(rows_are_not_taken_by_a_site_that_was_not_restored),
        RIG_TEST(a_revocation_that_was_lost_is_made_again),
        AUCTION_TEST(bids_come_back_in_order_and_lots_wait_for_the_manager),
        AUCTION_TEST(a_leader_whose_new_paddle_was_lost_is_shown_under_the_old),
        AUCTION_TEST(a_winner_is_not_told_again),
        RIG_TEST(a_paused_site_holds_up_no_other_sites_deadlines),
        RIG_TEXTING_TEST(a_paged_party_comes_back_and_is_not_texted_again),
        RIG_TEXTING_TEST(a_long_cancellation_is_finished_and_texts_nobody_again),
        RIG_TEST(a_card_sale_comes_back_or_is_listed_and_is_charged_once),
        AUCTION_TEST(a_jump_closes_no_lot_and_ends_when_the_clock_is_back),
        AUCTION_TEST(a_jump_across_a_restart_waits_to_be_confirmed),
        AUCTION_TEST(a_weekend_switched_off_is_no_jump),
        RIG_TEST(lost_set_up_is_in_the_inbox_by_its_name),
        RIG_TEST(a_replaced_link_stays_dead_and_its_new_tickets_stay_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
