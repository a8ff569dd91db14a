#include "check/rules.h"
#include "waitlist/rows.h"
#include "waitlist/settings.h"

#include <string.h>

static void judge_table(const Subject *subject, const void *row)
{
    const DiningTable *table = row;
    if (id_is_none(table->party)) {
        rules_expect(subject, table->state != DINING_OCCUPIED, "it is occupied by nobody");
        return;
    }
    const Party *party = txn_get(subject->txn, &party_table, table->party);
    if (!party ||
        !rules_expect(subject, !party->ended_at && !table->removed, "it or its party is gone"))
        return;
    rules_expect(subject, party->table_names && strstr(party->table_names, table->name),
                 "its party, %s, does not name it", id_text(table->party).text);
    bool sits = table->state == DINING_OCCUPIED && party->state == PARTY_SEATED;
    bool is_kept = table->state == DINING_FREE && party->state == PARTY_PAGED;
    rules_expect(subject, sits || is_kept, "it is %s, but its party is %s",
                 dining_state_names[table->state], party_state_names[party->state]);
}

typedef struct {
    const Party *party;
    bool found;
} Search;

static void seek_table(const Table *type G_GNUC_UNUSED, const void *table, void *context)
{
    Search *search = context;
    search->found |= id_equal(((const DiningTable *)table)->party, search->party->row.id);
}

static void seek_rival(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    Search *search = context;
    const Party *other = row;
    search->found |= party_is_queued(other) && other->rank == search->party->rank &&
                     !id_equal(other->row.id, search->party->row.id);
}

static void judge_party(const Subject *subject, const void *row)
{
    const Party *party = row;
    bool is_live = !party->ended_at, is_queued = party_is_queued(party);
    rules_expect(subject, party->state == PARTY_SEATED || is_queued == is_live,
                 "it is %s, but has %s", party_state_names[party->state],
                 is_live ? "not ended" : "ended");
    rules_expect(subject, is_queued || (!party->due_at && !party->wake_at),
                 "a timer runs for it, although it is off the list");
    rules_expect(subject, (!is_live && !party->phone) || settings_sweep_at(subject->txn),
                 "no nightly sweep will come for it");
    if (is_live && (party->table_names || party->state == PARTY_SEATED)) {
        Search search = {.party = party};
        rules_scan(subject, (Scan){.index = &all_dining_tables}, seek_table, &search);
        rules_expect(subject, search.found,
                     "it has lost its table, or shares it with another party");
    }
    if (is_live && is_queued) {
        Search search = {.party = party};
        Scan rank = {.index = &parties_live, .after.order = party->rank, .limit = 2};
        txn_scan(subject->txn, rank, seek_rival, &search);
        rules_expect(subject, !search.found, "another party has its place in the list");
    }
}

/* The key of parties starts with the id, so it cannot list a site's. */
const Rule floor_rules[] = {
    {&all_dining_tables, judge_table}, {&party_table.changes, judge_party}, {0}};
