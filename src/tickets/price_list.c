/* Setting up price lists. */
#include "base/text.h"
#include "model/page.h"
#include "tickets/price.h"

static const Field price_fields[] = {
    FIELD(Price, category, TEXT, .max = 200),
    FIELD(Price, type, TEXT, .required = true, .min = 1, .max = CHARGE_MAX_TYPE),
    FIELD(Price, price, INT, .required = true, .max = MONEY_MAX_PRICE),
};
static const Shape price_shape = SHAPE(Price, price_fields);

static const Field list_fields[] = {
    ROW_ID,
    FIELD(PriceList, name, TEXT, .required = true, .min = 1, .max = 200),
    FIELD(PriceList, prices, LIST, .shape = &price_shape, .max = 1000),
    FIELD(PriceList, fee, INT, .max = MONEY_MAX_PRICE),
    FIELD(PriceList, tax_rate, INT, .max = 100000),
    FIELD(PriceList, tax, ENUM, .names = (const char *const[]){"", "included", "added", NULL}),
    FIELD(PriceList, is_default, BOOL),
};
static const Shape list_shape = SHAPE(PriceList, list_fields);

const Table price_list_table = {
    .name = "price_lists",
    .noun = "price list",
    .shape = &list_shape,
    .pulled_by = ROLES_SELLERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(price_list_table, "price_lists"),
};

const Index price_lists_all = {.table = &price_list_table};

Id price_default_list(Txn *txn)
{
    List lists = txn_list(txn, (Scan){.index = &price_lists_all});
    for (size_t i = 0; i < lists.count; i++)
        if (((const PriceList *)lists.items[i])->is_default)
            return ((const Row *)lists.items[i])->id;
    return ID_NONE;
}

static bool is_same_cell(const Price *a, const Price *b)
{
    return price_same_name(a->type, b->type) &&
           (a->category && b->category ? price_same_name(a->category, b->category)
                                       : a->category == b->category);
}

/* Types are kept in small letters, so that reports count each once. */
static bool tidy_prices(Txn *txn, List *prices)
{
    List tidy = {POOL_NEW(txn_pool(txn), const void *, prices->count), 0};
    for (; tidy.count < prices->count; tidy.count++) {
        Price *price = pool_copy(txn_pool(txn), prices->items[tidy.count], sizeof(Price));
        price->category = text_or_null(price->category)
                              ? g_strstrip(pool_adopt(txn_pool(txn), g_strdup(price->category)))
                              : NULL;
        price->type = g_strstrip(pool_adopt(txn_pool(txn), g_utf8_strdown(price->type, -1)));
        /* Small letters can be more, and a till's sale of a longer type could not be recorded. */
        if (g_utf8_strlen(price->type, -1) > CHARGE_MAX_TYPE)
            return txn_refuse(txn, &reason_invalid, "The type \"%s\" is too long.", price->type);
        if (price_same_name(price->type, PRICE_COMP))
            return txn_refuse(txn, &reason_invalid, "A comp is always free, and takes no price.");
        for (size_t i = 0; i < tidy.count; i++)
            if (is_same_cell(tidy.items[i], price))
                return txn_refuse(txn, &reason_invalid, "There are two \"%s\" prices for %s.",
                                  price->type, price->category ? price->category : "all seats");
        tidy.items[tidy.count] = price;
    }
    *prices = tidy;
    return true;
}

static const void *put(Txn *txn, PriceList *list)
{
    list->fee = MAX(list->fee, 0);
    list->tax_rate = MAX(list->tax_rate, 0);
    list->tax = list->tax ? list->tax : TAX_INCLUDED;
    if (!tidy_prices(txn, &list->prices))
        return NULL;
    const PriceList *former =
        list->is_default ? txn_get(txn, &price_list_table, price_default_list(txn)) : NULL;
    if (former) {
        PriceList *demoted = txn_edit(txn, &price_list_table, former);
        demoted->is_default = false;
        txn_put(txn, &price_list_table, demoted);
    }
    return txn_put(txn, &price_list_table, list);
}

static const void *create(Txn *txn, const void *args)
{
    PriceList *list = txn_edit(txn, &price_list_table, args);
    return txn_claim_id(txn, &price_list_table, list->row.id, &list->row.id) ? put(txn, list)
                                                                             : NULL;
}

const MutationType price_list_create = {
    .action = {.name = "prices.create",
               .method = "POST",
               .route = "/price-lists",
               .roles = ROLES_MANAGERS,
               .args = &list_shape,
               .result = &list_shape,
               .run = create},
    .creates = true,
};

static const void *change(Txn *txn, const void *args)
{
    PriceList *list = txn_edit(txn, &price_list_table, args);
    return txn_need(txn, &price_list_table, list->row.id) ? put(txn, list) : NULL;
}

const MutationType price_list_change = {
    .action = {.name = "prices.change",
               .method = "PUT",
               .route = "/price-lists/{id}",
               .roles = ROLES_MANAGERS,
               .args = &list_shape,
               .result = &list_shape,
               .run = change},
};

static const void *list_all(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &price_lists_all}, args);
}

PAGE_SHAPE(page_shape, list_shape);

const Action price_lists_query = {.name = "price-lists",
                                  .method = "GET",
                                  .route = "/price-lists",
                                  .roles = ROLES_SELLERS,
                                  .args = &page_args_shape,
                                  .result = &page_shape,
                                  .run = list_all};
