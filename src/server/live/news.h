/* Committed rows as server-sent events. A reader renders each once, for all who will get it.
 *
 * A mark is a place in a table's changes, and the history in which that place lies. Whoever is at a
 * mark has had every row that now stands at or before it. A row that changes moves past all marks,
 * so reading on from one may skip a row's earlier states, but never its newest. An event's id is
 * its mark, as HISTORY.VERSION.ROW. */
#pragma once

#include "model/action.h"

/* What fits in one TLS record. */
enum { NEWS_RECORD_BYTES = 16 << 10 };

typedef enum { AUDIENCE_STAFF, AUDIENCE_PUBLIC, AUDIENCE_COUNT } Audience;

typedef struct {
    Id history;
    Place place;
} Mark;

/* One block of `size` bytes, which can be copied as it is. */
typedef struct {
    size_t size;
    Mark mark;
    bool is_last; /* of its row */
    size_t starts[AUDIENCE_COUNT + 1];
    char texts[];
} Event;

typedef struct {
    const Stream *stream;
    Id row;           /* none for all of the site's */
    size_t max_bytes; /* it stops after the event that passes this */
    Mark mark;        /* where to read from, and then how far it got */

    List events;
    Mark present; /* after all that the site has committed */
    bool has_more;
    bool is_over; /* the one row will not change again */

    /* The store knows no such mark. A row is then read as it is, and a site from now on. */
    bool was_lost;
} News;

/* Reads what follows the mark into the pool. */
void news_read(Txn *txn, News *news, Pool *pool);

/* One that no store knows, for NULL or any text that is not an event's id. */
Mark news_parse_mark(const char *text);

void news_append(GString *out, const Event *event, Audience audience);

/* The event which says that a site's stream starts afresh at this mark. */
void news_append_reset(GString *out, Mark mark);
