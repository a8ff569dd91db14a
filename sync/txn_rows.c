/* The row cache of a Txn. */
#include "sync/prefetch.h"

static gboolean same_row(const void *a, const void *b)
{
    const Cached *first = a, *second = b;
    return first->table == second->table && id_equal(first->id, second->id);
}

Txn *txn_new(Batch *batch, const char *site, Views *views)
{
    Txn *txn = g_new(Txn, 1);
    *txn = (Txn){
        .batch = batch,
        .site = pool_text(batch->pool, site),
        .views = views,
        .cache = g_hash_table_new(id_hash, same_row),
        .dirty = g_ptr_array_new(),
        .edited = g_ptr_array_new(),
        .changes = g_array_new(FALSE, FALSE, sizeof(Change)),
        .followers = g_array_new(FALSE, FALSE, sizeof(Follower)),
    };
    return txn;
}

void txn_free(Txn *txn)
{
    g_hash_table_unref(txn->cache);
    g_ptr_array_unref(txn->dirty);
    g_ptr_array_unref(txn->edited);
    g_clear_pointer(&txn->lists, g_hash_table_unref);
    g_array_unref(txn->changes);
    g_array_unref(txn->followers);
    g_free(txn);
}

static Cached *find(Txn *txn, const Table *table, Id id)
{
    return g_hash_table_lookup(txn->cache, &(Cached){.id = id, .table = table});
}

static Cached *find_or_add(Txn *txn, const Table *table, Id id)
{
    Cached *cached = find(txn, table, id);
    if (!cached) {
        cached = TXN_NEW(txn, Cached);
        *cached = (Cached){.id = id, .table = table};
        g_hash_table_add(txn->cache, cached);
    }
    return cached;
}

static const Row *copy_row(Txn *txn, const Table *table, const Row *row)
{
    Row *copy = shape_copy(table->shape, row, txn_pool(txn));
    copy->site =
        g_str_equal(row->site, txn->site) ? txn->site : pool_text(txn_pool(txn), row->site);
    copy->version = table->sketch_of ? ROW_SKETCH : row->version;
    return copy;
}

const Row *txn_keep(Txn *txn, const Table *table, const Row *row)
{
    if (table->sketch_of || !g_str_equal(row->site, txn->site))
        return copy_row(txn, table, row);
    Cached *cached = find_or_add(txn, table, row->id);
    if (!cached->row)
        cached->row = copy_row(txn, table, row);
    cached->stored = true;
    return cached->row;
}

static void keep_found(const Table *table, const void *row, void *txn)
{
    txn_keep(txn, table, row);
}

bool txn_keep_absent(Txn *txn, const Table *table, Id id)
{
    return !find(txn, table, id) && find_or_add(txn, table, id);
}

const void *txn_get(Txn *txn, const Table *table, Id id)
{
    Batch *batch = txn->batch;
    Cached *cached = find(txn, table, id);
    if (cached)
        return cached->row;
    prefetch_rows(txn, table);
    if (txn_keep_absent(txn, table, id) && !batch->error)
        batch->db->driver->get(batch->db, txn->site, table, id, keep_found, txn, &batch->error);
    return find(txn, table, id)->row;
}

static void write_row(Txn *txn, DbChange change, const Table *table, const Row *row)
{
    Batch *batch = txn->batch;
    txn->written = true;
    if (!batch->error)
        batch->db->driver->change(batch->db, change, table, row, &batch->error);
}

/* A driver may read every column, even of a row to delete. */
static const Row *blank_row(const Txn *txn, const Cached *cached)
{
    Row *row = pool_alloc(txn_pool(txn), 1, cached->table->shape->size);
    *row = (Row){.id = cached->id, .site = txn->site};
    return row;
}

static void flush_one(Txn *txn, const Table *only, DbChange wanted)
{
    guint waiting = 0;
    for (guint i = 0; i < txn->dirty->len; i++) {
        Cached *cached = txn->dirty->pdata[i];
        DbChange change = !cached->row ? DB_DELETE : cached->stored ? DB_UPDATE : DB_INSERT;
        if (change != wanted || (only && cached->table != only)) {
            txn->dirty->pdata[waiting++] = cached;
            continue;
        }
        if (cached->row || cached->stored)
            write_row(txn, change, cached->table,
                      cached->row ? cached->row : blank_row(txn, cached));
        cached->stored = cached->row != NULL;
        cached->dirty = false;
    }
    g_ptr_array_set_size(txn->dirty, (gint)waiting);
}

static void flush(Txn *const *txns, size_t count, const Table *only)
{
    static const DbChange order[] = {DB_DELETE, DB_UPDATE, DB_INSERT};
    for (size_t pass = 0; pass < G_N_ELEMENTS(order); pass++)
        for (size_t i = 0; i < count; i++)
            flush_one(txns[i], only, order[pass]);
    for (size_t i = 0; i < count; i++)
        if (only)
            g_ptr_array_remove_fast(txns[i]->edited, (void *)only);
        else
            g_ptr_array_set_size(txns[i]->edited, 0);
}

bool txn_has_edited(const Txn *txn, const Table *table)
{
    return g_ptr_array_find(txn->edited, table, NULL);
}

bool txn_has_changes(const Txn *txn)
{
    return txn->written || txn->dirty->len;
}

void txn_flush(Txn *const *txns, size_t count)
{
    flush(txns, count, NULL);
}

void txn_scan(Txn *txn, Scan scan, RowVisitor *visit, void *context)
{
    Batch *batch = txn->batch;
    if (txn_has_edited(txn, table_behind(scan.index)))
        flush(&txn, 1, table_behind(scan.index));
    if (!batch->error)
        batch->db->driver->scan(batch->db, txn->site, &scan, visit, context, &batch->error);
}

typedef struct {
    Txn *txn;
    GPtrArray *rows;
} Listing;

static void keep_listed(const Table *table, const void *row, void *context)
{
    Listing *listing = context;
    g_ptr_array_add(listing->rows, (void *)txn_keep(listing->txn, table, row));
}

List txn_list(Txn *txn, Scan scan)
{
    const GPtrArray *ahead = prefetch_list(txn, &scan);
    if (ahead)
        return (List){pool_copy(txn_pool(txn), ahead->pdata, ahead->len * sizeof(void *)),
                      ahead->len};
    Listing listing = {txn, g_ptr_array_new()};
    txn_scan(txn, scan, keep_listed, &listing);
    return shape_list(listing.rows, txn_pool(txn));
}

static void set_row(Txn *txn, Cached *cached, const Row *row)
{
    prefetch_forget(txn, cached->table);
    views_note(txn->views, cached->table, row ? row : cached->row, row != NULL);
    cached->row = row;
    if (!cached->dirty)
        g_ptr_array_add(txn->dirty, cached);
    if (!txn_has_edited(txn, cached->table))
        g_ptr_array_add(txn->edited, (void *)cached->table);
    cached->dirty = true;
}

static Row *stamp(const Txn *txn, Row *row)
{
    g_assert(row->version != ROW_SKETCH);
    row->site = txn->site;
    row->version = txn->head.row.version + 1;
    return row;
}

const void *txn_put(Txn *txn, const Table *table, void *row)
{
    Cached *cached = find_or_add(txn, table, ((Row *)row)->id);
    Change change = {cached, cached->row};
    g_array_append_val(txn->changes, change);
    set_row(txn, cached, stamp(txn, row));
    return row;
}

void txn_remove(Txn *txn, const Table *table, Id id)
{
    g_assert(!table->pulled_by);
    if (!txn_get(txn, table, id))
        return;
    Cached *cached = find(txn, table, id);
    Change change = {cached, cached->row};
    g_array_append_val(txn->changes, change);
    set_row(txn, cached, NULL);
}

void txn_take_back_step(Txn *txn)
{
    for (guint i = txn->changes->len; i > 0; i--) {
        const Change *change = &g_array_index(txn->changes, Change, i - 1);
        set_row(txn, change->cached, change->before);
    }
    g_array_set_size(txn->changes, 0);
}

void txn_overwrite(Txn *txn, const Table *table, Row *row)
{
    Cached *cached = find(txn, table, row->id);
    if (cached) {
        cached->row = row;
        cached->stored = true;
    }
    views_note(txn->views, table, row, true);
    write_row(txn, DB_REPLACE, table, stamp(txn, row));
}

bool txn_erase(Txn *txn, const Table *table, Id id)
{
    const Row *row = txn_get(txn, table, id);
    if (!row)
        return false;
    Cached *cached = find(txn, table, id);
    cached->row = NULL;
    cached->stored = false;
    views_note(txn->views, table, row, false);
    write_row(txn, DB_DELETE, table, row);
    return true;
}

static gboolean is_of_table(void *cached, void *value G_GNUC_UNUSED, void *table)
{
    return ((const Cached *)cached)->table == table;
}

void txn_erase_all(Txn *txn, const Table *table)
{
    Batch *batch = txn->batch;
    txn_flush(&txn, 1);
    g_hash_table_foreach_remove(txn->cache, is_of_table, (void *)table);
    if (table->pulled_by)
        views_drop_all(txn->views);
    txn->written = true;
    if (!batch->error)
        batch->db->driver->clear(batch->db, txn->site, table, &batch->error);
}
