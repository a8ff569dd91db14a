/* Card payments whose rows a restore has put back or lost. */
#include "cards/step.h"
#include "cards/stray.h"
#include "site/outbox.h"
#include "site/site.h"

static void note_if_open(const Table *table G_GNUC_UNUSED, const void *row, void *ids)
{
    if (card_is_open(row))
        g_array_append_vals(ids, &((const Row *)row)->id, 1);
}

void card_stop_all(Txn *txn)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(Id));
    txn_scan(txn, (Scan){.index = &card_table.changes}, note_if_open, ids);
    for (guint i = 0; i < ids->len; i++) {
        const Card *old = txn_need(txn, &card_table, g_array_index(ids, Id, i));
        if (!old)
            return;
        Card *card = txn_edit(txn, &card_table, old);
        card->state = CARD_CANCELLING;
        card->reason = "The server was restored";
        card->url = NULL;
        txn_put(txn, &card_table, card);
        if (card->step == CALL_PRESENT)
            card_go(txn, txn_edit(txn, &card_table, card), CALL_WATCH, 0);
    }
}

/* The row that the backup has of it, which may not know its intent yet; or NULL. */
static const Card *row_of(Txn *txn, const Payment *payment)
{
    const Card *found = NULL;
    List cards = txn_list(txn, (Scan){.index = &cards_of_order, .key = payment->order_id});
    for (size_t i = 0; i < cards.count; i++) {
        const Card *card = cards.items[i];
        if (card->kind != CARD_REFUND && !g_strcmp0(card->intent, payment->share.reference))
            return card;
        found = !card->intent && card->step ? card : found;
    }
    return found;
}

void card_adopt(Txn *txn, const Payment *payment)
{
    const Card *old = row_of(txn, payment);
    Card fresh = {.row.id = id_of_text(payment->row.id, "card"),
                  .kind = id_is_none(payment->terminal) ? CARD_CHECKOUT : CARD_READER,
                  .order_id = payment->order_id,
                  .currency = site_currency(txn),
                  .at = payment->at,
                  .terminal = payment->terminal};
    Card *card = txn_edit(txn, &card_table, old ? old : &fresh);
    card->amount = payment->share.amount;
    card->intent = payment->share.reference;
    if (card->state == CARD_CANCELLED)
        card_tell(txn, card, "was given back after the restore, but its tickets are valid");
    card->state = CARD_APPROVED;
    card->sold_at = payment->at;
    card->reason = card->reader = card->url = NULL;
    card->on_reader = card->unseen = false;
    if (txn_channels(txn) & CHANNEL_SET(CHANNEL_CARDS))
        card_go(txn, card, CALL_LOOK, 0);
}
