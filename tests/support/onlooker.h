/* A client of server-sent events, which reads only when it is asked to. Texts and JSON belong to
 * the onlooker, and last until it is freed. */
#pragma once

#include "tests/support/scene.h"

typedef struct {
    long status;
    const char *head;
    BIO *connection;
    GString *unread;
    GStringChunk *texts;
    json_t *values;
} Onlooker;

typedef struct {
    const char *name; /* "" for a heartbeat, and NULL once the stream has ended */
    const char *id;
    json_t *data;
} Sight;

/* GETs a path under the site and reads the head. The last two may be NULL; the token is then the
 * owner's. */
Onlooker *onlooker_new(Venue *venue, const char *path, const char *token, const char *last_id);
void onlooker_free(Onlooker *onlooker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Onlooker, onlooker_free)

/* These fail when nothing comes in VENUE_PATIENCE_SECONDS. Only the first gives heartbeats. */
Sight onlooker_read(Onlooker *onlooker);
Sight onlooker_next(Onlooker *onlooker);

/* Fails unless the next event has this name. */
Sight onlooker_expect(Onlooker *onlooker, const char *name);
