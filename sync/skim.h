/* Finds the rows that are due in an index of all sites, past those of the sites that are paused.
 *
 * `ahead` has only paused sites' rows before it, so they are read once and not at every look.
 * `behind` goes over those again, a page at a look, and takes `ahead` back when it meets a row of a
 * site that is open. */
#pragma once

#include "sync/store.h"

typedef struct {
    Place ahead, behind;
} Skim;

/* Up to `limit` due rows of open sites. Sets *next to when more may be due, or TIME_MAX. */
List skim_due(Store *store, const Index *index, size_t limit, Time *next);

Skim *store_skim(Store *store, const Index *index);

/* For a caller that is handed only a Txn. */
Store *store_behind(const Txn *txn);
