/* The rules, the trips and the provider are the real ones. No webhook comes unless a test says so.
 */
#include "providers/stripe.h"
#include "server/post/trip.h"
#include "site/staff.h"
#include "tests/support/fake_stripe.h"
#include "tests/support/rig_kiosk.h"
#include "tests/support/rig_outbox.h"
#include "tests/support/rig_takings.h"
#include "tests/support/rig_test.h"
#include "tickets/cancel.h"
#include "tickets/exchange.h"

#define READER "tmr_1"
#define CARD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, rig_teardown)
#define assert_card(card, name, text) assert_field(now_of(card), name, text)

/* Authorised, captured, refunded and open at Stripe. */
#define assert_books(text) assert_string_equal(books(), text)

typedef enum {
    FAULT_NONE,
    FAULT_500_BEFORE,
    FAULT_500_AFTER,
    DIES_BEFORE,
    DIES_AFTER,
    FAULT_429
} Fault;

static struct {
    json_t *stripe;
    const Provider *provider;
    RigTill *till;
    const char *show;
    int calls, faulty_call;
    CardCall faulty_step;
    Fault fault;
} desk;

static void use_account_for(const char *site)
{
    const char **sites = POOL_NEW(rig.pool, const char *, 2);
    sites[0] = site;
    List accounts = {POOL_NEW(rig.pool, const void *, 1), 1};
    accounts.items[0] = pool_copy(rig.pool, &(StripeAccount){"", FAKE_STRIPE_KEY, NULL, sites},
                                  sizeof(StripeAccount));
    desk.provider = &stripe_new(accounts, rig.pool)->provider;
}

static void set_reader(const char *reader)
{
    assert_accepted(rig_call(&reader_set, "{'id':'%s','reader':'%s'}", desk.till->id, reader));
}

static void show_at(int price)
{
    desk.show = rig_text(
        rig_call(&show_create,
                 "{'title':'Ran','starts_at':'2027-06-02T19:00:00Z','price':%d,'hall':'%s'}", price,
                 rig.hall),
        "id");
}

static int set_up(void **state)
{
    rig_setup(state);
    rig_outbox_open(CHANNEL_SET(CHANNEL_CARDS));
    rig_call(&site_change, "{'allotment_seats':0}");
    desk = (typeof(desk)){.stripe = json_object(), .till = rig_enrol(ROLE_BOX_OFFICE)};
    g_ptr_array_add(rig.json, desk.stripe);
    use_account_for("*");
    set_reader(READER);
    show_at(1200);
    return 0;
}

static void run_call(const Call *call)
{
    Mutation *mutation = call->mutations->pdata[0];
    mutation->id = store_new_id(rig.server);
    rig_run(mutation);
}

static Response call_stripe(const Trip *trip, Post post, Fault *fault)
{
    *fault = FAULT_NONE;
    if (++desk.calls == desk.faulty_call ||
        g_str_equal(trip->job.message->topic, card_step_names[desk.faulty_step])) {
        *fault = desk.fault;
        desk.faulty_step = CALL_NONE;
    }
    if (*fault == DIES_BEFORE || *fault == FAULT_429)
        return (Response){.left = true, .status = 429, .body = "", .retry_after = SECONDS(5)};
    return fake_stripe_call(desk.stripe, post, *fault < DIES_BEFORE ? (Spoil)*fault : SPOIL_NOTHING,
                            rig.pool);
}

/* Makes one call, waiting for it at most until then. */
static bool ride(Time until)
{
    rig_fire_deadlines(100);
    Txn *txn = rig_begin(ACTOR_OWNER);
    List urgent = delivery_pending(txn, CHANNEL_CARDS, 1),
         later = delivery_pending_later(txn, CHANNEL_CARDS, 1);
    const Message *due = urgent.count ? urgent.items[0] : NULL,
                  *other = later.count ? later.items[0] : NULL;
    due = !due || (other && other->due_at < due->due_at) ? other : due;
    Trip trip = {0};
    if (due && due->due_at <= until) {
        rig.now = MAX(rig.now, due->due_at);
        trip = trip_plan(rig.server, due, desk.provider, &CAPS_DEFAULT, SECONDS(10));
    }
    rig_end(rig.server);
    if (!trip.call)
        return false;
    run_call(trip.call);
    Post post;
    Fault fault = FAULT_NONE;
    if (trip_claimed(&trip, rig.now, &post) == TRIP_POSTS)
        trip_answered(&trip, call_stripe(&trip, post, &fault));
    if (fault == DIES_BEFORE || fault == DIES_AFTER) {
        rig_restart_server(rig.path);
    } else {
        run_call(trip.call);
        run_call(trip.call); /* as after a commit whose outcome is unknown */
    }
    call_free(trip.call);
    return true;
}

static void pass(Time time)
{
    Time until = rig.now + time;
    for (int calls = 0; ride(until); calls++)
        assert_in_range(calls, 0, 500);
    rig.now = until;
}

static void fail_next(CardCall step, Fault fault)
{
    desk.faulty_step = step;
    desk.fault = fault;
}

static const char *books(void)
{
    FakeBooks all = fake_stripe_books(desk.stripe, NULL);
    return pool_printf(rig.pool, "%d %d %d %d", (int)all.authorised, (int)all.captured,
                       (int)all.refunded, (int)all.open);
}

static Answer now_of(Answer card)
{
    return rig_query(&card_query, "{'id':'%s'}", rig_text(card, "id"));
}

static Answer act(const MutationType *type, Answer card)
{
    return rig_call(type, "{'id':'%s'}", rig_text(card, "id"));
}

static Answer charge_with(Answer order, const char *more)
{
    return rig_call_as(desk.till->replica.actor, &card_charge, "{'order':'%s'%s}",
                       rig_text(order, "id"), more);
}

static Answer hold(void)
{
    return rig_hold(desk.show, "'seats':[4,5]");
}

static Answer charge(Answer order)
{
    Answer card = charge_with(order, "");
    assert_accepted(card);
    pass(0);
    return card;
}

static void present(Guest guest)
{
    assert_true(fake_stripe_present(desk.stripe, READER, guest));
    pass(SECONDS(1));
}

static Answer check_out(Answer order)
{
    Answer card =
        rig_call(&card_checkout, "{'order':'%s','success_url':'https://shop.invalid/thanks'}",
                 rig_text(order, "id"));
    pass(0);
    return now_of(card);
}

static Answer paid_order(void)
{
    Answer order = hold();
    charge(order);
    present(GUEST_PAYS);
    return order;
}

static Answer refund(Answer order)
{
    assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(order, "id")));
    return order;
}

static const char *refund_state(Answer order)
{
    return rig_text(rig_query(&order_cards_query, "{'order':'%s'}", rig_text(order, "id")),
                    "items.1.state");
}

static void a_decline_and_then_a_second_card_make_one_charge(void **state G_GNUC_UNUSED)
{
    Answer order = hold(), card = charge(order);
    assert_card(card, "state", "waiting");
    assert_refused(act(&card_retry, card), "wrong_state");
    present(GUEST_IS_DECLINED);
    assert_card(card, "reason", "The card was declined");
    assert_accepted(act(&card_retry, card));
    pass(0);
    present(GUEST_PAYS);
    assert_card(card, "state", "paid");
    assert_books("0 2400 0 0");
    assert_field(rig_order(order), "tender", "stripe");
    assert_refused(act(&card_cancel, card), "wrong_state");
}

static void a_card_approved_after_the_seat_was_resold_is_let_go(void **state G_GNUC_UNUSED)
{
    Answer order = hold(), card = charge(order);
    rig.now += MINUTES(8);
    assert_accepted(rig_sell(desk.show, "'seats':[5]"));
    present(GUEST_PAYS);
    assert_card(card, "state", "cancelled");
    assert_books("0 0 0 0");
    assert_counts(desk.show, "99 0 1 0");
    assert_int_equal(rig_count(rig_order(order), "payments"), 0);
}

static void each_way_to_lose_a_hold_clears_the_reader_and_cancels(void **state G_GNUC_UNUSED)
{
    for (int way = 0; way < 10; way++) {
        show_at(1200);
        Answer order = hold(), card = charge(order);
        const char *id = rig_text(order, "id");
        if (way >= 5)
            assert_true(fake_stripe_present(desk.stripe, READER, GUEST_PAYS));
        if (way % 5 == 0)
            rig_call(&order_release, "{'order':'%s'}", id);
        else if (way % 5 == 1)
            rig_call(&order_hold, "{'show':'%s','replaces':'%s','seats':[4,5]}", desk.show, id);
        else if (way % 5 == 2)
            rig_pay(order);
        else if (way % 5 == 3)
            act(&card_cancel, card);
        else
            rig.now += MINUTES(8);
        pass(SECONDS(1));
        assert_card(card, "state", "cancelled");
        assert_books("0 0 0 0");
        assert_false(fake_stripe_is_asking(desk.stripe, READER));
    }
}

static void an_approval_that_the_reader_hides_is_found(void **state G_GNUC_UNUSED)
{
    for (Guest guest = GUEST_PAYS_UNHEARD; guest <= GUEST_PAYS_STUCK; guest++) {
        show_at(1200);
        Answer card = charge(hold());
        present(guest);
        assert_card(card, "state", "paid");
    }
}

static const void *open_shift(Txn *txn, const void *args)
{
    const Drawer *old = txn_get(txn, &drawer_table, desk.till->replica.actor.id);
    Drawer *drawer = old ? txn_edit(txn, &drawer_table, old) : TXN_NEW(txn, Drawer);
    drawer->row.id = desk.till->replica.actor.id;
    drawer->shift = ((const ById *)args)->id;
    return txn_put(txn, &drawer_table, drawer);
}

static void run_rule(const void *(*rule)(Txn *, const void *), Id id)
{
    MutationType type = {
        .action = {.name = "test", .args = &shape_by_id, .result = &shape_empty, .run = rule}};
    assert_accepted(rig_outbox_run(&type, &(ById){id}));
}

static void
a_split_is_credited_to_the_till_clerk_and_shift_that_began_it(void **state G_GNUC_UNUSED)
{
    Id shift = id_of_text(ID_NONE, "early"), clerk;
    Answer hired = rig_call(&staff_create, "{'name':'Sam','pin':'582931','supervisor':true}");
    assert_true(id_parse(rig_text(hired, "id"), &clerk));
    run_rule(open_shift, shift);
    Actor actor = desk.till->replica.actor;
    actor.staff = clerk;
    Answer order = hold();
    rig_call_as(actor, &card_charge, "{'order':'%s','payments':[{'tender':'cash','amount':400}]}",
                rig_text(order, "id"));
    pass(0);
    run_rule(open_shift, id_of_text(ID_NONE, "late"));
    present(GUEST_PAYS);
    assert_books("0 2000 0 0");
    Answer sold = rig_order(order);
    assert_field(sold, "tender", "split");
    assert_field(sold, "seller", desk.till->id);
    for (int i = 0; i < 2; i++) {
        assert_field(sold, pool_printf(rig.pool, "payments.%d.shift", i), id_text(shift).text);
        assert_field(sold, pool_printf(rig.pool, "payments.%d.staff", i), id_text(clerk).text);
        assert_field(sold, pool_printf(rig.pool, "payments.%d.terminal", i), desk.till->id);
    }
}

static void refunds_by_ticket_each_go_once(void **state G_GNUC_UNUSED)
{
    Answer order = rig_hold(desk.show, "'quantity':5");
    charge(order);
    present(GUEST_PAYS);
    Answer sold = rig_order(order);
    for (int i = 0; i < 5; i++) {
        assert_accepted(rig_call(&order_refund, "{'order':'%s','tickets':['%s']}",
                                 rig_text(order, "id"),
                                 rig_text(sold, pool_printf(rig.pool, "tickets.%d.id", i))));
        fail_next(CALL_REFUND, FAULT_500_AFTER);
        pass(HOURS(2));
        assert_books(pool_printf(rig.pool, "0 6000 %d 0", 1200 * (i + 1)));
    }
}

static void an_exchanged_order_is_refunded_to_the_first_card(void **state G_GNUC_UNUSED)
{
    Answer first = paid_order();
    show_at(1000);
    Answer second =
        rig_call(&order_exchange, "{'order':'%s','show':'%s'}", rig_text(first, "id"), desk.show);
    pass(SECONDS(1));
    assert_books("0 2400 400 0");
    refund(second);
    pass(SECONDS(1));
    assert_books("0 2400 2400 0");
}

static void a_cancelled_show_refunds_its_cards_and_stops_one_in_flight(void **state G_GNUC_UNUSED)
{
    paid_order();
    charge(rig_hold(desk.show, "'seats':[9]"));
    assert_accepted(rig_call(&show_cancel, "{'show':'%s'}", desk.show));
    present(GUEST_PAYS);
    pass(SECONDS(5));
    assert_books("0 2400 2400 0");
}

static void a_refund_that_went_through_is_not_doubted_for_a_lost_account(void **state G_GNUC_UNUSED)
{
    Answer order = refund(paid_order());
    pass(0);
    use_account_for("another");
    pass(DAYS(40));
    assert_string_equal(refund_state(order), "refunded");
    assert_int_equal(rig_count(rig_inbox(), "items"), 0);
}

/* The signature was made by Stripe's own library. */
static void an_event_counts_only_from_the_account_of_its_site(void **state G_GNUC_UNUSED)
{
    static const char body[] = "{\"data\":{\"object\":{\"metadata\":{\"usher_site\":\"kino\","
                               "\"usher_card\":\"01890000-0000-7000-8000-000000000000\"}}}}";
    static const char header[] =
        "t=1800000000,v1=c645942bd7f72e98521ae2b4bff733f3e2974ec8c40ea0a8142532b3aad8405a";
    const char *sites[] = {"rex", NULL}, *site = NULL;
    const void *accounts[] = {&(StripeAccount){"", "", FAKE_STRIPE_SECRET, sites}};
    const Stripe *stripe = stripe_new((List){accounts, 1}, rig.pool);
    Bytes bytes = {(const uint8_t *)body, strlen(body)};
    Time signed_at = SECONDS(1800000000);
    Id card;
    assert_true(stripe_read_event(stripe, header, bytes, signed_at, &site, &card, rig.pool));
    assert_null(site);
    sites[0] = "kino";
    assert_false(
        stripe_read_event(stripe, header, bytes, signed_at + SECONDS(301), &site, &card, rig.pool));
    assert_true(
        stripe_read_event(stripe, header, bytes, signed_at + SECONDS(300), &site, &card, rig.pool));
    assert_string_equal(site, "kino");
}

/* A payment and its refund take ten calls. */
static void after_any_fault_at_any_call_the_money_moves_once(void **state G_GNUC_UNUSED)
{
    int64_t expected = 0;
    for (Fault fault = FAULT_500_BEFORE; fault <= FAULT_429; fault++)
        for (int call = 1; call <= 10; call++) {
            desk.fault = fault;
            desk.faulty_call = desk.calls + call;
            Answer order = hold(), card = charge_with(order, "");
            for (int calls = 0; !g_str_equal(rig_text(now_of(card), "state"), "paid"); calls++) {
                assert_true(calls < 30 && ride(TIME_MAX));
                fake_stripe_present(desk.stripe, READER, GUEST_PAYS);
                act(&card_retry, card);
            }
            refund(order);
            pass(MINUTES(1));
            rig.now += HOURS(1);
            pass(MINUTES(1));
            FakeBooks all = fake_stripe_books(desk.stripe, NULL);
            expected += 2400;
            assert_int_equal(all.captured, expected);
            assert_int_equal(all.refunded, expected);
        }
}

static void a_refund_is_not_repeated_when_stripe_has_forgotten_its_key(void **state G_GNUC_UNUSED)
{
    Answer order = refund(paid_order());
    fail_next(CALL_REFUND, DIES_AFTER);
    pass(0);
    rig.now += DAYS(2);
    fake_stripe_forget_keys(desk.stripe);
    pass(MINUTES(1));
    assert_books("0 2400 2400 0");
    assert_string_equal(refund_state(order), "refunded");
}

static void a_refund_waits_for_its_capture(void **state G_GNUC_UNUSED)
{
    fail_next(CALL_CAPTURE, DIES_BEFORE);
    refund(paid_order());
    pass(SECONDS(5));
    assert_books("2400 0 0 0");
    pass(MINUTES(1));
    assert_books("0 2400 2400 0");
}

static void a_refund_that_fails_a_week_later_reaches_the_inbox(void **state G_GNUC_UNUSED)
{
    fake_stripe_set(desk.stripe, "re_", "pending");
    Answer order = refund(paid_order());
    pass(0);
    assert_string_equal(refund_state(order), "waiting");
    fake_stripe_set(desk.stripe, "re_", "succeeded");
    pass(DAYS(7));
    fake_stripe_set(desk.stripe, "re_", "failed");
    pass(DAYS(40));
    assert_says(rig_inbox(), "items.0.message", "Pay the guest back another way");
    assert_int_equal(rig_count(rig_inbox(), "items"), 1);
}

static void a_capture_that_fails_reaches_the_inbox(void **state G_GNUC_UNUSED)
{
    fail_next(CALL_CAPTURE, DIES_BEFORE);
    Answer order = paid_order();
    fake_stripe_set(desk.stripe, "pi_", "canceled");
    pass(MINUTES(1));
    assert_field(rig_order(order), "state", "sold");
    assert_says(rig_inbox(), "items.0.message", "Its tickets are valid but unpaid");
}

static void
a_refund_that_cannot_reach_stripe_is_told_once_and_goes_later(void **state G_GNUC_UNUSED)
{
    refund(paid_order());
    use_account_for("another");
    pass(MINUTES(20));
    assert_int_equal(rig_count(rig_inbox(), "items"), 1);
    use_account_for(RIG_SITE);
    pass(MINUTES(2));
    assert_books("0 2400 2400 0");
}

static void money_captured_by_hand_for_a_lost_hold_is_refunded(void **state G_GNUC_UNUSED)
{
    charge(hold());
    rig.now += MINUTES(8);
    fake_stripe_set(desk.stripe, "pi_", "succeeded");
    pass(MINUTES(1));
    assert_books("0 2400 2400 0");
}

static void checkout_sells_a_live_hold_and_is_expired_with_a_lost_one(void **state G_GNUC_UNUSED)
{
    Answer order = hold(), card = check_out(order);
    assert_refused(charge_with(order, ""), "card_busy");
    rig.now += MINUTES(8);
    pass(SECONDS(2));
    assert_false(fake_stripe_check_out(desk.stripe, rig_text(card, "url")));

    card = check_out(hold());
    assert_true(fake_stripe_check_out(desk.stripe, rig_text(card, "url")));
    rig.now += MINUTES(8);
    pass(SECONDS(2));
    assert_card(card, "state", "cancelled");
    assert_books("0 0 0 0");

    order = hold();
    assert_true(fake_stripe_check_out(desk.stripe, rig_text(check_out(order), "url")));
    pass(SECONDS(2));
    assert_field(rig_order(order), "state", "sold");
    assert_books("0 2400 0 0");
}

static void amounts_go_in_stripes_units(void **state G_GNUC_UNUSED)
{
    assert_int_equal(card_units(9899, "JPY"), 9899);
    assert_int_equal(card_units(1500, "ISK"), 150000);
    assert_int_equal(card_units(150000, "MGA"), 1500);
    assert_int_equal(card_units(150050, "MGA"), 0);
    assert_int_equal(card_units(5120, "KWD"), 5120);
    assert_int_equal(card_units(5124, "KWD"), 0);
}

static void what_cannot_be_charged_says_why(void **state G_GNUC_UNUSED)
{
    show_at(0);
    assert_says(charge_with(hold(), ""), "detail", "nothing left for a card");
    show_at(20);
    assert_card(charge(hold()), "reason", "The amount is below Stripe's least charge");
    show_at(1200);
    Answer order = hold();
    assert_refused(
        rig_call(&card_checkout, "{'order':'%s','success_url':'thanks'}", rig_text(order, "id")),
        "invalid");
    assert_refused(rig_call(&reader_set, "{'id':'%s','reader':'Front'}", desk.till->id), "invalid");
    set_reader("");
    assert_refused(charge_with(order, ""), "no_cards");
    set_reader(FAKE_STRIPE_OFFLINE);
    use_account_for("another");
    assert_card(charge(order), "reason", "This site has no Stripe account");
    use_account_for("*");
    assert_card(charge(order), "reason", "The reader is offline");
    assert_refused(charge_with(rig_hold(desk.show, "'seats':[9]"), ""), "card_busy");
    rig_outbox_open(0);
    assert_says(charge_with(order, ""), "detail", "no Stripe account");
}

static Answer at_kiosk(const MutationType *type, const char *args)
{
    Answer answer = rig_do(desk.till, type, "%s", args);
    rig_sync(desk.till);
    pass(0);
    return rig_heard(desk.till, answer);
}

static const char *by_id(Answer thing)
{
    return pool_printf(rig.pool, "{'id':'%s'}", rig_text(thing, "id"));
}

static void a_kiosk_sells_on_its_own_reader_and_on_no_other(void **state G_GNUC_UNUSED)
{
    desk.show = rig_show(0);
    Answer other = check_out(hold());
    set_reader("");
    desk.till = rig_enrol(ROLE_KIOSK);
    set_reader(READER);
    Key guest = rig_new_key();
    Answer held = at_kiosk(&kiosk_hold, pool_printf(rig.pool, "{'show':'%s','quantity':2,%s}",
                                                    desk.show, rig_kiosk_lock(&guest)));
    Answer card = at_kiosk(&kiosk_pay, by_id(held));
    assert_refused(at_kiosk(&kiosk_cancel, by_id(other)), "not_found");
    present(GUEST_IS_DECLINED);
    assert_accepted(at_kiosk(&kiosk_retry, by_id(card)));
    present(GUEST_PAYS);
    rig_sync(desk.till);
    assert_card(card, "state", "paid");
    const Pickup *pickup = rig_kiosk_open(desk.till, rig_kiosk_code(&guest, held));
    assert_int_equal(pickup->state, PICKUP_READY);
    assert_int_equal(pickup->sale.order.total, 2500);
    const char *copy = rig_reply_to(desk.till, LANE_PULL, "{}").body;
    assert_non_null(strstr(copy, rig_text(card, "id")));
    assert_null(strstr(copy, rig_text(other, "id")));
    assert_null(strstr(copy, rig_text(now_of(card), "order_id")));
    assert_sound(rig_check_takings());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CARD_TEST(a_kiosk_sells_on_its_own_reader_and_on_no_other),
        CARD_TEST(a_decline_and_then_a_second_card_make_one_charge),
        CARD_TEST(a_card_approved_after_the_seat_was_resold_is_let_go),
        CARD_TEST(each_way_to_lose_a_hold_clears_the_reader_and_cancels),
        CARD_TEST(an_approval_that_the_reader_hides_is_found),
        CARD_TEST(a_split_is_credited_to_the_till_clerk_and_shift_that_began_it),
        CARD_TEST(refunds_by_ticket_each_go_once),
        CARD_TEST(after_any_fault_at_any_call_the_money_moves_once),
        CARD_TEST(a_refund_is_not_repeated_when_stripe_has_forgotten_its_key),
        CARD_TEST(a_refund_waits_for_its_capture),
        CARD_TEST(a_refund_that_fails_a_week_later_reaches_the_inbox),
        CARD_TEST(a_capture_that_fails_reaches_the_inbox),
        CARD_TEST(a_refund_that_cannot_reach_stripe_is_told_once_and_goes_later),
        CARD_TEST(money_captured_by_hand_for_a_lost_hold_is_refunded),
        CARD_TEST(checkout_sells_a_live_hold_and_is_expired_with_a_lost_one),
        CARD_TEST(amounts_go_in_stripes_units),
        CARD_TEST(what_cannot_be_charged_says_why),
        CARD_TEST(an_exchanged_order_is_refunded_to_the_first_card),
        CARD_TEST(a_cancelled_show_refunds_its_cards_and_stops_one_in_flight),
        CARD_TEST(a_refund_that_went_through_is_not_doubted_for_a_lost_account),
        CARD_TEST(an_event_counts_only_from_the_account_of_its_site),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
