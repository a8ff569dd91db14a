/* What a payment does next, given what its last call found. */
#include "cards/step.h"

/* Few guests are still at it after the first quarter of an hour. */
static Time poll_pause(const Txn *txn, const Card *card)
{
    if (txn_now(txn) > card->at + MINUTES(15))
        return SECONDS(30);
    return card->kind == CARD_READER ? 500 : SECONDS(2);
}

static void stop_if_hold_is_lost(Txn *txn, Card *card)
{
    const Order *order = txn_get(txn, &order_table, card->order_id);
    if (order && order_is_live(txn, order))
        return;
    card->state = CARD_CANCELLING;
    card->url = NULL;
    card->reason =
        order && order->sold_at ? "The order was paid another way" : "The seats are no longer held";
}

static bool sell(Txn *txn, Card *card)
{
    List shares = {POOL_NEW(txn_pool(txn), const void *, card->payments.count + 1), 0};
    for (; shares.count < card->payments.count; shares.count++)
        shares.items[shares.count] = card->payments.items[shares.count];
    shares.items[shares.count++] = pool_copy(
        txn_pool(txn), &(Share){TENDER_STRIPE, card->amount, card->intent}, sizeof(Share));

    const Order *held = txn_need(txn, &order_table, card->order_id);
    Actor server = txn_act_as(txn, (Actor){.id = card->seller,
                                           .role = ROLE_BOX_OFFICE,
                                           .is_terminal = !id_is_none(card->terminal),
                                           .staff = card->staff});
    const Sale *sale = held ? order_complete(txn, held, shares) : NULL;
    txn_act_as(txn, server);
    if (!sale) {
        /* The refusal takes this step back, so the next must find the payment stopped. */
        txn_then(txn, &card_cancel, &(ById){card->row.id});
        return false;
    }
    for (size_t i = 0; i < sale->payments.count; i++) {
        Payment *payment = txn_edit(txn, &payment_table, sale->payments.items[i]);
        payment->shift = card->shift;
        txn_put(txn, &payment_table, payment);
    }
    card->state = CARD_APPROVED;
    card->sold_at = txn_now(txn);
    card->reason = card->reader = card->url = NULL;
    return true;
}

static const Card *lose_track(Txn *txn, Card *card, const char *why)
{
    card->reason = why;
    card_tell(txn, card,
              pool_printf(txn_pool(txn), "failed: %s. %s", why,
                          card->sold_at ? "Its tickets are valid but unpaid"
                                        : "No tickets were issued; see that it is cancelled"));
    return card_end(txn, card, CARD_FAILED);
}

static const Card *after_create(Txn *txn, Card *card, const CardNews *news)
{
    bool stopping = card->state == CARD_CANCELLING;
    if (news->found == FOUND_OPEN && card->kind == CARD_READER) {
        card->intent = news->intent;
        return card_go(txn, card, stopping ? CALL_CANCEL : CALL_PRESENT, 0);
    }
    if (news->found == FOUND_OPEN) {
        card->session = news->session;
        if (stopping)
            return card_go(txn, card, CALL_CLEAR, 0);
        card->state = CARD_WAITING;
        card->url = news->url;
        return card_go(txn, card, CALL_WATCH, poll_pause(txn, card));
    }
    /* No card can reach what we never learnt the id of, so it is safe to leave behind. */
    if (stopping)
        return card_end(txn, card, CARD_CANCELLED);
    if (news->found == FOUND_SILENCE)
        return card_repeat(txn, card, news);
    if (news->found == FOUND_DOUBT)
        return card_back_off(txn, card, CALL_CREATE, news);
    card->reason = news->words;
    return card_end(txn, card, CARD_FAILED);
}

/* Whatever a reader says, only the intent tells whether the card was approved. */
static const Card *after_reader(Txn *txn, Card *card, const CardNews *news)
{
    bool stopping = card->state == CARD_CANCELLING;
    card->on_reader =
        news->step != CALL_CLEAR && (news->found == FOUND_OPEN || news->found <= FOUND_DOUBT);
    if (!stopping) {
        card->state = CARD_WAITING;
        card->reason = card->on_reader ? NULL : news->words;
        return card_go(txn, card, CALL_LOOK, 0);
    }
    /* Clearing takes whatever is on the reader, so it follows only on seeing ours there. */
    if (card->on_reader && news->step == CALL_PRESENT)
        return card_go(txn, card, CALL_WATCH, 0);
    card->on_reader = false;
    bool is_there = news->step == CALL_WATCH && news->found == FOUND_OPEN;
    return card_go(txn, card, is_there ? CALL_CLEAR : CALL_CANCEL, 0);
}

static const Card *after_session(Txn *txn, Card *card, const CardNews *news)
{
    if (news->found == FOUND_DONE) {
        card->intent = news->intent;
        card->url = NULL;
        return card_go(txn, card, CALL_LOOK, 0);
    }
    if (news->found == FOUND_ENDED) {
        card->reason = card->reason ? card->reason : "The Checkout page expired";
        return card_end(txn, card, CARD_CANCELLED);
    }
    if (news->found == FOUND_REFUSED && news->step == CALL_WATCH)
        return lose_track(txn, card, news->words);
    if (news->found != FOUND_OPEN)
        return card_back_off(txn, card, CALL_WATCH, news);
    return card->state == CARD_CANCELLING ? card_go(txn, card, CALL_CLEAR, 0)
                                          : card_go(txn, card, CALL_WATCH, poll_pause(txn, card));
}

static const Card *while_unpaid(Txn *txn, Card *card)
{
    if (card->state == CARD_CANCELLING)
        return card_go(txn, card, card->on_reader ? CALL_WATCH : CALL_CANCEL, 0);
    if (card->state == CARD_STARTING)
        return card_go(txn, card, CALL_PRESENT, 0);
    if (card->reader && !card->on_reader) {
        card->state = CARD_DECLINED;
        card->reason = card->reason ? card->reason : "The reader took no card";
    }
    return card_go(txn, card, card->on_reader ? CALL_WATCH : CALL_LOOK, poll_pause(txn, card));
}

static const Card *after_intent(Txn *txn, Card *card, const CardNews *news)
{
    bool has_money = news->found == FOUND_APPROVED || news->found == FOUND_DONE;
    if (has_money && card_is_open(card) && !sell(txn, card))
        return NULL;
    switch (news->found) {
    case FOUND_APPROVED:
        return card_go(txn, card, card->sold_at ? CALL_CAPTURE : CALL_CANCEL, 0);
    case FOUND_DONE:
        /* Without a sale, it was captured by someone else, as from the provider's dashboard. */
        if (!card->sold_at)
            card_open_refund(txn, txn_new_id(txn), card->order_id, card->amount, card->intent);
        return card_end(txn, card, card->sold_at ? CARD_PAID : CARD_CANCELLED);
    case FOUND_OPEN:
    case FOUND_ENDED:
        if (card->sold_at)
            return lose_track(txn, card, "The authorisation ended before it was captured");
        if (news->found == FOUND_OPEN)
            return while_unpaid(txn, card);
        card->reason = card->state == CARD_CANCELLING ? card->reason : "It was cancelled at Stripe";
        return card_end(txn, card, CARD_CANCELLED);
    default:
        return news->found == FOUND_REFUSED && news->step == CALL_LOOK
                   ? lose_track(txn, card, news->words)
                   : card_back_off(txn, card, CALL_LOOK, news);
    }
}

const Card *card_advance_payment(Txn *txn, Card *card, const CardNews *news)
{
    if (card_is_open(card)) {
        card->setbacks = news->found >= FOUND_OPEN ? 0 : card->setbacks;
        stop_if_hold_is_lost(txn, card);
    }
    if (news->step == CALL_CREATE)
        return after_create(txn, card, news);
    bool is_unwanted = news->step == CALL_PRESENT && card->state == CARD_CANCELLING;
    if (news->found <= FOUND_BARRED && !is_unwanted)
        return card_repeat(txn, card, news);
    if (news->step >= CALL_LOOK)
        return after_intent(txn, card, news);
    return card->kind == CARD_READER ? after_reader(txn, card, news)
                                     : after_session(txn, card, news);
}
