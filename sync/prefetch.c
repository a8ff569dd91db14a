#include "sync/prefetch.h"

static bool reads_ahead(const Batch *batch)
{
    return batch->db->driver->get_many && !batch->error;
}

void prefetch_expect(Txn *txn, const Table *table, Id id)
{
    Batch *batch = txn->batch;
    if (!reads_ahead(batch))
        return;
    GArray *keys = g_hash_table_lookup(batch->expected, table);
    if (!keys) {
        keys = g_array_new(FALSE, FALSE, sizeof(Row));
        g_hash_table_insert(batch->expected, (void *)table, keys);
    }
    g_array_append_vals(keys, &(Row){.id = id, .site = txn->site}, 1);
}

static Txn *txn_of(const Batch *batch, const void *row)
{
    return g_hash_table_lookup(batch->txns, ((const Row *)row)->site);
}

static void keep_row(const Table *table, const void *row, void *batch)
{
    txn_keep(txn_of(batch, row), table, row);
}

static void expect_only_row(void *site, void *txn, void *table)
{
    prefetch_expect(txn, table, ((const Table *)table)->only_id(site));
}

void prefetch_rows(Txn *txn, const Table *table)
{
    Batch *batch = txn->batch;
    if (!reads_ahead(batch))
        return;
    if (table->only_id)
        g_hash_table_foreach(batch->txns, expect_only_row, (void *)table);
    GArray *keys = g_hash_table_lookup(batch->expected, table);
    guint unknown = 0;
    for (guint i = 0; keys && i < keys->len; i++) {
        Row key = g_array_index(keys, Row, i);
        if (txn_keep_absent(txn_of(batch, &key), table, key.id))
            g_array_index(keys, Row, unknown++) = key;
    }
    if (unknown)
        batch->db->driver->get_many(batch->db, table, (const Row *)keys->data, unknown, keep_row,
                                    batch, &batch->error);
    g_hash_table_remove(batch->expected, table);
}

typedef struct {
    const Batch *batch;
    const Index *index;
} Listing;

static void keep_listed(const Table *table, const void *row, void *context)
{
    const Listing *listing = context;
    Txn *txn = txn_of(listing->batch, row);
    g_ptr_array_add(g_hash_table_lookup(txn->lists, listing->index),
                    (void *)txn_keep(txn, table, row));
}

/* A site with edits that the store has not seen is left out. */
static void list_for_all(Batch *batch, const Index *index)
{
    g_autoptr(GPtrArray) sites = g_ptr_array_new();
    GHashTableIter txns;
    g_hash_table_iter_init(&txns, batch->txns);
    for (void *site, *value; g_hash_table_iter_next(&txns, &site, &value);) {
        Txn *txn = value;
        if (txn_has_edited(txn, table_behind(index)))
            continue;
        if (!txn->lists)
            txn->lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
        g_hash_table_insert(txn->lists, (void *)index, g_ptr_array_new());
        g_ptr_array_add(sites, site);
    }
    batch->db->driver->scan_sites(batch->db, index, (const char *const *)sites->pdata, sites->len,
                                  keep_listed, &(Listing){batch, index}, &batch->error);
}

const GPtrArray *prefetch_list(Txn *txn, const Scan *scan)
{
    Batch *batch = txn->batch;
    const Index *index = scan->index;
    if (!reads_ahead(batch) || index->all_sites || index->match || scan->until || scan->limit ||
        table_compare(scan->after, (Place){0}))
        return NULL;
    if (g_hash_table_size(batch->txns) > 1 && g_hash_table_add(batch->listed, (void *)index))
        list_for_all(batch, index);
    return txn->lists ? g_hash_table_lookup(txn->lists, index) : NULL;
}

static gboolean is_of_table(void *index, void *rows G_GNUC_UNUSED, void *table)
{
    return table_behind(index) == table;
}

void prefetch_forget(Txn *txn, const Table *table)
{
    if (txn->lists)
        g_hash_table_foreach_remove(txn->lists, is_of_table, (void *)table);
}
