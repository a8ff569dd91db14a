/* Between libevent's requests and calls. */
#pragma once

#include "server/call.h"
#include "server/config.h"

#include <event2/http.h>

/* What the server knows of itself, for the secrets that some answers carry. */
typedef struct {
    const Config *config;
    Bytes key_hash;
    int port;
} Origin;

typedef struct {
    char text[sizeof "Sat, 02 Jan 2027 19:30:00 GMT"];
} HttpDate;

/* For the loop alone. */
HttpDate http_date_now(void);

/* The call has a verdict already when nothing more is needed to answer it. */
Call *http_read(struct evhttp_request *request, const Config *config);

/* Tells the gate what the bouncer has found of the caller. */
void http_rank(const Call *call);

/* Sends the call's verdict, or its mutations', and frees the call. */
void http_answer(Call *call, const Origin *origin);
