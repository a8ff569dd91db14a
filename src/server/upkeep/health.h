/* The answer to GET /healthz, by which the doctor also knows its own server from any other. */
#pragma once

#include "base/secret.h"

#define HEALTH_CHALLENGE "challenge="

/* What only the holder of the key can say to a challenge. */
const char *health_proof(const Key *key, Id challenge, Pool *pool);

/* The JSON. `query` may be NULL. */
const char *health_answer(const Key *key, const char *query, Pool *pool);
