/* The demo's own usherd, on loopback, and the owner's calls to it. */
#pragma once

#include "model/json.h"
#include "terminal/https.h"

typedef struct {
    GPid pid; /* 0 when it is not running */
    int log;  /* its standard error */
    int port;
    Link link; /* with the owner's token */
    Https *https;
} DemoServer;

/* Makes a server in the folder and starts it. It ends with this process at the latest. The caller
 * stops it even after a failure. */
bool demo_server_start(DemoServer *server, const char *folder, Pool *pool, GError **error);
void demo_server_stop(DemoServer *server);

/* Posts to a path under /v1/sites, and returns the answer's member of that name, in the pool. The
 * body is taken over. */
const char *demo_server_post(DemoServer *server, const char *path, json_t *body, const char *member,
                             Pool *pool, GError **error);
const char *demo_server_send(DemoServer *server, HttpsPost post, const char *member, Pool *pool,
                             GError **error);

/* Posts with another's token, and returns the answer even if it is a refusal; NULL for none. */
json_t *demo_server_ask_as(DemoServer *server, const char *token, HttpsPost post);

/* In this machine's zone, with a business day that began six hours ago. */
bool demo_server_add_site(DemoServer *server, const char *slug, const char *name, Pool *pool,
                          GError **error);
