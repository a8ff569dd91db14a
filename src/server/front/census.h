/* The connections that are not known to be staff's, and which to close when there are too many, in
 * all or from one address: the one that has gone longest without a request. A newcomer is never
 * turned away, since it may be a till. */
#pragma once

#include "server/front/address.h"

typedef struct Census Census;
typedef struct Circle Circle;

enum { CENSUS_AMONG_ALL, CENSUS_AMONG_NEIGHBOURS, CENSUS_CIRCLES };

/* All zeros while it is not counted. */
typedef struct {
    Circle *circles[CENSUS_CIRCLES];
    GList links[CENSUS_CIRCLES];
    bool is_idle;
} Lodger;

Census *census_new(size_t most, size_t most_from_one, Networks proxies);

/* It must be empty. */
void census_free(Census *census);

/* These do nothing when it is counted already, or is not. It starts busy. */
void census_add(Census *census, Lodger *lodger, Address peer);
void census_remove(Census *census, Lodger *lodger);

/* Only an idle one can be closed. Setting it idle again makes it the last to go. */
void census_set_idle(Lodger *lodger, bool is_idle);

/* One that must go to make room for this one, or NULL. */
Lodger *census_surplus(const Lodger *newcomer);
