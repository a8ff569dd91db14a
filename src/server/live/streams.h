/* The node's open streams of server-sent events, kept on the loop. They follow committed rows, so
 * it does not matter which node made a change.
 *
 *   source    reads a site's changes once, when it hears of a commit
 *   feed      keeps the newest events of one row, or of the site, and serves watchers in slices
 *   watcher   has a mark, and an outlet to its peer */
#pragma once

#include "server/readers.h"

#include <event2/event.h>

typedef struct Streams Streams;

Streams *streams_new(struct event_base *base, Readers *readers, Time heartbeat);
void streams_free(Streams *streams);

/* Takes and frees a call that has come back from the readers if it opens a stream. Otherwise it
 * returns false, and the call has its verdict. */
bool streams_keep(Streams *streams, Call *call);

void streams_site_changed(Streams *streams, const char *site);
void streams_all_changed(Streams *streams);

size_t streams_count(const Streams *streams);

/* Closes those that the owner's token opened. */
void streams_drop_owner(Streams *streams);

/* Closes them all, and opens no more. */
void streams_end(Streams *streams);
