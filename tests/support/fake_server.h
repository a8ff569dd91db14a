/* Plain HTTP on loopback, on a thread of its own, that misbehaves when told to. It keeps each POST
 * that its provider carried out. */
#pragma once

#include "base/clock.h"
#include "base/pool.h"

#include <event2/http.h>
#include <jansson.h>

enum { FAKE_DROP = -1, FAKE_HANG = -2 };

/* What becomes of one POST. */
typedef struct {
    bool carried_out;
    int status; /* that is answered in place of the truth, or one of the above */
} FakeFault;

typedef struct FakeServer FakeServer;

/* Runs with the lock held. Returns the status, and may set JSON to answer with, which it gives up.
 */
typedef int FakeHandler(FakeServer *server, struct evhttp_request *request, const char *body,
                        json_t **answer);

struct FakeServer {
    const char *url;
    GMutex lock;
    json_t *taken; /* an array of objects, which the handler adds to */
    json_t *notes; /* an object for whatever else it remembers */
    int posts;
    GQueue faults, hanging;
    FakeHandler *handle;
    struct event_base *base;
    struct evhttp *http;
    GThread *thread;
    int stop_fd;
    Pool *pool; /* the test's thread's */
};

FakeServer *fake_server_new(FakeHandler *handle);
void fake_server_free(FakeServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FakeServer, fake_server_free)

/* Faults befall the next POSTs, one each, in order. */
void fake_server_fail(FakeServer *server, FakeFault fault);

/* How many POSTs came, and how many were carried out. */
int fake_server_posts(FakeServer *server);
int fake_server_taken(FakeServer *server);

/* A text of the nth that was carried out, from 0, or "" when it has none. */
const char *fake_server_text(FakeServer *server, int n, const char *name);
void fake_server_set(FakeServer *server, int n, const char *name, json_t *value);

/* When it came, by g_get_monotonic_time(). */
gint64 fake_server_time(FakeServer *server, int n);

/* For handlers. The first gives "" for a header that is missing; the second takes the object over.
 */
const char *fake_server_header(struct evhttp_request *request, const char *name);
void fake_server_take(FakeServer *server, json_t *object);
