/* Follows one stream's table at one site, with one read at a time however many watch, and hands
 * each event to the feed of its row and to that of the site. */
#pragma once

#include "server/live/feed.h"

typedef struct Source Source;

/* Follows from a mark that the store has reached. */
Source *source_new(Fanout *fanout, const char *site, const Stream *stream, Mark mark);

/* Closes its watchers. */
void source_free(Source *source);

const Stream *source_stream(const Source *source);

/* As watcher_open(). */
void source_admit(Source *source, const Call *call);

/* Says that the site may have changed. */
void source_wake(Source *source);

void source_drop_owner(Source *source);

/* Sends heartbeats, and drops stalled watchers and those whose tokens no longer pass. False when
 * nobody watches any more. */
bool source_beat(Source *source);
