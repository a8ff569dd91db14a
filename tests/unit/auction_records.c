/* Terms, numbers, paddles and statements. */
#include "auction/winners.h"
#include "tests/support/rig_auction.h"

static Answer list_as(Actor actor, const char *end, const char *more)
{
    return rig_call_as(actor, &lot_create, "{'title':'Rug','starting_price':500,'ends_at':'%s'%s}",
                       end, more);
}

static Answer list(Actor actor, const char *more)
{
    return list_as(actor, rig_time(rig.now + HOURS(1)), more);
}

static void a_lots_number_is_the_next_or_any_that_no_open_lot_has(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, ",'number':40");
    assert_field(list(ACTOR_OWNER, ""), "number", "41");
    assert_field(list(ACTOR_OWNER, ",'number':7"), "number", "7");
    assert_refused(list(ACTOR_OWNER, ",'number':40"), "exists");
    assert_refused(rig_call(&lot_change, "{'id':'%s','number':7}", lot), "exists");
    rig_run_out(lot);
    assert_field(list(ACTOR_OWNER, ",'number':40"), "number", "40");
    assert_field(list(ACTOR_OWNER, ""), "number", "42");
}

static void a_paddle_is_free_again_only_when_its_bidder_is_retired(void **state G_GNUC_UNUSED)
{
    static const char with_paddle[] = "{'name':'Eve','paddle':%d}";
    RigBidder dee = rig_bidder("Dee");
    assert_int_equal(dee.paddle, sam.paddle + 1);
    assert_refused(rig_call(&bidder_create, with_paddle, (int)dee.paddle), "exists");
    assert_refused(rig_call(&bidder_change, "{'id':'%s','paddle':1}", dee.id), "exists");
    assert_accepted(rig_call(&bidder_retire, "{'id':'%s'}", dee.id));
    assert_field(rig_query(&bidder_query, "{'id':'%s'}", dee.id), "contact", "null");
    assert_accepted(rig_call(&bidder_create, with_paddle, (int)dee.paddle));
    assert_refused(rig_bid(rig_lot(1000, ""), dee, 1000), "bidder_retired");
}

static void the_leader_and_seller_of_an_open_lot_cannot_be_retired(void **state G_GNUC_UNUSED)
{
    RigBidder leader = rig_bidder("Fay"), seller = rig_bidder("Gus");
    const char *lot = rig_lot(1000, rig_sold_by(seller));
    assert_accepted(rig_bid(lot, leader, 1000));
    assert_refused(rig_call(&bidder_change, "{'id':'%s','paddle':99}", leader.id), "bidder_busy");
    assert_refused(rig_call(&bidder_retire, "{'id':'%s'}", leader.id), "bidder_busy");
    assert_refused(rig_call(&bidder_retire, "{'id':'%s'}", seller.id), "bidder_busy");
    rig_run_out(lot);
    assert_accepted(rig_call(&bidder_retire, "{'id':'%s'}", leader.id));
}

static void the_terms_are_fixed_while_there_is_a_bid(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, ",'reserve':5000");
    Answer changed = rig_call(&lot_change, "{'id':'%s','starting_price':700,'reserve':0}", lot);
    assert_field(changed, "minimum", "700");
    assert_field(changed, "reserve", "null");
    assert_field(changed, "title", "Vase");
    assert_accepted(rig_bid(lot, ann, 700));
    assert_refused(rig_call(&lot_change, "{'id':'%s','title':'Urn'}", lot), "terms_fixed");
    assert_accepted(rig_void(lot, 0));
    assert_field(rig_call(&lot_change, "{'id':'%s','title':'Urn'}", lot), "title", "Urn");
}

static void a_seller_lists_changes_and_withdraws_only_their_own_lots(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_text(list(sam.actor, ""), "id");
    assert_lot(lot, "seller", sam.id);
    assert_refused(list(sam.actor, rig_sold_by(ann)), "forbidden");
    assert_refused(list(sam.actor, ",'number':900"), "forbidden");
    assert_refused(rig_call_as(ann.actor, &lot_change, "{'id':'%s','reserve':1}", lot),
                   "forbidden");
    assert_refused(rig_call_as(ann.actor, &lot_withdraw, "{'id':'%s'}", lot), "forbidden");
    assert_refused(rig_call_as(sam.actor, &lot_change, "{'id':'%s'%s}", lot, rig_sold_by(ann)),
                   "forbidden");
    assert_accepted(rig_call_as(sam.actor, &lot_change, "{'id':'%s','reserve':900}", lot));
    assert_accepted(rig_call_as(sam.actor, &lot_withdraw, "{'id':'%s'}", lot));
}

static void an_end_must_be_in_the_future_and_may_be_the_last_instant(void **state G_GNUC_UNUSED)
{
    assert_refused(list_as(sam.actor, rig_time(rig.now), ""), "invalid");
    assert_accepted(list_as(sam.actor, "9999-12-31T23:59:59Z", ",'soft_close_seconds':60"));
    assert_accepted(rig_query_as(sam.actor, &statement_csv_query, "{'id':'%s'}", sam.id));
    assert_sound(rig_check_replica(rig_enrol(ROLE_AUCTION)));
}

static const char *csv_of(Answer answer)
{
    assert_accepted(answer);
    return answer.verdict.body;
}

#define assert_has(text, part) assert_string_equal(rig_find(text, part), part)

static void a_statement_has_what_was_won_is_led_and_was_sold(void **state G_GNUC_UNUSED)
{
    RigBidder hal = rig_bidder("Hal"), ida = rig_bidder("Ida");
    const char *won[] = {rig_lot(1000, rig_sold_by(ida)), rig_lot(250, PROXY)};
    const char *lost = rig_lot(1000, ""), *unsold = rig_lot(1000, ",'reserve':9000");
    const char *lots[] = {won[0], won[1], lost, unsold};
    for (size_t i = 0; i < G_N_ELEMENTS(lots); i++)
        assert_accepted(rig_bid(lots[i], hal, 1200));
    assert_accepted(rig_bid(lost, ann, 1300));
    rig_run_out(lost);
    const char *open = rig_lot(1000, "");
    assert_accepted(rig_bid(open, hal, 7000));

    Answer own = rig_query_as(hal.actor, &statement_query, "{'id':'%s'}", hal.id);
    assert_int_equal(rig_count(own, "won"), 2);
    assert_field(own, "total", "1450");
    assert_field(own, "leading.0.id", open);
    assert_field(rig_query(&statement_query, "{'id':'%s'}", ida.id), "proceeds", "1200");
    Answer later =
        rig_query(&statement_query, "{'id':'%s','since':'%s'}", hal.id, rig_time(rig.now + 1));
    assert_field(later, "total", "0");
    assert_int_equal(rig_count(later, "leading"), 1);

    const char *csv = csv_of(rig_query(&statement_csv_query, "{'id':'%s'}", hal.id));
    assert_has(csv, "lot,title,outcome,price,currency,ends_at");
    assert_has(csv, "\"Vase\",\"won\",\"2.50\",\"EUR\"");
    assert_has(csv, "\"Vase\",\"leading\",,");
    csv = csv_of(rig_query(&results_csv_query, "{'since':'%s'}", rig_time(rig.now)));
    assert_has(csv, pool_printf(rig.pool, ",1,%d,\"Hal\",\"Hal@example.com\",%d,\"Ida\"",
                                (int)hal.paddle, (int)ida.paddle));
    assert_has(csv, "\"Vase\",\"unsold\",,");
    assert_null(strstr(csv, "Gus"));
}

static void the_winners_totals_add_up_to_what_was_raised(void **state G_GNUC_UNUSED)
{
    rig.now += DAYS(1);
    rig_run_closer();
    const char *since = rig_time(++rig.now);
    const char *unsold = rig_lot(100, ",'reserve':9000");
    assert_accepted(rig_bid(unsold, cy, 100));
    assert_accepted(rig_bid(rig_lot(100, ""), bob, 700));
    assert_accepted(rig_bid(rig_lot(100, ""), ann, 1200));
    assert_accepted(rig_bid(rig_lot(250, PROXY), ann, 5000));
    rig_run_out(unsold);
    assert_accepted(rig_bid(rig_lot(100, ""), cy, 100));

    Answer all = rig_query(&winners_query, "{'since':'%s'}", since);
    const char *const figures[][2] = {{"sold", "3"},
                                      {"unsold", "1"},
                                      {"total", "2150"},
                                      {"winners.0.name", "Ann"},
                                      {"winners.0.lots", "2"},
                                      {"winners.0.total", "1450"},
                                      {"winners.1.total", "700"}};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        assert_field(all, figures[i][0], figures[i][1]);
    assert_int_equal(rig_count(all, "winners"), 2);
    assert_field(rig_query(&statement_query, "{'id':'%s','since':'%s'}", ann.id, since), "total",
                 "1450");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SALE_TEST(a_lots_number_is_the_next_or_any_that_no_open_lot_has),
        SALE_TEST(a_paddle_is_free_again_only_when_its_bidder_is_retired),
        SALE_TEST(the_leader_and_seller_of_an_open_lot_cannot_be_retired),
        SALE_TEST(the_terms_are_fixed_while_there_is_a_bid),
        SALE_TEST(a_seller_lists_changes_and_withdraws_only_their_own_lots),
        SALE_TEST(an_end_must_be_in_the_future_and_may_be_the_last_instant),
        SALE_TEST(a_statement_has_what_was_won_is_led_and_was_sold),
        SALE_TEST(the_winners_totals_add_up_to_what_was_raised),
    };
    return RIG_SALE(tests);
}
