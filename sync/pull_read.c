/* A terminal's reading of a page. */
#include "base/error.h"
#include "model/bounds.h"
#include "model/json_node.h"
#include "sync/pull.h"
#include "sync/registry.h"

#include <string.h>

/* Above the dearest order that the rules allow. */
static const int64_t largest_number = (int64_t)1 << 56;

static bool read_rows(const Table *table, const JsonNode *list, Pool *pool, GArray *rows,
                      GError **error)
{
    JSON_EACH(item, list) {
        Row *row = json_read_node(table->shape, item, JSON_LENIENT, pool, error);
        if (!row)
            return false;
        if (!bounds_hold(table->shape, row, largest_number))
            return error_set(error, ERROR_INPUT, "A row of %s has a number out of all range.",
                             table->name);
        g_array_append_vals(rows, &(Pulled){table, row, row->id}, 1);
    }
    return true;
}

static bool read_drops(const Table *table, const JsonNode *list, GArray *rows, GError **error)
{
    JSON_EACH(item, list) {
        Pulled drop = {.table = table};
        if (item->type != JSON_STRING || !id_parse(item->text, &drop.id))
            return error_set(error, ERROR_INPUT, "A drop must be a UUID.");
        g_array_append_val(rows, drop);
    }
    return true;
}

static bool read_table(const JsonNode *item, Pool *pool, GArray *rows, GError **error)
{
    const char *name = json_tape_text(json_tape_member(item, "name", JSON_STRING));
    const Table *table = name ? registry_pulled_table(name) : NULL;
    const JsonNode *changed = json_tape_member(item, "rows", JSON_ARRAY);
    const JsonNode *drops = json_tape_member(item, "drops", JSON_ARRAY);
    return !table || ((!changed || read_rows(table, changed, pool, rows, error)) &&
                      (!drops || read_drops(table, drops, rows, error)));
}

const PullPage *pull_read_page(const char *body, Pool *pool, GArray *rows, GError **error)
{
    g_autoptr(JsonTape) tape = json_tape_parse(body, strlen(body), error);
    const PullPage *page =
        tape ? json_read_node(&pull_page_shape, tape->nodes, JSON_LENIENT, pool, error) : NULL;
    if (!page)
        return NULL;
    const JsonNode *tables = json_tape_member(tape->nodes, "tables", JSON_ARRAY);
    if (!tables) {
        error_set(error, ERROR_INPUT, "\"tables\" must be a list.");
        return NULL;
    }
    JSON_EACH(item, tables)
        if (!read_table(item, pool, rows, error))
            return NULL;
    return page;
}

static guint hash_pulled(const void *pulled)
{
    return id_hash(&((const Pulled *)pulled)->id);
}

static gboolean same_pulled(const void *a, const void *b)
{
    const Pulled *first = a, *second = b;
    return first->table == second->table && id_equal(first->id, second->id);
}

GHashTable *pull_new_set(const GArray *rows)
{
    GHashTable *set = g_hash_table_new(hash_pulled, same_pulled);
    for (guint i = 0; rows && i < rows->len; i++)
        g_hash_table_add(set, &g_array_index(rows, Pulled, i));
    return set;
}
