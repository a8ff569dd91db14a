/* Push, at both ends: a terminal's queued mutations, oldest first, and their verdicts.
 *
 *   {"terminal": ID, "cursor": TEXT,
 *    "mutations": [{"id", "name", "made_at", "in_doubt", "was_accepted", "brief", "staff",
 *                   "approver", "args"}, ...]}
 *   {"verdicts": [{"id", "status", "body"}, ...]}
 *
 * The verdicts stop short where the store failed. */
#pragma once

#include "sync/engine.h"

enum { PUSH_MAX_MUTATIONS = 1000, PUSH_MAX_BYTES = 16 << 20 };

typedef struct {
    Id id;
    const char *name;
    bool in_doubt;
    const char *args;
    bool was_accepted;
    Time made_at;
    Id staff, approver;
    bool brief;       /* nobody waits for its verdict, which if it is a yes has an empty body */
    int64_t position; /* in the terminal's queue; not sent */
} Pushed;

typedef struct {
    Id id;
    int64_t status;
    const char *body;
} PushVerdict;

/* A list of Pushed as a request, in the pool. The cursor is that of the last pull, or NULL. */
const char *push_write_request(Id terminal, const char *cursor, List pushed, Pool *pool);

/* Appends a Mutation in the pool for each in the request. One that cannot be run is marked, so that
 * it gets a verdict and does not hold up the queue. Fails with ERROR_INPUT or ERROR_TOO_LARGE. */
bool push_read_request(const char *body, size_t size, const char *site, Actor actor, Pool *pool,
                       GPtrArray *mutations, GError **error);

Verdict push_write_reply(const GPtrArray *mutations, Pool *pool);

/* Gives a list of PushVerdict in the pool, with at least one item. */
bool push_read_reply(const char *body, Pool *pool, List *verdicts, GError **error);

/* Fails unless the verdicts are on the first of these Pushed, in their order. */
bool push_answers(List pushed, List verdicts, GError **error);
