#include "sync/rescue.h"

#include "model/json.h"
#include "sync/registry.h"
#include "tickets/allotment.h"
#include "tickets/damage.h"

#include <string.h>

struct Rescue {
    Pool *pool;
    const char *site;
    int64_t witnessed;
    GHashTable *seen; /* ids */
    GPtrArray *entries;
    bool is_whole, met_garbage;
};

Rescue *rescue_new(const char *site, int64_t witnessed)
{
    Rescue rescue = {pool_new(), site, witnessed, g_hash_table_new(id_hash, id_equal_at),
                     .entries = g_ptr_array_new()};
    return g_memdup2(&rescue, sizeof rescue);
}

void rescue_free(Rescue *rescue)
{
    g_hash_table_unref(rescue->seen);
    g_ptr_array_unref(rescue->entries);
    pool_free(rescue->pool);
    g_free(rescue);
}

static void keep(const Table *table, const void *row, void *context)
{
    Rescue *rescue = context;
    const Entry *entry = row;
    g_autoptr(json_t) args = entry->name && entry->args && registry_mutation(entry->name)
                                 ? json_parse(entry->args, strlen(entry->args), NULL)
                                 : NULL;
    rescue->met_garbage |= !args;
    if (!args || g_hash_table_contains(rescue->seen, &entry->row.id))
        return;
    Entry *copy = shape_copy(table->shape, entry, rescue->pool);
    copy->row = (Row){.id = entry->row.id};
    g_hash_table_add(rescue->seen, &copy->row.id);
    g_ptr_array_add(rescue->entries, copy);
}

static int by_position(const void *a, const void *b)
{
    const Entry *first = *(const Entry *const *)a, *second = *(const Entry *const *)b;
    return (first->position > second->position) - (first->position < second->position);
}

static void note_version(const Table *table G_GNUC_UNUSED, const void *row, void *version)
{
    *(int64_t *)version = ((const Row *)row)->version;
}

/* A scan ends at its first bad page, but another index may lead round that. */
void rescue_read(Rescue *rescue, Db *wreck)
{
    if (!wreck || !wreck->driver->begin(wreck, DB_READ, NULL))
        return;
    bool read_open = false;
    for (const Index *const *index = queue_indexes; *index; index++)
        read_open |= wreck->driver->scan(wreck, rescue->site, &(Scan){.index = *index}, keep,
                                         rescue, NULL) &&
                     index == queue_indexes;
    int64_t version = 0;
    wreck->driver->get(wreck, rescue->site, &head_table, ID_NONE, note_version, &version, NULL);
    wreck->driver->rollback(wreck);
    rescue->is_whole |=
        read_open && !rescue->met_garbage && rescue->witnessed && version >= rescue->witnessed;
    g_ptr_array_sort(rescue->entries, by_position);
}

static List open_entries(Rescue *rescue)
{
    GPtrArray *open = g_ptr_array_new();
    for (guint i = 0; i < rescue->entries->len; i++) {
        const Entry *entry = rescue->entries->pdata[i];
        if (!entry->answered || !entry->included)
            g_ptr_array_add(open, (void *)entry);
    }
    return shape_list(open, rescue->pool);
}

const char *rescue_lines(Rescue *rescue)
{
    return queue_lines(open_entries(rescue), rescue->pool);
}

bool rescue_write(Rescue *rescue, const Replica *fresh, const char *folder, GError **error)
{
    Txn *txn = replica_begin(fresh, DB_WRITE);
    for (guint i = 0; i < rescue->entries->len; i++) {
        const Entry *old = rescue->entries->pdata[i];
        /* It would put on sale the seats of sales that are lost. */
        if (!rescue->is_whole && !old->answered &&
            g_str_equal(old->name, allotment_return.action.name))
            continue;
        Entry *entry = txn_edit(txn, &queue_table, old);
        entry->position = queue_add(txn, *old)->position;
        entry->sender = ID_NONE;
        txn_put(txn, &queue_table, entry);
    }
    DamageArgs args = {folder, (int64_t)open_entries(rescue).count, rescue->is_whole};
    queue_add(
        txn, (Entry){.row.id = store_new_id(fresh->store),
                     .name = damage_report.action.name,
                     .args = json_text(damage_report.action.args, &args, ROLE_OWNER, txn_pool(txn)),
                     .made_at = txn->now});
    return store_commit(fresh->store, error);
}
