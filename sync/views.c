#include "sync/views.h"

/* Past this many changed rows of a table, building again is no slower. */
enum { MAX_CATCH_UP = 100000 };

typedef struct {
    Id key;
    const ViewType *type;
    void *data;
    bool used, whole;
} View;

struct Views {
    Head head;
    GHashTable *by_type; /* ViewType -> a set of View, by key */
};

static void free_view(void *pointer)
{
    View *view = pointer;
    view->type->free(view->data);
    g_free(view);
}

Views *views_new(void)
{
    Views *views = g_new0(Views, 1);
    views->by_type = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    return views;
}

void views_free(Views *views)
{
    g_hash_table_unref(views->by_type);
    g_free(views);
}

static gboolean ends_with_batch(void *type, void *set G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    return ((const ViewType *)type)->ends_with_batch;
}

void views_end_batch(Views *views)
{
    g_hash_table_foreach_remove(views->by_type, ends_with_batch, NULL);
}

void views_drop_all(Views *views)
{
    g_hash_table_remove_all(views->by_type);
}

void views_drop(Views *views, const ViewType *type, Id key)
{
    GHashTable *set = g_hash_table_lookup(views->by_type, type);
    if (set)
        g_hash_table_remove(set, &key);
}

bool views_are_empty(const Views *views)
{
    return g_hash_table_size(views->by_type) == 0;
}

void views_mark_level(Views *views, const Head *head)
{
    views->head = *head;
}

void views_note(Views *views, const Table *table, const void *row, bool present)
{
    GHashTableIter types;
    g_hash_table_iter_init(&types, views->by_type);
    for (void *found, *set; g_hash_table_iter_next(&types, &found, &set);) {
        const ViewType *type = found;
        for (const Table *const *followed = type->tables; *followed; followed++) {
            if (*followed != table)
                continue;
            Id key = type->key_of(table, row);
            View *view = g_hash_table_lookup(set, &key);
            if (view)
                type->note(view->data, table, row, present);
        }
    }
}

typedef struct {
    Views *views;
    size_t rows;
} CatchUp;

static void note_changed(const Table *table, const void *row, void *context)
{
    CatchUp *catch_up = context;
    catch_up->rows++;
    views_note(catch_up->views, table, row, true);
}

static bool note_changes(Views *views, Txn *txn)
{
    g_autoptr(GList) types = g_hash_table_get_keys(views->by_type);
    for (GList *at = types; at; at = at->next)
        for (const Table *const *table = ((const ViewType *)at->data)->tables; *table; table++) {
            CatchUp catch_up = {views, 0};
            Scan changes = {.index = &(*table)->changes,
                            .after = table_place_after(views->head.row.version),
                            .limit = MAX_CATCH_UP};
            txn_scan(txn, changes, note_changed, &catch_up);
            if (catch_up.rows == MAX_CATCH_UP)
                return false;
        }
    return true;
}

void views_catch_up(Views *views, Txn *txn, const Head *head)
{
    int64_t behind = head->row.version - views->head.row.version;
    bool follows = behind >= 0 && id_equal(head->history, views->head.history) &&
                   head->generation == views->head.generation;
    if (!follows || (behind && !note_changes(views, txn)))
        views_drop_all(views);
    views_mark_level(views, head);
}

static View *find_or_build(Views *views, Txn *txn, const ViewType *type, Id key)
{
    GHashTable *set = g_hash_table_lookup(views->by_type, type);
    if (!set) {
        set = g_hash_table_new_full(id_hash, id_equal_at, free_view, NULL);
        g_hash_table_insert(views->by_type, (void *)type, set);
    }
    View *view = g_hash_table_lookup(set, &key);
    if (!view) {
        void *data = type->build(txn, key);
        if (!data)
            return NULL;
        view = g_memdup2(&(View){.key = key, .type = type, .data = data, .whole = !type->fill},
                         sizeof(View));
        g_hash_table_add(set, view);
    }
    view->used = true;
    return view;
}

static bool fill_some(View *view, Txn *txn)
{
    view->whole = view->whole || view->type->fill(txn, view->data, view->key);
    return view->whole;
}

bool views_prepare(Views *views, Txn *txn, const ViewType *type, Id key)
{
    View *view = find_or_build(views, txn, type, key);
    return !view || fill_some(view, txn);
}

const void *views_get(Views *views, Txn *txn, const ViewType *type, Id key)
{
    View *view = find_or_build(views, txn, type, key);
    while (view && !fill_some(view, txn))
        continue;
    return view ? view->data : NULL;
}

static gboolean is_unused(void *key, void *value G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    View *view = key;
    bool used = view->used;
    view->used = false;
    return !used;
}

static gboolean sweep_set(void *type G_GNUC_UNUSED, void *set, void *context G_GNUC_UNUSED)
{
    g_hash_table_foreach_remove(set, is_unused, NULL);
    return g_hash_table_size(set) == 0;
}

bool views_sweep(Views *views)
{
    g_hash_table_foreach_remove(views->by_type, sweep_set, NULL);
    return views_are_empty(views);
}
