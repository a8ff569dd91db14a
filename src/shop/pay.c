/* What a buyer can do with a hold: pay for it, or let it go. */
#include "base/text.h"
#include "shop/shop.h"
#include "site/mail_address.h"
#include "site/outbox.h"
#include "tickets/order_link.h"
#include "tickets/words.h"

static const Reason too_many_tries = {409, "too_many_tries", "The payment was begun too often"};

typedef struct {
    Buyer buyer;
} PayerArgs;

const Order *shop_own_order(Txn *txn)
{
    return order_link_follow(txn, txn_actor(txn)->id);
}

bool shop_check_buyer(Txn *txn, Buyer buyer)
{
    const char *contact = text_or_null(buyer.contact);
    return !contact || words_is_phone(contact) || mail_address(contact, txn_pool(txn)) ||
           txn_refuse(txn, &reason_invalid, "That is not an e-mail address or a phone number.");
}

bool shop_takes_cards(const Txn *txn)
{
    return txn_channels(txn) & CHANNEL_SET(CHANNEL_CARDS) && txn_public_url(txn);
}

const Card *shop_checkout(Txn *txn, Id order, size_t *count)
{
    List cards = txn_list(txn, (Scan){.index = &cards_of_order, .key = order});
    const Card *last = NULL;
    *count = 0;
    for (size_t i = 0; i < cards.count; i++) {
        const Card *card = cards.items[i];
        if (card->kind != CARD_CHECKOUT)
            continue;
        ++*count;
        if (!last || card_is_open(card) || (!card_is_open(last) && card->at >= last->at))
            last = card;
    }
    return last;
}

/* The addresses carry no token, since Stripe would keep it. The browser has it by the order's id.
 */
static bool check_out(Txn *txn, const Order *order)
{
    size_t count;
    const Card *last = shop_checkout(txn, order->row.id, &count);
    if (last && card_is_open(last) && order_is_live(txn, order))
        return true;
    if (!shop_takes_cards(txn))
        return txn_refuse(txn, &reason_no_cards, "These tickets cannot be paid for online.");
    if (count >= SHOP_CHECKOUTS_OF_ORDER)
        return txn_refuse(txn, &too_many_tries, "The payment has failed %d times.", (int)count);
    const char *page = pool_printf(txn_pool(txn), "%s/order?id=%s", txn_public_url(txn),
                                   id_text(order->row.id).text);
    CardArgs args = {.order = order->row.id,
                     .success_url = pool_printf(txn_pool(txn), "%s&paid", page),
                     .cancel_url = page};
    return card_checkout.action.run(txn, &args);
}

static const void *pay(Txn *txn, const void *given)
{
    const PayerArgs *args = given;
    const Order *held = shop_own_order(txn);
    if (!held || !shop_check_buyer(txn, args->buyer))
        return NULL;
    if (held->sold_at)
        return order_refuse_state(txn, held);
    Order *order = txn_edit(txn, &order_table, held);
    order_set_buyer(txn, order, args->buyer);
    txn_put(txn, &order_table, order);

    /* Reports credit all online sales to one seller. */
    Actor buyer = txn_act_as(txn, ACTOR_ANYONE);
    bool is_done = order->total ? check_out(txn, order) : !!order_complete(txn, order, (List){0});
    txn_act_as(txn, buyer);
    return is_done ? shop_own_order(txn) : NULL;
}

static const Field payer_fields[] = {BUYER_FIELDS(PayerArgs)};
static const Shape payer_shape = SHAPE(PayerArgs, payer_fields);

const MutationType shop_pay = {.action = {.name = "shop.pay",
                                          .method = "POST",
                                          .route = "/my/order/pay",
                                          .roles = ROLE_SET(ROLE_BUYER),
                                          .args = &payer_shape,
                                          .result = &shop_order_shape,
                                          .run = pay}};

static const void *release(Txn *txn, const void *args G_GNUC_UNUSED)
{
    const Order *order = shop_own_order(txn);
    if (order && order->sold_at)
        return order_refuse_state(txn, order);
    return order ? order_end_hold(txn, order, ORDER_RELEASED) : NULL;
}

const MutationType shop_release = {.action = {.name = "shop.release",
                                              .method = "POST",
                                              .route = "/my/order/release",
                                              .roles = ROLE_SET(ROLE_BUYER),
                                              .args = &shape_empty,
                                              .result = &shop_order_shape,
                                              .run = release}};
