#include "ui/stand/roll.h"

#include "waitlist/rows.h"

typedef struct {
    Party party;
    Pool *pool;
} Entry;

static void free_entry(void *entry)
{
    pool_free(((Entry *)entry)->pool);
}

static void note(void *roll, const Table *table, const void *row, bool present)
{
    g_hash_table_remove(roll, row);
    if (!present || ((const Party *)row)->ended_at)
        return;
    Pool *pool = pool_new();
    Entry entry = {*(Party *)shape_copy(table->shape, row, pool), pool};
    entry.party.row.version = ((const Row *)row)->version;
    g_hash_table_add(roll, pool_copy(pool, &entry, sizeof entry));
}

static void note_live(const Table *table, const void *row, void *roll)
{
    note(roll, table, row, true);
}

static void *build(Txn *txn, Id key G_GNUC_UNUSED)
{
    GHashTable *roll = g_hash_table_new_full(id_hash, id_equal_at, free_entry, NULL);
    txn_scan(txn, (Scan){.index = &parties_live}, note_live, roll);
    return roll;
}

static Id key_of(const Table *table G_GNUC_UNUSED, const void *row G_GNUC_UNUSED)
{
    return ID_NONE;
}

static const ViewType roll_view = {
    .build = build,
    .free = (GDestroyNotify)g_hash_table_unref,
    .tables = (const Table *const[]){&party_table, NULL},
    .key_of = key_of,
    .note = note,
};

static int by_rank(const void *a, const void *b)
{
    const Party *one = *(const void *const *)a, *other = *(const void *const *)b;
    return table_compare((Place){one->rank, one->row.id}, (Place){other->rank, other->row.id});
}

List roll_parties(Txn *txn)
{
    guint count;
    GHashTable *roll = (GHashTable *)txn_view(txn, &roll_view, ID_NONE);
    const void **parties = pool_adopt(txn_pool(txn), g_hash_table_get_keys_as_array(roll, &count));
    qsort(parties, count, sizeof *parties, by_rank);
    return (List){parties, count};
}
