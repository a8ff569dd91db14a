#include "auction/bid_code.h"

#include "auction/bid.h"
#include "auction/bidder.h"
#include "base/letters.h"
#include "site/tries.h"

/* A right code does not clear the count, or one bidder could go on guessing at the others'. */
static const TryLimit limit = {"code", 10, MINUTES(1), 0};

static const Index bidders_by_code = {
    .table = &bidder_table, .name = "bidders_by_code", .match = "code_key"};

static Id key_of(const char *code)
{
    g_autofree char *plain = letters_read(code);
    return id_of_text(ID_NONE, plain);
}

void bid_code_give(Txn *txn, Bidder *bidder)
{
    Key secret =
        secret_derive(txn_key(txn), "bidder code", id_derive(bidder->row.id, txn_mutation(txn), 0));
    const char *code = letters_spell(&secret, BID_CODE_LETTERS, txn_pool(txn));
    bidder->code = pool_printf(txn_pool(txn), "%.*s-%s", BID_CODE_LETTERS / 2, code,
                               code + BID_CODE_LETTERS / 2);
    bidder->code_key = key_of(code);
}

static const void *renew(Txn *txn, const void *args)
{
    const Bidder *old = bidder_acting(txn, ((const ById *)args)->id);
    if (!old)
        return NULL;
    Bidder *bidder = txn_edit(txn, &bidder_table, old);
    bid_code_give(txn, bidder);
    return txn_put(txn, &bidder_table, bidder);
}

const MutationType bid_code_renew = {
    .action = {.name = "bidder.code",
               .method = "POST",
               .route = "/bidders/{id}/code",
               .roles = ROLES_DESK,
               .args = &shape_by_id,
               .result = &bidder_outline_shape,
               .run = renew},
};

static const void *bid(Txn *txn, const void *given)
{
    const CodeBidArgs *args = given;
    if (!tries_allow(txn, &limit, ID_NONE))
        return NULL;
    List found = txn_list(txn, (Scan){.index = &bidders_by_code, .key = key_of(args->code)});
    if (found.count != 1)
        return tries_refuse(txn, &limit, ID_NONE);
    Id bidder = ((const Row *)found.items[0])->id;
    const Placed *placed = lot_bid.action.run(txn, &(BidArgs){args->lot, bidder, args->amount});
    return placed ? pool_copy(txn_pool(txn), &(CodeBid){placed->bid.paddle, placed->bid.price},
                              sizeof(CodeBid))
                  : NULL;
}

static const Field args_fields[] = {
    FIELD(CodeBidArgs, lot, ID, .required = true, .names_row_of = &lot_table),
    FIELD(CodeBidArgs, code, TEXT, .required = true, .max = 40, PERSONAL),
    FIELD(CodeBidArgs, amount, INT, .required = true, .min = 1, .max = MONEY_MAX_PRICE),
};
static const Shape args_shape = SHAPE(CodeBidArgs, args_fields);

static const Field result_fields[] = {FIELD(CodeBid, paddle, INT), FIELD(CodeBid, price, INT)};
const Shape code_bid_shape = SHAPE(CodeBid, result_fields);

const MutationType bid_by_code = {
    .action = {.name = "kiosk.bid",
               .roles = ROLE_SET(ROLE_KIOSK),
               .args = &args_shape,
               .result = &code_bid_shape,
               .run = bid},
    .creates = true,
    .unreported = true,
};
