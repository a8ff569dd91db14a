/* A site is one place of business. Its slug is in `row.site`. */
#pragma once

#include "model/action.h"

typedef struct {
    Row row;
    const char *name, *city, *timezone, *currency, *country;
    int64_t allotment_seats; /* that each till is stocked with for a show; 0 for none */
    int64_t allotment_shows; /* how many of the next shows that goes for */
} Site;

extern const Table site_table;
extern const MutationType site_create, site_change;
extern const Action site_query, sites_query;

extern const Domain site_domain;

/* The Txn's site, or NULL when there is no such site. */
const Site *site_get(Txn *txn);

bool site_is_slug(const char *text);
