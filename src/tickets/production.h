/* Films and productions. Each site has its own rows, and `identity` is the same at every site: it
 * follows from the code if there is one, and otherwise from the title and the year. */
#pragma once

#include "tickets/rows.h"

enum { PRODUCTION_MAX_MINUTES = 24 * 60 };

typedef struct {
    Row row;
    const char *title;
    int64_t year;     /* INT_NONE when unknown, as are the minutes */
    const char *code; /* a chain's or a distributor's */
    const char *rating;
    int64_t minutes;
    Id identity;
    Time showing_until; /* when its last show starts */
    Id title_key;
} Production;

extern const Table production_table;
extern const Index productions_showing; /* by `showing_until` */

extern const MutationType production_create, production_change;
extern const Action productions_query;

/* NULL when the site has none. */
const Production *production_with_identity(Txn *txn, Id identity);

/* The site's production that a draft means, made if need be. The draft's rating and minutes fill in
 * what is unknown. Without a year or a code, it means the latest of its title. */
const Production *production_settle(Txn *txn, const Production *draft);

/* "12A, 118 min", or as much of that as is known, in the Txn's pool. Takes NULL. */
const char *production_facts(Txn *txn, const Production *production);

/* These keep `showing_until` of the productions and of the site, by which the catalogue finds
 * them. The first follows a new show; the second any other change, such as a cancellation. */
void production_note_show(Txn *txn, const Show *show);
void production_review_shows(Txn *txn);
