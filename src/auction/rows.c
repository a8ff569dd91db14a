#include "auction/rows.h"

const char *const bidding_names[] = {"", "straight", "proxy", NULL};
const char *const increments_names[] = {"", "none", "standard", NULL};
const char *const lot_outcome_names[] = {"", "sold", "unsold", "withdrawn", NULL};
static const char *const lot_state_names[] = {"open", "closed", NULL};
static const char *const bid_state_names[] = {"placed", "void", "pending", NULL};

#define BIDDER_OUTLINE ROW_ID, BIDDER_DETAILS(true), FIELD(Bidder, retired, BOOL)

static const Field bidder_outline_fields[] = {BIDDER_OUTLINE};
const Shape bidder_outline_shape = SHAPE(Bidder, bidder_outline_fields);
static const Field contact_fields[] = {BIDDER_CONTACT, FIELD(Bidder, code, TEXT)};
const Shape bidder_shape = SHAPE(Bidder, contact_fields, .base = &bidder_outline_shape);

static const Field bidder_row_fields[] = {
    BIDDER_OUTLINE,
    BIDDER_CONTACT,
    FIELD(Bidder, code, TEXT),
    FIELD(Bidder, code_key, ID, .hidden_from = ROLES_ENROLLED),
    FIELD(Bidder, token, ID, .hidden_from = ROLES_ENROLLED),
    FIELD(Bidder, notice, ID, .hidden_from = ROLES_ENROLLED),
};
static const Shape bidder_row_shape = SHAPE(Bidder, bidder_row_fields);

const Table bidder_table = {
    .name = "bidders",
    .noun = "bidder",
    .shape = &bidder_row_shape,
    .pulled_by = ROLES_DESK,
    .changes = TABLE_CHANGES(bidder_table, "bidders"),
};

#define BY_PADDLE .table = &bidder_table, .name = "bidders_by_paddle", .order = "paddle"

const Index bidders_by_paddle = {BY_PADDLE};
const Index bidders_with_paddle = {BY_PADDLE, .where = "retired = 0"};

static const Field lot_fields[] = {
    ROW_ID,
    LOT_TERMS(true),
    FIELD(Lot, latest_end, TIME),
    FIELD(Lot, seller, ID, STAFF_ONLY, .names_row_of = &bidder_table),
    FIELD(Lot, state, ENUM, .names = lot_state_names),
    FIELD(Lot, outcome, ENUM, .names = lot_outcome_names),
    FIELD(Lot, closed_at, TIME),
    FIELD(Lot, price, INT),
    FIELD(Lot, minimum, INT),
    FIELD(Lot, bid_count, INT),
    FIELD(Lot, last_bid_at, TIME),
    FIELD(Lot, leader, ID, STAFF_ONLY, .names_row_of = &bidder_table),
    FIELD(Lot, leader_paddle, INT),
    FIELD(Lot, winner, ID, STAFF_ONLY),
    FIELD(Lot, winner_paddle, INT),
    FIELD(Lot, below_reserve, BOOL),

    FIELD(Lot, reserve, INT, STAFF_ONLY),
    FIELD(Lot, leader_maximum, INT, STAFF_ONLY),
    FIELD(Lot, runner_up_maximum, INT, STAFF_ONLY),
    FIELD(Lot, last_bid, INT),
};
enum { FIELDS_PAST_OUTLINE = 4 };
const Shape lot_shape = SHAPE(Lot, lot_fields);
const Shape lot_outline_shape = {.size = sizeof(Lot),
                                 .fields = lot_fields,
                                 .count = G_N_ELEMENTS(lot_fields) - FIELDS_PAST_OUTLINE};

const Table lot_table = {
    .name = "lots",
    .noun = "lot",
    .shape = &lot_shape,
    .pulled_by = ROLES_DESK | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(lot_table, "lots"),
};

#define OPEN_BY_END .table = &lot_table, .where = "state = 'open'", .order = "ends_at"
#define BY_NUMBER .table = &lot_table, .name = "lots_by_number", .order = "number"

const Index lots_by_number = {BY_NUMBER};
const Index lots_open_by_number = {BY_NUMBER, .where = "state = 'open'"};
const Index lots_open = {OPEN_BY_END, .name = "lots_open"};
const Index lots_due = {OPEN_BY_END, .name = "lots_due", .all_sites = true};
const Index lots_closed = {
    .table = &lot_table, .name = "lots_closed", .where = "state = 'closed'", .order = "closed_at"};
const Index lots_by_leader = {
    .table = &lot_table, .name = "lots_by_leader", .match = "leader", .order = "number"};
const Index lots_by_seller = {
    .table = &lot_table, .name = "lots_by_seller", .match = "seller", .order = "number"};

static const Field bid_fields[] = {
    ROW_ID,
    FIELD(Bid, lot, ID),
    FIELD(Bid, number, INT),
    FIELD(Bid, bidder, ID, STAFF_ONLY),
    FIELD(Bid, paddle, INT),
    FIELD(Bid, amount, INT),
    FIELD(Bid, at, TIME),
    FIELD(Bid, state, ENUM, .names = bid_state_names),
    FIELD(Bid, price, INT),
    FIELD(Bid, took_lead, BOOL),
    FIELD(Bid, entered_by, ID, STAFF_ONLY),
    FIELD(Bid, void_reason, TEXT, STAFF_ONLY),
    FIELD(Bid, voided_by, ID, STAFF_ONLY),
};
const Shape bid_shape = SHAPE(Bid, bid_fields);

const Table bid_table = {
    .name = "bids",
    .noun = "bid",
    .shape = &bid_shape,
    .pulled_by = ROLES_DESK,
    .changes = TABLE_CHANGES(bid_table, "bids"),
};

const Index bids_by_lot = {
    .table = &bid_table, .name = "bids_by_lot", .match = "lot", .order = "number"};
const Index bids_by_bidder = {
    .table = &bid_table, .name = "bids_by_bidder", .match = "bidder", .order = "at"};
