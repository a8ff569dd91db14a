/* Set-up comes back only where the store has no such row. Changes to it are sent as mutations. */
#include "recovery/salvage.h"
#include "tickets/hall.h"
#include "tickets/price.h"
#include "tickets/production.h"

static bool are_below(Seats seats, int64_t count)
{
    for (size_t i = 0; i < seats.count; i++)
        if (seats.at[i] >= count)
            return false;
    return true;
}

static bool accept_hall(Txn *txn, void *row)
{
    Hall *hall = row;
    const Plan *plan = hall_plan(txn, hall->row.id);
    hall->replaced_by = ID_NONE;
    return plan && (int64_t)plan->seat_count == hall->seat_count && hall->standing >= 0 &&
           hall->standing <= PLAN_MAX_SEATS && are_below(hall->wheelchair, hall->seat_count) &&
           are_below(hall->companion, hall->seat_count) && are_below(hall->house, hall->seat_count);
}

static bool accept_prices(Txn *txn G_GNUC_UNUSED, void *row)
{
    PriceList *list = row;
    list->is_default = false;
    return list->fee >= 0 && list->tax_rate >= 0;
}

/* It comes back unsold and not cancelled: its orders follow, and so does a cancellation. */
static bool accept_show(Txn *txn, void *row)
{
    Show *show = row;
    const Hall *hall = txn_get(txn, &hall_table, show->hall);
    show->sold = 0;
    show->cancelled_at = show->deleted ? show->cancelled_at : 0;
    production_note_show(txn, show);
    return show->price >= 0 && show->price <= MONEY_MAX_PRICE && show->hold_seconds > 0 &&
           (id_is_none(show->price_list) || txn_get(txn, &price_list_table, show->price_list)) &&
           (id_is_none(show->hall) ? show->capacity > 0
                                   : hall && show->capacity == hall->seat_count + hall->standing);
}

bool salvage_set_up(Txn *txn, const Bundle *bundle)
{
    static const struct {
        const Table *table;
        bool (*accept)(Txn *txn, void *row);
    } kinds[] = {{&hall_plan_table, NULL},
                 {&hall_table, accept_hall},
                 {&price_list_table, accept_prices},
                 {&production_table, NULL},
                 {&show_table, accept_show}};
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        List rows = bundle_rows(bundle, kinds[k].table);
        for (size_t i = 0; i < rows.count; i++) {
            Row *row = (Row *)rows.items[i];
            if (txn_get(txn, kinds[k].table, row->id))
                continue;
            if (kinds[k].accept && !kinds[k].accept(txn, row))
                return salvage_refuse(txn, "The %s does not fit what the server has.",
                                      kinds[k].table->noun);
            txn_put(txn, kinds[k].table, row);
        }
    }
    return true;
}
