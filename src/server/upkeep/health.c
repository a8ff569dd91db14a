#include "server/upkeep/health.h"

#include <string.h>

const char *health_proof(const Key *key, Id challenge, Pool *pool)
{
    Key proof = secret_derive(key, "proof to the doctor", challenge);
    return pool_adopt(pool, secret_encode((Bytes){proof.bytes, sizeof proof.bytes}));
}

const char *health_answer(const Key *key, const char *query, Pool *pool)
{
    Id challenge;
    if (!query || !g_str_has_prefix(query, HEALTH_CHALLENGE) ||
        !id_parse(query + strlen(HEALTH_CHALLENGE), &challenge))
        return "{\"status\":\"ready\"}";
    return pool_printf(pool, "{\"status\":\"ready\",\"proof\":\"%s\"}",
                       health_proof(key, challenge, pool));
}
