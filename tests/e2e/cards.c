/* The real server against the fake Stripe. */
#include "tests/support/cashier.h"

static const char *hold(Cashier *cashier)
{
    Venue *venue = cashier->venue;
    return venue_string(venue_expect(venue, 201, scene_hold(venue, cashier->show, "'quantity':1")),
                        "id");
}

static json_t *post(Cashier *cashier, long status, const char *order, const char *verb,
                    const char *body)
{
    Venue *venue = cashier->venue;
    return VENUE_EXPECT(venue, status, .path = venue_text(venue, "/orders/%s/%s", order, verb),
                        .body = scene_json(venue, "%s", body));
}

static const char *begin_checkout(Cashier *cashier, const char *order)
{
    return venue_string(
        post(cashier, 201, order, "checkout", "{'success_url':'https://shop.invalid/thanks'}"),
        "id");
}

static const char *shows(Cashier *cashier, const char *card, const char *name)
{
    Venue *venue = cashier->venue;
    return provider_text(VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/cards/%s", card)),
                         name);
}

#define WAIT_FOR(card, state) VENUE_WAIT(g_str_equal(shows(cashier, card, "state"), state))

static const char *charge(Cashier *cashier, const char *reader, const char *order)
{
    Venue *venue = cashier->venue;
    Till till = cashier_till(cashier, reader);
    Run *run =
        VENUE_USHER(venue, till, "do", "card.charge", scene_json(venue, "{'order':'%s'}", order));
    return venue_string(assert_exit(run, 0, ""), "id");
}

static void webhooks_and_polls_together_make_one_sale(void **state)
{
    Cashier *cashier = *state;
    Venue *venue = cashier->venue;
    const char *card = begin_checkout(cashier, hold(cashier));
    WAIT_FOR(card, "waiting");
    assert_contains(cashier_send_event(venue, card, "whsec_other", 0), "HTTP/1.1 403");
    assert_contains(cashier_send_event(venue, card, FAKE_STRIPE_SECRET, 310), "HTTP/1.1 403");
    assert_contains(cashier_send_event(venue, SCENE_NO_SUCH_ID, FAKE_STRIPE_SECRET, 0),
                    "HTTP/1.1 200");
    assert_contains(cashier_send_event(venue, card, FAKE_STRIPE_SECRET, 0), "HTTP/1.1 200");
    assert_int_equal(scene_count(venue, cashier->show, "sold"), 0);
    assert_true(fake_stripe_check_out(cashier->stripe, shows(cashier, card, "url")));
    VENUE_WAIT(cashier_send_event(venue, card, FAKE_STRIPE_SECRET, 0) &&
               g_str_equal(shows(cashier, card, "state"), "paid"));
    assert_contains(cashier_send_event(venue, card, FAKE_STRIPE_SECRET, 0), "HTTP/1.1 200");
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM tickets"), 1);
    assert_int_equal(scene_stored(venue, "SELECT count(*) FROM payments"), 1);
    assert_int_equal(CASHIER_BOOKS(cashier).captured, 1200);
}

static void a_server_killed_with_a_call_of_each_kind_out_finishes_them_all(void **state)
{
    static const char calls[] =
        "refunds capture cancel expire process_payment_intent sessions payment_intents";
    Cashier *cashier = *state;
    Venue *venue = cashier->venue;
    json_t *stripe = cashier->stripe;
    const char *to_refund = hold(cashier), *to_resell = hold(cashier), *to_expire = hold(cashier);
    const char *refunded = charge(cashier, "tmr_refund", to_refund);
    const char *captured = charge(cashier, "tmr_capture", hold(cashier));
    const char *cancelled = charge(cashier, "tmr_cancel", to_resell);
    const char *expired = begin_checkout(cashier, to_expire);
    VENUE_WAIT(fake_stripe_present(stripe, "tmr_refund", GUEST_PAYS));
    WAIT_FOR(refunded, "paid");
    WAIT_FOR(cancelled, "waiting");
    WAIT_FOR(expired, "waiting");
    fake_stripe_hang(stripe, "process_payment_intent");
    const char *presented = charge(cashier, "tmr_present", hold(cashier));
    VENUE_WAIT(fake_stripe_has_hung(stripe, "process_payment_intent"));

    fake_stripe_hang(stripe, calls);
    assert_true(fake_stripe_present(stripe, "tmr_present", GUEST_PAYS));
    VENUE_WAIT(fake_stripe_present(stripe, "tmr_capture", GUEST_PAYS));
    post(cashier, 200, to_refund, "refund", "{}");
    post(cashier, 200, to_resell, "pay", "{'tender':'cash'}");
    fake_stripe_present(stripe, "tmr_cancel", GUEST_PAYS);
    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/cards/%s/cancel", expired), .body = "{}");
    const char *opened = begin_checkout(cashier, hold(cashier));
    const char *created = charge(cashier, "tmr_create", hold(cashier));
    g_auto(GStrv) words = g_strsplit(calls, " ", 0);
    for (char **word = words; *word; word++)
        VENUE_WAIT(fake_stripe_has_hung(stripe, *word));
    venue_stop(venue, SIGKILL);
    fake_stripe_hang(stripe, "");
    venue_start(venue);

    WAIT_FOR(captured, "paid");
    WAIT_FOR(presented, "paid");
    WAIT_FOR(cancelled, "cancelled");
    WAIT_FOR(expired, "cancelled");
    WAIT_FOR(opened, "waiting");
    WAIT_FOR(created, "waiting");
    VENUE_WAIT(scene_stored(venue, "SELECT count(*) FROM cards WHERE state = 'refunded'"));
    FakeBooks books = CASHIER_BOOKS(cashier);
    assert_int_equal(books.authorised, 0);
    assert_int_equal(books.captured, 3600);
    assert_int_equal(books.refunded, 1200);
    assert_int_equal(books.open, 2);
    assert_int_equal(scene_count(venue, cashier->show, "sold"), 3);
}

static void yen_are_charged_and_refunded_whole(void **state)
{
    Cashier *cashier = *state;
    Venue *venue = cashier->venue;
    VENUE_EXPECT(venue, 201, .path = "/v1/sites",
                 .body = scene_json(venue, "{'id':'ginza','name':'Ginza','city':'Tokyo','timezone':"
                                           "'Asia/Tokyo','currency':'JPY'}"));
    venue->site = "ginza";
    cashier->show = venue_string(
        VENUE_EXPECT(
            venue, 201, .path = "/shows",
            .body = scene_json(
                venue,
                "{'title':'Ran','starts_at':'2099-01-01T10:00:00Z','price':9899,'capacity':5}")),
        "id");
    const char *order = hold(cashier), *card = charge(cashier, "tmr_1", order);
    VENUE_WAIT(fake_stripe_present(cashier->stripe, "tmr_1", GUEST_PAYS));
    WAIT_FOR(card, "paid");
    post(cashier, 200, order, "refund", "{}");
    VENUE_WAIT(CASHIER_BOOKS(cashier).refunded);
    assert_int_equal(CASHIER_BOOKS(cashier).captured, 9899);
    assert_int_equal(CASHIER_BOOKS(cashier).refunded, 9899);
}

static void bad_settings_are_named_and_no_key_is_quoted(void **state)
{
    static const char *const cases[][2] = {
        {"secret_key=sk_second", "needs \"secret_key\" and \"sites\""},
        {"secret_key=pk_second\nsites=rex", "starts with sk_ or rk_"},
        {"secret_key=sk_second\nsites=rex, *", "has an account already"},
        {"secret_key=sk_second\nsites=The Rex", "slugs"},
        {"secret_key=sk_second\nsites=rex\nurl=stripe", "\"url\""},
    };
    Venue *venue = ((Cashier *)*state)->venue;
    const char *sound = venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data));
    venue_stop(venue, SIGKILL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        venue_write(venue, "server/usherd.conf",
                    venue_text(venue, "%s[stripe rex]\n%s\n", sound, cases[i][0]));
        Run *run = VENUE_RUN(venue, "usherd", "serve", "--data", venue->data);
        assert_contains(run->err, cases[i][1]);
        assert_null(strstr(run->err, "k_second"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASHIER(webhooks_and_polls_together_make_one_sale),
        CASHIER(a_server_killed_with_a_call_of_each_kind_out_finishes_them_all),
        CASHIER(yen_are_charged_and_refunded_whole),
        CASHIER(bad_settings_are_named_and_no_key_is_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
