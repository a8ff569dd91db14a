/* Pull, at both ends: the rows that changed after a cursor, a page at a time.
 *
 *   {"tables": [{"name", "rows": [...], "drops": [ID, ...]}, ...], "cursor", "more", "reset",
 *    "intact", "horizon", "now"}
 *
 * Each list of rows is a series, as in model/json.h. All after "tables" is on a line of its own.
 *
 * A pass goes through the tables for one range of versions. A row that changes meanwhile leaves the
 * range and comes in the next pass. "more" is false only when a pass ends at the site's present
 * version, so the pages since the last such one add up to one snapshot. */
#pragma once

#include "model/txn.h"

enum { PULL_PAGE_ROWS = 5000, PULL_MAX_WAIT_SECONDS = 60, PULL_MAX_CURSOR = 300 };

typedef struct {
    const char *cursor; /* NULL for a first copy */
    int64_t wait;       /* seconds to wait when there is nothing new */
} PullArgs;

extern const Shape pull_args_shape;

/* The page after the cursor for the Txn's actor, in the pool. Sets *idle when the site has not
 * changed since, so that the caller may wait. */
const char *pull_write_page(Txn *txn, const char *cursor, size_t max_rows, Pool *pool, bool *idle);

typedef struct {
    const Table *table;
    Row *row; /* NULL for a drop */
    Id id;
} Pulled;

typedef struct {
    const char *cursor;
    bool more;
    bool reset; /* the page starts a first copy, which replaces all that the terminal has */
    Time now;
    Time horizon; /* see ageing.h */
    bool intact;  /* the reset only brings old rows back: the server has lost nothing */
} PullPage;

extern const Shape pull_page_shape;

/* Reads only the last line, which is enough to ask for the next page. NULL if it is not that. */
const PullPage *pull_peek_page(const char *body, Pool *pool);

/* Appends the page's rows to an array of Pulled; all of it lives in the pool. Tables that this
 * program does not know are passed over. */
const PullPage *pull_read_page(const char *body, Pool *pool, GArray *rows, GError **error);

/* A set of Pulled by table and id, with the last of each in the array, if there is one. */
GHashTable *pull_new_set(const GArray *rows);
