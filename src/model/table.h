/* Row types. Every table has the key (site, id) and a version: the site's version when the row was
 * last written. The migrations create the tables and indexes that are named here. */
#pragma once

#include "model/shape.h"

/* The first member of every row struct, named `row`. The Txn fills in site and version. */
typedef struct {
    Id id;
    const char *site;
    int64_t version;
} Row;

enum { ROW_SKETCH = -1 };

/* The first field of every row's shape. */
#define ROW_ID                                                                                     \
    {                                                                                              \
        .name = "id", .kind = FIELD_ID, .offset = offsetof(Row, id)                                \
    }

typedef struct Table Table;

/* A way to scan a table: rows come sorted by `order`, then by id. */
typedef struct {
    const Table *table;
    const char *name;  /* in the migrations; NULL for the table's key */
    const char *match; /* an id column that must equal the scan's key, or NULL */
    const char *where; /* the condition of a partial index, as the migrations spell it, or NULL */
    const char *order; /* a number or time column, or NULL */
    bool all_sites;
} Index;

struct Table {
    const char *name;
    const char *noun; /* one row, in a message */
    const Shape *shape;

    /* For a sketch: some of that table's columns, which are quicker to scan. Its rows have the
     * version ROW_SKETCH, and cannot be put. */
    const Table *sketch_of;
    Id (*only_id)(const char *site); /* for a table with one row for each site, or NULL */

    /* What terminals pull: rows of these roles, by version. If the index has a `match`, its key is
     * the terminal. A row that is not `visible` is sent as a drop. */
    RoleSet pulled_by;
    Index changes;
    bool (*visible)(const void *row, const Actor *actor); /* NULL: always */
};

#define TABLE_CHANGES(self, table_name)                                                            \
    {                                                                                              \
        .table = &self, .name = table_name "_changes", .order = "version"                          \
    }

/* A place in an index. The zeroed one lies before all rows. */
typedef struct {
    int64_t order;
    Id id;
} Place;

typedef struct {
    const Index *index;
    Id key;
    Place after;
    int64_t until; /* the highest `order` wanted; 0 for no bound */
    size_t limit;  /* 0 for none */
} Scan;

/* The table whose rows an index has, even if it gives only sketches of them. */
const Table *table_behind(const Index *index);

/* Where a row stands in an index, and the place that follows all rows of one `order`. */
Place table_place(const Index *index, const void *row);
Place table_place_after(int64_t order);
int table_compare(Place a, Place b);

/* Gets a row that is valid only during the call. */
typedef void RowVisitor(const Table *table, const void *row, void *context);
