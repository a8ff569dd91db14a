/* A sale on the rig, under cmocka. The tests of a file share one rig, so each lists its own lots.
 * Lots go by the texts of their ids. */
#pragma once

#include "auction/bid.h"
#include "auction/bidder.h"
#include "auction/close.h"
#include "auction/lot.h"
#include "tests/support/rig_outbox.h"
#include "tests/support/rig_test.h"

/* Its contact is its name and "@example.com". */
typedef struct {
    const char *id, *token;
    int64_t paddle;
    Actor actor;
} RigBidder;

extern RigBidder ann, bob, cy, sam;

/* Runs the tests on a server with a pager and a webhook for events, and those four bidders. After
 * each test rig_check_server() must hold. */
#define RIG_SALE(tests) cmocka_run_group_tests(tests, rig_setup_sale, rig_teardown)
#define SALE_TEST(test) cmocka_unit_test_teardown(test, rig_check_afterwards)
int rig_setup_sale(void **state);

#define PROXY ",'bidding':'proxy','increments':'standard'"

/* The leader and the price, as in "Ann 1250" or "nobody 1000". */
#define assert_standing(lot, text) assert_string_equal(rig_standing(lot), text)

/* Oldest first, with an x after a void bid and a ? after a pending one: "1000 1200x". */
#define assert_history(lot, text) assert_string_equal(rig_history(NULL, lot), text)

/* The queued messages about a lot, sorted: "closed outbid:Ann won:Bob". */
#define assert_notices(lot, text) assert_string_equal(rig_notices(lot), text)

#define assert_lot(lot, path, text) assert_field(rig_get_lot(lot), path, text)

const char *rig_standing(const char *lot);
const char *rig_history(RigTill *desk, const char *lot);
const char *rig_notices(const char *lot);

/* The body of the queued message with this topic. */
const char *rig_notice(const char *lot, const char *topic);

/* These must be accepted. A lot ends in an hour; `more` is JSON members, each after a comma. */
RigBidder rig_bidder(const char *name);
const char *rig_lot(Money starting_price, const char *more);

/* The member that makes a bidder the seller, after a comma. */
const char *rig_sold_by(RigBidder seller);

Answer rig_get_lot(const char *lot);
Time rig_end_of(const char *lot);
const char *rig_time(Time time);

/* With the bidder's own token, and at a desk. */
Answer rig_bid(const char *lot, RigBidder bidder, Money amount);
Answer rig_desk_bid(RigTill *desk, const char *lot, RigBidder bidder, Money amount);

/* By its place in the history, from 0. */
Answer rig_void(const char *lot, int place);

/* Runs the scheduler now, or after moving the clock to the lot's end. */
void rig_run_closer(void);
void rig_run_out(const char *lot);
