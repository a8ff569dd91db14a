#include "setup/topic.h"

#include "base/error.h"
#include "base/text.h"
#include "model/json.h"
#include "model/page.h"

#include <string.h>

enum { TAG_DIGITS = 8, MOST_NAMED = 5 };

const Shape *topic_shape(const Topic *topic)
{
    const Shape *result = topic->query->result;
    return topic->is_single ? result : shape_field(result, "items")->shape;
}

List topic_rows(Txn *txn, const Topic *topic, bool with_past)
{
    const Action *query = topic->query;
    if (!role_in(txn_actor(txn)->role, query->roles))
        return (List){0};
    if (topic->present && !with_past)
        return topic->present(txn);
    GPtrArray *rows = g_ptr_array_new();
    PageArgs *args = json_read_text(query->args, "", JSON_LENIENT, txn_pool(txn), NULL);
    for (const Page *page; args && (page = query->run(txn, args));) {
        List items = topic->is_single ? (List){(const void **)&page, 1} : page->items;
        for (size_t i = 0; i < items.count; i++)
            if (with_past || !topic->is_past || !topic->is_past(txn, items.items[i]))
                g_ptr_array_add(rows, (void *)items.items[i]);
        if (topic->is_single || !page->next)
            break;
        *args = (PageArgs){page->next, PAGE_MAX_LIMIT};
    }
    if (topic->compare)
        g_ptr_array_sort_with_data(rows, topic->compare, txn);
    return shape_list(rows, txn_pool(txn));
}

const char *topic_name(Txn *txn, const Topic *topic, const void *row)
{
    return topic->name ? topic->name(txn, row)
                       : FIELD_AT(const char *, row, shape_field(topic_shape(topic), "name"));
}

static const char *tagged_name(Txn *txn, const Topic *topic, const Row *row)
{
    IdText id = id_text(row->id);
    return pool_printf(txn_pool(txn), "%s #%s", topic_name(txn, topic, row),
                       id.text + strlen(id.text) - TAG_DIGITS);
}

/* Folded, and with a time of day as one word. */
static GStrv words_of(const char *text)
{
    g_autofree char *folded = text_fold(text);
    return g_str_tokenize_and_fold(g_strdelimit(folded, ":", 'h'), NULL, NULL);
}

/* The same for names that topic_find() cannot tell apart. One without words keeps its signs. */
static char *key_of(const char *name)
{
    g_auto(GStrv) words = words_of(name);
    return words[0] ? g_strjoinv(" ", words) : g_strdup(name);
}

const char **topic_names(Txn *txn, const Topic *topic)
{
    List rows = topic_rows(txn, topic, false);
    const char **names = POOL_NEW(txn_pool(txn), const char *, rows.count + 1);
    g_autoptr(GHashTable) first = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < rows.count; i++) {
        names[i] = topic_name(txn, topic, rows.items[i]);
        char *key = pool_adopt(txn_pool(txn), key_of(names[i]));
        const char **twin = g_hash_table_lookup(first, key);
        if (!twin) {
            g_hash_table_insert(first, key, &names[i]);
            continue;
        }
        names[i] = tagged_name(txn, topic, rows.items[i]);
        *twin = tagged_name(txn, topic, rows.items[twin - names]);
    }
    return names;
}

static bool is_beside(char **words, size_t at, const char *word)
{
    return word &&
           (g_strcmp0(words[at + 1], word) == 0 || (at && g_str_equal(words[at - 1], word)));
}

/* Whole words, so that "Till 1" never means "Till 12". A number must also be beside one of its
 * neighbours, so that "1 Jan" never means "8 Jan, Screen 1". */
static bool has_words(const char *name, char **wanted)
{
    g_auto(GStrv) words = words_of(name);
    for (size_t i = 0; wanted[i]; i++) {
        bool needs_company = wanted[1] && !wanted[i][strspn(wanted[i], G_CSET_DIGITS)];
        bool is_found = false;
        for (size_t at = 0; words[at]; at++)
            is_found |= g_str_equal(words[at], wanted[i]) &&
                        (!needs_company || is_beside(words, at, wanted[i + 1]) ||
                         is_beside(words, at, i ? wanted[i - 1] : NULL));
        if (!is_found)
            return false;
    }
    return wanted[0];
}

static List having_id(Txn *txn, const Topic *topic, Id id)
{
    List rows = topic_rows(txn, topic, true);
    for (size_t i = 0; i < rows.count; i++)
        if (id_equal(((const Row *)rows.items[i])->id, id))
            return (List){rows.items + i, 1};
    return (List){0};
}

static List matching(Txn *txn, const Topic *topic, const char *typed)
{
    Id id;
    if (id_parse(typed, &id))
        return having_id(txn, topic, id);
    List rows = topic_rows(txn, topic, false);
    g_auto(GStrv) wanted = words_of(typed);
    g_autofree char *typed_key = key_of(typed);
    GPtrArray *same = g_ptr_array_new(), *like = g_ptr_array_new();
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = rows.items[i];
        g_autofree char *key = key_of(topic_name(txn, topic, row));
        if (g_str_equal(key, typed_key))
            g_ptr_array_add(same, (void *)row);
        else if (has_words(tagged_name(txn, topic, row), wanted))
            g_ptr_array_add(like, (void *)row);
    }
    List exact = shape_list(same, txn_pool(txn)), near = shape_list(like, txn_pool(txn));
    return exact.count ? exact : near;
}

const void *topic_find(Txn *txn, const Topic *topic, const char *typed, GError **error)
{
    List found = matching(txn, topic, typed);
    if (found.count == 1)
        return found.items[0];
    List named = found.count ? found : topic_rows(txn, topic, false);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < MIN(named.count, MOST_NAMED); i++)
        g_string_append_printf(names, "%s%s", i ? "; " : "",
                               found.count ? tagged_name(txn, topic, named.items[i])
                                           : topic_name(txn, topic, named.items[i]));
    if (named.count > MOST_NAMED)
        g_string_append_printf(names, "; and %zu more", named.count - MOST_NAMED);
    g_autofree char *all = g_ascii_strdown(topic->title, -1);
    if (found.count)
        error_set(error, ERROR_INPUT, "\"%s\" fits several %s: %s.", typed, all, names->str);
    else if (named.count)
        error_set(error, ERROR_INPUT, "\"%s\" is none of the %s: %s.", typed, all, names->str);
    else
        error_set(error, ERROR_INPUT, "\"%s\" is not there; the site has no %s.", typed, all);
    return NULL;
}
