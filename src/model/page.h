/* Lists that come a page at a time. */
#pragma once

#include "model/txn.h"

/* The start of a list query's arguments. */
typedef struct {
    const char *cursor; /* the `next` of the page before */
    int64_t limit;
} PageArgs;

typedef struct {
    List items;
    const char *next; /* NULL on the last page */
} Page;

enum { PAGE_DEFAULT_LIMIT = 100, PAGE_MAX_LIMIT = 10000 };

extern const Shape page_args_shape;

/* Defines the shape of a page whose items have the given shape. */
#define PAGE_SHAPE(name, item_shape)                                                               \
    static const Field name##_fields[] = {FIELD(Page, items, LIST, .shape = &item_shape),          \
                                          FIELD(Page, next, TEXT)};                                \
    static const Shape name = SHAPE(Page, name##_fields)

/* Leaves `place` alone when there is no cursor. Refuses one that is not ours. */
bool page_read_cursor(Txn *txn, const char *cursor, Place *place);

/* One page of a list that is sorted by `place`, or NULL as below. */
Page *page_list(Txn *txn, List items, Place (*place)(const void *item), const PageArgs *args);

/* One page of a scan, or NULL after refusing a cursor that is not ours. The caller may replace
 * items. */
Page *page_scan(Txn *txn, Scan scan, const PageArgs *args);
