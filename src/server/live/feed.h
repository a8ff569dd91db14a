/* Fan-out. A feed serves its watchers in rounds, each with what is newest when its turn comes. The
 * feeds that are in a round share one short slice of each turn of the loop. */
#pragma once

#include "server/live/watcher.h"

typedef struct {
    Gallery gallery;
    GQueue feeds; /* that are in a round */
    struct event *slice;
} Fanout;

void fanout_init(Fanout *fanout, struct event_base *base, Readers *readers, Time patience);
void fanout_clear(Fanout *fanout);

typedef struct {
    Watched watched;
    Fanout *fanout;
    GList link;
    guint left;       /* to be served in this round; 0 between rounds */
    bool is_stirred;  /* since the round began */
    Time rests_until; /* on the steady clock */
    struct event *rest;
} Feed;

/* It must be given every event after `from`. The site is not copied. */
Feed *feed_new(Fanout *fanout, const char *site, const Stream *stream, Id row, Place from);

/* Closes its watchers. */
void feed_free(Feed *feed);

void feed_add(Feed *feed, const Event *event);

/* Sees to it that a round begins after now. */
void feed_stir(Feed *feed);
