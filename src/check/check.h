/* Proves that a store's rows keep the promises of every domain.
 *
 * It reads a page of rows at a time, each page in a snapshot of its own, and judges a row together
 * with those that hang on it. So it may run beside a server, and its memory follows the largest
 * hall, floor and number of sites, not the number of rows. */
#pragma once

#include "sync/store.h"

#include <stdatomic.h>

typedef struct {
    /* Gets one line for each finding, which names the site and the row. */
    void (*report)(const char *finding, void *context);
    void *context;
    const atomic_bool *stop; /* makes it fail soon after it is set; may be NULL */

    int64_t sites, rows, findings; /* so far */
} Check;

/* These fail only when they could not finish. What they find is no failure. */
bool check_site(Check *check, Store *store, const char *site, GError **error);

/* All sites; also that every row has a site, and no version that its site has not reached. Takes
 * over the connection, and fails for NULL, so that an open can be wrapped. */
bool check_store(Check *check, Db *db, GError **error);

/* SQLite's own check of the file's structure. The rows of a file that fails it mean little. */
bool check_integrity(Check *check, const char *path, GError **error);
