#include "sync/store.h"

#include "sync/history.h"
#include "sync/prefetch.h"
#include "sync/skim.h"
#include "sync/timekeeper.h"

#include <sodium.h>

static const Time sweep_interval = MINUTES(10), log_interval = MINUTES(1);

struct Store {
    Batch batch; /* first, so that a Txn leads to its Store */
    bool keeps_history;
    GHashTable *views;     /* by site */
    GHashTable *histories; /* the sites for which this process has started one */
    GHashTable *skims;     /* by index */
    int64_t connections;
    Time swept_at;

    Time logged_at;
    int64_t unlogged; /* failures since then */
    bool is_ailing;   /* as far as the log tells */
};

static const Field head_fields[] = {ROW_ID, FIELD(Head, history, ID), FIELD(Head, generation, INT),
                                    FIELD(Head, paused, BOOL), FIELD(Head, paused_at, TIME)};
static const Shape head_shape = SHAPE(Head, head_fields);
const Table head_table = {.name = "heads", .shape = &head_shape};

World store_real_world(Key key)
{
    return (World){
        .clock = clock_now, .random = randombytes_buf, .key = key, .follows_store = true};
}

Store *store_new(Db *db, World world)
{
    if (!db)
        return NULL;
    Store *store = g_new(Store, 1);
    *store = (Store){
        .batch = {.db = db,
                  .world = world,
                  .signer = secret_signer(&world.key),
                  .pool = pool_new(),
                  .txns = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                (GDestroyNotify)txn_free),
                  .expected =
                      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                  .listed = g_hash_table_new(NULL, NULL)},
        .views = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)views_free),
        .histories = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .skims = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .swept_at = world.clock(),
    };
    return store;
}

void store_keep_history(Store *store)
{
    store->keeps_history = true;
}

void store_free(Store *store)
{
    g_hash_table_unref(store->batch.txns);
    g_hash_table_unref(store->batch.expected);
    g_hash_table_unref(store->batch.listed);
    g_hash_table_unref(store->views);
    g_hash_table_unref(store->histories);
    g_hash_table_unref(store->skims);
    pool_free(store->batch.pool);
    store->batch.db->driver->close(store->batch.db);
    g_free(store);
}

Time store_clock(const Store *store)
{
    const Batch *batch = &store->batch;
    return batch->world.clock() + (batch->world.follows_store ? batch->db->skew : 0);
}

Timekeeper *store_keeper(const Store *store)
{
    return store->batch.world.keeper;
}

Time store_now(const Store *store)
{
    const Timekeeper *keeper = store_keeper(store);
    return keeper ? timekeeper_time(keeper, store_clock(store)) : store_clock(store);
}

Id store_new_id(const Store *store)
{
    return id_new(store->batch.world.random, store_now(store));
}

static gboolean sweep(void *site G_GNUC_UNUSED, void *views, void *context G_GNUC_UNUSED)
{
    return views_sweep(views);
}

void store_begin(Store *store, DbAccess access)
{
    if (ABS(store_now(store) - store->swept_at) > sweep_interval) {
        g_hash_table_foreach_remove(store->views, sweep, NULL);
        store->swept_at = store_now(store);
    }
    store->batch.db->driver->begin(store->batch.db, access, &store->batch.error);
    if (store->connections != store->batch.db->connections) {
        store->connections = store->batch.db->connections;
        g_hash_table_remove_all(store->histories);
        g_hash_table_remove_all(store->views);
    }
}

static Txn *add_txn(Store *store, const char *site)
{
    Views *views = g_hash_table_lookup(store->views, site);
    if (!views) {
        views = views_new();
        g_hash_table_insert(store->views, g_strdup(site), views);
    }
    Txn *txn = txn_new(&store->batch, site, views);
    g_hash_table_insert(store->batch.txns, (void *)txn->site, txn);
    txn_start_step(txn, ACTOR_OWNER, ID_NONE, store_now(store));
    prefetch_expect(txn, &head_table, ID_NONE);
    return txn;
}

static Txn *read_head(Txn *txn)
{
    const Head *head = txn_get(txn, &head_table, ID_NONE);
    if (head)
        txn->head = *head;
    views_catch_up(txn->views, txn, &txn->head);
    return txn;
}

void store_lock(Store *store, GHashTable *sites, const char *first)
{
    Batch *batch = &store->batch;
    if (!batch->db->driver->lock || batch->error) {
        g_hash_table_remove_all(sites);
        return;
    }
    guint count;
    const char **names = pool_adopt(batch->pool, g_hash_table_get_keys_as_array(sites, &count));
    for (guint i = 0; i < count; i++)
        if (g_str_equal(names[i], first))
            names[i] = names[0];
    names[0] = first;
    bool *locked = POOL_NEW(batch->pool, bool, count);
    batch->db->driver->lock(batch->db, names, count, locked, &batch->error);
    g_autoptr(GPtrArray) txns = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        if ((locked[i] || batch->error) && g_hash_table_remove(sites, names[i]))
            g_ptr_array_add(txns, add_txn(store, names[i]));
    for (guint i = 0; i < txns->len; i++)
        read_head(txns->pdata[i]);
}

Txn *store_txn(Store *store, const char *site)
{
    Txn *txn = g_hash_table_lookup(store->batch.txns, site);
    return txn ? txn : read_head(add_txn(store, site));
}

void store_expect_sites(Store *store, List rows)
{
    g_autoptr(GPtrArray) txns = g_ptr_array_new();
    for (size_t i = 0; i < rows.count; i++) {
        const char *site = ((const Row *)rows.items[i])->site;
        if (!g_hash_table_contains(store->batch.txns, site))
            g_ptr_array_add(txns, add_txn(store, site));
    }
    for (guint i = 0; i < txns->len; i++)
        read_head(txns->pdata[i]);
}

Skim *store_skim(Store *store, const Index *index)
{
    if (!g_hash_table_contains(store->skims, index))
        g_hash_table_insert(store->skims, (void *)index, g_new0(Skim, 1));
    return g_hash_table_lookup(store->skims, index);
}

Store *store_behind(const Txn *txn)
{
    return (Store *)txn->batch;
}

Txn *txn_visit(Txn *txn, const char *site)
{
    Txn *visited = store_txn(store_behind(txn), site);
    txn_start_step(visited, txn->actor, ID_NONE, txn->now);
    return visited;
}

static void write_sites(Store *store)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    GHashTableIter txns;
    g_hash_table_iter_init(&txns, store->batch.txns);
    for (void *site, *value; g_hash_table_iter_next(&txns, &site, &value);) {
        Txn *txn = value;
        if (!txn_has_changes(txn))
            continue;
        if (store->keeps_history && !g_hash_table_contains(store->histories, site))
            history_start(txn, store_new_id(store));
        txn->head =
            *(const Head *)txn_put(txn, &head_table, txn_edit(txn, &head_table, &txn->head));
        g_ptr_array_add(changed, txn);
    }
    txn_flush((Txn *const *)changed->pdata, changed->len);
}

static bool finish(Store *store, bool committed, GError **error)
{
    bool failed = store->batch.error;
    GHashTableIter txns;
    g_hash_table_iter_init(&txns, store->batch.txns);
    for (void *site, *value; g_hash_table_iter_next(&txns, &site, &value);) {
        Txn *txn = value;
        if (committed && txn->written && !g_hash_table_contains(store->histories, site))
            g_hash_table_add(store->histories, g_strdup(site));
        if (committed && txn->written && store->is_ailing) {
            g_message("the store takes writes again");
            store->is_ailing = false;
        }
        views_end_batch(txn->views);
        if (failed || (txn_has_changes(txn) && !committed) || views_are_empty(txn->views))
            g_hash_table_remove(store->views, site);
        else
            views_mark_level(txn->views, &txn->head);
    }
    g_hash_table_remove_all(store->batch.txns);
    g_hash_table_remove_all(store->batch.expected);
    g_hash_table_remove_all(store->batch.listed);
    pool_clear(store->batch.pool);
    if (failed)
        g_propagate_error(error, g_steal_pointer(&store->batch.error));
    return !failed;
}

bool store_commit(Store *store, GError **error)
{
    Batch *batch = &store->batch;
    write_sites(store);
    if (batch->error)
        return store_end(store, error);
    return finish(store, batch->db->driver->commit(batch->db, &batch->error), error);
}

bool store_end(Store *store, GError **error)
{
    store->batch.db->driver->rollback(store->batch.db);
    return finish(store, false, error);
}

void store_shrink(Store *store)
{
    if (store->batch.db->driver->shrink)
        store->batch.db->driver->shrink(store->batch.db);
}

void store_log_failure(Store *store, const char *what, const GError *error)
{
    if (ABS(store_now(store) - store->logged_at) < log_interval) {
        store->unlogged++;
        return;
    }
    if (store->unlogged)
        g_message("%s failed, as had %" G_GINT64_FORMAT " more since the last such line: %s", what,
                  store->unlogged, error->message);
    else
        g_message("%s failed: %s", what, error->message);
    store->logged_at = store_now(store);
    store->unlogged = 0;
    store->is_ailing = true;
}
