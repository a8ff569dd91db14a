/* One open stream of events. It holds a mark and no queue: whenever it has room, it is sent what
 * follows the mark, from its feed's backlog or else from the store. */
#pragma once

#include "server/front/outlet.h"
#include "server/live/backlog.h"
#include "server/readers.h"

/* What all the watchers of a node share. */
typedef struct {
    struct event_base *base;
    Readers *readers;
    Time patience; /* with one that takes nothing */
    GString *text; /* of the write that is being put together */
    size_t count, guests_count;
    GHashTable *guests; /* a guest's id -> how many each has open */
} Gallery;

/* What the watchers of one row, or of one site, share. */
typedef struct Watched Watched;

struct Watched {
    Gallery *gallery;
    const char *site;
    const Stream *stream;
    Id row; /* none for all of the site's */
    Backlog *backlog;
    GQueue watchers;
    void (*on_behind)(Watched *watched); /* one of them has room, and more to get */
};

typedef struct {
    Outlet outlet;
    Mark mark;
    Watched *watched;
    GList link;
    Call *reading; /* of the store, for this one alone; or NULL */
    Audience audience;
    bool owes_heartbeat, has_had_all;
    Id token; /* its hash; none for the owner's */
    Id guest; /* or none */
} Watcher;

size_t watcher_count_of(const Gallery *gallery, Id guest);

/* Any of these may close the watcher, which frees it and takes it off its list. */

/* Answers a call that has its first news, and takes over its request. */
void watcher_open(Watched *watched, const Call *call);

/* Makes at most one write. */
void watcher_serve(Watcher *watcher);

/* Has its next serving send something, and gives it up if it has been stalled too long. */
void watcher_beat(Watcher *watcher);

void watcher_close(Watcher *watcher);
