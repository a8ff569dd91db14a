#include "cards/step.h"

#include "model/json.h"
#include "site/delivery.h"
#include "site/inbox.h"

/* The twelfth setback comes after some five minutes. */
enum { SETBACKS_TO_TELL = 12, MAX_DOUBLINGS = 7, MAX_DOUBLINGS_AT_TILL = 3 };

static const Time first_pause = 500, key_life = HOURS(12);

CardCall card_step_at(const Card *card, Time now)
{
    return card->step == CALL_REFUND && now >= card->keyed_at + key_life ? CALL_LIST : card->step;
}

static const Card *post(Txn *txn, Card *card, Time pause)
{
    bool can_wait = card->kind == CARD_REFUND || (card->session && card->step == CALL_WATCH);
    delivery_plan(txn, &(Message){.row.id = card->row.id,
                                  .channel = CHANNEL_CARDS,
                                  .topic = card_step_names[card->step],
                                  .subject = card->order_id,
                                  .body = json_text(&card_shape, card, ROLE_OWNER, txn_pool(txn)),
                                  .trouble = card->trouble,
                                  .due_at = txn_now(txn) + pause,
                                  .can_wait = can_wait});
    return txn_put(txn, &card_table, card);
}

static void rekey(const Txn *txn, Card *card, CardCall step)
{
    card->step = step;
    card->serial++;
    card->keyed_at = txn_now(txn);
}

const Card *card_go(Txn *txn, Card *card, CardCall step, Time pause)
{
    rekey(txn, card, step);
    card->trouble = NULL;
    return post(txn, card, pause);
}

const Card *card_repeat(Txn *txn, Card *card, const CardNews *news)
{
    card->trouble = news->words ? news->words : "Stripe has not confirmed it";
    Time pause =
        first_pause << MIN(card->setbacks, card->reader ? MAX_DOUBLINGS_AT_TILL : MAX_DOUBLINGS);
    if (++card->setbacks == SETBACKS_TO_TELL && card->intent && !card_is_open(card))
        card_tell(txn, card,
                  pool_printf(txn_pool(txn), "is not through yet: %s. Usher keeps trying",
                              card->trouble));
    return post(txn, card, MAX(pause, news->pause));
}

const Card *card_back_off(Txn *txn, Card *card, CardCall step, const CardNews *news)
{
    rekey(txn, card, step);
    return card_repeat(txn, card, news);
}

const Card *card_end(Txn *txn, Card *card, CardState state)
{
    card->state = state;
    card->step = CALL_NONE;
    card->trouble = card->reader = card->url = card->success_url = card->cancel_url = NULL;
    delivery_finish(txn, card->row.id);
    return txn_put(txn, &card_table, card);
}

void card_tell(Txn *txn, const Card *card, const char *what)
{
    inbox_tell(txn, ID_NONE, "The card %s of %s %s. It belongs to %s, and at Stripe it is %s.",
               card->kind == CARD_REFUND ? "refund" : "payment",
               money_text(card->amount, card->currency).text, what,
               order_name_with_show(txn, card->order_id),
               card->intent ? card->intent : card->session);
}

static const Shape news_shape;

static const void *report(Txn *txn, const void *args)
{
    const CardNews *news = shape_copy(&news_shape, args, txn_pool(txn));
    const Card *old = txn_need(txn, &card_table, news->id);
    if (!old || !delivery_holds_claim(txn, news->id, news->claim))
        return old;
    Card *card = txn_edit(txn, &card_table, old);
    return card->kind == CARD_REFUND ? card_advance_refund(txn, card, news)
                                     : card_advance_payment(txn, card, news);
}

static const char *const finding_names[] = {"silence",  "barred", "doubt", "refused", "open",
                                            "approved", "done",   "ended", "absent",  NULL};

static const Field news_fields[] = {
    FIELD(CardNews, id, ID, .required = true, .names_row_of = &card_table),
    FIELD(CardNews, claim, ID, .required = true),
    FIELD(CardNews, step, ENUM, .names = card_step_names),
    FIELD(CardNews, found, ENUM, .names = finding_names),
    FIELD(CardNews, words, TEXT),
    FIELD(CardNews, intent, TEXT),
    FIELD(CardNews, session, TEXT),
    FIELD(CardNews, url, TEXT),
    FIELD(CardNews, cursor, TEXT),
    FIELD(CardNews, pause, INT),
};
static const Shape news_shape = SHAPE(CardNews, news_fields);

const MutationType card_report = {
    .action = {.name = "card.report", .args = &news_shape, .result = &shape_empty, .run = report}};

static const void *hasten(Txn *txn, const void *args)
{
    const Card *card = txn_need(txn, &card_table, ((const ById *)args)->id);
    if (card)
        delivery_hasten(txn, card->row.id);
    return card;
}

const MutationType card_hasten = {
    .action = {.name = "card.hasten", .args = &shape_by_id, .result = &shape_empty, .run = hasten}};
