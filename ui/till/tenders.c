#include "ui/till/tenders.h"

#include "ui/till/dialog_card.h"

/* A reader pays for a hold, and a slip's places are in none. */
static bool offers_reader(App *app)
{
    return !app->basket->slip && card_dialog_is_offered(app);
}

static const TenderKind kinds[] = {
    {.key = 'c', .name = "Cash", .tender = TENDER_CASH, .gives_change = true},
    {.key = 'm',
     .name = "Card machine",
     .tender = TENDER_CARD,
     .has_slip = true,
     .advice = "Go on once the machine approves."},
    {.key = 'r',
     .name = "Reader",
     .tender = TENDER_STRIPE,
     .advice = "Enter sends it to the reader.",
     .is_offered = offers_reader,
     .hand_over = card_dialog_open},
};

List tenders_offered(App *app)
{
    List offered = {POOL_NEW(txn_pool(app->txn), const void *, G_N_ELEMENTS(kinds)), 0};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (!kinds[i].is_offered || kinds[i].is_offered(app))
            offered.items[offered.count++] = &kinds[i];
    return offered;
}

const TenderKind *tenders_find(App *app, gunichar key)
{
    List offered = tenders_offered(app);
    for (size_t i = 0; i < offered.count; i++)
        if (((const TenderKind *)offered.items[i])->key == g_unichar_tolower(key))
            return offered.items[i];
    return NULL;
}
