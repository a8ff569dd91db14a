/* Takes up new certificates and tokens while the server runs: both on SIGHUP, the tokens whenever
 * the settings are saved, and the certificates when its own is renewed. It runs on the loop. */
#pragma once

#include "server/front/tls.h"
#include "server/live/streams.h"

typedef struct {
    Config *config; /* of which it changes `token_hashes`, that only the loop reads */
    Tls *tls;
    Streams *streams; /* must be set before the loop runs */
    bool tokens_failed, certificates_failed;
    struct event *hang_up, *changes;
} Reloader;

/* The reloader must not move. */
void reloader_start(Reloader *reloader, struct event_base *base);
void reloader_stop(Reloader *reloader);
