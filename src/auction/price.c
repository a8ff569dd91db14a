#include "auction/price.h"

/* In minor units, from the top down. */
static const struct {
    Money from, step;
} ladder[] = {{500000, 10000}, {250000, 5000}, {100000, 2500}, {50000, 1000}, {25000, 500},
              {10000, 250},    {2500, 100},    {500, 50},      {100, 25},     {0, 5}};

Money price_step(Increments increments, Money amount)
{
    size_t rung = 0;
    while (rung < G_N_ELEMENTS(ladder) - 1 && amount < ladder[rung].from)
        rung++;
    return increments == INCREMENTS_STANDARD ? ladder[rung].step : 1;
}

static Money step_of(const Lot *lot, Money amount)
{
    return lot->step > 0 ? lot->step : price_step(lot->increments, amount);
}

static void set_price(Lot *lot, Money price)
{
    lot->price = price;
    lot->minimum = lot->bid_count ? price + step_of(lot, price) : MAX(price, 1);
    lot->below_reserve = lot->reserve != INT_NONE && (!lot->bid_count || price < lot->reserve);
}

void price_reset(Lot *lot)
{
    lot->bid_count = lot->last_bid_at = 0;
    lot->leader = ID_NONE;
    lot->leader_paddle = lot->leader_maximum = lot->runner_up_maximum = INT_NONE;
    set_price(lot, lot->starting_price);
}

Money price_least(const Lot *lot, Id bidder)
{
    bool raises = lot->bidding == BIDDING_PROXY && id_equal(bidder, lot->leader);
    return raises ? lot->leader_maximum + 1 : lot->minimum;
}

static Money proxy_price(const Lot *lot)
{
    Money runner_up = lot->runner_up_maximum, price = lot->starting_price;
    if (runner_up != INT_NONE)
        price = MIN(lot->leader_maximum, runner_up + step_of(lot, runner_up));
    bool meets_reserve = lot->reserve != INT_NONE && lot->leader_maximum >= lot->reserve;
    return meets_reserve ? MAX(price, lot->reserve) : price;
}

bool price_add(Lot *lot, const Bid *bid)
{
    if (!id_equal(bid->bidder, lot->leader))
        lot->runner_up_maximum = MAX(lot->runner_up_maximum, MIN(bid->amount, lot->leader_maximum));
    if (bid->amount > lot->leader_maximum) {
        lot->leader = bid->bidder;
        lot->leader_paddle = bid->paddle;
        lot->leader_maximum = bid->amount;
    }
    lot->bid_count++;
    lot->last_bid_at = bid->at;
    set_price(lot, lot->bidding == BIDDING_PROXY ? proxy_price(lot) : lot->leader_maximum);
    return id_equal(bid->bidder, lot->leader);
}
