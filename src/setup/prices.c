#include "setup/prices.h"

#include "base/error.h"
#include "base/text.h"
#include "setup/term.h"
#include "site/site.h"
#include "tickets/hall.h"

#include <string.h>

static gboolean is_same(const void *a, const void *b)
{
    return a && b ? text_same(a, b) : a == b;
}

static void add_once(Txn *txn, GPtrArray *texts, const char *text)
{
    if (!g_ptr_array_find_with_equal_func(texts, text, is_same, NULL))
        g_ptr_array_add(texts, pool_text(txn_pool(txn), text));
}

List prices_categories(Txn *txn, const PriceList *list)
{
    GPtrArray *found = g_ptr_array_new();
    g_ptr_array_add(found, NULL);
    List halls = topic_rows(txn, &hall_topic, false);
    for (size_t i = 0; i < halls.count; i++) {
        const Hall *hall = halls.items[i];
        const Plan *plan = hall_plan(txn, hall->row.id);
        for (size_t k = 0; plan && k < plan->category_count; k++)
            add_once(txn, found, text_or_null(plan->categories[k]));
        add_once(txn, found, hall->standing ? HALL_STANDING : NULL);
    }
    for (size_t i = 0; i < list->prices.count; i++)
        add_once(txn, found, ((const Price *)list->prices.items[i])->category);
    return shape_list(found, txn_pool(txn));
}

List prices_types(Txn *txn, const PriceList *list)
{
    GPtrArray *found = g_ptr_array_new();
    add_once(txn, found, PRICE_ADULT);
    for (size_t i = 0; i < list->prices.count; i++)
        add_once(txn, found, ((const Price *)list->prices.items[i])->type);
    return shape_list(found, txn_pool(txn));
}

const Price *prices_cell(const PriceList *list, const char *category, const char *type)
{
    for (size_t i = 0; i < list->prices.count; i++) {
        const Price *price = list->prices.items[i];
        if (is_same(price->type, type) && is_same(price->category, category))
            return price;
    }
    return NULL;
}

PriceList *prices_with(Txn *txn, const PriceList *list, Price price)
{
    const Price *old = prices_cell(list, price.category, price.type);
    GPtrArray *prices = g_ptr_array_new();
    for (size_t i = 0; i <= list->prices.count; i++) {
        const Price *here = i < list->prices.count ? list->prices.items[i] : NULL;
        if (here == old)
            here = price.price == INT_NONE ? NULL : pool_copy(txn_pool(txn), &price, sizeof price);
        if (here)
            g_ptr_array_add(prices, (void *)here);
    }
    PriceList *changed = txn_edit(txn, &price_list_table, list);
    changed->prices = shape_list(prices, txn_pool(txn));
    return changed;
}

/* A misspelt category would quietly sell its seats at another price. */
static bool check_category(Txn *txn, const char *category, GError **error)
{
    List known = prices_categories(txn, &(PriceList){0});
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 1; i < known.count; i++) {
        if (is_same(known.items[i], category))
            return true;
        g_string_append_printf(names, "%s%s", i > 1 ? ", " : "", (const char *)known.items[i]);
    }
    return error_set(error, ERROR_INPUT, "\"%s\" is no hall's seat category; they have %s.",
                     category, names->len ? names->str : "none");
}

static bool read_price(Txn *txn, const char *category, const char *text, json_t *prices,
                       GError **error)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^\\s*(.*?\\S)[ =]+(\\S*[0-9]\\S*)\\s*$", text, 0, 0);
    Money amount;
    if (g_strv_length(parts) < 3)
        return error_set(error, ERROR_INPUT, "\"%s\" is not a type and a price, such as child 8.",
                         text);
    if (!notation_read_amount(txn, parts[2], &amount, error)) {
        g_prefix_error(error, "\"%s\" ", parts[2]);
        return false;
    }
    if (g_regex_match_simple("(^| )[0-9.,]+( |$)|,", parts[1], 0, 0))
        return error_set(error, ERROR_INPUT, "\"%s\" needs a comma and a space between prices.",
                         text);
    json_array_append_new(prices, json_pack("{s:s?,s:s,s:I}", "category", category, "type",
                                            parts[1], "price", (json_int_t)amount));
    return true;
}

static bool read_prices(const Typing *typing, const char *text, GError **error)
{
    json_t *prices = json_array();
    notation_set(typing, prices);
    g_auto(GStrv) groups = g_strsplit(text, ";", -1);
    for (char **group = groups; *group; group++) {
        char *colon = strrchr(*group, ':');
        g_autofree char *category =
            colon ? g_strstrip(g_strndup(*group, (size_t)(colon - *group))) : NULL;
        if (category && !check_category(typing->txn, category, error))
            return false;
        g_auto(GStrv) items = g_strsplit(g_strstrip(colon ? colon + 1 : *group), ", ", -1);
        for (char **item = items; *item; item++)
            if (!read_price(typing->txn, category, *item, prices, error))
                return false;
    }
    return true;
}

static const char *write_prices(Txn *txn, const Term *term, const void *row)
{
    List prices = FIELD_AT(List, row, term->field);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < prices.count; i++) {
        const Price *price = prices.items[i], *before = i ? prices.items[i - 1] : NULL;
        bool goes_on = before && is_same(before->category, price->category);
        g_string_append(text, goes_on ? ", " : before ? "; " : "");
        if (!goes_on && price->category)
            g_string_append_printf(text, "%s: ", price->category);
        g_string_append_printf(text, "%s %s", price->type,
                               money_plain(price->price, site_currency(txn)).text);
    }
    return pool_adopt(txn_pool(txn), g_string_free(text, FALSE));
}

const Notation notation_prices = {"PRICES", read_prices, write_prices, .is_number = false};
