/* A "no" with its reason, as an RFC 9457 problem. */
#pragma once

#include "model/shape.h"

typedef struct {
    int status;       /* HTTP */
    const char *code; /* stable, for programs */
    const char *title;
} Reason;

typedef struct {
    int64_t status;
    const char *code, *title;
    const char *detail; /* a sentence for a person */
    Seats seats;        /* those that it is about */
    const char *more;   /* a JSON object whose members are added, or NULL */
} Refusal;

extern const Shape refusal_shape;

extern const Reason reason_malformed, reason_invalid, reason_unauthorized, reason_forbidden,
    reason_not_found, reason_exists, reason_too_large, reason_unavailable, reason_offline;

/* The detail is not copied. */
Refusal refusal_for(const Reason *reason, const char *detail);

/* How a mutation or query ended: an HTTP status, and the result or the refusal as JSON. */
typedef struct {
    int64_t status;
    const char *body;
} Verdict;

Verdict verdict_of_refusal(const Refusal *refusal, Pool *pool);
G_GNUC_PRINTF(3, 4)
Verdict verdict_refuse(Pool *pool, const Reason *reason, const char *format, ...);

/* Bad input, or else a passing fault whose cause is not the caller's business. */
Verdict verdict_of_error(const GError *error, Pool *pool);

bool verdict_is_accepted(Verdict verdict);

/* Reads back the refusal in a verdict that is not accepted. Never NULL. */
const Refusal *verdict_refusal(Verdict verdict, Pool *pool);
