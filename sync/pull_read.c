/* A terminal's reading of a page. */
#include "base/error.h"
#include "model/bounds.h"
#include "model/json.h"
#include "sync/pull.h"
#include "sync/registry.h"

#include <string.h>

/* Above the dearest order that the rules allow. */
static const int64_t largest_number = (int64_t)1 << 56;

static bool read_rows(const Table *table, json_t *list, Pool *pool, GArray *rows, GError **error)
{
    Row *row = NULL;
    for (size_t i = 0; i < json_array_size(list); i++) {
        row = json_read_next(table->shape, json_array_get(list, i), row, pool, error);
        if (!row)
            return false;
        if (!bounds_hold(table->shape, row, largest_number))
            return error_set(error, ERROR_INPUT, "A row of %s has a number out of all range.",
                             table->name);
        g_array_append_vals(rows, &(Pulled){table, row, row->id}, 1);
    }
    return true;
}

static bool read_drops(const Table *table, json_t *list, GArray *rows, GError **error)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        Pulled drop = {.table = table};
        const char *id = json_string_value(json_array_get(list, i));
        if (!id || !id_parse(id, &drop.id))
            return error_set(error, ERROR_INPUT, "A drop must be a UUID.");
        g_array_append_val(rows, drop);
    }
    return true;
}

const PullPage *pull_peek_page(const char *body, Pool *pool)
{
    const char *line = strrchr(body, '\n');
    g_autofree char *object = line ? g_strconcat("{", line, NULL) : NULL;
    return object ? json_read_text(&pull_page_shape, object, JSON_LENIENT, pool, NULL) : NULL;
}

const PullPage *pull_read_page(const char *body, Pool *pool, GArray *rows, GError **error)
{
    g_autoptr(json_t) json = json_parse(body, strlen(body), error);
    const PullPage *page =
        json ? json_read(&pull_page_shape, json, JSON_LENIENT, pool, error) : NULL;
    json_t *tables = json_object_get(json, "tables");
    if (page && !json_is_array(tables)) {
        error_set(error, ERROR_INPUT, "\"tables\" must be a list.");
        return NULL;
    }
    for (size_t i = 0; page && i < json_array_size(tables); i++) {
        json_t *item = json_array_get(tables, i);
        const char *name = json_string_value(json_object_get(item, "name"));
        const Table *table = name ? registry_pulled_table(name) : NULL;
        if (table && !(read_rows(table, json_object_get(item, "rows"), pool, rows, error) &&
                       read_drops(table, json_object_get(item, "drops"), rows, error)))
            return NULL;
    }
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
