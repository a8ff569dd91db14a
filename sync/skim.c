#include "sync/skim.h"

#include "sync/txn.h"

enum { PAGE_ROWS = 500 };

static bool is_paused(Store *store, const void *row)
{
    return store_txn(store, ((const Row *)row)->site)->head.paused;
}

static void look_back(Store *store, Skim *skim, const Index *index)
{
    Scan scan = {
        .index = index, .after = skim->behind, .until = skim->ahead.order, .limit = PAGE_ROWS};
    List rows = txn_list(store_txn(store, ""), scan);
    store_expect_sites(store, rows);
    for (size_t i = 0; i < rows.count; i++) {
        if (!is_paused(store, rows.items[i])) {
            *skim = (Skim){.ahead = skim->behind};
            return;
        }
        skim->behind = table_place(index, rows.items[i]);
    }
    if (!rows.count && !skim->behind.order)
        skim->ahead = (Place){0};
    if (rows.count < PAGE_ROWS)
        skim->behind = (Place){0};
}

static Time first_after(Txn *txn, const Index *index, Place after)
{
    List next = txn_list(txn, (Scan){.index = index, .after = after, .limit = 1});
    return next.count ? table_place(index, next.items[0]).order : TIME_MAX;
}

List skim_due(Store *store, const Index *index, size_t limit, Time *next)
{
    Txn *txn = store_txn(store, "");
    Skim *skim = store_skim(store, index);
    if (skim->ahead.order)
        look_back(store, skim, index);
    *next = first_after(txn, index, skim->ahead);
    if (*next > txn->now)
        return (List){0};
    size_t page = skim->ahead.order ? MAX(limit, PAGE_ROWS) : limit, kept = 0;
    List rows = txn_list(
        txn, (Scan){.index = index, .after = skim->ahead, .until = txn->now, .limit = page});
    store_expect_sites(store, rows);
    for (size_t i = 0; i < rows.count && kept < limit; i++) {
        if (!is_paused(store, rows.items[i]))
            rows.items[kept++] = rows.items[i];
        else if (!kept)
            skim->ahead = table_place(index, rows.items[i]);
    }
    *next = rows.count == page || kept == limit
                ? txn->now
                : first_after(txn, index, table_place_after(txn->now));
    return (List){rows.items, kept};
}
