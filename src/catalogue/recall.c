#include "catalogue/recall.h"

#include "site/terminal.h"
#include "tickets/show.h"

/* Time for the manager to try again. */
static const Time stock_pause = MINUTES(15);

static const Reason reason_stock_out = {409, "stock_out", "A till still has seats to sell"};

const void *recall_refuse(Txn *txn, Id show, Id terminal)
{
    return txn_refuse(txn, &reason_stock_out,
                      "%s has seats for %s that it may be selling offline. "
                      "They have been asked back: try again in a moment.",
                      terminal_name(txn, terminal), show_name(txn, show));
}

static const void *recall(Txn *txn, const void *args)
{
    const Show *old = txn_need(txn, &show_table, ((const ById *)args)->id);
    if (!old)
        return NULL;
    List allotments = txn_list(txn, (Scan){.index = &allotments_of_show, .key = old->row.id});
    for (size_t i = 0; i < allotments.count; i++) {
        Allotment *allotment = txn_edit(txn, &allotment_table, allotments.items[i]);
        if (allotment->state != ALLOTMENT_OPEN || allotment->recalled)
            continue;
        allotment->recalled = true;
        txn_put(txn, &allotment_table, allotment);
    }
    Show *show = txn_edit(txn, &show_table, old);
    show->unstocked_until = txn_now(txn) + stock_pause;
    return txn_put(txn, &show_table, show);
}

const MutationType recall_stock = {
    .action = {.name = "show.recall", .args = &shape_by_id, .result = &show_shape, .run = recall},
};

const void *recall_all(Txn *txn, House house)
{
    const Claim *first = house.map->allotments.head->data;
    txn_then(txn, &recall_stock, &(ById){house.show->row.id});
    return recall_refuse(txn, house.show->row.id, first->terminal);
}
