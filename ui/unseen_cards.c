#include "ui/unseen_cards.h"

static List listed(App *app)
{
    return txn_list(app->txn, (Scan){.index = &cards_unseen, .key = txn_actor(app->txn)->id});
}

const Card *unseen_cards_first(App *app)
{
    List cards = listed(app);
    const Card *card = cards.count ? cards.items[0] : NULL;
    return card && !id_equal(card->row.id, app->card_shown) ? card : NULL;
}

const Card *unseen_cards_of(App *app, Id order)
{
    List cards = listed(app);
    const Card *latest = NULL;
    for (size_t i = 0; i < cards.count; i++) {
        const Card *card = cards.items[i];
        if (id_equal(card->order_id, order) && !id_equal(card->row.id, app->card_shown) &&
            (!latest || card->at >= latest->at))
            latest = card;
    }
    return latest;
}

void unseen_cards_see(App *app, const Card *card)
{
    app->card_shown = card->row.id;
    app_request(app, &card_see, &(ById){card->row.id});
}
