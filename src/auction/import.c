#include "auction/import.h"

#include <inttypes.h>

enum { MAX_RANGES = 20 };

typedef struct {
    int64_t line;
    ImportLabel label;
    const void *draft, *stored;
} Item;

typedef struct {
    Txn *txn;
    const ImportKind *kind;
    const ImportArgs *args;
    Item *items;                     /* in the file's order */
    GHashTable *by_number, *by_name; /* the second has only those without a number */
    const Item *clashing;            /* the first that is there already */
    ImportLabel clash;
    size_t compared;
} Import;

bool import_read_number(const ImportRow *row, const char *column, const char *cell, int64_t *number)
{
    return g_ascii_string_to_signed(cell + (*cell == '#'), 10, 0, G_MAXINT64, number, NULL) ||
           import_refuse_cell(row, column, cell,
                              "is not a whole number; lots and paddles have plain digits, to be "
                              "typed on a number pad");
}

bool import_add_number(const ImportRow *row, const char *column, const char *cell)
{
    int64_t number;
    return !cell || (import_read_number(row, column, cell, &number) &&
                     json_object_set_new(row->members, column, json_integer(number)) == 0);
}

static bool read_item(const Import *import, const void *cells, void *context, Item *item)
{
    g_autoptr(json_t) members = json_object();
    ImportRow row = {.txn = import->txn, .members = members};
    if (!import->kind->read(&row, cells, context))
        return false;
    item->line = row.line;
    item->draft = import_draft(&row, import->kind->create);
    if (!item->draft)
        return false;
    item->label = import->kind->label(item->draft);
    return true;
}

static bool index_item(const Import *import, Item *item)
{
    if (item->label.number == INT_NONE) {
        char *name = pool_adopt(txn_pool(import->txn), g_utf8_casefold(item->label.name, -1));
        if (!import->args->allow_repeats && !g_hash_table_contains(import->by_name, name))
            g_hash_table_insert(import->by_name, name, item);
        return true;
    }
    const Item *twin = g_hash_table_lookup(import->by_number, &item->label.number);
    if (twin)
        return txn_refuse(import->txn, &reason_invalid,
                          "line %" PRId64 ": %s %" PRId64 " is on line %" PRId64 " too", item->line,
                          import->kind->number_noun, item->label.number, twin->line);
    return g_hash_table_insert(import->by_number, &item->label.number, item);
}

static void note_clash(Import *import, const Item *item, ImportLabel label)
{
    if (!item || (import->clashing && import->clashing <= item))
        return;
    import->clashing = item;
    import->clash = label;
    import->clash.name = pool_text(txn_pool(import->txn), label.name);
}

static void compare_present(const Table *table G_GNUC_UNUSED, const void *stored, void *context)
{
    Import *import = context;
    ImportLabel label = import->kind->label(stored);
    import->compared++;
    g_autofree char *name = g_utf8_casefold(label.name, -1);
    note_clash(import, g_hash_table_lookup(import->by_number, &label.number), label);
    note_clash(import, g_hash_table_lookup(import->by_name, name), label);
}

/* No index has the names, since every bid would have to keep it up. So at a site with more rows
 * than a file can have, it looks where the last file's went. Says whether it compared all. */
static bool compare_names(Import *import)
{
    const ImportKind *kind = import->kind;
    txn_scan(import->txn, (Scan){.index = kind->present, .limit = IMPORT_MAX_ROWS}, compare_present,
             import);
    if (import->compared < IMPORT_MAX_ROWS)
        return true;
    Place newest = table_place_after(MAX(kind->highest(import->txn) - IMPORT_MAX_ROWS, 0));
    txn_scan(import->txn, (Scan){.index = kind->by_number, .after = newest}, compare_present,
             import);
    return false;
}

static void compare_all(Import *import)
{
    int64_t first = INT64_MAX, last = 0;
    for (size_t i = 0; i < import->args->rows.count; i++) {
        int64_t number = import->items[i].label.number;
        first = number == INT_NONE ? first : MIN(first, number);
        last = MAX(last, number);
    }
    Scan numbered = {
        .index = import->kind->by_number, .after = table_place_after(first - 1), .until = last};
    bool is_whole = g_hash_table_size(import->by_name) && compare_names(import);
    if (last && !is_whole)
        txn_scan(import->txn, numbered, compare_present, import);
}

static bool check_all_are_new(Import *import)
{
    compare_all(import);
    const Item *item = import->clashing;
    return !item ||
           txn_refuse(import->txn, &reason_exists,
                      "line %" PRId64 ": %s %" PRId64 ", %s, is there already%s", item->line,
                      import->kind->number_noun, import->clash.number, import->clash.name,
                      item->label.number == INT_NONE
                          ? "; if this is another, give it a number or allow repeats"
                          : "");
}

/* Those without a number come last, so that they take none that the file gives. */
static int compare_items(const void *a, const void *b)
{
    const Item *first = *(Item *const *)a, *second = *(Item *const *)b;
    uint64_t one = (uint64_t)first->label.number, other = (uint64_t)second->label.number;
    return one == other ? (first > second) - (first < second) : (one > other) - (one < other);
}

/* Such as "1-40, 45". */
static const char *ranges(Txn *txn, Item *const *sorted, size_t count)
{
    GString *out = g_string_new(NULL);
    size_t start = 0;
    for (size_t shown = 0, end; start < count && shown < MAX_RANGES; start = end + 1, shown++) {
        end = start;
        while (end + 1 < count && sorted[end + 1]->label.number == sorted[end]->label.number + 1)
            end++;
        g_string_append_printf(out, "%s%" PRId64, start ? ", " : "", sorted[start]->label.number);
        if (end > start)
            g_string_append_printf(out, "-%" PRId64, sorted[end]->label.number);
    }
    if (start < count)
        g_string_append_printf(out, " and %zu more up to %" PRId64, count - start,
                               sorted[count - 1]->label.number);
    return pool_adopt(txn_pool(txn), g_string_free(out, FALSE));
}

static const Imported *store_all(const Import *import)
{
    Txn *txn = import->txn;
    size_t count = import->args->rows.count;
    Item **sorted = POOL_NEW(txn_pool(txn), Item *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &import->items[i];
    qsort(sorted, count, sizeof(Item *), compare_items);
    /* Lots that end together are listed by id. */
    const Id *ids = import_new_ids(txn, count);
    for (size_t i = 0; i < count; i++) {
        sorted[i]->stored = import->kind->store(txn, sorted[i]->draft, ids[i]);
        if (!sorted[i]->stored)
            return NULL;
        sorted[i]->label = import->kind->label(sorted[i]->stored);
    }
    List preview = {POOL_NEW(txn_pool(txn), const void *, IMPORT_MAX_PREVIEW),
                    MIN(count, IMPORT_MAX_PREVIEW)};
    for (size_t i = 0; i < preview.count; i++)
        preview.items[i] = import->kind->describe(txn, import->items[i].stored);
    Imported *imported = TXN_NEW(txn, Imported);
    *imported = (Imported){.count = (int64_t)count,
                           .numbers = ranges(txn, sorted, count),
                           .preview = preview,
                           .ignored_columns = import->args->ignored_columns};
    return imported;
}

const void *import_run(Txn *txn, const ImportKind *kind, const ImportArgs *args, void *context)
{
    g_autoptr(GHashTable) by_number = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    Import import = {.txn = txn,
                     .kind = kind,
                     .args = args,
                     .items = POOL_NEW(txn_pool(txn), Item, args->rows.count),
                     .by_number = by_number,
                     .by_name = by_name};
    for (size_t i = 0; i < args->rows.count; i++)
        if (!read_item(&import, args->rows.items[i], context, &import.items[i]) ||
            !index_item(&import, &import.items[i]))
            return NULL;
    const Imported *imported = check_all_are_new(&import) ? store_all(&import) : NULL;
    return import_finish(txn, args->dry_run, &imported_shape, imported);
}
