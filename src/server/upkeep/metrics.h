/* Answers GET /metrics, on the loop. */
#pragma once

#include "server/crowd/desk.h"
#include "server/upkeep/reloader.h"
#include "server/waiting.h"

typedef struct Metrics Metrics;

/* It only reads from these. */
Metrics *metrics_new(Foyer *foyer, const Reloader *reloader, const Streams *streams,
                     const Waiting *waiting);
void metrics_free(Metrics *metrics);

/* Answers when a reader has looked at the store. Calls that come meanwhile share that look. */
void metrics_serve(Metrics *metrics, Call *call);
