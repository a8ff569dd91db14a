/* An outside service that carries messages. It turns a job into a request, and the response
 * into an outcome, and has no sockets or clock of its own. All that it returns is in the pool. */
#pragma once

#include "site/delivery.h"
#include "site/subscription.h"

#include <jansson.h>

typedef struct {
    const char *site, *site_name;
    const Message *message;           /* as it was claimed */
    const char *to;                   /* a phone number in E.164, where it could be read */
    List others;                      /* the provider's ids of other messages to it, as texts */
    const Subscription *subscription; /* of a push */
    Time now;
    Time timeout; /* of a request */
} Job;

typedef struct Smtp Smtp;

typedef struct {
    const char *url;        /* NULL when there is nowhere to send it */
    const char *body;       /* NULL for a GET */
    size_t size;            /* of a body that is not text */
    const char *headers[7]; /* ending in NULL */
    const char *obstacle;   /* why the message fails unsent, or NULL */

    /* Of a mail, which does not go by HTTP. */
    const Smtp *smtp;
    const char *to;
} Post;

typedef struct {
    bool left;   /* whether any of the request can have reached the provider */
    long status; /* 0 when no answer came */
    const char *body;
    Time retry_after;
} Response;

/* The mutation that takes what a call found. */
typedef struct {
    const MutationType *type;
    const void *args;
    const char *trouble; /* for the log, or NULL */
} Report;

typedef struct Provider Provider;

struct Provider {
    Post (*request)(const Provider *provider, const Job *job, Pool *pool);

    /* The caller fills in `id` and `claim`. */
    OutcomeArgs (*outcome)(const Provider *provider, const Job *job, Response response, Pool *pool);

    /* In place of `outcome`, for messages that a rule plans; see delivery_plan(). */
    Report (*report)(const Provider *provider, const Job *job, Response response, Pool *pool);

    size_t most_flights; /* in a lane; 0 for as many as the courier allows */
    Time gap;            /* the least time between two calls in a lane */
    const char *country; /* of the phone numbers of a site that names none; may be NULL */
};

/* Appends to a form in application/x-www-form-urlencoded. Only the value is escaped. */
void form_add(GString *form, const char *name, const char *value);

/* "v1=" and the HMAC-SHA-256 of "STAMP.BODY", as both Stripe and our own webhooks sign. The caller
 * frees it. */
char *provider_sign(const char *secret, const char *stamp, Bytes body);

/* Takes as long wherever they differ. */
bool provider_is_same_signature(const char *given, const char *wanted);

/* A member that is a text, or else "". */
const char *provider_text(const json_t *object, const char *name);
