#include "waitlist/claim.h"

#include "waitlist/paging.h"
#include "waitlist/seating.h"
#include "waitlist/step.h"

#include <inttypes.h>

static const Reason too_small = {409, "table_too_small", "The table is too small"};

static const Field table_args_fields[] = {
    FIELD(TableArgs, table, ID),
    FIELD(TableArgs, tables, LIST, .max = FLOOR_MAX_TABLES),
    FIELD(TableArgs, take, BOOL),
};
const Shape table_args_shape = SHAPE(TableArgs, table_args_fields);

bool claim_names_any(const TableArgs *at)
{
    return !id_is_none(at->table) || at->tables.count;
}

static bool add_table(Txn *txn, Id id, List *tables)
{
    const DiningTable *table = step_need_table(txn, id);
    for (size_t i = 0; i < tables->count; i++)
        if (tables->items[i] == table)
            return true;
    tables->items[tables->count++] = table;
    return table;
}

static bool read_tables(Txn *txn, const TableArgs *at, List *tables)
{
    *tables = (List){POOL_NEW(txn_pool(txn), const void *, at->tables.count + 1), 0};
    if (!id_is_none(at->table) && !add_table(txn, at->table, tables))
        return false;
    for (size_t i = 0; i < at->tables.count; i++) {
        Id id;
        if (!id_parse(at->tables.items[i], &id))
            return txn_refuse(txn, &reason_invalid, "\"tables\" must be a list of UUIDs.");
        if (!add_table(txn, id, tables))
            return false;
    }
    return true;
}

static bool may_have(const Party *party, const DiningTable *table, bool takes)
{
    if (id_equal(table->party, party->row.id))
        return true;
    if (table->state == DINING_OCCUPIED || table->state == DINING_BLOCKED)
        return false;
    return id_is_none(table->party) || takes;
}

bool claim_check(Txn *txn, const Party *party, const TableArgs *at, List *tables)
{
    if (!claim_names_any(at)) {
        *tables = floor_tables_of(txn, party->row.id);
        if (!tables->count)
            *tables = seating_suggestion(txn, party);
        return true;
    }
    if (!read_tables(txn, at, tables))
        return false;
    for (size_t i = 0; i < tables->count; i++)
        if (!may_have(party, tables->items[i], at->take))
            return step_refuse_table(txn, tables->items[i]);
    if (floor_capacity(*tables) < party->size && !at->take)
        return txn_refuse(
            txn, &too_small, "Table %s seats %" PRId64 ", and %s is a party of %" PRId64 ".",
            floor_names(txn, *tables), floor_capacity(*tables), party->name, party->size);
    return true;
}

bool claim_settle(Txn *txn, const Party *party, TableArgs *at)
{
    List tables;
    if (!claim_check(txn, party, at, &tables))
        return false;
    *at = (TableArgs){.tables = {POOL_NEW(txn_pool(txn), const void *, tables.count), tables.count},
                      .take = true};
    for (size_t i = 0; i < tables.count; i++)
        at->tables.items[i] =
            pool_text(txn_pool(txn), id_text(((const Row *)tables.items[i])->id).text);
    return true;
}

void claim_displace(Txn *txn, List tables, Id claimant)
{
    for (size_t i = 0; i < tables.count; i++) {
        Id kept_for = ((const DiningTable *)tables.items[i])->party;
        bool is_first = !id_equal(kept_for, claimant);
        for (size_t earlier = 0; earlier < i; earlier++)
            is_first &= !id_equal(((const DiningTable *)tables.items[earlier])->party, kept_for);
        if (is_first)
            paging_displace(txn, kept_for);
    }
}

const Party *claim_seat(Txn *txn, Party *party, List tables)
{
    step_turn_tables(txn, floor_tables_of(txn, party->row.id), DINING_FREE, ID_NONE);
    step_turn_tables(txn, tables, DINING_OCCUPIED, party->row.id);
    party->table_names = floor_names(txn, tables);
    txn_put(txn, &party_table, party);
    claim_displace(txn, tables, party->row.id);
    return party;
}
