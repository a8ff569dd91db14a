#include "auction/lot.h"

#include "auction/bidder.h"
#include "auction/numbers.h"
#include "auction/price.h"
#include "site/site.h"

#include <inttypes.h>

static const Reason lot_closed = {409, "lot_closed", "Bidding on the lot has ended"};
static const Reason terms_fixed = {409, "terms_fixed", "The lot has a bid"};

enum { DEFAULT_CAP_SECONDS = 1800 };

#define PRIVATE_TERMS                                                                              \
    FIELD(Lot, seller, ID, .names_row_of = &bidder_table),                                         \
        FIELD(Lot, reserve, INT, .max = MONEY_MAX_PRICE)

static const Field create_fields[] = {ROW_ID, LOT_TERMS(true), PRIVATE_TERMS};
static const Shape create_shape = SHAPE(Lot, create_fields);

#define LOT_ID                                                                                     \
    {                                                                                              \
        .name = "id", .kind = FIELD_ID, .required = true, .names_row_of = &lot_table               \
    }

static const Field change_fields[] = {LOT_ID, LOT_TERMS(false), PRIVATE_TERMS};
static const Shape change_shape = SHAPE(Lot, change_fields);

static const Field id_fields[] = {LOT_ID};
const Shape lot_id_shape = SHAPE(ById, id_fields);

static const Field price_fields[] = {FIELD(Lot, price, INT), FIELD(Lot, minimum, INT),
                                     FIELD(Lot, leader_paddle, INT), FIELD(Lot, ends_at, TIME)};
static const Shape price_shape = SHAPE(Lot, price_fields);

Lot lot_blank(void)
{
    return (Lot){.number = INT_NONE,
                 .starting_price = INT_NONE,
                 .step = INT_NONE,
                 .soft_close_seconds = INT_NONE,
                 .soft_close_cap_seconds = INT_NONE,
                 .reserve = INT_NONE};
}

const void *lot_add_price(Txn *txn, const Lot *lot)
{
    txn_refused_with(txn, &price_shape, lot);
    return NULL;
}

const void *lot_refuse_closed(Txn *txn, const Lot *lot)
{
    bool withdrawn = lot->outcome == LOT_WITHDRAWN;
    g_autofree char *when =
        clock_local(withdrawn ? lot->closed_at : lot->ends_at, site_zone(txn), "%T on %-d %b");
    txn_refuse(txn, &lot_closed, "Lot %" PRId64 " %s at %s.", lot->number,
               withdrawn ? "was withdrawn" : "ended", when);
    return lot_add_price(txn, lot);
}

const Lot *lot_need_running(Txn *txn, Id id)
{
    const Lot *lot = txn_need(txn, &lot_table, id);
    if (lot && (lot->state != LOT_OPEN || txn_now(txn) >= lot->ends_at))
        return lot_refuse_closed(txn, lot);
    return lot;
}

static bool is_bidder(const Txn *txn)
{
    return txn_actor(txn)->role == ROLE_BIDDER;
}

static bool claim_number(Txn *txn, int64_t *number)
{
    if (is_bidder(txn) && *number != INT_NONE)
        return txn_refuse(txn, &reason_forbidden, "Only staff can choose a lot's number.");
    return numbers_claim_lot(txn, number);
}

static const Lot *check_and_put(Txn *txn, Lot *lot, const Lot *given)
{
    if (is_bidder(txn) || !id_is_none(given->seller)) {
        const Bidder *seller = bidder_acting(txn, given->seller);
        if (!seller)
            return NULL;
        lot->seller = seller->row.id;
    }
    if (lot->ends_at <= txn_now(txn))
        return txn_refuse(txn, &reason_invalid, "\"ends_at\" must be in the future.");
    if (lot->reserve == 0)
        lot->reserve = INT_NONE;
    if (lot->step == 0)
        lot->step = INT_NONE;
    if (given->ends_at || given->soft_close_seconds != INT_NONE ||
        given->soft_close_cap_seconds != INT_NONE)
        lot->latest_end =
            lot->ends_at + SECONDS(lot->soft_close_seconds ? lot->soft_close_cap_seconds : 0);
    price_reset(lot);
    return txn_put(txn, &lot_table, lot);
}

const Lot *lot_register(Txn *txn, const Lot *terms, Id id)
{
    Lot *lot = TXN_NEW(txn, Lot);
    *lot = (Lot){.number = INT_NONE,
                 .bidding = BIDDING_STRAIGHT,
                 .increments = INCREMENTS_NONE,
                 .step = INT_NONE,
                 .soft_close_cap_seconds = DEFAULT_CAP_SECONDS,
                 .reserve = INT_NONE,
                 .winner_paddle = INT_NONE};
    shape_patch(&create_shape, lot, terms);
    lot->row.id = id;
    return claim_number(txn, &lot->number) ? check_and_put(txn, lot, terms) : NULL;
}

static const void *create(Txn *txn, const void *args)
{
    Id id;
    return txn_claim_id(txn, &lot_table, ((const Row *)args)->id, &id) ? lot_register(txn, args, id)
                                                                       : NULL;
}

static const char *describe_create(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "Listing %s", ((const Lot *)args)->title);
}

const MutationType lot_create = {
    .action = {.name = "lot.create",
               .method = "POST",
               .route = "/auctions",
               .roles = ROLES_DESK | ROLE_SET(ROLE_BIDDER),
               .args = &create_shape,
               .result = &lot_shape,
               .run = create},
    .creates = true,
    .describe = describe_create,
};

static const void *change(Txn *txn, const void *given)
{
    const Lot *args = given, *old = lot_need_running(txn, args->row.id);
    if (!old)
        return NULL;
    if (is_bidder(txn) && !id_equal(old->seller, txn_actor(txn)->id))
        return txn_refuse(txn, &reason_forbidden, "Only its seller or staff can change a lot.");
    if (old->bid_count)
        return txn_refuse(txn, &terms_fixed,
                          "Lot %" PRId64 " has a bid, so it can only be postponed or withdrawn.",
                          old->number);
    Lot *lot = txn_edit(txn, &lot_table, old);
    shape_patch(&change_shape, lot, args);
    if (lot->number != old->number && !claim_number(txn, &lot->number))
        return NULL;
    return check_and_put(txn, lot, args);
}

const MutationType lot_change = {
    .action = {.name = "lot.change",
               .method = "PATCH",
               .route = "/auctions/{id}",
               .roles = ROLES_DESK | ROLE_SET(ROLE_BIDDER),
               .args = &change_shape,
               .result = &lot_shape,
               .run = change},
};
