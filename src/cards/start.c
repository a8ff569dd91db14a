/* Beginning a card payment for a hold. */
#include "cards/step.h"
#include "site/outbox.h"
#include "site/site.h"
#include "tickets/show.h"

const Reason reason_no_cards = {409, "no_cards", "Cards cannot be taken here"};
static const Reason card_busy = {409, "card_busy", "Another card payment is under way"};

static bool is_payable(Txn *txn, const Order *order)
{
    if (!(txn_channels(txn) & CHANNEL_SET(CHANNEL_CARDS)))
        return txn_refuse(txn, &reason_no_cards, "The server has no Stripe account.");
    if (order->state != ORDER_HELD && order->state != ORDER_EXPIRED)
        return order_refuse_state(txn, order);
    if (!order_is_live(txn, order))
        return txn_refuse(txn, &reason_hold_expired, "The hold ran out; choose the seats again.");
    List cards = txn_list(txn, (Scan){.index = &cards_of_order, .key = order->row.id});
    for (size_t i = 0; i < cards.count; i++)
        if (card_is_open(cards.items[i]))
            return txn_refuse(txn, &card_busy, "The order is being paid already, as %s.",
                              id_text(((const Row *)cards.items[i])->id).text);
    return true;
}

static bool settle_amount(Txn *txn, Card *card, const Order *order, List others)
{
    if (others.count &&
        !payment_shares(txn, (Paying){.payments = others}, order->total, &card->payments))
        return false;
    card->amount = order->total;
    for (size_t i = 0; i < others.count; i++)
        card->amount -= ((const Share *)others.items[i])->amount;
    if (card->amount <= 0)
        return txn_refuse(txn, &reason_invalid, "There is nothing left for a card to pay.");
    return card_units(card->amount, card->currency) ||
           txn_refuse(txn, &reason_invalid, "Stripe cannot charge %s; it needs a rounder amount.",
                      money_text(card->amount, card->currency).text);
}

/* Not stored yet. */
static Card *draw_up(Txn *txn, CardKind kind, const CardArgs *args)
{
    const Order *held = txn_need(txn, &order_table, args->order);
    const Actor *actor = txn_actor(txn);
    Card *card = TXN_NEW(txn, Card);
    *card = (Card){.row.id = txn_new_id(txn),
                   .kind = kind,
                   .order_id = args->order,
                   .currency = site_currency(txn),
                   .at = txn_now(txn),
                   .seller = actor->id,
                   .terminal = actor->is_terminal ? actor->id : ID_NONE,
                   .staff = actor->staff,
                   .shift = payment_shift(txn, txn_now(txn))};
    if (!held || !is_payable(txn, held) || !settle_amount(txn, card, held, args->payments))
        return NULL;
    card->title = show_name(txn, held->show);
    Order *order = txn_edit(txn, &order_table, held);
    order_set_buyer(txn, order, args->buyer);
    txn_put(txn, &order_table, order);
    return card;
}

static const void *charge(Txn *txn, const void *args)
{
    Card *card = draw_up(txn, CARD_READER, args);
    if (!card)
        return NULL;
    card->reader = reader_of(txn, card->terminal);
    if (!card->reader)
        return txn_refuse(txn, &reason_no_cards,
                          "This till has no reader; a manager can give it one.");
    List others = txn_list(txn, (Scan){.index = &cards_at_readers});
    for (size_t i = 0; i < others.count; i++)
        if (g_str_equal(((const Card *)others.items[i])->reader, card->reader))
            return txn_refuse(txn, &card_busy, "The reader is still busy with another payment.");
    card->unseen = true;
    return card_go(txn, card, CALL_CREATE, 0);
}

static const Field charge_fields[] = {
    FIELD(CardArgs, order, ID, .required = true, .names_row_of = &order_table),
    FIELD(CardArgs, payments, LIST, .shape = &share_shape, .max = PAYMENT_MAX_SHARES - 1),
    BUYER_FIELDS(CardArgs),
};
static const Shape charge_shape = SHAPE(CardArgs, charge_fields);

/* Unreported, since the till finds by its row one that was begun without its hearing. */
const MutationType card_charge = {
    .action = {.name = "card.charge",
               .method = "POST",
               .route = "/orders/{order}/charge",
               .roles = ROLES_SELLERS,
               .args = &charge_shape,
               .result = &card_shape,
               .run = charge},
    .creates = true,
    .unreported = true,
};

static bool is_web_address(const char *text)
{
    return g_regex_match_simple("^https?://[^\\s/]\\S*$", text, 0, 0);
}

static const void *checkout(Txn *txn, const void *given)
{
    const CardArgs *args = given;
    if (!is_web_address(args->success_url) ||
        (args->cancel_url && !is_web_address(args->cancel_url)))
        return txn_refuse(txn, &reason_invalid,
                          "\"success_url\" and \"cancel_url\" must be http or https URLs.");
    Card *card = draw_up(txn, CARD_CHECKOUT, args);
    if (!card)
        return NULL;
    card->success_url = args->success_url;
    card->cancel_url = args->cancel_url;
    return card_go(txn, card, CALL_CREATE, 0);
}

static const Field checkout_fields[] = {
    FIELD(CardArgs, order, ID, .required = true, .names_row_of = &order_table),
    FIELD(CardArgs, success_url, TEXT, .required = true, .max = 2000),
    FIELD(CardArgs, cancel_url, TEXT, .max = 2000),
    BUYER_FIELDS(CardArgs),
};
static const Shape checkout_shape = SHAPE(CardArgs, checkout_fields);

const MutationType card_checkout = {
    .action = {.name = "card.checkout",
               .method = "POST",
               .route = "/orders/{order}/checkout",
               .roles = ROLES_SELLERS,
               .args = &checkout_shape,
               .result = &card_shape,
               .run = checkout},
    .creates = true,
    .unreported = true,
};
