#include "model/page.h"

static const Field page_args_fields[] = {
    FIELD(PageArgs, cursor, TEXT, .min = 1, .max = 80),
    FIELD(PageArgs, limit, INT, .min = 1, .max = PAGE_MAX_LIMIT, .fallback = PAGE_DEFAULT_LIMIT),
};
const Shape page_args_shape = SHAPE(PageArgs, page_args_fields);

bool page_read_cursor(Txn *txn, const char *cursor, Place *place)
{
    if (!cursor)
        return true;
    char *rest;
    place->order = g_ascii_strtoll(cursor, &rest, 10);
    return (*rest == '.' && id_parse(rest + 1, &place->id)) ||
           txn_refuse(txn, &reason_invalid, "\"cursor\" must be the \"next\" of an earlier page.");
}

static const char *write_cursor(Txn *txn, Place last)
{
    return pool_printf(txn_pool(txn), "%" G_GINT64_FORMAT ".%s", last.order, id_text(last.id).text);
}

Page *page_list(Txn *txn, List items, Place (*place)(const void *item), const PageArgs *args)
{
    Place after = {0};
    if (!page_read_cursor(txn, args->cursor, &after))
        return NULL;
    while (items.count && table_compare(place(items.items[0]), after) <= 0)
        items = (List){items.items + 1, items.count - 1};
    Page *page = TXN_NEW(txn, Page);
    page->items = (List){items.items, MIN(items.count, (size_t)args->limit)};
    if (page->items.count < items.count)
        page->next = write_cursor(txn, place(items.items[args->limit - 1]));
    return page;
}

Page *page_scan(Txn *txn, Scan scan, const PageArgs *args)
{
    if (!page_read_cursor(txn, args->cursor, &scan.after))
        return NULL;
    Page *page = TXN_NEW(txn, Page);
    scan.limit = (size_t)args->limit + 1;
    page->items = txn_list(txn, scan);
    if (page->items.count == scan.limit) {
        page->items.count--;
        page->next = write_cursor(txn, table_place(scan.index, page->items.items[args->limit - 1]));
    }
    return page;
}
