#include "auction/bidder.h"

#include "auction/bid_code.h"
#include "auction/numbers.h"
#include "base/text.h"
#include "model/page.h"
#include "site/outbox.h"
#include "site/subscription.h"
#include "site/token.h"

#include <inttypes.h>

const Reason reason_retired = {409, "bidder_retired", "The bidder has been retired"};
static const Reason busy = {409, "bidder_busy", "The bidder has an open lot"};

const Bidder *bidder_meant(Txn *txn, Id id)
{
    const Actor *actor = txn_actor(txn);
    if (actor->role != ROLE_BIDDER)
        return id_is_none(id) ? txn_refuse(txn, &reason_invalid, "\"bidder\" is missing.")
                              : txn_need(txn, &bidder_table, id);
    if (!id_is_none(id) && !id_equal(id, actor->id))
        return txn_refuse(txn, &reason_forbidden, "A bidder can act only as themselves.");
    return txn_need(txn, &bidder_table, actor->id);
}

const Bidder *bidder_acting(Txn *txn, Id id)
{
    const Bidder *bidder = bidder_meant(txn, id);
    if (bidder && bidder->retired)
        return txn_refuse(txn, &reason_retired, "%s no longer has paddle %" PRId64 ".",
                          bidder->name, bidder->paddle);
    return bidder;
}

const Bidder *bidder_register(Txn *txn, const Bidder *given, Id id)
{
    Bidder *bidder = TXN_NEW(txn, Bidder);
    *bidder = (Bidder){.row.id = id,
                       .paddle = given->paddle,
                       .name = given->name,
                       .contact = text_or_null(given->contact)};
    if (!numbers_claim_paddle(txn, &bidder->paddle))
        return NULL;
    bid_code_give(txn, bidder);
    return txn_put(txn, &bidder_table, bidder);
}

static void withdraw_token(Txn *txn, const Bidder *bidder)
{
    token_withdraw(txn, bidder->token);
    subscription_end(txn, subscription_owner(ROLE_BIDDER, bidder->row.id), NULL);
}

static const void *give_token(Txn *txn, const Bidder *old)
{
    if (!old)
        return NULL;
    const Token *token = token_issue(txn, (Token){.name = old->name,
                                                  .role = ROLE_BIDDER,
                                                  .kind = TOKEN_BIDDER,
                                                  .bidder = old->row.id});
    if (!token)
        return NULL;
    withdraw_token(txn, old);
    Bidder *bidder = txn_edit(txn, &bidder_table, old);
    bidder->token = token->row.id;
    return txn_put(txn, &bidder_table, bidder);
}

static const Field create_fields[] = {ROW_ID, BIDDER_DETAILS(true), BIDDER_CONTACT};
static const Shape create_shape = SHAPE(Bidder, create_fields);

static const void *create(Txn *txn, const void *args)
{
    Id id;
    if (!txn_claim_id(txn, &bidder_table, ((const Row *)args)->id, &id))
        return NULL;
    return give_token(txn, bidder_register(txn, args, id));
}

static const char *describe_create(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "Registering %s", ((const Bidder *)args)->name);
}

const MutationType bidder_create = {
    .action = {.name = "bidder.create",
               .method = "POST",
               .route = "/bidders",
               .roles = ROLES_DESK,
               .args = &create_shape,
               .result = &bidder_outline_shape,
               .run = create},
    .creates = true,
    .reveals = REVEALS_TOKEN,
    .describe = describe_create,
};

static const void *issue_token(Txn *txn, const void *args)
{
    return give_token(txn, bidder_acting(txn, ((const ById *)args)->id));
}

const MutationType bidder_issue_token = {
    .action = {.name = "bidder.token",
               .method = "POST",
               .route = "/bidders/{id}/token",
               .roles = ROLES_DESK,
               .args = &shape_by_id,
               .result = &bidder_outline_shape,
               .run = issue_token},
    .reveals = REVEALS_TOKEN,
};

static bool is_on_open_lot(Txn *txn, const Index *index, const Bidder *bidder)
{
    List lots = txn_list(txn, (Scan){.index = index, .key = bidder->row.id});
    for (size_t i = 0; i < lots.count; i++) {
        const Lot *lot = lots.items[i];
        if (lot->state == LOT_OPEN)
            return !txn_refuse(txn, &busy, "%s %s lot %" PRId64 ", which is still open.",
                               bidder->name, index == &lots_by_leader ? "leads" : "sells",
                               lot->number);
    }
    return false;
}

static const Field change_fields[] = {
    {.name = "id", .kind = FIELD_ID, .offset = offsetof(Row, id), .required = true},
    BIDDER_DETAILS(false),
    BIDDER_CONTACT,
};
static const Shape change_shape = SHAPE(Bidder, change_fields);

static const void *change(Txn *txn, const void *args)
{
    const Bidder *old = bidder_acting(txn, ((const Row *)args)->id);
    if (!old)
        return NULL;
    Bidder *bidder = txn_edit(txn, &bidder_table, old);
    shape_patch(&change_shape, bidder, args);
    if (bidder->paddle != old->paddle &&
        (is_on_open_lot(txn, &lots_by_leader, old) || !numbers_claim_paddle(txn, &bidder->paddle)))
        return NULL;
    return txn_put(txn, &bidder_table, bidder);
}

const MutationType bidder_change = {
    .action = {.name = "bidder.change",
               .method = "PATCH",
               .route = "/bidders/{id}",
               .roles = ROLES_DESK,
               .args = &change_shape,
               .result = &bidder_outline_shape,
               .run = change},
};

static const void *retire(Txn *txn, const void *args)
{
    const Bidder *old = bidder_meant(txn, ((const ById *)args)->id);
    if (!old || is_on_open_lot(txn, &lots_by_leader, old) ||
        is_on_open_lot(txn, &lots_by_seller, old))
        return NULL;
    withdraw_token(txn, old);
    outbox_drop(txn, old->notice);
    Bidder *bidder = txn_edit(txn, &bidder_table, old);
    bidder->retired = true;
    bidder->contact = bidder->code = NULL;
    bidder->code_key = ID_NONE;
    return txn_put(txn, &bidder_table, bidder);
}

const MutationType bidder_retire = {
    .action = {.name = "bidder.retire",
               .method = "DELETE",
               .route = "/bidders/{id}",
               .roles = ROLES_DESK,
               .args = &shape_by_id,
               .result = &bidder_outline_shape,
               .run = retire},
};

static const void *subscribe(Txn *txn, const void *args)
{
    return bidder_acting(txn, ID_NONE) ? subscription_add(txn, args) : NULL;
}

const MutationType bidder_subscribe = {
    .action = {.name = "bidder.subscribe",
               .method = "POST",
               .route = "/my/bidder/push",
               .roles = ROLE_SET(ROLE_BIDDER),
               .args = &subscription_shape,
               .result = &shape_by_id,
               .run = subscribe},
};

static const void *get(Txn *txn, const void *args)
{
    return bidder_meant(txn, ((const ById *)args)->id);
}

const Action bidder_query = {.name = "bidder",
                             .method = "GET",
                             .route = "/bidders/{id}",
                             .roles = ROLES_DESK | ROLE_SET(ROLE_BIDDER),
                             .args = &shape_by_id,
                             .result = &bidder_shape,
                             .run = get};

static const void *list(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &bidders_by_paddle}, args);
}

PAGE_SHAPE(page_shape, bidder_shape);

const Action bidders_query = {.name = "bidders",
                              .method = "GET",
                              .route = "/bidders",
                              .roles = ROLES_DESK,
                              .args = &page_args_shape,
                              .result = &page_shape,
                              .run = list};
