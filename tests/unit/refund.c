#include "site/staff.h"
#include "tests/support/rig_test.h"
#include "tickets/exchange.h"
#include "tickets/find.h"
#include "tickets/handover.h"

static const char *show_at(int price, int capacity)
{
    return rig_text(rig_call(&show_create,
                             "{'title':'Ran','starts_at':'2027-03-02T19:00:00Z','price':%d,"
                             "'capacity':%d}",
                             price, capacity),
                    "id");
}

static Answer act(const MutationType *type, Answer order, const char *more)
{
    return rig_call(type, "{'order':'%s'%s}", rig_text(order, "id"), more);
}

static Answer at_till(RigTill *till, const MutationType *type, Answer order)
{
    return rig_do(till, type, "{'order':'%s'}", rig_text(order, "id"));
}

static const char *only(Answer order, const char *path)
{
    return pool_printf(rig.pool, ",'tickets':['%s']", rig_text(order, path));
}

static Answer exchange(Answer order, const char *show, const char *more)
{
    return act(&order_exchange, order, pool_printf(rig.pool, ",'show':'%s'%s", show, more));
}

static const char *returned(Answer answer)
{
    GString *text = g_string_new(verdict_is_accepted(answer.verdict) ? "" : answer.verdict.body);
    size_t i;
    json_t *share;
    json_array_foreach(rig_json(answer, "returned"), i, share) {
        g_string_append_printf(text, "%s%s %d", i ? ", " : "",
                               json_string_value(json_object_get(share, "tender")),
                               (int)json_integer_value(json_object_get(share, "amount")));
    }
    return pool_adopt(rig.pool, g_string_free(text, FALSE));
}

static void admit(Answer order)
{
    Id id;
    assert_true(id_parse(rig_text(order, "tickets.0.id"), &id));
    store_begin(rig.server, DB_WRITE);
    Txn *txn = store_txn(rig.server, RIG_SITE);
    Ticket *ticket = txn_edit(txn, &ticket_table, txn_get(txn, &ticket_table, id));
    ticket->admitted_at = rig.now;
    txn_put(txn, &ticket_table, ticket);
    assert_true(store_commit(rig.server, NULL));
}

static void a_replayed_refund_of_two_tickets_returns_exactly_two(void **state G_GNUC_UNUSED)
{
    const char *show = show_at(700, 10);
    Answer sale = rig_sell(show, "'quantity':5");
    const char *two = pool_printf(rig.pool, ",'tickets':['%s','%s']",
                                  rig_text(sale, "tickets.0.id"), rig_text(sale, "tickets.3.code"));
    Mutation *refund = rig_mutation(&order_refund, "{'order':'%s'%s}", rig_text(sale, "id"), two);
    for (int sent = 0; sent < 3; sent++)
        assert_string_equal(returned(rig_run(refund)), "cash 1400");
    assert_refused(act(&order_refund, sale, two), "already_refunded");
    assert_counts(show, "7 0 3 0");
    assert_field(rig_order(sale), "state", "sold");
    Answer rest = act(&order_refund, sale, "");
    assert_string_equal(returned(rest), "cash 2100");
    assert_field(rest, "state", "refunded");
}

static void a_refund_names_only_its_own_tickets_and_each_once(void **state G_GNUC_UNUSED)
{
    const char *show = show_at(700, 10);
    Answer sale = rig_sell(show, "'quantity':2"), other = rig_sell(show, "'quantity':1");
    assert_says(act(&order_refund, sale, only(other, "tickets.0.id")), "detail", "Item 1");
    assert_says(act(&order_refund, sale,
                    pool_printf(rig.pool, ",'tickets':['%s','%s']", rig_text(sale, "tickets.0.id"),
                                rig_text(sale, "tickets.0.code"))),
                "detail", "twice");
    assert_null(json_read_text(
        order_refund.action.args,
        pool_printf(rig.pool, "{\"order\":\"%s\",\"tickets\":[]}", rig_text(sale, "id")),
        JSON_CHECKED, rig.pool, NULL));
    assert_counts(show, "7 0 3 0");
}

static void a_sale_of_9899_yen_is_refunded_to_the_yen(void **state G_GNUC_UNUSED)
{
    store_begin(rig.server, DB_WRITE);
    Txn *txn = store_txn(rig.server, RIG_SITE);
    Site *site = txn_edit(txn, &site_table, site_get(txn));
    site->currency = "JPY";
    txn_put(txn, &site_table, site);
    assert_true(store_commit(rig.server, NULL));

    Answer sale = rig_sell(show_at(9899, 5), "'quantity':1");
    assert_field(sale, "total", "9899");
    assert_says(exchange(sale, show_at(19798, 5), ""), "detail", "cost 9899 JPY more");
    assert_string_equal(returned(act(&order_refund, sale, "")), "cash 9899");
}

static void a_split_payment_goes_back_by_card_first(void **state G_GNUC_UNUSED)
{
    Answer sale = rig_call(&order_sell,
                           "{'show':'%s','quantity':2,'payments':[{'tender':'cash','amount':1500},"
                           "{'tender':'card','amount':500}]}",
                           show_at(1000, 5));
    assert_string_equal(returned(act(&order_refund, sale, only(sale, "tickets.0.id"))),
                        "cash 500, card 500");
    assert_string_equal(returned(act(&order_refund, sale, "")), "cash 1000");
}

static void a_used_ticket_is_refunded_only_on_purpose(void **state G_GNUC_UNUSED)
{
    const char *show = show_at(700, 5);
    Answer sale = rig_sell(show, "'quantity':1");
    admit(sale);
    assert_refused(act(&order_refund, sale, ""), "already_admitted");
    assert_refused(exchange(sale, show, ""), "already_admitted");
    assert_string_equal(returned(act(&order_refund, sale, ",'even_admitted':true")), "cash 700");
}

static void a_reprint_on_a_full_house_ends_the_old_code(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer sale = rig_sell(show, "'quantity':100");
    Answer again = act(&order_reprint, sale, only(sale, "tickets.7.code"));
    assert_field(again, "tickets.7.issue", "2");
    assert_field(again, "tickets.7.state", "valid");
    assert_field(again, "tickets.8.code", rig_text(sale, "tickets.8.code"));
    assert_counts(show, "0 0 100 0");
    assert_refused(act(&order_refund, sale, only(sale, "tickets.7.code")), "invalid");
    assert_accepted(act(&order_refund, sale, only(again, "tickets.7.code")));
}

static void a_second_collection_is_refused_or_else_reported(void **state G_GNUC_UNUSED)
{
    Answer sale = rig_sell(rig_show(5), "'quantity':1");
    RigTill *one = rig_enrol(ROLE_BOX_OFFICE), *other = rig_enrol(ROLE_BOX_OFFICE);
    rig_cut(one);
    rig_cut(other);
    assert_accepted(at_till(one, &order_collect, sale));
    assert_refused(at_till(one, &order_collect, sale), "already_collected");
    assert_accepted(at_till(other, &order_collect, sale));
    rig_sync(one);
    rig_sync(other);
    assert_says(rig_inbox(), "items.0.message", "were collected on");
}

static void an_exchange_may_keep_some_seats_and_is_all_or_nothing(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer sale = rig_sell(show, "'seats':[4,5],'name':'Ada'");
    assert_accepted(rig_sell(show, "'seats':[3]"));
    assert_refused(exchange(sale, show, ",'seats':[3,4]"), "seats_gone");
    assert_refused(exchange(sale, show, ",'seats':[6]"), "invalid");
    assert_field(rig_order(sale), "tickets.0.state", "valid");
    Answer moved = exchange(sale, show, ",'seats':[5,6]");
    assert_field(moved, "name", "Ada");
    assert_string_equal(returned(moved), "");
    assert_field(rig_order(sale), "tickets.0.ending", "exchange");
    assert_counts(show, "97 0 3 0");
}

static void money_finds_its_first_tender_through_any_exchanges(void **state G_GNUC_UNUSED)
{
    const char *dear = show_at(1500, 5);
    Answer first =
        rig_call(&order_sell, "{'show':'%s','quantity':2,'tender':'card'}", show_at(1000, 5));
    assert_field(exchange(first, dear, ""), "due", "1000");
    assert_refused(exchange(first, dear, ",'payments':[{'tender':'cash','amount':3000}]"),
                   "invalid");
    Answer second = exchange(first, dear, ",'tender':'cash'");
    Answer third = exchange(second, show_at(1200, 5), "");
    assert_string_equal(returned(third), "cash 600");
    assert_string_equal(returned(act(&order_refund, third, "")), "cash 400, card 2000");
}

static void an_offline_void_gives_the_till_its_last_places_back(void **state G_GNUC_UNUSED)
{
    const char *shows[] = {rig_show(0), rig_show(RIG_SEATS)};
    for (size_t i = 0; i < G_N_ELEMENTS(shows); i++) {
        RigTill *till = rig_till_with(shows[i], "'quantity':2", NULL);
        rig_cut(till);
        Answer sale = rig_till_sell(till, shows[i], "'quantity':2");
        Answer undone = at_till(till, &order_void, sale);
        assert_field(undone, "returned.0.amount", rig_text(sale, "total"));
        assert_refused(at_till(till, &order_void, sale), "not_voidable");
        assert_accepted(rig_till_sell(till, shows[i], "'quantity':2"));
        rig.now += HOURS(1);
        rig_sync(till);
        assert_counts(shows[i], "98 0 2 0");
        Answer recorded = rig_order(sale);
        assert_field(recorded, "tickets.0.refunded_at", rig_text(undone, "tickets.0.refunded_at"));
        assert_field(recorded, "payments.1.at", rig_text(undone, "tickets.0.refunded_at"));
        assert_int_equal(rig_count(rig_inbox(), "items"), 0);
        assert_sound(rig_check_replica(till));
    }
}

static void a_void_that_crosses_a_refund_sells_no_place_twice(void **state G_GNUC_UNUSED)
{
    const char *shows[] = {rig_show(0), rig_show(RIG_SEATS)};
    for (size_t i = 0; i < G_N_ELEMENTS(shows); i++) {
        RigTill *till = rig_till_with(shows[i], "'quantity':2", NULL);
        assert_accepted(rig_sell(shows[i], "'quantity':98"));
        rig_sync(till);
        Answer sale = rig_till_sell(till, shows[i], "'quantity':2");
        rig_exchange(till, LANE_PUSH);
        rig_cut(till);
        assert_accepted(act(&order_refund, sale, ""));
        assert_refused(rig_sell(shows[i], "'quantity':1"), "not_enough_seats");
        assert_accepted(at_till(till, &order_void, sale));
        Answer resold = rig_till_sell(till, shows[i], "'quantity':2");
        rig_sync(till);
        assert_field(rig_order(resold), "tickets.1.state", "valid");
        assert_int_equal(rig_count(rig_inbox(), "items"), i + 1);
        assert_says(rig_inbox(), "items.0.message", "had already been refunded");
    }
}

static void the_inbox_names_an_order_by_what_finds_it(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[4]", NULL);
    Answer sale = rig_till_sell(till, show, "'seats':[4],'name':'Ada'");
    rig_sync(till);
    rig_cut(till);
    assert_accepted(act(&order_refund, sale, ""));
    assert_accepted(at_till(till, &order_void, sale));
    rig_sync(till);
    const char *code = rig_text(sale, "tickets.0.code");
    assert_says(rig_inbox(), "items.0.message",
                pool_printf(rig.pool, "voided Ada's order (%s, ticket %s) for ",
                            rig_text(sale, "tickets.0.label"), code));
    assert_null(strstr(rig_text(rig_inbox(), "items.0.message"), rig_text(sale, "id")));
    assert_field(rig_query(&orders_query, "{'q':'%s'}", code), "items.0.id", rig_text(sale, "id"));
}

static void only_a_tills_own_fresh_sale_can_be_voided(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL), *other = rig_enrol(ROLE_BOX_OFFICE);
    Answer sale = rig_till_sell(till, show, "'seats':[1]");
    rig_sync(till);
    rig_sync(other);
    assert_says(at_till(other, &order_void, sale), "detail", "own stock");
    assert_refused(act(&order_void, sale, ""), "not_voidable");
    rig.now += MINUTES(31);
    assert_says(at_till(till, &order_void, sale), "detail", "too old");
}

static void money_goes_back_only_with_a_supervisor(void **state G_GNUC_UNUSED)
{
    const char *show = show_at(1000, 10), *cheap = show_at(500, 10);
    RigTill *till = rig_till_with(show, "'quantity':2", NULL);
    rig_cut(till);
    Answer sale = rig_till_sell(till, show, "'quantity':1");
    Answer sam = rig_call(&staff_create, "{'name':'Sam','pin':'8342','supervisor':true}");
    Answer ana = rig_call(&staff_create, "{'name':'Ana','pin':'5197'}");
    rig_sync(till);
    Actor *actor = &till->replica.actor;
    assert_true(id_parse(rig_text(ana, "id"), &actor->staff));
    const char *id = rig_text(sale, "id");
    assert_refused(rig_call_as(*actor, &order_refund, "{'order':'%s'}", id), "supervisor_needed");
    assert_refused(rig_call_as(*actor, &order_exchange, "{'order':'%s','show':'%s'}", id, cheap),
                   "supervisor_needed");
    assert_refused(at_till(till, &order_void, sale), "supervisor_needed");
    assert_accepted(rig_call_as(*actor, &order_exchange, "{'order':'%s','show':'%s'}",
                                rig_text(rig_sell(show, "'quantity':1"), "id"), show));
    assert_true(id_parse(rig_text(sam, "id"), &actor->approver));
    assert_accepted(at_till(till, &order_void, sale));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_replayed_refund_of_two_tickets_returns_exactly_two),
        RIG_TEST(a_refund_names_only_its_own_tickets_and_each_once),
        RIG_TEST(a_sale_of_9899_yen_is_refunded_to_the_yen),
        RIG_TEST(a_split_payment_goes_back_by_card_first),
        RIG_TEST(a_used_ticket_is_refunded_only_on_purpose),
        RIG_TEST(a_reprint_on_a_full_house_ends_the_old_code),
        RIG_TEST(a_second_collection_is_refused_or_else_reported),
        RIG_TEST(an_exchange_may_keep_some_seats_and_is_all_or_nothing),
        RIG_TEST(money_finds_its_first_tender_through_any_exchanges),
        RIG_TEST(an_offline_void_gives_the_till_its_last_places_back),
        RIG_TEST(a_void_that_crosses_a_refund_sells_no_place_twice),
        RIG_TEST(the_inbox_names_an_order_by_what_finds_it),
        RIG_TEST(only_a_tills_own_fresh_sale_can_be_voided),
        RIG_TEST(money_goes_back_only_with_a_supervisor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
