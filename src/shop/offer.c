/* What anyone may know of a show that is on public sale. */
#include "room/room.h"
#include "shop/shop.h"
#include "site/outbox.h"
#include "site/site.h"
#include "tickets/hall.h"

static const Field billing_fields[] = {
    FIELD(Billing, title, TEXT),       FIELD(Billing, cinema_name, TEXT),
    FIELD(Billing, screen, TEXT),      FIELD(Billing, starts_at, TIME),
    FIELD(Billing, timezone, TEXT),    FIELD(Billing, cancelled, BOOL),
    FIELD(Billing, currency, TEXT),    FIELD(Billing, takes_cards, BOOL),
    FIELD(Billing, sends_texts, BOOL), FIELD(Billing, sends_mail, BOOL),
};
const Shape billing_shape = SHAPE(Billing, billing_fields);

Billing shop_billing(Txn *txn, const Show *show)
{
    const Site *site = site_get(txn);
    const Hall *hall = hall_current(txn, show->hall);
    unsigned channels = txn_public_url(txn) ? txn_channels(txn) : 0;
    return (Billing){
        .title = show->title,
        .cinema_name = site ? site->name : NULL,
        .screen = hall ? hall->name : NULL,
        .starts_at = show->starts_at,
        .timezone = site_zone(txn),
        .cancelled = show->cancelled_at != 0,
        .currency = site_currency(txn),
        .takes_cards = shop_takes_cards(txn),
        .sends_texts = channels & CHANNEL_SET(CHANNEL_SMS),
        .sends_mail = channels & CHANNEL_SET(CHANNEL_MAIL),
    };
}

typedef struct {
    Billing billing;
    Id id, hall;
    Time opens_at;
    int64_t ticket_limit, hold_seconds, standing;
    bool sold_out, priced_by_category;
    List prices;
} Offer;

static const Field price_fields[] = {FIELD(Charge, category, TEXT), FIELD(Charge, type, TEXT),
                                     FIELD(Charge, price, INT), FIELD(Charge, fee, INT)};
static const Shape price_shape = SHAPE(Charge, price_fields);

static const Field offer_fields[] = {
    FIELD(Offer, id, ID),
    FIELD(Offer, hall, ID),
    FIELD(Offer, standing, INT),
    FIELD(Offer, opens_at, TIME),
    FIELD(Offer, ticket_limit, INT),
    FIELD(Offer, hold_seconds, INT),
    FIELD(Offer, sold_out, BOOL),
    FIELD(Offer, priced_by_category, BOOL),
    FIELD(Offer, prices, LIST, .shape = &price_shape),
};
static const Shape offer_shape = SHAPE(Offer, offer_fields, .base = &billing_shape);

static const void *get(Txn *txn, const void *args)
{
    const Show *show = txn_need(txn, &show_table, ((const ById *)args)->id);
    const Room *room = show ? room_need(txn, show) : NULL;
    if (!room)
        return NULL;
    const Hall *hall = txn_get(txn, &hall_table, show->hall);
    Offer *offer = TXN_NEW(txn, Offer);
    *offer = (Offer){.billing = shop_billing(txn, show),
                     .id = show->row.id,
                     .hall = show->hall,
                     .standing = hall ? MAX(hall->standing, 0) : 0,
                     .opens_at = room->opens_at,
                     .ticket_limit = room->ticket_limit,
                     .hold_seconds = show->hold_seconds,
                     .sold_out = show->sold >= show->capacity,
                     .prices = price_menu(txn, show)};
    for (size_t i = 0; i < offer->prices.count; i++)
        offer->priced_by_category |= ((const Charge *)offer->prices.items[i])->category != NULL;
    return offer;
}

const Action shop_offer_query = {.name = "shop.offer",
                                 .method = "GET",
                                 .route = "/shows/{id}/offer",
                                 .roles = ROLE_SET(ROLE_ANYONE),
                                 .args = &shape_by_id,
                                 .result = &offer_shape,
                                 .server_only = true,
                                 .is_public = true,
                                 .run = get};
