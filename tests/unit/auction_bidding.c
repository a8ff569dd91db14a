/* Who leads, and at what price. */
#include "auction/price.h"
#include "tests/support/rig_auction.h"

static void any_bid_that_beats_the_top_one_leads(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, "");
    assert_refused(rig_bid(lot, ann, 999), "bid_too_low");
    assert_int_equal(rig_bid(lot, ann, 1000).verdict.status, 201);
    Answer equal = rig_bid(lot, bob, 1000);
    assert_int_equal(equal.verdict.status, 409);
    assert_field(equal, "price", "1000");
    assert_field(equal, "minimum", "1001");
    assert_field(rig_bid(lot, bob, 1001), "took_lead", "true");
    assert_accepted(rig_bid(lot, bob, 5000));
    assert_standing(lot, "Bob 5000");
    assert_history(lot, "1000 1001 5000");
}

static void the_ladders_step_changes_exactly_at_each_rung(void **state G_GNUC_UNUSED)
{
    static const Money rungs[] = {100, 500, 2500, 10000, 25000, 50000, 100000, 250000, 500000};
    static const Money steps[] = {5, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10000};
    for (size_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        assert_int_equal(price_step(INCREMENTS_STANDARD, rungs[i] - 1), steps[i]);
        assert_int_equal(price_step(INCREMENTS_STANDARD, rungs[i]), steps[i + 1]);
    }
    const char *lot = rig_lot(2450, ",'increments':'standard'");
    assert_accepted(rig_bid(lot, ann, 2450));
    assert_refused(rig_bid(lot, bob, 2499), "bid_too_low");
    assert_accepted(rig_bid(lot, bob, 2500));
    assert_field(rig_bid(lot, ann, 2599), "minimum", "2600");
    assert_accepted(rig_bid(lot, ann, 2600));
}

static void a_lone_bidder_pays_the_starting_price_however_they_raise(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, PROXY);
    assert_accepted(rig_bid(lot, ann, 3000));
    assert_refused(rig_bid(lot, ann, 3000), "bid_too_low");
    assert_refused(rig_bid(lot, ann, 2000), "bid_too_low");
    assert_accepted(rig_bid(lot, ann, 3001));
    assert_accepted(rig_bid(lot, ann, 9000));
    assert_standing(lot, "Ann 1000");
    assert_notices(lot, "");
}

static void the_step_is_the_one_at_the_runner_ups_amount(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(100, PROXY);
    assert_accepted(rig_bid(lot, ann, 9999));
    assert_accepted(rig_bid(lot, bob, 90000));
    assert_standing(lot, "Bob 10099");
}

static void a_losing_maximum_is_refused_but_recorded_and_moves_the_price(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, PROXY);
    assert_accepted(rig_bid(lot, ann, 9000));
    Answer lost = rig_bid(lot, bob, 3000);
    assert_int_equal(lost.verdict.status, 409);
    assert_refused(lost, "outbid");
    assert_field(lost, "price", "3100");
    assert_field(lost, "recorded", "true");
    Answer low = rig_bid(lot, cy, 3199);
    assert_refused(low, "bid_too_low");
    assert_null(rig_json(low, "recorded"));
    assert_standing(lot, "Ann 3100");
    assert_history(lot, "9000 3000");
}

static void the_earlier_of_equal_bids_leads_and_a_raise_moves_the_price(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, PROXY);
    assert_accepted(rig_bid(lot, ann, 3000));
    assert_refused(rig_bid(lot, bob, 3000), "outbid");
    assert_standing(lot, "Ann 3000");
    assert_accepted(rig_bid(lot, ann, 3040));
    assert_standing(lot, "Ann 3040");
    assert_accepted(rig_bid(lot, ann, 8000));
    assert_standing(lot, "Ann 3100");
}

static void the_price_goes_to_the_reserve_once_a_maximum_meets_it(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, PROXY ",'reserve':5000");
    assert_accepted(rig_bid(lot, ann, 4999));
    assert_standing(lot, "Ann 1000");
    assert_lot(lot, "below_reserve", "true");
    assert_accepted(rig_bid(lot, ann, 5000));
    assert_standing(lot, "Ann 5000");
    assert_lot(lot, "below_reserve", "false");
    assert_accepted(rig_bid(lot, bob, 9000));
    assert_standing(lot, "Bob 5100");
}

static void a_seller_cannot_bid_even_through_staff(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, rig_sold_by(sam));
    assert_refused(rig_bid(lot, sam, 2000), "own_lot");
    Answer floor = rig_call(&lot_bid, "{'lot':'%s','bidder':'%s','amount':2000}", lot, sam.id);
    assert_refused(floor, "own_lot");
    assert_int_equal(floor.verdict.status, 409);
    assert_field(floor, "price", "1000");
    assert_history(lot, "");
}

static void a_repeated_key_gets_the_first_result_and_bids_once(void **state G_GNUC_UNUSED)
{
    static const char bid[] = "{'lot':'%s','bidder':'%s','amount':%d}";
    const char *lot = rig_lot(1000, PROXY);
    Mutation *bids[] = {rig_mutation(&lot_bid, bid, lot, ann.id, 5000),
                        rig_mutation(&lot_bid, bid, lot, bob.id, 2000)};
    Answer first[] = {rig_run(bids[0]), rig_run(bids[1])};
    assert_accepted(rig_bid(lot, cy, 9000));
    for (size_t i = 0; i < G_N_ELEMENTS(bids); i++) {
        bids[i]->id = store_new_id(rig.server);
        assert_true(json_equal(rig_json(rig_run(bids[i]), ""), rig_json(first[i], "")));
    }
    assert_history(lot, "5000 2000 9000");
}

static void a_void_bid_stays_in_the_history_and_counts_no_more(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, "");
    assert_accepted(rig_bid(lot, ann, 1200));
    assert_accepted(rig_bid(lot, bob, 130000));
    assert_field(rig_void(lot, 1), "bid_count", "1");
    assert_field(rig_void(lot, 1), "bid_count", "1");
    assert_standing(lot, "Ann 1200");
    assert_field(rig_query(&bids_query, "{'lot':'%s'}", lot), "items.1.void_reason", "Misheard");
    assert_accepted(rig_bid(lot, bob, 1300));
    assert_history(lot, "1200 130000x 1300");
    rig.now = rig_end_of(lot);
    assert_refused(rig_void(lot, 2), "lot_closed");
}

static void a_void_gives_the_lead_back_under_the_present_paddle(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, "");
    RigBidder dee = rig_bidder("Dee");
    assert_accepted(rig_bid(lot, dee, 1200));
    assert_accepted(rig_bid(lot, bob, 1300));
    assert_accepted(rig_call(&bidder_change, "{'id':'%s','paddle':77}", dee.id));
    assert_field(rig_void(lot, 1), "leader_paddle", "77");
}

static void a_void_never_gives_the_lead_to_a_retired_bidder(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, "");
    RigBidder eve = rig_bidder("Eve");
    assert_accepted(rig_bid(lot, eve, 1200));
    assert_accepted(rig_bid(lot, bob, 1300));
    assert_accepted(rig_call(&bidder_retire, "{'id':'%s'}", eve.id));
    assert_refused(rig_void(lot, 1), "bidder_retired");
    assert_history(lot, "1200 1300");
    assert_accepted(rig_void(lot, 0));
    assert_accepted(rig_void(lot, 1));
    assert_standing(lot, "nobody 1000");
}

enum { MODEL_LOTS = 24, MODEL_MOVES = 16, MODEL_BIDDERS = 3, NOBODY = -1 };

/* The rules as they are worded, worked out from the whole history each time. */
typedef struct {
    bool proxy;
    Increments increments;
    Money start, reserve;
    int count, bidder[MODEL_MOVES];
    Money amount[MODEL_MOVES]; /* 0 once void */
} Model;

/* The place of the earliest of the highest bids, leaving out one bidder's; or NOBODY. */
static int top_but(const Model *model, int bidder)
{
    int top = NOBODY;
    for (int i = 0; i < model->count; i++)
        if (model->bidder[i] != bidder && model->amount[i] > (top < 0 ? 0 : model->amount[top]))
            top = i;
    return top;
}

static int model_leader(const Model *model)
{
    int top = top_but(model, NOBODY);
    return top < 0 ? NOBODY : model->bidder[top];
}

static Money model_price(const Model *model)
{
    int top = top_but(model, NOBODY), second = top_but(model, model_leader(model));
    if (top < 0 || !model->proxy)
        return top < 0 ? model->start : model->amount[top];
    Money most = model->amount[top], rival = second < 0 ? 0 : model->amount[second];
    Money price = rival ? MIN(most, rival + price_step(model->increments, rival)) : model->start;
    return most >= model->reserve ? MAX(price, model->reserve) : price;
}

static int model_bid(Model *model, int bidder, Money amount)
{
    int top = top_but(model, NOBODY);
    Money price = model_price(model);
    Money least = top < 0 ? price : price + price_step(model->increments, price);
    if (top >= 0 && model->proxy && model->bidder[top] == bidder)
        least = model->amount[top] + 1;
    if (amount < least)
        return 409;
    model->bidder[model->count] = bidder;
    model->amount[model->count++] = amount;
    return model_leader(model) == bidder ? 201 : 409;
}

static int roll(int sides)
{
    return g_rand_int_range(rig.random, 0, sides);
}

static void move_both(Model *model, const char *lot)
{
    static const char *const names[] = {"nobody", "Ann", "Bob", "Cy"};
    if (model->count && roll(4) == 0) {
        int place = roll(model->count);
        model->amount[place] = 0;
        assert_accepted(rig_void(lot, place));
    } else {
        int bidder = roll(MODEL_BIDDERS);
        Money amount = model_price(model) + (Money)25 * (roll(14) - 1);
        if (model->count && roll(4) == 0)
            amount = model->amount[top_but(model, NOBODY) < 0 ? 0 : top_but(model, NOBODY)] + 1 -
                     roll(2);
        amount = MAX(amount, 1);
        assert_int_equal(rig_bid(lot, (RigBidder[]){ann, bob, cy}[bidder], amount).verdict.status,
                         model_bid(model, bidder, amount));
    }
    assert_standing(lot, pool_printf(rig.pool, "%s %d", names[model_leader(model) + 1],
                                     (int)model_price(model)));
}

static void random_bids_and_voids_give_the_price_that_the_rules_state(void **state G_GNUC_UNUSED)
{
    for (int i = 0; i < MODEL_LOTS; i++) {
        bool has_ladder = i % 3;
        Model model = {.proxy = i % 4,
                       .increments = has_ladder ? INCREMENTS_STANDARD : INCREMENTS_NONE,
                       .start = 2200,
                       .reserve = roll(2) ? 0 : 2100 + 25 * roll(30)};
        const char *lot = rig_lot(
            model.start, pool_printf(rig.pool, ",'bidding':'%s','increments':'%s','reserve':%d",
                                     model.proxy ? "proxy" : "straight",
                                     has_ladder ? "standard" : "none", (int)model.reserve));
        for (int move = 0; move < MODEL_MOVES; move++)
            move_both(&model, lot);
    }
}

static void a_fixed_step_takes_the_place_of_the_ladder(void **state G_GNUC_UNUSED)
{
    const char *straight = rig_lot(4000, ",'step':1000"),
               *proxy = rig_lot(4000, PROXY ",'step':1000");
    assert_accepted(rig_bid(straight, ann, 4000));
    assert_field(rig_bid(straight, bob, 4999), "minimum", "5000");
    assert_accepted(rig_bid(straight, bob, 5000));
    assert_accepted(rig_bid(proxy, ann, 6000));
    assert_accepted(rig_bid(proxy, bob, 20000));
    assert_standing(proxy, "Bob 7000");

    const char *freed = rig_lot(4000, ",'step':1000");
    assert_accepted(rig_call(&lot_change, "{'id':'%s','step':0}", freed));
    assert_accepted(rig_bid(freed, ann, 4000));
    assert_lot(freed, "minimum", "4001");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SALE_TEST(any_bid_that_beats_the_top_one_leads),
        SALE_TEST(the_ladders_step_changes_exactly_at_each_rung),
        SALE_TEST(a_lone_bidder_pays_the_starting_price_however_they_raise),
        SALE_TEST(the_step_is_the_one_at_the_runner_ups_amount),
        SALE_TEST(a_losing_maximum_is_refused_but_recorded_and_moves_the_price),
        SALE_TEST(the_earlier_of_equal_bids_leads_and_a_raise_moves_the_price),
        SALE_TEST(the_price_goes_to_the_reserve_once_a_maximum_meets_it),
        SALE_TEST(a_seller_cannot_bid_even_through_staff),
        SALE_TEST(a_repeated_key_gets_the_first_result_and_bids_once),
        SALE_TEST(a_void_bid_stays_in_the_history_and_counts_no_more),
        SALE_TEST(a_void_gives_the_lead_back_under_the_present_paddle),
        SALE_TEST(a_void_never_gives_the_lead_to_a_retired_bidder),
        SALE_TEST(random_bids_and_voids_give_the_price_that_the_rules_state),
        SALE_TEST(a_fixed_step_takes_the_place_of_the_ladder),
    };
    return RIG_SALE(tests);
}
