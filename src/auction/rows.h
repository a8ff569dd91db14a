/* The auction's row types. */
#pragma once

#include "base/money.h"
#include "model/action.h"

enum { AUCTION_MAX_NUMBER = 999999999, LOTS_AT_ONCE = 10000 };

/* Someone who bids or sells. */
typedef struct {
    Row row;
    int64_t paddle; /* no other has it until this one is retired */
    const char *name;
    bool retired;
    const char *contact; /* a phone number or an e-mail address */
    Id token;
    Id notice;        /* the latest message that said it had lost or regained a lead */
    const char *code; /* see bid_code.h; NULL once retired */
    Id code_key;
} Bidder;

/* The first of each enum stands for a value that was not given. */
typedef enum { BIDDING_UNSET, BIDDING_STRAIGHT, BIDDING_PROXY } Bidding;
typedef enum { INCREMENTS_UNSET, INCREMENTS_NONE, INCREMENTS_STANDARD } Increments;
typedef enum { LOT_OPEN, LOT_CLOSED } LotState;
typedef enum { LOT_UNDECIDED, LOT_SOLD, LOT_UNSOLD, LOT_WITHDRAWN } LotOutcome;

/* Numbers that it lacks are INT_NONE. */
typedef struct {
    Row row;
    int64_t number; /* no other open lot has it */
    const char *title, *description;
    Money starting_price;
    Time ends_at;
    Bidding bidding;
    Increments increments;
    Money step;                 /* a fixed one, in place of the increments */
    int64_t soft_close_seconds; /* a bid leaves at least this long; 0 for a hard close */
    int64_t soft_close_cap_seconds;
    Time latest_end; /* past which no bid moves the end */
    Id seller;
    Money reserve;

    LotState state;
    LotOutcome outcome;
    Time closed_at;
    Money price;       /* the starting price until there is a bid */
    Money minimum;     /* the least that anyone but the leader can bid */
    int64_t bid_count; /* without the void ones */
    Time last_bid_at;
    Id leader, winner;
    int64_t leader_paddle, winner_paddle;
    bool below_reserve; /* it would go unsold at this price */

    Money leader_maximum, runner_up_maximum;
    int64_t last_bid; /* the number of the latest in its history */
} Lot;

typedef enum {
    BID_PLACED,
    BID_VOID,
    BID_PENDING, /* only on a terminal: it is in the queue, and not placed yet */
} BidState;

typedef struct {
    Row row;
    Id lot;
    int64_t number; /* in the lot's history, from 1; pending ones come after all others */
    Id bidder;
    int64_t paddle;
    Money amount; /* with proxy bidding, the maximum */
    Time at;
    BidState state;
    Money price;    /* of the lot just after it, as it was then; INT_NONE while pending */
    bool took_lead; /* or kept it */
    Id entered_by;
    const char *void_reason;
    Id voided_by;
} Bid;

extern const char *const bidding_names[], *const increments_names[], *const lot_outcome_names[];

#define BIDDER_DETAILS(NEW)                                                                        \
    FIELD(Bidder, paddle, INT, .min = 1, .max = AUCTION_MAX_NUMBER),                               \
        FIELD(Bidder, name, TEXT, .required = NEW, .min = 1, .max = 200)
#define BIDDER_CONTACT FIELD(Bidder, contact, TEXT, .max = 254, PERSONAL)

#define LOT_TERMS(NEW)                                                                             \
    FIELD(Lot, number, INT, .min = 1, .max = AUCTION_MAX_NUMBER),                                  \
        FIELD(Lot, title, TEXT, .required = NEW, .min = 1, .max = 300),                            \
        FIELD(Lot, description, TEXT, .max = 4000),                                                \
        FIELD(Lot, starting_price, INT, .required = NEW, .max = MONEY_MAX_PRICE),                  \
        FIELD(Lot, ends_at, TIME, .required = NEW),                                                \
        FIELD(Lot, bidding, ENUM, .names = bidding_names),                                         \
        FIELD(Lot, increments, ENUM, .names = increments_names),                                   \
        FIELD(Lot, step, INT, .max = MONEY_MAX_PRICE),                                             \
        FIELD(Lot, soft_close_seconds, INT, .max = 3600),                                          \
        FIELD(Lot, soft_close_cap_seconds, INT, .max = 7L * 24 * 3600)

#define STAFF_ONLY .hidden_from = ROLES_PUBLIC

/* An outline is what a receipt may keep of a bidder, and what anyone may watch of a lot: it has no
 * contact, and no reserve or maximum. */
extern const Shape bidder_outline_shape, bidder_shape, lot_outline_shape, lot_shape, bid_shape;
extern const Table bidder_table, lot_table, bid_table;

extern const Index bidders_by_paddle, bidders_with_paddle /* who are not retired */;
extern const Index lots_open_by_number;
extern const Index lots_by_number, lots_open /* by `ends_at` */, lots_closed /* by `closed_at` */;
extern const Index lots_due, lots_by_leader, lots_by_seller;
extern const Index bids_by_lot /* by number */, bids_by_bidder /* by time */;

extern const Domain auction_domain;
