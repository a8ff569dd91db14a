/* Who should get the tables that are free now. */
#include "waitlist/seating.h"

#include <float.h>

/* 0 for a table that can be offered. The others are expected in the order in which they turned. */
static float turn_of(const DiningTable *table, Time now)
{
    if (table->state == DINING_FREE)
        return id_is_none(table->party) ? 0 : FLT_MAX;
    Time age = CLAMP(now - table->since, 0, DAYS(1));
    return table->state == DINING_CLEANING ? 1 : (float)(DAYS(2) - age) / 1000;
}

List seating_offers(Txn *txn)
{
    const Floor *floor = floor_get(txn);
    Pool *pool = txn_pool(txn);
    float *free_at = POOL_NEW(pool, float, floor->tables->len);
    guint *picked = POOL_NEW(pool, guint, floor->tables->len), open = 0;
    for (guint i = 0; i < floor->tables->len; i++)
        open += (free_at[i] = turn_of(FLOOR_TABLE(floor, i), txn_now(txn))) == 0;
    Seating *seating = open ? seating_new(floor, pool) : NULL;
    List offers = {POOL_NEW(pool, const void *, open), 0};
    for (guint i = 0; open && i < floor->queue->len; i++) {
        const Party *party = FLOOR_PARTY(floor, i);
        if (party->table_names)
            continue;
        const Choice *choice = seating_choice(seating, party->size, party->wish);
        guint count =
            choice->count ? seating_pick(seating, choice, party->size, free_at, picked) : 0;
        if (!count || free_at[picked[0]] != 0)
            continue;
        Offer offer = {.party = floor_whole(txn, party),
                       .tables.items = POOL_NEW(pool, const void *, count)};
        for (guint at = 0; at < count; at++) {
            if (free_at[picked[at]] == 0)
                offer.tables.items[offer.tables.count++] = FLOOR_TABLE(floor, picked[at]);
            free_at[picked[at]] = FLT_MAX;
        }
        offer.ready = offer.tables.count == count;
        open -= (guint)offer.tables.count;
        offers.items[offers.count++] = pool_copy(pool, &offer, sizeof offer);
    }
    return offers;
}

List seating_suggestion(Txn *txn, const Party *party)
{
    List offers = seating_offers(txn);
    for (size_t i = 0; i < offers.count; i++) {
        const Offer *offer = offers.items[i];
        if (offer->ready && id_equal(offer->party->row.id, party->row.id))
            return offer->tables;
    }
    return (List){0};
}
