#include "shop/shop.h"

#include "catalogue/catalogue.h"
#include "room/room.h"
#include "site/guest.h"
#include "takings/sales.h"
#include "tests/support/rig_outbox.h"
#include "tests/support/rig_prices.h"
#include "tests/support/rig_test.h"
#include "tickets/exchange.h"
#include "tickets/order_link.h"

#define SHOP_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, rig_teardown)
#define URL "https://tickets.example.org"

static const char *show;

static void open_show(const char *members)
{
    show = rig_text(rig_call(&show_create,
                             "{'title':'Ran','starts_at':'2027-06-02T19:00:00Z',"
                             "'hold_seconds':300,%s}",
                             members),
                    "id");
    assert_accepted(rig_call(&room_set, "{'id':'%s','ticket_limit':4}", show));
}

static void open_seated(int price)
{
    open_show(pool_printf(rig.pool, "'price':%d,'hall':'%s'", price, rig.hall));
}

static int set_up(void **state)
{
    rig_setup(state);
    rig.public_url = URL;
    rig_outbox_open(CHANNEL_SET(CHANNEL_CARDS) | CHANNEL_SET(CHANNEL_SMS) |
                    CHANNEL_SET(CHANNEL_MAIL));
    open_seated(1200);
    return 0;
}

static Actor visitor(void)
{
    Actor actor = {.id = store_new_id(rig.server), .role = ROLE_VISITOR};
    assert_true(id_parse(show, &actor.show));
    return actor;
}

static Actor buyer(Answer order)
{
    Actor actor = {.role = ROLE_BUYER};
    assert_accepted(order);
    assert_true(id_parse(rig_text(order, "id"), &actor.id));
    return actor;
}

static Answer hold(Actor actor, const char *what)
{
    return rig_call_as(actor, &shop_hold, "{'show':'%s',%s}", show, what);
}

static Answer pay(Answer order, const char *members)
{
    return rig_call_as(buyer(order), &shop_pay, "{%s}", members);
}

static Answer mine(Answer order)
{
    return rig_query_as(buyer(order), &shop_order_query, "{}");
}

static Answer offer(void)
{
    return rig_query_as(ACTOR_ANYONE, &shop_offer_query, "{'id':'%s'}", show);
}

static void a_pass_holds_only_its_own_show_while_on_sale(void **state G_GNUC_UNUSED)
{
    Actor stranger = visitor();
    open_seated(1200);
    assert_refused(hold(stranger, "'quantity':1"), "forbidden");
    assert_refused(hold(visitor(), "'quantity':5"), "over_ticket_limit");
    assert_refused(hold(visitor(), "'seats':[1,2,3],'standing':2"), "over_ticket_limit");
    assert_accepted(rig_call(&room_set, "{'id':'%s','opens_at':'2027-06-02T18:00:00Z'}", show));
    assert_refused(hold(visitor(), "'quantity':1"), "not_on_sale");
    assert_accepted(rig_call(&room_close, "{'id':'%s'}", show));
    assert_refused(hold(visitor(), "'quantity':1"), "not_on_sale");
    assert_refused(offer(), "not_on_sale");
    assert_counts(show, "100 0 0 0");
}

static void a_pass_gets_no_favours(void **state G_GNUC_UNUSED)
{
    rig_mark_seats(rig.hall, "'house':[7]");
    assert_refused(hold(visitor(), "'seats':[7]"), "forbidden");
    assert_refused(hold(visitor(), "'quantity':1,'types':['COMP']"), "forbidden");
    assert_refused(hold(visitor(), "'quantity':1,'contact':'nobody'"), "invalid");
    const char *staff_only[] = {"discount", "until", "replaces"};
    for (size_t i = 0; i < G_N_ELEMENTS(staff_only); i++)
        assert_null(shape_field(shop_hold.action.args, staff_only[i]));
    const char *other = rig_text(rig_hold(show, rig_seat(1)), "id");
    assert_refused(hold(visitor(), pool_printf(rig.pool, "'quantity':1,'id':'%s'", other)),
                   "invalid");
}

static void a_changed_hold_replaces_the_last_and_gains_no_time(void **state G_GNUC_UNUSED)
{
    Actor guest = visitor();
    Answer first = hold(guest, "'seats':[1,2]");
    rig.now += SECONDS(100);
    Answer second = hold(guest, "'seats':[2,3,4]");
    assert_field(second, "expires_at", rig_text(first, "expires_at"));
    assert_field(mine(first), "state", "released");
    assert_refused(pay(first, ""), "wrong_state");

    assert_accepted(rig_hold(show, rig_seat(9)));
    assert_refused(hold(guest, "'seats':[9]"), "seats_gone");
    assert_field(mine(second), "state", "held");
    assert_counts(show, "96 4 0 0");
}

static void a_pass_cannot_keep_seats_for_ever(void **state G_GNUC_UNUSED)
{
    Actor guest = visitor();
    for (int round = 0; round < 3; round++) {
        Answer order = hold(guest, "'seats':[1]");
        rig.now += SECONDS(200);
        assert_accepted(rig_call_as(buyer(order), &shop_release, "{}"));
    }
    assert_refused(hold(guest, "'seats':[1]"), "pass_used");

    guest = visitor();
    for (int i = 0; i < SHOP_HOLDS_OF_PASS; i++)
        assert_accepted(hold(guest, rig_seat(i)));
    assert_refused(hold(guest, "'seats':[50]"), "pass_used");
    assert_counts(show, "99 1 0 0");
}

static void a_pass_buys_once_even_after_a_refund(void **state G_GNUC_UNUSED)
{
    Actor guest = visitor();
    Answer order = hold(guest, "'quantity':2");
    assert_accepted(rig_pay(order));
    assert_refused(hold(guest, "'quantity':1"), "pass_used");
    assert_refused(rig_call_as(buyer(order), &shop_release, "{}"), "wrong_state");
    assert_refused(pay(order, "'contact':'thief@example.org'"), "wrong_state");
    assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(order, "id")));
    assert_refused(hold(guest, "'quantity':1"), "pass_used");
    assert_field(mine(order), "tickets.0.is_valid", "false");
    assert_field(mine(order), "tickets.0.qr", "null");
    assert_field(mine(order), "collection_code", "null");
}

static void two_holds_in_one_batch_leave_one_open(void **state G_GNUC_UNUSED)
{
    Actor guest = visitor();
    Mutation *both[2];
    for (int i = 0; i < 2; i++) {
        both[i] = rig_mutation(&shop_hold, "{'show':'%s','seats':[%d]}", show, i);
        both[i]->actor = guest;
    }
    engine_run(rig.server, both, 2);
    assert_field(mine(rig_answer(both[0])), "state", "released");
    assert_field(mine(rig_answer(both[1])), "state", "held");
}

static void one_address_has_only_so_many_open_holds(void **state G_GNUC_UNUSED)
{
    open_show("'price':0,'capacity':500");
    Id wifi = store_new_id(rig.server);
    Actor guest;
    for (int i = 0; i < SHOP_HOLDS_OF_ORIGIN; i++) {
        guest = visitor();
        guest.origin = wifi;
        assert_accepted(hold(guest, "'quantity':1"));
    }
    Actor late = visitor(), elsewhere = visitor();
    late.origin = wifi;
    elsewhere.origin = store_new_id(rig.server);
    assert_refused(hold(late, "'quantity':1"), "too_many_holds");
    assert_accepted(hold(elsewhere, "'quantity':1"));
    assert_accepted(pay(hold(guest, "'quantity':2"), ""));
    assert_accepted(hold(late, "'quantity':1"));

    late.id = store_new_id(rig.server);
    assert_refused(hold(late, "'quantity':1"), "too_many_holds");
    rig.now += SECONDS(300);
    assert_accepted(hold(late, "'quantity':1"));
}

static void assert_link_sent(Answer order, const char *recipient)
{
    List sent = rig_outbox_mark_queued(OUTCOME_DELIVERED);
    assert_int_equal(sent.count, 1);
    const Message *message = sent.items[0];
    const char *link =
        pool_printf(rig.pool, URL "/order#%s",
                    guest_token(&rig.key, RIG_SITE,
                                (Guest){.role = ROLE_BUYER, .id = buyer(order).id}, rig.pool));
    assert_string_equal(message->recipient, recipient);
    assert_string_equal(rig_find(message->body, link), link);
}

static void however_it_is_sold_the_link_is_sent(void **state G_GNUC_UNUSED)
{
    Answer order = hold(visitor(), "'quantity':1,'contact':'+358401234567'");
    assert_int_equal(rig_outbox_queued().count, 0);
    assert_accepted(rig_pay(order));
    assert_link_sent(order, "+358401234567");
    assert_link_sent(rig_call(&order_exchange, "{'order':'%s','show':'%s','seats':[3]}",
                              rig_text(order, "id"), show),
                     "+358401234567");

    open_seated(0);
    order = hold(visitor(), "'quantity':1");
    Answer paid = pay(order, "'name':'Aino','contact':'aino@example.org'");
    assert_field(paid, "state", "sold");
    assert_link_sent(order, "aino@example.org");
    assert_null(strstr(paid.verdict.body, "aino"));
    assert_null(strstr(mine(order).verdict.body, "aino"));

    assert_accepted(rig_sell(show, "'quantity':1,'contact':'aino@example.org'"));
    assert_int_equal(rig_outbox_queued().count, 0);
}

static void reports_have_one_line_for_online_sales(void **state G_GNUC_UNUSED)
{
    open_seated(0);
    for (int i = 0; i < 2; i++)
        assert_accepted(pay(hold(visitor(), "'quantity':2"), ""));
    Answer report = rig_query(&sales_query, "{'by':'clerk'}");
    assert_int_equal(rig_count(report, "lines"), 1);
    assert_field(report, "lines.0.name", "Online");
    assert_field(report, "lines.0.tickets", "4");
}

static void paying_twice_begins_one_checkout(void **state G_GNUC_UNUSED)
{
    Answer order = hold(visitor(), "'quantity':2");
    assert_field(mine(order), "payment", "null");
    assert_field(pay(order, ""), "state", "held");
    assert_field(pay(order, "'contact':'aino@example.org'"), "state", "held");
    assert_field(mine(order), "payment", "open");
    assert_field(mine(order), "tickets", "[]");
    Answer cards = rig_query(&order_cards_query, "{'order':'%s'}", rig_text(order, "id"));
    assert_int_equal(rig_count(cards, "items"), 1);
    assert_field(cards, "items.0.amount", "2400");
    assert_field(cards, "items.0.cancel_url",
                 pool_printf(rig.pool, URL "/order?id=%s", rig_text(order, "id")));
    rig.now += SECONDS(300);
    assert_refused(pay(order, ""), "hold_expired");
    assert_field(mine(order), "payment", "failed");
}

static void without_an_account_the_offer_says_so(void **state G_GNUC_UNUSED)
{
    assert_field(offer(), "takes_cards", "true");
    rig_outbox_open(0);
    assert_field(offer(), "takes_cards", "false");
    assert_refused(pay(hold(visitor(), "'quantity':1"), ""), "no_cards");
}

static void the_offer_has_the_prices_that_a_hold_charges(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_call(&price_list_create,
                             "{'name':'Usual','is_default':true,'fee':100,'prices':["
                             "{'category':'A+','type':'adult','price':2000},"
                             "{'category':'A','type':'child','price':500}]}"));
    open_show(pool_printf(rig.pool, "'price':1200,'hall':'%s'", rig_mixed_hall(5)));
    assert_field(offer(), "prices",
                 "[{\"category\":\"A+\",\"type\":\"adult\",\"price\":2100,\"fee\":100},"
                 "{\"category\":\"A\",\"type\":\"adult\",\"price\":1300,\"fee\":100},"
                 "{\"category\":\"A\",\"type\":\"child\",\"price\":600,\"fee\":100},"
                 "{\"category\":\"Standing\",\"type\":\"adult\",\"price\":1300,\"fee\":100}]");
    assert_field(hold(visitor(), "'seats':[0,30],'standing':1,'types':['adult','child']"), "total",
                 "4000");
}

static void the_catalogue_tells_what_can_be_bought(void **state G_GNUC_UNUSED)
{
    static const char asked[] = "{'cinema':'" RIG_SITE "'}";
    assert_field(rig_query(&catalogue_shows_query, asked), "items.0.on_sale", "true");
    assert_accepted(rig_call(&room_close, "{'id':'%s'}", show));
    assert_field(rig_query(&catalogue_shows_query, asked), "items.0.on_sale", "false");
}

static void
a_replaced_link_ends_with_its_codes_and_the_buyer_gets_the_next(void **state G_GNUC_UNUSED)
{
    Answer order = hold(visitor(), "'quantity':1,'contact':'+358401234567'");
    const char *id = rig_text(order, "id");
    assert_refused(rig_call(&order_relink, "{'order':'%s'}", id), "wrong_state");
    const char *code = rig_text(rig_pay(order), "tickets.0.code");
    Actor old = buyer(order);
    for (int round = 0; round < 2; round++) {
        rig_outbox_mark_queued(OUTCOME_SENT);
        Answer sale = rig_call(&order_relink, "{'order':'%s'}", id);
        assert_string_not_equal(rig_text(sale, "tickets.0.code"), code);
        assert_true(json_is_string(rig_json(sale, "collected_at")));
        code = rig_text(sale, "tickets.0.code");
        assert_refused(rig_query_as(old, &shop_order_query, "{}"), "link_replaced");
        assert_refused(mine(order), "link_replaced");
        const Message *text = rig_outbox_queued().items[0];
        Guest guest;
        assert_true(guest_read(&rig.key, RIG_SITE, strchr(text->body, '#') + 1, &guest));
        old.id = guest.id;
        assert_field(rig_query_as(old, &shop_order_query, "{}"), "tickets.0.code", code);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHOP_TEST(a_pass_holds_only_its_own_show_while_on_sale),
        SHOP_TEST(a_pass_gets_no_favours),
        SHOP_TEST(a_changed_hold_replaces_the_last_and_gains_no_time),
        SHOP_TEST(a_pass_cannot_keep_seats_for_ever),
        SHOP_TEST(a_pass_buys_once_even_after_a_refund),
        SHOP_TEST(two_holds_in_one_batch_leave_one_open),
        SHOP_TEST(one_address_has_only_so_many_open_holds),
        SHOP_TEST(however_it_is_sold_the_link_is_sent),
        SHOP_TEST(reports_have_one_line_for_online_sales),
        SHOP_TEST(paying_twice_begins_one_checkout),
        SHOP_TEST(without_an_account_the_offer_says_so),
        SHOP_TEST(the_offer_has_the_prices_that_a_hold_charges),
        SHOP_TEST(the_catalogue_tells_what_can_be_bought),
        SHOP_TEST(a_replaced_link_ends_with_its_codes_and_the_buyer_gets_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
