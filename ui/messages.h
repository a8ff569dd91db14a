/* All that passes between the screens and the worker, which share nothing else. Whoever takes a
 * message frees its pool. */
#pragma once

#include "sync/client.h"

typedef struct {
    Pool *pool;
    unsigned number; /* comes back with the answer */
    const MutationType *type;
    const void *args;
    Crew crew;
} Request;

/* Sent whenever the link or the replica may have changed. */
typedef struct {
    Pool *pool;
    LinkState link;
    Refusal trouble; /* why it is offline */
    unsigned number; /* of the request that is answered, or 0; never ANSWER_AWAITED */
    Answer answer;
} News;
