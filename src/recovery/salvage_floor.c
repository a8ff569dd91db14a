/* Of two copies of a party or a table, the later stands. Then they are made to agree. */
#include "recovery/salvage.h"
#include "site/inbox.h"
#include "waitlist/night.h"
#include "waitlist/paging.h"
#include "waitlist/step.h"

static bool is_later(const Party *lost, const Party *old)
{
    return lost->stepped_at != old->stepped_at ? lost->stepped_at > old->stepped_at
           : lost->step != old->step           ? lost->step > old->step
                                               : lost->pages > old->pages;
}

static bool claims(Txn *txn, Id id, const DiningTable *table)
{
    const Party *party = id_is_none(id) ? NULL : txn_get(txn, &party_table, id);
    if (!party || party->ended_at || !party->table_names)
        return false;
    g_auto(GStrv) names = g_strsplit(party->table_names, "+", 0);
    return g_str_equal(party->table_names, table->name) ||
           g_strv_contains((const char *const *)names, table->name);
}

static void take_table(Txn *txn, DiningTable *lost)
{
    const DiningTable *old = txn_get(txn, &dining_table, lost->row.id);
    bool wins = !old || (!claims(txn, old->party, old) &&
                         (lost->since > old->since || claims(txn, lost->party, lost)));
    if (wins)
        txn_put(txn, &dining_table, lost);
}

static void mend_tables(Txn *txn)
{
    List tables = txn_list(txn, (Scan){.index = &all_dining_tables});
    for (size_t i = 0; i < tables.count; i++) {
        DiningTable *table = txn_edit(txn, &dining_table, tables.items[i]);
        if (id_is_none(table->party))
            continue;
        const Party *party = txn_get(txn, &party_table, table->party);
        bool is_claimed = claims(txn, table->party, table);
        table->state = is_claimed && party->state == PARTY_SEATED ? DINING_OCCUPIED : DINING_FREE;
        table->party = is_claimed ? table->party : ID_NONE;
        txn_put(txn, &dining_table, table);
    }
}

static void mend_parties(Txn *txn)
{
    List live = floor_live_parties(txn);
    int64_t last_rank = INT64_MIN;
    for (size_t i = 0; i < live.count; i++) {
        const Party *old = live.items[i];
        List tables = floor_tables_of(txn, old->row.id);
        bool lost_table = old->table_names && !tables.count;
        Party *party = lost_table ? step_restore(txn, old) : txn_edit(txn, &party_table, old);
        if (lost_table)
            inbox_tell(
                txn, txn_actor(txn)->id,
                "%s had table %s, which another party has since the restore, and is waiting.",
                old->name, old->table_names);
        party->table_names = floor_names(txn, tables);
        if (party_is_queued(party))
            last_rank = party->rank = MAX(party->rank, last_rank + 1);
        night_watch(txn, txn_put(txn, &party_table, party));
    }
}

bool salvage_floor(Txn *txn, const Bundle *bundle)
{
    List parties = bundle_rows(bundle, &party_table), tables = bundle_rows(bundle, &dining_table);
    if (!parties.count && !tables.count)
        return true;
    for (size_t i = 0; i < parties.count; i++) {
        Party *lost = (Party *)parties.items[i];
        const Party *old = txn_get(txn, &party_table, lost->row.id);
        if (!lost->name || lost->size < 1 || lost->size > PARTY_MAX_SIZE || lost->rank == INT_NONE)
            return salvage_refuse(txn, "A party is not whole.");
        lost->message = ID_NONE;
        lost->due_at = lost->wake_at = 0;
        if (!old || is_later(lost, old))
            txn_put(txn, &party_table, lost);
    }
    for (size_t i = 0; i < tables.count; i++) {
        DiningTable *lost = (DiningTable *)tables.items[i];
        if (lost->capacity < 1 || lost->capacity > PARTY_MAX_SIZE || !lost->state)
            return salvage_refuse(txn, "A table is not whole.");
        take_table(txn, lost);
    }
    mend_tables(txn);
    mend_parties(txn);
    paging_offer_later(txn);
    return true;
}
