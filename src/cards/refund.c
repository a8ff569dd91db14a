/* Money on its way back to a card. It waits for the capture, and is asked for only once the list of
 * the intent's refunds has been seen without it. */
#include "cards/step.h"
#include "site/outbox.h"
#include "site/site.h"

/* How long a request that failed in an unknown way has to turn up; and how long, and how often, a
 * refund is checked that the bank could still send back. */
static const Time doubt_patience = HOURS(1), watched_for = DAYS(30), watch_pause = DAYS(3);

static const Card *fail(Txn *txn, Card *card, const char *why)
{
    card->reason = why;
    card_tell(txn, card,
              pool_printf(txn_pool(txn), "failed: %s. Pay the guest back another way", why));
    return card_end(txn, card, CARD_FAILED);
}

void card_open_refund(Txn *txn, Id id, Id order, Money amount, const char *intent)
{
    Card *card = TXN_NEW(txn, Card);
    *card = (Card){.row.id = id,
                   .kind = CARD_REFUND,
                   .order_id = order,
                   .amount = amount,
                   .currency = site_currency(txn),
                   .intent = intent,
                   .at = txn_now(txn)};
    if (!card_units(amount, card->currency)) {
        fail(txn, card, "Stripe has no such amount in this currency");
        return;
    }
    if (!(txn_channels(txn) & CHANNEL_SET(CHANNEL_CARDS)))
        card_tell(txn, card, "waits until the server has its Stripe account again");
    card_go(txn, card, CALL_LOOK, 0);
}

static const Card *after_intent(Txn *txn, Card *card, const CardNews *news)
{
    if (news->found == FOUND_DONE)
        return card_go(txn, card, CALL_LIST, 0);
    if (news->found != FOUND_ENDED)
        return card_back_off(txn, card, CALL_LOOK, news);
    card->reason = "The payment was never captured";
    return card_end(txn, card, CARD_CANCELLED);
}

static const Card *while_absent(Txn *txn, Card *card, const CardNews *news)
{
    if (card->cursor)
        return card_go(txn, card, CALL_LIST, 0);
    if (card->state != CARD_STARTING ||
        (card->doubted_at && txn_now(txn) < card->doubted_at + doubt_patience))
        return card_back_off(txn, card, CALL_LIST, news);
    return card_go(txn, card, CALL_REFUND, 0);
}

const Card *card_advance_refund(Txn *txn, Card *card, const CardNews *news)
{
    Time age = txn_now(txn) - card->at;
    if (card->state == CARD_REFUNDED && news->found != FOUND_ENDED && !news->cursor) {
        card->cursor = NULL;
        return age < watched_for ? card_go(txn, card, CALL_LIST, watch_pause)
                                 : card_end(txn, card, CARD_REFUNDED);
    }
    if (news->found <= FOUND_BARRED)
        return card_repeat(txn, card, news);
    if (news->found == FOUND_REFUSED && news->step == CALL_REFUND)
        return fail(txn, card, news->words);
    if (news->step == CALL_LOOK)
        return after_intent(txn, card, news);
    card->cursor = news->cursor;
    switch (news->found) {
    case FOUND_ABSENT:
        return while_absent(txn, card, news);
    case FOUND_ENDED:
        return fail(txn, card, "The bank did not take it");
    case FOUND_OPEN:
        card->state = CARD_WAITING;
        return card_go(txn, card, CALL_LIST, CLAMP(age, SECONDS(5), HOURS(1)));
    case FOUND_DONE:
        card->state = CARD_REFUNDED;
        return card_go(txn, card, CALL_LIST, watch_pause);
    default:
        card->doubted_at = news->step == CALL_REFUND ? txn_now(txn) : card->doubted_at;
        return card_back_off(txn, card, CALL_LIST, news);
    }
}

static const void *take_up(Txn *txn, const void *args)
{
    const Payment *owed = txn_need(txn, &payment_table, ((const ById *)args)->id);
    if (!owed || !owed->due_at)
        return owed;
    card_open_refund(txn, owed->row.id, owed->order_id, -owed->share.amount, owed->share.reference);
    Payment *payment = txn_edit(txn, &payment_table, owed);
    payment->due_at = 0;
    return txn_put(txn, &payment_table, payment);
}

static const MutationType card_refund = {
    .action = {
        .name = "card.refund", .args = &shape_by_id, .result = &shape_empty, .run = take_up}};

const Deadline card_refund_deadline = {&payments_due, &card_refund};
