/* The auction's fixed interface, over HTTPS and from the usher command. */
#include "base/clock.h"
#include "tests/support/rostrum.h"
#include "tests/support/scene.h"

static json_t *add_bidder(Venue *venue, const char *name)
{
    return VENUE_EXPECT(venue, 201, .path = "/bidders",
                        .body = scene_json(venue, "{'name':'%s'}", name));
}

static const char *add_lot(Venue *venue, const char *more)
{
    const char *end = venue_time(venue, clock_now() + HOURS(1));
    const char *body =
        scene_json(venue, "{'title':'Vase','starting_price':1000,'ends_at':'%s'%s}", end, more);
    return venue_create(venue, "/auctions", body);
}

static Request bidding(Venue *venue, const char *lot, json_t *bidder, int amount, const char *more)
{
    return (Request){.path = venue_text(venue, "/auctions/%s/bids", lot),
                     .body = scene_json(venue, "{'bidder':'%s','amount':%d%s}",
                                        venue_string(bidder, "id"), amount, more)};
}

static json_t *get_lot(Venue *venue, const char *lot, const char *token)
{
    return VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/auctions/%s", lot), .token = token);
}

static void bids_lead_or_get_the_price_and_a_key_bids_once(void **state)
{
    Venue *venue = *state;
    json_t *ann = add_bidder(venue, "Ann"), *bob = add_bidder(venue, "Bob");
    const char *lot = add_lot(venue, "");
    Request in_body = bidding(venue, lot, ann, 1200, ",'idempotency_key':'first'");
    Request in_header = bidding(venue, lot, ann, 1200, "");
    in_header.key = "first";
    json_t *first = venue_expect(venue, 201, in_body);
    json_t *equal = venue_expect(venue, 409, bidding(venue, lot, bob, 1200, ""));
    assert_int_equal(venue_number(equal, "price"), 1200);
    venue_expect(venue, 201, bidding(venue, lot, bob, 1201, ""));
    venue_stop(venue, SIGKILL);
    venue_start(venue);
    assert_true(json_equal(venue_expect(venue, 201, in_body), first));
    assert_true(json_equal(venue_expect(venue, 201, in_header), first));
    json_t *seen = get_lot(venue, lot, NULL);
    assert_string_equal(venue_string(seen, "state"), "open");
    assert_string_equal(venue_string(seen, "leader"), venue_string(bob, "id"));
    assert_int_equal(venue_number(seen, "price"), 1201);
    assert_int_equal(venue_number(seen, "bid_count"), 2);
    assert_problem(venue_call(venue, bidding(venue, lot, ann, 0, "")), 422, "invalid", "amount");
    assert_problem(venue_call(venue, bidding(venue, SCENE_NO_SUCH_ID, ann, 1, "")), 404,
                   "not_found", "lot");
}

static void a_lot_closes_by_itself_with_one_winner(void **state)
{
    Venue *venue = *state;
    json_t *ann = add_bidder(venue, "Ann");
    const char *lot = add_lot(venue, ",'bidding':'proxy','reserve':3000");
    venue_expect(venue, 201, bidding(venue, lot, ann, 5000, ""));
    rostrum_end(venue, lot, clock_now() + 1);
    VENUE_WAIT(g_str_equal(venue_string(get_lot(venue, lot, NULL), "state"), "closed"));
    assert_string_equal(venue_string(get_lot(venue, lot, NULL), "winner"), venue_string(ann, "id"));
    json_t *late = venue_expect(venue, 409, bidding(venue, lot, ann, 9000, ""));
    assert_int_equal(venue_number(late, "price"), 3000);
}

static void a_bidders_token_bids_as_that_bidder_until_it_is_reissued(void **state)
{
    Venue *venue = *state;
    json_t *ann = add_bidder(venue, "Ann"), *bob = add_bidder(venue, "Bob");
    const char *token = venue_string(bob, "token");
    const char *lot = add_lot(venue, ",'bidding':'proxy','increments':'standard'");
    Request as_ann = bidding(venue, lot, ann, 9000, ""), own = bidding(venue, lot, bob, 3000, "");
    as_ann.key = own.key = "same";
    venue_expect(venue, 201, as_ann);
    as_ann.token = own.token = token;
    assert_int_equal(venue_number(venue_expect(venue, 409, own), "price"), 3100);
    as_ann.key = NULL;
    assert_problem(venue_call(venue, as_ann), 403, "forbidden", "themselves");
    json_t *seen = get_lot(venue, lot, token);
    assert_int_equal(venue_number(seen, "leader_paddle"), venue_number(ann, "paddle"));
    assert_null(json_object_get(seen, "leader"));
    assert_null(json_object_get(seen, "leader_maximum"));
    VENUE_EXPECT(venue, 403, .path = "/bidders", .token = token);
    VENUE_EXPECT(venue, 403, .path = "/pull", .body = "{}", .token = token);
    VENUE_EXPECT(venue, 403, .path = "/push", .body = "{}", .token = token);

    const char *path = venue_text(venue, "/bidders/%s/token", venue_string(bob, "id"));
    json_t *reissued = VENUE_EXPECT(venue, 200, .path = path, .body = "{}");
    venue_expect(venue, 401, own);
    get_lot(venue, lot, venue_string(reissued, "token"));
}

static Run *bid_at(Venue *venue, Till desk, const char *lot, json_t *bidder, int amount)
{
    const char *more = venue_text(venue, ",'lot':'%s'", lot);
    return VENUE_USHER(venue, desk, "do", "lot.bid",
                       bidding(venue, lot, bidder, amount, more).body);
}

static void a_desk_bids_online_and_offline(void **state)
{
    Venue *venue = *state;
    Till desk = venue_enrol(venue, "Desk", "auction", 0);
    json_t *ann = add_bidder(venue, "Ann"), *bob = add_bidder(venue, "Bob");
    const char *lot = add_lot(venue, ",'bidding':'proxy'");
    json_t *bid = assert_exit(bid_at(venue, desk, lot, ann, 2000), 0, "");
    assert_string_equal(venue_string(bid, "sync"), "confirmed");
    assert_string_equal(venue_string(bid, "state"), "placed");
    assert_exit(bid_at(venue, desk, lot, bob, 900), 1, "the least bid");
    venue_stop(venue, SIGTERM);
    bid = assert_exit(bid_at(venue, desk, lot, bob, 3000), 0, "");
    assert_string_equal(venue_string(bid, "sync"), "queued");
    assert_string_equal(venue_string(bid, "state"), "pending");
    assert_int_equal(scene_status(venue, desk, "queued"), 1);
    venue_start(venue);
    scene_sync(venue, desk);
    assert_int_equal(venue_number(get_lot(venue, lot, NULL), "price"), 2001);
    assert_int_equal(scene_status(venue, desk, "inbox"), 0);
    assert_exit(bid_at(venue, desk, lot, ann, 2500), 1, "It is on record");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(bids_lead_or_get_the_price_and_a_key_bids_once),
        SCENE(a_lot_closes_by_itself_with_one_winner),
        SCENE(a_bidders_token_bids_as_that_bidder_until_it_is_reissued),
        SCENE(a_desk_bids_online_and_offline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
