/* What a seller can do with a card payment that has begun. */
#include "cards/card.h"

#include "site/delivery.h"

static const Reason wrong_state = {409, "wrong_state", "The payment is not in a state for this"};

static const void *get(Txn *txn, const void *args)
{
    return txn_need(txn, &card_table, ((const ById *)args)->id);
}

static const Card *turn(Txn *txn, const Card *old, CardState state, const char *reason)
{
    Card *card = txn_edit(txn, &card_table, old);
    card->state = state;
    card->reason = reason;
    card->url = NULL;
    delivery_hasten(txn, card->row.id);
    return txn_put(txn, &card_table, card);
}

static const void *retry(Txn *txn, const void *args)
{
    const Card *card = get(txn, args);
    if (card && card->state != CARD_DECLINED)
        return txn_refuse(txn, &wrong_state, "Only a declined payment can take another card.");
    return card ? turn(txn, card, CARD_STARTING, NULL) : NULL;
}

const MutationType card_retry = {
    .action = {.name = "card.retry",
               .method = "POST",
               .route = "/cards/{id}/retry",
               .roles = ROLES_SELLERS,
               .args = &shape_by_id,
               .result = &card_shape,
               .run = retry},
    .unreported = true,
};

static const void *cancel(Txn *txn, const void *args)
{
    const Card *card = get(txn, args);
    if (card && (card->sold_at || card->kind == CARD_REFUND))
        return txn_refuse(txn, &wrong_state, "It is too late to cancel.");
    return card && card_is_open(card) ? turn(txn, card, CARD_CANCELLING, "It was cancelled") : card;
}

const MutationType card_cancel = {
    .action = {.name = "card.cancel",
               .method = "POST",
               .route = "/cards/{id}/cancel",
               .roles = ROLES_SELLERS,
               .args = &shape_by_id,
               .result = &card_shape,
               .run = cancel},
    .unreported = true,
};

static const void *see(Txn *txn, const void *args)
{
    const Card *old = get(txn, args);
    if (!old || !id_equal(old->terminal, txn_actor(txn)->id))
        return old;
    Card *card = txn_edit(txn, &card_table, old);
    card->unseen = false;
    return txn_put(txn, &card_table, card);
}

const MutationType card_see = {
    .action = {.name = "card.see",
               .roles = ROLES_SELLERS | ROLE_SET(ROLE_KIOSK),
               .args = &shape_by_id,
               .result = &shape_empty,
               .run = see},
    .offline = CLASS_QUEUED,
    .unreported = true,
};

const Action card_query = {.name = "card",
                           .method = "GET",
                           .route = "/cards/{id}",
                           .roles = ROLES_SELLERS,
                           .args = &shape_by_id,
                           .result = &card_shape,
                           .run = get};

typedef struct {
    List items;
} Cards;

static const void *list(Txn *txn, const void *args)
{
    Id order = ((const ById *)args)->id;
    Cards *cards = TXN_NEW(txn, Cards);
    cards->items = txn_list(txn, (Scan){.index = &cards_of_order, .key = order});
    return txn_need(txn, &order_table, order) ? cards : NULL;
}

static const Field cards_fields[] = {FIELD(Cards, items, LIST, .shape = &card_shape)};
static const Shape cards_shape = SHAPE(Cards, cards_fields);

const Action order_cards_query = {.name = "order.cards",
                                  .method = "GET",
                                  .route = "/orders/{order}/cards",
                                  .roles = ROLES_SELLERS,
                                  .args = &order_id_shape,
                                  .result = &cards_shape,
                                  .run = list};
