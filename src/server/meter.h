/* What a node counts of its own work. Any thread may count, without a lock or an allocation. There
 * is one meter in a process. */
#pragma once

#include "server/call.h"
#include "site/outbox.h"

typedef enum {
    LIMIT_TOKEN_RATE,
    LIMIT_ADDRESS_RATE,
    LIMIT_BAD_TOKENS,
    LIMIT_WRONG_CODES,
    LIMIT_CALLS,
    LIMIT_WRITER,
    LIMIT_READERS,
    LIMIT_STREAMS,
    LIMIT_CONNECTIONS,
    LIMIT_UNVOUCHED_BODY,
    LIMIT_STAFF_BODIES,
    LIMIT_COUNT
} Limit;

/* The call's answer begins now. */
void meter_answer(const Call *call, int64_t status);

void meter_refusal(Limit limit);

/* The writer has been once round its loop, and so many calls still wait. An empty batch is none. */
void meter_turn(size_t mutations, int64_t microseconds, size_t waiting);

void meter_provider_call(Channel channel, bool had_trouble);

/* Appends it all in Prometheus's text format. */
void meter_write(GString *text);

/* For writing more. A name goes without "usher_". `labels` is such as a="b", or "". */
void meter_heading(GString *text, const char *name, const char *type, const char *help);
void meter_sample(GString *text, const char *name, const char *labels, double value);
void meter_gauge(GString *text, const char *name, double value, const char *help);
