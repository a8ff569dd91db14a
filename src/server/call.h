/* One request on its way from the loop, perhaps through a reader and the writer, and back. One
 * thread has it at a time. */
#pragma once

#include "base/mailbox.h"
#include "server/route.h"
#include "sync/engine.h"

enum { CALL_MAX_JSON_BYTES = 1 << 20 };

typedef struct {
    Pool *pool;
    struct evhttp_request *request; /* the loop's alone; NULL in a notice that a site has changed */
    Route route;
    const char *token, *idempotency_key, *media_type, *query;
    const char *body;
    size_t size;

    Actor actor;
    bool is_owner;
    const void *args;     /* of a query or a pull, once read */
    GPtrArray *mutations; /* of a mutation or a push, once read */
    Verdict verdict;      /* has a status once there is one */

    Time waits_until; /* for news, or for its site's lock */

    /* A pull that found nothing may wait; see waiting.h. */
    bool idle;
    uint64_t sent_at_change;
    struct event *timer;
} Call;

Call *call_new(void);
void call_free(Call *call);

size_t call_max_bytes(const Route *route);

/* Reads the body, path and query into `args` or `mutations`, or else sets a refusal. */
void call_read(Call *call);

/* Posts a notice for each of a set of sites. */
void call_post_notices(GHashTable *sites, Mailbox *done);
