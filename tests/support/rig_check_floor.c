#include "tests/support/rig_check_floor.h"

#include "waitlist/rows.h"
#include "waitlist/settings.h"

#include <string.h>

static const char *check_table(Txn *txn, const DiningTable *table)
{
    if (id_is_none(table->party))
        return table->state == DINING_OCCUPIED ? "a table is occupied by nobody" : NULL;
    const Party *party = txn_get(txn, &party_table, table->party);
    if (!party || party->ended_at || table->removed)
        return "a table or its party is gone";
    if (!party->table_names || !strstr(party->table_names, table->name))
        return "a party does not name its table";
    bool sits = table->state == DINING_OCCUPIED && party->state == PARTY_SEATED;
    bool is_kept = table->state == DINING_FREE && party->state == PARTY_PAGED;
    return sits || is_kept ? NULL : "a table's state differs from its party's";
}

static const char *check_party(Txn *txn, const Party *party, List tables)
{
    bool is_live = !party->ended_at, has_table = false;
    for (size_t i = 0; i < tables.count; i++)
        has_table |= id_equal(((const DiningTable *)tables.items[i])->party, party->row.id);
    if (party->state != PARTY_SEATED && party_is_queued(party) != is_live)
        return "a party's state differs from whether it has ended";
    if (is_live && !has_table && (party->table_names || party->state == PARTY_SEATED))
        return "a party has lost its table";
    if (!party_is_queued(party) && (party->due_at || party->wake_at))
        return "a timer runs for a party that is off the list";
    if ((is_live || party->phone) && !settings_sweep_at(txn))
        return "no sweep will come for a party";
    return NULL;
}

static const char *check_ranks(Txn *txn)
{
    List live = txn_list(txn, (Scan){.index = &parties_live});
    const Party *ahead = NULL;
    for (size_t i = 0; i < live.count; i++) {
        const Party *party = live.items[i];
        if (!party_is_queued(party))
            continue;
        if (ahead && ahead->rank == party->rank)
            return "two parties have one rank";
        ahead = party;
    }
    return NULL;
}

const char *rig_check_floor(Txn *txn)
{
    List tables = txn_list(txn, (Scan){.index = &dining_table.changes});
    List parties = txn_list(txn, (Scan){.index = &party_table.changes});
    const char *wrong = check_ranks(txn);
    for (size_t i = 0; i < tables.count && !wrong; i++)
        wrong = check_table(txn, tables.items[i]);
    for (size_t i = 0; i < parties.count && !wrong; i++)
        wrong = check_party(txn, parties.items[i], tables);
    return wrong;
}
