#include "model/page.h"

static const Field page_args_fields[] = {
    FIELD(PageArgs, cursor, TEXT, .min = 1, .max = 80),
    FIELD(PageArgs, limit, INT, .min = 1, .max = PAGE_MAX_LIMIT, .fallback = PAGE_DEFAULT_LIMIT),
};
const Shape page_args_shape = SHAPE(PageArgs, page_args_fields);

static bool read_cursor(const char *cursor, Place *place)
{
    char *rest;
    place->order = g_ascii_strtoll(cursor, &rest, 10);
    return *rest == '.' && id_parse(rest + 1, &place->id);
}

Page *page_scan(Txn *txn, Scan scan, const PageArgs *args)
{
    if (args->cursor && !read_cursor(args->cursor, &scan.after)) {
        txn_refuse(txn, &reason_invalid, "\"cursor\" must be the \"next\" of an earlier page.");
        return NULL;
    }
    Page *page = TXN_NEW(txn, Page);
    scan.limit = (size_t)args->limit + 1;
    page->items = txn_list(txn, scan);
    if (page->items.count == scan.limit) {
        page->items.count--;
        Place last = table_place(scan.index, page->items.items[page->items.count - 1]);
        page->next = pool_printf(txn_pool(txn), "%" G_GINT64_FORMAT ".%s", last.order,
                                 id_text(last.id).text);
    }
    return page;
}
